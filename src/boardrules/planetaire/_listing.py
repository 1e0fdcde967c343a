"""Lists the legal moves. Their order is part of what a seed means to a bot, so it is fixed."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress

from attrs import evolve

from ._cards import CARDS, LOSE_MOON, PLANET_X, Card, Row, Zone
from ._house import open_house_moves
from ._moves import Deal, Discard, Draw, DrawDiscard, Forfeit, Lay, Move, Pass, Replace, Take
from ._rules import discard_barred, due_before
from ._state import DRAW, FORFEIT, PLAY, State
from ._table import MOONS, RECIPES, Pile, all_but, cards_in, faces_in, moons_in, pile, suites_from
from ._views import view_of

# Moves are made once, and found by a card's index.
_DRAW_ONLY = (Draw(),)
_DRAW_EITHER = (Draw(), DrawDiscard())
_DEAL = (Deal(),)
_PASS = Pass()
_LAY = tuple(map(Lay, CARDS))
_discard_of = [*map(Discard, CARDS)].__getitem__
_FORFEIT = {index: Forfeit(CARDS[index]) for index in MOONS}
_DISCARD_WITH = {index: Discard(LOSE_MOON, CARDS[index]) for index in MOONS}


def _cards_for(areas: type[Row | Zone], first: bool, second: bool) -> list[Card]:
    """The single cards or planets that may be laid, by whether each row or zone is open."""
    open_areas = [*compress(areas, (first, second))]
    return [card for card in CARDS if (card.row or card.zone) in open_areas]


_OPEN = (False, True)
_NOT_LAYABLE = [[all_but(_cards_for(Row, first, second)) for second in _OPEN] for first in _OPEN]
_OPEN_PLANETS = [[pile(_cards_for(Zone, first, second)) for second in _OPEN] for first in _OPEN]
_NO_OPEN_PLANET = [[all_but(cards_in(planets)) for planets in row] for row in _OPEN_PLANETS]

_from_table_of = lru_cache(maxsize=1024)(evolve)


def list_moves(state: State, seat: int) -> tuple[Move, ...]:
    phase = state._phase
    if phase is PLAY:
        moves = _plays(state, seat)
    elif phase is DRAW:
        moves = _DRAW_ONLY if discard_barred(state) else _DRAW_EITHER
    elif phase is FORFEIT:
        moves = tuple([_FORFEIT[moon] for moon in faces_in(moons_in(state._hands[seat]))])
    else:
        moves = _DEAL
    if not state.variant.changes_moves:
        return moves
    view = view_of(state, seat)
    house_moves = open_house_moves(view) if phase in (DRAW, PLAY) else ()
    return state.variant.allowed(view, (*moves, *house_moves))


def _plays(state: State, seat: int) -> tuple[Move, ...]:
    """Suites, lays, replacements, pick-ups, steals and then discards."""
    match, hand = state._match, state._hands[seat]
    faces = faces_in(hand)
    inner, outer, asteroids, comets = state._tables[seat]
    moves: list[Move] = []

    if PLANET_X.index in faces:
        planets = _OPEN_PLANETS[inner.is_open][outer.is_open]
    else:
        planets = faces.translate(None, _NO_OPEN_PLANET[inner.is_open][outer.is_open])
    for planet in planets:
        recipe = RECIPES[planet]
        usable = hand.translate(None, recipe.of_no_use)
        if len(usable) >= recipe.size and not (
            match.players == 1 and due_before(recipe.planet, match.tours[seat])
        ):
            moves += suites_from(planet, usable)

    for card in faces.translate(None, _NOT_LAYABLE[asteroids.is_open][comets.is_open]):
        moves.append(_LAY[card])
    for replace in inner.replaces + outer.replaces:
        if replace.card.index in faces:
            moves.append(replace)
    moves += asteroids.takes + comets.takes
    if match.rules.steal_wilds:
        moves += steals(state, seat, faces)

    moves += map(_discard_of, faces)
    if LOSE_MOON.index in faces:
        for moon in moons_in(faces):
            moves.append(_DISCARD_WITH[moon])
    if not hand:
        moves.append(_PASS)
    return tuple(moves)


def steals(state: State, seat: int, hand: Pile) -> Iterator[Replace | Take]:
    """The ways to win a wild from each other table in turn."""
    for owner, (inner, outer, asteroids, comets) in enumerate(state._tables):
        if owner != seat and owner not in state._match.resigned:
            for replace in inner.replaces + outer.replaces:
                if replace.card.index in hand:
                    yield _from_table_of(replace, owner=owner)
            for take in asteroids.takes + comets.takes:
                yield _from_table_of(take, owner=owner)
