"""Showing people's text safely, and English for the messages that only programmers read."""

import re
from collections.abc import Iterable

# Controls, line breaks, direction overrides, and what XML and UTF-8 cannot hold.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def printable(text: str) -> str:
    """`text` with whatever could steer a terminal or break a page written as an escape."""
    if text.isprintable():
        return text
    return re.sub(_UNSAFE, lambda found: ascii(found[0])[1:-1], text)


def listing(items: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    *most, final = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    """`1 moon`, `2 moons`."""
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"
