"""The five kinds of document: the class that each is saved as, and the checks on loading."""

from collections import deque
from functools import lru_cache
from typing import Any

import attrs

from boardrules.core.annotations import Count
from boardrules.core.errors import DataError, IllegalMove
from boardrules.core.game import AnyGame
from boardrules.core.record import Record, replay

FORMAT = 1
KINDS = ("state", "move", "view", "event", "record")


def kind_of(game: AnyGame, cls: type) -> str | None:
    bases = (game.state_type, game.move_type, game.view_type, game.event_type, Record)
    kinds = zip(KINDS, bases, strict=True)
    return next((kind for kind, base in kinds if base and issubclass(cls, base)), None)


@lru_cache(maxsize=32 * len(KINDS))
def saved_type(game: AnyGame, kind: str) -> Any:
    """The attrs class whose fields are a document's `data`; `None` if the game has no events."""
    if kind == "state":
        return game.snapshot[0] if game.snapshot else game.state_type
    if kind == "record":
        play: Any = _make_class("Play", seat=Count, move=game.move_type)
        return _make_class("GameRecord", start=saved_type(game, "state"), moves=tuple[play, ...])
    return {"move": game.move_type, "view": game.view_type, "event": game.event_type}[kind]


def to_saved(game: AnyGame, kind: str, value: Any) -> Any:
    if kind == "state" and game.snapshot:
        return game.snapshot[1](value)
    if kind == "record":
        saved = saved_type(game, kind)
        play = attrs.fields(saved).moves.type.__args__[0]
        plays = tuple(play(seat, move) for seat, move in value.moves)
        return saved(to_saved(game, "state", value.start), plays)
    return value


def from_saved(game: AnyGame, kind: str, saved: Any) -> Any:
    """The value that was saved, once it is known to be possible in this game."""
    if kind == "state":
        state = game.snapshot[2](saved) if game.snapshot else saved
        game.check_state(state)
        return state
    if kind == "view":
        _check_view(game, saved)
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
    for field in attrs.fields(game.view_type):
        if getattr(view, field.name) != getattr(again, field.name):
            raise DataError("This does not agree with the rest of the view.", field.name)


def _record(game: AnyGame, saved: Any) -> Record[Any, Any]:
    try:
        start = from_saved(game, "state", saved.start)
    except DataError as error:
        raise error.within("start") from None
    players = len(game.score(start))
    for index, play in enumerate(saved.moves):
        if play.seat >= players:
            raise DataError(f"Move {index + 1}: there is no such seat.", f"moves[{index}].seat")
    record: Record[Any, Any] = Record(start, [(play.seat, play.move) for play in saved.moves])
    try:
        deque(replay(record), maxlen=0)
    except IllegalMove as refusal:
        number: Any = refusal.params["move_number"]
        raise DataError(str(refusal), f"moves[{number - 1}]") from None
    return record
