"""Values as JSON documents: the kinds, the class that each is saved as, and checks on loading."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from itertools import pairwise
from types import GenericAlias, UnionType
from typing import Any, Final, Protocol, TypeVar, cast, get_args, get_origin, overload

import attrs

from . import json_text
from .annotations import Count, exact_rules, field_types, items_of
from .errors import BoardRulesError, DataError, IllegalMove, SetupError
from .events import Outcome, who_won
from .game import AnyGame, Game
from .phrases import Phrase, Translatable, Voice, describe, phrase
from .play import game_of
from .record import Record, replay, seats_for
from .registry import SHIPPED, get_game, resolve
from .shapes import require_keys, require_object, shape_of, whole
from .speech import voice_for
from .variants import with_variant

T = TypeVar("T")

FORMAT: Final = 2
KINDS: Final = ("state", "move", "view", "event", "record")
_OF_A_VARIANT: Final = ("state", "view", "record")
_KEYS: Final = ("format", "game", "kind", "data")


def to_json(
    value: object,
    *,
    indent: int | None = None,
    locale: str = "en",
    names: Sequence[str] | None = None,
) -> str:
    """A state, move, view, event, record, `Rules`, round's result, outcome or deck as JSON.

    States and records hold every secret, so keep them on the server.

    It also writes an error, a `Selection`, a `Hint` and a Planetaire card for a front end. These
    hold words, for which `locale` and `names` are as in `say`, and they are not loaded again.

    >>> from boardrules import planetaire
    >>> to_json(planetaire.Lay("ceres"))
    '{"format":2,"game":"planetaire","kind":"move","data":{"type":"lay","card":"ceres"}}'
    """
    return json_text.write(to_data(value, locale=locale, names=names), indent)


def to_data(
    value: object, *, locale: str = "en", names: Sequence[str] | None = None
) -> dict[str, Any]:
    """What `to_json` writes, as plain dicts and lists."""
    voice = voice_for(locale, names)
    if hasattr(type(value), "_document"):
        name, its_kind, fields = cast(Worded, value)._document()
        return document(name, its_kind, _in_words(fields, voice))
    cls: object = type(value)
    if isinstance(value, tuple | list) and value:
        cls = GenericAlias(tuple, (type(value[0]), ...))
    game = owner_of(value.start if isinstance(value, Record) else value) or owner_of(cls)
    if not (kind := kind_of(game, cls)):
        raise DataError(
            "Only a state, move, view, event, record, Rules, round's result, outcome, deck, error, "
            f"Selection, Hint or Planetaire card can be written, not {describe(value)}.",
            code="unsavable",
        )
    data = data_of(game, kind, value) if game else shape_of(None, cls).dump(value)
    return document(saved_name(game, kind), kind, data)


# To a type checker, a game's Move and Event are unions of their classes.
@overload
def from_json(text: str | bytes, cls: type[T], *, game: AnyGame | str | None = None) -> T: ...
@overload
def from_json(text: str | bytes, cls: UnionType, *, game: AnyGame | str | None = None) -> Any: ...
def from_json(text: str | bytes, cls: Any, *, game: AnyGame | str | None = None) -> Any:
    """The `cls` that `text` holds, checked against the game's rules, or a `DataError`.

    Args:
        text: What `to_json` wrote.
        cls: A game's `State`, `Move`, `View`, `Event`, `Rules` or `RoundResult`; `Outcome`; or
            `Record`. A deck is `tuple[rakieta.Card, ...]`. `Record` may be of any installed game,
            and `Record[State, Move]` only of that one.
        game: The game or variant that it must be of, which then need not be installed.

    >>> from boardrules import planetaire
    >>> state = planetaire.new_game(2, seed=7)
    >>> from_json(to_json(state), planetaire.State) == state
    True
    """
    return json_text.read(text, lambda data: from_data(data, cls, game=game))


@overload
def from_data(data: object, cls: type[T], *, game: AnyGame | str | None = None) -> T: ...
@overload
def from_data(data: object, cls: UnionType, *, game: AnyGame | str | None = None) -> Any: ...
def from_data(data: object, cls: Any, *, game: AnyGame | str | None = None) -> Any:
    """The same as `from_json`, from plain dicts and lists."""
    version = _checked_format(whole(require_object(data).get("format")))
    given = require_keys(data, _KEYS, _KEYS)
    game, kind = _expected(cls, None if game is None else resolve(game), given["game"])
    for key, expected in (("game", saved_name(game, kind)), ("kind", kind)):
        if type(given[key]) is not type(expected) or given[key] != expected:
            message = phrase("Expected {wanted}, not {given}.{hint}", wanted=describe(expected))
            raise DataError(
                message.given(given=describe(given[key]), hint=""), key, code=f"wrong_{key}"
            )
    try:
        if not game:
            return shape_of(None, cls).load(given["data"])
        hint = cls if kind in ("move", "event") else saved_type(game, kind)
        return _from_saved(game, kind, shape_of(game, hint).load(given["data"]), version)
    except DataError as error:
        raise error.within("data") from None


def document(game_name: object, kind: str, data: object) -> dict[str, object]:
    return dict(zip(_KEYS, (FORMAT, game_name, kind, data), strict=True))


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


def _expected(cls: object, game: AnyGame | None, named: object) -> tuple[AnyGame | None, str]:
    """The game and kind that the caller asked for. Only a record may be of any game."""
    if cls is Outcome:
        return None, "outcome"
    if cls is Record:
        return game or _installed(named), "record"
    is_record = get_origin(cls) is Record
    own = owner_of(get_args(cls)[0] if is_record else cls) or game
    kind = own and ("record" if is_record else kind_of(own, cls))
    if not own or not kind:
        raise DataError(
            "cls must be a game's State, Move, View or Event class, or Record or Outcome; "
            "or its Rules, its RoundResult or tuple[Card, ...]."
        )
    if game and (is_record or game.state_type is own.state_type):
        return game, kind
    may_be_variant = own.hooks and kind in _OF_A_VARIANT
    if may_be_variant and isinstance(named, str) and named not in (own.name, *SHIPPED):
        found = _installed(named)
        return found if found.state_type is own.state_type else own, kind
    return own, kind


def _installed(name: object) -> AnyGame:
    try:
        return get_game(cast(str, name))
    except SetupError as error:
        advice = phrase("{reason} If it is a variant, install it or pass it as game=.")
        raise DataError(advice.given(reason=error), "game", code="unknown_game") from None


# The kinds of document.


def owner_of(value: object) -> AnyGame | None:
    """The game of a value or a class, or of the items of a tuple's type."""
    if shape := items_of(value):
        value = next(iter(shape[0]), None)
    games = (getattr(value, name, None) for name in ("game", "_standard_game"))
    return next((game for game in games if isinstance(game, Game)), None)


