"""What an experiment found, as a value, as plain-text tables and as JSON."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import attrs
from attrs import field, frozen

from boardrules.core import json_text
from boardrules.core.documents import data_of
from boardrules.core.drawing import page, table
from boardrules.core.game import AnyGame
from boardrules.core.phrases import counted, printable
from ._arms import Cell, as_cell, changed_options, in_brief, options_of, settings
from ._figures import Estimate, Figures, Standing

_Cells: TypeAlias = list[list[str]]

_FORMAT = 1
_UNKNOWN = "[?]"
_MOST_DECIMALS = 9
_UNPAIRED = (
    "These rules deal different cards for the same seed, so the games are not paired.",
    "The intervals allow for that, and are wider for it.",
)


@frozen(kw_only=True)
class Report(Figures):
    """The figures of one set of rules, and the run that gave them. `str(report)` is a table."""

    game: AnyGame
    """The game or variant that was played."""
    rules: Any
    """The `Rules` by which it was played."""
    lineup: tuple[str, ...]
    """The bots' names by seat, before any rotation."""
    seed: int
    """The seed of the run."""
    deals: int
    """How many deals were played. The intervals count these."""
    games: int
    """How many games were played: each deal in every rotation."""

    def __str__(self) -> str:
        heading = [
            _title(self, len(self.lineup)),
            f"Rules: {rules_in_brief(self.game, self.rules)}",
        ]
        return text_of(heading, *_report_tables(self))

    def to_json(self, *, indent: int | None = None) -> str:
        """The fields under their own names. The seed is text, and an infinite end is null."""
        return json_of("report", self, indent)


@frozen(kw_only=True)
class Comparison:
    """Two ways of playing the same deals. `str(comparison)` is a table."""

    baseline: Report
    """The figures of the first side."""
    variant: Report
    """The figures of the second side."""
    difference: Figures
    """The variant less the baseline, with intervals from each deal's own difference."""

    @property
    def paired(self) -> bool:
        """Whether both sides were dealt the same cards. Another deck, for one, deals others."""
        return _deal_alike([self.baseline, self.variant])

    def __str__(self) -> str:
        sides = {"Baseline": self.baseline, "Variant": self.variant}
        heading = [_title(self.baseline, len(self.baseline.lineup), " under each set of rules")]
        for title, side in sides.items():
            name = "" if self.baseline.game is self.variant.game else f"{side.game.name}, with "
            heading.append(f"{title}: {name}{rules_in_brief(side.game, side.rules)}")
        table = _comparison_table(self.baseline, self.variant, self.difference)
        return text_of(heading, table, notes=() if self.paired else _UNPAIRED)

    def to_json(self, *, indent: int | None = None) -> str:
        """The fields and `paired` under their own names, as in `Report.to_json`."""
        return json_of("comparison", {**_fields(self), "paired": self.paired}, indent)


