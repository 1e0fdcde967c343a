"""How a game and a round begin."""

from boardrules.kernel.compiling import compiled
from boardrules.kernel.game import AREA_COUNT, DRAWING, Game
from boardrules.planetaire._batch.model.piles import Cards, add, new_cards, pop, remove
from boardrules.planetaire._batch.rules.shuffle import TO_DEAL, TO_REMOVE, shuffle_into_stock
from boardrules.planetaire._batch.tools.bits import each
from boardrules.planetaire._batch.tools.records import copy_into, wipe
from boardrules.planetaire._options import REMOVED_IN_SOLITAIRE


@compiled
def _deal_to(game: Game, hand: Cards, size: int) -> None:
    wipe(hand)
    for _ in range(size):
        add(hand, pop(game.stock))


@compiled
def begin_game(game: Game) -> None:
    """Deal the first round of a game that has only its players, rules and seed."""
    if game.players == 1:
        shuffle_into_stock(game, game.rules.deck, TO_REMOVE, REMOVED_IN_SOLITAIRE)
        _deal_to(game, game.removed, REMOVED_IN_SOLITAIRE)
    deal(game)


@compiled
def deal(game: Game) -> None:
    game.round = game.rounds_scored
    deck = new_cards()
    copy_into(deck, game.rules.deck)
    for card in each(game.removed.faces):
        for _ in range(game.removed.counts[card]):
            remove(deck, card)
    shuffle_into_stock(game, deck, TO_DEAL, deck.size)
    for seat in range(game.players):
        player = game.seats[seat]
        _deal_to(game, player.hand, game.rules.hand_size - 1)
        wipe(player.known)
        for area in range(AREA_COUNT):
            wipe(player.table[area])
    if game.players == 1:
        _deal_to(game, game.phantom, game.rules.hand_size - 1)
    wipe(game.reshuffled)
    game.discards.size = game.turn = 0
    game.phase, game.mover, game.direction = DRAWING, game.round % game.players, 1
