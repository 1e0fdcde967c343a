"""The bots: a game's own tactics where it has them, and generic ones where it does not."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from math import fsum, sqrt
from operator import sub
from random import Random
from typing import Any, Final

from attrs import frozen

from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.kernels import kernel_of
from boardrules.core.phrases import describe
from boardrules.core.tactics import Tactics

# Tactics that need nothing but a game's rules.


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


def random_rollout(game: AnyGame, state: Any, move: Any, seat: int, rng: Random) -> float:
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


# Information-set search: a race between a few moves, each played out on the same deals.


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


# The bots: a game's own tactics where it has them, and generic ones where it does not.


_NO_TACTICS: Tactics[Any, Any, Any] = Tactics()


@frozen
class _Player(ABC):
    game: AnyGame

    def __call__(self, view: Any, moves: Sequence[Any], rng: Random) -> Any:
        if type(view) is not self.game.view_type:
            raise SetupError(f"This bot needs a view of {self.game.name}, not {describe(view)}.")
        if not isinstance(rng, Random):
            raise SetupError(f"A bot's rng must be a random.Random, not {describe(rng)}.")
        if isinstance(moves, str | bytes) or not isinstance(moves, Sequence):
            raise SetupError(f"A bot chooses from a list of moves, not {describe(moves)}.")
        if not moves:
            raise SetupError("The bot has no moves to choose from: ask only a seat in to_move.")
        if check_rules := self._tactics.check_rules:
            check_rules(view.rules)
        return moves[0] if len(moves) == 1 else self._choose(view, moves, rng)

    @property
    def _tactics(self) -> Tactics[Any, Any, Any]:
        return self.game.tactics or _NO_TACTICS

    @abstractmethod
    def _choose(self, view: Any, moves: Sequence[Any], rng: Random) -> Any:
        """One of two or more moves."""


@frozen
class RandomBot(_Player):
    """Plays every listed move equally often."""

    def _choose(self, view: Any, moves: Sequence[Any], rng: Random) -> Any:
        return rng.choice(moves)


@frozen
class GreedyBot(_Player):
    """Plays what looks best now."""

    def _choose(self, view: Any, moves: Sequence[Any], rng: Random) -> Any:
        if greedy := self._tactics.greedy:
            return greedy(view, moves, rng)
        return best_first(self.game, view, moves, rng)[0]


@frozen
class SearchBot(GreedyBot):
    """Tries the likeliest moves on many deals of the hidden cards."""

    iterations: int | None = None

    def _choose(self, view: Any, moves: Sequence[Any], rng: Random) -> Any:
        game, tactics = self.game, self._tactics
        candidates = (tactics.shortlist or self._every_move)(view, moves, rng)
        rollout = tactics.rollout or partial(random_rollout, game)
        default = tactics.iterations(view) if tactics.iterations else ITERATIONS
        return best_of(candidates, game, view, rollout, self.iterations or default, rng)

    def _every_move(self, view: Any, moves: Sequence[Any], rng: Random) -> list[Any]:
        ranked = best_first(self.game, view, moves, rng)
        favourite = super()._choose(view, moves, rng) if self._tactics.greedy else ranked[0]
        return [favourite, *(move for move in ranked if move != favourite)]


@frozen
class SwiftBot(GreedyBot):
    """The kernel's player. Where its move is not on offer, as in a variant, it plays greedily."""

    def __attrs_post_init__(self) -> None:
        kernel_of(self._standard)

    @property
    def _standard(self) -> AnyGame:
        return getattr(self.game.state_type, "game", self.game)

    def _choose(self, view: Any, moves: Sequence[Any], rng: Random) -> Any:
        move = kernel_of(self._standard).swift_move(view) if view.seat in view.to_move else None
        return move if move in moves else super()._choose(view, moves, rng)
