"""What each kind of experiment found."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import attrs
from attrs import field, frozen

from boardrules.core import documents as json_text
from boardrules.core.documents import to_saved
from boardrules.core.drawing import page, table
from boardrules.core.game import AnyGame
from boardrules.core.phrases import counted, printable
from boardrules.simulation._arms import (
    Cell,
    as_cell,
    changed_options,
    in_brief,
    options_of,
    settings,
)
from boardrules.simulation._figures import Estimate, Figures, Standing

# Figures as plain-text tables.


Cells: TypeAlias = list[list[str]]

_UNKNOWN = "[?]"
_MOST_DECIMALS = 9


def text_of(heading: Sequence[str], *tables: Cells, notes: Sequence[str] = ()) -> str:
    legend = ["In brackets: 95% confidence intervals."]
    if any(cell.endswith(_UNKNOWN) for cells in tables for line in cells for cell in line):
        legend += [f"{_UNKNOWN}: every deal gave the same value, so this run cannot give one."]
    blocks = (table(cells, fit=False) for cells in tables)
    return page([*map(printable, heading), *legend], *blocks, [*map(printable, notes)])


def report_tables(figures: Figures) -> list[Cells]:
    shares = figures.shared_wins > 0
    standings = [["", *_standing_titles(shares)]]
    standings += [[who, *_standing_cells(s, shares, "")] for who, s in _standings(figures)]
    return [standings, [list(line) for line in _game_lines(figures, "")]]


def comparison_table(baseline: Figures, variant: Figures, difference: Figures) -> Cells:
    shares = baseline.shared_wins + variant.shared_wins > 0
    columns = [(baseline, ""), (variant, ""), (difference, "+")]
    lines = [["", "Baseline", "Variant", "Difference"]]
    for cells in zip(*(_lines(figures, shares, sign) for figures, sign in columns), strict=True):
        lines.append([cells[0][0], *(text for _, text in cells)])
    return lines


def sweep_cells(figures: Figures) -> list[tuple[str, str]]:
    """The main figures of one combination, each with its title."""
    has_edge = len(figures.bots) > 1 or len(figures.seats) == 1
    bots = figures.bots.items() if has_edge else ()
    wins = [(f"Win rate: {name}", _number(standing.win_rate, 1, "%")) for name, standing in bots]
    return wins + [line for line in _game_lines(figures, "") if line[0] != "Shared wins"]


def tournament_table(
    ratings: Mapping[str, Estimate], shares: Mapping[tuple[str, str], Estimate]
) -> Cells:
    lines = [["", "Rating", *(f"Against {name}" for name in ratings)]]
    for name, rating in ratings.items():
        met = (shares.get((name, other)) for other in ratings)
        cells = (_number(share, 1, "%") if share else "" for share in met)
        lines.append([name, _number(rating, 0, sign="+"), *cells])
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
    return [*(_number(rate, 1, "%", sign) for rate in rates), _number(standing.score, 1, sign=sign)]


def _lines(figures: Figures, shares: bool, sign: str) -> Iterator[tuple[str, str]]:
    for column, title in enumerate(_standing_titles(shares)):
        for who, standing in _standings(figures):
            yield f"{title}: {who}", _standing_cells(standing, shares, sign)[column]
    yield from _game_lines(figures, sign)


def _game_lines(figures: Figures, sign: str) -> Iterator[tuple[str, str]]:
    if figures.first_seat_advantage:
        yield "First-seat advantage", _number(figures.first_seat_advantage, 1, "%", "+")
    yield "Moves a game", _number(figures.moves, 1, sign=sign)
    yield "Rounds a game", _number(figures.rounds, 2, sign=sign)
    yield "Shared wins", f"{figures.shared_wins:{sign}}"
    yield "Games cut short", f"{figures.capped_games:{sign}}"
    yield "Rounds cut short", f"{figures.capped_rounds:{sign}}"


def _number(estimate: Estimate, decimals: int, kind: str = "f", sign: str = "") -> str:
    """`5.0 [4.2, 5.8]`, with more decimals if rounding would make the interval look closed."""
    ends = (estimate.mean, estimate.low, estimate.high)
    for places in range(decimals, _MOST_DECIMALS):
        mean, low, high = (format(end, f"{sign}z.{places}{kind}") for end in ends)
        if low != high:
            break
    if math.isinf(estimate.high):
        return f"{mean} {_UNKNOWN}"
    return f"{mean} [{low.rstrip('%')}, {high.rstrip('%')}]"


# What each kind of experiment found.


FORMAT = 1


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
        heading = [_title(self, len(self.lineup)), f"Rules: {_rules_text(self)}"]
        return text_of(heading, *report_tables(self))

    def to_json(self, *, indent: int | None = None) -> str:
        """The fields under their own names. The seed is text, and an infinite end is null."""
        return _document("report", self, indent)


@frozen(kw_only=True)
class Comparison:
    """Two ways of playing the same deals. `str(comparison)` is a table."""

    baseline: Report
    """The figures of the first side."""
    variant: Report
    """The figures of the second side."""
    difference: Figures
    """The variant less the baseline, with intervals from each deal's own difference."""

    def __str__(self) -> str:
        sides = {"Baseline": self.baseline, "Variant": self.variant}
        heading = [_title(self.baseline, len(self.baseline.lineup), " under each set of rules")]
        for title, side in sides.items():
            name = "" if self.baseline.game is self.variant.game else f"{side.game.name}, with "
            heading.append(f"{title}: {name}{_rules_text(side)}")
        table = comparison_table(self.baseline, self.variant, self.difference)
        return text_of(heading, table)

    def to_json(self, *, indent: int | None = None) -> str:
        """The fields under their own names, as in `Report.to_json`."""
        return _document("comparison", self, indent)


