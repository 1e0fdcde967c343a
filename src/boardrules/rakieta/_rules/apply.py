"""Sends each move to its step of play."""

from collections.abc import Callable
from typing import Any

from boardrules.rakieta._model.state import CHOOSE, CONFRONT, WRITE, Phase, State
from boardrules.rakieta._moves import Choose, Confront, Done, Join, Leave, Move, Write
from boardrules.rakieta._refusals import wrong_phase
from boardrules.rakieta._rules.choose import choose
from boardrules.rakieta._rules.confront import confront
from boardrules.rakieta._rules.presence import join, leave
from boardrules.rakieta._rules.write import hand_in, write

_ANY_PHASE = (CHOOSE, WRITE, CONFRONT)
_STEPS: dict[type, tuple[tuple[Phase, ...], Callable[[State, Any, int], State]]] = {
    Choose: ((CHOOSE,), choose),
    Write: ((WRITE,), write),
    Done: ((WRITE,), hand_in),
    Confront: ((CONFRONT,), confront),
    Leave: (_ANY_PHASE, leave),
    Join: (_ANY_PHASE, join),
}


def apply_standard(state: State, move: Move, seat: int) -> State:
    """The state after `move`, whether or not a variant would forbid it."""
    phases, rule = _STEPS[type(move)]
    if state._phase not in phases:
        raise wrong_phase(state._phase)
    return rule(state, move, seat)
