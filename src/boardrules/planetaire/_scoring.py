"""How a round is scored, and when the game ends."""

from collections.abc import Iterator, Sequence
from typing import Final

from attrs import evolve

from boardrules.core.outcome import Outcome
from boardrules.core.values import quick_maker
from boardrules.planetaire._cards import PLANETS, Card
from boardrules.planetaire._options import side_of
from boardrules.planetaire._state import (
    DEAL,
    ONLY,
    OVER,
    Draft,
    Match,
    Reason,
    RoundResult,
    ScoreLine,
)
from boardrules.planetaire._table import (
    NO_CARDS,
    Pile,
    Suite,
    Table,
    cards_in,
    in_order,
    pile,
    settled,
    to_table,
    without,
)

# Scores a round.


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


# How a round ends, and when the game does.


STOCK_EXHAUSTED: Final = Outcome(winners=(), reason="stock_exhausted", capped=False)


def end_round(draft: Draft, went_out: int | None) -> None:
    match = draft._match
    tables = [to_table(places) for places in draft._tables]
    hands = [cards_in(hand) for hand in draft._hands]
    result = with_extra_points(match, round_result(match, tables, hands, went_out))
    _show_hands(draft, after_round(match, result))


def lose_solitaire(draft: Draft) -> None:
    """The round is not scored."""
    _show_hands(draft, evolve(draft._match, outcome=STOCK_EXHAUSTED))


def _show_hands(draft: Draft, match: Match) -> None:
    draft._match = match
    draft._known = draft._hands
    draft._tables = tuple(map(settled, draft._tables))
    draft._debts = (0,) * match.players
    if match.outcome:
        draft._phase, draft._to_move = OVER, ()
    else:
        # The seat that began this round deals the next, and the seat after it starts.
        draft._phase, draft._to_move = DEAL, ONLY[match.round % match.players]


def after_round(match: Match, result: RoundResult) -> Match:
    """The match with `result` written on its sheet, and over if that ends it."""
    scoresheet = (*match.scoresheet, result)
    scores = tuple(map(sum, zip(match.scores, result.points, strict=True)))
    tours = tuple(_tour_after(match, result, seat) for seat in range(match.players))
    return evolve(
        match,
        in_play=_in_play_after(match, result),
        scoresheet=scoresheet,
        scores=scores,
        tours=tours,
        outcome=_outcome(match, scores, [*map(len, tours)]) or match.variant.finish(scoresheet),
    )


def _tour_after(match: Match, result: RoundResult, seat: int) -> tuple[Card, ...]:
    toured: set[Card | None] = set(match.tours[seat])
    for line in result.lines:
        if line.seat in side_of(seat, match.rules):
            toured.update(line.cards if line.reason is Reason.CARRIED_OVER else [line.planet])
    return tuple(planet for planet in PLANETS if planet in toured)


def _in_play_after(match: Match, result: RoundResult) -> Pile:
    if match.players > 1:
        return NO_CARDS
    shown = pile(card for line in result.lines for card in line.cards)
    return in_order(match.in_play + without(shown, match.in_play))


def _outcome(match: Match, scores: tuple[int, ...], planets: list[int]) -> Outcome | None:
    """A long enough Tour ends the game. At the round limit, the longest Tour will do."""
    is_complete = max(planets) >= match.rules.planets_to_win
    if not is_complete and match.round + 1 < match.rules.max_rounds:
        return None
    if not is_complete and match.players == 1:
        return Outcome(winners=(), reason="max_rounds", capped=True)
    needed = match.rules.planets_to_win if is_complete else max(planets)
    rivals = [seat for seat, toured in enumerate(planets) if toured >= needed]
    best = max(scores[seat] for seat in rivals)
    winners = tuple(seat for seat in rivals if scores[seat] == best)
    return Outcome(
        winners=winners,
        reason="grand_tour" if is_complete else "max_rounds",
        capped=not is_complete,
        tie_break="points" if len(winners) < len(rivals) else None,
    )
