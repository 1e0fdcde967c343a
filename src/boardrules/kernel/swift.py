"""What parting with a card costs: its use to the mover, and its use to the next player."""

from math import comb
from typing import Annotated, Final

from boardrules.kernel.cards import LARGEST_SUITE
from boardrules.kernel.compiling import compiled
from boardrules.kernel.game import Game, room_in_row, seat_after
from boardrules.planetaire._batch.model.cards import (
    AREA_OF,
    ASTEROIDS,
    BELONGS_IN,
    COMETS,
    FACES,
    INNER,
    MOON_WILDS,
    MOONS_OF,
    OUTER,
    PLANET_COUNT,
    PLANET_OF,
    PLANET_X,
    WILDS,
)
from boardrules.planetaire._batch.model.piles import Cards, how_many, new_cards
from boardrules.planetaire._batch.swift.aims import Aims, find_aims, in_a_hurry, new_aims
from boardrules.planetaire._batch.tools.bits import count, each, has, lowest
from boardrules.planetaire._batch.tools.records import (
    Array,
    constant_rows,
    copy_into,
    on_stack,
    record,
)

# Worths are in the unit of `Aims`, where the best new planet is 1.
_WILD: Final = 0.5
_FOR_AN_OPEN_ROW: Final = 0.1
_REACH = 0.13
"""The chance that a given unseen card comes in time."""
_NEXT_BEST_SUITE: Final = 0.4
"""Only one suite fits in a zone, so each counts this much of the likelier one before it."""
_PLANET_X_WILL_DO: Final = 0.9
_WILD_DESERVED: Final = 0.25
"""A suite deserves wilds if it gains this much of what the other zone has to offer."""
_GIFT_OF_PLANET, _GIFT_OF_MOON, _GIFT_FOR_ROW = 0.08, 0.021, 0.015
_GIFT_IF_TOURED: Final = 1 / 3
_GIFT_PER_CARD_SEEN: Final = 3
"""A suite whose cards the rival was seen to pick up is that much likelier to be their aim."""

_MOST_OUTS: Final = 40
_ODDS: Final = constant_rows(
    [
        sum(comb(outs, n) * _REACH**n * (1 - _REACH) ** (outs - n) for n in range(needed, outs + 1))
        for outs in range(_MOST_OUTS + 1)
    ]
    for needed in range(LARGEST_SUITE + 1)
)


@record
class Worths:
    of: Annotated[Array[float], FACES]
    """By face, for the faces of one hand."""


@record
class _Prospects:
    """By planet: what its suite is likely to gain, and how much hangs on its planet and a moon."""

    expected: Annotated[Array[float], PLANET_COUNT]
    on_planet: Annotated[Array[float], PLANET_COUNT]
    on_moon: Annotated[Array[float], PLANET_COUNT]


new_worths, _new_prospects = on_stack(Worths), on_stack(_Prospects)


@compiled
def deserves_wilds(aims: Aims, planet: int) -> bool:
    return aims.gain[planet] >= _WILD_DESERVED * aims.best[OUTER - AREA_OF[planet]]


@compiled
def cheapest(worths: Worths, faces: int) -> int:
    best = lowest(faces)
    for card in each(faces):
        best = card if worths.of[card] < worths.of[best] else best
    return best


@compiled
def _at_least(needed: int, outs: int) -> float:
    """The chance that `needed` of `outs` unseen cards come in time."""
    return _ODDS[max(needed, 0)][min(max(outs, 0), _MOST_OUTS)]


@compiled
def _count_live_cards(game: Game, live: Cards) -> None:
    """The copies of each face that are neither discarded nor in a suite."""
    copy_into(live, game.rules.deck)
    for place in range(game.discards.size):
        live.counts[game.discards.cards[place]] -= 1
    for seat in range(game.players):
        for zone in range(INNER, OUTER + 1):
            suite = game.seats[seat].table[zone]
            for slot in range(suite.size):
                live.counts[suite.cards[slot]] -= 1


