"""Figures as plain-text tables."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from boardrules.core.display.layout import page, table
from boardrules.core.wording.text import printable
from boardrules.simulation._figures.estimates import Estimate
from boardrules.simulation._figures.tally import Figures, Standing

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
