"""Cards as plain numbers: in hands and piles, in the encoder's actions, and on a table.

A card is its index in `CARDS`, and a set of faces is the bits of an int.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from typing import Annotated, Final

from boardrules.planetaire import _cards as model
from boardrules.planetaire import _moves as moves
from boardrules.planetaire._cards import (
    CARDS,
    SUITES,
    Card,
    Kind,
    Row,
    Zone,
    of_kind,
)
from boardrules.planetaire._cards import LOSE_MOON as LOSE_MOON_CARD
from boardrules.planetaire._encoding import own_moves, pick_ups
from boardrules.planetaire._options import LARGEST_DECK, PLAYERS
from .compiling import (
    Array,
    Int8,
    compiled,
    constant,
    constant_rows,
    each,
    has,
    on_stack,
    record,
    set_of,
)


def faces_of(cards: Iterable[Card]) -> int:
    return set_of(card.index for card in cards)


NONE: Final = -1
"""No card, planet, seat or action."""
FACES: Final = len(CARDS)
PLANET_COUNT: Final = len(SUITES)
"""The planets are the first of `CARDS`."""

PLANET_X: Final = model.PLANET_X.index
REVERSE: Final = model.REVERSE.index
LOSE_MOON: Final = model.LOSE_MOON.index

PLANETS: Final = faces_of(SUITES)
MOON_WILDS: Final = faces_of(model.MOON_WILDS)
WILDS: Final = MOON_WILDS | 1 << PLANET_X
MOONS: Final = faces_of(of_kind(Kind.MOON)) | MOON_WILDS
"""What can be forfeited."""
ACTION_CARDS: Final = faces_of(of_kind(Kind.ACTION))

AREAS: Final = (*Zone, *Row)
INNER, OUTER, ASTEROIDS, COMETS = range(len(AREAS))

VALUE: Final = constant(card.value for card in CARDS)
AREA_OF: Final = constant(AREAS.index(a) if (a := c.zone or c.row) else NONE for c in CARDS)
"""A planet's zone, or the row in which a card can lie by itself."""
BELONGS_IN: Final = constant(faces_of(c for c in CARDS if a in (c.zone, c.row)) for a in AREAS)
"""A zone's planets, or the faces that can lie in a row."""
MOONS_OF: Final = constant(map(faces_of, SUITES.values()))
PLANET_OF: Final = constant(
    faces_of(p for p in SUITES if model.PLANET_OF.get(c) is p) for c in CARDS
)
"""The set of the one planet to whose suite a card belongs, or the empty set."""


# Cards in no order, as in a hand, and cards in a pile.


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
def remove_all(cards: Cards, taken: Cards) -> None:
    for card in each(taken.faces):
        for _ in range(taken.counts[card]):
            remove(cards, card)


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


new_pile = on_stack(Pile)


@compiled
def push(pile: Pile, card: int) -> None:
    pile.cards[pile.size] = card
    pile.size += 1


@compiled
def push_all(pile: Pile, cards: Cards) -> None:
    """In the order of `CARDS`, so that the last is on top."""
    for card in each(cards.faces):
        for _ in range(cards.counts[card]):
            push(pile, card)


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


# The encoder's actions as tables, from an action to its parts and from the parts to it.


_MOVES = own_moves(many_wilds=True)
_ACTION = {move: action for action, move in enumerate(_MOVES)}

FIRST_PICK_UP: Final = _ACTION[pick_ups()[0]]
PICK_UP_COUNT: Final = len(pick_ups())
"""The takes and replaces lie together, and come again for each seat that can be stolen from."""
MOST_ACTIONS: Final = len(_MOVES) + (PLAYERS.high - 1) * PICK_UP_COUNT
LARGEST_SUITE: Final = 1 + max(map(len, SUITES.values()))

# From an action to its parts.

_KINDS = (
    *(moves.Forfeit, moves.Draw, moves.DrawDiscard),
    *(moves.Lay, moves.LaySuite, moves.Replace, moves.Take),
    *(moves.Discard, moves.Pass, moves.Deal),
)
FORFEIT, DRAW, DRAW_DISCARD, LAY, LAY_SUITE, REPLACE, TAKE, DISCARD, PASS, DEAL = range(len(_KINDS))


