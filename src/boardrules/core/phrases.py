"""Sentences that wait for their language and their players' names.

A `Phrase` is an English template with values, and a `Voice` says it. Babel finds the templates by
the names `phrase`, `plural`, `in_context` and `Translatable`, so pass each a literal string.

A value may be text, a number, a phrase, anything with a `_phrase()` method, or a tuple of these,
which is listed as "a, b and c". After a colon, a template may ask for:

    {seat:player}    the name of the player in a seat, or in each of several seats
    {cards:or}       "a, b or c"
    {cards:commas}   "a, b, c"
    {word:quoted}    someone's text in quotation marks, cut if it is long
"""

import re
from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import lru_cache
from string import Formatter
from typing import TYPE_CHECKING, Any, Final, NamedTuple, TypeAlias

from attrs import field, frozen

if TYPE_CHECKING:
    from gettext import NullTranslations

# Controls, line breaks, direction overrides, and what XML and UTF-8 cannot hold.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def printable(text: str) -> str:
    """`text` with whatever could steer a terminal or break a page written as an escape."""
    if text.isprintable():
        return text
    return re.sub(_UNSAFE, lambda found: ascii(found[0])[1:-1], text)


def listing(items: Iterable[object], last: str = "and") -> str:
    """`a, b and c`, in English, for a message that only programmers read."""
    *most, final = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    """`1 moon` or `2 moons`, likewise."""
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


SOURCE_LOCALE: Final = "en"
"""The language of the source, which needs no catalogue."""


@lru_cache(maxsize=1)
def locales() -> tuple[str, ...]:
    """The languages that the library speaks, as the `locale` of `say`.

    >>> locales()
    ('en', 'pl')
    """
    from importlib.resources import files  # slow to import, and English does without

    names = (file.name for file in (files("boardrules") / "locales").iterdir())
    return SOURCE_LOCALE, *sorted(name[:-3] for name in names if name.endswith(".mo"))


@lru_cache(maxsize=16)
def _catalogue(locale: str) -> "NullTranslations":
    """Each language is a gettext catalogue in `boardrules/locales/`."""
    from gettext import GNUTranslations
    from importlib.resources import files

    with (files("boardrules") / "locales" / f"{locale}.mo").open("rb") as file:
        return GNUTranslations(file)


Param: TypeAlias = str | int | tuple[str, ...] | tuple[int, ...]

_LONGEST_QUOTE = 60


class Template(NamedTuple):
    text: str
    context: str = ""
    many: str = ""
    """The English plural, which the value named in `by` chooses."""
    by: str = ""


@frozen(repr=False)
class Phrase:
    """Words for people. `boardrules.say` gives them in any language, and `str` in English."""

    template: Template
    values: Mapping[str, Any] = field(hash=False)

    def given(self, **values: object) -> "Phrase":
        """The phrase with more of its values."""
        return Phrase(self.template, {**self.values, **values})

    @property
    def params(self) -> dict[str, Param]:
        """The values as plain data: a card by its id, and a phrase in English."""
        return {name: _plain(value) for name, value in self.values.items()}

    def __str__(self) -> str:
        return ENGLISH(self)

    def __repr__(self) -> str:
        return f"<Phrase: {self.template.text}>"


def phrase(text: str, /, **values: object) -> Phrase:
    """`phrase("{seat:player} lays {card}.", seat=0, card=io)`."""
    return Phrase(Template(text), values)


def plural(one: str, many: str, by: str = "count", /, **values: object) -> Phrase:
    """A phrase whose form follows the number in `count`, or in the value that `by` names."""
    return Phrase(Template(one, many=many, by=by), values)


def in_context(context: str, text: str, /, **values: object) -> Phrase:
    """A phrase whose English has another meaning elsewhere: `in_context("move", "Draw")`."""
    return Phrase(Template(text, context), values)


class Translatable(str):
    """Plain English text, such as a card's fact, that `say` can also translate."""

    __slots__ = ()

    def _phrase(self) -> Phrase:
        return Phrase(Template(str(self)), {})


def _plain(value: object) -> Any:
    if isinstance(value, tuple | list):
        return tuple(map(_plain, value))
    if isinstance(value, Enum):
        return value.value
    return value if isinstance(value, int) else str(value)


class Voice(Formatter):
    """Says things in one language, with one table's names for its players and cards."""

    def __init__(
        self,
        locale: str = SOURCE_LOCALE,
        name_of: Callable[[int], object] | None = None,
        card_names: Mapping[str, str] | None = None,
    ) -> None:
        self.locale, self.card_names, self._name_of = locale, card_names, name_of

    def __call__(self, thing: Any) -> str:
        if self.card_names and getattr(thing, "id", None) in self.card_names:
            return printable(self.card_names[thing.id])
        if hasattr(thing, "_phrase"):
            return self(thing._phrase())
        if isinstance(thing, Phrase):
            return self.vformat(self._translated(thing), (), thing.values)
        return printable(str(thing))

    def player(self, seat: int) -> str:
        return self(self._name_of(seat) if self._name_of else phrase("Seat {seat}", seat=seat))

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, tuple | list):
            return self._listed(value, format_spec)
        if format_spec == "player":
            return self.player(value)
        if format_spec == "quoted":
            return self(describe(value))
        return format(value, format_spec) if type(value) is int else self(value)

    def _listed(self, items: Iterable[object], spec: str) -> str:
        each = "" if spec in ("or", "commas") else spec
        said = [self.format_field(item, each) for item in items]
        if len(said) < 2 or spec == "commas":
            return ", ".join(said)
        joined = phrase("{most} or {last}") if spec == "or" else phrase("{most} and {last}")
        return self(joined.given(most=", ".join(said[:-1]), last=said[-1]))

    def _translated(self, words: Phrase) -> str:
        text, context, many, by = words.template
        if self.locale == SOURCE_LOCALE:
            return many if many and abs(words.values[by]) != 1 else text
        catalogue = _catalogue(self.locale)
        if many:
            return catalogue.ngettext(text, many, abs(words.values[by]))
        return catalogue.pgettext(context, text) if context else catalogue.gettext(text)


ENGLISH: Final = Voice()


def describe(value: object) -> Phrase | str:
    """A short, safe name for any value, for an error message."""
    if isinstance(value, str):
        more = "…" if len(value) > _LONGEST_QUOTE else ""
        return phrase('"{text}"', text=value[:_LONGEST_QUOTE] + more)
    if isinstance(value, int) and abs(value) > 10**20:
        return phrase("a huge number")
    if value is None or isinstance(value, int | float):
        return repr(value)
    kind = type(value)
    owner = kind.__module__.removeprefix("boardrules.").partition(".")[0]
    prefix = "" if owner in ("builtins", "core", "__main__") else f"{owner}."
    return phrase("a value of type {type}", type=prefix + kind.__name__)


def suggestion(word: str, choices: Iterable[str]) -> Phrase | str:
    """` Did you mean "mars"?` with its leading space, or no text when no choice is near."""
    from difflib import get_close_matches  # only errors need it

    near = get_close_matches(word[:_LONGEST_QUOTE].lower(), list(map(str, choices)), n=1)
    return phrase(" Did you mean {word:quoted}?", word=near[0]) if near else ""
