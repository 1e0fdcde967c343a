"""Which suites a bot is after, and how near it is to winning. Weights come from self-play."""

from functools import lru_cache
from itertools import accumulate
from math import sqrt

from attrs import frozen

from boardrules.planetaire._cards import PLANETS, Card, Zone
from boardrules.planetaire._model.match import Match
from boardrules.planetaire._model.piles import Pile, cards_in, pile
from boardrules.planetaire._options import partner_of, side_of
from boardrules.planetaire._rules.suites import due_before
from boardrules.planetaire._state import State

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
