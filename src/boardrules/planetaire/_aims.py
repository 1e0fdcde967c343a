"""What a bot is after, and what each card is worth to it."""

from functools import lru_cache
from itertools import accumulate
from math import sqrt
from typing import Final

from attrs import frozen

from boardrules.planetaire._cards import CARDS, PLANET_OF, PLANET_X, PLANETS, Card, Kind, Row, Zone
from boardrules.planetaire._options import partner_of, side_of
from boardrules.planetaire._rules import due_before
from boardrules.planetaire._state import Match, State
from boardrules.planetaire._table import (
    RECIPES,
    SLOT,
    Pile,
    Sieve,
    cards_in,
    deck_of,
    moon_wilds_in,
    only,
    pile,
)

# Which suites a bot is after, and how near it is to winning. Weights come from self-play.


_EFFORT = (0.35, 0.35, 0.85, 1.2, 1.0, 1.0, 1.0, 1.0, 0.55)
"""Roughly the rounds that each planet costs, outward from the Sun."""
_LAST_IN_ZONE = {Zone.INNER: 0.85, Zone.OUTER: 0.5}
"""A zone's last planet costs more, since no other will do."""
_ANY_SUITE = {Zone.INNER: 0.1, Zone.OUTER: 0.05}
"""What filling a zone is worth even with a Retro-Tour, where the best new planet is worth 1."""
_ANY_SUITE_IN_A_HURRY = 3.0
_LEAST_GAIN = 0.02
_PATIENCE = 30
"""Once each player has had this many turns, a bot ends the round in any way that it can."""
_LOW_STOCK = 20
_PER_ROUND_AHEAD, _PER_POINT_AHEAD = 0.76, 0.0047
_SOLITAIRE_RISK = 0.03
"""The chance of running out of cards, for each round still needed."""
_NOTHING = -1


@frozen(eq=False)
class Aim:
    """What a seat wants in one zone."""

    goals: tuple[tuple[int, float, bool], ...]
    """Each planet worth laying, best first: its index, what it gains, and whether it is new."""
    best: float
    """What the zone still has to offer."""
    progress: float
    """The part of `best` that would advance the Tour."""


def in_a_hurry(state: State) -> bool:
    players = state._match.players
    return len(state._stock) < _LOW_STOCK if players == 1 else state._turn > _PATIENCE * players


def aims_of(state: State, seat: int) -> tuple[Aim, Aim]:
    """The seat's aims in the inner zone and in the outer."""
    match, (inner, outer, _, _) = state._match, state._tables[seat]
    tour = match.tours[seat]
    if match.rules.teams and (partner := partner_of(seat, match.rules)) is not None:
        partners = [place.planet for place in state._tables[partner]]
        tour += tuple(p for p in partners if p and p not in (inner.planet, outer.planet))
    return _aims(
        pile(tour),
        inner.planet.index if inner.planet else _NOTHING,
        outer.planet.index if outer.planet else _NOTHING,
        match.players == 1,
        in_a_hurry(state),
        match.rules.planets_to_win,
    )


@lru_cache(maxsize=4096)
def _aims(
    toured: Pile, inner: int, outer: int, solitaire: bool, hurried: bool, to_win: int
) -> tuple[Aim, Aim]:
    gains = _gains(toured, solitaire, to_win)

    def aim(zone: Zone, laid: int) -> Aim:
        own = {planet: gain for planet, gain in gains.items() if PLANETS[planet].zone is zone}
        filling = _ANY_SUITE[zone] + hurried * _ANY_SUITE_IN_A_HURRY if laid == _NOTHING else 0.0
        secured = own.get(laid, 0.0)
        goals = [(planet, gain - secured + filling, gain > 0) for planet, gain in own.items()]
        goals.sort(key=lambda goal: -goal[1])
        progress = 0.0 if secured else max(own.values())
        return Aim(tuple(g for g in goals if g[1] > _LEAST_GAIN), progress + filling, progress)

    return aim(Zone.INNER, inner), aim(Zone.OUTER, outer)


@lru_cache(maxsize=1024)
def _gains(toured: Pile, solitaire: bool, to_win: int) -> dict[int, float]:
    """How much nearer each planet that may be laid brings the Grand Tour, from 0 to 1."""
    tour = cards_in(toured)
    gains = {
        planet.index: _distance(tour, to_win) - _distance((*tour, planet), to_win)
        for planet in PLANETS
        if not (solitaire and due_before(planet, tour))
    }
    most = max(gains.values()) or 1.0
    return {planet: gain / most for planet, gain in gains.items()}


