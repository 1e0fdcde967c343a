"""`shape_of` replaces this."""

from typing import Any

from boardrules.core.game import AnyGame
from boardrules.core.shapes import shape_of


class codec_for:
    def __init__(self, game: AnyGame) -> None:
        self._game = game

    def load(self, data: object, hint: Any, path: str) -> Any:
        return shape_of(self._game, hint).load_at(path, data)

    def dump(self, value: object, hint: Any) -> Any:
        return shape_of(self._game, hint).dump(value)
