"""The library's errors. Each names its cause in a player's words."""

from collections.abc import Iterator, Mapping, Sized
from contextlib import contextmanager
from typing import Any, TypeAlias

Param: TypeAlias = str | int | tuple[str, ...] | tuple[int, ...]


class BoardRulesError(ValueError):
    """The root of every error that the library raises on purpose."""


class IllegalMove(BoardRulesError):
    """The rules refuse a move.

    `code` is a stable name for the rule, and `params` holds the values in the message, so that a
    front end can say it in another language.
    """

    def __init__(self, message: str, code: str, params: Mapping[str, Param] | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.params = dict(params or {})

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.code, self.params), self.__dict__


class NotationError(BoardRulesError):
    """Text, or the parts given to a move's class, do not make a move."""


class SetupError(BoardRulesError):
    """Bad players, seed, rules, position or deck, or a seat that does not exist."""


class DataError(BoardRulesError):
    """A document cannot be loaded. `path` names the field, as in `data.hands[0][3]`."""

    def __init__(self, problem: str, path: str = "") -> None:
        super().__init__(f"{path}: {problem}" if path else problem)
        self.problem = problem
        self.path = path

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.problem, self.path), self.__dict__

    def within(self, parent: str) -> "DataError":
        """The same error, as seen from the object that holds `parent`."""
        dot = "." if self.path and not self.path.startswith("[") else ""
        return DataError(self.problem, f"{parent}{dot}{self.path}")


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the imports of an extra's packages: `with needs_extra("cli"): import typer`."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"This part of boardrules needs {error.name}. Install the {extra} extra, "
            f'boardrules[{extra}]: in a clone, pip install ".[{extra}]"',
            name=error.name,
        ) from error


def require(holds: object, path: str, problem: str) -> None:
    if not holds:
        raise DataError(problem, path)


def require_one_each(players: int, **by_seat: Sized) -> None:
    for path, entries in by_seat.items():
        if len(entries) != players:
            raise DataError(f"Expected one entry a seat: {players}, not {len(entries)}.", path)
