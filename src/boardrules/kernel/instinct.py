"""What `expert` would play without searching: a small network's pick among the plausible actions.

Swift's rules of thumb are weakest on what to draw and lay, and on when to go out. The network
rates the position after each such action. `tests/tools/fit_instinct.py` fits it to rollouts.
"""

from functools import cache
from importlib.resources import files
from math import exp, sqrt
from typing import Annotated, Final

import numpy as np

from .cards import (
    AREA_OF,
    ASTEROIDS,
    BELONGS_IN,
    COMETS,
    DISCARD,
    DRAW_DISCARD,
    INNER,
    LARGEST_SUITE,
    LAY,
    LAY_SUITE,
    MOON_WILDS,
    MOONS_OF,
    NONE,
    OUTER,
    PARTS,
    PLANET_X,
    REPLACE,
    REVERSE,
    TAKE,
    WILDS,
    how_many,
    replacements,
    top_of,
)
from .compiling import (
    Array,
    Float32,
    compiled,
    copy_into,
    count,
    each,
    has,
    on_stack,
    record,
    wipe,
)
from .game import DRAWING, OVER, PLAYING, Game, all_but, gaps, room_in_row, seat_after, side_of
from .listing import list_actions, new_listing
from .rules import end_round, lay, lay_suite, pick_up, replace, take
from .swift import (
    TUNED,
    Aims,
    Prospects,
    end_of_turn,
    find_aims,
    first_suite,
    kind_of,
    loses,
    new_aims,
    new_game,
    new_prospects,
    next_action,
    weigh_suites,
)

MOST_CHOICES: Final = 32
FEATURES: Final = 62
_FIRST_LAYER: Final = 96
_SECOND_LAYER: Final = 32
_MARGIN: Final = 0.005
"""Added to swift's action, or the network's small errors would decide every close choice."""


@record
class Network:
    """Two layers of rectified units. They need no biases, since the first feature is always 1."""

    first: Annotated[Array[Annotated[Array[Float32], _FIRST_LAYER]], FEATURES]
    second: Annotated[Array[Annotated[Array[Float32], _SECOND_LAYER]], _FIRST_LAYER]
    last: Annotated[Array[Float32], _SECOND_LAYER]


@cache
def fitted() -> Network:
    weights = (files("boardrules.kernel") / "instinct.bin").read_bytes()
    network: Network = Network.from_buffer_copy(weights)  # type: ignore[attr-defined]
    return network


@record
class Choices:
    size: int
    actions: Annotated[Array[int], MOST_CHOICES]
    """Swift's is the first."""
    ratings: Annotated[Array[float], MOST_CHOICES]
    """Two differ by about as much as their chances of winning."""
    best: int
    """The place of the best rated one that does not lose on the spot."""


@record
class Features:
    size: int
    values: Annotated[Array[Float32], FEATURES]


@record
class _Units:
    first: Annotated[Array[Float32], _FIRST_LAYER]
    second: Annotated[Array[Float32], _SECOND_LAYER]


new_choices, new_features, _new_units = on_stack(Choices), on_stack(Features), on_stack(_Units)


@compiled
def favourite(game: Game, network: Network, choices: Choices) -> int:
    """Fill in the mover's `choices`, and give the best."""
    _list_choices(game, choices)
    features, ratings = new_features(), choices.ratings
    choices.best, ratings[0] = 0, 0.0
    for n in range(choices.size if choices.size > 1 else 0):
        describe(game, choices, n, features)
        ratings[n] = _rating(network, features) + (n == 0) * _MARGIN
        if ratings[n] > ratings[choices.best] and not loses(game, choices.actions[n]):
            choices.best = n
    return choices.actions[choices.best]


@compiled
def _rating(network: Network, features: Features) -> float:
    units = _new_units()
    wipe(units)
    for feature in range(FEATURES):
        for unit in range(_FIRST_LAYER):
            units.first[unit] += features.values[feature] * network.first[feature][unit]
    for earlier in range(_FIRST_LAYER):
        output = float(max(np.float32(units.first[earlier]), np.float32(0)))
        for unit in range(_SECOND_LAYER):
            units.second[unit] += output * network.second[earlier][unit]
    rating = 0.0
    for unit in range(_SECOND_LAYER):
        rating += max(units.second[unit], 0.0) * network.last[unit]
    return rating


# The actions that are worth rating.


