"""Finds games by name: those that come with the library, and other packages' entry points."""

from importlib import import_module
from typing import Final

from .errors import SetupError
from .game import AnyGame, Game
from .phrases import describe, phrase, suggestion

ENTRY_POINTS: Final = "boardrules.games"
SHIPPED: Final[dict[str, str]] = {}
"""The module that has each of the library's games as `GAME`. `boardrules._games` fills it in."""


def game_names() -> tuple[str, ...]:
    """The name of every installed game and variant."""
    from importlib.metadata import entry_points  # slow to import, and seldom needed

    return tuple(sorted({*SHIPPED, *entry_points(group=ENTRY_POINTS).names}))


def get_game(name: str) -> AnyGame:
    """The game called `name`. Other packages add games to the `boardrules.games` entry points."""
    if not isinstance(name, str):
        raise SetupError(f"Expected the name of a game, not {describe(name)}.")
    if name in SHIPPED:
        own: AnyGame = import_module(SHIPPED[name]).GAME
        return own
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINTS, name=name):
        game = entry.load()
        if not isinstance(game, Game) or game.name != name:
            raise SetupError(f"The entry point {entry.value} is not a Game called {name}.")
        return game
    names = game_names()
    raise SetupError(
        phrase("There is no game {name:quoted}: the games are {games}.{hint}").given(
            name=name[:100], games=names, hint=suggestion(name, names)
        ),
        code="unknown_game",
    )


def resolve(game: AnyGame | str) -> AnyGame:
    """A game given by name or as itself."""
    return game if isinstance(game, Game) else get_game(game)
