"""What a bot is after, what each card is worth to it, and how near it is to winning."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import exp, hypot, sqrt
from typing import Final

from attrs import frozen

from ._cards import CARDS, PLANET_OF, PLANET_X, PLANETS, WILDS, Card, Kind, Row, Zone
from ._house import transfers_of
from ._moves import Discard, Draw, DrawDiscard, HouseMove, Move
from ._options import partner_of, side_of
from ._rules import due_before
from ._state import Match, State
from ._table import (
    DISCARDS,
    PILE_OF,
    RECIPES,
    SLOT,
    STOCK,
    Pile,
    Sieve,
    Spot,
    Transfer,
    cards_in,
    deck_of,
    moon_wilds_in,
    only,
    pile,
    without,
)
from ._views import View, view_of
from ._weights import WEIGHTS, Weights

_ANY_SUITE = {Zone.INNER: WEIGHTS.any_inner_suite, Zone.OUTER: WEIGHTS.any_outer_suite}
_NOTHING = -1
_HOPELESS = 100
"""A cap on the logarithm of the odds against, since a variant's points could overflow it."""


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
    if players == 1:
        return len(state._stock) < WEIGHTS.low_stock
    return state._turn > WEIGHTS.patience * players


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
        filling = (laid == _NOTHING) * (_ANY_SUITE[zone] + hurried * WEIGHTS.any_suite_in_a_hurry)
        secured = own.get(laid, 0.0)
        goals = [(planet, gain - secured + filling, gain > 0) for planet, gain in own.items()]
        goals.sort(key=lambda goal: -goal[1])
        progress = 0.0 if secured else max(own.values())
        worthwhile = tuple(goal for goal in goals if goal[1] > WEIGHTS.least_gain)
        return Aim(worthwhile, progress + filling, progress)

    return aim(Zone.INNER, inner), aim(Zone.OUTER, outer)


@lru_cache(maxsize=1024)
def _gains(toured: Pile, solitaire: bool, to_win: int) -> dict[int, float]:
    """How much nearer each planet that may be laid brings the Grand Tour, from 0 to 1."""
    tour = cards_in(toured)
    gains = {
        planet.index: rounds_needed(tour, to_win) - rounds_needed((*tour, planet), to_win)
        for planet in PLANETS
        if not (solitaire and due_before(planet, tour))
    }
    most = max(gains.values()) or 1.0
    return {planet: gain / most for planet, gain in gains.items()}


@lru_cache(maxsize=4096)
def rounds_needed(tour: tuple[Card, ...], to_win: int, weights: Weights = WEIGHTS) -> float:
    """Roughly the rounds still needed, with the easiest share of the planets between the zones.

    The zones advance together, so the slower counts most.
    """
    inner, outer = _efforts(tour, weights)
    needed = max(to_win - len(set(tour)), 0)
    return min(
        hypot(effort, outer[needed - count])
        for count, effort in enumerate(inner)
        if 0 <= needed - count < len(outer)
    )


@lru_cache(maxsize=1024)
def _efforts(tour: tuple[Card, ...], weights: Weights) -> list[list[float]]:
    """For each zone, what it costs to add none of its planets to `tour`, or one, and so on."""
    outward = (
        *(weights.effort_with_no_moon,) * 2,
        *(weights.effort_of_earth, weights.effort_of_mars),
        *(1.0, 1.0, 1.0, 1.0, weights.effort_of_pluto),
    )
    efforts = []
    for zone, last in zip(
        Zone, (weights.last_inner_planet, weights.last_outer_planet), strict=True
    ):
        left = sorted(outward[p.index] for p in PLANETS if p.zone is zone and p not in tour)
        *some, every = accumulate(left, initial=0.0)
        efforts.append([*some, every and every + last])
    return efforts


def winning_chance(match: Match, seat: int) -> float:
    """An estimate between rounds. A lead counts for more as the end comes nearer."""
    rounds = {s: rounds_needed(match.tours[s], match.rules.planets_to_win) for s in match.playing}
    if match.players == 1:
        return 1 - WEIGHTS.solitaire_risk * rounds[seat]
    usual = sum(rounds.values()) / len(rounds)

    def odds_on(other: int) -> float:
        behind = (rounds[seat] - rounds[other]) / sqrt(usual)
        points = (match.scores[other] - match.scores[seat]) / usual
        lead = WEIGHTS.per_round_ahead * behind + WEIGHTS.per_point_ahead * points
        return exp(min(lead, _HOPELESS))

    return len(side_of(seat, match.rules)) / sum(map(odds_on, rounds))


