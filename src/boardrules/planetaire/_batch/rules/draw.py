"""Step 1 of a turn: forfeiting a moon, and drawing."""

from boardrules.kernel.compiling import compiled
from boardrules.kernel.game import DRAWING, PLAYING, Game
from boardrules.planetaire._batch.model.cards import ACTION_CARDS
from boardrules.planetaire._batch.model.piles import add, pop, push, top_of
from boardrules.planetaire._batch.rules.hands import pick_up, play_from_hand
from boardrules.planetaire._batch.rules.shuffle import TO_RESHUFFLE, shuffle_into_stock
from boardrules.planetaire._batch.rules.turns import begin_drawing
from boardrules.planetaire._batch.tools.bits import has
from boardrules.planetaire._batch.tools.records import wipe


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
    shuffle_into_stock(game, game.reshuffled, TO_RESHUFFLE, game.reshuffled.size)
