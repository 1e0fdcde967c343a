"""Whole numbers from outside: seats, counts and settings."""

import operator
from typing import Any

from attrs import frozen

from boardrules.core.errors import SetupError
from boardrules.core.wording.text import describe


def as_int(value: Any) -> int | None:
    """`value` as a plain int if it is a whole number (NumPy's are, a bool is not)."""
    if isinstance(value, bool):
        return None
    try:
        return int(operator.index(value))
    except TypeError:
        return None


@frozen
class Between:
    """An inclusive range. In `Annotated[int, Between(5, 15)]` it bounds a setting or JSON field."""

    low: int
    high: int

    def __str__(self) -> str:
        return f"a whole number from {self.low} to {self.high}"

    def check(self, value: object, name: str) -> int:
        """`value` as an int, or a SetupError about `name`."""
        number = as_int(value)
        if number is None or not self.low <= number <= self.high:
            raise SetupError(f"{name} must be {self}, not {describe(value)}.")
        return number


def check_seat(seat: object, players: int) -> int:
    number = as_int(seat)
    if number is not None and 0 <= number < players:
        return number
    seats = f"the seats are 0 to {players - 1}" if players > 1 else "the only seat is 0"
    if number is None:
        raise SetupError(f"A seat is an int, not {describe(seat)}: {seats}.")
    which = f"seat {number}" if number.bit_length() < 64 else "such seat"
    raise SetupError(f"There is no {which}: {seats}.")
