"""What each card in a hand is worth keeping, from what its seat can see."""

from functools import lru_cache
from math import comb
from typing import Final, NamedTuple, TypeAlias

from boardrules.planetaire._cards import (
    CARDS,
    MOON_WILDS,
    PLANET_X,
    PLANETS,
    SUITES,
    Card,
    Row,
    Zone,
)
from boardrules.planetaire._piles import Pile, all_but, pile
from boardrules.planetaire._places import Place
from boardrules.planetaire._state import State
from boardrules.planetaire._suites import due_before

K = dict(
    reach=0.3,
    inner=0.3,
    inner_retro=0.12,
    retro=0.05,
    pluto=0.6,
    row=0.12,
    take=0.04,
    patience=40,
    bail=24,
    solo_retro=0.5,
    danger=0.0,
    spare=0.3,
    wild=0.5,
    lose=0.02,
)

X: Final = PLANET_X.index
NOT_WILDS: Final = all_but(MOON_WILDS)
NOT_OF: Final = tuple(all_but([planet, *SUITES[planet]]) for planet in PLANETS)
MOON_COUNT: Final = tuple(len(SUITES[planet]) for planet in PLANETS)
_WILD_COPIES = sum(wild.copies for wild in MOON_WILDS)

Goals: TypeAlias = tuple[tuple[int, float], ...]
"""Planets by index, each with what its suite would be worth on the table, best first."""


class Aims(NamedTuple):
    inner: Goals
    outer: Goals
    new: Pile
    """The planets that would join the Tour."""


def aims_of(state: State, seat: int) -> Aims:
    match = state.match
    solitaire = match.players == 1
    if solitaire:
        hurried = len(state.stock) < K["bail"]
    else:
        hurried = state.turn > K["patience"] * match.players
    tour = match.tours[seat]
    if match.rules.teams:
        tour += tuple(place.planet for place in state.tables[seat ^ 2][:2] if place.planet)
    return _aims(tour, solitaire, hurried)


@lru_cache(maxsize=4096)
def _aims(tour: tuple[Card, ...], solitaire: bool, hurried: bool) -> Aims:
    allowed = [planet for planet in PLANETS if not (solitaire and due_before(planet, tour))]
    new = [planet for planet in allowed if planet not in tour]

    def goals(zone: Zone, fresh: float, retro: float) -> Goals:
        if not any(planet.zone is zone for planet in new):
            retro = fresh * 0.5
        elif hurried:
            retro = fresh * 0.9
        worths = [
            (p.index, fresh * (1 + 0.02 * MOON_COUNT[p.index]) if p in new else retro)
            for p in allowed
            if p.zone is zone
        ]
        return tuple(sorted(worths, key=lambda goal: -goal[1]))

    retro = K["solo_retro"] if solitaire else K["retro"]
    return Aims(
        goals(Zone.INNER, K["inner"], K["inner_retro"]), goals(Zone.OUTER, 1.0, retro), pile(new)
    )


@lru_cache(maxsize=4096)
def better_than(goals: Goals, laid: Card | None) -> tuple[tuple[int, float], ...]:
    """The goals that would clearly improve on the `laid` planet, each with its gain."""
    floor = dict(goals).get(laid.index, 0.0) if laid else 0.0
    return tuple((planet, worth - floor) for planet, worth in goals if worth > floor * 1.1)


def keep_worths(state: State, seat: int, hand: Pile, aims: Aims) -> dict[int, float]:
    """What the seat loses by parting with each face in `hand`."""
    inner, outer, asteroids, comets = state.tables[seat]
    gone = state.discards + b"".join([p.cards for table in state.tables for p in table])
    wilds = len((hand + asteroids.cards + comets.cards).translate(None, NOT_WILDS))
    live_wilds = _WILD_COPIES - len((gone + hand).translate(None, NOT_WILDS))
    has_x = X in hand
    live_x = 2 - gone.count(X)
    worths = dict.fromkeys(hand, 0.0)
    for place, goals, spare in (
        (outer, aims.outer, wilds),
        (inner, aims.inner, wilds if outer.planet else 0),
    ):
        prospects = []
        for planet, gain in better_than(goals, place.planet):
            if held := hand.translate(None, NOT_OF[planet]):
                has_planet, moons, lacking = _holding(planet, held)
                short = MOON_COUNT[planet] - len(moons)
                outs = 2 * short - len(gone.translate(None, lacking)) + live_wilds
                leads = 2 - gone.count(planet) + live_x
                chance, of_planet, of_moon = _odds(has_planet, has_x, leads, short - spare, outs)
                prospects.append(
                    (gain * chance, gain * of_planet, gain * of_moon, planet, has_planet, moons)
                )
        prospects.sort(reverse=True)
        share = 1.0
        for _, of_planet, of_moon, planet, has_planet, moons in prospects:
            if has_planet:
                worths[planet] = share * of_planet
            for moon in moons:
                worths[moon] = share * of_moon
            share = K["spare"] + (share - K["spare"]) * 0.5
    previous = -1
    for card in hand:
        if card >= _FIRST_SMALL:
            if card == X or card not in NOT_WILDS:
                worths[card] = K["wild"]
            elif row := CARDS[card].row:
                worths[card] = (
                    K["row"] if wants_body(asteroids if row is Row.ASTEROIDS else comets) else 0.0
                )
        elif card == previous:
            worths[card] = 0.0
        previous = card
    return worths


_FIRST_SMALL = min(card.index for card in CARDS if card.row)


def wants_body(row: Place) -> bool:
    return row.is_open or bool(row.takes)


@lru_cache(maxsize=4096)
def _holding(planet: int, held: Pile) -> tuple[bool, Pile, Pile]:
    moons = SUITES[PLANETS[planet]]
    return (
        planet in held,
        pile(moon for moon in moons if moon.index in held),
        all_but(moon for moon in moons if moon.index not in held),
    )


@lru_cache(maxsize=8192)
def _odds(
    has_planet: bool, has_x: bool, leads: int, short: int, outs: int
) -> tuple[float, float, float]:
    """The chance of completing a suite, and how much of it hangs on its planet and on one moon."""
    other_lead = 0.9 if has_x else _at_least(1, leads - has_planet)
    lead = 1.0 if has_planet else other_lead
    moons = _at_least(short, outs)
    return lead * moons, (1 - other_lead) * moons, lead * (moons - _at_least(short + 1, outs + 1))


def _at_least(needed: int, outs: int) -> float:
    q = K["reach"]
    return sum(
        comb(outs, n) * q**n * (1 - q) ** (outs - n) for n in range(max(needed, 0), outs + 1)
    )
