"""Values as JSON documents."""

import json
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, pairwise
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, overload

import attrs

from boardrules.core.annotations import Count, exact_rules, field_types, items_of
from boardrules.core.errors import DataError, IllegalMove, SetupError
from boardrules.core.game import AnyGame, Game
from boardrules.core.outcome import Outcome, who_won
from boardrules.core.phrases import describe, phrase
from boardrules.core.play import game_of
from boardrules.core.record import Record, replay, seats_for
from boardrules.core.registry import SHIPPED, get_game, resolve
from boardrules.core.values import Between
from boardrules.core.variants import with_variant

# JSON text, with limits on its size and depth.


MOST_BYTES = 32 * 1024 * 1024
MOST_DEPTH = 32

_INDENTS = Between(0, 32)
_HEAD = 64 * 1024
"""The bytes whose depth is measured. Deep nesting further on fits no type, and is refused too."""

# The closing quote is optional so that an unclosed string is scanned once, not once per quote.
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_DEPTH_CHANGE = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}


def write(data: object, indent: int | str | None) -> str:
    if isinstance(indent, bool):
        indent = int(indent)
    if indent is not None and (not isinstance(indent, str) or indent.strip(" \t")):
        indent = _INDENTS.check(indent, "indent")
    separators = (",", ":") if indent is None else None
    encoded = _utf8(json.dumps(data, ensure_ascii=False, indent=indent, separators=separators))
    # Refused now rather than when someone tries to open it.
    _check_size(encoded)
    _check_depth(encoded)
    return encoded.decode()


def read(text: str | bytes, load: Callable[[Any], Any] = lambda data: data) -> Any:
    """What `load` makes of the JSON in `text`."""
    if not isinstance(text, str | bytes | bytearray):
        raise DataError(f"JSON is read from str or bytes, not from {describe(text)}.")
    _check_size(text)
    try:
        decoded = text if isinstance(text, str) else text.decode(json.detect_encoding(text))
    except UnicodeDecodeError as error:
        message = phrase("This is not JSON: byte {byte} is not UTF-8 text.", byte=error.start)
        raise DataError(message, code="not_json") from None
    encoded = _utf8(decoded)
    _check_size(encoded)
    _check_depth(encoded)
    # Looking for repeated keys is slow, so in a long text junk is refused first.
    is_short = len(encoded) <= _HEAD
    if is_short:
        _parsed(decoded, _refuse_repeats)
    loaded = load(_parsed(decoded))
    if not is_short:
        _parsed(decoded, _refuse_repeats)
    return loaded


def _parsed(text: str, object_hook: Callable[[Any], Any] | None = None) -> Any:
    try:
        return json.loads(text.removeprefix("\ufeff"), object_pairs_hook=object_hook)
    except DataError:
        raise
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as error:
        message = phrase("This is not JSON. {problem}.", problem=str(error))
        raise DataError(message, code="not_json") from None
    except ValueError:
        message = phrase("The JSON holds a number that is too long.")
        raise DataError(message, code="not_json") from None


def _utf8(text: str) -> bytes:
    # For half a character, Python's escape is also JSON's.
    return text.encode(errors="backslashreplace")


