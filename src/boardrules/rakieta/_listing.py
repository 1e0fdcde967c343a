"""The moves open to a seat, and the verdict that the judge proposes."""

from collections.abc import Sequence
from functools import lru_cache

from boardrules.core.errors import SetupError
from boardrules.core.phrases import describe
from boardrules.core.speech import refuse
from boardrules.words import doubtful_pairs, group_words, non_answers
from ._cards import Category
from ._moves import (
    FIELDS,
    Choose,
    Confront,
    Done,
    Field,
    Leave,
    Move,
    Resign,
    Sheet,
    Write,
    checked_sheets,
    spelling_of,
    spellings_on,
)
from ._refusals import wrong_phase
from ._rules import apply_standard, with_seat
from ._state import CHOOSE, CONFRONT, OVER, WRITE, Phase, State
from ._views import View, view_of

# The verdict that the library's judge proposes.


def propose(state_or_view: State | View) -> Confront:
    """The judge's verdict on the open sheets, for the table to accept or amend.

    It joins the answers that are one word, and strikes a dash typed for "no answer". Until
    everyone is done it raises IllegalMove, since a verdict would give the sheets away.
    """
    view = view_of(state_or_view, None) if isinstance(state_or_view, State) else state_or_view
    if not isinstance(view, View):
        raise SetupError(f"Expected a state or view of rakieta, not {describe(view)}.")
    if view.phase is not CONFRONT:
        raise refuse("game_over") if view.phase is OVER else wrong_phase(view.phase)
    return _judged(view.sheets, view.rules.language)


def judge_sheets(sheets: Sequence[Sequence[str]], language: str | None) -> Confront:
    """The judge's verdict on sheets with no game around them, to give to `score_round`.

    >>> print(judge_sheets([["zebra", "-", "", ""], ["Zerbras", "", "", ""]], "en"))
    confront {"same": [["zebra", "zerbras"]], "strike": ["-"]}
    """
    return _judged(checked_sheets(sheets), language)


def near_misses(
    sheets: Sequence[Sequence[str]], language: str | None
) -> tuple[tuple[str, str], ...]:
    """Pairs of spellings that the judge keeps apart but doubts, for the table to settle.

    They are real words a slip apart, words too badly mistyped to be sure of, the same words in
    another order, an answer with one word more than another, and an answer that could belong to
    either of two groups. The pairs are sorted, and any two groups give at most one.
    `verdict.join(*pair)` accepts a pair.

    >>> near_misses([["desert", "pie", "", ""], ["Dessert", "pies", "", ""]], "en")
    (('desert', 'dessert'),)
    """
    return doubtful_pairs(spellings_on(checked_sheets(sheets)), language)


def _judged(sheets: Sequence[Sheet], language: str | None) -> Confront:
    spellings = spellings_on(sheets)
    return Confront(group_words(spellings, language), non_answers(spellings, language))


# The moves open to a seat: those that are listed, and those that a variant takes away.
#
# Free text cannot be listed, so a category's samples stand for it. A variant's `forbid` hook is
# asked here and not in the rules, because it is given the mover's view.


_CHOICES = (Choose(1), Choose(2))
_DONE = Done()
_UNLISTED: dict[Phase, tuple[Move, ...]] = {
    WRITE: (Leave(), *(Write(field, text) for field in FIELDS for text in ("", "answer"))),
    CONFRONT: (Confront(),),
}
"""A `forbid` hook that allows any of these has left the player a way on, and so stands."""


def apply_move(state: State, move: Move, seat: int) -> State:
    after = apply_standard(state, move, seat)
    if state.variant.changes_moves and not isinstance(move, Resign):
        view = view_of(with_seat(state, seat), seat)
        state.variant.check_move(view, move, _UNLISTED.get(state._phase, ()))
    return after


def list_moves(state: State, seat: int) -> tuple[Move, ...]:
    moves: tuple[Move, ...]
    if state._phase is CONFRONT:
        return (listed_verdict(view_of(state, seat)),)
    if state._phase is CHOOSE:
        moves = _CHOICES
    else:
        moves = _while_writing(state._category, state._sheets[seat])
    if state.variant.changes_moves:
        return state.variant.allowed(view_of(state, seat), moves, _UNLISTED.get(state._phase, ()))
    return moves


def is_listed(state: State, move: Move, seat: int) -> bool:
    """Whether the standard rules list for `seat` a move that several seats might try."""
    if isinstance(move, Write):
        assert state._category
        written = [*map(spelling_of, state._sheets[seat])]
        return (
            move.text in state._category.samples
            and "" in written
            and move.field is FIELDS[written.index("")]
            and spelling_of(move.text) not in written
        )
    return isinstance(move, Done)


def _while_writing(category: Category | None, sheet: Sheet) -> tuple[Move, ...]:
    """Each sample that is not on the sheet, for its first blank field, and then `done`."""
    written = [*map(spelling_of, sheet)]
    if "" not in written:
        return (_DONE,)
    unused = _writes(category, FIELDS[written.index("")]).copy()
    for spelling in written:
        unused.pop(spelling, None)
    return (*unused.values(), _DONE)


def listed_verdict(view: View) -> Confront:
    """The judge's verdict or, if a variant forbids that one, the verdict that changes nothing."""
    return view.variant.allowed(view, (propose(view), Confront()))[0]


@lru_cache(maxsize=512)
def _writes(category: Category, field: Field) -> dict[str, Write]:
    return {spelling_of(sample): Write(field, sample) for sample in category.samples}
