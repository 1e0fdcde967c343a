"""The library's errors. Each names its cause in a player's words."""

import errno
from collections.abc import Iterator, Mapping, Sized
from contextlib import contextmanager

from .phrases import Param, Phrase, in_context, phrase


class BoardRulesError(ValueError):
    """The root of every error that the library raises on purpose. `say` gives it in any language.

    A message about a mistake that only a programmer can make stays in English.
    """

    code: str = "error"
    """A stable name for the cause, or for the class of error where the cause has none."""
    params: dict[str, Param]
    """The values in the message, as plain data."""

    # Kept out of `__dict__`, which FastAPI sends as JSON when a validator raises the error.
    __slots__ = ("_words",)
    _words: Phrase | None

    def __init__(self, *args: object, code: str | None = None) -> None:
        first = args[0] if args else None
        self._words = first if isinstance(first, Phrase) else None
        super().__init__(*((str(self._words),) if self._words else args))
        self.params = self._words.params if self._words else {}
        if isinstance(first, type(self)):  # as when a worker's error is raised again
            self.args, self._words = first.args, first._words
            vars(self).update(vars(first))
        self.code = code or self.code

    def __reduce__(self) -> tuple[object, ...]:
        return _restored, (type(self), self.args, self._words), vars(self)

    def _document(self) -> tuple[None, str, dict[str, object]]:
        return None, "error", {"code": self.code, "message": self._phrase(), "params": self.params}

    def _phrase(self) -> Phrase | str:
        return self._words or self._untranslated()

    def _untranslated(self) -> Phrase | str:
        return in_context("a language may put 'Error:' first", "{message}", message=str(self))


def _restored(
    cls: type[BoardRulesError], args: tuple[object, ...], words: Phrase | None
) -> BoardRulesError:
    # Each subclass has its own arguments, and the others all end up in `__dict__`.
    error = cls.__new__(cls, *args)
    error._words = words
    return error


class IllegalMove(BoardRulesError):
    """The rules refuse a move. Each game's page lists the `code` and `params` of its refusals."""

    code = "illegal_move"

    def __init__(
        self,
        message: "str | Phrase | IllegalMove",
        code: str | None = None,
        params: Mapping[str, Param] | None = None,
    ) -> None:
        super().__init__(message, code=code)
        if params is not None:
            self.params = dict(params)

    def _untranslated(self) -> str:
        return str(self)


class NotationError(BoardRulesError):
    """Text, or the parts given to a move's class, do not make a move."""

    code = "notation"


class SetupError(BoardRulesError):
    """Bad players, seed, rules, position, deck or seat, or a value of the wrong type."""

    code = "setup"


class DataError(BoardRulesError):
    """A document cannot be saved or loaded: it is malformed, too large, too new or impossible."""

    code = "data"
    problem: str
    """What is wrong, in English."""
    path: str
    """The field in which it is wrong, as in `data.hands[0][3]`."""

    def __init__(
        self, problem: "str | Phrase | DataError", path: str = "", *, code: str | None = None
    ) -> None:
        super().__init__(problem, code=code)
        if not isinstance(problem, DataError):
            self.problem, self.path = str(problem), path
            self.params = {"path": path, "problem": self.problem} | self.params
            self.args = (f"{path}: {self.problem}" if path else self.problem,)

    def within(self, parent: str) -> "DataError":
        """The same error, as seen from the object that holds `parent`."""
        dot = "." if self.path and not self.path.startswith("[") else ""
        return DataError(self._words or self.problem, f"{parent}{dot}{self.path}", code=self.code)

    def _phrase(self) -> Phrase | str:
        if self._words and self.path:
            return phrase("{path}: {problem}", path=self.path, problem=self._words)
        return super()._phrase()


_CAUSES = {
    errno.ENOENT: phrase("No such file or directory"),
    errno.EACCES: phrase("Permission denied"),
    errno.EISDIR: phrase("Is a directory"),
    errno.ENOSPC: phrase("No space left on device"),
    errno.EROFS: phrase("Read-only file system"),
    errno.EBUSY: phrase("Another program is using the file"),
}


def cause_of(error: Exception) -> Phrase | str:
    """Why a file failed, without its path. The usual causes can be translated."""
    if isinstance(error, OSError) and error.strerror:
        return _CAUSES.get(error.errno or 0, error.strerror)
    return str(error)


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