@frozen(kw_only=True)
class Sweep:
    """Every combination of some options, on the same deals. `str(sweep)` is a table."""

    varied: tuple[str, ...]
    """The names of the options in the grid."""
    combinations: tuple[Mapping[str, Any], ...] = field(hash=False)
    """Their values in each combination that was played. The last option changes fastest."""
    reports: tuple[Report, ...]
    """A report for each of those."""
    skipped: tuple[str, ...]
    """A sentence for each combination that the rules refuse, with the reason."""

    @property
    def paired(self) -> bool:
        """Whether every combination was dealt the same cards."""
        return _deal_alike(self.reports)

    def rows(self) -> list[dict[str, Any]]:
        """A flat dict for each combination, ready for `pandas.DataFrame`.

        Its first keys are the options that the run varies or sets; one that is a mapping or a
        tuple is JSON text. Each estimate gives three keys, such as `moves_mean`, `moves_low` and
        `moves_high`. A standing's begin like `bot_greedy_win_rate_` or `seat_0_score_`.
        """
        game = self.reports[0].game
        names = changed_options(game, [report.rules for report in self.reports])
        rows = []
        for chosen, report in zip(self.combinations, self.reports, strict=True):
            values = {**chosen, **options_of(report.rules, names)}
            row = {name: as_cell(value) for name, value in values.items()}
            rows.append(row | {key: cell for key, cell in _columns(report) if key not in row})
        return rows

    def __str__(self) -> str:
        first = self.reports[0]
        title = _title(first, len(first.lineup), " for each combination")
        if "players" in self.varied:
            games = min(report.games for report in self.reports)
            title = (
                f"{first.game.name}, seed {first.seed}: {games} or more games for each combination"
            )
        heading = [title, f"Other rules: {rules_in_brief(first.game, first.rules, self.varied)}"]
        figures = [dict(_sweep_cells(report)) for report in self.reports]
        titles = dict.fromkeys(title for cells in figures for title in cells)
        lines = [[*self.varied, *titles]]
        for chosen, cells in zip(self.combinations, figures, strict=True):
            lines.append([*map(in_brief, chosen.values()), *(cells.get(t, "") for t in titles)])
        return text_of(heading, lines, notes=[*(() if self.paired else _UNPAIRED), *self.skipped])

    def to_json(self, *, indent: int | None = None) -> str:
        """The fields and `paired` under their own names, as in `Report.to_json`."""
        chosen = [{name: as_cell(v) for name, v in each.items()} for each in self.combinations]
        fields = _fields(self) | {"combinations": chosen, "paired": self.paired}
        return json_of("sweep", fields, indent)


@frozen(kw_only=True)
class Tournament:
    """Every pair of some bots, on the same deals. `str(tournament)` is a table."""

    game: AnyGame
    """The game or variant that was played."""
    rules: Any
    """The `Rules` by which it was played."""
    players: int
    """The seats at each table."""
    seed: int
    """The seed of the run."""
    deals: int
    """How many deals were played. The intervals count these."""
    games: int
    """How many games each pair played."""
    ratings: Mapping[str, Estimate] = field(hash=False)
    """Each bot's rating, best first. They average 0, and a lead of 400 is odds of ten to one.
    The lead of a bot that never lost is only as large as this many games can show."""
    head_to_head: Mapping[tuple[str, str], Estimate] = field(hash=False)
    """For a pair of names, the first bot's share of the wins in the games between them."""

    def rows(self) -> list[dict[str, Any]]:
        """A flat dict for each bot, best first, ready for `pandas.DataFrame`.

        The keys are `bot`, the options that the run sets, `rating_mean`, `rating_low` and
        `rating_high`, and the same three for each opponent, as in `against_random_mean`.
        """
        options = options_of(self.rules, changed_options(self.game, [self.rules]))
        cells = {name: as_cell(value) for name, value in options.items()}
        rows = []
        for name, rating in self.ratings.items():
            row = {"bot": name, **cells, **dict(_ends("rating", rating))}
            for other in self.ratings:
                row.update(_ends(f"against_{other}", self.head_to_head.get((name, other))))
            rows.append(row)
        return rows

    def __str__(self) -> str:
        heading = [
            _title(self, self.players, " for each pair"),
            f"Rules: {rules_in_brief(self.game, self.rules)}",
        ]
        notes = ["Ratings average 0, and a lead of 400 is odds of ten to one."]
        if any(share.mean == 1 for share in self.head_to_head.values()):
            notes += ["Where a bot won every game, its true lead may be larger than shown."]
        cells = _tournament_table(self.ratings, self.head_to_head)
        return text_of(heading, cells, notes=notes)

    def to_json(self, *, indent: int | None = None) -> str:
        """The fields under their own names. `head_to_head` is nested, a level for each bot."""
        nested: dict[str, dict[str, Estimate]] = {name: {} for name in self.ratings}
        for (one, other), share in self.head_to_head.items():
            nested[one][other] = share
        return json_of("tournament", run_fields(self) | {"head_to_head": nested}, indent)


