"""What lasts from round to round, and when the game ends."""

from typing import Final

from attrs import evolve, frozen

from boardrules.core.hooks import STANDARD, Variant
from boardrules.core.outcome import Outcome
from boardrules.planetaire._model.cards import PLANETS, Card
from boardrules.planetaire._model.options import Rules, side_of
from boardrules.planetaire._model.piles import NO_CARDS, Pile, in_order, pile, without
from boardrules.planetaire._model.results import Reason, RoundResult

STOCK_EXHAUSTED: Final = Outcome(winners=(), reason="stock_exhausted", capped=False)


@frozen(kw_only=True, cache_hash=True)
class Match:
    variant: Variant
    rules: Rules
    players: int
    seed: int
    removed: Pile
    """Solitaire's nine, out for the whole game."""
    in_play: Pile
    """In solitaire, cards that the score sheet shows are not among the nine."""
    round: int
    scoresheet: tuple[RoundResult, ...]
    scores: tuple[int, ...]
    tours: tuple[tuple[Card, ...], ...]
    outcome: Outcome | None


def new_match(
    rules: Rules, players: int, seed: int, removed: Pile, variant: Variant = STANDARD
) -> Match:
    return Match(
        variant=variant,
        rules=rules,
        players=players,
        seed=seed,
        removed=removed,
        in_play=NO_CARDS,
        round=0,
        scoresheet=(),
        scores=(0,) * players,
        tours=((),) * players,
        outcome=None,
    )


def next_round(match: Match) -> Match:
    return evolve(match, round=len(match.scoresheet))


def after_round(match: Match, result: RoundResult) -> Match:
    """The match with `result` written on its sheet, and over if that ends it."""
    scores = tuple(map(sum, zip(match.scores, result.points, strict=True)))
    tours = tuple(_tour_after(match, result, seat) for seat in range(match.players))
    return evolve(
        match,
        in_play=_in_play_after(match, result),
        scoresheet=(*match.scoresheet, result),
        scores=scores,
        tours=tours,
        outcome=_outcome(match, scores, tours),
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


def _outcome(
    match: Match, scores: tuple[int, ...], tours: tuple[tuple[Card, ...], ...]
) -> Outcome | None:
    standings = [(len(tour), score) for tour, score in zip(tours, scores, strict=True)]
    best = max(standings)
    leaders = tuple(seat for seat, standing in enumerate(standings) if standing == best)
    if best[0] == len(PLANETS):
        return Outcome(winners=leaders, reason="grand_tour", capped=False)
    if match.round + 1 == match.rules.max_rounds:
        winners = leaders if match.players > 1 else ()
        return Outcome(winners=winners, reason="max_rounds", capped=True)
    return None
