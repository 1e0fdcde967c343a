"""`load_deck`: from a path, an upload or bytes to a deck."""

import os
from pathlib import Path, PureWindowsPath
from typing import IO, Final, TypeAlias

from boardrules.core.errors import SetupError, cause_of
from boardrules.core.phrases import describe, phrase
from boardrules.rakieta._cards import Card
from boardrules.rakieta._decks.layout import cards_in
from boardrules.rakieta._decks.spreadsheet import LARGEST_FILE, text_of

Source: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes]

_TOO_LARGE: Final = phrase("the file is too large: the limit is 5 MB.")


def load_deck(
    source: Source | None = None, *, encoding: str | None = None, path: Source | None = None
) -> tuple[Card, ...]:
    """The cards of a CSV file saved from a spreadsheet, one to a row.

    The headers are `category 1` and `category 2` (or `kategoria 1`, `kategoria 2`), and optionally
    `samples 1` and `samples 2`, whose answers are separated by `|`. A file of just two columns
    needs none. Any fault raises `SetupError`, which names the row or column and the cause. It
    names the file and never its folder, so it can be shown to a player.

    Args:
        source: The file's path, its bytes, or a file opened in binary mode, as from an upload.
        encoding: The name of the text's encoding, such as `"cp1250"`. By default it is detected.
        path: Another name for `source`.

    >>> load_deck(b"Pets;Rivers")[0].categories[1].name
    'Rivers'
    """
    if source is not None and path is not None:
        raise SetupError("Give the deck as source or as path, not as both.")
    source = path if source is None else source
    name = _name_of(source)
    try:
        return cards_in(text_of(_bytes_of(source), encoding))
    except SetupError as error:
        named = phrase('Cannot load "{file}": {problem}', file=name)
        message = named if name else phrase("Cannot load the deck: {problem}")
        refusal = SetupError(message.given(problem=error), code=error.code)
        refusal.params = error.params | refusal.params
        raise refusal from error.__cause__


def _name_of(source: object) -> str:
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    if not isinstance(path, str | os.PathLike):
        return ""
    return PureWindowsPath(os.fsdecode(path)).name[:255]  # it splits at either kind of slash


def _bytes_of(source: object) -> bytes:
    try:
        if isinstance(source, str | os.PathLike):
            with Path(os.fsdecode(source)).open("rb") as file:
                return _bytes_of(file)
        data = source.read(LARGEST_FILE + 1) if hasattr(source, "read") else source
    except SetupError:
        raise
    except (OSError, ValueError) as error:
        raise SetupError(phrase("{cause}.", cause=cause_of(error)), code="unreadable") from error
    if not isinstance(data, bytes | bytearray | memoryview):
        raise SetupError(f"Expected bytes, a binary file or a file's path, not {describe(source)}.")
    if memoryview(data).nbytes > LARGEST_FILE:
        raise SetupError(_TOO_LARGE, code="file_too_large")
    return bytes(data)
