"""The compiled search: a race between a few whole turns, on the same imagined deals.

It is given only what its seat can see. A turn is an action and what instinct then does. After it,
swift plays every seat to the end of the round.
"""

from math import sqrt
from typing import Annotated, Final

from .cards import (
    DISCARD,
    FORFEIT,
    KIND,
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
    add,
    pull,
    push,
    remove,
)
from .chance import LUCK_STEP, below, mixed
from .compiling import Array, compiled, copy_into, count, each, entry, has, nth, on_stack, record
from .dealing import deal_unseen
from .game import DEALING, DRAWING, FORFEITING, PLAYING, Game, all_but
from .instinct import Network, favourite, new_choices, winning_chance
from .listing import list_actions, new_listing
from .rules import apply, end_round
from .swift import (
    TUNED,
    add_gifts,
    cheapest,
    find_aims,
    find_worths,
    kind_of,
    new_aims,
    new_game,
    new_worths,
    next_action,
)

ITERATIONS: Final = {1: 3000, 2: 9000, 3: 3000, 4: 3000}
"""The usual limit on a move's rollouts, by the number of players. More make longer rollouts."""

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

_IN_DOUBT: Final = 0.03
"""How far below the favourite a choice may be rated and still be tried."""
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
    """An action, with the sums of its leads over the favourite and of their squares."""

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
    """Instinct's favourite is the first, and never drops out."""


_new_race = on_stack(_Race)


@entry
def expert_action(game: Game, iterations: int, network: Network) -> int:
    """The mover's action. The deals come from the game's `seed` and `luck`, and overwrite it."""
    race, world = _new_race(), new_game()
    race.size = race.deals = 0
    care = max(iterations / _QUICK, 1.0)
    race.first_cut, race.worth_finding = _FIRST_CUT * care, _WORTH_FINDING / sqrt(care)
    deal_unseen(game, game.mover)
    _enter_runners(game, network, race)
    while 1 < race.size <= iterations and not _is_decided(race):
        deal_unseen(game, game.mover)
        copy_into(world, game)
        _make_hands_likely(world, game)
        usual = rollout(world, race.runners[0].action, network)
        for n in range(1, race.size):
            lead = rollout(world, race.runners[n].action, network) - usual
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
    """A runner's mean lead over the favourite, plus that many standard errors."""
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
def _enter_runners(game: Game, network: Network, race: _Race) -> None:
    """The favourite, swift's action, what is rated nearly as well, and the other cheap discards."""
    choices, legal = new_choices(), new_listing()
    first = favourite(game, network, choices)
    _enter(race, first)
    for n in range(choices.size):
        if n == 0 or choices.ratings[n] > choices.ratings[choices.best] - _IN_DOUBT:
            _enter(race, choices.actions[n])
    if kind_of(game, first) not in (DISCARD, FORFEIT) or first == TO_DISCARD[REVERSE]:
        return
    cheap = _cheap_cards(game)
    list_actions(game, legal)
    for n in range(legal.size):
        action = legal.actions[n]
        if kind_of(game, action) in (DISCARD, FORFEIT):
            card, moon = PARTS[action][0], PARTS[action][1]
            if has(cheap, card if moon == NONE else moon):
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
    for seat in each(all_but(world, 1 << mover)):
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
def rollout(world: Game, action: int, network: Network) -> float:
    """The mover's chance of winning, if it ends its turn by instinct and swift plays the rest."""
    game, seat, choices = new_game(), world.mover, new_choices()
    copy_into(game, world)
    for _ in range(_HORIZON):
        _draw_from_the_bottom(game, _cards_for_others(game, seat, action))
        apply(game, action)
        if game.phase >= DEALING:
            return winning_chance(game, seat)
        is_same_turn = game.turn == world.turn
        action = favourite(game, network, choices) if is_same_turn else next_action(game)
    end_round(game, NONE)
    return winning_chance(game, seat)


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
