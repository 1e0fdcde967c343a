"""The events, each with its sentence."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar, Self, TypeAlias

from attrs import evolve, frozen

from boardrules.core import events
from boardrules.core.annotations import Count
from boardrules.core.events import Outcome
from boardrules.core.game import AnyGame
from boardrules.core.phrases import Phrase, phrase
from boardrules.core.values import public
from ._cards import names_on
from ._moves import Choose, Confront, Done, Field, Join, Leave, Move, Resign, Sheet, Write
from ._state import CHOOSE, CONFRONT, WRITE, RoundResult, State, Word


@frozen(kw_only=True)
class _Event(events.Event):
    """Any event of Rakieta. To a type checker it is the union of the event classes."""

    if TYPE_CHECKING:
        game: ClassVar[AnyGame]


@frozen(kw_only=True)
class CardDrawn(_Event):
    """A round after the first began, and its leader drew a card."""

    round: Count
    """The new round, counted from 0."""
    leader: Count
    """The seat that holds the card."""
    categories: tuple[str, str] | None
    """The names on the card. Everyone but the leader sees `None`."""

    def _known_to(self, seat: int | None) -> Self:
        return self if seat == self.leader else evolve(self, categories=None)

    def _phrase(self) -> Phrase:
        return phrase(
            "{seat:player} draws the card for round {round}.",
            seat=self.leader,
            round=self.round + 1,
        )


@frozen(kw_only=True)
class CategoryChosen(_Event):
    """The leader announced the round's category, and everyone may write."""

    seat: Count
    """The leader."""
    category: str
    """The category's name."""

    def _phrase(self) -> Phrase:
        return phrase(
            '{seat:player} chooses the category "{category}".',
            seat=self.seat,
            category=self.category,
        )


@frozen(kw_only=True)
class Wrote(_Event):
    """A field was set or cleared. Only its writer learns of it."""

    seat: Count
    """The writer."""
    field: Field
    """The field that changed."""
    text: str
    """The answer as typed, or empty text if the field was cleared."""

    def _known_to(self, seat: int | None) -> Self | None:
        return self if seat == self.seat else None

    def _phrase(self) -> Phrase:
        wrote = phrase('{seat:player} writes "{text}" in field {field}.')
        words = wrote if self.text else phrase("{seat:player} clears field {field}.")
        return words.given(seat=self.seat, text=self.text, field=self.field)


@frozen(kw_only=True)
class HandedIn(_Event):
    """A player finished writing."""

    seat: Count
    """The player who is done."""

    def _phrase(self) -> Phrase:
        return phrase("{seat:player} is done.", seat=self.seat)


@frozen(kw_only=True)
class SheetsOpened(_Event):
    """No one is left writing, so every sheet is shown."""

    sheets: tuple[Sheet, ...]
    """Each seat's answers in 1, 2, 3 and ROCKET."""

    def _phrase(self) -> Phrase:
        return phrase("Everyone is done, and the sheets are open.")


@frozen(kw_only=True)
class WordRead(_Event):
    """A word was read out and scored. These come in reading order, to reveal one by one."""

    word: Word
    """The word, with each answer that counts as it."""

    def _phrase(self) -> Phrase:
        return self.word._phrase()


@frozen(kw_only=True)
class RoundScored(_Event):
    """The verdict was given, and the round went on the score sheet."""

    round: Count
    """The round, counted from 0."""
    result: RoundResult
    """Its itemised result."""

    def _phrase(self) -> Phrase:
        points = events.points_gained(self.result.points)
        return phrase("Round {round} ends: {points:commas}.", round=self.round + 1, points=points)


@frozen(kw_only=True)
class GameEnded(_Event):
    """The game is over."""

    outcome: Outcome
    """Who won, and why."""

    def _phrase(self) -> Phrase:
        return self.outcome._phrase()


@frozen(kw_only=True)
class Left(_Event):
    """A player left the table, and is no longer waited for."""

    seat: Count
    """The seat that is now absent."""

    def _phrase(self) -> Phrase:
        return phrase("{seat:player} leaves the table.", seat=self.seat)


@frozen(kw_only=True)
class Joined(_Event):
    """An absent player came back, or a newcomer took the next unused seat."""

    seat: Count
    """The seat that is now present."""

    def _phrase(self) -> Phrase:
        return phrase("{seat:player} joins the table.", seat=self.seat)


@frozen(kw_only=True)
class Resigned(_Event):
    """A player left for good, and cannot win."""

    seat: Count
    """The player."""

    def _phrase(self) -> Phrase:
        return phrase("{seat:player} resigns.", seat=self.seat)


@frozen(kw_only=True)
class LeadPassed(_Event):
    """The leader left, so the next present seat leads the rest of the round."""

    leader: Count
    """The new leader."""
    categories: tuple[str, str] | None
    """The names on the card, if one is still to be chosen. Only the new leader sees them."""

    def _known_to(self, seat: int | None) -> Self:
        return self if seat == self.leader else evolve(self, categories=None)

    def _phrase(self) -> Phrase:
        return phrase("{seat:player} takes over the lead.", seat=self.leader)


_AnyEvent: TypeAlias = (
    CardDrawn
    | CategoryChosen
    | Wrote
    | HandedIn
    | SheetsOpened
    | WordRead
    | RoundScored
    | GameEnded
    | Left
    | Joined
    | Resigned
    | LeadPassed
)
EVENT_TAGS = events.tags_of(_AnyEvent)

if TYPE_CHECKING:
    Event: TypeAlias = _AnyEvent
else:
    Event = public(_Event)


# What a move did is told from the states before and after it, so that no rule is repeated.


def narrate(before: State, move: Move, seat: int, after: State) -> tuple[Event, ...]:
    told = tuple(_of_move(before, move, seat, after))
    if before._phase is WRITE and after._phase is CONFRONT:
        return (*told, SheetsOpened(sheets=after._sheets, reveals_hidden=True))
    return told


def _of_move(before: State, move: Move, seat: int, after: State) -> Iterator[Event]:
    match move:
        case Write(field, text):
            yield Wrote(seat=seat, field=field, text=text)
        case Done():
            yield HandedIn(seat=seat)
        case Choose():
            assert after._category
            yield CategoryChosen(seat=seat, category=after._category.name)
        case Confront():
            yield from _of_verdict(after)
        case Join():
            yield Joined(seat=seat)
        case Leave() | Resign():
            yield Left(seat=seat) if isinstance(move, Leave) else Resigned(seat=seat)
            if after._match.outcome:
                yield GameEnded(outcome=after._match.outcome)
            elif seat == before._match.leader:
                card = names_on(after._cards.top) if after._phase is CHOOSE else None
                leader = after._match.leader
                yield LeadPassed(leader=leader, categories=card, reveals_hidden=bool(card))


def _of_verdict(after: State) -> Iterator[Event]:
    match = after._match
    result = match.scoresheet[-1]
    for word in result.words:
        yield WordRead(word=word)
    yield RoundScored(round=len(match.scoresheet) - 1, result=result)
    if match.outcome:
        yield GameEnded(outcome=match.outcome)
    else:
        yield CardDrawn(
            round=match.round,
            leader=match.leader,
            categories=names_on(after._cards.top),
            reveals_hidden=True,
        )