def _check_size(text: str | bytes | bytearray) -> None:
    if len(text) > MOST_BYTES:
        message = phrase("The JSON is too large: the limit is {limit} MB.")
        raise DataError(message.given(limit=MOST_BYTES // 2**20), code="too_large")


def _check_depth(encoded: bytes) -> None:
    brackets = _STRING.sub(b"", encoded[:_HEAD]).translate(None, _NOT_BRACKETS)
    if MOST_DEPTH + 1 in accumulate(map(_DEPTH_CHANGE.__getitem__, brackets)):
        raise _too_deep()


def _too_deep() -> DataError:
    message = phrase("The JSON is nested too deeply: the limit is {limit} levels.")
    return DataError(message.given(limit=MOST_DEPTH), code="too_deep")


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> None:
    keys: set[str] = set()
    for key, _ in pairs:
        if key in keys:
            message = phrase("The key {key} appears twice in one object.", key=describe(key))
            raise DataError(message, code="repeated_key")
        keys.add(key)


# The kinds of document: the class that each is saved as, and the checks on loading.


FORMAT = 2
KINDS = ("state", "move", "view", "event", "record")


_OF_A_VARIANT = ("state", "view", "record")


def kinds_of(game: AnyGame) -> list[str]:
    """The five kinds of play, less events if it has none, and then the parts that apps store."""
    return [kind for kind in (*KINDS, "rules", *game.parts) if saved_type(game, kind)]


def kind_of(game: AnyGame, cls: Any) -> str | None:
    bases = (game.state_type, game.move_type, game.view_type, game.event_type, Record)
    for kind, base in (*zip(KINDS, bases, strict=True), ("rules", game.rules_type)):
        if base and isinstance(cls, type) and issubclass(cls, base):
            return kind
    return next((kind for kind, (hint, _) in game.parts.items() if hint == cls), None)


def saved_name(game: AnyGame, kind: str) -> str:
    """A variant has its own states, views and records, and shares all else with its game."""
    return (game if kind in _OF_A_VARIANT else game.standard).name


@attrs.frozen(kw_only=True)
class Effect:
    """What a move of a variant did that its hooks had a say in, and so might do otherwise today."""

    scores: tuple[int, ...] | None
    """Each seat's total, if the move changed any."""
    outcome: Outcome | None
    """How the game ended, if the move ended it."""
    house_move: str | None
    """What the move did, if it is a house move."""


def _effect(game: AnyGame, before: object, move: object, seat: int, after: object) -> Effect | None:
    scores = game.score(after)
    effect = Effect(
        scores=None if scores == game.score(before) else scores,
        outcome=game.outcome(after),
        house_move=game.house_effect and game.house_effect(before, move, seat),
    )
    return effect if any(attrs.astuple(effect, recurse=False)) else None


@lru_cache(maxsize=64)
def _play_type(game: AnyGame) -> Any:
    """An entry of a record's `moves`. Only a variant's hooks can change what a move does."""
    play = _make_class("Play", seat=Count, move=game.move_type)
    effect = {"effect": attrs.field(type=Effect | None, default=None)}  # type: ignore[arg-type]
    return attrs.make_class("Play", effect, (play,), frozen=True) if game.variant.name else play


def _saved_play(game: AnyGame, before: object, move: object, seat: int, after: object) -> object:
    effect = [_effect(game, before, move, seat, after)] if game.variant.name else []
    return _play_type(game)(seat, move, *effect)


def play_data(before: object, move: object, seat: int, after: object) -> object:
    """What a move adds to the `moves` of a record's data."""
    from boardrules.core.codec import codec_for

    game = game_of(before)
    return codec_for(game).dump(_saved_play(game, before, move, seat, after), _play_type(game))


def _steps(record: Record[Any, Any]) -> Iterator[tuple[object, object, int, object]]:
    """Each move with its seat, between the states before and after it."""
    try:
        for (seat, move), (before, after) in zip(
            record.moves, pairwise(replay(record)), strict=True
        ):
            yield before, move, seat, after
    except IllegalMove as refusal:
        number: Any = refusal.params["move_number"]
        raise DataError(phrase("{reason}", reason=refusal), f"moves[{number - 1}]") from None


@lru_cache(maxsize=256)
def saved_type(game: AnyGame, kind: str) -> Any:
    """The type of a document's `data`; `None` if the game has no events."""
    if kind == "state":
        return game.snapshot[0] if game.snapshot else game.state_type
    if kind == "record":
        play: Any = _play_type(game)
        return _make_class("GameRecord", start=saved_type(game, "state"), moves=tuple[play, ...])
    if kind in game.parts:
        return game.parts[kind][0]
    return getattr(game, f"{kind}_type")


def to_saved(game: AnyGame, kind: str, value: Any) -> Any:
    if kind == "state" and game.snapshot:
        return game.snapshot[1](value)
    if kind == "rules":
        return exact_rules(value, game.rules_type, game.name)
    if kind == "record":
        plays = tuple(_saved_play(game, *step) for step in _steps(value))
        return saved_type(game, kind)(to_saved(game, "state", value.start), plays)
    return value


def from_saved(game: AnyGame, kind: str, saved: Any, version: int = FORMAT) -> Any:
    """The value that was saved, once it is known to be possible in this game."""
    if version == 1 and game.from_format_1:
        saved = game.from_format_1(saved, game.variant)
    if kind == "state" and game.snapshot:
        saved = game.snapshot[2](saved)
    if kind in ("state", "view") and game.variant.name:
        saved = with_variant(saved, game.variant)
    if kind == "state":
        game.check_state(saved)
    elif kind == "view":
        _check_view(game, saved)
    elif kind in game.parts:
        game.parts[kind][1](saved)
    return _record(game, saved, version) if kind == "record" else saved


def _make_class(name: str, **hints: Any) -> type:
    return attrs.frozen(type(name, (), {"__annotations__": hints}))


def _check_view(game: AnyGame, view: Any) -> None:
    """A view is possible if some valid state gives it."""
    game.check_view(view)
    state = game.resample(view, seed=0)
    game.check_state(state)
    if view.seat is not None and view.seat not in range(len(game.score(state))):
        raise DataError(f"There is no seat {view.seat}.", "seat")
    again = game.observe(state, view.seat)
    for name in field_types(cast(type, game.view_type)):
        if getattr(view, name) != getattr(again, name):
            raise DataError("This does not agree with the rest of the view.", name)


def _record(game: AnyGame, saved: Any, version: int) -> Record[Any, Any]:
    try:
        start = from_saved(game, "state", saved.start, version)
    except DataError as error:
        raise error.within("start") from None
    players = len(game.score(start))
    for index, play in enumerate(saved.moves):
        players = seats_for(game, players, play.seat, play.move)
        if play.seat >= players:
            raise DataError(f"Move {index + 1}: there is no such seat.", f"moves[{index}].seat")
    record: Record[Any, Any] = Record(start, [(play.seat, play.move) for play in saved.moves])
    for index, step in enumerate(_steps(record)):
        if game.variant.name and version > 1:
            _check_effect(saved.moves[index].effect, _effect(game, *step), index)
    return record


def _check_effect(saved: Effect | None, now: Effect | None, index: int) -> None:
    for name in attrs.fields_dict(Effect) if saved != now else ():
        then, today = getattr(saved, name, None), getattr(now, name, None)
        if then != today:
            message = phrase(
                "The variant's rules have changed since this was saved. "
                "Move {number} then gave {then}, and now gives {now}."
            )
            raise DataError(
                message.given(number=index + 1, then=_shown(then), now=_shown(today)),
                f"moves[{index}].effect.{name}",
                code="variant_changed",
            )


def _shown(part: object) -> object:
    if isinstance(part, Outcome):
        return phrase("the ending {reason:quoted} ({who})", reason=part.reason, who=who_won(part))
    if isinstance(part, tuple):
        return phrase("the scores {scores:commas}", scores=part)
    return phrase("no such change") if part is None else describe(part)


# Values as JSON documents.


T = TypeVar("T")

_KEYS = ["format", "game", "kind", "data"]


def to_json(value: object, *, indent: int | None = None) -> str:
    """A state, move, view, event, record, `Rules`, round's result or deck as JSON.

    States and records hold every secret, so keep them on the server.

    >>> from boardrules import planetaire
    >>> to_json(planetaire.Lay("ceres"))
    '{"format":2,"game":"planetaire","kind":"move","data":{"type":"lay","card":"ceres"}}'
    """
    return write(to_data(value), indent)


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
    return read(text, lambda data: from_data(data, cls, game=game))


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

    version = _checked_format(whole(require_object(data).get("format")))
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
        return from_saved(game, kind, saved, version)
    except DataError as error:
        raise error.within("data") from None


def _game_of(value: object) -> AnyGame | None:
    """The game of a value or a class, or of the items of a tuple's type."""
    if shape := items_of(value):
        value = next(iter(shape[0]), None)
    games = (getattr(value, name, None) for name in ("game", "_standard_game"))
    return next((game for game in games if isinstance(game, Game)), None)


def _checked_format(version: object) -> int:
    if type(version) is int and version > FORMAT:
        message = phrase(
            "This was saved in a newer format ({given}) than this boardrules reads ({format}): "
            "upgrade boardrules."
        )
        raise DataError(
            message.given(given=describe(version), format=FORMAT), "format", code="too_new"
        )
    if type(version) is not int or version < 1:
        message = phrase("Expected a boardrules document of format {format}, not {given}.")
        raise DataError(
            message.given(given=describe(version), format=FORMAT), "format", code="wrong_format"
        )
    return version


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
    may_be_variant = own.hooks and kind in _OF_A_VARIANT
    if may_be_variant and isinstance(named, str) and named not in (own.name, *SHIPPED):
        found = _installed(named)
        return found if found.state_type is own.state_type else own, kind
    return own, kind


def _installed(name: Any) -> AnyGame:
    try:
        return get_game(name)
    except SetupError as error:
        advice = phrase("{reason} If it is a variant, install it or pass it as game=.")
        raise DataError(advice.given(reason=error), "game", code="unknown_game") from None
