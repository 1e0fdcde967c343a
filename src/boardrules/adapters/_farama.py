"""What the Gymnasium and PettingZoo environments have in common."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Final, Literal, TypeAlias, TypeVar

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray

from boardrules.core.errors import IllegalMove, SetupError
from boardrules.core.events import Outcome
from boardrules.core.phrases import describe, listing
from ._node import Node, Setup

T = TypeVar("T")

OnIllegal: TypeAlias = Literal["raise", "lose"]
Info: TypeAlias = dict[str, Any]

FORFEIT: Final[Info] = {"reason": "illegal_action", "capped": False}
"""The `ending` of a game that an illegal action has lost."""


def metadata_of(setup: Setup, render_modes: Sequence[str]) -> Info:
    name = f"boardrules_{setup.game.name}_v0"
    return {"name": name, "render_modes": list(render_modes), "render_fps": 1}


def illegal_loses(on_illegal: OnIllegal) -> bool:
    return one_of("on_illegal", on_illegal, ("raise", "lose")) == "lose"


def one_of(name: str, given: T, choices: Sequence[T]) -> T:
    if not isinstance(given, str | None) or given not in choices:
        wanted = listing([describe(choice) for choice in choices], "or")
        raise SetupError(f"{name} must be {wanted}, not {describe(given)}.")
    return given


def loses_for(node: Node, action: object, illegal_loses: bool) -> bool:
    """Whether an action forfeits the game. An illegal one that does not raises IllegalMove."""
    try:
        node.move_for(action)
    except IllegalMove as refusal:
        # An action outside the space is a fault in a program, and not bad play.
        if not illegal_loses or refusal.code == "no_such_action":
            raise
        return True
    return False


@contextmanager
def blaming(kind: str, who: str | int) -> Iterator[None]:
    """Say in a refusal which of several agents or environments it is for."""
    try:
        yield
    except IllegalMove as refusal:
        refusal.params[kind] = who
        refusal.args = (f"For {kind} {who}: {refusal}",)
        raise


def started(game: T | None) -> T:
    if game is None:
        raise SetupError("There is no game yet: call reset() first.")
    return game


def observation_box(setup: Setup) -> "spaces.Space[Any]":
    return spaces.Box(-1, 1, (setup.encoder.size,), np.float32)


def observation_of(node: Node, seat: int) -> NDArray[np.float32]:
    return np.frombuffer(node.numbers(seat), np.float32)


def mask_of(setup: Setup, acting: Node | None) -> NDArray[np.int8]:
    """1 for each legal action of the node's seat, and all 0 for no node."""
    mask = np.zeros(setup.encoder.action_count, np.int8)
    if acting:
        mask[list(acting.moves())] = 1
    return mask


def ending(outcome: Outcome | None) -> Info:
    """Why a finished game ended, and whether a limit on its length cut it short."""
    return {"reason": outcome.reason, "capped": outcome.capped} if outcome else {}


def rendered(mode: str | None, view: object) -> str | None:
    if mode == "ansi":
        return str(view)
    if mode == "human":
        print(view, end="\n\n")
    else:
        logger.warn('Nothing to render: make the environment with render_mode="ansi".')
    return None
