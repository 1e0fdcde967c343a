"""Planetaire again, compiled by Numba. The pure rules are the definition.

`arena` is the way in from Python, `entries` has the loops over games, and `rules` follows the pure
rulebook. tests/batch holds the two engines together. This file alone imports without Numba.
"""

from importlib import import_module
from types import ModuleType

from boardrules.core.errors import SetupError, needs_extra
from boardrules.core.game import AnyGame


def kernel_of(game: AnyGame) -> ModuleType:
    """The module with the game's `Arena`, or an error that says why it cannot run here."""
    if game.kernel is None:
        raise SetupError(
            f"The batch engine and the compiled bots play Planetaire, with any Rules, and not "
            f"{game.name}. Variants in code and other games run on the ordinary functions.",
            code="no_kernel",
        )
    with needs_extra("batch"):
        numba = import_module("numba")
    if numba.config.DISABLE_JIT:
        raise SetupError(
            "The batch engine and the compiled bots need Numba's compiler, which "
            "NUMBA_DISABLE_JIT has turned off. Unset it to use them.",
            code="no_kernel",
        )
    return game.kernel()


def can_run(game: AnyGame) -> bool:
    """Whether a kernel plays exactly this game, and Numba is here to compile it."""
    try:
        kernel_of(game)
    except (SetupError, ImportError):
        return False
    return True
