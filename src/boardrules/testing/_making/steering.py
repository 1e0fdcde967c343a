"""Chooses moves so that play reaches the rare ones, and the endings that chance seldom does."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, Final

from boardrules.core.game import AnyGame
from boardrules.testing._examples import Maker, leaves
from boardrules.testing._faults import expect
from boardrules.testing._making.candidates import (
    Play,
    by_kind,
    made_up_moves,
    move_classes,
    out_of_turn_plays,
)

SKILLS: Final = (0.95, 0.0, 0.6)
"""Shares of moves left to the game's greedy player. Skill ends games; chance finds the corners."""

_FREE_SHARE = 0.2
_SHUNNED_SHARE = 0.4
_OUT_OF_TURN_SHARES = (0.0, 0.03, 0.15)
"""One is drawn for each game, so that some tables are calm and some are restless."""


class Driver:
    """Plays every seat of one game."""

    def __init__(self, game: AnyGame, skill: float, rng: Random, out_of_turn: bool = True) -> None:
        self._game, self._skill, self._rng = game, skill, rng
        self._out_of_turn_share = rng.choice(_OUT_OF_TURN_SHARES) if out_of_turn else 0.0
        # Doing without some kinds of move for a whole game leads where even play never does:
        # with no one laying cards, the stock runs out.
        kinds = [] if skill else move_classes(game)
        self._shunned = {cls for cls in kinds if rng.random() < _SHUNNED_SHARE}

    def choose(self, state: Any) -> Play:
        game, rng = self._game, self._rng
        if rng.random() < self._out_of_turn_share and (play := self._out_of_turn(state)):
            return play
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

    def _out_of_turn(self, state: Any) -> Play | None:
        game, rng = self._game, self._rng
        plays = out_of_turn_plays(game, state, rng)
        legal = [(seat, move) for seat, move in plays if not game.why_illegal(state, move, seat)]
        return rng.choice(legal) if legal else None

    def _free_move(self, state: Any, seat: int, listed: Sequence[Any]) -> Any:
        game, rng = self._game, self._rng
        made_up = made_up_moves(game, listed, Maker(rng, [*leaves(tuple(listed))]), rng)
        free = [
            move for move in made_up if game.is_free_move(move) and not game.is_out_of_turn(move)
        ]
        rng.shuffle(free)
        accepted = (move for move in free if game.why_illegal(state, move, seat) is None)
        return next(accepted, rng.choice(listed))
