"""The compiled player, which reasons as `greedy` does. It reads only what its seat can see."""

from typing import Annotated, Final, cast

import numpy as np
from attrs import asdict

from boardrules.planetaire._aims import at_least, rounds_needed
from boardrules.planetaire._cards import CARDS
from boardrules.planetaire._weights import WEIGHTS, Weights
from .cards import (
    AREA_OF,
    ASTEROIDS,
    BELONGS_IN,
    COMETS,
    DISCARD,
    FACES,
    INNER,
    KIND,
    LARGEST_SUITE,
    LAY,
    LAY_SUITE,
    LOSE_MOON,
    MOON_WILDS,
    MOONS,
    MOONS_OF,
    NONE,
    OUTER,
    PARTS,
    PASS,
    PLANET_COUNT,
    PLANET_OF,
    PLANET_X,
    PLANETS,
    REVERSE,
    SUITE_NEEDS,
    TAKE,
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
    value_of,
)
from .chance import LUCK_STEP, below, mixed
from .compiling import (
    Array,
    Float32,
    compiled,
    copy_into,
    count,
    each,
    has,
    lowest,
    on_stack,
    record,
)
from .game import (
    DEALING,
    DRAWING,
    FORFEITING,
    OVER,
    Game,
    all_but,
    from_table,
    gaps,
    open_planets,
    planets_in_order,
    room_in_row,
    seat_after,
    side_of,
    tables_in_reach,
)
from .listing import any_action, list_actions, new_listing
from .rules import discard, end_round, lay, lay_suite, may_draw_discard

_MOST_OUTS: Final = 40


@record
class Style(Weights):
    """The weights as compiled code reads them, with the tables that follow from them."""

    rounds_needed: Annotated[Array[Annotated[Array[Float32], PLANETS + 1]], PLANET_COUNT + 1]
    """By `planets_to_win`, and then by Tour."""
    at_least: Annotated[Array[Annotated[Array[float], _MOST_OUTS + 1]], LARGEST_SUITE + 1]
    """By the cards needed, and then by the unseen cards that would do."""


def styles_of(*weights: Weights) -> Array[Style]:
    tours = [
        tuple(CARDS[planet] for planet in range(PLANET_COUNT) if has(tour, planet))
        for tour in range(PLANETS + 1)
    ]

    def row(own: Weights) -> tuple[object, ...]:
        rounds = [[rounds_needed(tour, n, own) for tour in tours] for n in range(PLANET_COUNT + 1)]
        odds = [
            [at_least(needed, outs, own.reach) for outs in range(_MOST_OUTS + 1)]
            for needed in range(LARGEST_SUITE + 1)
        ]
        return (*asdict(own).values(), rounds, odds)

    return cast(Array[Style], np.array([*map(row, weights)], np.dtype(Style)))


TUNED: Final = styles_of(WEIGHTS)


# Which suites a seat is after.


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
def _in_a_hurry(game: Game, style: Style) -> bool:
    if game.players == 1:
        return game.stock.size < style.low_stock
    return game.turn > style.patience * game.players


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
def find_aims(game: Game, style: Style, seat: int, aims: Aims) -> None:
    tour, allowed = _expected_tour(game, seat), planets_in_order(game, seat)
    aims.goals, aims.new = 0, allowed & ~tour
    rounds, greatest = style.rounds_needed[game.rules.planets_to_win], 0.0
    for planet in range(PLANET_COUNT):
        aims.gain[planet] = (rounds[tour] - rounds[tour | 1 << planet]) * has(allowed, planet)
        greatest = max(greatest, aims.gain[planet])
    unit = 1 / greatest if greatest else 1.0
    for planet in range(PLANET_COUNT):
        aims.gain[planet] *= unit
    for zone in range(INNER, OUTER + 1):
        suite = game.seats[seat].table[zone]
        secured = aims.gain[suite.planet] if suite.size else 0.0
        any_suite = style.any_inner_suite if zone == INNER else style.any_outer_suite
        filling = (
            0.0 if suite.size else any_suite + _in_a_hurry(game, style) * style.any_suite_in_a_hurry
        )
        most = 0.0
        for planet in each(BELONGS_IN[zone]):
            most = max(most, aims.gain[planet])
            aims.gain[planet] += filling - secured
            aims.goals |= (aims.gain[planet] > style.least_gain) << planet & allowed
        aims.progress[zone] = 0.0 if secured else most
        aims.best[zone] = aims.progress[zone] + filling


