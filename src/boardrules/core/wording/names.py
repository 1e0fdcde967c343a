"""What pictures and tables call the players."""

from collections.abc import Sequence
from typing import TypeAlias

from boardrules.core.errors import SetupError
from boardrules.core.wording.text import counted, describe

Names: TypeAlias = tuple[str, ...]


def seat_names(names: Sequence[str] | None, players: int) -> Names:
    """A name for each seat: those given, or "Seat 0" and so on."""
    if names is None:
        return tuple(f"Seat {seat}" for seat in range(players))
    if isinstance(names, str) or not isinstance(names, Sequence):
        raise SetupError(f"names must be a list with a name for each seat, not {describe(names)}.")
    if len(names) < players:
        raise SetupError(f"Expected {counted(players, 'name')}, one a seat, not {len(names)}.")
    for name in names:
        if not isinstance(name, str):
            raise SetupError(f"A name is text, not {describe(name)}.")
    return tuple(names[:players])


def with_you(names: Names, viewer: int | None) -> Names:
    return tuple(f"{name} (you)" if seat == viewer else name for seat, name in enumerate(names))
