"""Scores a round."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from boardrules.core.values import quick_maker
from boardrules.planetaire._cards import Card
from boardrules.planetaire._model.match import Match
from boardrules.planetaire._model.results import Reason, RoundResult, ScoreLine
from boardrules.planetaire._model.table import Suite, Table
from boardrules.planetaire._options import side_of

_new_line = quick_maker(ScoreLine)


def round_result(
    match: Match, tables: Sequence[Table], hands: Sequence[tuple[Card, ...]], went_out: int | None
) -> RoundResult:
    """The round as the standard rules score it."""
    lines = tuple(
        _new_line(
            seat=seat,
            reason=reason,
            planet=planet,
            cards=cards,
            points=worth(match, reason, cards),
        )
        for seat in range(match.players)
        for reason, planet, cards in _items(match, tables, seat, hands[seat], seat == went_out)
    )
    return RoundResult(
        points=totals(match, lines), went_out=went_out, capped=went_out is None, lines=lines
    )


def with_extra_points(match: Match, result: RoundResult) -> RoundResult:
    """A standard `result`, with a line for each seat to which the variant gives points."""
    extra = match.variant.extra_points(result, match.scoresheet)
    if not any(extra):
        return result
    lines = result.lines + tuple(
        ScoreLine(seat=seat, reason=Reason.VARIANT, planet=None, cards=(), points=points)
        for seat, points in enumerate(extra)
        if points
    )
    return evolve(result, points=totals(match, lines), lines=lines)


def worth(match: Match, reason: Reason, cards: Sequence[Card]) -> int:
    if match.players == 1:
        return 0
    if reason is Reason.NEW_SUITE:
        planet_card, *moons = cards
        return match.rules.planet_multiplier * planet_card.value + _value(moons)
    if reason is Reason.SMALL_BODIES:
        return _value(cards)
    if reason is Reason.WENT_OUT:
        return match.rules.going_out_bonus
    return -_value(cards) if reason is Reason.SET else 0


def totals(match: Match, lines: Sequence[ScoreLine]) -> tuple[int, ...]:
    sides = (side_of(seat, match.rules) for seat in range(match.players))
    return tuple(sum(line.points for line in lines if line.seat in side) for side in sides)


def _items(
    match: Match, tables: Sequence[Table], seat: int, hand: tuple[Card, ...], went_out: bool
) -> Iterator[tuple[Reason, Card | None, tuple[Card, ...]]]:
    table = tables[seat]
    for suite in table.suites:
        yield _suite_reason(match, tables, seat, suite), suite.planet, suite.cards
    if small_bodies := table.asteroids + table.comets:
        yield Reason.SMALL_BODIES, None, small_bodies
    yield Reason.WENT_OUT if went_out else Reason.SET, None, hand


def _suite_reason(match: Match, tables: Sequence[Table], seat: int, suite: Suite) -> Reason:
    if suite.planet in match.tours[seat]:
        return Reason.RETRO_TOUR
    worths = {
        partner: worth(match, Reason.NEW_SUITE, rival.cards)
        for partner in side_of(seat, match.rules)
        for rival in tables[partner].suites
        if rival.planet is suite.planet
    }
    # Of two equal suites, the lower seat's counts.
    best = max(worths, key=worths.__getitem__)
    return Reason.NEW_SUITE if best == seat else Reason.PARTNER_SCORED


def _value(cards: Sequence[Card]) -> int:
    return sum(card.value for card in cards)
