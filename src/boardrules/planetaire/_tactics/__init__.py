"""How the bots play: greedy's move, the rivals that search tries against it, and a rollout."""

from collections.abc import Sequence
from random import Random
from typing import Final

from boardrules.core.errors import SetupError
from boardrules.core.tactics import Tactics
from boardrules.planetaire._model.moves import Move
from boardrules.planetaire._model.options import Rules
from boardrules.planetaire._model.state import Draft, State
from boardrules.planetaire._rules.apply import apply_move
from boardrules.planetaire._rules.rounds import end_round
from boardrules.planetaire._seen.resample import resample_state
from boardrules.planetaire._seen.view import View
from boardrules.planetaire._tactics.aims import winning_chance
from boardrules.planetaire._tactics.shortlist import alternatives
from boardrules.planetaire._tactics.turn import next_move

_HORIZON = 200
"""The most moves in a rollout. Nearly every round ends sooner."""
_ROLLOUTS = {1: 500, 2: 600, 3: 400, 4: 250}
"""That take about 0.2 s, by the number of players, with the usual hand."""
_USUAL_HAND = Rules().hand_size


def _greedy(view: View, moves: Sequence[Move], rng: Random) -> Move:
    return _favourite(*_as_state(view), moves, rng)


def _shortlist(view: View, moves: Sequence[Move], rng: Random) -> list[Move]:
    state, seat = _as_state(view)
    favourite = _favourite(state, seat, moves, rng)
    return [favourite, *alternatives(state, seat, moves, favourite)]


def _as_state(view: View) -> tuple[State, int]:
    """Any state that fits `view`, so that one player serves both views and rollouts."""
    if view.seat is None or view.seat not in view.to_move:
        raise SetupError("The bot needs the view of the seat that is to move.")
    return resample_state(view, 0), view.seat


def _favourite(state: State, seat: int, moves: Sequence[Move], rng: Random) -> Move:
    liked = next_move(state, seat, rng)
    # A caller may offer only some of the legal moves.
    return next((move for move in moves if move == liked), None) or rng.choice(moves)


def _iterations(view: View) -> int:
    # Smaller hands make longer rounds.
    return _ROLLOUTS[view.players] * min(view.rules.hand_size, _USUAL_HAND) // _USUAL_HAND


def _rollout(state: State, move: Move, seat: int, rng: Random) -> float:
    """The seat's chance of winning once everyone has played this round out greedily."""
    match, state = state._match, apply_move(state, move, seat)
    for _ in range(_HORIZON):
        if state._match is not match:
            return winning_chance(state._match, seat)
        (mover,) = state._to_move
        state = apply_move(state, next_move(state, mover, rng), mover)
    cut_short = Draft(state)
    if state._match is match:
        end_round(cut_short, went_out=None)
    return winning_chance(cut_short._match, seat)


TACTICS: Final[Tactics[State, Move, View]] = Tactics(
    greedy=_greedy, shortlist=_shortlist, rollout=_rollout, iterations=_iterations
)
