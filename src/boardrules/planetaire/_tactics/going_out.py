"""When a bot ends the round."""

from boardrules.core.errors import IllegalMove
from boardrules.planetaire._model.results import Reason
from boardrules.planetaire._moves import Move
from boardrules.planetaire._options import side_of
from boardrules.planetaire._rules.apply import apply_move
from boardrules.planetaire._state import State
from boardrules.planetaire._table import Places
from boardrules.planetaire._tactics.aims import aims_of, in_a_hurry, rivals_of

_POINTS_FOR_A_PLANET = 300
"""The points that raise the chance of winning about as much as the best new planet does."""


def gaps(table: Places) -> int:
    """How many more suites and single cards would fill the table."""
    inner, outer, asteroids, comets = table
    in_rows = asteroids.size + comets.size - len(asteroids.cards) - len(comets.cards)
    return in_rows + (not inner.cards) + (not outer.cards)


def progress(state: State, seat: int) -> float:
    """What the seat's Tour could still gain from this round."""
    inner, outer = aims_of(state, seat)
    return inner.progress + outer.progress


def time_to_go_out(state: State, seat: int, move: Move, forgone: float) -> bool:
    """Whether the rivals have more to gain from playing on. In solitaire: is this the last turn?"""
    if state._match.players == 1:
        return not forgone or len(state._stock) <= 1
    if in_a_hurry(state):
        return True
    theirs = [progress(state, rival) for rival in rivals_of(seat, state._match)]
    bonus = state._match.rules.going_out_bonus + _lead_from_variant(state, seat, move)
    return (forgone - bonus / _POINTS_FOR_A_PLANET) * len(theirs) <= sum(theirs)


def _lead_from_variant(state: State, seat: int, move: Move) -> float:
    """The extra points that `move` would win for the seat's side, less an average rival's."""
    match = state._match
    if "extra_points" not in match.variant.hooks:
        return 0
    try:
        result = apply_move(state, move, seat)._match.scoresheet[-1]
    except IllegalMove:
        return 0
    extra = {line.seat: line.points for line in result.lines if line.reason is Reason.VARIANT}
    by_side = [
        sum(extra.get(s, 0) for s in side_of(each, match.rules)) for each in range(match.players)
    ]
    rivals = rivals_of(seat, match)
    return by_side[seat] - sum(by_side[rival] for rival in rivals) / len(rivals)
