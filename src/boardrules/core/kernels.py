"""Finds a game's compiled kernel, which is the `_batch` folder beside its rules."""

from functools import lru_cache
from importlib import import_module
from typing import Any

from boardrules.core.errors import SetupError, needs_extra
from boardrules.core.game import AnyGame
from boardrules.core.registry import own_games


def has_kernel(game: AnyGame) -> bool:
    """Whether a kernel plays exactly this game. A variant's hooks cannot be compiled."""
    is_standard = game.name in own_games() and game.state_type.game is game
    return is_standard and game.name == "planetaire"


@lru_cache(maxsize=8)
def kernel_of(game: AnyGame) -> Any:
    """The module that has the game's `Arena`, its `BOTS` and `swift_move`."""
    if not has_kernel(game):
        raise SetupError(
            f"The batch engine and the swift bot play Planetaire, with any Rules, and not "
            f"{game.name}. Variants in code and other games run on the ordinary functions.",
            code="no_kernel",
        )
    with needs_extra("batch"):
        return import_module("boardrules.kernel.arena")
