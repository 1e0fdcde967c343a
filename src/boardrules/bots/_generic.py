"""Tactics that need nothing but a game's rules."""

from collections.abc import Sequence
from random import Random
from typing import Any, Final

from boardrules.core.game import AnyGame

ITERATIONS: Final = 400
_LOOKAHEAD_DEALS = 4
_HORIZON = 60
"""The most random moves in a rollout. Beyond it the score has to tell."""


def best_first(game: AnyGame, view: Any, moves: Sequence[Any], rng: Random) -> list[Any]:
    """`moves` by how the seat stands straight after each, over a few deals. Ties fall at random."""
    deals = [game.resample(view, seed=rng.getrandbits(64)) for _ in range(_LOOKAHEAD_DEALS)]

    def promise(move: Any) -> float:
        after = (game.apply(deal, move, view.seat) for deal in deals)
        return sum(_standing(game, state, view.seat) for state in after)

    return sorted(rng.sample(moves, len(moves)), key=promise, reverse=True)


def rollout(game: AnyGame, state: Any, move: Any, seat: int, rng: Random) -> float:
    """How `seat` stands after `move` and some random play."""
    state = game.apply(state, move, seat)
    for _ in range(_HORIZON):
        if not (moves := game.legal_moves(state)):
            break
        state = game.apply(state, rng.choice(moves))
    return _standing(game, state, seat)


def _standing(game: AnyGame, state: Any, seat: int) -> float:
    """From 0 for a loss to 1 for a win. Until the end, a lead in points counts for part of that."""
    scores = game.score(state)
    if game.is_over(state):
        winners = game.winners(state)
        if len(scores) > 1 and len(winners) in (0, len(scores)):
            return 0.5
        return float(seat in winners)
    others = scores[:seat] + scores[seat + 1 :]
    lead = scores[seat] - (sum(others) / len(others) if others else 0)
    return 0.5 + 0.5 * lead / (1 + abs(lead))
