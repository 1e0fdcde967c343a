"""Reads move text, and lists of cards."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, TypeAlias

from boardrules.core.errors import SetupError
from boardrules.core.phrases import describe, phrase
from boardrules.core.wording.refusals import not_a_move
from boardrules.planetaire._cards import Card
from boardrules.planetaire._cards import card as to_card
from boardrules.planetaire._moves import (
    Deal,
    Discard,
    Draw,
    DrawDiscard,
    Forfeit,
    Lay,
    LaySuite,
    Move,
    Pass,
    Replace,
    Take,
)
from boardrules.planetaire._options import LARGEST_DECK

Cards: TypeAlias = str | Iterable[Card | str]

_FORMS = {
    "draw": ("draw", "draw discard"),
    "lay": ("lay ceres",),
    "suite": ("suite mars: mars phobos deimos",),
    "replace": ("replace outer wild-dactyl with io",),
    "take": ("take wild-chiron",),
    "discard": ("discard io", "discard lose-moon with io"),
    "forfeit": ("forfeit io",),
    "pass": ("pass",),
    "deal": ("deal",),
}
_EXAMPLES = {
    keyword: phrase("{choices:or}", choices=tuple(map(describe, forms)))
    for keyword, forms in _FORMS.items()
}
_LONGEST_SEAT = 9


def parse_move(text: str) -> Move:
    words = text.lower().replace(":", " : ").split()
    match words:
        case ["draw"]:
            return Draw()
        case ["draw", "discard"]:
            return DrawDiscard()
        case ["lay", card]:
            return Lay(card)
        case ["suite", planet, ":", *cards]:
            return LaySuite(planet, cards)
        case ["replace", zone, wild, "with", card]:
            return Replace(zone, wild, card)
        case ["replace", zone, wild, "with", card, "from", owner]:
            return Replace(zone, wild, card, _seat(owner))
        case ["take", card]:
            return Take(card)
        case ["take", card, "from", owner]:
            return Take(card, _seat(owner))
        case ["discard", card]:
            return Discard(card)
        case ["discard", card, "with", moon]:
            return Discard(card, moon)
        case ["forfeit", card]:
            return Forfeit(card)
        case ["pass"]:
            return Pass()
        case ["deal"]:
            return Deal()
    raise not_a_move(text, words[0] if words else "", _EXAMPLES)


def _seat(word: str) -> Any:
    """A seat's number. Any other word is left for the move's class to refuse."""
    return int(word) if word.isdecimal() and len(word) <= _LONGEST_SEAT else word


def read_cards(cards: Cards) -> tuple[Card, ...]:
    """Cards given as a list, or as ids in one string."""
    return tuple(map(to_card, names_in(cards)))


def names_in(cards: Cards) -> list[Card | str]:
    if not isinstance(cards, Iterable):
        raise SetupError(f"Cards are a list or a string of ids, not {describe(cards)}.")
    names = cards.replace(",", " ").split() if isinstance(cards, str) else cards
    found: list[Card | str] = list(islice(names, LARGEST_DECK + 1))
    if len(found) > LARGEST_DECK:
        raise SetupError(f"No pile has more than {LARGEST_DECK} cards.")
    return found
