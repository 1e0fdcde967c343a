"""How a round is scored, and when the game ends."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from attrs import evolve

from boardrules.core.events import ENDINGS, Outcome, worded
from boardrules.core.phrases import Phrase, phrase
from boardrules.core.values import quick_maker
from ._cards import PLANETS, Card
from ._options import side_of
from ._state import DEAL, OVER, TURN_OF, Draft, Match, Reason, RoundResult, ScoreLine
from ._table import (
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
        for seat in match.playing
        for reason, planet, cards in _items(match, tables, seat, hands[seat], seat == went_out)
    )
    return RoundResult(
        points=totals(match, lines), went_out=went_out, capped=went_out is None, lines=lines
    )


def with_extra_points(match: Match, result: RoundResult, extra: Sequence[int]) -> RoundResult:
    """A standard `result`, with a line for each seat to which a variant gives points."""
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
    points = [0] * match.players
    for line in lines:
        for seat in side_of(line.seat, match.rules):
            points[seat] += line.points
    return tuple(points)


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
    return sum([card.value for card in cards])


# How a round ends, and when the game does.


STOCK_EXHAUSTED: Final = Outcome(winners=(), reason="stock_exhausted", capped=False)


def end_round(draft: Draft, went_out: int | None) -> None:
    match, variant = draft._match, draft.variant
    tables = [to_table(places) for places in draft._tables]
    hands = [cards_in(hand) for hand in draft._hands]
    result = round_result(match, tables, hands, went_out)
    extra = variant.extra_points(result, match.scoresheet, match.resigned)
    match = after_round(match, with_extra_points(match, result, extra))
    if not match.outcome and (outcome := variant.finish(match.scoresheet, match.resigned)):
        match = evolve(match, outcome=outcome)
    _show_hands(draft, match)


def end_unscored(draft: Draft, outcome: Outcome) -> None:
    """The game ends, and the round under way is not scored."""
    _show_hands(draft, evolve(draft._match, outcome=outcome))


def _show_hands(draft: Draft, match: Match) -> None:
    draft._match = match
    draft._known = draft._hands
    draft._tables = tuple(map(settled, draft._tables))
    draft._debts = (0,) * match.players
    draft._just_forfeited = False
    if match.outcome:
        draft._phase, draft._to_move = OVER, ()
    else:
        draft._phase, draft._to_move = DEAL, TURN_OF[match.opener]


def after_round(match: Match, result: RoundResult) -> Match:
    """The match with `result` written on its sheet, and over if the standard rules end it."""
    match = evolve(
        match,
        in_play=_in_play_after(match, result),
        scoresheet=match._scoresheet.pushed(result),
        scores=tuple(map(sum, zip(match.scores, result.points, strict=True))),
        tours=tuple(_tour_after(match, result, seat) for seat in range(match.players)),
    )
    outcome = outcome_of_round(match)
    return evolve(match, outcome=outcome) if outcome else match


def _tour_after(match: Match, result: RoundResult, seat: int) -> tuple[Card, ...]:
    toured: list[Card | None] = [*match.tours[seat]]
    side = side_of(seat, match.rules)
    for line in result.lines:
        if line.seat in side:
            toured += line.cards if line.reason is Reason.CARRIED_OVER else [line.planet]
    return tuple([planet for planet in PLANETS if planet in toured])


def _in_play_after(match: Match, result: RoundResult) -> Pile:
    if match.players > 1:
        return NO_CARDS
    shown = pile(card for line in result.lines for card in line.cards)
    return in_order(match.in_play + without(shown, match.in_play))


def outcome_of_round(match: Match) -> Outcome | None:
    """A long enough Tour ends the game. At the round limit, the longest Tour will do."""
    planets = {seat: len(match.tours[seat]) for seat in match.playing}
    longest = max(planets.values())
    is_complete = longest >= match.rules.planets_to_win
    if not is_complete and match.round + 1 < match.rules.max_rounds:
        return None
    if not is_complete and match.players == 1:
        return Outcome(winners=(), reason="max_rounds", capped=True)
    needed = match.rules.planets_to_win if is_complete else longest
    rivals = [seat for seat, toured in planets.items() if toured >= needed]
    best = max(match.scores[seat] for seat in rivals)
    winners = tuple(seat for seat in rivals if match.scores[seat] == best)
    return Outcome(
        winners=winners,
        reason="grand_tour" if is_complete else "max_rounds",
        capped=not is_complete,
        tie_break="points" if len(winners) < len(rivals) else None,
    )


def with_resigned(match: Match, seats: Iterable[int]) -> Match:
    """The match once these seats have resigned, each for its partner too."""
    sides = {partner for seat in seats for partner in side_of(seat, match.rules)}
    return evolve(match, resigned=tuple(sorted(sides.union(match.resigned))))


def outcome_of_resigning(match: Match) -> Outcome | None:
    """If only one side has not resigned, it wins. In solitaire none is left."""
    if not match.resigned or len({side_of(seat, match.rules) for seat in match.playing}) > 1:
        return None
    return Outcome(winners=tuple(match.playing), reason="resigned", capped=False)


def _round_limit(outcome: Outcome) -> Phrase:
    if not outcome.winners:
        return phrase("The round limit is reached before the Tour is complete: no one wins.")
    return worded(
        phrase("The round limit is reached, so the Tour with the most planets decides: {who}."),
        after_a_tie=phrase(
            "The round limit is reached with the longest Tours level on planets, "
            "and points decide between them: {who}."
        ),
    )(outcome)


WORDS_FOR_ENDINGS: Final = {
    "grand_tour": worded(
        phrase("The Grand Tour is complete: {who}."),
        after_a_tie=phrase(
            "More than one Grand Tour is complete, and points decide between them: {who}."
        ),
    ),
    "max_rounds": _round_limit,
    "stock_exhausted": worded(phrase("The stock has run out: no one wins.")),
    "resigned": ENDINGS["resigned"],
}
