"""How to play well."""

from collections.abc import Sequence
from random import Random
from typing import Final

from boardrules.core.tactics import Tactics
from boardrules.planetaire._moves import Move
from boardrules.planetaire._resample import resample_state
from boardrules.planetaire._state import State
from boardrules.planetaire._tactics_turn import next_move
from boardrules.planetaire._view import View


def _greedy(view: View, moves: Sequence[Move], rng: Random) -> Move:
    move = next_move(resample_state(view, 0), view.to_move[0])
    return move if move in moves else rng.choice(moves)


def _shortlist(view: View, moves: Sequence[Move], rng: Random) -> list[Move]:
    return [_greedy(view, moves, rng)]


TACTICS: Final[Tactics[State, Move, View]] = Tactics(greedy=_greedy, shortlist=_shortlist)