# What parting with a card costs: its use to the mover, and its use to the next player.


@record
class Worths:
    of: Annotated[Array[float], FACES]
    """By face, for the faces of one hand."""


@record
class Prospects:
    """By planet: what its suite is likely to gain, and how much hangs on its planet and a moon."""

    expected: Annotated[Array[float], PLANET_COUNT]
    on_planet: Annotated[Array[float], PLANET_COUNT]
    on_moon: Annotated[Array[float], PLANET_COUNT]


new_worths, new_prospects = on_stack(Worths), on_stack(Prospects)


@compiled
def _deserves_wilds(style: Style, aims: Aims, planet: int) -> bool:
    return aims.gain[planet] >= style.wild_deserved * aims.best[OUTER - AREA_OF[planet]]


@compiled
def cheapest(worths: Worths, faces: int) -> int:
    best = lowest(faces)
    for card in each(faces):
        best = card if worths.of[card] < worths.of[best] else best
    return best


@compiled
def _at_least(style: Style, needed: int, outs: int) -> float:
    """The chance that `needed` of `outs` unseen cards come in time."""
    return style.at_least[max(needed, 0)][min(max(outs, 0), _MOST_OUTS)]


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
def weigh_suites(
    game: Game, style: Style, aims: Aims, hand: Cards, planets: int, odds: Prospects
) -> None:
    live, table = new_cards(), game.seats[game.mover].table
    _count_live_cards(game, live)
    wilds = how_many(hand, MOON_WILDS)
    wilds += count((table[ASTEROIDS].faces | table[COMETS].faces) & MOON_WILDS)
    unseen_wilds = how_many(live, MOON_WILDS) - wilds
    for planet in each(planets):
        lacking, gets_wilds = MOONS_OF[planet] & ~hand.faces, _deserves_wilds(style, aims, planet)
        short, outs = count(lacking) - gets_wilds * wilds, how_many(live, lacking) + unseen_wilds
        has_planet = has(hand.faces, planet)
        another_lead = _at_least(style, 1, live.counts[planet] + live.counts[PLANET_X] - has_planet)
        if gets_wilds and has(hand.faces, PLANET_X):
            another_lead = style.planet_x_will_do
        lead = 1.0 if has_planet else another_lead
        gain, moons = aims.gain[planet], _at_least(style, short, outs)
        odds.expected[planet] = gain * lead * moons
        odds.on_planet[planet] = gain * (1 - another_lead) * moons
        odds.on_moon[planet] = gain * lead * (moons - _at_least(style, short + 1, outs + 1))


@compiled
def find_worths(game: Game, style: Style, aims: Aims, hand: Cards, worths: Worths) -> None:
    """The mover's own use for each face of `hand`. A spare copy for a suite is worth nothing."""
    planets = 0
    for card in each(hand.faces):
        worths.of[card] = style.wild * has(WILDS, card)
        planets |= PLANET_OF[card]
    for row in range(ASTEROIDS, COMETS + 1):
        bodies = hand.faces & BELONGS_IN[row] & ~WILDS
        if bodies and room_in_row(game, game.mover, row):
            worths.of[lowest(bodies)] = style.for_an_open_row
    planets &= aims.goals
    odds = new_prospects()
    weigh_suites(game, style, aims, hand, planets, odds)
    for planet in each(planets):
        share = 1.0
        for other in each(planets & BELONGS_IN[AREA_OF[planet]]):
            share *= style.next_best_suite if odds.expected[other] > odds.expected[planet] else 1.0
        for moon in each(hand.faces & MOONS_OF[planet]):
            worths.of[moon] = share * odds.on_moon[planet] * (hand.counts[moon] == 1)
        worths.of[planet] = share * odds.on_planet[planet] * (hand.counts[planet] == 1)


