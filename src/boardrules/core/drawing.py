"""Laying things out: text in columns, a table in HTML, and pictures in SVG."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from html import escape
from itertools import zip_longest

from attrs import frozen

from .phrases import printable
from .values import Between

PAGE = 79
NARROW = 60
"""Below this width, a table of many columns is better shown as a list."""
WIDTHS = Between(20, 1000)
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
    rows: Sequence[Sequence[str]],
    right: Collection[int] = (),
    *,
    fit: bool = True,
    width: int = PAGE,
) -> list[str]:
    """The rows as aligned lines. `right` lists the columns to align on the right, as for numbers.

    To `fit` in `width`, the widest columns wrap. Otherwise each row is one line, however long.
    """
    columns = zip(*rows, strict=True)
    widths = [max(cells(printable(cell)) for cell in column) for column in columns]
    if fit:
        room = width - len(_GUTTER) * (len(widths) - 1)
        limits = (n for n in range(width, 0, -1) if sum(min(n, w) for w in widths) <= room)
        limit = next(limits, width)  # so many columns that no wrapping would help
        widths = [min(limit, each) for each in widths]

    def padded(text: str, column: int) -> str:
        padding = " " * (widths[column] - cells(text))
        return padding + text if column in right else text + padding

    return [
        _GUTTER.join(padded(text, column) for column, text in enumerate(line)).rstrip()
        for row in rows
        for line in zip_longest(*map(wrap, row, widths), fillvalue="")
    ]


def records(rows: Sequence[Sequence[str]], width: int) -> list[str]:
    """A table with a header, as a list: each row's first cell, and under it the rest by name."""
    (_, *labels), *body = rows
    lines = []
    for name, *values in body:
        pairs = [pair for pair in zip(labels, values, strict=True) if pair[1].strip("- ")]
        lines += titled(name, pairs, width)
    return lines


def titled(
    title: str, rows: Sequence[Sequence[str]], width: int, right: Collection[int] = ()
) -> list[str]:
    """A table, indented under its title."""
    lines = table(rows, right, width=width - len(_GUTTER))
    return [*wrap(title, width), *(_GUTTER + line for line in lines)]


def page(*blocks: Sequence[str]) -> str:
    """The blocks of lines that are not empty, with a blank line between them."""
    return "\n\n".join("\n".join(block) for block in blocks if block)


def html_table(rows: Sequence[Sequence[str]], right: Collection[int], caption: str = "") -> str:
    """A table with a header, for a notebook, which must not take "$" in it for mathematics."""

    def row(cell: str, texts: Sequence[str]) -> str:
        sides = ("right" if column in right else "left" for column in range(len(texts)))
        pairs = zip(texts, sides, strict=True)
        return tag("tr", *(tag(cell, _safe(t), style=f"text-align: {side}") for t, side in pairs))

    header, *body = rows
    parts = [tag("thead", row("th", header)), tag("tbody", *(row("td", each) for each in body))]
    title = tag("caption", _safe(caption)) if caption else ""
    return tag("table", title, *parts, **{"class": "tex2jax_ignore mathjax_ignore"})


# Our SVG has no ids, styles, scripts or links, so that any page can hold several pictures inline.

_FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"


def tag(name: str, *children: str, **attributes: object) -> str:
    """An element around markup. `stroke_width=2` is written `stroke-width="2"`."""
    written = "".join(
        f' {key.replace("_", "-")}="{_attribute(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def _attribute(value: object) -> str:
    return str(round(value, 1)).removesuffix(".0") if isinstance(value, float) else _safe(value)


def _safe(text: object) -> str:
    return escape(printable(str(text)), quote=False).replace('"', "&quot;")


def at(x: float, y: float, *children: str) -> str:
    return tag("g", *children, transform=f"translate({_attribute(x)} {_attribute(y)})")


def box(width: float, height: float, fill: str, radius: int = 10, **attributes: object) -> str:
    return tag("rect", width=width, height=height, rx=radius, fill=fill, **attributes)


@frozen
class Block:
    """Markup whose top left corner is the origin, and how far down it reaches."""

    markup: str
    height: float


def stack(*blocks: Block | None, gap: float) -> Block:
    """The blocks one under another."""
    placed, y = [], 0.0
    for block in filter(None, blocks):
        placed.append(at(0, y, block.markup))
        y += block.height + gap
    return Block("".join(placed), max(y - gap, 0))


def panel(content: Block, width: float, fill: str, padding: float, **attributes: object) -> Block:
    height = content.height + 2 * padding
    backing = box(width, height, fill, 12, **attributes)
    return Block(backing + at(padding, padding, content.markup), height)


def document(picture: Block, width: int, title: str) -> str:
    height = round(picture.height)
    return tag(
        "svg",
        tag("title", _safe(title)),
        picture.markup,
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        font_family=_FONTS,
        role="img",
    )


@frozen
class Pen:
    """A way to write. All text goes through one, which escapes it."""

    size: int
    fill: str
    bold: bool = False

    def width(self, text: str) -> float:
        """A generous guess, since the reader's machine chooses the font."""
        return sum(map(_ems, text)) * self.size * (1.08 if self.bold else 1)

    def line(self, x: float, y: float, text: str, anchor: str | None = None, **more: object) -> str:
        """Text of our own that is known to fit, on the baseline `y`."""
        style = {"font_size": self.size, "font_weight": "bold" if self.bold else None}
        return tag(
            "text", _safe(text), x=x, y=y, fill=self.fill, text_anchor=anchor, **style, **more
        )

    def lines(self, text: str, room: float, most_lines: int = 0) -> list[str]:
        """Any text, wrapped, and cut short if it needs more than `most_lines`."""
        lines = wrap(text, room, self.width)
        if 0 < most_lines < len(lines):
            *whole, last = lines[:most_lines]
            return [*whole, wrap(last, room - self.width("…"), self.width)[0] + "…"]
        return lines

    def paragraph(self, text: str, room: float, most_lines: int = 0, **more: object) -> Block:
        """The `lines` of any text, clipped in case a font has a glyph wider than we guessed."""
        lines = self.lines(text, room, most_lines)
        leading = round(self.size * 1.35)
        height = leading * len(lines)
        written = (
            self.line(0, row * leading + self.size, line, None, **more)
            for row, line in enumerate(lines)
        )
        return Block(tag("svg", *written, width=room, height=height), height)


def _ems(character: str) -> float:
    if cells(character) != 1:
        return 0.65 * cells(character)
    letter = unicodedata.normalize("NFD", character)[0]
    if letter in " iljłI.,:;'!|":
        return 0.31
    if letter in "ftr-()[]/":
        return 0.39
    if letter in "mwMW@%" or not (letter.isascii() or letter == "Ł"):
        return 1.0
    return 0.6 if letter.islower() or letter.isdigit() else 0.78
