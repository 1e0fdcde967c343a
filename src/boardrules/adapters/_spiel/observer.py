"""OpenSpiel's observers, all of which read views and so can show no secret."""

from typing import Any

from boardrules.adapters._node import Setup
from boardrules.adapters._spiel.recall import describe_view
from boardrules.adapters._spiel.state import SpielState, Unanswerable
from boardrules.core.errors import needs_extra

with needs_extra("openspiel"):
    import numpy as np
    import pyspiel  # type: ignore[import-not-found]

_NOT_DEALT = "not dealt yet"


def observer_for(setup: Setup, kind: Any) -> "Observer | None":
    """The observer of an `IIGObservationType`, or `None` if no view can give it."""
    is_private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
    if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
        return None
    if not kind.public_info:
        return SecretsObserver(is_private) if is_private and not kind.perfect_recall else None
    return RecallObserver(is_private) if kind.perfect_recall else ViewObserver(is_private, setup)


class Observer:
    """A seat's view, or else a spectator's, as text alone."""

    def __init__(self, is_private: bool) -> None:
        self._is_private = is_private
        self.tensor: Any = None
        self.dict: dict[str, Any] = {}

    def set_from(self, state: SpielState, player: int) -> None:
        raise Unanswerable(
            "Information states and private observations are only text, and have no tensor. "
            "Use observation_tensor."
        )

    def string_from(self, state: SpielState, player: int) -> str:
        node = state._node
        return self._text(state, node.view(self._seat(player))) if node else _NOT_DEALT

    def _text(self, state: SpielState, view: Any) -> str:
        return describe_view(view)

    def _seat(self, player: int) -> int | None:
        return player if self._is_private else None


class ViewObserver(Observer):
    """Adds the encoder's array, whose named parts are in `dict`."""

    def __init__(self, is_private: bool, setup: Setup) -> None:
        super().__init__(is_private)
        self.tensor = np.zeros(setup.encoder.size, np.float32)
        self.dict = {name: self.tensor[span] for name, span in setup.encoder.features.items()}

    def set_from(self, state: SpielState, player: int) -> None:
        node = state._node
        self.tensor[:] = node.numbers(self._seat(player)) if node else 0


class RecallObserver(Observer):
    """Adds a digest of all that has been seen and done, which makes it an information state."""

    def _text(self, state: SpielState, view: Any) -> str:
        digest = state._caught_up(view.seat).memories[view.seat].digest
        return f"{describe_view(view)}\nrecall: {digest.hex()}"


class SecretsObserver(Observer):
    """Only the lines that a spectator's view lacks."""

    def _text(self, state: SpielState, view: Any) -> str:
        public = Observer(is_private=False).string_from(state, 0).split("\n")
        return "\n".join(line for line in describe_view(view).split("\n") if line not in public)