def _deal_alike(reports: Sequence[Report]) -> bool:
    dealing = reports[0].game.playtesting.dealing
    first, *others = ((len(each.lineup), options_of(each.rules, dealing)) for each in reports)
    return all(other == first for other in others)


def _title(run: Report | Tournament, players: int, each: str = "") -> str:
    games = f"{counted(run.games, 'game')} on {counted(run.deals, 'deal')}{each}"
    return f"{run.game.name}, {counted(players, 'player')}, seed {run.seed}: {games}"


def rules_in_brief(game: AnyGame, rules: object, apart_from: Sequence[str] = ()) -> str:
    if not attrs.has(type(rules)):
        return repr(rules)
    shown = {}
    for name, value in options_of(rules, changed_options(game, [rules])).items():
        if isinstance(value, dict):
            value = {key: item for key, item in value.items() if f"{name}.{key}" not in apart_from}
        if name not in apart_from and value != {}:
            shown[name] = value
    return settings(shown) if shown else "the defaults"


def _columns(report: Report) -> Iterator[tuple[str, Cell]]:
    yield from (("game", report.game.name), ("deals", report.deals), ("games", report.games))
    standings = {f"bot_{name}": standing for name, standing in report.bots.items()}
    standings |= {f"seat_{seat}": standing for seat, standing in enumerate(report.seats)}
    for who, standing in standings.items():
        for name, estimate in attrs.asdict(standing, recurse=False).items():
            yield from _ends(f"{who}_{name}", estimate)
    for name in ("first_seat_advantage", "moves", "rounds"):
        yield from _ends(name, getattr(report, name))
    for name in ("shared_wins", "capped_games", "capped_rounds"):
        yield name, getattr(report, name)


def _ends(name: str, estimate: Estimate | None) -> Iterator[tuple[str, float | None]]:
    return ((f"{name}_{end}", getattr(estimate, end, None)) for end in ("mean", "low", "high"))


def json_of(kind: str, fields: object, indent: int | None) -> str:
    json_text.write(None, indent)  # refuses a bad indent; we write ASCII, for any terminal
    return json.dumps({"format": _FORMAT, "kind": kind, **_data(fields)}, indent=indent)


def run_fields(run: Any) -> dict[str, object]:
    """The fields of a result that has a `game`, `rules` and `seed`, with those as plain data."""
    rules = data_of(run.game, "rules", run.rules)
    plain = {"game": run.game.name, "rules": rules, "seed": str(run.seed)}
    return plain | {name: value for name, value in _fields(run).items() if name not in plain}


def _fields(value: Any) -> dict[str, object]:
    return attrs.asdict(value, recurse=False)


