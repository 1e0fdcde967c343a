"""The options that commands share, and how they become a game and its players and rules."""

import csv
import re
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import attrs
import typer

from boardrules.core import json_text
from boardrules.core.annotations import (
    bounds_of,
    choices_of,
    entries_of,
    field_types,
    items_of,
    optional_of,
)
from boardrules.core.errors import BoardRulesError, SetupError
from boardrules.core.game import AnyGame, Game
from boardrules.core.phrases import Phrase, phrase, suggestion
from boardrules.core.registry import get_game
from boardrules.core.speech import check_locale


def settle_locale(context: typer.Context, locale: str) -> str:
    """The language that was asked for, or else `locale`. Errors are said in it from now on."""
    chosen: str = context.obj.setdefault("locale", locale)
    return chosen


def _keep(context: typer.Context, locale: str | None) -> None:
    """`--locale` may come before a command or after it."""
    if locale is not None:
        context.obj["locale"] = check_locale(locale)


LocaleOption: TypeAlias = Annotated[
    str | None,
    typer.Option(
        "--locale",
        metavar="LANG",
        callback=_keep,
        help="The language of all that the players read, such as en or pl.",
    ),
]
_GAME_HELP = "planetaire, rakieta, an installed game or variant, or your own, as in house.py:HOUSE."
_GAME = typer.Argument(metavar="GAME", help=_GAME_HELP)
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
    Path | None,
    typer.Option("--deck", metavar="FILE", help="Your own Rakieta deck, as CSV or a workbook."),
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
    return game.standard.name == name


def rules_from(
    game: AnyGame, settings: Sequence[str] | None, deck: Path | None = None, locale: str = "en"
) -> Any:
    """The game's Rules from a deck's file and `NAME=VALUE` texts, of which a later one wins.

    Unless they name a language, Rakieta is played in that of the deck, or else in the table's.
    """
    values: dict[str, object] = {}
    for text in settings or ():
        name, value = setting_from(game, text)
        values[name] = _merged(values.get(name), value)
    if deck is not None:
        values["deck"] = _deck(game, deck)
    elif is_game(game, "rakieta") and locale in ("en", "pl"):
        values.setdefault("language", locale)
    return game.rules_type(**values)


def _deck(game: AnyGame, path: Path) -> object:
    from boardrules import rakieta

    if options_of(game).get("deck") != options_of(rakieta.State.game)["deck"]:
        message = phrase("--deck loads Rakieta's cards, which {game} does not use.")
        raise SetupError(message.given(game=game.name))
    return rakieta.load_deck(path)


# `NAME=VALUE` is read as an option of any game's `Rules`, by the option's type annotation.

_BOOLS = {"true": True, "yes": True, "on": True, "1": True}
_BOOLS |= {"false": False, "no": False, "off": False, "0": False}
_MOST_CHOICES_LISTED = 12


def options_of(game: AnyGame) -> Mapping[str, object]:
    """The annotation of each of the game's options."""
    return field_types(game.rules_type) if attrs.has(game.rules_type) else {}


def setting_from(game: AnyGame, text: str) -> tuple[str, object]:
    """An option's name and value. `copies.io=1` is another way to write `copies=io:1`."""
    hints = options_of(game)
    given, equals, value = text.partition("=")
    name, dot, key = given.strip().partition(".")
    name = name.lower().replace("-", "_")
    if name not in hints or (dot and not entries_of(hints[name])):
        message = (
            phrase("{game} has no rule {name:quoted}: its rules are {rules}.{hint}")
            if hints
            else phrase("{game} has no rule options.")
        )
        raise SetupError(
            message.given(
                game=game.name, name=given, rules=tuple(hints), hint=suggestion(name, hints)
            )
        )
    if not equals and hints[name] is not bool:
        raise SetupError(phrase("The rule {name} needs a value: write {name}=VALUE.", name=name))
    value = f"{key}:{value}" if dot else value
    return name, _value(name, hints[name], value.strip() if equals else "true")


def _merged(earlier: object, later: object) -> object:
    """A mapping or a list that is given again grows, unless it is given empty."""
    if later and isinstance(earlier, dict) and isinstance(later, dict):
        return earlier | later
    if later and isinstance(earlier, tuple) and isinstance(later, tuple):
        return earlier + later
    return later


def form_of(hint: object) -> Phrase | None:
    """What may be written for an option of this type, or `None` if it cannot be written."""
    inner = optional_of(hint)
    none = ("none",) if inner else ()
    hint = inner or hint
    if choices := ("true", "false") if hint is bool else choices_of(hint):
        if len(choices) > _MOST_CHOICES_LISTED:
            return phrase("a known name")
        forms: tuple[object, ...] = tuple(str(choice).lower() for choice in choices)
    elif bounds_of(hint):
        forms = (phrase("a whole number"),)
    elif hint in (float, str):
        forms = (phrase("a number") if hint is float else phrase("text"),)
    elif (entry := entries_of(hint)) and all(map(form_of, entry)):
        forms = (phrase("pairs of NAME:VALUE with commas between them"),)
    elif (item := _item_of(hint)) and form_of(item):
        forms = (phrase("a list with commas between its items"),)
    else:
        return None
    return phrase("{choices:or}", choices=(*forms, *none))


def _item_of(hint: object) -> object:
    """The `X` of `tuple[X, ...]`."""
    items, is_any_length = items_of(hint) or ((), False)
    return items[0] if is_any_length else None


def _value(name: str, hint: object, text: str) -> object:
    inner, wanted = optional_of(hint), form_of(hint)
    if inner and text.lower() in ("none", "null"):
        return None
    if wanted is None:
        message = (
            phrase("The rule {name} cannot be written as text: use --deck FILE.")
            if name == "deck"
            else phrase("The rule {name} cannot be written as text.")
        )
        raise SetupError(message.given(name=name))
    hint = inner or hint
    choices = _BOOLS if hint is bool else choices_of(hint)
    by_text = {str(key).lower(): choice for key, choice in (choices or {}).items()}
    try:
        if choices:
            return by_text[text.lower()]
        if entry := entries_of(hint):
            return {
                _value(name, entry[0], key): _value(f"{name}.{key}", entry[1], value)
                for key, value in _pairs(text)
            }
        if item := _item_of(hint):
            return tuple(_value(name, item, part) for part in _parts(text))
        return text if hint is str else float(text) if hint is float else int(text)
    except SetupError:
        raise
    except (KeyError, ValueError, csv.Error):
        message = phrase("{name} must be {wanted}, not {given:quoted}.{hint}")
        near = suggestion(text, by_text)
        raise SetupError(message.given(name=name, wanted=wanted, given=text, hint=near)) from None


def _pairs(text: str) -> list[tuple[str, str]]:
    """From `io:1,luna:0`, or from a JSON object."""
    if text.startswith("{"):
        return [(key, str(value)) for key, value in json_text.read(text).items()]
    halves = (re.split("[:=]", part, maxsplit=1) for part in _parts(text))
    return [(key.strip(), value.strip()) for key, value in halves]


def _parts(text: str) -> list[str]:
    """From `a,"b, c"`, or from a JSON list."""
    if text.startswith("["):
        return [*map(str, json_text.read(text))]
    (parts,) = csv.reader([text], skipinitialspace=True)
    return [part.strip() for part in parts if part.strip()]
