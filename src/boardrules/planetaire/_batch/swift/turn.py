"""Swift's next action."""

from typing import Final

from boardrules.kernel.cards import (
    TO_DEAL,
    TO_DISCARD,
    TO_DISCARD_WITH,
    TO_DRAW,
    TO_DRAW_DISCARD,
    TO_FORFEIT,
    TO_PASS,
)
from boardrules.kernel.chance import LUCK_STEP, below, mixed
from boardrules.kernel.compiling import compiled
from boardrules.kernel.game import DEALING, DRAWING, FORFEITING, PLAYING, Game
from boardrules.kernel.listing import any_action
from boardrules.kernel.swift import add_gifts, cheapest, find_worths, new_worths
from boardrules.planetaire._batch.model.cards import LOSE_MOON, MOONS, NONE, REVERSE
from boardrules.planetaire._batch.model.piles import add, new_cards, top_of
from boardrules.planetaire._batch.rules.draw import may_draw_discard
from boardrules.planetaire._batch.swift.aims import find_aims, new_aims
from boardrules.planetaire._batch.swift.laying import lay_or_pick_up
from boardrules.planetaire._batch.tools.bits import has
from boardrules.planetaire._batch.tools.records import copy_into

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
