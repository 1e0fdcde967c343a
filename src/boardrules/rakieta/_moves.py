"""A player's sheet, the moves, and their text."""

import json
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, Final, Literal, TypeAlias

import attrs
from attrs import frozen

from boardrules.core import json_text
from boardrules.core.errors import DataError, NotationError, SetupError
from boardrules.core.game import AnyGame
from boardrules.core.phrases import Phrase, describe, in_context, phrase, suggestion
from boardrules.core.speech import not_a_move
from boardrules.core.values import as_int, public
from boardrules.words import spelling
from ._cards import LONGEST_SPELLING, checked_text
from ._options import PLAYERS

# A player's sheet and its four fields.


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


# The canonical form of a verdict's words.


def _sorted_spellings(words: Iterable[str]) -> tuple[str, ...]:
    _check_list(words, phrase("A verdict needs a list of words here, not {given}."))
    return tuple(sorted({_spelling(word) for word in words}))


def _merged_groups(groups: Iterable[Iterable[str]]) -> tuple[tuple[str, ...], ...]:
    """Sorted groups of spellings, in which groups that share a word have become one."""
    _check_list(groups, phrase("A verdict needs a list of groups of words here, not {given}."))
    group_of: dict[str, list[str]] = {}
    for words in map(_sorted_spellings, groups):
        joined: list[str] = []
        for word in words:
            other = group_of.setdefault(word, [word])
            if other is not joined:
                # Moving the smaller keeps a long chain of groups quick.
                other, joined = sorted((other, joined), key=len)
                joined += other
                group_of.update(dict.fromkeys(other, joined))
    distinct = {id(group): group for group in group_of.values()}
    return tuple(sorted(tuple(sorted(group)) for group in distinct.values()))


def _spelling(word: object) -> str:
    if not isinstance(word, str):
        message = phrase("A verdict's words are text, not {given}.", given=describe(word))
        raise NotationError(message, code="bad_verdict")
    if len(word) > LONGEST_SPELLING:
        message = phrase("The verdict names {given}, which is too long to be anyone's answer.")
        raise NotationError(
            message.given(given=describe(word), length=len(word), limit=LONGEST_SPELLING),
            code="word_too_long",
        )
    return spelling(str.strip(word))


def _check_list(items: object, complaint: Phrase) -> None:
    if isinstance(items, str | Mapping) or not isinstance(items, Iterable):
        raise NotationError(complaint.given(given=describe(items)), code="bad_verdict")


# The moves. `str` gives a move's canonical text.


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


@frozen
class _Move:
    """Any move of Rakieta. To a type checker it is the union of their classes."""

    if TYPE_CHECKING:
        game: ClassVar[AnyGame]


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
    """Hand the sheet in, blanks and all. Only leaving and joining again reopens it."""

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

    same: tuple[tuple[str, ...], ...] = attrs.field(default=(), converter=_merged_groups)
    """Groups of spellings, each of which counts as one word."""
    struck: tuple[str, ...] = attrs.field(default=(), converter=_sorted_spellings)
    """Spellings that count as blank, together with the rest of their groups."""

    def join(self, *words: str) -> "Confront":
        """The verdict with `words`, and all that is already the same as them, as one word."""
        return Confront((*self.same, words), self.struck)

    def part(self, *words: str) -> "Confront":
        """The verdict with each of `words` taken out of its group."""
        parted = set(_sorted_spellings(words))
        groups = ([word for word in group if word not in parted] for group in self.same)
        return Confront([group for group in groups if len(group) > 1], self.struck)

    def strike(self, *words: str) -> "Confront":
        """The verdict with `words`, and so all that is the same as them, counted as blank."""
        return Confront(self.same, (*self.struck, *words))

    def unstrike(self, *words: str) -> "Confront":
        """The verdict with `words`, and all that is the same as them, counted again."""
        named = set(_sorted_spellings(words))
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
            words = phrase("Score the round by spelling alone")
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


@frozen
class Resign(_Move):
    """Leave for good, at any time. The seat cannot win, and cannot join again."""

    def __str__(self) -> str:
        return "resign"

    def _phrase(self) -> Phrase:
        return in_context("move", "Resign")


if TYPE_CHECKING:
    Move: TypeAlias = Choose | Write | Done | Confront | Leave | Join | Resign
else:
    Move = public(_Move)

MOVE_TAGS = {
    "choose": Choose,
    "write": Write,
    "done": Done,
    "confront": Confront,
    "leave": Leave,
    "join": Join,
    "resign": Resign,
}


def is_free_move(move: Move) -> bool:
    return not isinstance(move, Choose | Done)


def is_out_of_turn(move: Move) -> bool:
    return isinstance(move, (Leave, Join, Resign))


def is_joining(move: Move) -> bool:
    return isinstance(move, Join)


# Reads move text.


_FORMS = {
    "choose": phrase('"choose 1" or "choose 2"'),
    "write": phrase('"write 1 cat", "write rocket hot dog" or, to clear a field, "write 2"'),
    "done": '"done"',
    "confront": 'confront {"same": [["cat", "kitten"]], "strike": ["table"]}',
    "leave": '"leave"',
    "join": '"join"',
    "resign": '"resign"',
}
_VERDICT_KEYS = ("same", "strike")


def parse_move(text: str) -> Move:
    head, brace, tail = text.partition("{")
    if head.strip().lower() == "confront":
        return _verdict(brace + tail) if brace else Confront()
    keyword, *rest = text.split(maxsplit=2) or [""]
    match keyword.lower(), *rest:
        case "choose", "1" | "2" as number:
            return Choose(int(number))
        case "write", field, *answer:
            return Write(field, "".join(answer))
        case ("done",):
            return Done()
        case ("leave",):
            return Leave()
        case ("join",):
            return Join()
        case ("resign",):
            return Resign()
    raise not_a_move(text, keyword.lower(), _FORMS)


def _verdict(text: str) -> Confront:
    try:
        keys = json_text.read(text.strip())
    except DataError as error:
        message = phrase("{reason} Write a verdict like {form}.", form=_FORMS["confront"])
        raise NotationError(message.given(reason=error), code="bad_verdict") from None
    for key in keys:
        if key not in _VERDICT_KEYS:
            message = phrase('A verdict has "same" and "strike", not {given}.{hint}')
            hint = suggestion(key, _VERDICT_KEYS)
            raise NotationError(message.given(given=describe(key), hint=hint), code="bad_verdict")
    return Confront(keys.get("same", ()), keys.get("strike", ()))