@frozen(kw_only=True)
class Sweep:
    """Every combination of some options, on the same deals. `str(sweep)` is a table."""

    varied: tuple[str, ...]
    """The names of the options in the grid."""
    reports: tuple[Report, ...]
    """A report for each combination. The last option of the grid changes fastest."""

    def rows(self) -> list[dict[str, Any]]:
        """A flat dict for each combination, ready for `pandas.DataFrame`.

        Its first keys are the options that the run varies or sets; one that is a mapping or a
        tuple is JSON text. Each estimate gives three keys, such as `moves_mean`, `moves_low` and
        `moves_high`. A standing's begin like `bot_greedy_win_rate_` or `seat_0_score_`.
        """
        first = self.reports[0]
        names = [*self.varied, *changed_options(first.game, [first.rules])]
        rows = []
        for report in self.reports:
            row = {name: as_cell(value) for name, value in options_of(report.rules, names).items()}
            rows.append(row | {key: cell for key, cell in _columns(report) if key not in row})
        return rows

    def __str__(self) -> str:
        first = self.reports[0]
        heading = [
            _title(first, len(first.lineup), " for each combination"),
            f"Other rules: {_rules_text(first, apart_from=self.varied)}",
        ]
        lines = [[*self.varied, *(title for title, _ in sweep_cells(first))]]
        for report in self.reports:
            options = map(in_brief, options_of(report.rules, self.varied).values())
            lines.append([*options, *(cell for _, cell in sweep_cells(report))])
        return text_of(heading, lines)

    def to_json(self, *, indent: int | None = None) -> str:
        """The fields under their own names, as in `Report.to_json`."""
        return _document("sweep", self, indent)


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
        heading = [_title(self, self.players, " for each pair"), f"Rules: {_rules_text(self)}"]
        notes = ["Ratings average 0, and a lead of 400 is odds of ten to one."]
        if any(share.mean == 1 for share in self.head_to_head.values()):
            notes += ["Where a bot won every game, its true lead may be larger than shown."]
        cells = tournament_table(self.ratings, self.head_to_head)
        return text_of(heading, cells, notes=notes)

    def to_json(self, *, indent: int | None = None) -> str:
        """The fields under their own names. `head_to_head` is nested, a level for each bot."""
        return _document("tournament", self, indent)


def _title(run: Report | Tournament, players: int, each: str = "") -> str:
    games = f"{counted(run.games, 'game')} on {counted(run.deals, 'deal')}{each}"
    return f"{run.game.name}, {counted(players, 'player')}, seed {run.seed}: {games}"


def _rules_text(run: Report | Tournament, apart_from: tuple[str, ...] = ()) -> str:
    if not attrs.has(type(run.rules)):
        return repr(run.rules)
    names = [name for name in changed_options(run.game, [run.rules]) if name not in apart_from]
    return settings(options_of(run.rules, names)) if names else "the defaults"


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


def _document(kind: str, result: object, indent: int | None) -> str:
    json_text.write(None, indent)  # refuses a bad indent; we write ASCII, for any terminal
    return json.dumps({"format": FORMAT, "kind": kind, **_data(result)}, indent=indent)


def _data(value: Any) -> Any:
    if isinstance(value, Report | Tournament):
        return _data(_fields(value))
    if attrs.has(type(value)):
        return _data(attrs.asdict(value, recurse=False))
    if isinstance(value, Mapping):
        return {key: _data(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_data(item) for item in value]
    return None if isinstance(value, float) and math.isinf(value) else value


def _fields(run: Report | Tournament) -> dict[str, Any]:
    """The fields that describe the run, as plain data, and then its figures."""
    from boardrules.core.codec import codec_for

    game, fields = run.game, attrs.asdict(run, recurse=False)
    rules = codec_for(game).dump(to_saved(game, "rules", run.rules), game.rules_type)
    fields |= {"game": game.name, "rules": rules, "seed": str(run.seed)}
    if isinstance(run, Report):
        figures = {name: fields.pop(name) for name in attrs.fields_dict(Figures)}
        return fields | figures
    nested: dict[str, dict[str, Estimate]] = {name: {} for name in run.ratings}
    for (one, other), share in run.head_to_head.items():
        nested[one][other] = share
    return fields | {"head_to_head": nested}
