"""The events, each with its sentence."""

from typing import TYPE_CHECKING, ClassVar, Self

from attrs import evolve, frozen

from boardrules.core import events
from boardrules.core.annotations import Count
from boardrules.core.game import AnyGame
from boardrules.core.outcome import Outcome
from boardrules.core.wording.phrases import Phrase, phrase, plural
from boardrules.rakieta._model.results import Mark, RoundResult, Word
from boardrules.rakieta._model.sheets import Field, Sheet


@frozen(kw_only=True)
class Event(events.Event):
    """Any event of Rakieta."""

    if TYPE_CHECKING:
        game: ClassVar[AnyGame]


@frozen(kw_only=True)
class CardDrawn(Event):
    """A round began. Only the leader sees the card's `categories`; others see `None`."""

    round: Count
    leader: Count
    categories: tuple[str, str] | None

    def _known_to(self, seat: int | None) -> Self:
        return self if seat == self.leader else evolve(self, categories=None)

    def _phrase(self) -> Phrase:
        return phrase(
            "{seat:player} draws the card for round {round}.",
            seat=self.leader,
            round=self.round + 1,
        )


@frozen(kw_only=True)
class CategoryChosen(Event):
    seat: Count
    category: str

    def _phrase(self) -> Phrase:
        return phrase(
            '{seat:player} chooses the category "{category}".',
            seat=self.seat,
            category=self.category,
        )


@frozen(kw_only=True)
class Wrote(Event):
    """A field was set or cleared. Only its writer learns of it."""

    seat: Count
    field: Field
    text: str

    def _known_to(self, seat: int | None) -> Self | None:
        return self if seat == self.seat else None

    def _phrase(self) -> Phrase:
        wrote = phrase('{seat:player} writes "{text}" in field {field}.')
        words = wrote if self.text else phrase("{seat:player} clears field {field}.")
        return words.given(seat=self.seat, text=self.text, field=self.field.upper())


@frozen(kw_only=True)
class HandedIn(Event):
    seat: Count

    def _phrase(self) -> Phrase:
        return phrase("{seat:player} is done.", seat=self.seat)


@frozen(kw_only=True)
class SheetsOpened(Event):
    sheets: tuple[Sheet, ...]

    def _phrase(self) -> Phrase:
        return phrase("Everyone is done, and the sheets are open.")


@frozen(kw_only=True)
class WordRead(Event):
    """A word was read out and scored. These come in reading order, to reveal one by one."""

    word: Word

    def _phrase(self) -> Phrase:
        scoring = [answer for answer in self.word.answers if answer.points]
        result = phrase("no one else has it")
        if scoring:
            seats = tuple(answer.seat for answer in scoring)
            result = plural("{count} point to {seats:player}", "{count} points to {seats:player}")
            result = result.given(count=scoring[0].points, seats=seats)
            if scoring[0].mark is Mark.HIT:
                result = phrase("ROCKET! {result}", result=result)
        words = phrase('{seat:player} reads "{text}": {result}.')
        return words.given(seat=self.word.reader, text=self.word.text, result=result)


@frozen(kw_only=True)
class RoundScored(Event):
    round: Count
    result: RoundResult

    def _phrase(self) -> Phrase:
        ending = phrase("Round {round} ends", round=self.round + 1)
        points = events.points_gained(self.result.points)
        return phrase("{ending}: {points:commas}.", ending=ending, points=points)


@frozen(kw_only=True)
class GameEnded(Event):
    outcome: Outcome

    def _phrase(self) -> Phrase:
        return self.outcome._phrase()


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
