"""Sends each move to its rule, in its phase."""

from collections.abc import Callable
from typing import Any

from boardrules.planetaire._model import moves as _moves
from boardrules.planetaire._model.state import DEAL, DRAW, FORFEIT, PLAY, Phase, State
from boardrules.planetaire._rules import discard as _discard
from boardrules.planetaire._rules import draw as _draw
from boardrules.planetaire._rules import lay as _lay
from boardrules.planetaire._rules import rounds as _rounds
from boardrules.planetaire._rules.refusals import refuse

_RULES: dict[type, tuple[Phase, Callable[[State, Any, int], State]]] = {
    _moves.Forfeit: (FORFEIT, _draw.forfeit),
    _moves.Draw: (DRAW, _draw.draw),
    _moves.DrawDiscard: (DRAW, _draw.draw_discard),
    _moves.Lay: (PLAY, _lay.lay),
    _moves.LaySuite: (PLAY, _lay.lay_suite),
    _moves.Replace: (PLAY, _lay.replace),
    _moves.Take: (PLAY, _lay.take),
    _moves.Discard: (PLAY, _discard.discard),
    _moves.Pass: (PLAY, _discard.pass_),
    _moves.Deal: (DEAL, _rounds.deal),
}

_EXPECTED = {
    FORFEIT: "first forfeit a moon or a moon wild",
    DRAW: "first draw",
    PLAY: "lay cards, pick them up, or discard to end your turn",
    DEAL: "the round is over, so deal the next",
}


def apply_move(state: State, move: _moves.Move, seat: int) -> State:
    phase, rule = _RULES[type(move)]
    if state._phase is not phase:
        raise refuse("wrong_phase", phase=state._phase.value, expected=_EXPECTED[state._phase])
    return rule(state, move, seat)
