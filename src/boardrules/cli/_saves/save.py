"""The save: a file that at every moment is a whole record's JSON.

Writing it all out after each move would cost the square of the game's length. So the list of moves
ends in blank room, into which each move is written in place. Only when the room runs out is the
file replaced, by one that is half as large again.
"""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from boardrules.cli._saves import disk
from boardrules.cli._saves.seating import Seating, seating_path
from boardrules.core.documents import from_json, to_data, to_json
from boardrules.core.errors import DataError, SetupError, cause_of
from boardrules.core.game import AnyGame
from boardrules.core.phrases import phrase
from boardrules.core.play import game_of
from boardrules.core.record import Record
from boardrules.core.saving.json_text import MOST_BYTES

_END = b"\n]}}\n"


class Opened(NamedTuple):
    """A save as it was read."""

    path: Path
    content: bytes
    record: Record[Any, Any]

    @property
    def game(self) -> AnyGame:
        return game_of(self.record.start)

    @property
    def players(self) -> int:
        """How many seats there are by the end, with all who have joined."""
        movers = (seat + 1 for seat, _ in self.record.moves)
        return max([len(self.game.score(self.record.start)), *movers])


def open_save(path: Path, game: AnyGame | None = None) -> Opened:
    """`game` is needed only if it is not installed."""
    content = _content_of(path)
    try:
        return Opened(path, content, from_json(content, Record, game=game))
    except DataError as error:
        problem: object = error
        if error.code == "unknown_game":
            problem = phrase(
                "Its game or variant is not installed. Install it, or say where it is, as in "
                "house.py:HOUSE."
            )
        message = phrase('Cannot load "{file}": {problem}', file=path, problem=problem)
        raise DataError(message, code=error.code) from None


def _content_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MOST_BYTES + 1)


class Save:
    """A record on disk with its seating. It never writes over what another program has saved."""

    def __init__(
        self, path: Path, record: Record[Any, Any], seating: Seating, source: Opened | None = None
    ) -> None:
        """Begin to save at `path`, which is a new file unless the record came from it."""
        self.path, self._file = path, disk.real_path(path)
        self._like = source.path if source else None
        self._head = to_json(Record(record.start)).encode().removesuffix(_END.strip())
        self._moves = [_line(seat, move) for seat, move in record.moves]
        self._room = range(0)
        """The blank bytes of the file. A terminal only writes into room that it made itself."""
        self._content = bytearray()
        """What the file holds, unless another program has changed it."""
        self._stamp: object = None
        self._seating: Seating | None = None
        if not self._file.parent.is_dir():
            message = phrase('Cannot save to "{file}": there is no such folder.', file=path)
            raise SetupError(message)
        if source and disk.real_path(source.path) == self._file:
            self._content = bytearray(source.content)
            self._safely(lambda: self._take_up(seating))
        else:
            self._safely(lambda: self._create(seating))

    def add(self, seat: int, move: object, seating: Seating) -> None:
        """Once this returns, the move is on the disk. If it raises, it can be called again."""
        line = _line(seat, move)

        def write() -> None:
            self._check_unchanged()
            self._write_seating(seating)
            if not (self._file.exists() and self._write_in_room(line)):
                self._write_whole([*self._moves, line])

        self._safely(write)
        self._moves.append(line)

    def _safely(self, write: Callable[[], None]) -> None:
        try:
            disk.exclusively(self._file, write)
        except OSError as error:
            message = phrase('Cannot save to "{file}": {cause}.', cause=cause_of(error))
            raise SetupError(message.given(file=self.path), code="cannot_save") from None

    def _create(self, seating: Seating) -> None:
        if os.path.lexists(self._file):
            message = phrase('"{file}" exists: go on with it by --resume, or --save to a new file.')
            raise SetupError(message.given(file=self.path), code="save_exists")
        self._write_seating(seating)
        self._write_whole(self._moves)

    def _take_up(self, seating: Seating) -> None:
        self._file.open("r+b").close()  # a read-only save is refused before anyone moves
        self._check_unchanged()
        self._write_seating(seating)

    def _check_unchanged(self) -> None:
        with suppress(FileNotFoundError):
            if self._stamp != self._stamp_now() and self._content != _content_of(self._file):
                message = phrase(
                    'Another program has changed "{file}", so this move is not saved. '
                    "Resume the game to go on from what the file holds."
                )
                raise SetupError(message.given(file=self.path), code="save_changed")

    def _write_seating(self, seating: Seating) -> None:
        """It goes before the record, so that no kill can leave a seat without its player."""
        path = disk.real_path(seating_path(self._file))
        if seating != self._seating or not path.exists():
            disk.write_whole(path, seating.to_json().encode(), self._like)
            self._seating = seating

    def _write_in_room(self, line: bytes) -> bool:
        room, entry = self._room, (b",\n" if self._moves else b"\n") + line
        left_in_block = -room.start % disk.BLOCK
        start = room.start + (left_in_block if len(entry) > left_in_block else 0)
        end = start + len(entry)
        if len(entry) > disk.BLOCK or end > room.stop:
            return False
        self._room = range(0)  # if the write fails, the next one replaces whatever it left
        try:
            disk.write_at(self._file, start, entry)
        finally:
            self._stamp = self._stamp_now()
        self._content[start:end], self._room = entry, range(end, room.stop)
        return True

    def _write_whole(self, moves: list[bytes]) -> None:
        body = self._head + b",".join(b"\n" + line for line in moves)
        room = min(len(body) // 2, MOST_BYTES - len(body) - len(_END))
        if room < 0:
            message = phrase('"{file}" is full: one more move, and it could not be opened.')
            raise DataError(message.given(file=self.path))
        content = body + b" " * room + _END
        disk.write_whole(self._file, content, self._like)
        self._content, self._room = bytearray(content), range(len(body), len(body) + room)
        self._stamp, self._like = self._stamp_now(), self._file

    def _stamp_now(self) -> object:
        """It changes whenever another terminal saves, since that begins by replacing the file."""
        status = self._file.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns


def _line(seat: int, move: object) -> bytes:
    text = json.dumps({"seat": seat, "move": to_data(move)["data"]}, ensure_ascii=False)
    return text.encode(errors="backslashreplace")
