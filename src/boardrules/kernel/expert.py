"""The compiled search: a race between swift's action and a few others, on the same imagined deals.

It is given only what its seat can see. Swift plays every seat to the end of the round.
"""

from math import exp, sqrt
from typing import Annotated, Final

from .cards import (
    DISCARD,
    FORFEIT,
    KIND,
    LAY,
    LAY_SUITE,
    LOSE_MOON,
    MOONS,
    NONE,
    PARTS,
    PASS,
    REPLACE,
    REVERSE,
    TAKE,
    TO_DISCARD,
    TO_DRAW_DISCARD,
    WILDS,
    add,
    pull,
    push,
    remove,
)
from .chance import LUCK_STEP, below, mixed
from .compiling import Array, compiled, copy_into, count, each, entry, has, nth, on_stack, record
from .dealing import deal_unseen
from .game import DEALING, DRAWING, FORFEITING, OVER, PLAYING, Game, gaps, side_of
from .listing import list_actions, new_listing
from .rules import apply, end_round
from .swift import (
    TUNED,
    add_gifts,
    cheapest,
    end_of_turn,
    find_aims,
    find_worths,
    first_suite,
    kind_of,
    new_aims,
    new_game,
    new_worths,
    next_action,
)

ITERATIONS: Final = {1: 30_000, 2: 9000, 3: 3000, 4: 3000}
"""The usual limit on a move's rollouts, by the number of players.

More players make longer rollouts. In solitaire a choice seldom matters, but then decides the game.
"""

_QUICK: Final = 3000
"""A larger budget than this also puts off the first cut, and looks for smaller gains."""
_MOST_RUNNERS: Final = 32
_DEALS_A_HEAT: Final = 8
_FIRST_CUT: Final = 16
"""From this many deals on, each heat drops the actions that can hardly be the best."""
_HARDLY: Final = 1.75
_ENOUGH_TO_OVERRULE: Final = 0.9
_BEYOND_DOUBT: Final = 3.0
"""These three are in standard errors."""
_WORTH_FINDING: Final = 0.0025
"""A smaller gain in the chance of winning takes more rollouts to show than it deserves."""
_SURPRISE: Final = 0.05
"""A difference that is allowed for once, though the deals so far have shown none."""

_DISCARDS_TRIED: Final = 3
_CLOSE: Final = 0.03
"""How much more than the cheapest a card may cost and still be tried as the discard."""
_CARDS_PLAYED_AT_ONCE: Final = 4
"""About how many cards of a hand dealt blindly would not have stayed in it for a turn."""
_MOST_SWAPS: Final = 16
_HORIZON: Final = 500
"""The most moves in a rollout. Nearly every round ends sooner."""


@record
class _Runner:
    """An action, with the sums of its leads over swift's and of their squares."""

    action: int
    leads: float
    squares: float


@record
class _Race:
    size: int
    deals: int
    first_cut: float
    worth_finding: float
    runners: Annotated[Array[_Runner], _MOST_RUNNERS]
    """Swift's action is the first, and never drops out."""


_new_race = on_stack(_Race)


@entry
def expert_action(game: Game, iterations: int) -> int:
    """The mover's action. The deals come from the game's `seed` and `luck`, and overwrite it."""
    race, world = _new_race(), new_game()
    race.size = race.deals = 0
    care = max(iterations / _QUICK, 1.0)
    race.first_cut, race.worth_finding = _FIRST_CUT * care, _WORTH_FINDING / sqrt(care)
    _enter(race, next_action(game))
    if not _is_routine(game, race.runners[0].action):
        _enter_rivals(game, race)
    while 1 < race.size <= iterations and not _is_decided(race):
        deal_unseen(game, game.mover)
        copy_into(world, game)
        _make_hands_likely(world, game)
        usual = _rollout(world, race.runners[0].action)
        for n in range(1, race.size):
            lead = _rollout(world, race.runners[n].action) - usual
            race.runners[n].leads += lead
            race.runners[n].squares += lead * lead
        iterations -= race.size
        race.deals += 1
        if race.deals >= race.first_cut and race.deals % _DEALS_A_HEAT == 0:
            _drop_stragglers(race)
    best, best_lead = 0, 0.0
    for n in range(1, race.size if race.deals > 1 else 0):
        if _lead(race, n, -_ENOUGH_TO_OVERRULE) > best_lead:
            best, best_lead = n, _lead(race, n, -_ENOUGH_TO_OVERRULE)
    return race.runners[best].action


@compiled
def _lead(race: _Race, n: int, errors: float) -> float:
    """A runner's mean lead over swift's action, plus that many standard errors."""
    runner = race.runners[n]
    mean = runner.leads / race.deals
    spread = runner.squares - runner.leads * mean + _SURPRISE * _SURPRISE
    return mean + errors * sqrt(spread) / race.deals


@compiled
def _drop_stragglers(race: _Race) -> None:
    to_beat, kept = race.worth_finding, 1
    for n in range(1, race.size):
        to_beat = max(to_beat, _lead(race, n, -_HARDLY / 2))
    for n in range(1, race.size):
        if _lead(race, n, _HARDLY) > to_beat:
            copy_into(race.runners[kept], race.runners[n])
            kept += 1
    race.size = kept


@compiled
def _is_decided(race: _Race) -> bool:
    return race.size == 2 and race.deals >= race.first_cut and _lead(race, 1, -_BEYOND_DOUBT) > 0


# The actions that are worth trying.


