"""The verdict that the library's judge proposes."""

from collections.abc import Sequence

from boardrules.core.errors import SetupError
from boardrules.core.phrases import describe
from boardrules.core.wording.refusals import refuse
from boardrules.rakieta._model.sheets import Sheet, checked_sheets, spellings_on
from boardrules.rakieta._model.state import CONFRONT, OVER, State
from boardrules.rakieta._moves import Confront
from boardrules.rakieta._refusals import wrong_phase
from boardrules.rakieta._views import View, view_of
from boardrules.words import doubtful_pairs, group_words, non_answers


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
    another order, and an answer that could belong to either of two groups. The pairs are sorted,
    and any two groups give at most one. `verdict.join(*pair)` accepts a pair.

    >>> near_misses([["desert", "pie", "", ""], ["Dessert", "pies", "", ""]], "en")
    (('desert', 'dessert'),)
    """
    return doubtful_pairs(spellings_on(checked_sheets(sheets)), language)


def _judged(sheets: Sequence[Sheet], language: str | None) -> Confront:
    spellings = spellings_on(sheets)
    return Confront(group_words(spellings, language), non_answers(spellings, language))
