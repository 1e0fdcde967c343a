"""Piles of cards as bytes, one byte a card, which are small and quick to search and cut.

Stocks and discard piles keep their order. Hands, and all else that has none, are sorted.
"""

from collections.abc import Iterable
from operator import itemgetter
from typing import Final, TypeAlias

from boardrules.planetaire._model.cards import CARDS, Card, Kind, of_kind

Pile: TypeAlias = bytes

NO_CARDS: Final[Pile] = b""
ALONE: Final = tuple(bytes([face.index]) for face in CARDS)
"""Each card's index as a pile of one."""
_FACES: Final = b"".join(ALONE)
DECK: Final[Pile] = b"".join(ALONE[face.index] * face.copies for face in CARDS)


def pile(cards: Iterable[Card]) -> Pile:
    return bytes([card.index for card in cards])


def sorted_pile(cards: Iterable[Card]) -> Pile:
    return in_order(pile(cards))


def cards_in(cards: Pile) -> tuple[Card, ...]:
    if len(cards) > 1:
        found: tuple[Card, ...] = itemgetter(*cards)(CARDS)
        return found
    return (CARDS[cards[0]],) if cards else ()


def in_order(cards: Iterable[int]) -> Pile:
    return bytes(sorted(cards))


def without(cards: Pile, taken: Pile) -> Pile:
    """`cards` less one copy for each card of `taken` that it has."""
    for index in taken:
        cards = cards.replace(ALONE[index], NO_CARDS, 1)
    return cards


def holds(cards: Pile, wanted: Pile) -> bool:
    return len(without(cards, wanted)) == len(cards) - len(wanted)


def faces_in(cards: Pile) -> Pile:
    """One of each card, sorted."""
    return _FACES.translate(None, _FACES.translate(None, cards))


def all_but(cards: Iterable[Card]) -> Pile:
    """A sieve: `hand.translate(None, all_but(cards))` is the part of `hand` that is in `cards`."""
    return bytes(sorted({face.index for face in CARDS} - {card.index for card in cards}))


MOONS: Final = pile(of_kind(Kind.MOON, Kind.MOON_WILD))
"""Moons and moon wilds: what can be forfeited."""
_NOT_MOONS: Final = all_but(cards_in(MOONS))


def moons_in(cards: Pile) -> Pile:
    return cards.translate(None, _NOT_MOONS)
