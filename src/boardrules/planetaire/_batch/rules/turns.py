"""How a turn begins."""

from boardrules.planetaire._batch.rules.ending import lose_solitaire
from boardrules.planetaire._batch.model.cards import MOONS, NONE
from boardrules.planetaire._batch.model.game import (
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
)
from boardrules.planetaire._batch.model.piles import Cards, add, new_cards, pop, remove
from boardrules.planetaire._batch.model.places import settle
from boardrules.planetaire._batch.rules.scoring import leaders, longest_tour, score_round
from boardrules.planetaire._batch.rules.shuffle import TO_DEAL, TO_REMOVE, shuffle_into_stock
from boardrules.planetaire._batch.tools.bits import each
from boardrules.planetaire._batch.tools.compiling import compiled
from boardrules.planetaire._batch.tools.records import copy_into, wipe
from boardrules.planetaire._model.options import REMOVED_IN_SOLITAIRE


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