@lru_cache(maxsize=4096)
def _distance(tour: tuple[Card, ...], to_win: int) -> float:
    """Roughly the rounds still needed, with the easiest share of the planets between the zones.

    The zones advance together, so the slower counts most.
    """
    inner, outer = (_efforts(zone, tour) for zone in Zone)
    needed = max(to_win - len(set(tour)), 0)
    return min(
        sqrt(effort * effort + outer[needed - count] * outer[needed - count])
        for count, effort in enumerate(inner)
        if 0 <= needed - count < len(outer)
    )


def _efforts(zone: Zone, tour: tuple[Card, ...]) -> list[float]:
    """What it costs to add no planet of `zone` to `tour`, or one, and so on up to all."""
    left = [_EFFORT[p.index] for p in PLANETS if p.zone is zone and p not in tour]
    *some, _ = accumulate(sorted(left), initial=0.0)
    *_, every = accumulate(left, initial=0.0)
    return [*some, every and every + _LAST_IN_ZONE[zone]]


def winning_chance(match: Match, seat: int) -> float:
    """An estimate between rounds, against the strongest rival."""
    if match.outcome:
        winners = match.outcome.winners
        return len(side_of(seat, match.rules)) / len(winners) if seat in winners else 0.0
    own = _distance(match.tours[seat], match.rules.planets_to_win)
    if match.players == 1:
        return 1 - _SOLITAIRE_RISK * own

    def lead_over(rival: int) -> float:
        theirs = _distance(match.tours[rival], match.rules.planets_to_win)
        points = match.scores[seat] - match.scores[rival]
        both = own + theirs
        return _PER_ROUND_AHEAD * (theirs - own) / sqrt(both) + _PER_POINT_AHEAD * points / both

    lead = min(map(lead_over, rivals_of(seat, match)))
    return 0.5 + 0.5 * lead / sqrt(1 + lead * lead)


def rivals_of(seat: int, match: Match) -> list[int]:
    side = side_of(seat, match.rules)
    return [other for other in range(match.players) if other not in side]


# What parting with a card costs a bot: its use to the bot, and its use to the next player.


# Worths are in the unit of an `Aim`: the best new planet is 1.
_WILD = 0.5
_FOR_AN_OPEN_ROW = 0.1
_REACH = 0.13
"""The chance that a given unseen card comes in time."""
_NEXT_BEST_SUITE = 0.4
"""Only one suite fits in a zone, so each counts this much of the likelier one before it."""
_PLANET_X_WILL_DO = 0.9
_WILD_DESERVED = 0.25
"""A suite deserves wilds if it gains this much of what the other zone has to offer."""
_GIFT_OF_PLANET, _GIFT_OF_MOON, _GIFT_FOR_ROW = 0.07, 0.021, 0.015
_GIFT_IF_TOURED = 1 / 3
_GIFT_PER_CARD_SEEN = 3
"""A suite whose cards the rival was seen to pick up is that much likelier to be their aim."""

X: Final = PLANET_X.index
_PLANET_OF = {card.index: planet.index for card, planet in PLANET_OF.items()}
_outside_suites = only(card for card in CARDS if card.row or card is PLANET_X)
_BODY_SLOT = {c.index: SLOT[c.row] for c in CARDS if c.row and c.kind is not Kind.MOON_WILD}


def deserves_wilds(gain: float, other_zone: Aim) -> bool:
    return gain >= _WILD_DESERVED * other_zone.best


def worths(state: State, seat: int, hand: Pile, just: int | None = None) -> dict[int, float]:
    """The seat's own use for each face in `hand`, or a quicker answer that holds for `just` one."""
    worth = dict.fromkeys(hand, 0.0)
    table, rows_served = state._tables[seat], []
    for card in _outside_suites(hand):
        slot = _BODY_SLOT.get(card)
        if slot is None:
            worth[card] = _WILD
        elif table[slot].is_open and slot not in rows_served:
            worth[card] = _FOR_AN_OPEN_ROW
            rows_served.append(slot)
    if just is None or just in _PLANET_OF:
        _add_suites(worth, state, seat, hand, None if just is None else _PLANET_OF[just])
    return worth


