"""The kinds of document: the class that each is saved as, and the checks on loading."""

from collections import deque
from functools import lru_cache
from typing import Any, cast

import attrs

from boardrules.core.annotations import Count, exact_rules, field_types
from boardrules.core.binding import takes_variants
from boardrules.core.errors import DataError, IllegalMove
from boardrules.core.game import AnyGame
from boardrules.core.phrases import phrase
from boardrules.core.record import Record, replay, seats_for

FORMAT = 1
KINDS = ("state", "move", "view", "event", "record")


_OF_A_VARIANT = ("state", "view", "record")


def kinds_of(game: AnyGame) -> list[str]:
    """The five kinds of play, less events if it has none, and then the parts that apps store."""
    return [kind for kind in (*KINDS, "rules", *game._parts) if saved_type(game, kind)]


def kind_of(game: AnyGame, cls: Any) -> str | None:
    bases = (game.state_type, game.move_type, game.view_type, game.event_type, Record)
    for kind, base in (*zip(KINDS, bases, strict=True), ("rules", game.rules_type)):
        if base and isinstance(cls, type) and issubclass(cls, base):
            return kind
    return next((kind for kind, (hint, _) in game._parts.items() if hint == cls), None)


def saved_name(game: AnyGame, kind: str) -> str:
    """A variant has its own states, views and records, and shares all else with its game."""
    if not takes_variants(game.state_type):
        return game.name
    standard: str = game.state_type.game.name
    return (kind in _OF_A_VARIANT and game._variant.name) or standard


@lru_cache(maxsize=256)
def saved_type(game: AnyGame, kind: str) -> Any:
    """The type of a document's `data`; `None` if the game has no events."""
    if kind == "state":
        return game.snapshot[0] if game.snapshot else game.state_type
    if kind == "record":
        play: Any = _make_class("Play", seat=Count, move=game.move_type)
        return _make_class("GameRecord", start=saved_type(game, "state"), moves=tuple[play, ...])
    if kind in game._parts:
        return game._parts[kind][0]
    return getattr(game, f"{kind}_type")


def to_saved(game: AnyGame, kind: str, value: Any) -> Any:
    if kind == "state" and game.snapshot:
        return game.snapshot[1](value)
    if kind == "rules" and takes_variants(game.state_type):
        return exact_rules(value, game.rules_type, game.name)
    if kind == "record":
        saved = saved_type(game, kind)
        play = attrs.fields(saved).moves.type.__args__[0]
        plays = tuple(play(seat, move) for seat, move in value.moves)
        return saved(to_saved(game, "state", value.start), plays)
    return value


def from_saved(game: AnyGame, kind: str, saved: Any) -> Any:
    """The value that was saved, once it is known to be possible in this game."""
    if kind == "state":
        # A variant's hooks had their say in the score sheet, so its game restores with them.
        hooks = (game._variant,) if game._variant.name else ()
        state = game.snapshot[2](saved, *hooks) if game.snapshot else saved
        game.check_state(state)
        return state
    if kind == "view":
        view = saved._with_variant(game._variant) if game._variant.name else saved
        _check_view(game, view)
        return view
    if kind in game._parts:
        game._parts[kind][1](saved)
    return _record(game, saved) if kind == "record" else saved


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


def _record(game: AnyGame, saved: Any) -> Record[Any, Any]:
    try:
        start = from_saved(game, "state", saved.start)
    except DataError as error:
        raise error.within("start") from None
    players = len(game.score(start))
    for index, play in enumerate(saved.moves):
        players = seats_for(game, players, play.seat, play.move)
        if play.seat >= players:
            raise DataError(f"Move {index + 1}: there is no such seat.", f"moves[{index}].seat")
    record: Record[Any, Any] = Record(start, [(play.seat, play.move) for play in saved.moves])
    try:
        deque(replay(record), maxlen=0)
    except IllegalMove as refusal:
        number: Any = refusal.params["move_number"]
        raise DataError(phrase("{reason}", reason=refusal), f"moves[{number - 1}]") from None
    return record
