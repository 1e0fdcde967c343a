"""Whole numbers from outside: seats, counts and settings."""

import operator
from typing import Any

from attrs import frozen

from boardrules.core.errors import SetupError
from boardrules.core.phrases import Phrase, describe, phrase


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
    """The least number allowed."""
    high: int
    """The greatest."""

    def __str__(self) -> str:
        return str(self._phrase())

    def _phrase(self) -> Phrase:
        return phrase("a whole number from {low} to {high}", low=self.low, high=self.high)

    def check(self, value: object, name: str | Phrase) -> int:
        """`value` as an int, or a SetupError about `name`."""
        number = as_int(value)
        if number is None or not self.low <= number <= self.high:
            message = phrase("{name} must be a whole number from {low} to {high}, not {given}.")
            raise SetupError(
                message.given(name=name, low=self.low, high=self.high, given=describe(value)),
                code="out_of_range",
            )
        return number


def check_seat(seat: object, players: int) -> int:
    number = as_int(seat)
    if number is not None and 0 <= number < players:
        return number
    if number is None:
        problem = phrase("A seat is an int, not {given}", given=describe(seat))
    elif number.bit_length() < 64:
        problem = phrase("There is no seat {seat}", seat=number)
    else:
        problem = phrase("There is no such seat")
    one, many = (
        phrase("{problem}: the only seat is 0."),
        phrase("{problem}: the seats are 0 to {last}."),
    )
    message = (many if players > 1 else one).given(problem=problem, last=players - 1)
    raise SetupError(message, code="no_such_seat")
