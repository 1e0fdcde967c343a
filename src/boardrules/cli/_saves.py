"""What a game at the keyboard keeps on disk: its record, and beside it who sits where."""

import errno
import json
import os
import shutil
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, Self, TypeAlias

from attrs import evolve, frozen

from boardrules import bots
from boardrules.core import json_text
from boardrules.core.documents import from_json, to_json
from boardrules.core.errors import DataError, SetupError, cause_of, needs_extra
from boardrules.core.game import AnyGame
from boardrules.core.json_text import MOST_BYTES
from boardrules.core.phrases import SOURCE_LOCALE, Voice, describe, in_context, phrase, plural
from boardrules.core.play import game_of
from boardrules.core.record import Record
from boardrules.core.speech import check_locale

AnyRecord: TypeAlias = Record[Any, Any]

_BLOCK = 4096
"""A write that stays inside one block of this size happens whole or not at all."""

_SECONDS_FOR_LOCK = 10
_SECONDS_BEFORE_EACH_RETRY = (0.01, 0.05, 0.1, 0.25, 0.5, 1.0, 1.0)


def _real_path(path: Path) -> Path:
    """The file behind any links. `Path.resolve` would raise RuntimeError for a loop."""
    return Path(os.path.realpath(path))


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """No other terminal writes to `path` meanwhile."""
    with needs_extra("cli"):
        from filelock import FileLock, Timeout  # slow to import, and only saving needs it

    lock = path.with_name(f".{path.name}.lock")
    try:
        held = FileLock(lock).acquire(timeout=_SECONDS_FOR_LOCK)
    except Timeout:
        raise OSError(errno.EBUSY, os.strerror(errno.EBUSY)) from None
    with held:
        try:
            yield
        finally:
            # Safe while it is held: filelock starts again if the file that it locked has gone.
            with suppress(OSError):
                lock.unlink()


def _replace(contents: Mapping[Path, bytes], like: Path | None) -> None:
    """Whenever the process or the machine stops, each file holds its old content or its new.

    None is replaced until all are written out, so a full disk changes none. A file keeps its
    permissions, and a new one takes those of `like`, or else the usual ones.
    """
    # Fixed names, so that the next save tidies up after a kill.
    drafts = {path: path.with_name(f".{path.name}.tmp") for path in contents}
    try:
        for path, draft in drafts.items():
            draft.unlink(missing_ok=True)
            model = path if path.exists() else like
            draft.touch(0o600 if model else 0o666, exist_ok=False)
            _write_at(draft, 0, contents[path])
            if model and model.is_file():
                _copy_permissions(model, draft)
        for path, draft in drafts.items():
            os.replace(draft, path)  # noqa: PTH105
            _sync_folder(path.parent)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def _write_at(path: Path, offset: int, content: bytes) -> None:
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _copy_permissions(model: Path, draft: Path) -> None:
    wanted, found = model.stat(), draft.stat()
    if found.st_gid != wanted.st_gid:
        try:
            shutil.chown(draft, group=wanted.st_gid)
        except PermissionError:
            # The group's rights must not pass to another group.
            draft.chmod(wanted.st_mode & 0o707)
            return
    shutil.copystat(model, draft)
    if found.st_uid != wanted.st_uid:
        with suppress(PermissionError):  # only root may give a file away
            shutil.chown(draft, user=wanted.st_uid)


