"""The bots: a game's own tactics where it has them, and generic ones where it does not."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from random import Random
from types import ModuleType
from typing import Any, TypeAlias

from attrs import frozen

from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame, M
from boardrules.core.phrases import describe
from boardrules.core.tactics import Tactics
from boardrules.kernel import kernel_of
from ._search import ITERATIONS, best_first, best_of, random_rollout

_View: TypeAlias = Any
"""A view of the bot's game, which is known only when the bot is made."""
_AnyTactics: TypeAlias = Tactics[Any, Any, _View]

_NO_TACTICS: _AnyTactics = Tactics()


@frozen
class _Player(ABC):
    game: AnyGame

    def __call__(self, view: _View, moves: Sequence[M], rng: Random) -> M:
        if type(view) is not self.game.view_type:
            raise SetupError(f"This bot needs a view of {self.game.name}, not {describe(view)}.")
        if not isinstance(rng, Random):
            raise SetupError(f"A bot's rng must be a random.Random, not {describe(rng)}.")
        if isinstance(moves, str | bytes) or not isinstance(moves, Sequence):
            raise SetupError(f"A bot chooses from a list of moves, not {describe(moves)}.")
        if not moves:
            raise SetupError(
                "The bot has no moves to choose from. Either its seat is not in to_move, or a "
                "house rule forbids every listed move and the bot cannot make one up."
            )
        if check_rules := self._tactics.check_rules:
            check_rules(view.rules)
        return moves[0] if len(moves) == 1 else self._choose(view, moves, rng)

    @property
    def _tactics(self) -> _AnyTactics:
        return self.game.tactics or _NO_TACTICS

    @abstractmethod
    def _choose(self, view: _View, moves: Sequence[M], rng: Random) -> M:
        """One of two or more moves."""


@frozen
class RandomBot(_Player):
    """Plays every listed move equally often."""

    def _choose(self, view: _View, moves: Sequence[M], rng: Random) -> M:
        return rng.choice(moves)


@frozen
class GreedyBot(_Player):
    """Plays what looks best now."""

    def _choose(self, view: _View, moves: Sequence[M], rng: Random) -> M:
        if greedy := self._tactics.greedy:
            move: M = greedy(view, moves, rng)
            return move
        ranked: list[M] = best_first(self.game, view, view.seat, moves, rng)
        return ranked[0]


@frozen
class SearchBot(GreedyBot):
    """Tries the likeliest moves on many deals of the hidden cards."""

    iterations: int | None = None

    def _choose(self, view: _View, moves: Sequence[M], rng: Random) -> M:
        game, tactics = self.game, self._tactics
        candidates: Sequence[M] = (tactics.shortlist or self._every_move)(view, moves, rng)
        rollout = tactics.rollout or partial(random_rollout, game)
        return best_of(
            candidates,
            lambda: game.resample(view, seed=rng.getrandbits(64)),
            lambda state, move, luck: rollout(state, move, view.seat, luck),
            self.iterations or self._usual_iterations(view),
            rng,
        )

    def _usual_iterations(self, view: _View) -> int:
        return self._tactics.iterations(view) if self._tactics.iterations else ITERATIONS

    def _every_move(self, view: _View, moves: Sequence[M], rng: Random) -> list[M]:
        ranked = best_first(self.game, view, view.seat, moves, rng)
        favourite = super()._choose(view, moves, rng) if self._tactics.greedy else ranked[0]
        return [favourite, *(move for move in ranked if move != favourite)]


@frozen
class SwiftBot(GreedyBot):
    """The kernel's player. Where the kernel cannot play, it is `greedy`."""

    def __attrs_post_init__(self) -> None:
        kernel_of(self.game.standard)

    def _choose(self, view: _View, moves: Sequence[M], rng: Random) -> M:
        if (kernel := _kernel_for(self.game, view)) and (move := kernel.swift_move(view)) in moves:
            return moves[moves.index(move)]
        return super()._choose(view, moves, rng)


@frozen
class ExpertBot(SearchBot):
    """The kernel's search. Where the kernel cannot play, it is `search`, with no larger budget."""

    def __attrs_post_init__(self) -> None:
        kernel_of(self.game.standard)

    def _choose(self, view: _View, moves: Sequence[M], rng: Random) -> M:
        if kernel := _kernel_for(self.game, view):
            move = kernel.expert_move(view, rng.getrandbits(63), self.iterations)
            if move in moves:
                return moves[moves.index(move)]
        budget = self.iterations and min(self.iterations, self._usual_iterations(view))
        return SearchBot(self.game, budget)._choose(view, moves, rng)


def _kernel_for(game: AnyGame, view: _View) -> ModuleType | None:
    """The kernel, unless the view has a variant or a resigned seat, of which it knows nothing."""
    can_play = view.seat in view.to_move and not view.variant.name and not view.resigned
    return kernel_of(game.standard) if can_play else None
