"""What a check raises, and the report that a user reads."""

import json
from collections.abc import Sequence
from typing import Any

from attrs import fields, has

from boardrules.core.documents import to_data
from boardrules.core.phrases import counted, printable
from boardrules.core.play import game_of
from boardrules.core.record import Record

_MOVES_SHOWN = 30
_MOST_MOVES_SAVED = 5000
_LONGEST_VALUE = 300


class Broken(AssertionError):
    """The game broke the promise that `check` names. Whoever is playing it adds the record."""

    def __init__(self, check: str, problem: str) -> None:
        super().__init__(problem)
        self.check = check


class GameFault(AssertionError):
    """A game failed a check. The message says what went wrong, and ends with the record."""

    check: str
    """A stable name for the promise that the game broke, such as `"listing"`."""
    record: Record[Any, Any] | None
    """A short game that leads to the fault, for `check_record`. `None` if no game could start."""

    def __init__(self, message: str, check: str, record: Record[Any, Any] | None) -> None:
        super().__init__(message)
        self.check = check
        self.record = record

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.check, self.record), self.__dict__


def expect(holds: object, check: str, problem: str) -> None:
    if not holds:
        raise Broken(check, problem)


def as_broken(error: Exception) -> Broken:
    if isinstance(error, Broken):
        return error
    crash = Broken("crash", f"The game raised {type(error).__name__}: {error}")
    crash.__cause__ = error
    return crash


def who(seat: int | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"


def brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"


def difference(one: object, other: object) -> str:
    """Where two unequal values first part, as in `hands[1] is 3 against 4`."""
    path = ""
    while type(one) is type(other) and (parts := _unequal_parts(one, other)):
        step, one, other = parts[0]
        path += step
        if isinstance(one, tuple) and len(repr(one)) <= _LONGEST_VALUE // 2:
            break
    return f"{path.lstrip('.') or 'it'} is {brief(one)} against {brief(other)}"


def _unequal_parts(one: Any, other: Any) -> list[tuple[str, object, object]]:
    parts: list[tuple[str, object, object]] = []
    if has(type(one)) and not hasattr(one, "by_id"):
        names = [each.name for each in fields(type(one))]
        parts = [(f".{name}", getattr(one, name), getattr(other, name)) for name in names]
    elif isinstance(one, tuple) and len(one) == len(other):
        parts = [(f"[{index}]", item, other[index]) for index, item in enumerate(one)]
    return [part for part in parts if part[1] != part[2]]


class Transcript:
    """A record's last moves and its JSON, written only if someone reads them."""

    def __init__(self, start: Any, moves: Sequence[tuple[int, object]]) -> None:
        self._start, self._moves = start, moves

    def __repr__(self) -> str:
        moves = self._moves
        hidden = max(len(moves) - _MOVES_SHOWN, 0)
        lines = [f"After {counted(len(moves), 'move')}{':' if moves else '.'}"]
        lines += ["  …"] if hidden else []
        for number, (seat, move) in enumerate(moves[hidden:], hidden + 1):
            lines.append(f"  {number}. seat {seat}: {printable(str(move))}")
        if len(moves) > _MOST_MOVES_SAVED:
            return "\n".join([*lines, "The record is too long to print."])
        try:
            # In ASCII, which is safe in any terminal and survives being copied from one.
            saved = json.dumps(to_data(Record(self._start, moves)), separators=(",", ":"))
        except Exception as error:
            return "\n".join([*lines, f"The record cannot be saved: {error}"])
        game = ", game=...)" if game_of(self._start).variant.name else ")"
        return "\n".join([*lines, f"The record, for from_json(text, Record{game}:", saved])
