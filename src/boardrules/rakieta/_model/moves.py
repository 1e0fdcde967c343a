"""The moves. `str` gives a move's canonical text."""

import json
from typing import TYPE_CHECKING, ClassVar, Literal

import attrs
from attrs import frozen

from boardrules.core.errors import NotationError
from boardrules.core.game import AnyGame
from boardrules.core.numbers import as_int
from boardrules.core.wording.phrases import describe, suggestion
from boardrules.rakieta._model.groups import merged_groups, sorted_spellings
from boardrules.rakieta._model.sheets import FIELDS, Field


def _one_or_two(number: int) -> Literal[1, 2]:
    if as_int(number) not in (1, 2):
        raise NotationError(f"A card has categories 1 and 2, not {describe(number)}.")
    return 1 if number == 1 else 2


def _field(name: Field | str | int) -> Field:
    text = name.lower() if isinstance(name, str) else str(describe(as_int(name)))
    if text not in FIELDS:
        raise NotationError(
            f"The fields are 1, 2, 3 and rocket, not {describe(name)}.{suggestion(text, FIELDS)}"
        )
    return Field(text)


def _trimmed(answer: str) -> str:
    if not isinstance(answer, str):
        raise NotationError(f"An answer is text, not {describe(answer)}.")
    return str.strip(answer)


@frozen
class Move:
    """Any move of Rakieta."""

    if TYPE_CHECKING:
        game: ClassVar[AnyGame]


@frozen
class Choose(Move):
    """The leader picks the card's first or second category."""

    number: Literal[1, 2] = attrs.field(converter=_one_or_two)

    def __str__(self) -> str:
        return f"choose {self.number}"


@frozen
class Write(Move):
    """Set a field, as in `Write(1, "cat")` or `Write("rocket", "dog")`. No text clears it."""

    field: Field = attrs.field(converter=_field)
    text: str = attrs.field(default="", converter=_trimmed)

    def __str__(self) -> str:
        return f"write {self.field} {self.text}" if self.text else f"write {self.field}"


@frozen
class Done(Move):
    """Hand the sheet in for good, blanks and all."""

    def __str__(self) -> str:
        return "done"


@frozen
class Confront(Move):
    """The table's verdict: which answers are the `same` word, and which are `struck` as unfit.

    It holds words by their spelling, sorted, with groups that share a word merged.
    """

    same: tuple[tuple[str, ...], ...] = attrs.field(default=(), converter=merged_groups)
    struck: tuple[str, ...] = attrs.field(default=(), converter=sorted_spellings)

    def join(self, *words: str) -> "Confront":
        """The verdict with `words`, and all that is already the same as them, as one word."""
        return Confront((*self.same, words), self.struck)

    def part(self, *words: str) -> "Confront":
        """The verdict with each of `words` taken out of its group."""
        parted = sorted_spellings(words)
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


MOVE_TAGS = {"choose": Choose, "write": Write, "done": Done, "confront": Confront}


def is_free_move(move: Move) -> bool:
    return isinstance(move, Write | Confront)
