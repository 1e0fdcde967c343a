"""Piles of cards as bytes, one byte a card, which are small and quick to search and cut.

Stocks and discard piles keep their order. Hands, and all else that has none, are sorted.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import itemgetter
from typing import Final, TypeAlias

from boardrules.planetaire._cards import CARDS, Card, Kind, of_kind
from boardrules.planetaire._options import Rules, copies_of

Pile: TypeAlias = bytes

NO_CARDS: Final[Pile] = b""
ALONE: Final = tuple(bytes([face.index]) for face in CARDS)
"""Each card's index as a pile of one."""
_FACES: Final = b"".join(ALONE)


def deck_of(rules: Rules) -> Pile:
    """Every card of a game played by `rules`, sorted."""
    return _chosen_deck(rules) if rules.copies else _STANDARD_DECK


@lru_cache(maxsize=64)
def _chosen_deck(rules: Rules) -> Pile:
    return b"".join(ALONE[face.index] * copies_of(face, rules) for face in CARDS)


_STANDARD_DECK: Final = _chosen_deck(Rules())


def pile(cards: Iterable[Card]) -> Pile:
    return bytes([card.index for card in cards])


def sorted_pile(cards: Iterable[Card]) -> Pile:
    return in_order(pile(cards))


@lru_cache(maxsize=512)  # Most piles of a view are as they were in the one before.
def cards_in(cards: Pile) -> tuple[Card, ...]:
    if len(cards) > 1:
        found: tuple[Card, ...] = itemgetter(*cards)(CARDS)
        return found
    return (CARDS[cards[0]],) if cards else ()


def in_order(cards: Iterable[int]) -> Pile:
    return bytes(sorted(cards))


def without(cards: Pile, taken: Pile) -> Pile:
    """`cards` less one copy for each card of `taken` that it has."""
    if len(taken) == 1:  # Most moves play one card.
        return cards.replace(taken, NO_CARDS, 1)
    for index in taken:
        cards = cards.replace(ALONE[index], NO_CARDS, 1)
    return cards


def holds(cards: Pile, wanted: Pile) -> bool:
    return len(without(cards, wanted)) == len(cards) - len(wanted)


def faces_in(cards: Pile) -> Pile:
    """One of each card, sorted."""
    return _FACES.translate(None, _FACES.translate(None, cards))


Sieve: TypeAlias = Callable[[Pile], Pile]


def only(faces: Iterable[Card]) -> Sieve:
    """A quick function that keeps these faces of a pile, and drops all others."""
    dropped = _FACES.translate(None, pile(faces))
    return lambda cards: cards.translate(None, dropped)


MOONS: Final = pile(of_kind(Kind.MOON, Kind.MOON_WILD))
"""Moons and moon wilds: what can be forfeited."""
moons_in: Final = only(cards_in(MOONS))
moon_wilds_in: Final = only(of_kind(Kind.MOON_WILD))
