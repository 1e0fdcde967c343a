"""The moves. `str` gives a move's canonical text."""

import json
from typing import TYPE_CHECKING, ClassVar, Literal, TypeAlias

import attrs
from attrs import frozen

from boardrules.core.errors import NotationError
from boardrules.core.game import AnyGame
from boardrules.core.numbers import as_int
from boardrules.core.phrases import Phrase, describe, phrase, suggestion
from boardrules.rakieta._model.groups import merged_groups, sorted_spellings
from boardrules.rakieta._model.sheets import FIELDS, Field


def _one_or_two(number: int) -> Literal[1, 2]:
    if as_int(number) not in (1, 2):
        message = phrase("A card has categories 1 and 2, not {given}.", given=describe(number))
        raise NotationError(message, code="bad_choice")
    return 1 if number == 1 else 2


def _field(name: Field | str | int) -> Field:
    text = name.lower() if isinstance(name, str) else str(describe(as_int(name)))
    if text not in FIELDS:
        message = phrase("The fields are 1, 2, 3 and rocket, not {given}.{hint}")
        hint = suggestion(text, FIELDS)
        raise NotationError(message.given(given=describe(name), hint=hint), code="bad_field")
    return Field(text)


def _trimmed(answer: str) -> str:
    if not isinstance(answer, str):
        message = phrase("An answer is text, not {given}.", given=describe(answer))
        raise NotationError(message, code="bad_answer")
    return str.strip(answer)


# At run time `Move` is the base class. To a type checker it is the union at the end of this file.
if TYPE_CHECKING:

    @frozen
    class _Move:
        game: ClassVar[AnyGame]

else:

    @frozen
    class Move:
        """Any move of Rakieta. A type checker can tell whether a `match` covers them all."""

    _Move = Move


@frozen
class Choose(_Move):
    """The leader picks the card's first or second category."""

    number: Literal[1, 2] = attrs.field(converter=_one_or_two)
    """Which of the two categories is played."""

    def __str__(self) -> str:
        return f"choose {self.number}"

    def _phrase(self) -> Phrase:
        return phrase("Choose category {number}", number=self.number)


@frozen
class Write(_Move):
    """Set a field of your sheet, or clear it by giving no text.

    >>> print(Write(1, "cat"), Write("rocket", "hot dog"), Write(2), sep=", ")
    write 1 cat, write rocket hot dog, write 2
    """

    field: Field = attrs.field(converter=_field)
    """Where the answer goes. It may be given as 1, 2, 3 or `"rocket"`."""
    text: str = attrs.field(default="", converter=_trimmed)
    """The answer as typed, without its outer white space."""

    def __str__(self) -> str:
        return f"write {self.field} {self.text}" if self.text else f"write {self.field}"

    def _phrase(self) -> Phrase:
        if not self.text:
            return phrase("Clear field {field}", field=self.field)
        return phrase('Write "{text}" in field {field}', text=self.text, field=self.field)


@frozen
class Done(_Move):
    """Hand the sheet in for good, blanks and all."""

    def __str__(self) -> str:
        return "done"

    def _phrase(self) -> Phrase:
        return phrase("Hand in the sheet")


@frozen
class Confront(_Move):
    """The table's verdict: which answers are the `same` word, and which are `struck` as unfit.

    It holds words by their spelling, sorted, with groups that share a word merged.

    >>> print(Confront([["Cat", "cats"]]).join("cats", "kitten").strike("table"))
    confront {"same": [["cat", "cats", "kitten"]], "strike": ["table"]}
    """

    same: tuple[tuple[str, ...], ...] = attrs.field(default=(), converter=merged_groups)
    """Groups of spellings, each of which counts as one word."""
    struck: tuple[str, ...] = attrs.field(default=(), converter=sorted_spellings)
    """Spellings that count as blank, together with the rest of their groups."""

    def join(self, *words: str) -> "Confront":
        """The verdict with `words`, and all that is already the same as them, as one word."""
        return Confront((*self.same, words), self.struck)

    def part(self, *words: str) -> "Confront":
        """The verdict with each of `words` taken out of its group."""
        parted = set(sorted_spellings(words))
        groups = ([word for word in group if word not in parted] for group in self.same)
        return Confront([group for group in groups if len(group) > 1], self.struck)

    def strike(self, *words: str) -> "Confront":
        """The verdict with `words`, and so all that is the same as them, counted as blank."""
        return Confront(self.same, (*self.struck, *words))

    def unstrike(self, *words: str) -> "Confront":
        """The verdict with `words`, and all that is the same as them, counted again."""
        named = set(sorted_spellings(words))
        restored = named.union(*(group for group in self.same if named.intersection(group)))
        return Confront(self.same, set(self.struck) - restored)

    def __str__(self) -> str:
        keys = {"same": self.same, "strike": self.struck}
        given = {key: words for key, words in keys.items() if words}
        return f"confront {json.dumps(given, ensure_ascii=False)}" if given else "confront"

    def _phrase(self) -> Phrase:
        same = tuple(" = ".join(group) for group in self.same)
        if same and self.struck:
            words = phrase("Score the round, with {same} and without {struck:quoted}")
        elif same:
            words = phrase("Score the round, with {same}")
        elif self.struck:
            words = phrase("Score the round, without {struck:quoted}")
        else:
            words = phrase("Score the round")
        return words.given(same=same, struck=self.struck)


@frozen
class Leave(_Move):
    """Leave the table, at any time. An app may play this for someone who has gone.

    The seat keeps its points, and no one waits for it until it joins again.
    """

    def __str__(self) -> str:
        return "leave"

    def _phrase(self) -> Phrase:
        return phrase("Leave the table")


@frozen
class Join(_Move):
    """Come back to the table, or come to it new in the next unused seat, at any time.

    >>> from boardrules import rakieta
    >>> state = rakieta.new_game(2, seed=7)
    >>> rakieta.score(rakieta.apply(state, Join(), seat=2))
    (0, 0, 0)
    """

    def __str__(self) -> str:
        return "join"

    def _phrase(self) -> Phrase:
        return phrase("Join the table")


if TYPE_CHECKING:
    Move: TypeAlias = Choose | Write | Done | Confront | Leave | Join
    """Any move of Rakieta."""

MOVE_TAGS = {
    "choose": Choose,
    "write": Write,
    "done": Done,
    "confront": Confront,
    "leave": Leave,
    "join": Join,
}


def is_free_move(move: Move) -> bool:
    return isinstance(move, Write | Confront | Leave | Join)


def is_out_of_turn(move: Move) -> bool:
    return isinstance(move, Leave | Join)


def is_joining(move: Move) -> bool:
    return isinstance(move, Join)
