"""Step 3 of a turn: discarding, and what the action cards do."""

from boardrules.kernel.compiling import compiled
from boardrules.kernel.game import Game, seat_after, settle_table, tables_in_reach
from boardrules.planetaire._batch.model.cards import LOSE_MOON, NONE, REVERSE
from boardrules.planetaire._batch.model.piles import add, pop, push
from boardrules.planetaire._batch.rules.ending import end_round
from boardrules.planetaire._batch.rules.hands import play_from_hand
from boardrules.planetaire._batch.rules.turns import begin_turn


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
