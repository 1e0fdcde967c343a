"""A finished game in brief, and its line in a CSV file."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

import attrs

from boardrules.core.errors import SetupError
from boardrules.core.wording.phrases import describe
from boardrules.core.wording.text import printable

# A spreadsheet set to another separator starts a cell after a semicolon too.
_FORMULA_START = re.compile(r'(?:^|(?<=[;,]))(?=[\s"]*[=+\-@])')


@attrs.frozen(kw_only=True)
class Row:
    """One finished game. `bots` and `scores` are by seat."""

    deal: int
    """From 0. The games of one deal have the same `seed`."""
    seed: int
    rotation: int
    """Which of the bots, as they were given, sat in seat 0."""
    variant: bool
    """Whether this game was played under the second rules of a comparison."""
    moves: int
    rounds: int
    capped_rounds: int
    capped: bool
    reason: str
    bots: tuple[str, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]


_GAME_COLUMNS = [field.name for field in attrs.fields(Row)][:-3]


@contextmanager
def csv_rows(path: str | PathLike[str], players: int) -> Iterator[Callable[[Row], None]]:
    """A function that adds a row to a new file at once, so that a stopped run keeps its rows."""
    if not isinstance(path, str | PathLike):
        raise SetupError(f"csv must be a file's path, not {describe(path)}.")
    try:
        file = Path(path).open("w", encoding="utf-8", newline="", buffering=1)  # noqa: SIM115
    except OSError as error:
        raise SetupError(f'Cannot write "{printable(str(path))}": {error.strerror}.') from None
    with file:
        writer = csv.writer(file)
        by_seat = [f"{name}_{seat}" for seat in range(players) for name in ("bot", "score", "won")]
        writer.writerow(_GAME_COLUMNS + by_seat)
        yield lambda row: writer.writerow(map(_cell, _values(row)))


def _values(row: Row) -> Iterator[str | int]:
    yield from (getattr(row, name) for name in _GAME_COLUMNS)
    for seat, bot in enumerate(row.bots):
        yield from (bot, row.scores[seat], seat in row.winners)


def _cell(value: str | int) -> str | int:
    return _FORMULA_START.sub("'", printable(value)) if isinstance(value, str) else int(value)
