"""Chooses moves so that play reaches the rare ones, and the endings that chance seldom does."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, Final, TypeAlias

from boardrules.core.game import AnyGame
from boardrules.testing._faults import expect
from boardrules.testing._making.candidates import by_kind, made_up_moves, move_classes
from boardrules.testing._making.values import Maker, leaves

Play: TypeAlias = tuple[int, Any]
"""A seat and its move."""

SKILLS: Final = (0.95, 0.0, 0.6)
"""Shares of moves left to the game's greedy player. Skill ends games; chance finds the corners."""

_FREE_SHARE = 0.2
_SHUNNED_SHARE = 0.4


class Driver:
    """Plays every seat of one game."""

    def __init__(self, game: AnyGame, skill: float, rng: Random) -> None:
        self._game, self._skill, self._rng = game, skill, rng
        # Doing without some kinds of move for a whole game leads where even play never does:
        # with no one laying cards, the stock runs out.
        kinds = [] if skill else move_classes(game)
        self._shunned = {cls for cls in kinds if rng.random() < _SHUNNED_SHARE}

    def choose(self, state: Any) -> Play:
        game, rng = self._game, self._rng
        seat = rng.choice(game.to_move(state))
        listed = game.legal_moves(state, seat)
        expect(listed, "stuck", f"Seat {seat} has no legal move.")
        if rng.random() < _FREE_SHARE and any(map(game.is_free_move, listed)):
            return seat, self._free_move(state, seat, listed)
        greedy = game.tactics and game.tactics.greedy
        if greedy and len(listed) > 1 and rng.random() < self._skill:
            move = greedy(game.observe(state, seat), listed, rng)
            expect(move in listed, "tactics", "The greedy player chose a move that is not listed.")
            return seat, move
        moves = [move for move in listed if type(move) not in self._shunned] or listed
        # Choosing the kind first gives one rare move as much chance as ten common ones.
        return seat, rng.choice(rng.choice(by_kind(moves)) if rng.random() < 0.5 else moves)

    def play_on(self, state: Any) -> Iterator[tuple[Play, Any]]:
        """Each play from `state` to the end, with the state after it."""
        while not self._game.is_over(state):
            seat, move = self.choose(state)
            state = self._game.apply(state, move, seat)
            yield (seat, move), state

    def _free_move(self, state: Any, seat: int, listed: Sequence[Any]) -> Any:
        game, rng = self._game, self._rng
        made_up = made_up_moves(game, listed, Maker(rng, [*leaves(tuple(listed))]), rng)
        free = [*filter(game.is_free_move, made_up)]
        rng.shuffle(free)
        accepted = (move for move in free if game.why_illegal(state, move, seat) is None)
        return next(accepted, rng.choice(listed))
