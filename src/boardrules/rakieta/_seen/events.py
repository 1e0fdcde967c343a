"""The events, each with its sentence."""

from typing import TYPE_CHECKING, ClassVar, Self

from attrs import evolve, frozen

from boardrules.core import events
from boardrules.core.annotations import Count
from boardrules.core.events import Namer
from boardrules.core.outcome import Outcome
from boardrules.core.wording.text import counted, listing
from boardrules.rakieta._model.results import Mark, RoundResult, Word
from boardrules.rakieta._model.sheets import Field, Sheet

if TYPE_CHECKING:
    from boardrules.rakieta._game import Rakieta


@frozen(kw_only=True)
class Event(events.Event):
    """Any event of Rakieta."""

    if TYPE_CHECKING:
        game: ClassVar[Rakieta]


@frozen(kw_only=True)
class CardDrawn(Event):
    """A round began. Only the leader sees the card's `categories`; others see `None`."""

    round: Count
    leader: Count
    categories: tuple[str, str] | None

    def _known_to(self, seat: int | None) -> Self:
        return self if seat == self.leader else evolve(self, categories=None)

    def _tell(self, name: Namer) -> str:
        return f"{name(self.leader)} draws the card for round {self.round + 1}."


@frozen(kw_only=True)
class CategoryChosen(Event):
    seat: Count
    category: str

    def _tell(self, name: Namer) -> str:
        return f'{name(self.seat)} chooses the category "{self.category}".'


@frozen(kw_only=True)
class Wrote(Event):
    """A field was set or cleared. Only its writer learns of it."""

    seat: Count
    field: Field
    text: str

    def _known_to(self, seat: int | None) -> Self | None:
        return self if seat == self.seat else None

    def _tell(self, name: Namer) -> str:
        action = f'writes "{self.text}" in' if self.text else "clears"
        return f"{name(self.seat)} {action} field {self.field.upper()}."


@frozen(kw_only=True)
class HandedIn(Event):
    seat: Count

    def _tell(self, name: Namer) -> str:
        return f"{name(self.seat)} is done."


@frozen(kw_only=True)
class SheetsOpened(Event):
    sheets: tuple[Sheet, ...]

    def _tell(self, name: Namer) -> str:
        return "Everyone is done, and the sheets are open."


@frozen(kw_only=True)
class WordRead(Event):
    """A word was read out and scored. These come in reading order, to reveal one by one."""

    word: Word

    def _tell(self, name: Namer) -> str:
        reading = f'{name(self.word.reader)} reads "{self.word.text}"'
        scoring = [answer for answer in self.word.answers if answer.points]
        if not scoring:
            return f"{reading}: no one else has it."
        rocket = "ROCKET! " if scoring[0].mark is Mark.HIT else ""
        who = listing(name(answer.seat) for answer in scoring)
        return f"{reading}: {rocket}{counted(scoring[0].points, 'point')} to {who}."


@frozen(kw_only=True)
class RoundScored(Event):
    round: Count
    result: RoundResult

    def _tell(self, name: Namer) -> str:
        return f"Round {self.round + 1} ends: {events.who_scored(self.result.points, name)}."


@frozen(kw_only=True)
class GameEnded(Event):
    outcome: Outcome

    def _tell(self, name: Namer) -> str:
        return f"That was the last round: {events.who_won(self.outcome, name)}."


EVENT_TAGS = {
    "card_drawn": CardDrawn,
    "category_chosen": CategoryChosen,
    "wrote": Wrote,
    "handed_in": HandedIn,
    "sheets_opened": SheetsOpened,
    "word_read": WordRead,
    "round_scored": RoundScored,
    "game_ended": GameEnded,
}
