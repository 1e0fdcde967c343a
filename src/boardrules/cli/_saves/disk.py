"""Writes files so that a crash, a second terminal or a virus scanner costs nothing."""

import errno
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from boardrules.core.errors import needs_extra

BLOCK = 4096
"""A write that stays inside one block of this size happens whole or not at all."""

_SECONDS_FOR_LOCK = 10
_SECONDS_BEFORE_EACH_RETRY = (0.01, 0.05, 0.1, 0.25, 0.5, 1.0, 1.0)


def real_path(path: Path) -> Path:
    """The file behind any links. `Path.resolve` would raise RuntimeError for a loop."""
    return Path(os.path.realpath(path))


def exclusively(path: Path, write: Callable[[], None]) -> None:
    """Call `write` while no other terminal is writing to `path`.

    It is tried again after a PermissionError, which Windows gives while a scanner reads the file.
    """
    for pause in _SECONDS_BEFORE_EACH_RETRY:
        with suppress(PermissionError), _locked(path):
            return write()
        time.sleep(pause)
    with _locked(path):
        return write()


@contextmanager
def _locked(path: Path) -> Iterator[None]:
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


def write_whole(path: Path, content: bytes, like: Path | None) -> None:
    """Whenever the process or the machine stops, `path` holds the old content or the new.

    The file keeps its permissions. A new one takes those of `like`, or else the usual ones.
    """
    model = path if path.exists() else like
    # A fixed name, so that the next save tidies up after a kill.
    draft = path.with_name(f".{path.name}.tmp")
    mode = 0o600 if model else 0o666
    try:
        draft.unlink(missing_ok=True)
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if model and model.is_file():
                _copy_permissions(model, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)  # noqa: PTH105
    finally:
        with suppress(OSError):
            draft.unlink()
    _sync_folder(path.parent)


def write_at(path: Path, offset: int, content: bytes) -> None:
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
