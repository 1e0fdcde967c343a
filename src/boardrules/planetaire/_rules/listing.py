"""Lists the legal moves. Their order is part of what a seed means to a bot, so it is fixed."""

from functools import lru_cache
from itertools import combinations

from boardrules.planetaire._model.cards import (
    CARDS,
    LOSE_MOON,
    MOON_WILDS,
    PLANET_X,
    PLANETS,
    SUITES,
    Row,
    Zone,
)
from boardrules.planetaire._model.moves import (
    Deal,
    Discard,
    Draw,
    DrawDiscard,
    Forfeit,
    Lay,
    LaySuite,
    Move,
    Pass,
)
from boardrules.planetaire._model.piles import (
    MOONS,
    Pile,
    all_but,
    cards_in,
    faces_in,
    moons_in,
    pile,
)
from boardrules.planetaire._model.state import DRAW, FORFEIT, PLAY, State
from boardrules.planetaire._rules.draw import discard_barred
from boardrules.planetaire._rules.suites import due_before

# Moves are made once, and found by a card's index.
_DRAW_ONLY = (Draw(),)
_DRAW_EITHER = (Draw(), DrawDiscard())
_DEAL = (Deal(),)
_PASS = Pass()
_LAY = tuple(map(Lay, CARDS))
_DISCARD = tuple(map(Discard, CARDS))
_FORFEIT = {index: Forfeit(CARDS[index]) for index in MOONS}
_DISCARD_WITH = {index: Discard(LOSE_MOON, CARDS[index]) for index in MOONS}

# Sieves, by whether each of two places is open.
_OPEN = [(first, second) for first in (False, True) for second in (False, True)]
_LAYABLE = {
    (asteroids, comets): all_but(
        card
        for card in CARDS
        if (asteroids and card.row is Row.ASTEROIDS) or (comets and card.row is Row.COMETS)
    )
    for asteroids, comets in _OPEN
}
_OPEN_PLANETS = {
    (inner, outer): pile(p for p in PLANETS if (inner if p.zone is Zone.INNER else outer))
    for inner, outer in _OPEN
}
_HELD_PLANETS = {key: all_but(cards_in(planets)) for key, planets in _OPEN_PLANETS.items()}
_FITS = [all_but([p, PLANET_X, *SUITES[p], *(MOON_WILDS if SUITES[p] else ())]) for p in PLANETS]
_OWN_MOONS = [all_but(SUITES[planet]) for planet in PLANETS]
_MOON_WILDS = all_but(MOON_WILDS)
_SUITE_SIZE = [1 + len(SUITES[planet]) for planet in PLANETS]


def list_moves(state: State, seat: int) -> tuple[Move, ...]:
    phase = state._phase
    if phase is PLAY:
        return _plays(state, seat)
    if phase is DRAW:
        return _DRAW_ONLY if discard_barred(state) else _DRAW_EITHER
    if phase is FORFEIT:
        return tuple([_FORFEIT[moon] for moon in faces_in(moons_in(state._hands[seat]))])
    return _DEAL


def _plays(state: State, seat: int) -> tuple[Move, ...]:
    """Suites, lays, replacements, pick-ups and then discards."""
    hand = state._hands[seat]
    faces = faces_in(hand)
    inner, outer, asteroids, comets = state._tables[seat]
    moves: list[Move] = []

    zones = inner.is_open, outer.is_open
    has_wild = PLANET_X.index in faces
    for planet in _OPEN_PLANETS[zones] if has_wild else faces.translate(None, _HELD_PLANETS[zones]):
        usable = hand.translate(None, _FITS[planet])
        if len(usable) >= _SUITE_SIZE[planet] and not (
            state._match.players == 1 and due_before(CARDS[planet], state._match.tours[seat])
        ):
            moves += _suites_from(planet, usable)

    for card in faces.translate(None, _LAYABLE[asteroids.is_open, comets.is_open]):
        moves.append(_LAY[card])
    for replace in inner.replaces + outer.replaces:
        if replace.card.index in faces:
            moves.append(replace)
    moves += asteroids.takes + comets.takes

    for card in faces:
        moves.append(_DISCARD[card])
    if LOSE_MOON.index in faces:
        for moon in moons_in(faces):
            moves.append(_DISCARD_WITH[moon])
    if not hand:
        moves.append(_PASS)
    return tuple(moves)


@lru_cache(maxsize=8192)
def _suites_from(planet: int, cards: Pile) -> tuple[LaySuite, ...]:
    """Every suite of `planet` that can be made from `cards`, all of which could be in one."""
    moons = faces_in(cards).translate(None, _OWN_MOONS[planet])
    wilds = cards.translate(None, _MOON_WILDS)
    fillings = dict.fromkeys(combinations(moons + wilds, _SUITE_SIZE[planet] - 1))
    leads = [lead for lead in (planet, PLANET_X.index) if lead in cards]
    return tuple([_suite(planet, (lead, *filling)) for lead in leads for filling in fillings])


@lru_cache(maxsize=2048)
def _suite(planet: int, cards: tuple[int, ...]) -> LaySuite:
    return LaySuite(CARDS[planet], cards_in(bytes(cards)))