def _parts(move: moves.Move) -> list[int]:
    match move:
        case moves.LaySuite(planet, cards):
            parts = [planet.index, *(card.index for card in cards)]
        case moves.Replace(zone, wild, card):
            parts = [AREAS.index(zone), wild.index, card.index]
        case moves.Discard(card, moon):
            parts = [card.index, moon.index if moon else NONE]
        case moves.Forfeit(card) | moves.Lay(card) | moves.Take(card):
            parts = [card.index]
        case _:
            parts = []
    return parts + [NONE] * (1 + LARGEST_SUITE - len(parts))


KIND: Final = constant((_KINDS.index(type(move)) for move in _MOVES), "int8")
PARTS: Final = constant_rows(map(_parts, _MOVES), "int8")
"""The fields of each action's move, in their order, and then NONE."""

# From the parts to an action.


def _actions(of: Iterable[moves.Move]) -> list[int]:
    return [_ACTION.get(move, NONE) for move in of]


TO_DRAW, TO_DRAW_DISCARD, TO_PASS, TO_DEAL = _actions(
    [moves.Draw(), moves.DrawDiscard(), moves.Pass(), moves.Deal()]
)
TO_FORFEIT: Final = constant(_actions(map(moves.Forfeit, CARDS)))
TO_LAY: Final = constant(_actions(map(moves.Lay, CARDS)))
TO_TAKE: Final = constant(_actions(map(moves.Take, CARDS)))
TO_DISCARD: Final = constant(_actions(map(moves.Discard, CARDS)))
TO_DISCARD_WITH: Final = constant(_actions(moves.Discard(LOSE_MOON_CARD, moon) for moon in CARDS))
_WILDS = (model.PLANET_X, *model.MOON_WILDS)
_WILD_COUNT: Final = len(_WILDS)
_WILD_NUMBER: Final = constant(_WILDS.index(c) if c in _WILDS else NONE for c in CARDS)
_TO_REPLACE: Final = constant_rows(
    (_actions(moves.Replace(zone, wild, c) for c in CARDS) for zone in Zone for wild in _WILDS),
    "int16",
)


@compiled
def to_replace(zone: int, wild: int, card: int) -> int:
    return _TO_REPLACE[zone * _WILD_COUNT + _WILD_NUMBER[wild]][card]


# A suite can be laid if its `SUITE_NEEDS` are a subset of `for_suites(hand)`. Both are sets of
# faces in which the spare bits stand for the second, third and fourth copy of each moon wild.

_FURTHER_COPIES: Final = LARGEST_SUITE - 2
_SECOND_COPY: Final = constant(
    len(CARDS) + _FURTHER_COPIES * model.MOON_WILDS.index(c) if c in model.MOON_WILDS else NONE
    for c in CARDS
)
MOON_WILD_COPIES: Final = MOON_WILDS | set_of(range(FACES, 64))
"""The bits of `for_suites` that each stand for one moon wild."""


def _needs(cards: Iterable[Card]) -> int:
    copies = Counter(card.index for card in cards)
    further = (int(_SECOND_COPY[face]) + n for face in copies for n in range(copies[face] - 1))
    return set_of([*copies, *further])


@compiled
def for_suites(hand: Cards) -> int:
    held = hand.faces
    for wild in each(MOON_WILDS):
        further = min(max(hand.counts[wild] - 1, 0), _FURTHER_COPIES)
        held |= (1 << further) - 1 << _SECOND_COPY[wild]
    return held


_ALL_SUITES = [move for move in _MOVES if isinstance(move, moves.LaySuite)]
_BY_LEAD = [
    [suite for suite in _ALL_SUITES if suite.planet is planet and suite.cards[0] is lead]
    for planet in SUITES
    for lead in (planet, model.PLANET_X)
]
SUITE_NEEDS: Final = constant(_needs(suite.cards) for suites in _BY_LEAD for suite in suites)
TO_LAY_SUITE: Final = constant((_ACTION[suite] for each in _BY_LEAD for suite in each), "int16")
_SUITES_FROM: Final = constant(accumulate(map(len, _BY_LEAD), initial=0))


@compiled
def suites_of(planet: int, lead: int) -> range:
    """Where the planet's suites with this first card are in `SUITE_NEEDS` and `TO_LAY_SUITE`.

    The first of them that a hand can lay uses as few moon wilds as it can.
    """
    group = 2 * planet + (lead != planet)
    return range(_SUITES_FROM[group], _SUITES_FROM[group + 1])


# A zone or a row of a table.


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
