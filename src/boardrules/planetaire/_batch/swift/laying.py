"""What swift lays and picks up before it discards. Each function gives an action, or NONE."""

from typing import Final

from boardrules.kernel.cards import (
    SUITE_NEEDS,
    TO_LAY,
    TO_LAY_SUITE,
    TO_TAKE,
    for_suites,
    suites_of,
    to_replace,
)
from boardrules.kernel.compiling import compiled
from boardrules.kernel.game import (
    Game,
    from_table,
    gaps,
    open_planets,
    room_in_row,
    seat_after,
    side_of,
    tables_in_reach,
)
from boardrules.kernel.swift import deserves_wilds
from boardrules.planetaire._batch.model.cards import (
    AREA_OF,
    ASTEROIDS,
    BELONGS_IN,
    COMETS,
    INNER,
    MOON_WILDS,
    MOONS_OF,
    NONE,
    OUTER,
    PLANET_X,
    WILDS,
)
from boardrules.planetaire._batch.model.piles import how_many
from boardrules.planetaire._batch.model.places import replacements
from boardrules.planetaire._batch.swift.aims import Aims, find_aims, in_a_hurry, new_aims
from boardrules.planetaire._batch.tools.bits import count, each, has, lowest

_GOOD_RETRO_TOUR: Final = 0.6
"""A Retro-Tour gets wilds only if it gains this much of what its zone has to offer."""
_POINT: Final = 0.002
"""What a point is worth, where the best new planet is worth 1. Points only break ties."""


@compiled
def lay_or_pick_up(game: Game, aims: Aims) -> int:
    for places_on in range(1, tables_in_reach(game)):
        theft = _steal(game, places_on)
        if theft != NONE:
            return theft
    action = _suite(game, aims)
    if action == NONE:
        action = _free_a_wild(game, 0, MOON_WILDS)
    return _single_card(game, aims) if action == NONE else action


@compiled
def _steal(game: Game, places_on: int) -> int:
    """A rival loses by any wild taken, and a partner only gains a moon for a moon wild."""
    owner = seat_after(game, game.mover, places_on)
    if has(side_of(game, game.mover), owner):
        return _free_a_wild(game, places_on, MOON_WILDS)
    table = game.seats[owner].table
    in_rows = table[ASTEROIDS].loose | table[COMETS].loose
    if in_rows and not in_a_hurry(game):
        return from_table(game, TO_TAKE[lowest(in_rows)], places_on)
    return _free_a_wild(game, places_on, WILDS)


@compiled
def _free_a_wild(game: Game, places_on: int, wilds: int) -> int:
    """Put a true card in the place of one of `wilds` in a suite."""
    table = game.seats[seat_after(game, game.mover, places_on)].table
    for zone in range(INNER, OUTER + 1):
        for wild in each(table[zone].loose & wilds):
            cards = game.seats[game.mover].hand.faces & replacements(table[zone], wild) & ~WILDS
            if cards:
                return from_table(game, to_replace(zone, wild, lowest(cards)), places_on)
    return NONE


@compiled
def _suite(game: Game, aims: Aims) -> int:
    """Lay the best suite that is ready, or pick up a wild that it needs."""
    hand, table = game.seats[game.mover].hand, game.seats[game.mover].table
    has_x, wilds = has(hand.faces, PLANET_X), how_many(hand, MOON_WILDS)
    in_rows = table[ASTEROIDS].loose | table[COMETS].loose
    best, best_rank = NONE, 0.0
    for planet in each(aims.goals & open_planets(game, game.mover) & (-1 if has_x else hand.faces)):
        short = count(MOONS_OF[planet] & ~hand.faces)
        rank = aims.gain[planet] + 10 * AREA_OF[planet]  # The outer zone is harder, so it is first.
        is_ready = short <= wilds + count(in_rows) and rank > best_rank
        if is_ready and _is_worth_laying(game, aims, planet, short):
            best, best_rank = planet, rank
    if best == NONE:
        return NONE
    if count(MOONS_OF[best] & ~hand.faces) > wilds:
        return TO_TAKE[lowest(in_rows)]
    # Planet X scores more, but is kept for a harder suite while there may be one.
    is_last_chance = has_x and has(aims.new, best) and _fills_table(game, best)
    held = for_suites(hand)
    for suite in suites_of(best, PLANET_X if is_last_chance or not has(held, best) else best):
        if SUITE_NEEDS[suite] & ~held == 0:
            return TO_LAY_SUITE[suite]
    return NONE


@compiled
def _fills_table(game: Game, planet: int) -> bool:
    return game.seats[game.mover].table[AREA_OF[planet]].size == 0 and gaps(game, game.mover) == 1


@compiled
def _is_worth_laying(game: Game, aims: Aims, planet: int, short: int) -> bool:
    zone, is_new = AREA_OF[planet], has(aims.new, planet)
    if short or not has(game.seats[game.mover].hand.faces, planet):
        is_good = is_new or aims.gain[planet] >= _GOOD_RETRO_TOUR * aims.best[zone]
        if not (is_good and deserves_wilds(aims, planet)):
            return False
    forgone = aims.progress[OUTER - zone] + (0.0 if is_new else aims.progress[zone])
    return not _fills_table(game, planet) or _time_to_go_out(game, forgone)


@compiled
def _single_card(game: Game, aims: Aims) -> int:
    """Lay a card in a row, or make room for one. Spare wilds wait there, so as to draw more."""
    player, missing = game.seats[game.mover], gaps(game, game.mover)
    for row in range(ASTEROIDS, COMETS + 1):
        cards = player.hand.faces & BELONGS_IN[row]
        if game.rules.steal_wilds and not (in_a_hurry(game) or _rows_can_be_filled(game)):
            cards &= ~WILDS
        if not room_in_row(game, game.mover, row):
            if cards & ~WILDS and player.table[row].loose:
                return TO_TAKE[lowest(player.table[row].loose)]
        elif cards and (
            missing > 1 or _time_to_go_out(game, aims.progress[INNER] + aims.progress[OUTER])
        ):
            return TO_LAY[lowest(cards)]
    return NONE


@compiled
def _rows_can_be_filled(game: Game) -> bool:
    """Whether single cards from the hand can go out this turn, before a wild can be stolen."""
    hand, missing = game.seats[game.mover].hand, gaps(game, game.mover)
    for row in range(ASTEROIDS, COMETS + 1):
        missing -= min(room_in_row(game, game.mover, row), how_many(hand, BELONGS_IN[row]))
    return missing == 0


@compiled
def _time_to_go_out(game: Game, forgone: float) -> bool:
    """Whether the rivals have more to gain from playing on. In solitaire: is this the last turn?"""
    if game.players == 1:
        return forgone == 0 or game.stock.size <= 1
    aims, rivals = new_aims(), (1 << game.players) - 1 & ~side_of(game, game.mover)
    theirs = 0.0
    for rival in each(rivals):
        find_aims(game, rival, aims)
        theirs += aims.progress[INNER] + aims.progress[OUTER]
    bonus = _POINT * game.rules.going_out_bonus
    return (forgone - bonus) * count(rivals) <= theirs or in_a_hurry(game)
