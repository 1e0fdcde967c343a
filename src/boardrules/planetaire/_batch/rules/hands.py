"""Cards entering and leaving the mover's hand in front of everyone."""

from boardrules.kernel.compiling import compiled
from boardrules.kernel.game import Game
from boardrules.planetaire._batch.model.piles import add, remove


@compiled
def play_from_hand(game: Game, card: int) -> None:
    remove(game.seats[game.mover].hand, card)
    remove(game.seats[game.mover].known, card)


@compiled
def pick_up(game: Game, card: int) -> None:
    add(game.seats[game.mover].hand, card)
    add(game.seats[game.mover].known, card)
