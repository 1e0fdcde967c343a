"""Hypothesis prints an attrs value field by field, whatever its repr, unless told otherwise."""

from typing import Any


def print_repr(value: object, printer: Any, is_cycle: bool) -> None:
    """A `_repr_pretty_` that keeps to the value's own repr."""
    printer.text(repr(value))