def _sync_folder(folder: Path) -> None:
    """Make a rename last through a power cut. Windows cannot open a folder to do so."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


# Who sits where. A record does not say, so a small file beside the save does.


_BOT = "bot:"
_DEFAULT_BOT = "bot:greedy"
_DEFAULT_PERSON = in_context("a name at the table", "Player")
_BOT_NAMES = {
    "random": in_context("a name at the table", "Random"),
    "greedy": in_context("a name at the table", "Greedy"),
    "search": in_context("a name at the table", "Search"),
    "swift": in_context("a name at the table", "Swift"),
    "expert": in_context("a name at the table", "Expert"),
}


@frozen
class Seating:
    seats: tuple[str, ...]
    """As given to `--seat`: a person's name, or `bot:` and a bot's."""
    seed: int
    """From which the bots' choices come."""
    locale: str = SOURCE_LOCALE
    """The language that this table speaks."""

    @classmethod
    def of(
        cls, game: AnyGame, given: Sequence[str] | None, players: int, seed: int, locale: str
    ) -> Self:
        """The seats given, or one person, and greedy bots in the rest."""
        seats = [_checked(game, seat) for seat in given or [Voice(locale)(_DEFAULT_PERSON)]]
        if len(seats) > players:
            message = plural(
                "--seat is given {given} times, and the game has {count} seat.",
                "--seat is given {given} times, and the game has {count} seats.",
            )
            raise SetupError(message.given(given=len(seats), count=players))
        return cls((*seats, *[_DEFAULT_BOT] * (players - len(seats))), seed, locale)

    def check_bots(self, state: object) -> None:
        """Refuse a bot that needs a missing extra, or that cannot play by the game's options."""
        game = game_of(state)
        rules = getattr(game.observe(state, None), "rules", None)
        for bot in {*map(self.bot_at, range(len(self.seats)))}:
            if bot:
                bots.get(game, bot, rules=rules if isinstance(rules, game.rules_type) else None)

    def with_newcomer(self, game: AnyGame, who: str) -> Self:
        return evolve(self, seats=(*self.seats, _checked(game, who)))

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.seats)) if self.bot_at(seat) is None)

    @property
    def names(self) -> tuple[str, ...]:
        """Those who share a name are numbered."""
        voice = Voice(self.locale)
        plain = [
            voice(_BOT_NAMES[bot]) if (bot := self.bot_at(seat)) else given
            for seat, given in enumerate(self.seats)
        ]
        uses = Counter(plain)
        return tuple(
            f"{name} {plain[: seat + 1].count(name)}" if uses[name] > 1 else name
            for seat, name in enumerate(plain)
        )

    def bot_at(self, seat: int) -> str | None:
        given = self.seats[seat]
        return given.removeprefix(_BOT) if given.startswith(_BOT) else None

    def rng(self, move_number: int) -> Random:
        """Made afresh for each move, so that a resumed game goes on as it would have."""
        return Random(f"{self.seed} {move_number}")

    def content(self) -> bytes:
        data = {"seats": self.seats, "seed": str(self.seed), "locale": self.locale}
        return json.dumps(data).encode() + b"\n"


def _checked(game: AnyGame, given: object) -> str:
    if not isinstance(given, str) or not given.strip():
        message = phrase("A seat takes a person's name or bot:greedy, not {given}.")
        raise SetupError(message.given(given=describe(given)))
    seat, lower = given.strip(), given.strip().lower()
    offered = tuple(_BOT + name for name in bots.names(game))
    if lower in offered:
        return lower
    if lower.startswith(_BOT) or lower in ("bot", *bots.NAMES):
        message = phrase("A bot's seat is {bots:or}, not {given:quoted}.", given=seat)
        raise SetupError(message.given(bots=offered))
    return seat


# The save: a file that at every moment is a whole record's JSON.
#
# Writing it all out after each move would cost the square of the game's length. So the list of
# moves ends in blank room, into which each move is written in place. Only when the room runs out is
# the file replaced, by one that is half as large again.


_END = b"\n]}}\n"


class Opened(NamedTuple):
    """A save as it was read."""

    path: Path
    content: bytes
    record: AnyRecord

    @property
    def game(self) -> AnyGame:
        return game_of(self.record.start)

    @property
    def players(self) -> int:
        """How many seats there are by the end, with all who have joined."""
        movers = (seat + 1 for seat, _ in self.record.moves)
        return max([len(self.game.score(self.record.start)), *movers])

    def seating(self) -> Seating | None:
        """The seating beside it, if there is one. One that does not fit is a DataError."""
        path, players = _seating_path(self.path), self.players
        if not path.is_file():
            return None
        problem: object = ""
        try:
            match json_text.read(_content_of(path)):
                # One more name is that of a newcomer whose joining was never saved.
                case {"seats": [*who], "seed": str(seed), **rest} if len(who) - players in (0, 1):
                    locale = check_locale(rest.get("locale", SOURCE_LOCALE))
                    return Seating.of(self.game, who[:players], players, int(seed), locale)
        except ValueError as error:
            problem = error
        message = phrase(
            '"{file}" is not a seating for this game: say who plays with --seat. {why}'
        )
        raise DataError(message.given(file=path, why=problem))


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


def _seating_path(save: Path) -> Path:
    return Path(f"{_real_path(save)}.seats")


def _content_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MOST_BYTES + 1)