@compiled
def add_gifts(game: Game, style: Style, worths: Worths) -> None:
    """Add to each card of the mover's hand the harm if the next player took it."""
    # Holding back what others need is what stalls a round, so it stops when the round drags.
    if game.players == 1 or not game.rules.draw_from_discard or _in_a_hurry(game, style):
        return
    rival, aims = seat_after(game, game.mover, game.direction), new_aims()
    find_aims(game, style, rival, aims)
    known = game.seats[rival].known.faces
    cards = game.seats[game.mover].hand.faces & ~known
    for planet in each(aims.goals):
        suite = MOONS_OF[planet] | 1 << planet
        if cards & suite:
            choices = count(aims.goals & aims.new & BELONGS_IN[AREA_OF[planet]])
            use = aims.gain[planet] * (
                1 / choices if has(aims.new, planet) else style.gift_if_toured
            )
            use *= 1 + style.gift_per_card_seen * count(known & suite)
            is_easy = count(MOONS_OF[planet]) <= 1
            of_planet = style.gift_of_easy_planet if is_easy else style.gift_of_planet
            for card in each(cards & suite):
                worths.of[card] += use * (of_planet if card == planet else style.gift_of_moon)
    for row in range(ASTEROIDS, COMETS + 1):
        for card in each(cards & BELONGS_IN[row] if room_in_row(game, rival, row) else 0):
            worths.of[card] += style.gift_for_row


# What swift lays and picks up before it discards. Each function gives an action, or NONE.


@compiled
def _lay_or_pick_up(game: Game, style: Style, aims: Aims) -> int:
    for places_on in range(1, tables_in_reach(game)):
        theft = _steal(game, style, places_on)
        if theft != NONE:
            return theft
    action = _suite(game, style, aims)
    if action == NONE:
        action = _free_a_wild(game, 0, MOON_WILDS)
    return _single_card(game, style, aims) if action == NONE else action


@compiled
def _steal(game: Game, style: Style, places_on: int) -> int:
    """A rival loses by any wild taken, and a partner only gains a moon for a moon wild."""
    owner = seat_after(game, game.mover, places_on)
    if has(side_of(game, game.mover), owner):
        return _free_a_wild(game, places_on, MOON_WILDS)
    table = game.seats[owner].table
    in_rows = table[ASTEROIDS].loose | table[COMETS].loose
    if in_rows and not _in_a_hurry(game, style):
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
def _suite(game: Game, style: Style, aims: Aims) -> int:
    """Lay the best suite that is ready, or pick up a wild that it needs."""
    hand, table = game.seats[game.mover].hand, game.seats[game.mover].table
    has_x, wilds = has(hand.faces, PLANET_X), how_many(hand, MOON_WILDS)
    in_rows = table[ASTEROIDS].loose | table[COMETS].loose
    best, best_rank = NONE, 0.0
    for planet in each(aims.goals & open_planets(game, game.mover) & (-1 if has_x else hand.faces)):
        short = count(MOONS_OF[planet] & ~hand.faces)
        rank = aims.gain[planet] + 10 * AREA_OF[planet]  # The outer zone is harder, so it is first.
        is_ready = short <= wilds + count(in_rows) and rank > best_rank
        if is_ready and _is_worth_laying(game, style, aims, planet, short):
            best, best_rank = planet, rank
    if best == NONE:
        return NONE
    if count(MOONS_OF[best] & ~hand.faces) > wilds:
        return TO_TAKE[lowest(in_rows)]
    # Planet X scores more, but is kept for a harder suite while there may be one.
    is_last_chance = has_x and has(aims.new, best) and _fills_table(game, best)
    return first_suite(
        game, best, PLANET_X if is_last_chance or not has(hand.faces, best) else best
    )