def kinds_of(game: AnyGame) -> list[str]:
    """The five kinds of play, less events if it has none, and then the parts that apps store."""
    return [kind for kind in (*KINDS, "rules", "outcome", *game.parts) if saved_type(game, kind)]


def kind_of(game: AnyGame | None, cls: object) -> str | None:
    bases: dict[str, type | None] = {"record": Record, "outcome": Outcome}
    if game:
        for kind in ("state", "move", "view", "event", "rules"):
            bases[kind] = getattr(game, f"{kind}_type")
    for kind, base in bases.items():
        if base and isinstance(cls, type) and issubclass(cls, base):
            return kind
    return (
        next((kind for kind, (hint, _) in game.parts.items() if hint == cls), None)
        if game
        else None
    )


def saved_name(game: AnyGame | None, kind: str) -> str | None:
    """A variant has its own states, views and records, and shares all else with its game."""
    if not game or kind == "outcome":
        return None
    return (game if kind in _OF_A_VARIANT else game.standard).name


def saved_type(game: AnyGame, kind: str) -> Any:
    """The type of a document's `data`; `None` if the game has no events."""
    if kind == "state":
        return game.snapshot[0] if game.snapshot else game.state_type
    if kind == "record":
        return record_type(game.standard, has_effects=bool(game.variant.name))
    if kind in game.parts:
        return game.parts[kind][0]
    return Outcome if kind == "outcome" else getattr(game, f"{kind}_type")


def data_of(game: AnyGame, kind: str, value: object) -> Any:
    """The `data` of the document of `value`."""
    return shape_of(game, saved_type(game, kind)).dump(to_saved(game, kind, value))


def to_saved(game: AnyGame, kind: str, value: Any) -> Any:
    if kind == "state" and game.snapshot:
        return game.snapshot[1](value)
    if kind == "rules":
        return exact_rules(value, game.rules_type, game.name)
    if kind == "record":
        plays = tuple(_saved_play(game, *step) for step in _steps(value))
        return saved_type(game, kind)(to_saved(game, "state", value.start), plays)
    return value


def _from_saved(game: AnyGame, kind: str, saved: Any, version: int = FORMAT) -> Any:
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


# Records. A variant's keeps what each move did, so that changed hooks cannot pass unnoticed.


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
def record_type(standard: AnyGame, *, has_effects: bool) -> type:
    play = _play_type(standard, has_effects=has_effects)
    return _attrs_class(
        "VariantRecord" if has_effects else "GameRecord",
        "A game's first state, and each move since.",
        start=attrs.field(type=saved_type(standard, "state")),
        moves=attrs.field(type=cast(type, GenericAlias(tuple, (play, ...)))),
    )


@lru_cache(maxsize=64)
def _play_type(standard: AnyGame, *, has_effects: bool) -> type:
    effect = {"effect": attrs.field(type=cast(type, Effect | None), default=None)}
    return _attrs_class(
        "VariantPlay" if has_effects else "Play",
        "A move, and the seat that played it.",
        seat=attrs.field(type=Count),
        move=attrs.field(type=standard.move_type),
        **(effect if has_effects else {}),
    )


def _attrs_class(name: str, about: str, **fields: object) -> type:
    return attrs.make_class(name, fields, class_body={"__doc__": about}, frozen=True)


def _saved_play(game: AnyGame, before: object, move: object, seat: int, after: object) -> object:
    effect = [_effect(game, before, move, seat, after)] if game.variant.name else []
    return _play_type(game.standard, has_effects=bool(effect))(seat, move, *effect)


def play_data(before: object, move: object, seat: int, after: object) -> object:
    """What a move adds to the `moves` of a record's data."""
    game = game_of(before)
    play = _saved_play(game, before, move, seat, after)
    return shape_of(game, type(play)).dump(play)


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


def _record(game: AnyGame, saved: Any, version: int) -> Record[Any, Any]:
    try:
        start = _from_saved(game, "state", saved.start, version)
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


# Documents for a front end, which hold words and are not loaded again.


class Worded(Protocol):
    def _document(self) -> tuple[str | None, str, Mapping[str, object]]:
        """The name of its game, if it has one; its kind; and its fields."""


def _in_words(part: object, voice: Voice) -> object:
    match part:
        case Phrase() | Translatable():
            return voice(part)
        case Enum():
            return part.value
        case None | int() | float() | str():
            return part
        case Mapping():
            return {name: _in_words(each, voice) for name, each in part.items()}
        case tuple() | list():
            return [_in_words(each, voice) for each in part]
        case BoardRulesError():
            return _in_words(part._document()[2], voice)
    game = owner_of(part)
    # What is not a move is a card, which goes by its id inside another document.
    return data_of(game, "move", part) if game else str(part)
