"""The wording of invariants."""

from collections.abc import Sized

from boardrules.core.errors import DataError


def require(holds: object, path: str, problem: str) -> None:
    if not holds:
        raise DataError(problem, path)


def require_one_each(players: int, **by_seat: Sized) -> None:
    for path, entries in by_seat.items():
        if len(entries) != players:
            raise DataError(f"Expected one entry a seat: {players}, not {len(entries)}.", path)
