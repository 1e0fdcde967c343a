"""The score sheet's entries."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar

from attrs import frozen

from boardrules.core.annotations import Count
from boardrules.core.game import AnyGame
from boardrules.rakieta._model.moves import Confront
from boardrules.rakieta._model.sheets import Field, Sheet


class Mark(StrEnum):
    """Why an answer scores what it does."""

    MATCH = "match"
    """In a numbered field, in another player's too, and in no one's ROCKET: 1 point."""
    HIT = "hit"
    """In ROCKET, and read out by another player: 2 points."""
    ROCKETED = "rocketed"
    """In a numbered field, but someone has it in ROCKET."""
    ALONE = "alone"
    """In a numbered field, and on no other sheet."""
    UNREAD = "unread"
    """In ROCKET, and in no one's numbered field."""
    REPEATED = "repeated"
    """The same word as an earlier answer on its sheet, and so void."""
    STRUCK = "struck"
    BLANK = "blank"


@frozen(kw_only=True)
class Answer:
    """One field of one sheet, as typed, and what it scored."""

    seat: Count
    field: Field
    text: str
    mark: Mark
    points: Count


@frozen(kw_only=True)
class Word:
    """A word that was read out, as its `reader` wrote it, with each answer that counts as it."""

    text: str
    reader: Count
    answers: tuple[Answer, ...]


@frozen(kw_only=True)
class RoundResult:
    """A scored round. `points`, `hits` and `answers` have one entry a seat."""

    if TYPE_CHECKING:
        _game: ClassVar[AnyGame]

    category: str
    """Its name; empty from `score_round`, which has no game around it."""
    leader: Count
    verdict: Confront
    points: tuple[Count, ...]
    hits: tuple[Count, ...]
    answers: tuple[tuple[Answer, Answer, Answer, Answer], ...]
    words: tuple[Word, ...]
    """In reading order: the leader's numbered fields, then the next seat's, and so on."""

    @property
    def sheets(self) -> tuple[Sheet, ...]:
        return tuple((a.text, b.text, c.text, rocket.text) for a, b, c, rocket in self.answers)

    def text(self, names: Sequence[str] | None = None) -> str:
        """The round as an itemised table, with the players' `names` in place of "Seat 0"."""
        return str(self._game._display().result_text(self, names))

    def __str__(self) -> str:
        return self.text()
