"""Sends each move to its rule, in its phase."""

from collections.abc import Callable
from typing import Any

from boardrules.core.phrases import phrase
from boardrules.planetaire import _moves as moves
from boardrules.planetaire._refusals import refuse
from boardrules.planetaire._rules import deal, discard, draw, lay
from boardrules.planetaire._state import DEAL, DRAW, FORFEIT, PLAY, Phase, State

_RULES: dict[type, tuple[Phase, Callable[[State, Any, int], State]]] = {
    moves.Forfeit: (FORFEIT, draw.forfeit),
    moves.Draw: (DRAW, draw.draw),
    moves.DrawDiscard: (DRAW, draw.draw_discard),
    moves.Lay: (PLAY, lay.lay),
    moves.LaySuite: (PLAY, lay.lay_suite),
    moves.Replace: (PLAY, lay.replace),
    moves.Take: (PLAY, lay.take),
    moves.Discard: (PLAY, discard.discard),
    moves.Pass: (PLAY, discard.pass_),
    moves.Deal: (DEAL, deal.deal),
}

_EXPECTED = {
    FORFEIT: phrase("first forfeit a moon or a moon wild"),
    DRAW: phrase("first draw"),
    PLAY: phrase("lay cards, pick them up, or discard to end your turn"),
    DEAL: phrase("the round is over, so deal the next"),
}
_ALLOWED = {
    phase: tuple(tag for tag, kind in moves.MOVE_TAGS.items() if _RULES[kind][0] is phase)
    for phase in _EXPECTED
}


def apply_move(state: State, move: moves.Move, seat: int) -> State:
    phase, rule = _RULES[type(move)]
    if state._phase is not phase:
        now = state._phase
        raise refuse("wrong_phase", phase=now, expected=_EXPECTED[now], allowed=_ALLOWED[now])
    after = rule(state, move, seat)
    if state._match.variant.forbids:
        state._match.variant.check_move(State.game.observe(state, seat), move)
    return after
