"""How a round ends, and when the game does."""

from boardrules.kernel.compiling import compiled
from boardrules.kernel.game import (
    DEALING,
    GRAND_TOUR,
    MAX_ROUNDS,
    OVER,
    STOCK_EXHAUSTED,
    Game,
    settle_table,
)
from boardrules.kernel.rules import leaders, longest_tour, score_round
from boardrules.planetaire._batch.model.cards import NONE
from boardrules.planetaire._batch.tools.records import copy_into


@compiled
def end_round(game: Game, went_out: int) -> None:
    game.went_out = went_out
    game.rounds_scored += 1
    game.rounds_capped += went_out == NONE
    score_round(game)
    _show_hands(game)
    winners = leaders(game, game.rules.planets_to_win)
    if winners:
        _end_game(game, GRAND_TOUR, winners)
    elif game.rounds_scored == game.rules.max_rounds:
        _end_game(game, MAX_ROUNDS, leaders(game, longest_tour(game)) if game.players > 1 else 0)
    else:
        # The seat that began this round deals the next.
        game.phase, game.mover = DEALING, game.round % game.players


@compiled
def lose_solitaire(game: Game) -> None:
    """The round is not scored."""
    _show_hands(game)
    _end_game(game, STOCK_EXHAUSTED, 0)


@compiled
def _show_hands(game: Game) -> None:
    for seat in range(game.players):
        copy_into(game.seats[seat].known, game.seats[seat].hand)
        game.seats[seat].debt = 0
        settle_table(game.seats[seat])


@compiled
def _end_game(game: Game, ending: int, winners: int) -> None:
    game.phase, game.mover, game.ending, game.winners = OVER, NONE, ending, winners
