"""How the bots play: greedy's move, the rivals that search tries against it, and a rollout."""

from collections.abc import Sequence
from random import Random
from typing import Final

from boardrules.core.errors import IllegalMove, SetupError
from boardrules.core.phrases import Phrase
from boardrules.core.tactics import Tactics
from boardrules.planetaire._listing import list_moves
from boardrules.planetaire._moves import Move
from boardrules.planetaire._options import Rules
from boardrules.planetaire._rules.apply import apply_move
from boardrules.planetaire._rules.ending import end_round
from boardrules.planetaire._seen.resample import any_state_for
from boardrules.planetaire._state import Draft, State
from boardrules.planetaire._tactics.aims import winning_chance
from boardrules.planetaire._tactics.shortlist import alternatives
from boardrules.planetaire._tactics.turn import choose, choose_among
from boardrules.planetaire._views import View

_HORIZON = 200
"""The most moves in a rollout. Nearly every round ends sooner."""
_ROLLOUTS = {1: 500, 2: 600, 3: 400, 4: 250}
"""That take about 0.2 s, by the number of players, with the usual hand."""
_USUAL_HAND = Rules().hand_size


def _greedy(view: View, moves: Sequence[Move], rng: Random) -> Move:
    return _advise(view, moves, rng)[0]


def _advise(view: View, moves: Sequence[Move], rng: Random) -> tuple[Move, Phrase]:
    return choose_among(*_as_state(view), moves, rng)


def _shortlist(view: View, moves: Sequence[Move], rng: Random) -> list[Move]:
    state, seat = _as_state(view)
    favourite, _ = choose_among(state, seat, moves, rng)
    return [favourite, *alternatives(state, seat, moves, favourite)]


def _as_state(view: View) -> tuple[State, int]:
    """Any state that fits `view`, so that one player serves both views and rollouts."""
    if view.seat is None or view.seat not in view.to_move:
        raise SetupError("The bot needs the view of the seat that is to move.")
    return any_state_for(view), view.seat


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
        try:
            state = apply_move(state, choose(state, mover, rng)[0], mover)
        except IllegalMove:  # A variant forbids it. Asking about every move would be slow.
            allowed = list_moves(state, mover)
            state = apply_move(state, choose_among(state, mover, allowed, rng)[0], mover)
    cut_short = Draft(state)
    if state._match is match:
        end_round(cut_short, went_out=None)
    return winning_chance(cut_short._match, seat)


TACTICS: Final[Tactics[State, Move, View]] = Tactics(
    greedy=_greedy, advise=_advise, shortlist=_shortlist, rollout=_rollout, iterations=_iterations
)
