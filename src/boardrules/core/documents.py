"""Values as JSON documents."""

from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, overload

from boardrules.core.annotations import items_of
from boardrules.core.binding import takes_variants
from boardrules.core.errors import DataError, SetupError
from boardrules.core.game import AnyGame, Game
from boardrules.core.phrases import describe, phrase
from boardrules.core.record import Record
from boardrules.core.registry import get_game, own_games, resolve
from boardrules.core.saving import json_text
from boardrules.core.saving.kinds import (
    FORMAT,
    from_saved,
    kind_of,
    saved_name,
    saved_type,
    to_saved,
)

T = TypeVar("T")

_KEYS = ["format", "game", "kind", "data"]


def to_json(value: object, *, indent: int | None = None) -> str:
    """A state, move, view, event, record, `Rules`, round's result or deck as JSON.

    States and records hold every secret, so keep them on the server.

    >>> from boardrules import planetaire
    >>> to_json(planetaire.Lay("ceres"))
    '{"format":1,"game":"planetaire","kind":"move","data":{"type":"lay","card":"ceres"}}'
    """
    return json_text.write(to_data(value), indent)


# To a type checker, a game's Move and Event are unions of their classes.
@overload
def from_json(text: str | bytes, cls: type[T], *, game: AnyGame | str | None = None) -> T: ...
@overload
def from_json(text: str | bytes, cls: UnionType, *, game: AnyGame | str | None = None) -> Any: ...
def from_json(text: str | bytes, cls: Any, *, game: AnyGame | str | None = None) -> Any:
    """The `cls` that `text` holds, checked against the game's rules, or a `DataError`.

    Args:
        text: What `to_json` wrote.
        cls: A game's `State`, `Move`, `View`, `Event`, `Rules` or `RoundResult`, or `Record`.
            A deck is `tuple[rakieta.Card, ...]`. `Record` may be of any installed game, and
            `Record[State, Move]` only of that one.
        game: The game or variant that it must be of, which then need not be installed.

    >>> from boardrules import planetaire
    >>> state = planetaire.new_game(2, seed=7)
    >>> from_json(to_json(state), planetaire.State) == state
    True
    """
    return json_text.read(text, lambda data: from_data(data, cls, game=game))


def to_data(value: object) -> dict[str, Any]:
    """What `to_json` writes, as plain dicts and lists."""
    from boardrules.core.codec import codec_for

    cls: Any = type(value)
    if isinstance(value, tuple | list) and value:
        cls = cast(Any, tuple)[type(value[0]), ...]
    game = _game_of(value.start if isinstance(value, Record) else value) or _game_of(cls)
    kind = game and kind_of(game, cls)
    if not game or not kind:
        raise DataError(
            "Only a state, move, view, event, record, Rules, round's result or deck can be saved, "
            f"not {describe(value)}.",
            code="unsavable",
        )
    data = codec_for(game).dump(to_saved(game, kind, value), saved_type(game, kind))
    return {"format": FORMAT, "game": saved_name(game, kind), "kind": kind, "data": data}


@overload
def from_data(data: object, cls: type[T], *, game: AnyGame | str | None = None) -> T: ...
@overload
def from_data(data: object, cls: UnionType, *, game: AnyGame | str | None = None) -> Any: ...
def from_data(data: object, cls: Any, *, game: AnyGame | str | None = None) -> Any:
    """The same as `from_json`, from plain dicts and lists."""
    from boardrules.core.codec import codec_for, require_keys, require_object, whole

    _check_format(whole(require_object(data).get("format")))
    document = require_keys(data, _KEYS, _KEYS)
    game, kind = _expected(cls, None if game is None else resolve(game), document["game"])
    for key, expected in (("game", saved_name(game, kind)), ("kind", kind)):
        if not isinstance(document[key], str) or document[key] != expected:
            message = phrase("Expected {wanted}, not {given}.{hint}", wanted=describe(expected))
            raise DataError(
                message.given(given=describe(document[key]), hint=""), key, code=f"wrong_{key}"
            )
    hint = cls if kind in ("move", "event") else saved_type(game, kind)
    saved = codec_for(game).load(document["data"], hint, "data")
    try:
        return from_saved(game, kind, saved)
    except DataError as error:
        raise error.within("data") from None


def _game_of(value: object) -> AnyGame | None:
    """The game of a value or a class, or of the items of a tuple's type."""
    if shape := items_of(value):
        value = next(iter(shape[0]), None)
    games = (getattr(value, name, None) for name in ("game", "_game"))
    return next((game for game in games if isinstance(game, Game)), None)


def _check_format(version: object) -> None:
    if type(version) is int and version > FORMAT:
        message = phrase(
            "This was saved in a newer format ({given}) than this boardrules reads ({format}): "
            "upgrade boardrules."
        )
        raise DataError(
            message.given(given=describe(version), format=FORMAT), "format", code="too_new"
        )
    if type(version) is not int or version != FORMAT:
        message = phrase("Expected a boardrules document of format {format}, not {given}.")
        raise DataError(
            message.given(given=describe(version), format=FORMAT), "format", code="wrong_format"
        )


def _expected(cls: Any, game: AnyGame | None, named: Any) -> tuple[AnyGame, str]:
    """The game and kind that the caller asked for. Only a record may be of any game."""
    if cls is Record:
        return game or _installed(named), "record"
    is_record = get_origin(cls) is Record
    own = _game_of(get_args(cls)[0] if is_record else cls) or game
    kind = own and ("record" if is_record else kind_of(own, cls))
    if not own or not kind:
        raise DataError(
            "cls must be a game's State, Move, View or Event class, or Record; "
            "or its Rules, its RoundResult or tuple[Card, ...]."
        )
    if game and (is_record or game.state_type is own.state_type):
        return game, kind
    may_be_variant = takes_variants(own.state_type) and kind in ("state", "view", "record")
    if may_be_variant and isinstance(named, str) and named not in own_games():
        found = _installed(named)
        return found if found.state_type is own.state_type else own, kind
    return own, kind


def _installed(name: Any) -> AnyGame:
    try:
        return get_game(name)
    except SetupError as error:
        advice = phrase("{reason} If it is a variant, install it or pass it as game=.")
        raise DataError(advice.given(reason=error), "game", code="unknown_game") from None