def _add_suites(
    worth: dict[int, float], state: State, seat: int, hand: Pile, just: int | None
) -> None:
    _, _, asteroids, comets = state._tables[seat]
    deck, gone = deck_of(state._match.rules), state._discards
    for inner, outer, _, _ in state._tables:
        gone += inner.cards + outer.cards
    wilds = len(moon_wilds_in(hand + asteroids.cards + comets.cards))
    unseen_wilds = len(moon_wilds_in(deck)) - wilds - len(moon_wilds_in(gone))
    has_x, live_x = X in hand, deck.count(X) - gone.count(X)
    inner_aim, outer_aim = aims_of(state, seat)
    for aim, other in ((outer_aim, inner_aim), (inner_aim, outer_aim)):
        prospects = []
        for planet, gain, _ in aim.goals:
            if (just is None or planet == just) and (held := RECIPES[planet].own_cards_in(hand)):
                short, lacking_in, singles = _holding(planet, held)
                outs = len(lacking_in(deck)) - len(lacking_in(gone)) + unseen_wilds
                leads = deck.count(planet) - gone.count(planet) + live_x
                if deserves_wilds(gain, other):
                    odds = _odds(planet in held, has_x, leads, short - wilds, outs)
                else:
                    odds = _odds(planet in held, False, leads, short, outs)
                prospects.append((gain * odds[0], gain, planet, singles, odds))
        share = 1.0
        for _, gain, planet, singles, (_, on_planet, on_moon) in sorted(prospects, reverse=True):
            for card in singles:
                worth[card] = share * gain * (on_planet if card == planet else on_moon)
            share *= _NEXT_BEST_SUITE


@lru_cache(maxsize=2048)
def _holding(planet: int, held: Pile) -> tuple[int, Sieve, Pile]:
    """How many moons are lacking, a sieve for them, and the cards of which there is no spare."""
    lacking = RECIPES[planet].lacking(cards_in(held))
    return len(lacking), only(lacking), bytes(card for card in held if held.count(card) == 1)


@lru_cache(maxsize=8192)
def _odds(has_planet: bool, has_x: bool, leads: int, short: int, outs: int) -> tuple[float, ...]:
    """The chance of completing a suite, and how much of it hangs on its planet and on one moon."""
    another_lead = _PLANET_X_WILL_DO if has_x else _at_least(1, leads - has_planet)
    lead, moons = 1.0 if has_planet else another_lead, _at_least(short, outs)
    return lead * moons, (1 - another_lead) * moons, lead * (moons - _at_least(short + 1, outs + 1))


@lru_cache(maxsize=512)
def _at_least(needed: int, outs: int) -> float:
    """The chance that `needed` of `outs` unseen cards come in time."""
    if needed <= 0 or outs < needed:
        return float(needed <= 0)
    return _REACH * _at_least(needed - 1, outs - 1) + (1 - _REACH) * _at_least(needed, outs - 1)


def discard_costs(state: State, seat: int) -> dict[int, float]:
    """The seat's own use for each face in its hand, and the harm if the next player took it."""
    costs, match = worths(state, seat, state._hands[seat]), state._match
    # Holding back what others need is what stalls a round, so it stops when the round drags.
    if match.players > 1 and match.rules.draw_from_discard and not in_a_hurry(state):
        rival = (seat + state._direction) % match.players
        _, _, asteroids, comets = state._tables[rival]
        gifts = _gifts(
            aims_of(state, rival), state._known[rival], asteroids.is_open, comets.is_open
        )
        for card in costs:
            costs[card] += gifts[card]
    return costs


@lru_cache(maxsize=2048)
def _gifts(aims: tuple[Aim, Aim], known: Pile, asteroids: bool, comets: bool) -> tuple[float, ...]:
    """Each card's likely use to a rival with these aims, known cards and open rows."""
    gifts = [0.0] * len(CARDS)
    for aim in aims:
        choices = sum(is_new for _, _, is_new in aim.goals)
        for planet, gain, is_new in aim.goals:
            recipe = RECIPES[planet]
            use = gain / choices if is_new else gain * _GIFT_IF_TOURED
            use *= 1 + _GIFT_PER_CARD_SEEN * len(recipe.own_cards_in(known))
            gifts[planet] = use * _GIFT_OF_PLANET * (1 if len(recipe.moons) > 1 else 1.7)
            for moon in recipe.moons:
                gifts[moon.index] = use * _GIFT_OF_MOON
    for card in known:
        gifts[card] = 0.0
    for card, slot in _BODY_SLOT.items():
        gifts[card] = _GIFT_FOR_ROW * (asteroids if slot == SLOT[Row.ASTEROIDS] else comets)
    return tuple(gifts)
