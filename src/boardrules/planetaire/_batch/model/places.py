"""A zone or a row of a table."""

from typing import Annotated

from boardrules.kernel.cards import LARGEST_SUITE
from boardrules.kernel.compiling import compiled
from boardrules.planetaire._batch.model.cards import MOON_WILDS, MOONS_OF, PLANET_X, VALUE, WILDS
from boardrules.planetaire._batch.tools.bits import has
from boardrules.planetaire._batch.tools.records import Array, Int8, record


@record
class Place:
    faces: int
    loose: int
    """The set of wilds that may be picked up."""
    fresh: Int8
    """The set of slots whose cards were put down this turn, and so must stay."""
    planet: Int8
    """Whose suite this is, if it has any cards."""
    size: Int8
    cards: Annotated[Array[Int8], LARGEST_SUITE]
    """By slot. A suite's planet card is first."""


@compiled
def _note_faces(place: Place) -> None:
    faces = settled = 0
    for slot in range(place.size):
        faces |= 1 << place.cards[slot]
        settled |= (not has(place.fresh, slot)) << place.cards[slot]
    place.faces, place.loose = faces, settled & WILDS


@compiled
def put(place: Place, slot: int, card: int, is_fresh: bool) -> None:
    """Put a card in the first empty slot, or in place of one that is not fresh."""
    place.cards[slot] = card
    place.size += slot == place.size
    place.fresh |= is_fresh << slot
    _note_faces(place)


@compiled
def slot_of_loose(place: Place, wild: int) -> int:
    slot = 0
    while place.cards[slot] != wild or has(place.fresh, slot):
        slot += 1
    return slot


@compiled
def remove_loose(row: Place, wild: int) -> None:
    """The row's last card fills the gap."""
    slot, last = slot_of_loose(row, wild), row.size - 1
    row.cards[slot] = row.cards[last]
    row.fresh = (row.fresh | has(row.fresh, last) << slot) & ~(1 << last)
    row.size = last
    _note_faces(row)


@compiled
def settle(place: Place) -> None:
    place.fresh, place.loose = 0, place.faces & WILDS


@compiled
def was_just_laid(suite: Place) -> bool:
    return has(suite.fresh, 0)


@compiled
def replacements(suite: Place, wild: int) -> int:
    """The set of cards that may take a wild's place."""
    if wild == PLANET_X:
        return 1 << suite.planet
    return MOONS_OF[suite.planet] & ~suite.faces | MOON_WILDS & ~(1 << wild)


@compiled
def laid_value(place: Place) -> int:
    total = 0
    for slot in range(place.size):
        total += VALUE[place.cards[slot]]
    return total
