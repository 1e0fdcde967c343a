"""The rulebook again, in the order of the pure rules. It changes a game in place."""

from typing import Final

from boardrules.planetaire._options import REMOVED_IN_SOLITAIRE
from .cards import (
    ACTION_CARDS,
    AREA_OF,
    ASTEROIDS,
    COMETS,
    DEAL,
    DISCARD,
    DRAW,
    DRAW_DISCARD,
    FIRST_PICK_UP,
    FORFEIT,
    INNER,
    KIND,
    LAY,
    LOSE_MOON,
    MOON_WILDS,
    MOONS,
    MOONS_OF,
    NONE,
    OUTER,
    PARTS,
    PASS,
    PICK_UP_COUNT,
    PLANET_COUNT,
    REPLACE,
    REVERSE,
    TAKE,
    VALUE,
    Place,
    add,
    laid_value,
    new_cards,
    new_pile,
    pop,
    push,
    push_all,
    put,
    remove,
    remove_all,
    remove_loose,
    slot_of_loose,
    top_of,
    value_of,
)
from .compiling import compiled, copy_into, count, each, has, wipe
from .dealing import TO_DEAL, TO_REMOVE, TO_RESHUFFLE, deal_from, shuffle, shuffle_all
from .game import (
    AREA_COUNT,
    DEALING,
    DRAWING,
    FORFEITING,
    GRAND_TOUR,
    MAX_ROUNDS,
    OVER,
    PLAYING,
    STOCK_EXHAUSTED,
    Game,
    gaps,
    seat_after,
    settle_table,
    side_of,
    tables_in_reach,
)

_NO_ONE: Final = PLANET_COUNT + 1
"""More planets than any Tour has."""

# How a game and a round begin.


@compiled
def begin_game(game: Game) -> None:
    """Deal the first round of a game that has only its players, rules and seed."""
    if game.players == 1:
        deck = new_pile()
        deck.size = 0
        push_all(deck, game.rules.deck)
        shuffle(game, deck, TO_REMOVE, REMOVED_IN_SOLITAIRE, game.stock)
        deal_from(game.stock, game.removed, REMOVED_IN_SOLITAIRE)
    deal(game)


@compiled
def deal(game: Game) -> None:
    game.round = game.rounds_scored
    deck = new_cards()
    copy_into(deck, game.rules.deck)
    remove_all(deck, game.removed)
    shuffle_all(game, deck, TO_DEAL, game.stock)
    for seat in range(game.players):
        player = game.seats[seat]
        wipe(player.hand)
        deal_from(game.stock, player.hand, game.rules.hand_size - 1)
        wipe(player.known)
        for area in range(AREA_COUNT):
            wipe(player.table[area])
    if game.players == 1:
        wipe(game.phantom)
        deal_from(game.stock, game.phantom, game.rules.hand_size - 1)
    wipe(game.reshuffled)
    game.discards.size = game.turn = 0
    game.phase, game.mover, game.direction = DRAWING, game.round % game.players, 1


# Cards entering and leaving the mover's hand in front of everyone.


@compiled
def play_from_hand(game: Game, card: int) -> None:
    remove(game.seats[game.mover].hand, card)
    remove(game.seats[game.mover].known, card)


@compiled
def pick_up(game: Game, card: int) -> None:
    add(game.seats[game.mover].hand, card)
    add(game.seats[game.mover].known, card)


# Scoring a round, and who leads.


@compiled
def score_round(game: Game) -> None:
    """Add the round's points to the scores, and its new planets to the Tours."""
    if game.players == 1:
        _note_cards_shown(game)
    else:
        for seat in range(game.players):
            points = _points(game, seat)
            for partner in each(side_of(game, seat)):
                game.seats[partner].score += points
    for seat in range(game.players):
        for zone in range(INNER, OUTER + 1):
            suite = game.seats[seat].table[zone]
            for partner in each(side_of(game, seat)):
                game.seats[partner].tour |= (suite.size > 0) << suite.planet


@compiled
def _points(game: Game, seat: int) -> int:
    player = game.seats[seat]
    points = laid_value(player.table[ASTEROIDS]) + laid_value(player.table[COMETS])
    for zone in range(INNER, OUTER + 1):
        if _scores(game, seat, zone):
            points += _worth(game, player.table[zone])
    return points + (
        game.rules.going_out_bonus if seat == game.went_out else -value_of(player.hand)
    )


