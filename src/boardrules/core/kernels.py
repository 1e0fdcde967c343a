"""Finds a game's compiled kernel."""

from functools import lru_cache
from typing import Any

from boardrules.core.errors import SetupError, needs_extra
from boardrules.core.game import AnyGame


def has_kernel(game: AnyGame) -> bool:
    """Whether a kernel plays exactly this game. A variant's hooks cannot be compiled."""
    return game.kernel is not None


@lru_cache(maxsize=8)
def kernel_of(game: AnyGame) -> Any:
    """The module that has the game's `Arena`, its `BOTS` and `swift_move`."""
    if game.kernel is None:
        raise SetupError(
            f"The batch engine and the bots that run on it cannot play {game.name}, which has no "
            "kernel. Variants in code and other games run on the ordinary functions.",
            code="no_kernel",
        )
    with needs_extra("batch"):
        return game.kernel()
