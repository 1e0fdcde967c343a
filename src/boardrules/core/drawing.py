"""Writes SVG with no ids, styles, scripts or links, so that any page can hold several inline."""

import unicodedata
from html import escape

from attrs import frozen

from boardrules.core.display.layout import cells, wrap
from boardrules.core.wording.text import printable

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