@compiled
def first_suite(game: Game, planet: int, lead: int) -> int:
    """The mover's suite with this first card and the fewest wilds."""
    held = for_suites(game.seats[game.mover].hand)
    for suite in suites_of(planet, lead):
        if SUITE_NEEDS[suite] & ~held == 0:
            return TO_LAY_SUITE[suite]
    return NONE


@compiled
def _fills_table(game: Game, planet: int) -> bool:
    return game.seats[game.mover].table[AREA_OF[planet]].size == 0 and gaps(game, game.mover) == 1


@compiled
def _is_worth_laying(game: Game, style: Style, aims: Aims, planet: int, short: int) -> bool:
    zone, is_new = AREA_OF[planet], has(aims.new, planet)
    if short or not has(game.seats[game.mover].hand.faces, planet):
        is_good = is_new or aims.gain[planet] >= style.good_retro_tour * aims.best[zone]
        if not (is_good and _deserves_wilds(style, aims, planet)):
            return False
    forgone = aims.progress[OUTER - zone] + (0.0 if is_new else aims.progress[zone])
    return not _fills_table(game, planet) or _time_to_go_out(game, style, forgone)


@compiled
def _single_card(game: Game, style: Style, aims: Aims) -> int:
    """Lay a card in a row, or make room for one. Spare wilds wait there, so as to draw more."""
    player, missing = game.seats[game.mover], gaps(game, game.mover)
    for row in range(ASTEROIDS, COMETS + 1):
        cards = player.hand.faces & BELONGS_IN[row]
        if game.rules.steal_wilds and not (_in_a_hurry(game, style) or _rows_can_be_filled(game)):
            cards &= ~WILDS
        if not room_in_row(game, game.mover, row):
            if cards & ~WILDS and player.table[row].loose:
                return TO_TAKE[lowest(player.table[row].loose)]
        elif cards and (
            missing > 1 or _time_to_go_out(game, style, aims.progress[INNER] + aims.progress[OUTER])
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
def _time_to_go_out(game: Game, style: Style, forgone: float) -> bool:
    """Whether the rivals have more to gain from playing on. In solitaire: is this the last turn?"""
    if game.players == 1:
        return forgone == 0 or game.stock.size <= 1
    aims, rivals = new_aims(), all_but(game, side_of(game, game.mover))
    theirs = 0.0
    for rival in each(rivals):
        find_aims(game, style, rival, aims)
        theirs += aims.progress[INNER] + aims.progress[OUTER]
    bonus = style.point * game.rules.going_out_bonus
    return (forgone - bonus) * count(rivals) <= theirs or _in_a_hurry(game, style)


# Swift's next action.


@compiled
def next_action(game: Game) -> int:
    return action_in_style(game, TUNED[0])


@compiled
def action_in_style(game: Game, style: Style) -> int:
    if game.phase == DEALING:
        return TO_DEAL
    # In solitaire the top discard is the player's own, and taking it back only feeds the Phantom.
    if game.phase == DRAWING and (game.players == 1 or not may_draw_discard(game)):
        return TO_DRAW
    aims = new_aims()
    find_aims(game, style, game.mover, aims)
    if game.phase == DRAWING:
        return TO_DRAW_DISCARD if _wants_top_discard(game, style, aims) else TO_DRAW
    if game.phase == FORFEITING:
        hand, worths = game.seats[game.mover].hand, new_worths()
        find_worths(game, style, aims, hand, worths)
        return TO_FORFEIT[cheapest(worths, hand.faces & MOONS)]

    action = _give_way(game, style)
    if action == NONE:
        action = _lay_or_pick_up(game, style, aims)
    if action != NONE and not loses(game, action):
        return action
    action = end_of_turn(game, style, aims)
    return _put_off(game, action) if _is_last_turn(game) else action


@compiled
def _wants_top_discard(game: Game, style: Style, aims: Aims) -> bool:
    top = top_of(game.discards)
    if PLANET_OF[top] & ~aims.goals:
        return False
    hand, worths = new_cards(), new_worths()
    copy_into(hand, game.seats[game.mover].hand)
    add(hand, top)
    find_worths(game, style, aims, hand, worths)
    worth = worths.of[top]
    return worth >= style.unseen_card and worth > worths.of[cheapest(worths, hand.faces)]


@compiled
def end_of_turn(game: Game, style: Style, aims: Aims) -> int:
    hand, worths = game.seats[game.mover].hand, new_worths()
    if hand.size == 0:
        return TO_PASS
    if has(hand.faces, REVERSE):
        return TO_DISCARD[REVERSE]
    find_worths(game, style, aims, hand, worths)
    add_gifts(game, style, worths)
    if not has(hand.faces, LOSE_MOON):
        return TO_DISCARD[cheapest(worths, hand.faces)]
    if hand.faces & MOONS:
        moon = cheapest(worths, hand.faces & MOONS)
        if worths.of[moon] < style.cheap_moon:
            return TO_DISCARD_WITH[moon]
    return TO_DISCARD[LOSE_MOON]


@compiled
def _give_way(game: Game, style: Style) -> int:
    """Now and then in a deadlock, any legal action, chosen by a hash of the turn and the hand."""
    if game.turn <= style.deadlock * game.players:
        return NONE
    luck = mixed(game.turn * LUCK_STEP + game.seats[game.mover].hand.faces)
    return any_action(game, mixed(luck)) if below(luck, 100) < 100 * style.gives_way else NONE


# Keeping clear of a move that loses the game on the spot.


new_game = on_stack(Game)


@compiled
def kind_of(game: Game, action: int) -> int:
    """Any theft counts as a take."""
    return TAKE if action >= game.rules.first_theft else KIND[action]


@compiled
def _is_last_turn(game: Game) -> bool:
    return game.turn + 1 == game.rules.max_turns or (game.players == 1 and game.stock.size <= 1)


@compiled
def loses(game: Game, action: int) -> bool:
    """Whether an action of the play phase ends the game in a loss, if hidden cards are average."""
    kind = kind_of(game, action)
    lays = kind in (LAY, LAY_SUITE)
    ends_last_turn = kind in (DISCARD, PASS) and _is_last_turn(game)
    if not (ends_last_turn or (lays and gaps(game, game.mover) == 1)):
        return False
    trial = new_game()
    copy_into(trial, game)
    average = value_of(game.rules.deck) // game.rules.deck.size
    for seat in each(all_but(game, 1 << game.mover)):
        player = game.seats[seat]
        copy_into(trial.seats[seat].hand, player.known)
        for partner in each(side_of(game, seat)):
            trial.seats[partner].score -= average * (player.hand.size - player.known.size)
    # `apply` would do, but brings in the shuffles, which are slow to compile.
    if kind == LAY:
        lay(trial, PARTS[action][0])
    elif kind == LAY_SUITE:
        lay_suite(trial, action)
    else:
        discard(trial, PARTS[action][0], PARTS[action][1])
    if lays and gaps(trial, game.mover) == 0:
        end_round(trial, game.mover)
    return trial.phase == OVER and not has(trial.winners, game.mover)


@compiled
def _put_off(game: Game, last: int) -> int:
    """The action that ends the last turn, unless it loses and some other action does not."""
    if not loses(game, last):
        return last
    legal = new_listing()
    list_actions(game, legal)
    for n in range(legal.size):
        if not loses(game, legal.actions[n]):
            return legal.actions[n]
    return last
