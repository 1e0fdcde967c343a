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
from boardrules.core.phrases import describe
from boardrules.core.wording.text import printable
from boardrules.simulation._arms import Arm
from boardrules.simulation._games.options import Cell, as_cell

# A spreadsheet set to another separator starts a cell after a semicolon too.
_FORMULA_START = re.compile(r'(?:^|(?<=[;,]))(?=[\s"]*+[=+\-@])')
_OF_THE_GAME = (
    *("deal", "seed", "rotation", "variant"),
    *("moves", "rounds", "capped_rounds", "capped", "reason"),
)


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


@contextmanager
def csv_rows(
    path: str | PathLike[str], arms: Sequence[Arm]
) -> Iterator[Callable[[Row, int], None]]:
    """A function of a row and its arm's number. It writes at once, in case the run is stopped."""
    seats = range(len(arms[0].lineup))
    header = [*_OF_THE_GAME]
    header += [f"{name}_{seat}" for seat in seats for name in ("bot", "score", "won")]
    has_variant = any(arm.game._variant.name for arm in arms)
    header += ["game"] * has_variant
    header += [f"rule_{name}" if name in header else name for name in arms[0].options]

    # Written out once for each arm, since an option may be a whole deck.
    of_arms = [
        [_safe(as_cell(value)) for value in (*[arm.game.name] * has_variant, *arm.options.values())]
        for arm in arms
    ]
    with _created(path) as file:
        writer = csv.writer(file)
        writer.writerow(header)
        yield lambda row, arm: writer.writerow([*map(_safe, _values(row)), *of_arms[arm]])


def _created(path: object) -> TextIO:
    if not isinstance(path, str | PathLike):
        raise SetupError(f"csv must be a file's path, not {describe(path)}.")
    try:
        return Path(path).open("w", encoding="utf-8", newline="", buffering=1)
    except (OSError, ValueError, TypeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise SetupError(printable(f'Cannot write "{str(path)[:500]}": {reason}.')) from None


def _values(row: Row) -> Iterator[Cell]:
    yield from (getattr(row, name) for name in _OF_THE_GAME)
    for seat, bot in enumerate(row.bots):
        yield from (bot, row.scores[seat], seat in row.winners)


def _safe(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return _FORMULA_START.sub("'", printable(cell))
    return int(cell) if isinstance(cell, bool) else cell
