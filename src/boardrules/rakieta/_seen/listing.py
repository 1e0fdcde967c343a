"""Lists the legal moves. Free text cannot be listed, so a category's samples stand for it."""

from functools import lru_cache

from boardrules.rakieta._model.cards import Category
from boardrules.rakieta._model.moves import Choose, Done, Move, Write
from boardrules.rakieta._model.sheets import FIELDS, Field, spelling_of
from boardrules.rakieta._model.state import CHOOSE, CONFRONT, State
from boardrules.rakieta._seen.proposal import propose

_CHOICES = (Choose(1), Choose(2))
_DONE = Done()


def list_moves(state: State, seat: int) -> tuple[Move, ...]:
    if state._phase is CHOOSE:
        return _CHOICES
    if state._phase is CONFRONT:
        return (propose(state),)
    written = [*map(spelling_of, state._sheets[seat])]
    if all(written):
        return (_DONE,)
    writes = _writes(state._category, FIELDS[written.index("")])
    return (*[write for spelling, write in writes if spelling not in written], _DONE)


@lru_cache(maxsize=512)
def _writes(category: Category, field: Field) -> tuple[tuple[str, Write], ...]:
    return tuple((spelling_of(sample), Write(field, sample)) for sample in category.samples)