@compiled
def _weigh_suites(game: Game, aims: Aims, hand: Cards, planets: int, odds: _Prospects) -> None:
    live, table = new_cards(), game.seats[game.mover].table
    _count_live_cards(game, live)
    wilds = how_many(hand, MOON_WILDS)
    wilds += count((table[ASTEROIDS].faces | table[COMETS].faces) & MOON_WILDS)
    unseen_wilds = how_many(live, MOON_WILDS) - wilds
    for planet in each(planets):
        lacking, gets_wilds = MOONS_OF[planet] & ~hand.faces, deserves_wilds(aims, planet)
        short, outs = count(lacking) - gets_wilds * wilds, how_many(live, lacking) + unseen_wilds
        has_planet = has(hand.faces, planet)
        another_lead = _at_least(1, live.counts[planet] + live.counts[PLANET_X] - has_planet)
        if gets_wilds and has(hand.faces, PLANET_X):
            another_lead = _PLANET_X_WILL_DO
        lead = 1.0 if has_planet else another_lead
        gain, moons = aims.gain[planet], _at_least(short, outs)
        odds.expected[planet] = gain * lead * moons
        odds.on_planet[planet] = gain * (1 - another_lead) * moons
        odds.on_moon[planet] = gain * lead * (moons - _at_least(short + 1, outs + 1))


@compiled
def find_worths(game: Game, aims: Aims, hand: Cards, worths: Worths) -> None:
    """The mover's own use for each face of `hand`. A spare copy for a suite is worth nothing."""
    planets = 0
    for card in each(hand.faces):
        worths.of[card] = _WILD * has(WILDS, card)
        planets |= PLANET_OF[card]
    for row in range(ASTEROIDS, COMETS + 1):
        bodies = hand.faces & BELONGS_IN[row] & ~WILDS
        if bodies and room_in_row(game, game.mover, row):
            worths.of[lowest(bodies)] = _FOR_AN_OPEN_ROW
    planets &= aims.goals
    odds = _new_prospects()
    _weigh_suites(game, aims, hand, planets, odds)
    for planet in each(planets):
        share = 1.0
        for other in each(planets & BELONGS_IN[AREA_OF[planet]]):
            share *= _NEXT_BEST_SUITE if odds.expected[other] > odds.expected[planet] else 1.0
        for moon in each(hand.faces & MOONS_OF[planet]):
            worths.of[moon] = share * odds.on_moon[planet] * (hand.counts[moon] == 1)
        worths.of[planet] = share * odds.on_planet[planet] * (hand.counts[planet] == 1)


@compiled
def add_gifts(game: Game, worths: Worths) -> None:
    """Add to each card of the mover's hand the harm if the next player took it."""
    # Holding back what others need is what stalls a round, so it stops when the round drags.
    if game.players == 1 or not game.rules.draw_from_discard or in_a_hurry(game):
        return
    rival, aims = seat_after(game, game.mover, game.direction), new_aims()
    find_aims(game, rival, aims)
    known = game.seats[rival].known.faces
    cards = game.seats[game.mover].hand.faces & ~known
    for planet in each(aims.goals):
        suite = MOONS_OF[planet] | 1 << planet
        if cards & suite:
            choices = count(aims.goals & aims.new & BELONGS_IN[AREA_OF[planet]])
            use = aims.gain[planet] * (1 / choices if has(aims.new, planet) else _GIFT_IF_TOURED)
            use *= 1 + _GIFT_PER_CARD_SEEN * count(known & suite)
            for card in each(cards & suite):
                worths.of[card] += use * (_GIFT_OF_PLANET if card == planet else _GIFT_OF_MOON)
    for row in range(ASTEROIDS, COMETS + 1):
        for card in each(cards & BELONGS_IN[row] if room_in_row(game, rival, row) else 0):
            worths.of[card] += _GIFT_FOR_ROW
