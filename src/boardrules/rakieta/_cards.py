"""What may be written in a field, the categories, the cards that carry them, and decks."""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import Final, Literal

from attrs import field, frozen

from boardrules.core.errors import SetupError
from boardrules.core.phrases import Phrase, describe, phrase, plural
from boardrules.words import known_shares, spelling

LONGEST_ANSWER: Final = 100
LONGEST_SPELLING: Final = 18 * LONGEST_ANSWER
"""Normalising can turn one character into as many as 18."""
_LONGEST_NAME: Final = 200

_LINE_BREAK = re.compile("[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
# JavaScript makes half an emoji when it cuts text, and no file can hold one.
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class Fault(Enum):
    TOO_LONG = auto()
    NOT_ONE_LINE = auto()
    BROKEN = auto()


def fault_in(text: str, longest: int = LONGEST_ANSWER) -> Fault | None:
    if len(text) > longest:
        return Fault.TOO_LONG
    if text.isprintable():
        return None
    if _LINE_BREAK.search(text):
        return Fault.NOT_ONE_LINE
    if _HALF_CHARACTER.search(text):
        return Fault.BROKEN
    return None


def checked_text(text: str, what: Phrase, longest: int = LONGEST_ANSWER) -> str:
    """`text` without its outer white space, or a SetupError that calls it `what`."""
    text = str.strip(text)  # which also gives plain text for a member of a str-Enum
    fault = fault_in(text, longest)
    if fault is None:
        return text
    code, message = _COMPLAINTS[fault]
    message = message.given(what=what.given(text=text), length=len(text), limit=longest)
    raise SetupError(message.given(text=text[:longest]), code=code)


_COMPLAINTS = {
    Fault.TOO_LONG: (
        "text_too_long",
        plural(
            "{what} has {length} character, and the limit is {limit}.",
            "{what} has {length} characters, and the limit is {limit}.",
            "length",
        ),
    ),
    Fault.NOT_ONE_LINE: ("text_not_one_line", phrase("{what} must be on one line.")),
    Fault.BROKEN: ("text_broken", phrase("{what} has a broken character.")),
}


_CATEGORY, _SAMPLE = phrase("The category {text:quoted}"), phrase("The sample {text:quoted}")
# A set has no order, and a mapping's values would be lost.
_NOT_LISTS = (str, set, frozenset, Mapping)
_KNOWN_ENOUGH: Final = 0.8
_MOST_TEXTS_LOOKED_UP: Final = 2000


def checked_name(name: str) -> str:
    """A category's name, without its outer white space."""
    if isinstance(name, str):
        name = checked_text(name, _CATEGORY, _LONGEST_NAME)
        if spelling(name):
            return name
    message = phrase("A category needs a name, not {given}.", given=describe(name))
    raise SetupError(message, code="no_category_name")


def _samples(samples: Iterable[str]) -> tuple[str, ...]:
    if isinstance(samples, _NOT_LISTS) or not isinstance(samples, Iterable):
        raise SetupError(
            f"Samples are a list of answers, likeliest first, not {describe(samples)}."
        )
    by_spelling: dict[str, str] = {}
    for given in samples:
        if not isinstance(given, str):
            raise SetupError(f"A sample is text, not {describe(given)}.")
        sample = checked_text(given, _SAMPLE)
        by_spelling.setdefault(spelling(sample), sample)
    by_spelling.pop("", None)
    return tuple(by_spelling.values())


@frozen(cache_hash=True)
class Category:
    """What the players write about.

    >>> Category(" Pets ", ["dog", "cat", "Dog!"])
    Category(name='Pets', samples=('dog', 'cat'))
    """

    name: str = field(converter=checked_name)
    """One line of up to 200 characters."""
    samples: tuple[str, ...] = field(default=(), converter=_samples)
    """Answers for bots, most likely first. Blanks and repeats of one spelling are dropped."""


def _pair(categories: Iterable[Category | str]) -> tuple[Category, Category]:
    if isinstance(categories, _NOT_LISTS) or not isinstance(categories, Iterable):
        raise SetupError(f"A card takes a pair of categories, not {describe(categories)}.")
    both = [each if isinstance(each, Category) else Category(each) for each in categories]
    if len(both) != 2:
        raise SetupError(f"A card has two categories, not {len(both)}.")
    first, second = both
    if spelling(first.name) == spelling(second.name):
        message = phrase("The category {category:quoted} is repeated on one card.")
        raise SetupError(message.given(category=second.name), code="repeated_category")
    return first, second


@frozen
class Card:
    """Two categories, of which the leader chooses one. Each is given as a `Category` or a name.

    >>> Card(("Pets", "Rivers")).categories[1].name
    'Rivers'
    """

    categories: tuple[Category, Category] = field(converter=_pair)
    """What `choose 1` and `choose 2` pick."""


def names_on(card: Card) -> tuple[str, str]:
    first, second = card.categories
    return first.name, second.name


def checked_deck(cards: Sequence[Card]) -> tuple[Card, ...]:
    """One or more cards, on which no category is repeated."""
    if isinstance(cards, str | bytes) or not isinstance(cards, Sequence):
        raise SetupError(
            f"deck must be a tuple of cards, as from load_deck, not {describe(cards)}."
        )
    if not cards:
        message = phrase("The deck is empty: a game needs a card for each round.")
        raise SetupError(message, code="no_cards")
    for index, card in enumerate(cards):
        if not isinstance(card, Card):
            raise SetupError(f"deck[{index}] must be a rakieta.Card, not {describe(card)}.")
    if repeat := first_repeat(cards):
        name, earlier, later = repeat
        message = phrase("The category {category:quoted} is in deck[{earlier}] and deck[{later}].")
        raise SetupError(
            message.given(category=name, earlier=earlier, later=later), code="repeated_category"
        )
    return tuple(cards)


def first_repeat(cards: Iterable[Card]) -> tuple[str, int, int] | None:
    """A category that two cards share, and the indexes of the earlier and the later card."""
    seen: dict[str, int] = {}
    for index, card in enumerate(cards):
        for name in names_on(card):
            earlier = seen.setdefault(spelling(name), index)
            if earlier != index:
                return name, earlier, index
    return None


@lru_cache(maxsize=8)
def deck_language(deck: tuple[Card, ...]) -> Literal["en", "pl"]:
    """The language whose dictionary knows more of the deck's words, and English in a tie.

    >>> deck_language((Card(("Kwiaty", "Owoce")),))
    'pl'
    """
    categories = [category for card in deck for category in card.categories]
    texts = [text for category in categories for text in (category.name, *category.samples)]
    known = known_shares(texts[:: len(texts) // _MOST_TEXTS_LOOKED_UP + 1])
    if max(known.values()) < _KNOWN_ENOUGH:
        message = phrase(
            "The deck is not clearly in English or in Polish. Set the option language to "
            '"en" or "pl", or to None for any other language.'
        )
        raise SetupError(message, code="needs_language")
    return "pl" if known["pl"] > known["en"] else "en"
