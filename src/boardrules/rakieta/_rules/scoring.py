"""Scores a round from its sheets and the table's verdict."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final, TypeAlias

from boardrules.core.errors import SetupError
from boardrules.core.numbers import check_seat
from boardrules.core.wording.phrases import describe
from boardrules.rakieta._model.moves import Confront
from boardrules.rakieta._model.results import Answer, Mark, RoundResult, Word
from boardrules.rakieta._model.sheets import (
    FIELDS,
    Field,
    Sheet,
    checked_sheets,
    spelling_of,
    spellings_on,
)
from boardrules.rakieta._rules.refusals import refuse

Spot: TypeAlias = tuple[int, Field]
"""A seat, and a field of its sheet."""

POINTS: Final = {Mark.MATCH: 1, Mark.HIT: 2}


def score_round(
    sheets: Sequence[Sequence[str]], verdict: Confront | None = None, *, leader: int = 0
) -> RoundResult:
    """A round's itemised result, with no game around it.

    Each sheet is four answers: 1, 2, 3 and ROCKET. With no verdict only equal spellings match;
    `judge_sheets` proposes one. Reading begins with `leader`.
    """
    if not isinstance(verdict, Confront | None):
        raise SetupError(f"The verdict must be a confront move, not {describe(verdict)}.")
    checked = checked_sheets(sheets)
    return scored("", checked, verdict or Confront(), check_seat(leader, len(checked)))


def scored(category: str, sheets: Sequence[Sheet], verdict: Confront, leader: int) -> RoundResult:
    _check_verdict(sheets, verdict)
    seats = range(len(sheets))
    texts = {
        (seat, field): text
        for seat in (*seats[leader:], *seats[:leader])
        for field, text in zip(FIELDS, sheets[seat], strict=True)
    }
    marks, spots_by_word = _sort_out(texts, verdict)
    for spots in spots_by_word.values():
        marks.update(_marks_of_word(spots))
    answers = {spot: _answer(spot, text, marks[spot]) for spot, text in texts.items()}
    one, two, three, rocket = FIELDS
    by_seat = tuple(
        (answers[s, one], answers[s, two], answers[s, three], answers[s, rocket]) for s in seats
    )
    words = [[answers[spot] for spot in spots] for spots in spots_by_word.values()]
    return RoundResult(
        category=category,
        leader=leader,
        verdict=verdict,
        points=tuple(sum(answer.points for answer in sheet) for sheet in by_seat),
        hits=tuple(int(sheet[-1].mark is Mark.HIT) for sheet in by_seat),
        answers=by_seat,
        words=tuple(_read_out(list(answers.values()), words)),
    )


def _check_verdict(sheets: Sequence[Sheet], verdict: Confront) -> None:
    written = spellings_on(sheets)
    for words in (*verdict.same, verdict.struck):
        for word in words:
            if word not in written:
                raise refuse("unknown_word", word=word)


def _sort_out(
    texts: Mapping[Spot, str], verdict: Confront
) -> tuple[dict[Spot, Mark], dict[str, list[Spot]]]:
    """Marks for the answers that do not count, and where each word that does is written."""
    first_of_group = {word: group[0] for group in verdict.same for word in group}
    struck = {first_of_group.get(word, word) for word in verdict.struck}
    void: dict[Spot, Mark] = {}
    spots_by_word: dict[str, list[Spot]] = {}
    held: set[tuple[int, str]] = set()
    for (seat, field), text in texts.items():
        spelling = spelling_of(text)
        word = first_of_group.get(spelling, spelling)
        if not word:
            void[seat, field] = Mark.BLANK
        elif word in struck:
            void[seat, field] = Mark.STRUCK
        elif (seat, word) in held:
            void[seat, field] = Mark.REPEATED
        else:
            held.add((seat, word))
            spots_by_word.setdefault(word, []).append((seat, field))
    return void, spots_by_word


def _marks_of_word(spots: Sequence[Spot]) -> dict[Spot, Mark]:
    rockets = [(seat, field) for seat, field in spots if field is Field.ROCKET]
    if len(rockets) == len(spots):
        return dict.fromkeys(spots, Mark.UNREAD)
    if rockets:
        return dict.fromkeys(spots, Mark.ROCKETED) | dict.fromkeys(rockets, Mark.HIT)
    return dict.fromkeys(spots, Mark.MATCH if len(spots) > 1 else Mark.ALONE)


def _answer(spot: Spot, text: str, mark: Mark) -> Answer:
    seat, field = spot
    return Answer(seat=seat, field=field, text=text, mark=mark, points=POINTS.get(mark, 0))


def _read_out(in_order: Sequence[Answer], words: Sequence[Sequence[Answer]]) -> Iterator[Word]:
    """Each word when the first player who has it in a numbered field reads it."""
    numbered = (([a for a in word if a.field is not Field.ROCKET], word) for word in words)
    word_read_at = {(read[0].seat, read[0].field): word for read, word in numbered if read}
    for answer in in_order:
        if word := word_read_at.get((answer.seat, answer.field)):
            yield Word(text=answer.text, reader=answer.seat, answers=tuple(word))
