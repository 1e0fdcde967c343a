"""Players leave and join at any time, in or out of turn. The rulebook has no such moves."""

from attrs import evolve

from boardrules.rakieta._model.sheets import BLANK_SHEET
from boardrules.rakieta._model.state import WRITE, State
from boardrules.rakieta._moves import Join, Leave
from boardrules.rakieta._options import PLAYERS
from boardrules.rakieta._refusals import refuse
from boardrules.rakieta._rules.write import stop_writing


def leave(state: State, move: Leave, seat: int) -> State:
    """The seat keeps its points and its sheet, and is no longer waited for."""
    match = state._match
    if seat in match.absent:
        raise refuse("already_absent", seat=seat)
    if match.present == (seat,):
        raise refuse("last_player", seat=seat)
    leader = match.present_after(seat) if seat == match.leader else match.leader
    match = evolve(match, leader=leader, absent=tuple(sorted((*match.absent, seat))))
    if state._phase is not WRITE:
        return evolve(state, match=match, to_move=(leader,))
    state = evolve(state, match=match)
    return stop_writing(state, seat) if seat in state._to_move else state


def join(state: State, move: Join, seat: int) -> State:
    """The seat writes at once if the others are writing, and otherwise when they next do."""
    state = with_seat(state, seat)
    match = state._match
    if seat not in match.absent:
        raise refuse("already_present", seat=seat)
    match = evolve(match, absent=tuple(other for other in match.absent if other != seat))
    if state._phase is not WRITE:
        return evolve(state, match=match)
    return evolve(state, match=match, to_move=tuple(sorted((*state._to_move, seat))))


def with_seat(state: State, seat: int) -> State:
    """If `seat` is a newcomer's, it is added to the table as an absent seat with no points."""
    match = state._match
    if seat < match.players:
        return state
    if match.players == PLAYERS.high:
        raise refuse("table_full", limit=PLAYERS.high)
    match = evolve(
        match, absent=(*match.absent, seat), scores=(*match.scores, 0), hits=(*match.hits, 0)
    )
    return evolve(state, match=match, sheets=(*state._sheets, BLANK_SHEET))
