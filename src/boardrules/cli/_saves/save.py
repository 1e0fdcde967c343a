"""The save: a record's JSON, replaced whole after every move."""

import json
import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from boardrules.core.errors import DataError, SetupError
from boardrules.core.record import Record
from boardrules.core.saving.documents import from_json, to_data, to_json
from boardrules.core.saving.json_text import MOST_BYTES

_END = b"]}}"


def load_record(path: Path) -> Record[Any, Any]:
    with path.open("rb") as file:
        text = file.read(MOST_BYTES + 1)
    try:
        return from_json(text, Record)
    except DataError as error:
        raise DataError(f'Cannot load "{path}": {error}') from None


def real_path(path: Path) -> Path:
    """The file behind any links. `Path.resolve` would raise RuntimeError for a loop."""
    return Path(os.path.realpath(path))


def unused_path(stem: str) -> Path:
    """`stem.json`, or else `stem-2.json` and so on."""
    paths = (Path(f"{stem}-{number}.json" if number > 1 else f"{stem}.json") for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def write_atomically(path: Path, content: bytes) -> None:
    """Whenever the process or the machine stops, `path` holds the old content or the new."""
    # A fixed name, so that the next save tidies up after a kill.
    draft = path.with_name(f".{path.name}.tmp")
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise SetupError(f'Cannot save to "{path}": {error.strerror}.') from None
    finally:
        with suppress(OSError):
            draft.unlink()


class Save:
    """A record on disk. Each move is turned into JSON once, and has a line to itself."""

    def __init__(self, path: Path, record: Record[Any, Any]) -> None:
        self.path = path
        self._file = real_path(path)
        self._head = to_json(Record(record.start)).encode().removesuffix(_END)
        self._moves = bytearray()
        for seat, move in record.moves:
            self._append(seat, move)
        self._stamp = self._stamp_now()

    def add(self, seat: int, move: object) -> None:
        self._append(seat, move)
        self.write()

    def write(self) -> None:
        content = b"".join([self._head, self._moves, b"\n", _END, b"\n"])
        if len(content) > MOST_BYTES:
            raise DataError(f'"{self.path}" is full: one more move, and it could not be opened.')
        if self._stamp_now() not in (self._stamp, None):
            raise SetupError(f'Another program has changed "{self.path}", which is left as it is.')
        write_atomically(self._file, content)
        self._stamp = self._stamp_now()

    def _append(self, seat: int, move: object) -> None:
        line = json.dumps({"seat": seat, "move": to_data(move)["data"]}, ensure_ascii=False)
        self._moves += f"{',' if self._moves else ''}\n{line}".encode(errors="backslashreplace")

    def _stamp_now(self) -> tuple[int, int] | None:
        try:
            status = self._file.stat()
        except FileNotFoundError:
            return None
        return status.st_mtime_ns, status.st_size