@compiled
def _scores(game: Game, seat: int, zone: int) -> bool:
    """Whether a suite is of a new planet, and the partner has not laid a better one of it."""
    suite = game.seats[seat].table[zone]
    if suite.size == 0 or has(game.seats[seat].tour, suite.planet):
        return False
    for partner in each(side_of(game, seat) & ~(1 << seat)):
        other = game.seats[partner].table[zone]
        if other.size and other.planet == suite.planet:
            # Of two equal suites, the lower seat's counts.
            return _worth(game, suite) + (seat < partner) > _worth(game, other)
    return True


@compiled
def _worth(game: Game, suite: Place) -> int:
    return laid_value(suite) + (game.rules.planet_multiplier - 1) * VALUE[suite.cards[0]]


@compiled
def _note_cards_shown(game: Game) -> None:
    """In solitaire, the cards on the score sheet are seen not to be among the nine removed."""
    shown, player = new_cards(), game.seats[0]
    copy_into(shown, player.hand)
    for area in range(AREA_COUNT):
        for slot in range(player.table[area].size):
            add(shown, player.table[area].cards[slot])
    for card in each(shown.faces):
        while game.in_play.counts[card] < shown.counts[card]:
            add(game.in_play, card)


@compiled
def longest_tour(game: Game) -> int:
    longest = 0
    for seat in range(game.players):
        longest = max(longest, count(game.seats[seat].tour))
    return longest


@compiled
def leaders(game: Game, planets: int) -> int:
    """The set of seats with the most points among those that have toured this many planets."""
    seats = best = 0
    for seat in range(game.players):
        player = game.seats[seat]
        if count(player.tour) >= planets:
            if seats == 0 or player.score > best:
                seats, best = 0, player.score
            seats |= (player.score == best) << seat
    return seats


# How a round ends, and when the game does.


@compiled
def end_round(game: Game, went_out: int) -> None:
    game.went_out = went_out
    game.rounds_scored += 1
    game.rounds_capped += went_out == NONE
    score_round(game)
    _show_hands(game)
    longest = longest_tour(game)
    if longest >= game.rules.planets_to_win:
        _end_game(game, GRAND_TOUR, game.rules.planets_to_win)
    elif game.rounds_scored >= game.rules.max_rounds:
        _end_game(game, MAX_ROUNDS, longest if game.players > 1 else _NO_ONE)
    else:
        # The seat that began this round deals the next.
        game.phase, game.mover = DEALING, game.round % game.players


@compiled
def lose_solitaire(game: Game) -> None:
    """The round is not scored."""
    _show_hands(game)
    _end_game(game, STOCK_EXHAUSTED, _NO_ONE)


@compiled
def _show_hands(game: Game) -> None:
    for seat in range(game.players):
        copy_into(game.seats[seat].known, game.seats[seat].hand)
        game.seats[seat].debt = 0
        settle_table(game.seats[seat])


@compiled
def _end_game(game: Game, ending: int, planets: int) -> None:
    """Points decide between the seats that have toured this many planets."""
    rivals = 0
    for seat in range(game.players):
        rivals += count(game.seats[seat].tour) >= planets
    game.phase, game.mover, game.ending, game.winners = OVER, NONE, ending, leaders(game, planets)
    game.tie_break = count(game.winners) < rivals


# How a turn begins.


@compiled
def begin_turn(game: Game, moon_demanded: bool) -> None:
    if game.players == 1 and game.stock.size == 0:
        lose_solitaire(game)
        return
    player = game.seats[game.mover]
    player.debt += moon_demanded and game.rules.moon_debt
    if (moon_demanded or player.debt > 0) and player.hand.faces & MOONS:
        game.phase = FORFEITING
    else:
        begin_drawing(game)


@compiled
def begin_drawing(game: Game) -> None:
    game.phase = DRAWING if game.seats[game.mover].hand.size < game.rules.hand_size else PLAYING


# Step 1 of a turn: forfeiting a moon, and drawing.


@compiled
def forfeit(game: Game, moon: int) -> None:
    play_from_hand(game, moon)
    push(game.discards, moon)
    player = game.seats[game.mover]
    player.debt = max(player.debt - 1, 0)
    begin_drawing(game)
    game.just_forfeited = game.phase == DRAWING


