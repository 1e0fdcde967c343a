"""Cards in no order, as in a hand, and cards in a pile."""

from typing import Annotated

from boardrules.kernel.compiling import compiled
from boardrules.planetaire._batch.model.cards import FACES, VALUE
from boardrules.planetaire._batch.tools.bits import each
from boardrules.planetaire._batch.tools.records import Array, Int8, on_stack, record
from boardrules.planetaire._options import LARGEST_DECK


@record
class Cards:
    faces: int
    """The set of faces whose count is not zero."""
    size: int
    counts: Annotated[Array[Int8], FACES]


new_cards = on_stack(Cards)


@compiled
def add(cards: Cards, card: int) -> None:
    cards.counts[card] += 1
    cards.faces |= 1 << card
    cards.size += 1


@compiled
def remove(cards: Cards, card: int) -> None:
    """Take out one copy, if there is one."""
    held = cards.faces >> card & 1
    cards.counts[card] -= held
    cards.faces ^= (held & (cards.counts[card] == 0)) << card
    cards.size -= held


@compiled
def how_many(cards: Cards, faces: int) -> int:
    total = 0
    for card in each(cards.faces & faces):
        total += cards.counts[card]
    return total


@compiled
def value_of(cards: Cards) -> int:
    total = 0
    for card in each(cards.faces):
        total += cards.counts[card] * VALUE[card]
    return total


@record
class Pile:
    size: int
    cards: Annotated[Array[Int8], LARGEST_DECK]
    """Top card last."""


@compiled
def push(pile: Pile, card: int) -> None:
    pile.cards[pile.size] = card
    pile.size += 1


@compiled
def pop(pile: Pile) -> int:
    pile.size -= 1
    return pile.cards[pile.size]


@compiled
def top_of(pile: Pile) -> int:
    return pile.cards[pile.size - 1]


@compiled
def pull(pile: Pile, place: int) -> int:
    """Take out the card at this place from the bottom."""
    card = pile.cards[place]
    pile.size -= 1
    for above in range(place, pile.size):
        pile.cards[above] = pile.cards[above + 1]
    return card
