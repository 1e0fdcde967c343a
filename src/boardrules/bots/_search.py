"""Looking ahead in any game, with nothing but its rules."""

from collections.abc import Callable, Sequence
from math import fsum, sqrt
from operator import sub
from random import Random
from typing import Final

from boardrules.core.game import E, Game, M, R, S, V

ITERATIONS: Final = 400
_LOOKAHEAD_DEALS = 4
_HORIZON = 60
"""The most random moves in a rollout. Beyond it the score has to tell."""
_DEALS_A_HEAT = 24
"""After each heat, the moves that are clearly behind, or make no difference, drop out."""
_CLEARLY = 1.75
_ENOUGH_TO_OVERRULE = 0.8
"""Both in standard errors. Without a margin, noise would often overrule a better favourite."""


def best_first(
    game: Game[S, M, V, E, R], view: V, seat: int, moves: Sequence[M], rng: Random
) -> list[M]:
    """`moves` by how the seat stands straight after each, over a few deals. Ties fall at random."""
    deals = [game.resample(view, seed=rng.getrandbits(64)) for _ in range(_LOOKAHEAD_DEALS)]

    def promise(move: M) -> float:
        after = (game.apply(deal, move, seat) for deal in deals)
        return sum(_standing(game, state, seat) for state in after)

    return sorted(rng.sample(moves, len(moves)), key=promise, reverse=True)


def random_rollout(game: Game[S, M, V, E, R], state: S, move: M, seat: int, rng: Random) -> float:
    """How `seat` stands after `move` and some random play."""
    state = game.apply(state, move, seat)
    for _ in range(_HORIZON):
        if not (moves := game.legal_moves(state)):
            break
        state = game.apply(state, rng.choice(moves))
    return _standing(game, state, seat)


def _standing(game: Game[S, M, V, E, R], state: S, seat: int) -> float:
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


def best_of(
    candidates: Sequence[M],
    deal: Callable[[], S],
    rollout: Callable[[S, M, Random], float],
    iterations: int,
    rng: Random,
) -> M:
    """The first of `candidates`, unless `iterations` rollouts show another to be better.

    All are played out on the same deals of the hidden parts, and with the same luck.
    """
    results: dict[int, list[float]] = {n: [] for n in range(min(len(candidates), iterations))}
    deals = 0
    while 1 < len(results) <= iterations:
        state = deal()
        luck = rng.getrandbits(64)
        for n, values in results.items():
            values.append(rollout(state, candidates[n], Random(luck)))
        iterations -= len(results)
        deals += 1
        if deals % _DEALS_A_HEAT == 0:
            best = max(results.values(), key=fsum)
            results = {
                n: own
                for n, own in results.items()
                if own is best or _lead(best, own, _CLEARLY) < 0
            }
    favourite = results[min(results)]
    return candidates[max(results, key=lambda n: _lead(results[n], favourite, _ENOUGH_TO_OVERRULE))]


def _lead(values: Sequence[float], others: Sequence[float], errors: float) -> float:
    """The mean lead of `values` deal by deal, less that many standard errors."""
    gaps = list(map(sub, values, others))
    if len(gaps) < 2:
        return 0.0
    mean = fsum(gaps) / len(gaps)
    variance = fsum((gap - mean) * (gap - mean) for gap in gaps) / (len(gaps) - 1)
    return mean - errors * sqrt(variance / len(gaps))
