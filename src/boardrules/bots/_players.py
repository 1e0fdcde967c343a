"""The bots: a game's own tactics where it has them, and generic ones where it does not."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

from attrs import frozen

from boardrules.bots import _generic
from boardrules.bots._search import best_of
from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.kernels import kernel_of
from boardrules.core.phrases import describe
from boardrules.core.tactics import Tactics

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
        return _generic.best_first(self.game, view, moves, rng)[0]


@frozen
class SearchBot(GreedyBot):
    """Tries the likeliest moves on many deals of the hidden cards."""

    iterations: int | None = None

    def _choose(self, view: Any, moves: Sequence[Any], rng: Random) -> Any:
        game, tactics = self.game, self._tactics
        candidates = (tactics.shortlist or self._every_move)(view, moves, rng)
        rollout = tactics.rollout or partial(_generic.rollout, game)
        default = tactics.iterations(view) if tactics.iterations else _generic.ITERATIONS
        return best_of(candidates, game, view, rollout, self.iterations or default, rng)

    def _every_move(self, view: Any, moves: Sequence[Any], rng: Random) -> list[Any]:
        ranked = _generic.best_first(self.game, view, moves, rng)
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