@compiled
def _enter(race: _Race, action: int) -> None:
    for n in range(race.size):
        if race.runners[n].action == action:
            return
    if race.size < _MOST_RUNNERS:
        runner = race.runners[race.size]
        runner.action, runner.leads, runner.squares = action, 0.0, 0.0
        race.size += 1


@compiled
def _is_routine(game: Game, action: int) -> bool:
    """Whether swift's action is hardly ever wrong, or leaves the real choice for the next move."""
    kind = kind_of(game, action)
    if kind == LAY:
        return gaps(game, game.mover) > 1 and not has(WILDS, PARTS[action][0])
    if game.players == 1 and game.phase == DRAWING:
        return True
    return kind in (TAKE, REPLACE) or action == TO_DISCARD[REVERSE]


@compiled
def _enter_rivals(game: Game, race: _Race) -> None:
    """Every other action, but only the plainest suites and the cheapest discards."""
    legal, cheap = new_listing(), 0
    list_actions(game, legal)
    if kind_of(game, race.runners[0].action) in (DISCARD, FORFEIT):
        cheap = _cheap_cards(game)
    elif game.phase == PLAYING:
        aims = new_aims()
        find_aims(game, TUNED[0], game.mover, aims)
        _enter(race, end_of_turn(game, TUNED[0], aims))
    for n in range(legal.size):
        action = legal.actions[n]
        kind = kind_of(game, action)
        if kind == LAY_SUITE:
            _enter(race, first_suite(game, PARTS[action][0], PARTS[action][1]))
        elif kind in (DISCARD, FORFEIT):
            card, moon = PARTS[action][0], PARTS[action][1]
            if has(cheap, card if moon == NONE else moon):
                _enter(race, action)
        elif kind != REPLACE or not has(WILDS, PARTS[action][2]):
            _enter(race, action)


@compiled
def _cheap_cards(game: Game) -> int:
    style, hand, aims, costs = TUNED[0], game.seats[game.mover].hand, new_aims(), new_worths()
    find_aims(game, style, game.mover, aims)
    find_worths(game, style, aims, hand, costs)
    add_gifts(game, style, costs)
    faces, cheap = hand.faces & (MOONS if game.phase == FORFEITING else ~(1 << LOSE_MOON)), 0
    while faces & ~cheap and count(cheap) < _DISCARDS_TRIED:
        card = cheapest(costs, faces & ~cheap)
        if costs.of[card] > costs.of[cheapest(costs, faces)] + _CLOSE:
            break
        cheap |= 1 << card
    return cheap | 1 << LOSE_MOON


# Imagining the hidden cards, and playing the round out.


@compiled
def _make_hands_likely(world: Game, dice: Game) -> None:
    """Let each rival sift a hand that was dealt blindly, as they have sifted their real one.

    For each turn that they have had, they draw a card and put back the one that swift would play.
    """
    mover, phase = world.mover, world.phase
    if world.turn < world.players - 1 or world.stock.size == 0:
        return
    for seat in each((1 << world.players) - 1 & ~(1 << mover)):
        world.mover, world.phase = seat, PLAYING
        for _ in range(min(_CARDS_PLAYED_AT_ONCE + world.turn // world.players, _MOST_SWAPS)):
            dice.luck += LUCK_STEP
            luck = mixed(dice.luck)
            place = below(luck, world.stock.size)
            add(world.seats[seat].hand, world.stock.cards[place])
            world.stock.cards[place] = _unwanted(world, mixed(luck))
            remove(world.seats[seat].hand, world.stock.cards[place])
    world.mover, world.phase = mover, phase


@compiled
def _unwanted(game: Game, luck: int) -> int:
    """The card that swift would play, or else any, but not one that the mover is known to hold."""
    player, hidden = game.seats[game.mover], 0
    for card in each(player.hand.faces):
        hidden |= (player.hand.counts[card] > player.known.counts[card]) << card
    action = next_action(game)
    kind = kind_of(game, action)
    card = PARTS[action][2 if kind == REPLACE else 0] if kind != TAKE else NONE
    return card if card != NONE and has(hidden, card) else nth(hidden, below(luck, count(hidden)))


@compiled
def _rollout(world: Game, action: int) -> float:
    """The mover's chance of winning, once swift has played the round out after `action`."""
    game, seat = new_game(), world.mover
    copy_into(game, world)
    for _ in range(_HORIZON):
        _draw_from_the_bottom(game, _cards_for_others(game, seat, action))
        apply(game, action)
        if game.phase >= DEALING:
            return _winning_chance(game, seat)
        action = next_action(game)
    end_round(game, NONE)
    return _winning_chance(game, seat)


@compiled
def _cards_for_others(game: Game, seat: int, action: int) -> int:
    """How many cards of the stock this action gives to another seat, or to the Phantom."""
    if game.players == 1:
        return int(KIND[action] in (DISCARD, PASS) and action != TO_DISCARD[REVERSE])
    if game.phase != DRAWING or game.mover == seat:
        return 0
    return game.rules.hand_size - game.seats[game.mover].hand.size - (action == TO_DRAW_DISCARD)


@compiled
def _draw_from_the_bottom(game: Game, drawn: int) -> None:
    """Bring up the cards that others are about to draw, so that each side has an end of the stock.

    Otherwise one extra draw would change who gets every later card, and luck would hide the lead.
    """
    for _ in range(drawn if drawn < game.stock.size else 0):
        push(game.stock, pull(game.stock, 0))


@compiled
def _winning_chance(game: Game, seat: int) -> float:
    """As `winning_chance` in `planetaire/_aims.py`."""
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