class Save:
    """A record on disk with its seating. It never writes over what another program has saved."""

    def __init__(
        self, path: Path, record: AnyRecord, seating: Seating, source: Opened | None = None
    ) -> None:
        """Begin to save at `path`, which is a new file unless the record came from it.

        A file that is resumed is left as it is until a move is made, and then takes today's format.
        """
        self.path, self._file = path, _real_path(path)
        self._seats_file = _real_path(_seating_path(path))
        self._like = source.path if source else None
        self._body = bytearray(to_json(record).encode().removesuffix(_END.strip()))
        """The file up to the end of its last move."""
        self._room = 0
        """The blank bytes that follow. A terminal only writes into room that it made itself."""
        self._found: bytes | None = None
        """The file as it was resumed, until this terminal first writes it."""
        self._stamp: object = None
        if not self._file.parent.is_dir():
            message = phrase('Cannot save to "{file}": there is no such folder.', file=path)
            raise SetupError(message)
        if source and _real_path(source.path) == self._file:
            self._found = source.content
            # A read-only save is refused before anyone moves.
            self._safely(lambda: self._file.open("r+b").close())
        else:
            self._safely(lambda: self._create(seating))

    def add(self, play: object, seating: Seating) -> None:
        """Once this returns, the move is on the disk. If it raises, it can be called again."""
        line = json.dumps(play, ensure_ascii=False).encode(errors="backslashreplace")
        entry = (b"\n" if self._body.endswith(b"[") else b",\n") + line

        def write() -> None:
            if self._has_changed():
                message = phrase(
                    'Another program has changed "{file}", so this move is not saved. '
                    "Resume the game to go on from what the file holds."
                )
                raise SetupError(message.given(file=self.path), code="save_changed")
            if not (self._file.exists() and self._is_seated(seating) and self._fill_room(entry)):
                self._write_whole(self._body + entry, seating)

        self._safely(write)

    def reseat(self, seating: Seating) -> None:
        """Keep a seating with which no move was made, unless another terminal has played on."""

        def write() -> None:
            if not self._has_changed():
                _replace({self._seats_file: seating.content()}, self._like)

        if self._found is not None and not self._is_seated(seating):
            self._safely(write)

    def _safely(self, write: Callable[[], None]) -> None:
        """A PermissionError may pass: Windows gives one while a scanner reads the file."""
        try:
            for pause in _SECONDS_BEFORE_EACH_RETRY:
                with suppress(PermissionError), _locked(self._file):
                    return write()
                time.sleep(pause)
            with _locked(self._file):
                return write()
        except OSError as error:
            message = phrase('Cannot save to "{file}": {cause}.', cause=cause_of(error))
            raise SetupError(message.given(file=self.path), code="cannot_save") from None

    def _create(self, seating: Seating) -> None:
        if os.path.lexists(self._file):
            message = phrase('"{file}" exists: go on with it by --resume, or --save to a new file.')
            raise SetupError(message.given(file=self.path), code="save_exists")
        self._write_whole(self._body, seating)

    def _has_changed(self) -> bool:
        if not self._file.exists() or self._stamp == self._stamp_now():
            return False
        return _content_of(self._file) != (self._found or self._body + b" " * self._room + _END)

    def _is_seated(self, seating: Seating) -> bool:
        return self._seats_file.is_file() and _content_of(self._seats_file) == seating.content()

    def _fill_room(self, entry: bytes) -> bool:
        left_in_block = -len(self._body) % _BLOCK
        padded = entry if len(entry) <= left_in_block else b" " * left_in_block + entry
        if len(entry) > _BLOCK or len(padded) > self._room:
            return False
        # If the write fails, the next one replaces whatever it left.
        room, self._room = self._room, 0
        try:
            _write_at(self._file, len(self._body), padded)
        finally:
            self._stamp = self._stamp_now()
        self._body += padded
        self._room = room - len(padded)
        return True

    def _write_whole(self, body: bytearray, seating: Seating) -> None:
        room = min(len(body) // 2, MOST_BYTES - len(body) - len(_END))
        if room < 0:
            message = phrase('"{file}" is full: one more move, and it could not be opened.')
            raise DataError(message.given(file=self.path))
        # The seating goes first, so that no kill can leave a newcomer's seat without its player.
        seats = {} if self._is_seated(seating) else {self._seats_file: seating.content()}
        _replace({**seats, self._file: bytes(body + b" " * room + _END)}, self._like)
        self._body, self._room, self._found = body, room, None
        self._stamp, self._like = self._stamp_now(), self._file

    def _stamp_now(self) -> object:
        """It changes whenever another terminal saves, since that begins by replacing the file."""
        status = self._file.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