@compiled
def may_draw_discard(game: Game) -> bool:
    if not game.rules.draw_from_discard or game.discards.size == 0 or game.just_forfeited:
        return False
    return not has(ACTION_CARDS, top_of(game.discards))


@compiled
def draw(game: Game, takes_discard: bool) -> None:
    if takes_discard:
        pick_up(game, pop(game.discards))
    hand = game.seats[game.mover].hand
    while hand.size < game.rules.hand_size:
        if game.stock.size == 0:
            if game.discards.size <= 1 or game.players == 1:
                break
            _reshuffle(game)
        add(hand, pop(game.stock))
    game.phase = PLAYING
    game.just_forfeited = False


@compiled
def _reshuffle(game: Game) -> None:
    """Make a new stock of all discards but the top one."""
    top = pop(game.discards)
    wipe(game.reshuffled)
    while game.discards.size:
        add(game.reshuffled, pop(game.discards))
    push(game.discards, top)
    shuffle_all(game, game.reshuffled, TO_RESHUFFLE, game.stock)


# Step 2 of a turn: laying cards and picking them up.


@compiled
def lay(game: Game, card: int) -> None:
    play_from_hand(game, card)
    row = game.seats[game.mover].table[AREA_OF[card]]
    put(row, row.size, card, has(MOON_WILDS, card))


@compiled
def lay_suite(game: Game, action: int) -> None:
    planet, size = PARTS[action][0], 1 + count(MOONS_OF[PARTS[action][0]])
    for slot in range(size):
        play_from_hand(game, PARTS[action][1 + slot])
    zone = game.seats[game.mover].table[AREA_OF[planet]]
    for slot in range(zone.size):
        pick_up(game, zone.cards[slot])
    wipe(zone)
    zone.planet = planet
    for slot in range(size):
        put(zone, slot, PARTS[action][1 + slot], True)


@compiled
def replace(game: Game, owner: int, zone: int, wild: int, card: int) -> None:
    suite = game.seats[owner].table[zone]
    play_from_hand(game, card)
    pick_up(game, wild)
    put(suite, slot_of_loose(suite, wild), card, has(MOON_WILDS, card))


@compiled
def take(game: Game, owner: int, wild: int) -> None:
    remove_loose(game.seats[owner].table[AREA_OF[wild]], wild)
    pick_up(game, wild)


# Step 3 of a turn: discarding, and what the action cards do.


@compiled
def discard(game: Game, card: int, moon: int) -> None:
    """`moon` is NONE unless it goes with lose-moon, and to pass, `card` is NONE too."""
    on_top = NONE
    for discarded in (card, moon):
        if discarded != NONE:
            play_from_hand(game, discarded)
            push(game.discards, discarded)
            on_top = discarded
    _end_turn(game, on_top)


@compiled
def _end_turn(game: Game, on_top: int) -> None:
    for places_on in range(tables_in_reach(game)):
        settle_table(game.seats[seat_after(game, game.mover, places_on)])
    game.turn += 1
    if game.turn == game.rules.max_turns:
        end_round(game, NONE)
        return
    if on_top == REVERSE:
        game.direction = -game.direction
    elif game.players > 1:
        game.mover = seat_after(game, game.mover, game.direction)
    elif game.stock.size:
        add(game.phantom, pop(game.stock))
    begin_turn(game, on_top == LOSE_MOON and game.players > 1)


# From an action to its rule.


@compiled
def apply(game: Game, action: int) -> None:
    """Play an action, which must be one that `list_actions` gives."""
    owner = game.mover
    if action >= game.rules.first_theft:
        theft = action - game.rules.first_theft
        owner = seat_after(game, owner, 1 + theft // PICK_UP_COUNT)
        action = FIRST_PICK_UP + theft % PICK_UP_COUNT
    kind, parts = KIND[action], PARTS[action]

    if kind in (DRAW, DRAW_DISCARD):
        draw(game, kind == DRAW_DISCARD)
    elif kind in (DISCARD, PASS):
        discard(game, parts[0], parts[1])
    elif kind == FORFEIT:
        forfeit(game, parts[0])
    elif kind == REPLACE:
        replace(game, owner, parts[0], parts[1], parts[2])
    elif kind == TAKE:
        take(game, owner, parts[0])
    elif kind == DEAL:
        deal(game)
    else:
        if kind == LAY:
            lay(game, parts[0])
        else:
            lay_suite(game, action)
        if gaps(game, game.mover) == 0:
            end_round(game, game.mover)