def rivals_of(seat: int, match: Match) -> list[int]:
    side = side_of(seat, match.rules)
    return [other for other in match.playing if other not in side]


# What parting with a card costs a bot: its use to the bot, and its use to the next player.


X: Final = PLANET_X.index
_PLANET_OF = {card.index: planet.index for card, planet in PLANET_OF.items()}
_outside_suites = only(card for card in CARDS if card.row or card is PLANET_X)
_BODY_SLOT = {c.index: SLOT[c.row] for c in CARDS if c.row and c.kind is not Kind.MOON_WILD}


def deserves_wilds(gain: float, other_zone: Aim) -> bool:
    return gain >= WEIGHTS.wild_deserved * other_zone.best


def worths(state: State, seat: int, hand: Pile, just: int | None = None) -> dict[int, float]:
    """The seat's own use for each face in `hand`, or a quicker answer that holds for `just` one."""
    worth = dict.fromkeys(hand, 0.0)
    table, rows_served = state._tables[seat], []
    for card in _outside_suites(hand):
        slot = _BODY_SLOT.get(card)
        if slot is None:
            worth[card] = WEIGHTS.wild
        elif table[slot].is_open and slot not in rows_served:
            worth[card] = WEIGHTS.for_an_open_row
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
            share *= WEIGHTS.next_best_suite


@lru_cache(maxsize=2048)
def _holding(planet: int, held: Pile) -> tuple[int, Sieve, Pile]:
    """How many moons are lacking, a sieve for them, and the cards of which there is no spare."""
    lacking = RECIPES[planet].lacking(cards_in(held))
    return len(lacking), only(lacking), bytes(card for card in held if held.count(card) == 1)


@lru_cache(maxsize=8192)
def _odds(has_planet: bool, has_x: bool, leads: int, short: int, outs: int) -> tuple[float, ...]:
    """The chance of completing a suite, and how much of it hangs on its planet and on one moon."""
    another_lead = WEIGHTS.planet_x_will_do if has_x else at_least(1, leads - has_planet)
    lead, moons = 1.0 if has_planet else another_lead, at_least(short, outs)
    return lead * moons, (1 - another_lead) * moons, lead * (moons - at_least(short + 1, outs + 1))


@lru_cache(maxsize=512)
def at_least(needed: int, outs: int, reach: float = WEIGHTS.reach) -> float:
    """The chance that `needed` of `outs` unseen cards come in time."""
    if needed <= 0 or outs < needed:
        return float(needed <= 0)
    if_one_comes, if_not = at_least(needed - 1, outs - 1, reach), at_least(needed, outs - 1, reach)
    return reach * if_one_comes + (1 - reach) * if_not


def discard_costs(state: State, seat: int) -> dict[int, float]:
    """The seat's own use for each face in its hand, and the harm if the next player took it."""
    costs = worths(state, seat, state._hands[seat])
    if _holds_back(state):
        gifts = _gifts_to(state, _next_player(state, seat))
        for card in costs:
            costs[card] += gifts[card]
    return costs


def _holds_back(state: State) -> bool:
    """Holding back what others need is what stalls a round, so it stops when the round drags."""
    match = state._match
    return match.players > 1 and match.rules.draw_from_discard and not in_a_hurry(state)


def _next_player(state: State, seat: int) -> int:
    match = state._match
    seat = (seat + state._direction) % match.players
    return _next_player(state, seat) if seat in match.resigned else seat


def _gifts_to(state: State, seat: int) -> tuple[float, ...]:
    _, _, asteroids, comets = state._tables[seat]
    return _gifts(aims_of(state, seat), state._known[seat], asteroids.is_open, comets.is_open)


