"""States, moves, views, events and records as JSON documents."""

from typing import Any, TypeVar, cast, get_args, get_origin

from boardrules.core.errors import DataError, SetupError
from boardrules.core.game import AnyGame, Game
from boardrules.core.record import Record
from boardrules.core.registry import get_game
from boardrules.core.saving import json_text
from boardrules.core.saving.kinds import FORMAT, from_saved, kind_of, saved_type, to_saved
from boardrules.core.wording.text import describe

T = TypeVar("T")

_KEYS = ["format", "game", "kind", "data"]


def to_json(value: object, *, indent: int | None = None) -> str:
    """A state, move, view, event or record as JSON. States and records hold every secret."""
    return json_text.write(to_data(value), indent)


def from_json(text: str | bytes, cls: type[T], *, game: AnyGame | None = None) -> T:
    """The `cls` that `text` holds, checked against the game's rules, or a DataError.

    `Record` may be of any installed game, and `Record[State, Move]` only of that one. `game` names
    a record's game too.
    """
    return from_data(json_text.read(text), cls, game=game)


def to_data(value: object) -> dict[str, Any]:
    """What `to_json` writes, as plain dicts and lists."""
    from boardrules.core.saving.codec import codec_for  # cattrs loads only for those who save

    game = _game_of(value.start if isinstance(value, Record) else value)
    kind = game and kind_of(game, type(value))
    if not game or not kind:
        raise DataError(
            f"Only a state, move, view, event or record can be saved, not {describe(value)}."
        )
    data = codec_for(game).dump(to_saved(game, kind, value), saved_type(game, kind))
    return {"format": FORMAT, "game": game.name, "kind": kind, "data": data}


def from_data(data: object, cls: type[T], *, game: AnyGame | None = None) -> T:
    """The same as `from_json`, from plain dicts and lists."""
    from boardrules.core.saving.codec import codec_for, require_keys, require_object

    if get_origin(cls) is Record:
        cls, game = cast(Any, Record), game or _game_of(get_args(cls)[0])
    _check_format(require_object(data).get("format"))
    document = require_keys(data, _KEYS, _KEYS)
    game, kind = _expected(cls, game, document["game"])
    for key, expected in (("game", game.name), ("kind", kind)):
        if document[key] != expected:
            raise DataError(f'Expected "{expected}", not {describe(document[key])}.', key)
    hint = cls if kind in ("move", "event") else saved_type(game, kind)
    saved = codec_for(game).load(document["data"], hint, "data")
    try:
        return cast(T, from_saved(game, kind, saved))
    except DataError as error:
        raise error.within("data") from None


def _game_of(value: object) -> AnyGame | None:
    game = getattr(value, "game", None)
    return game if isinstance(game, Game) else None


def _check_format(version: object) -> None:
    if type(version) is int and version > FORMAT:
        raise DataError(
            f"This was saved in a newer format ({describe(version)}) than this boardrules reads "
            f"({FORMAT}): upgrade boardrules.",
            "format",
        )
    if type(version) is not int or version != FORMAT:
        raise DataError(
            f"Expected a boardrules document of format {FORMAT}, not {describe(version)}.", "format"
        )


def _expected(cls: object, game: AnyGame | None, named: Any) -> tuple[AnyGame, str]:
    """The game and kind that the caller asked for. Only a record may be of any game."""
    if cls is Record:
        try:
            return game or get_game(named), "record"
        except SetupError as error:
            raise DataError(str(error), "game") from None
    own = _game_of(cls)
    kind = own and isinstance(cls, type) and kind_of(own, cls)
    if not own or not kind:
        raise DataError("cls must be a game's State, Move, View or Event class, or Record.")
    return own, kind
