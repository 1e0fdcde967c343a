"""The encoder's actions as tables, from an action to its parts and from the parts to it."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from typing import Final

from boardrules.kernel.compiling import compiled
from boardrules.planetaire import _moves as moves
from boardrules.planetaire._batch.model.cards import AREAS, NONE
from boardrules.planetaire._batch.model.piles import Cards
from boardrules.planetaire._batch.tools.bits import each, set_of
from boardrules.planetaire._batch.tools.records import constant, constant_rows
from boardrules.planetaire._cards import CARDS, MOON_WILDS, PLANET_X, SUITES, Card, Zone
from boardrules.planetaire._cards import LOSE_MOON as LOSE_MOON_CARD
from boardrules.planetaire._encoding.actions import own_moves, pick_ups
from boardrules.planetaire._options import PLAYERS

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
_WILDS = (PLANET_X, *MOON_WILDS)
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
_MOON_WILDS: Final = set_of(wild.index for wild in MOON_WILDS)
_SECOND_COPY: Final = constant(
    len(CARDS) + _FURTHER_COPIES * MOON_WILDS.index(c) if c in MOON_WILDS else NONE for c in CARDS
)


def _needs(cards: Iterable[Card]) -> int:
    copies = Counter(card.index for card in cards)
    further = (int(_SECOND_COPY[face]) + n for face in copies for n in range(copies[face] - 1))
    return set_of([*copies, *further])


@compiled
def for_suites(hand: Cards) -> int:
    held = hand.faces
    for wild in each(hand.faces & _MOON_WILDS):
        further = min(hand.counts[wild] - 1, _FURTHER_COPIES)
        held |= (1 << further) - 1 << _SECOND_COPY[wild]
    return held


_ALL_SUITES = [move for move in _MOVES if isinstance(move, moves.LaySuite)]
_BY_LEAD = [
    [suite for suite in _ALL_SUITES if suite.planet is planet and suite.cards[0] is lead]
    for planet in SUITES
    for lead in (planet, PLANET_X)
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