@compiled
def _list_choices(game: Game, choices: Choices) -> None:
    """Swift's action, both draws, the plainest way to lay or pick up each thing, and stopping."""
    usual = choices.actions[0] = next_action(game)
    choices.size = 1
    if _is_routine(game, usual):
        return
    if game.phase == PLAYING and kind_of(game, usual) != DISCARD:
        aims = new_aims()
        find_aims(game, TUNED[0], game.mover, aims)
        _offer(game, choices, end_of_turn(game, TUNED[0], aims))
    legal = new_listing()
    list_actions(game, legal)
    for n in range(legal.size):
        action = legal.actions[n]
        kind = kind_of(game, action)
        if kind == LAY_SUITE:
            _offer(game, choices, first_suite(game, PARTS[action][0], PARTS[action][1]))
        elif action < game.rules.first_theft and kind != DISCARD:
            swaps_wilds = kind == REPLACE and has(WILDS, PARTS[action][2])
            if not swaps_wilds:
                _offer(game, choices, action)


@compiled
def _is_routine(game: Game, action: int) -> bool:
    """Whether swift's action is hardly ever wrong, or is its way out of a round that drags."""
    if action >= game.rules.first_theft or game.turn > TUNED[0].patience * game.players:
        return True
    if kind_of(game, action) == LAY:
        return gaps(game, game.mover) > 1 and not has(WILDS, PARTS[action][0])
    return game.phase not in (DRAWING, PLAYING)


@compiled
def _offer(game: Game, choices: Choices, action: int) -> None:
    for n in range(choices.size):
        if _are_alike(game, choices.actions[n], action):
            return
    if choices.size < MOST_CHOICES:
        choices.actions[choices.size] = action
        choices.size += 1


@compiled
def _are_alike(game: Game, one: int, other: int) -> bool:
    """Which asteroid is laid, or which wild is picked up from a row, makes no difference."""
    kind = kind_of(game, one)
    if kind != kind_of(game, other) or kind not in (LAY, TAKE):
        return one == other
    card, twin = PARTS[one][0], PARTS[other][0]
    return AREA_OF[card] == AREA_OF[twin] and has(WILDS, card) == has(WILDS, twin)


# A position as numbers of about 0 to 1.


@compiled
def describe(game: Game, choices: Choices, n: int, features: Features) -> None:
    """The position after a choice, but before any discard or card from the stock."""
    action = choices.actions[n]
    after, seat, kind, parts = new_game(), game.mover, kind_of(game, action), PARTS[action]
    copy_into(after, game)
    if kind == DRAW_DISCARD:
        pick_up(after, top_of(game.discards))
    elif kind == LAY:
        lay(after, parts[0])
    elif kind == LAY_SUITE:
        lay_suite(after, action)
    elif kind == REPLACE:
        replace(after, seat, parts[0], parts[1], parts[2])
    elif kind == TAKE:
        take(after, seat, parts[0])
    features.size = 0
    _note(features, 1)
    _note(features, n == 0)
    _note(features, game.phase == DRAWING)
    for known_kind in (DRAW_DISCARD, DISCARD, LAY, LAY_SUITE, TAKE):
        _note(features, kind == known_kind)
    rival = _nearest_rival(game)
    _note_cards(after, rival, features)
    aims, odds = new_aims(), new_prospects()
    find_aims(after, TUNED[0], seat, aims)
    weigh_suites(after, TUNED[0], aims, after.seats[seat].hand, aims.goals, odds)
    for zone in range(INNER, OUTER + 1):
        _note_hopes(after, zone, aims, odds, features)
        _note_zone(after, zone, rival, features)
    end_round(after, seat if gaps(after, seat) == 0 else NONE)
    _note_standing(after, seat, rival, features)


@compiled
def _note(features: Features, value: float) -> None:
    features.values[features.size] = min(max(value, -3.0), 3.0)
    features.size += 1


@compiled
def _nearest_rival(game: Game) -> int:
    """The one with the longest Tour. In solitaire it is the player."""
    rival = seat_after(game, game.mover, 1)
    for other in each(all_but(game, side_of(game, game.mover))):
        rival = other if count(game.seats[other].tour) > count(game.seats[rival].tour) else rival
    return rival


