"""How a round ends, and when the game does."""

from typing import Final

from attrs import evolve

from boardrules.core.outcome import Outcome
from boardrules.planetaire._cards import PLANETS, Card
from boardrules.planetaire._model.match import Match
from boardrules.planetaire._model.piles import NO_CARDS, Pile, cards_in, in_order, pile, without
from boardrules.planetaire._model.results import Reason, RoundResult
from boardrules.planetaire._options import side_of
from boardrules.planetaire._scoring import round_result, with_extra_points
from boardrules.planetaire._state import DEAL, ONLY, OVER, Draft
from boardrules.planetaire._table import settled, to_table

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
