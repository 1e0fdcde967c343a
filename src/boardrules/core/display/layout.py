"""Lays text out in lines and columns, by the room that its characters take."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import zip_longest

from boardrules.core.wording.text import printable

PAGE = 79
_GUTTER = "  "


def cells(text: str) -> int:
    """How many columns of a terminal `text` takes."""
    return len(text) if text.isascii() else sum(map(_cells_of, text))


def _cells_of(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def wrap(text: str, room: float = PAGE, measure: Callable[[str], float] = cells) -> list[str]:
    """`text`, made printable, as lines that fit. `textwrap` can only count characters."""
    text = printable(text)
    if measure(text) <= room:
        return [text]
    lines: list[str] = []
    for word in text.split():
        if lines and measure(longer := f"{lines[-1]} {word}") <= room:
            lines[-1] = longer
        else:
            lines.extend(_broken(word, room, measure))
    return lines or [""]


def _broken(word: str, room: float, measure: Callable[[str], float]) -> Iterator[str]:
    """A word that is too long, cut after its hyphens if that is enough."""
    line = ""
    for part in re.split("(?<=-)", word):
        for piece in [part] if measure(part) <= room else part:
            if line and measure(line + piece) > room:
                yield line
                line = ""
            line += piece
    yield line


def table(
    rows: Sequence[Sequence[str]], right: Collection[int] = (), *, fit: bool = True
) -> list[str]:
    """The rows as aligned lines. `right` lists the columns to align on the right, as for numbers.

    To `fit` the page, the widest columns wrap. Otherwise each row is one line, however long.
    """
    columns = zip(*rows, strict=True)
    widths = [max(cells(printable(cell)) for cell in column) for column in columns]
    if fit:
        room = PAGE - len(_GUTTER) * (len(widths) - 1)
        limits = (n for n in range(PAGE, 0, -1) if sum(min(n, w) for w in widths) <= room)
        limit = next(limits, PAGE)  # so many columns that no wrapping would help
        widths = [min(limit, width) for width in widths]

    def padded(text: str, column: int) -> str:
        padding = " " * (widths[column] - cells(text))
        return padding + text if column in right else text + padding

    return [
        _GUTTER.join(padded(text, column) for column, text in enumerate(line)).rstrip()
        for row in rows
        for line in zip_longest(*map(wrap, row, widths), fillvalue="")
    ]


def page(*blocks: Sequence[str]) -> str:
    """The blocks of lines that are not empty, with a blank line between them."""
    return "\n\n".join("\n".join(block) for block in blocks if block)