def _data(value: object) -> Any:
    if attrs.has(type(value)):
        return _data(run_fields(value) if isinstance(value, Report) else _fields(value))
    if isinstance(value, Mapping):
        return {key: _data(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_data(item) for item in value]
    return None if isinstance(value, float) and math.isinf(value) else value


# Plain-text tables.


def text_of(heading: Sequence[str], *tables: _Cells, notes: Sequence[str] = ()) -> str:
    legend = ["In brackets: 95% confidence intervals."]
    if any(cell.endswith(_UNKNOWN) for cells in tables for line in cells for cell in line):
        legend += [f"{_UNKNOWN}: every deal gave the same value, so this run cannot give one."]
    blocks = (table(cells, fit=False) for cells in tables if cells)
    return page([*map(printable, heading), *legend], *blocks, [*map(printable, notes)])


def _report_tables(figures: Figures) -> list[_Cells]:
    shares = figures.shared_wins > 0
    standings = [["", *_standing_titles(shares)]]
    standings += [[who, *_standing_cells(s, shares, "")] for who, s in _standings(figures)]
    return [standings, [list(line) for line in _game_lines(figures, "")]]


def _comparison_table(baseline: Figures, variant: Figures, difference: Figures) -> _Cells:
    shares = baseline.shared_wins + variant.shared_wins > 0
    columns = [(baseline, ""), (variant, ""), (difference, "+")]
    lines = [["", "Baseline", "Variant", "Difference"]]
    for cells in zip(*(_lines(figures, shares, sign) for figures, sign in columns), strict=True):
        lines.append([cells[0][0], *(text for _, text in cells)])
    return lines


def _sweep_cells(figures: Figures) -> list[tuple[str, str]]:
    """The main figures of one combination, each with its title."""
    has_edge = len(figures.bots) > 1 or len(figures.seats) == 1
    bots = figures.bots.items() if has_edge else ()
    wins = [
        (f"Win rate: {name}", with_interval(standing.win_rate, 1, "%")) for name, standing in bots
    ]
    return wins + [line for line in _game_lines(figures, "") if line[0] != "Shared wins"]


def _tournament_table(
    ratings: Mapping[str, Estimate], shares: Mapping[tuple[str, str], Estimate]
) -> _Cells:
    lines = [["", "Rating", *(f"Against {name}" for name in ratings)]]
    for name, rating in ratings.items():
        met = (shares.get((name, other)) for other in ratings)
        cells = (with_interval(share, 1, "%") if share else "" for share in met)
        lines.append([name, with_interval(rating, 0, sign="+"), *cells])
    return lines


def _standings(figures: Figures) -> Iterator[tuple[str, Standing]]:
    """A lone bot is the average of the seats, and a lone seat is its bot."""
    solitaire = len(figures.seats) == 1
    if solitaire or len(figures.bots) > 1:
        yield from figures.bots.items()
    if not solitaire:
        yield from ((f"Seat {seat}", standing) for seat, standing in enumerate(figures.seats))


def _standing_titles(shares: bool) -> list[str]:
    return ["Win rate", "Win share", "Score"] if shares else ["Win rate", "Score"]


def _standing_cells(standing: Standing, shares: bool, sign: str) -> list[str]:
    rates = [standing.win_rate, standing.win_share] if shares else [standing.win_rate]
    return [
        *(with_interval(rate, 1, "%", sign) for rate in rates),
        with_interval(standing.score, 1, sign=sign),
    ]


def _lines(figures: Figures, shares: bool, sign: str) -> Iterator[tuple[str, str]]:
    for column, title in enumerate(_standing_titles(shares)):
        for who, standing in _standings(figures):
            yield f"{title}: {who}", _standing_cells(standing, shares, sign)[column]
    yield from _game_lines(figures, sign)


def _game_lines(figures: Figures, sign: str) -> Iterator[tuple[str, str]]:
    if figures.first_seat_advantage:
        yield "First-seat advantage", with_interval(figures.first_seat_advantage, 1, "%", "+")
    yield "Moves a game", with_interval(figures.moves, 1, sign=sign)
    yield "Rounds a game", with_interval(figures.rounds, 2, sign=sign)
    yield "Shared wins", f"{figures.shared_wins:{sign}}"
    yield "Games cut short", f"{figures.capped_games:{sign}}"
    yield "Rounds cut short", f"{figures.capped_rounds:{sign}}"


def with_interval(estimate: Estimate, decimals: int, kind: str = "f", sign: str = "") -> str:
    """`5.0 [4.2, 5.8]`, with more decimals if rounding would make the interval look closed."""
    ends = (estimate.mean, estimate.low, estimate.high)
    for places in range(decimals, _MOST_DECIMALS):
        mean, low, high = (format(end, f"{sign}z.{places}{kind}") for end in ends)
        if low != high:
            break
    if math.isinf(estimate.high):
        return f"{mean} {_UNKNOWN}"
    return f"{mean} [{low.rstrip('%')}, {high.rstrip('%')}]"
