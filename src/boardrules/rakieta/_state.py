"""The state of a game: its score sheet, what lasts between rounds, and the round under way."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar, Self

import attrs
from attrs import frozen

from boardrules.core.annotations import Count
from boardrules.core.events import Outcome
from boardrules.core.game import Game
from boardrules.core.phrases import Phrase, in_context, phrase, plural
from boardrules.core.speech import voice_for
from boardrules.core.values import Stack, print_repr, stacked
from boardrules.core.variants import STANDARD, Variant
from ._cards import Card, Category
from ._moves import Confront, Field, Move, Sheet
from ._options import Rules

if TYPE_CHECKING:
    # A state and a view each name the other's type, so that `observe` and `resample` keep theirs.
    from ._events import Event
    from ._views import View

# The score sheet's entries.


class Mark(StrEnum):
    """Why an answer scores what it does. `say` gives a label of a word or two."""

    MATCH = "match"
    """In a numbered field, in another player's too, and in no one's ROCKET: `match_points`."""
    HIT = "hit"
    """In ROCKET, and read out by another player or, if the rules allow, shared: `rocket_points`."""
    ROCKETED = "rocketed"
    """In a numbered field, but someone has it in ROCKET."""
    ALONE = "alone"
    """In a numbered field, and on no other sheet."""
    UNREAD = "unread"
    """In ROCKET, and in no one's numbered field."""
    REPEATED = "repeated"
    """The same word as an earlier answer on its sheet, and so void."""
    STRUCK = "struck"
    """Struck by the verdict, and so void."""
    BLANK = "blank"
    """Nothing was written, or nothing that has a spelling."""

    def _phrase(self) -> Phrase:
        return _LABELS[self]


_LABELS = {
    Mark.MATCH: in_context("mark", "match"),
    Mark.HIT: in_context("mark", "ROCKET hit"),
    Mark.ROCKETED: in_context("mark", "rocketed"),
    Mark.ALONE: in_context("mark", "no match"),
    Mark.UNREAD: in_context("mark", "unread"),
    Mark.REPEATED: in_context("mark", "repeat"),
    Mark.STRUCK: in_context("mark", "struck"),
    Mark.BLANK: in_context("mark", "blank"),
}
_WORKING = {
    Mark.MATCH: phrase('"{text}" matches another player\'s answer: {points}.'),
    Mark.HIT: phrase('"{text}" is a ROCKET hit, since another player has it too: {points}.'),
    Mark.ROCKETED: phrase('"{text}" is in another player\'s ROCKET: {points}.'),
    Mark.ALONE: phrase('"{text}" matches no one else\'s answer: {points}.'),
    Mark.UNREAD: phrase('"{text}" is in ROCKET, and no one read it out: {points}.'),
    Mark.REPEATED: phrase('"{text}" repeats an earlier answer on the same sheet: {points}.'),
    Mark.STRUCK: phrase('"{text}" was struck by the table: {points}.'),
    Mark.BLANK: phrase("Field {field} is blank: {points}."),
}


def points_in_words(count: int) -> Phrase:
    return plural("{count} point", "{count} points", count=count)


@frozen(kw_only=True)
class Answer:
    """One field of one sheet, and what it scored. `say` explains why.

    >>> import boardrules as br
    >>> br.say(Answer(seat=0, field=Field.ONE, text="cat", mark=Mark.STRUCK, points=0))
    '"cat" was struck by the table: 0 points.'
    """

    seat: Count
    """Whose sheet it is on."""
    field: Field
    """Where on the sheet it is."""
    text: str
    """The answer as typed."""
    mark: Mark
    """Why it scores what it does."""
    points: Count
    """What it scores."""

    def _phrase(self) -> Phrase:
        points = points_in_words(self.points)
        return _WORKING[self.mark].given(text=self.text, field=self.field, points=points)


@frozen(kw_only=True)
class Word:
    """A word that was read out, with each answer that counts as it. `say` tells who scored."""

    text: str
    """The word as its reader wrote it."""
    reader: Count
    """The first seat, from the leader's on, that read it out."""
    answers: tuple[Answer, ...]
    """The answers that count as this word, from the leader's sheet on."""

    def _phrase(self) -> Phrase:
        paid = [answer for answer in self.answers if answer.mark in (Mark.MATCH, Mark.HIT)]
        if not paid:
            words = phrase('{seat:player} reads "{text}": no one else has it.')
            return words.given(seat=self.reader, text=self.text)
        if paid[0].mark is Mark.MATCH:
            words = phrase('{seat:player} reads "{text}": {points} to {seats:player}.')
        elif len(paid) < len(self.answers):
            words = phrase('{seat:player} reads "{text}": ROCKET! {points} to {seats:player}.')
        else:
            words = phrase('"{text}" is a shared ROCKET! {points} to {seats:player}.')
        points, seats = points_in_words(paid[0].points), tuple(answer.seat for answer in paid)
        return words.given(seat=self.reader, text=self.text, points=points, seats=seats)


