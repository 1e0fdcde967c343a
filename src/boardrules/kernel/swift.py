"""The compiled player. It reads only what its seat can see."""

from math import comb, hypot
from typing import Annotated, Final

from boardrules.kernel.cards import (
    AREA_OF,
    ASTEROIDS,
    BELONGS_IN,
    COMETS,
    FACES,
    INNER,
    LARGEST_SUITE,
    LOSE_MOON,
    MOON_WILDS,
    MOONS,
    MOONS_OF,
    NONE,
    OUTER,
    PLANET_COUNT,
    PLANET_OF,
    PLANET_X,
    PLANETS,
    REVERSE,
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
    WILDS,
    Cards,
    add,
    for_suites,
    how_many,
    new_cards,
    replacements,
    suites_of,
    to_replace,
    top_of,
)
from boardrules.kernel.chance import LUCK_STEP, below, mixed
from boardrules.kernel.compiling import (
    Array,
    compiled,
    constant_rows,
    copy_into,
    count,
    each,
    has,
    lowest,
    on_stack,
    record,
)
from boardrules.kernel.game import (
    DEALING,
    DRAWING,
    FORFEITING,
    PLAYING,
    Game,
    from_table,
    gaps,
    open_planets,
    planets_in_order,
    room_in_row,
    seat_after,
    side_of,
    tables_in_reach,
)
from boardrules.kernel.listing import any_action
from boardrules.kernel.rules import may_draw_discard

# Which suites a seat is after. The reasoning and the weights are the greedy bot's.


_EFFORT = (0.35, 0.35, 0.85, 1.2, 1.0, 1.0, 1.0, 1.0, 0.55)
"""Roughly the rounds that each planet costs, outward from the Sun."""
_LAST_IN_ZONE = (0.85, 0.5)
"""A zone's last planet costs more, since no other will do."""
_ANY_SUITE: Final = (0.1, 0.05)
"""What filling a zone is worth even with a Retro-Tour, where the best new planet is worth 1."""
_ANY_SUITE_IN_A_HURRY: Final = 3.0
_LEAST_GAIN: Final = 0.02
_PATIENCE: Final = 30
"""After this many turns for each player, any way of ending the round will do."""
_LOW_STOCK: Final = 20


def _rounds_needed(tour: int) -> float:
    """The two zones advance together, so the slower one counts most."""
    efforts = [0.0, 0.0]
    for planet in range(PLANET_COUNT):
        efforts[AREA_OF[planet]] += 0 if has(tour, planet) else _EFFORT[planet]
    return hypot(
        *(efforts[zone] and efforts[zone] + _LAST_IN_ZONE[zone] for zone in (INNER, OUTER))
    )


def _gains_by_tour() -> list[list[float]]:
    needed = [_rounds_needed(tour) for tour in range(PLANETS + 1)]
    saved = [
        [needed[tour] - needed[tour | 1 << planet] for planet in range(PLANET_COUNT)]
        for tour in range(PLANETS + 1)
    ]
    return [[gain and gain / max(gains) for gain in gains] for gains in saved]


_GAIN: Final = constant_rows(_gains_by_tour(), "float32")
"""For each Tour, how much nearer each planet brings the Grand Tour, from 0 to 1."""


@record
class Aims:
    goals: int
    """The set of planets worth laying."""
    new: int
    """The set of planets that would advance the Tour."""
    gain: Annotated[Array[float], PLANET_COUNT]
    best: Annotated[Array[float], 2]
    """What each zone still has to offer."""
    progress: Annotated[Array[float], 2]
    """The part of `best` that would advance the Tour."""


new_aims = on_stack(Aims)


@compiled
def in_a_hurry(game: Game) -> bool:
    if game.players == 1:
        return game.stock.size < _LOW_STOCK
    return game.turn > _PATIENCE * game.players


@compiled
def _expected_tour(game: Game, seat: int) -> int:
    """The seat's Tour, with the planets that only its partner has laid."""
    tour = game.seats[seat].tour
    for partner in each(side_of(game, seat) & ~(1 << seat)):
        for zone in range(INNER, OUTER + 1):
            own, theirs = game.seats[seat].table[zone], game.seats[partner].table[zone]
            if theirs.size and not (own.size and own.planet == theirs.planet):
                tour |= 1 << theirs.planet
    return tour


