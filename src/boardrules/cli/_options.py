"""The options that commands share, and how they become a game and its players, seed and rules."""

import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import typer

from boardrules.cli._settings import merged, options_of, setting_from
from boardrules.core.errors import BoardRulesError, SetupError
from boardrules.core.game import AnyGame, Game
from boardrules.core.phrases import phrase
from boardrules.core.registry import get_game
from boardrules.core.shuffle import check_seed, random_seed

GAME_HELP = "planetaire, rakieta, an installed game or variant, or your own, as in house.py:HOUSE."
_GAME = typer.Argument(metavar="GAME", help=GAME_HELP)
GameName: TypeAlias = Annotated[str, _GAME]
OptionalGameName: TypeAlias = Annotated[str | None, _GAME]
PlayersOption: TypeAlias = Annotated[
    int | None, typer.Option("--players", metavar="N", help="How many seats there are.")
]
SeedOption: TypeAlias = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same deals.")
]
RuleOption: TypeAlias = Annotated[
    list[str] | None,
    typer.Option(
        "--rule",
        metavar="NAME=VALUE",
        help='A rule option, as in teams=true. Repeatable. "boardrules rules GAME" lists them.',
    ),
]
DeckOption: TypeAlias = Annotated[
    Path | None, typer.Option("--deck", metavar="FILE", help="Your own Rakieta deck, as CSV.")
]


def game_from(text: str) -> AnyGame:
    """An installed game by its name, or one in the user's code: `module:NAME` or `file.py:NAME`."""
    place, colon, name = text.rpartition(":")
    if not colon:
        return get_game(text)
    try:
        game = getattr(_user_module(place), name, None)
    except Exception as error:
        problem = (
            error if isinstance(error, BoardRulesError) else f"{type(error).__name__}: {error}"
        )
        message = phrase('Cannot load "{file}": {problem}', file=place, problem=problem)
        raise SetupError(message) from error
    if not isinstance(game, Game):
        message = phrase('"{file}" has no game or variant called {name:quoted}.')
        raise SetupError(message.given(file=place, name=name))
    return game


def _user_module(place: str) -> object:
    """It is imported by name, with its folder on the path, so that worker processes find it too."""
    file = Path(place).absolute() if place.endswith(".py") else None
    if (folder := str(file.parent if file else Path.cwd())) not in sys.path:
        sys.path.append(folder)
    module = import_module(file.stem if file else place)
    if file and not file.samefile(getattr(module, "__file__", None) or folder):
        raise SetupError(phrase("Another module has that name: rename the file."))
    return module


def is_game(game: AnyGame, name: str) -> bool:
    """Whether `game` is the library's game called `name`, or a variant of it."""
    return game.state_type.__module__.startswith(f"boardrules.{name}.")


def rules_from(
    game: AnyGame, settings: Sequence[str] | None, deck: Path | None = None, locale: str = "en"
) -> Any:
    """The game's Rules from a deck's file and `NAME=VALUE` texts, of which a later one wins.

    Unless they name a language, Rakieta is played in that of the deck, or else in the table's.
    """
    values: dict[str, Any] = {}
    for text in settings or ():
        name, value = setting_from(game, text)
        values[name] = merged(values.get(name), value)
    if deck is not None:
        values["deck"] = _deck(game, options_of(game), deck)
    if is_game(game, "rakieta") and "language" not in values:
        from boardrules.rakieta._cards import deck_language
        from boardrules.rakieta._options import known_language

        spoken = known_language(locale) or "en"
        values["language"] = deck_language(values["deck"]) if deck else spoken
    return game.rules_type(**values)


def players_from(game: AnyGame, players: int | None, rules: Any) -> int:
    """`--players`, or else the fewest above one with whom a game under `rules` can start."""
    if players is not None:
        game.new_game(players, seed=0, rules=rules)
        return players
    counts = sorted(game.player_counts, key=lambda count: count == 1)
    for count in counts:
        try:
            return players_from(game, count, rules)
        except SetupError:
            continue
    return players_from(game, counts[0], rules)


def seed_from(seed: int | None) -> int:
    """`--seed`, or else a secret one."""
    return random_seed() if seed is None else check_seed(seed)


def _deck(game: AnyGame, hints: Mapping[str, Any], path: Path) -> object:
    from boardrules import rakieta

    if hints.get("deck") != options_of(rakieta.State.game)["deck"]:
        message = phrase("--deck loads Rakieta's cards, which {game} does not use.")
        raise SetupError(message.given(game=game.name))
    return rakieta.load_deck(path)
