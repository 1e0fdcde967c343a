"""A player's sheet and its four fields."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import Final, TypeAlias

from boardrules.core.errors import SetupError
from boardrules.core.phrases import Phrase, describe, in_context, phrase
from boardrules.rakieta._model.answers import checked_text
from boardrules.rakieta._options import PLAYERS
from boardrules.words import spelling


class Field(StrEnum):
    """A place for an answer. The three numbered fields are read out, and ROCKET is not."""

    ONE = "1"
    """The first numbered field."""
    TWO = "2"
    """The second numbered field."""
    THREE = "3"
    """The third numbered field."""
    ROCKET = "rocket"
    """The field for a word that you expect another player to read out."""

    def _phrase(self) -> Phrase | str:
        return in_context("field", "ROCKET") if self is Field.ROCKET else self.value


Sheet: TypeAlias = tuple[str, str, str, str]
"""The answers in 1, 2, 3 and ROCKET, as typed."""

FIELDS: Final = tuple(Field)
BLANK_SHEET: Final[Sheet] = ("", "", "", "")

spelling_of = lru_cache(maxsize=4096)(spelling)
"""Only for accepted answers, which are short enough to keep."""


def spellings_on(sheets: Iterable[Sheet]) -> set[str]:
    return {spelling_of(answer) for sheet in sheets for answer in sheet} - {""}


def checked_sheets(sheets: Sequence[Sequence[str]]) -> tuple[Sheet, ...]:
    """Sheets from outside a game, as a game would hold them."""
    if isinstance(sheets, str) or not isinstance(sheets, Sequence):
        raise SetupError(f"Expected a list of sheets, one a seat, not {describe(sheets)}.")
    PLAYERS.check(len(sheets), phrase("The number of sheets"))
    return tuple(_checked_sheet(sheet, seat) for seat, sheet in enumerate(sheets))


def _checked_sheet(sheet: Sequence[str], seat: int) -> Sheet:
    if isinstance(sheet, str) or not isinstance(sheet, Sequence) or len(sheet) != len(FIELDS):
        raise SetupError(
            f'Seat {seat}\'s sheet must be four answers (1, 2, 3 and ROCKET), with "" for a blank.'
        )
    for answer in sheet:
        if not isinstance(answer, str):
            raise SetupError(f"Seat {seat}'s answers must be text, not {describe(answer)}.")
    what = phrase("{seat:player}'s answer {text:quoted}", seat=seat)
    one, two, three, rocket = (checked_text(answer, what) for answer in sheet)
    return one, two, three, rocket
