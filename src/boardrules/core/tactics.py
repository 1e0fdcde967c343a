"""What a game tells the bots about playing it well."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Final, Generic, TypeVar

from attrs import frozen

from boardrules.core.outcome import Outcome

S = TypeVar("S")
M = TypeVar("M")
V = TypeVar("V")
R = TypeVar("R")

_ROUNDS_FORESEEN: Final = 30


@frozen(kw_only=True)
class Tactics(Generic[S, M, V]):
    """A game's knowledge of good play. The bots have a generic stand-in for each part left out.

    Every function must depend on its arguments alone.
    """

    greedy: Callable[[V, Sequence[M], Random], M] | None = None
    """`(view, moves, rng)`: a sensible one of two or more moves, found quickly."""
    advise: Callable[[V, Sequence[M], Random], tuple[M, object]] | None = None
    """`(view, moves, rng)`: the move that `greedy` gives, and the reason for it, as text."""
    shortlist: Callable[[V, Sequence[M], Random], Sequence[M]] | None = None
    """`(view, moves, rng)`: the moves worth searching, favourite first. One alone is played."""
    rollout: Callable[[S, M, int, Random], float] | None = None
    """`(state, move, seat, rng)`: plays on from `move`, and says how well `seat` did."""
    iterations: Callable[[V], int] | None = None
    """`(view)`: how many rollouts take about 0.2 s."""
    check_rules: Callable[[Any], object] | None = None
    """`(rules)`: raises a SetupError if bots cannot play by them. A view must then have `rules`."""


def foreseen_outcome(
    outcome_after: Callable[[tuple[R, ...]], Outcome | None], results: Sequence[R]
) -> Outcome | None:
    """How the game would end if every later round went like the last, unless that is far off.

    A rollout learns from this what counts as winning in a variant that has its own ending.
    """
    futures = ((*results, *[results[-1]] * more) for more in range(_ROUNDS_FORESEEN))
    return next(filter(None, map(outcome_after, futures)), None)
