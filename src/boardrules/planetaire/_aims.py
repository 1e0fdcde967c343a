"""What parting with a card costs a bot: its use to the bot, and its use to the next player."""

from functools import lru_cache
from typing import Final

from boardrules.planetaire._cards import CARDS, PLANET_OF, PLANET_X, Kind, Row
from boardrules.planetaire._model.piles import Pile, Sieve, cards_in, deck_of, moon_wilds_in, only
from boardrules.planetaire._model.suites import RECIPES
from boardrules.planetaire._state import State
from boardrules.planetaire._table import SLOT
from boardrules.planetaire._tactics.aims import Aim, aims_of, in_a_hurry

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
