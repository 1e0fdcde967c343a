"""How the bots play: greedy's move, the rivals that search tries against it, and a rollout."""

from collections.abc import Sequence
from random import Random
from typing import Final

from boardrules.core.tactics import Tactics
from boardrules.planetaire._apply import apply_move
from boardrules.planetaire._moves import Move
from boardrules.planetaire._resample import resample_state
from boardrules.planetaire._rounds import end_round
from boardrules.planetaire._state import Draft, State
from boardrules.planetaire._tactics_aims import winning_chance
from boardrules.planetaire._tactics_turn import next_move
from boardrules.planetaire._view import View

_HORIZON = 200


def _greedy(view: View, moves: Sequence[Move], rng: Random) -> Move:
    move = next_move(resample_state(view, 0), view.to_move[0], rng)
    return move if move in moves else rng.choice(moves)


def _shortlist(view: View, moves: Sequence[Move], rng: Random) -> list[Move]:
    return [_greedy(view, moves, rng)]


def _rollout(state: State, move: Move, seat: int, rng: Random) -> float:
    """The seat's chance of winning once everyone has played this round out greedily."""
    match, state = state.match, apply_move(state, move, seat)
    for _ in range(_HORIZON):
        if state.match is not match:
            return winning_chance(state.match, seat)
        (mover,) = state.to_move
        state = apply_move(state, next_move(state, mover, rng), mover)
    cut_short = Draft(state)
    if state.match is match:
        end_round(cut_short, went_out=None)
    return winning_chance(cut_short.match, seat)


TACTICS: Final[Tactics[State, Move, View]] = Tactics(
    greedy=_greedy, shortlist=_shortlist, rollout=_rollout
)
