"""The moves open to a seat: those that are listed, and those that a variant takes away.

Free text cannot be listed, so a category's samples stand for it. A variant's `forbid` hook is
asked here and not in the rules, because it is given the mover's view.
"""

from functools import lru_cache

from boardrules.rakieta._cards import Category
from boardrules.rakieta._model.sheets import FIELDS, Field, spelling_of
from boardrules.rakieta._model.state import CHOOSE, CONFRONT, State
from boardrules.rakieta._moves import Choose, Confront, Done, Move, Write
from boardrules.rakieta._rules.apply import apply_standard
from boardrules.rakieta._rules.presence import with_seat
from boardrules.rakieta._seen.proposal import propose
from boardrules.rakieta._views import View, view_of

_CHOICES = (Choose(1), Choose(2))
_DONE = Done()


def apply_move(state: State, move: Move, seat: int) -> State:
    after = apply_standard(state, move, seat)
    if state._match.variant.forbids:
        state._match.variant.check_move(view_of(with_seat(state, seat), seat), move)
    return after


def list_moves(state: State, seat: int) -> tuple[Move, ...]:
    moves: tuple[Move, ...]
    if state._phase is CONFRONT:
        return (listed_verdict(view_of(state, seat)),)
    if state._phase is CHOOSE:
        moves = _CHOICES
    elif all(written := [*map(spelling_of, state._sheets[seat])]):
        moves = (_DONE,)
    else:
        writes = _writes(state._category, FIELDS[written.index("")])
        moves = (*[write for spelling, write in writes if spelling not in written], _DONE)
    variant = state._match.variant
    return variant.allowed(view_of(state, seat), moves) if variant.forbids else moves


def listed_verdict(view: View) -> Confront:
    """The judge's verdict or, if a variant forbids that one, the verdict that changes nothing."""
    if view._variant.forbids:
        return view._variant.allowed(view, (propose(view), Confront()))[0]
    return propose(view)


@lru_cache(maxsize=512)
def _writes(category: Category, field: Field) -> tuple[tuple[str, Write], ...]:
    return tuple((spelling_of(sample), Write(field, sample)) for sample in category.samples)