@compiled
def find_aims(game: Game, seat: int, aims: Aims) -> None:
    tour, allowed = _expected_tour(game, seat), planets_in_order(game, seat)
    aims.goals, aims.new = 0, allowed & ~tour
    for planet in range(PLANET_COUNT):
        # In a shorter game the hard planets can be left out, so each is as good as another.
        gain = _GAIN[tour][planet] if game.rules.planets_to_win == PLANET_COUNT else 1.0
        aims.gain[planet] = gain * has(aims.new, planet)
    for zone in range(INNER, OUTER + 1):
        suite = game.seats[seat].table[zone]
        secured = aims.gain[suite.planet] if suite.size else 0.0
        filling = 0.0 if suite.size else _ANY_SUITE[zone] + in_a_hurry(game) * _ANY_SUITE_IN_A_HURRY
        most = 0.0
        for planet in each(BELONGS_IN[zone]):
            most = max(most, aims.gain[planet])
            aims.gain[planet] += filling - secured
            aims.goals |= (aims.gain[planet] > _LEAST_GAIN) << planet & allowed
        aims.progress[zone] = 0.0 if secured else most
        aims.best[zone] = aims.progress[zone] + filling


# What parting with a card costs: its use to the mover, and its use to the next player.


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


# What swift lays and picks up before it discards. Each function gives an action, or NONE.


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


# Swift's next action.


_UNSEEN_CARD: Final = 0.07
"""What a card from the stock is worth, and so what the top discard must beat."""
_CHEAP_MOON: Final = 0.12
"""A moon worth less goes out with lose-moon, for the sake of an extra draw."""
_DEADLOCK: Final = 40
"""After this many turns for each player, they are probably hoarding what the others need."""
_GIVES_WAY: Final = 40
"""The percentage of moves that are then chosen blindly."""


@compiled
def next_action(game: Game) -> int:
    if game.phase == DEALING:
        return TO_DEAL
    # In solitaire the top discard is the player's own, and taking it back only feeds the Phantom.
    if game.phase == DRAWING and (game.players == 1 or not may_draw_discard(game)):
        return TO_DRAW
    hand, aims, worths = new_cards(), new_aims(), new_worths()
    copy_into(hand, game.seats[game.mover].hand)
    find_aims(game, game.mover, aims)
    if game.phase == PLAYING:
        action = _give_way(game)
        if action == NONE:
            action = lay_or_pick_up(game, aims)
        if action != NONE:
            return action
        if hand.size == 0:
            return TO_PASS
        if has(hand.faces, REVERSE):
            return TO_DISCARD[REVERSE]
    elif game.phase == DRAWING:
        add(hand, top_of(game.discards))

    find_worths(game, aims, hand, worths)
    if game.phase == DRAWING:
        worth = worths.of[top_of(game.discards)]
        is_wanted = worth >= _UNSEEN_CARD and worth > worths.of[cheapest(worths, hand.faces)]
        return TO_DRAW_DISCARD if is_wanted else TO_DRAW
    if game.phase == FORFEITING:
        return TO_FORFEIT[cheapest(worths, hand.faces & MOONS)]
    add_gifts(game, worths)
    if not has(hand.faces, LOSE_MOON):
        return TO_DISCARD[cheapest(worths, hand.faces)]
    if hand.faces & MOONS:
        moon = cheapest(worths, hand.faces & MOONS)
        if worths.of[moon] < _CHEAP_MOON:
            return TO_DISCARD_WITH[moon]
    return TO_DISCARD[LOSE_MOON]


@compiled
def _give_way(game: Game) -> int:
    """Now and then in a deadlock, any legal action, chosen by a hash of the turn and the hand."""
    if game.turn <= _DEADLOCK * game.players:
        return NONE
    luck = mixed(game.turn * LUCK_STEP + game.seats[game.mover].hand.faces)
    return any_action(game, mixed(luck)) if below(luck, 100) < _GIVES_WAY else NONE
