"""The legal actions: all of them in ascending order, one at random, or whether one is legal."""

from typing import Annotated

from .cards import (
    ASTEROIDS,
    BELONGS_IN,
    COMETS,
    FACES,
    INNER,
    LOSE_MOON,
    MOON_WILD_COPIES,
    MOONS,
    MOONS_OF,
    MOST_ACTIONS,
    OUTER,
    PLANET_COUNT,
    PLANET_X,
    SUITE_NEEDS,
    TO_DEAL,
    TO_DISCARD,
    TO_DISCARD_WITH,
    TO_DRAW,
    TO_DRAW_DISCARD,
    TO_FORFEIT,
    TO_LAY,
    TO_LAY_SUITE,
    TO_PASS,
    TO_TAKE,
    for_suites,
    replacements,
    suites_of,
    to_replace,
)
from .chance import below
from .compiling import Array, Int16, compiled, count, each, has, nth, on_stack, record
from .game import (
    DEALING,
    DRAWING,
    FORFEITING,
    PLAYING,
    Game,
    from_table,
    open_planets,
    room_in_row,
    seat_after,
    tables_in_reach,
)
from .rules import may_draw_discard


@record
class Listing:
    size: int
    actions: Annotated[Array[Int16], MOST_ACTIONS]


new_listing = on_stack(Listing)


@compiled
def _offer(legal: Listing, action: int) -> None:
    """Most actions come in order, so this seldom has to move another."""
    place = legal.size
    while place > 0 and legal.actions[place - 1] > action:
        legal.actions[place] = legal.actions[place - 1]
        place -= 1
    legal.actions[place] = action
    legal.size += 1


@compiled
def list_actions(game: Game, legal: Listing) -> None:
    legal.size = 0
    for card in each(_discardable(game)):
        _offer(legal, TO_DISCARD[card])
    _other_actions(game, legal)


@compiled
def any_action(game: Game, luck: int) -> int:
    """The legal action that a random word picks, all being equally likely."""
    faces, others = _discardable(game), new_listing()
    others.size = 0
    _other_actions(game, others)
    n = below(luck, count(faces) + others.size)
    return TO_DISCARD[nth(faces, n)] if n < count(faces) else others.actions[n - count(faces)]


@compiled
def is_legal(game: Game, action: int) -> bool:
    if TO_DISCARD[0] <= action <= TO_DISCARD[FACES - 1]:
        return has(_discardable(game), action - TO_DISCARD[0])
    others, is_listed = new_listing(), False
    others.size = 0
    _other_actions(game, others)
    for n in range(others.size):
        is_listed |= others.actions[n] == action
    return is_listed


@compiled
def _discardable(game: Game) -> int:
    """Discards of one card are most of the actions and come first, so a set can stand for them."""
    return game.seats[game.mover].hand.faces if game.phase == PLAYING else 0


@compiled
def _other_actions(game: Game, legal: Listing) -> None:
    if game.phase == PLAYING:
        _other_discards(game, legal)
        _lays(game, legal)
        for places_on in range(tables_in_reach(game)):
            _pick_ups(game, legal, places_on)
        _suites(game, legal)
    elif game.phase == DRAWING:
        _offer(legal, TO_DRAW)
        if may_draw_discard(game):
            _offer(legal, TO_DRAW_DISCARD)
    elif game.phase == FORFEITING:
        for moon in each(game.seats[game.mover].hand.faces & MOONS):
            _offer(legal, TO_FORFEIT[moon])
    elif game.phase == DEALING:
        _offer(legal, TO_DEAL)


@compiled
def _other_discards(game: Game, legal: Listing) -> None:
    held = game.seats[game.mover].hand.faces
    if held == 0:
        _offer(legal, TO_PASS)
    if has(held, LOSE_MOON):
        for moon in each(held & MOONS):
            _offer(legal, TO_DISCARD_WITH[moon])


@compiled
def _lays(game: Game, legal: Listing) -> None:
    layable = 0
    for row in range(ASTEROIDS, COMETS + 1):
        layable |= BELONGS_IN[row] if room_in_row(game, game.mover, row) else 0
    for card in each(game.seats[game.mover].hand.faces & layable):
        _offer(legal, TO_LAY[card])


@compiled
def _pick_ups(game: Game, legal: Listing, places_on: int) -> None:
    held = game.seats[game.mover].hand.faces
    table = game.seats[seat_after(game, game.mover, places_on)].table
    for wild in each(table[ASTEROIDS].loose | table[COMETS].loose):
        _offer(legal, from_table(game, TO_TAKE[wild], places_on))
    for zone in range(INNER, OUTER + 1):
        for wild in each(table[zone].loose):
            for card in each(held & replacements(table[zone], wild)):
                _offer(legal, from_table(game, to_replace(zone, wild, card), places_on))


@compiled
def _suites(game: Game, legal: Listing) -> None:
    hand = game.seats[game.mover].hand
    held, complete = for_suites(hand), 0
    for planet in range(PLANET_COUNT):
        complete |= (count(MOONS_OF[planet] & ~held) <= count(held & MOON_WILD_COPIES)) << planet
    planets = open_planets(game, game.mover) & (-1 if has(held, PLANET_X) else held)
    for planet in each(planets & complete):
        for lead in each(held & (1 << planet | 1 << PLANET_X)):
            for suite in suites_of(planet, lead):
                if SUITE_NEEDS[suite] & ~held == 0:
                    _offer(legal, TO_LAY_SUITE[suite])
