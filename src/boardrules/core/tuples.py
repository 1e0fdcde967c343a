"""Changing one item of a tuple."""

from typing import TypeVar

T = TypeVar("T")


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """`items` with `item` at `index`."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)
