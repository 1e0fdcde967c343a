"""How a turn begins."""

from boardrules.kernel.compiling import compiled
from boardrules.kernel.game import DRAWING, FORFEITING, PLAYING, Game
from boardrules.planetaire._batch.model.cards import MOONS
from boardrules.planetaire._batch.rules.ending import lose_solitaire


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
