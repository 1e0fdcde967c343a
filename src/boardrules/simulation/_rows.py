"""A finished game in brief, and its line in a CSV file."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, TextIO

from attrs import field, frozen

from boardrules.core.errors import SetupError
from boardrules.core.phrases import describe, printable
from boardrules.core.tactics import Counts
from ._arms import Arm, Cell, as_cell

# A spreadsheet set to another separator starts a cell after a semicolon too.
_FORMULA_START = re.compile(r'(?:^|(?<=[;,]))(?=[\s"]*+[=+\-@])')
_OF_THE_GAME = (
    *("deal", "seed", "rotation", "variant"),
    *("moves", "rounds", "capped_rounds", "capped", "reason"),
)
_HEADER_START = ",".join([*_OF_THE_GAME, "bot_0"]).encode()


@frozen(kw_only=True)
class Row:
    """One finished game. `play_game` turns it back into the game's `Record`."""

    deal: int
    """The number of its deal, from 0."""
    seed: int
    """The seed of `new_game`, which is the same for all the games of one deal."""
    rotation: int
    """Which of the bots, as they were given, sat in seat 0."""
    variant: bool
    """Whether it was played on the second side of a comparison."""
    moves: int
    """How many moves it took."""
    rounds: int
    """How many rounds were scored."""
    capped_rounds: int
    """How many of those a limit on turns cut short."""
    capped: bool
    """Whether a limit on rounds cut the game short."""
    reason: str
    """Why it ended, as in `Outcome.reason`."""
    bots: tuple[str, ...]
    """The bots' names by seat."""
    scores: tuple[int, ...]
    """The final scores by seat."""
    winners: tuple[int, ...]
    """The seats that won."""
    game: str = ""
    """The name of the game or variant that was played."""
    options: dict[str, Any] = field(factory=dict, hash=False)
    """The options that the run sets or varies. `Rules(**row.options)` are this game's rules."""


@frozen(kw_only=True)
class CountedRow(Row):
    """A game of a play-test."""

    counts: Counts


@contextmanager
def csv_rows(
    path: str | PathLike[str] | None, arms: Sequence[Arm]
) -> Iterator[Callable[[Row, Arm], None]]:
    """Gives a function that writes a row's line at once, in case the run is stopped."""
    if path is None:
        yield lambda row, arm: None
        return
    seats = max(len(arm.lineup) for arm in arms)
    header = [*_OF_THE_GAME]
    header += [f"{name}_{seat}" for seat in range(seats) for name in ("bot", "score", "won")]
    has_variant = any(arm.game.variant.name for arm in arms)
    header += ["game"] * has_variant
    header += [f"rule_{name}" if name in header else name for name in arms[0].options]

    # Each arm's cells are made once, since an option may be a whole deck.
    line_ends = {}
    for arm in arms:
        empty_seats = [None] * 3 * (seats - len(arm.lineup))
        values = [*empty_seats, *[arm.game.name] * has_variant, *arm.options.values()]
        line_ends[arm] = [_safe(as_cell(value)) for value in values]
    with _created(path) as file:
        writer = csv.writer(file)
        writer.writerow(header)
        yield lambda row, arm: writer.writerow([*map(_safe, _values(row)), *line_ends[arm]])


def _created(path: object) -> TextIO:
    if not isinstance(path, str | PathLike):
        raise SetupError(f"csv must be a file's path, not {describe(path)}.")
    try:
        if _may_replace(Path(path)):
            return Path(path).open("w", encoding="utf-8", newline="", buffering=1)
        reason = "it is not the CSV of an earlier run, so name another file"
    except (OSError, ValueError, TypeError) as error:
        reason = getattr(error, "strerror", None) or str(error)
    raise SetupError(printable(f'Cannot write "{str(path)[:500]}": {reason}.'))


def _may_replace(path: Path) -> bool:
    """A new or empty file, a pipe and an earlier run's rows hold nothing that could be lost."""
    if not path.is_file():
        return True
    with path.open("rb") as file:
        return file.read(len(_HEADER_START)) in (b"", _HEADER_START)


def _values(row: Row) -> Iterator[Cell]:
    yield from (getattr(row, name) for name in _OF_THE_GAME)
    for seat, bot in enumerate(row.bots):
        yield from (bot, row.scores[seat], seat in row.winners)


def _safe(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return _FORMULA_START.sub("'", printable(cell))
    return int(cell) if isinstance(cell, bool) else cell