@lru_cache(maxsize=2048)
def _gifts(aims: tuple[Aim, Aim], known: Pile, asteroids: bool, comets: bool) -> tuple[float, ...]:
    """Each card's likely use to a rival with these aims, known cards and open rows."""
    gifts = [0.0] * len(CARDS)
    for aim in aims:
        choices = sum(is_new for _, _, is_new in aim.goals)
        for planet, gain, is_new in aim.goals:
            recipe = RECIPES[planet]
            use = gain / choices if is_new else gain * WEIGHTS.gift_if_toured
            use *= 1 + WEIGHTS.gift_per_card_seen * len(recipe.own_cards_in(known))
            is_easy = len(recipe.moons) <= 1
            gifts[planet] = use * (
                WEIGHTS.gift_of_easy_planet if is_easy else WEIGHTS.gift_of_planet
            )
            for moon in recipe.moons:
                gifts[moon.index] = use * WEIGHTS.gift_of_moon
    for card in known:
        gifts[card] = 0.0
    for card, slot in _BODY_SLOT.items():
        gifts[card] = WEIGHTS.gift_for_row * (asteroids if slot == SLOT[Row.ASTEROIDS] else comets)
    return tuple(gifts)


# What a house move does for a bot, beside the draw or discard for which it stands in.


_CARD_NOW, _CARD_LATER = 0.12, 0.09
"""What one more card from the stock is worth, drawn at once or on a later turn."""
_MOST_DRAWS_LOST = 6
"""However large a hand grows, the round ends before it has cost more draws than this."""


def by_benefit(state: State, seat: int, moves: Sequence[Move]) -> list[Move]:
    """Draws, or ends of a turn, best first by the cards that they move. Equals keep their order."""
    view = view_of(state, seat)

    def benefit(move: Move) -> float:
        plays_action = isinstance(move, Discard) and move.card.kind is Kind.ACTION and not move.moon
        total = _benefit(state, seat, _transfers(view, move)) + plays_action * _CARD_NOW
        return round(total, 9)

    return sorted(moves, key=benefit, reverse=True)


def _transfers(view: View, move: Move) -> list[Transfer]:
    hand = Spot("hand", view.seat)
    drawn = [Transfer(None, STOCK, hand)] * (view.rules.hand_size - len(view.hand))
    match move:
        case HouseMove():
            return transfers_of(view, move)
        case Draw():
            return drawn
        case DrawDiscard():
            return [Transfer(view.discards[-1], DISCARDS, hand), *drawn[1:]]
        case Discard(card, moon):
            return [Transfer(each, hand, DISCARDS) for each in (card, moon) if each]
    return []


def _benefit(state: State, seat: int, transfers: Sequence[Transfer]) -> float:
    """A hand is drawn up to a fixed size, so each card that enters one also costs a later draw."""
    match, hand, total, on_top = state._match, state._hands[seat], 0.0, None
    growth, gained = [0] * match.players, [0.0] * match.players
    for transfer in transfers:
        card, receiver = transfer.card.index if transfer.card else None, transfer.target.seat
        if card is not None and transfer.source.seat == seat:
            gained[seat] -= worths(state, seat, hand, just=card)[card]
            growth[seat] -= 1
            hand = without(hand, PILE_OF[card])
        if receiver is None:
            on_top = card
            # Solitaire is lost when the stock runs out.
            total -= (card is None and match.players == 1) * _CARD_NOW
            continue
        growth[receiver] += 1
        if card is None:
            gained[receiver] += _CARD_NOW
        elif receiver == seat:
            hand += PILE_OF[card]
            gained[seat] += worths(state, seat, hand, just=card)[card]
        else:
            is_wild = CARDS[card] in WILDS
            gained[receiver] += WEIGHTS.wild if is_wild else _gifts_to(state, receiver)[card]
    if on_top is not None and _holds_back(state):
        total -= _gifts_to(state, _next_player(state, seat))[on_top]
    rivals = rivals_of(seat, match)
    for each in match.playing:
        net = gained[each] - _CARD_LATER * min(growth[each], _MOST_DRAWS_LOST)
        if each not in rivals:
            total += net
        else:  # Rivals who keep each other from drawing would stall the round for good.
            total -= (gained[each] if in_a_hurry(state) else net) / len(rivals)
    return total