@frozen(kw_only=True)
class RoundResult:
    """A scored round, with an entry for each seat that the table had at the time."""

    category: str
    """The category's name. It is empty from `score_round`, which has no game around it."""
    leader: Count
    """The seat that gave the verdict."""
    verdict: Confront
    """Which answers the table joined and struck."""
    points: tuple[int, ...]
    """What each seat gained: the points of its answers, and its `extra_points`."""
    hits: tuple[Count, ...]
    """For each seat, 1 if its ROCKET hit and otherwise 0."""
    answers: tuple[tuple[Answer, Answer, Answer, Answer], ...]
    """Each seat's fields 1, 2, 3 and ROCKET, with what each scored."""
    words: tuple[Word, ...]
    """The words in reading order: the leader's, then the next seat's. Shared ROCKETs come last."""
    extra_points: tuple[int, ...] = ()
    """What a variant's `extra_points` hook gave each seat. It is empty without that hook."""

    @property
    def sheets(self) -> tuple[Sheet, ...]:
        """Each seat's four answers, as typed."""
        return tuple((a.text, b.text, c.text, rocket.text) for a, b, c, rocket in self.answers)

    def text(
        self, names: Sequence[str] | None = None, *, locale: str = "en", width: int = 79
    ) -> str:
        """The round as an itemised table, `width` columns wide, with the players' `names`."""
        from ._text import result_text  # most programs draw nothing

        return result_text(self, voice_for(locale, names, players=len(self.points)), width)

    def __str__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        from ._text import result_html

        return result_html(self)


# What lasts from round to round: the table, its score sheet and, in the end, its outcome.


@frozen(kw_only=True, cache_hash=True)
class Match:
    rules: Rules
    leader: int
    absent: tuple[int, ...]
    resigned: tuple[int, ...]
    """Those of the absent seats that have left for good."""
    _scoresheet: Stack[RoundResult] = attrs.field(converter=stacked)
    scores: tuple[int, ...]
    hits: tuple[int, ...]
    outcome: Outcome | None

    @property
    def scoresheet(self) -> tuple[RoundResult, ...]:
        return self._scoresheet.items

    @property
    def players(self) -> int:
        return len(self.scores)

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(sorted(set(range(self.players)).difference(self.absent)))

    @property
    def round(self) -> int:
        """The round being played or, at the end, the last. A resignation breaks that one off."""
        is_scored = self.outcome is not None and self.outcome.reason != "resigned"
        return len(self._scoresheet) - is_scored

    def present_after(self, seat: int) -> int:
        """The next present seat upwards, wrapping round. It is `seat` if no one else is there."""
        present = self.present
        return next((other for other in present if other > seat), present[0])


# The state.


class Phase(StrEnum):
    """What the game is waiting for."""

    CHOOSE = "choose"
    """The leader picks one of the card's two categories."""
    WRITE = "write"
    """Everyone fills in a sheet, at once and in secret."""
    CONFRONT = "confront"
    """All sheets are open, and the leader gives the table's verdict."""
    OVER = "over"
    """The game has ended."""


CHOOSE, WRITE, CONFRONT, OVER = Phase


@frozen(repr=False)
class State:
    """A game of Rakieta, with all its secrets. Read it with `observe`, `score` and the rest.

    The private fields may change in any release.
    """

    if TYPE_CHECKING:
        game: ClassVar[Game["State", Move, View, Event, RoundResult]]

    _match: Match
    _phase: Phase
    _to_move: tuple[int, ...]
    _cards: Stack[Card]
    """Those not yet chosen from. A leader who is choosing holds the top one."""
    _category: Category | None
    _sheets: tuple[Sheet, ...]
    variant: Variant = STANDARD
    """The house rules by which it is played."""

    def __repr__(self) -> str:
        # No answers and no cards, since a repr ends up in logs.
        match = self._match
        return f"<rakieta.State: {match.players} seats, round {match.round}, {self._phase}>"

    _repr_pretty_ = print_repr

    def _repr_svg_(self) -> str:
        return self.game.observe(self, None).svg()

    def __deepcopy__(self, memo: object) -> Self:
        return self
