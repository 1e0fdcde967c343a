"""Reports as plain-text tables."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

import attrs

from boardrules.core.wording.text import counted, listing, printable
from boardrules.simulation._figures.estimates import Estimate

if TYPE_CHECKING:
    from boardrules.simulation._figures.report import Comparison, Figures, Report, Standing


def report_text(report: Report) -> str:
    shares = report.shared_wins > 0
    standings = [["", *_standing_titles(shares)]]
    standings += [[who, *_standing_cells(s, shares, "")] for who, s in _standings(report)]
    heading = _heading(report, "", _rules_line("Rules", report))
    return "\n\n".join([heading, _table(standings), _table(list(_game_lines(report, "")))])


def comparison_text(comparison: Comparison) -> str:
    baseline, variant = comparison.baseline, comparison.variant
    shares = baseline.shared_wins + variant.shared_wins > 0
    columns = [(baseline, ""), (variant, ""), (comparison.difference, "+")]
    lines = [["", "Baseline", "Variant", "Difference"]]
    for cells in zip(*(_lines(figures, shares, sign) for figures, sign in columns), strict=True):
        lines.append([cells[0][0], *(text for _, text in cells)])
    rules = _rules_line("Baseline", baseline), _rules_line("Variant", variant)
    return f"{_heading(baseline, ' under each set of rules', *rules)}\n\n{_table(lines)}"


def _heading(report: Report, each: str, *rules: str) -> str:
    games = f"{counted(report.games, 'game')} on {counted(report.deals, 'deal')}{each}"
    title = f"{report.game.name}, {counted(len(report.lineup), 'player')}, seed {report.seed}"
    return "\n".join([f"{title}: {games}", *rules, "In brackets: 95% confidence intervals."])


def _rules_line(title: str, report: Report) -> str:
    rules, defaults = report.rules, report.game.rules_type()
    if not attrs.has(type(rules)):
        return f"{title}: {printable(repr(rules))}"
    changed = [
        _setting(name, value)
        for name, value in attrs.asdict(rules, recurse=False).items()
        if value != getattr(defaults, name)
    ]
    return f"{title}: {listing(changed) if changed else 'the defaults'}"


def _setting(name: str, value: Any) -> str:
    return f"a {name} of {len(value)}" if isinstance(value, tuple) else printable(f"{name}={value}")


def _standings(figures: Figures) -> Iterator[tuple[str, Standing]]:
    """A lone bot is the average of the seats, and a lone seat is its bot."""
    solitaire = len(figures.seats) == 1
    if solitaire or len(figures.bots) > 1:
        yield from ((printable(name), standing) for name, standing in figures.bots.items())
    if not solitaire:
        yield from ((f"Seat {seat}", standing) for seat, standing in enumerate(figures.seats))


def _standing_titles(shares: bool) -> list[str]:
    return ["Win rate", "Win share", "Score"] if shares else ["Win rate", "Score"]


def _standing_cells(standing: Standing, shares: bool, sign: str) -> list[str]:
    rates = [standing.win_rate, standing.win_share] if shares else [standing.win_rate]
    return [*(_number(rate, f"{sign}.1%") for rate in rates), _number(standing.score, f"{sign}.1f")]


def _lines(figures: Figures, shares: bool, sign: str) -> Iterator[tuple[str, str]]:
    for column, title in enumerate(_standing_titles(shares)):
        for who, standing in _standings(figures):
            yield f"{title}: {who}", _standing_cells(standing, shares, sign)[column]
    yield from _game_lines(figures, sign)


def _game_lines(figures: Figures, sign: str) -> Iterator[tuple[str, str]]:
    if figures.first_seat_advantage:
        yield "First-seat advantage", _number(figures.first_seat_advantage, "+.1%")
    yield "Moves a game", _number(figures.moves, f"{sign}.1f")
    yield "Rounds a game", _number(figures.rounds, f"{sign}.2f")
    yield "Shared wins", f"{figures.shared_wins:{sign}}"
    yield "Games cut short", f"{figures.capped_games:{sign}}"
    yield "Rounds cut short", f"{figures.capped_rounds:{sign}}"


def _number(estimate: Estimate, style: str) -> str:
    if math.isinf(estimate.high):
        return f"{estimate.mean:{style}}"
    low, high = (format(end, style).rstrip("%") for end in (estimate.low, estimate.high))
    return f"{estimate.mean:{style}} [{low}, {high}]"


def _table(lines: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip_longest(*lines, fillvalue="")]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