@compiled
def _note_cards(game: Game, rival: int, features: Features) -> None:
    seat = game.mover
    hand, table = game.seats[seat].hand, game.seats[seat].table
    room = bodies = in_rows = loose = 0
    for row in range(ASTEROIDS, COMETS + 1):
        room += room_in_row(game, seat, row)
        bodies += min(how_many(hand, BELONGS_IN[row] & ~WILDS), room_in_row(game, seat, row))
        in_rows += count(table[row].faces & WILDS)
        loose += count(table[row].loose)
    for value in (room, bodies, in_rows, loose, how_many(hand, MOON_WILDS)):
        _note(features, value / 2)
    _note(features, hand.counts[PLANET_X])
    _note(features, has(hand.faces, REVERSE))
    _note(features, (game.rules.hand_size - hand.size) / 3)
    _note(features, gaps(game, seat) == 0)
    _note(features, gaps(game, rival) / 3)
    _note(features, game.turn / game.players / 10)
    _note(features, game.stock.size / 40)


@compiled
def _note_hopes(game: Game, zone: int, aims: Aims, odds: Prospects, features: Features) -> None:
    """What the zone has to offer, and how near the hand is to a suite for it."""
    held = game.seats[game.mover].hand.faces
    for_any = for_new = LARGEST_SUITE
    from_new = from_retro = 0.0
    has_lead, useful = False, 0
    for planet in each(BELONGS_IN[zone]):
        suite = MOONS_OF[planet] | 1 << planet
        short = count(suite & ~held)
        for_any = min(for_any, short)
        if has(aims.goals & aims.new, planet):
            from_new += odds.expected[planet]
            useful += count(suite & held) ** 2
            if short < for_new:
                for_new, has_lead = short, has(held, planet)
        elif has(aims.goals, planet):
            from_retro += odds.expected[planet]
    _note(features, aims.progress[zone])
    _note(features, 2 * from_new)
    _note(features, 10 * from_retro)
    _note(features, useful / 10)
    _note(features, for_any / 3)
    _note(features, for_new / 3)
    _note(features, has_lead)


@compiled
def _note_zone(game: Game, zone: int, rival: int, features: Features) -> None:
    player = game.seats[game.mover]
    suite, theirs, freed = player.table[zone], game.seats[rival].table[zone], 0
    for wild in each(suite.faces & WILDS):
        freed |= player.hand.faces & replacements(suite, wild) & ~WILDS
    _note(features, suite.size > 0)
    _note(features, count(MOONS_OF[suite.planet] & ~suite.faces) * (suite.size > 0) / 2)
    _note(features, has(suite.faces, PLANET_X))
    _note(features, count(freed))
    _note(features, count(BELONGS_IN[zone] & ~player.tour) / 3)
    _note(features, count(BELONGS_IN[zone] & ~game.seats[rival].tour) / 3)
    _note(features, theirs.size > 0)
    _note(features, theirs.size > 0 and not has(game.seats[rival].tour, theirs.planet))


@compiled
def _note_standing(scored: Game, seat: int, rival: int, features: Features) -> None:
    """Where the seat would stand if the round ended now."""
    rounds = TUNED[0].rounds_needed[scored.rules.planets_to_win]
    own, theirs, chance = scored.seats[seat], scored.seats[rival], winning_chance(scored, seat)
    _note(features, 3 * chance)
    _note(features, 4 * chance * (1 - chance))
    _note(features, rounds[own.tour] / 2)
    _note(features, rounds[theirs.tour] / 2)
    _note(features, rounds[theirs.tour] - rounds[own.tour])
    _note(features, (own.score - theirs.score) / 100)
    _note(features, rounds[own.tour] == 0)
    _note(features, rounds[theirs.tour] == 0)
    _note(features, scored.players == 1)
    _note(features, max(scored.players - 2, 0))
    _note(features, scored.rules.teams)
    _note(features, scored.rules.steal_wilds)


@compiled
def winning_chance(game: Game, seat: int) -> float:
    """Between rounds, as `winning_chance` in `planetaire/_aims.py`."""
    if game.phase == OVER:
        return count(game.winners & side_of(game, seat)) / max(count(game.winners), 1)
    style, own = TUNED[0], game.seats[seat]
    rounds = style.rounds_needed[game.rules.planets_to_win]
    if game.players == 1:
        return 1 - style.solitaire_risk * rounds[own.tour]
    usual, odds = 0.0, 0.0
    for other in range(game.players):
        usual += rounds[game.seats[other].tour] / game.players
    for other in range(game.players):
        behind = (rounds[own.tour] - rounds[game.seats[other].tour]) / sqrt(usual)
        points = (game.seats[other].score - own.score) / usual
        odds += exp(style.per_round_ahead * behind + style.per_point_ahead * points)
    return count(side_of(game, seat)) / odds
