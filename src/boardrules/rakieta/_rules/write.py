"""Step 2 of a round: everyone fills in a sheet, at once and in secret, and hands it in."""

from typing import Any

from boardrules.core.values import put, quick_maker
from boardrules.rakieta._model.answers import fault_in
from boardrules.rakieta._model.sheets import FIELDS
from boardrules.rakieta._model.state import CONFRONT, WRITE, State
from boardrules.rakieta._moves import Done, Write
from boardrules.rakieta._refusals import bad_answer

_new_state = quick_maker(State)


def write(state: State, move: Write, seat: int) -> State:
    """A field may be set or cleared any number of times."""
    if fault := fault_in(move.text):
        raise bad_answer(fault, move.text)
    sheet: Any = put(state._sheets[seat], FIELDS.index(move.field), move.text)
    sheets = put(state._sheets, seat, sheet)
    return _new_state(state._match, WRITE, state._to_move, state._cards, state._category, sheets)


def hand_in(state: State, move: Done, seat: int) -> State:
    return stop_writing(state, seat)


def stop_writing(state: State, seat: int) -> State:
    """The seat's sheet counts as it stands. Once no one is writing, all the sheets are open."""
    place = state._to_move.index(seat)
    writers = state._to_move[:place] + state._to_move[place + 1 :]
    phase, to_move = (WRITE, writers) if writers else (CONFRONT, (state._match.leader,))
    return _new_state(state._match, phase, to_move, state._cards, state._category, state._sheets)
