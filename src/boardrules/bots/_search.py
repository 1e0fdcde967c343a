"""Information-set search: a race between a few moves, each played out on the same deals."""

from collections.abc import Callable, Sequence
from math import fsum, sqrt
from operator import sub
from random import Random
from typing import Any

from boardrules.core.game import AnyGame

_DEALS_A_HEAT = 24
"""After each heat, the moves that are clearly behind, or make no difference, drop out."""
_CLEARLY = 1.75
_ENOUGH_TO_OVERRULE = 0.8
"""Both in standard errors. Without a margin, noise would often overrule a better favourite."""


def best_of(
    candidates: Sequence[Any],
    game: AnyGame,
    view: Any,
    rollout: Callable[[Any, Any, int, Random], float],
    iterations: int,
    rng: Random,
) -> Any:
    """The first of `candidates`, unless `iterations` rollouts show another to be better."""
    results: dict[int, list[float]] = {n: [] for n in range(min(len(candidates), iterations))}
    deals = 0
    while 1 < len(results) <= iterations:
        state = game.resample(view, seed=rng.getrandbits(64))
        luck = rng.getrandbits(64)
        for n, values in results.items():
            values.append(rollout(state, candidates[n], view.seat, Random(luck)))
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
