"""Sends each action to its rule."""

from boardrules.kernel import cards as actions
from boardrules.kernel.cards import FIRST_PICK_UP, KIND, PARTS, PICK_UP_COUNT
from boardrules.kernel.compiling import compiled
from boardrules.kernel.game import Game, gaps, seat_after
from boardrules.planetaire._batch.rules.deal import deal
from boardrules.planetaire._batch.rules.discard import discard
from boardrules.planetaire._batch.rules.draw import draw, forfeit
from boardrules.planetaire._batch.rules.ending import end_round
from boardrules.planetaire._batch.rules.lay import lay, lay_suite, replace, take


@compiled
def apply(game: Game, action: int) -> None:
    """Play an action, which must be one that `list_actions` gives."""
    owner = game.mover
    if action >= game.rules.first_theft:
        theft = action - game.rules.first_theft
        owner = seat_after(game, owner, 1 + theft // PICK_UP_COUNT)
        action = FIRST_PICK_UP + theft % PICK_UP_COUNT
    kind, parts = KIND[action], PARTS[action]

    if kind == actions.DRAW or kind == actions.DRAW_DISCARD:
        draw(game, kind == actions.DRAW_DISCARD)
    elif kind == actions.DISCARD or kind == actions.PASS:
        discard(game, parts[0], parts[1])
    elif kind == actions.FORFEIT:
        forfeit(game, parts[0])
    elif kind == actions.REPLACE:
        replace(game, owner, parts[0], parts[1], parts[2])
    elif kind == actions.TAKE:
        take(game, owner, parts[0])
    elif kind == actions.DEAL:
        deal(game)
    else:
        if kind == actions.LAY:
            lay(game, parts[0])
        else:
            lay_suite(game, action)
        if gaps(game, game.mover) == 0:
            end_round(game, game.mover)
