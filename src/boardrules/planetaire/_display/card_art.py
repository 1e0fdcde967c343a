"""One card in SVG: its colour, a small picture of our own, its value and its name."""

from boardrules.core.drawing import Pen, at, box, tag
from boardrules.core.phrases import Phrase, Voice, in_context, plural
from boardrules.planetaire._cards import PLANET_OF, REVERSE, SUITES, Card, Kind, Row

WIDTH, HEIGHT = 76, 104
PAPER, _INK, _FAINT_INK = "#fffdf7", "#1b2033", "#565d73"

_NAME = Pen(11, _INK, bold=True)
_CAPTION = Pen(9, _FAINT_INK)

_CRESCENT = "M4-13A13 13 0 1 0 13 5A11 11 0 0 1 4-13Z"
_STAR = "M0-17L4.5-4.5L17 0L4.5 4.5L0 17L-4.5 4.5L-17 0L-4.5-4.5Z"
_ROCK = "M-15-3L-8-12L4-13L14-6L16 4L7 13L-5 12L-13 7Z"
_ARROWS = "M-14-8H6V-14L16-5.5L6 3V-3H-14ZM14 7H-6V1L-16 9.5L-6 18V12H14Z"


def face(card: Card, say: Voice) -> str:
    lines = _NAME.lines(say(card), WIDTH - 2, most_lines=2)
    (caption,) = _CAPTION.lines(say(_caption(card)), WIDTH, most_lines=1)
    first = 79 if len(lines) == 1 else 74
    return "".join(
        [
            box(WIDTH, HEIGHT, PAPER, 7),
            at(3, 3, box(WIDTH - 6, 59, card.colour, 5)),
            at(WIDTH / 2 + 2, 35, _picture(card)),
            tag("circle", cx=14, cy=14, r=9, fill=PAPER),
            _NAME.line(14, 18, str(card.value), "middle"),
            *(
                _NAME.line(WIDTH / 2, first + 11 * n, text, "middle")
                for n, text in enumerate(lines)
            ),
            _CAPTION.line(WIDTH / 2, 97, caption, "middle"),
        ]
    )


def back(count: int) -> str:
    """A face-down pile, with its size."""
    orbit = {"fill": "none", "stroke": "#6f7fd0", "stroke_width": 1.5}
    centre = (
        tag("ellipse", rx=30, ry=22, transform="rotate(-55)", **orbit),
        tag("circle", cx=17, cy=-25, r=4, fill="#ffd166"),
        Pen(22, PAPER, bold=True).line(0, 8, str(count), "middle"),
    )
    edge = box(WIDTH, HEIGHT, PAPER, 7) + at(3, 3, box(WIDTH - 6, HEIGHT - 6, "#2b3578", 5))
    return edge + at(WIDTH / 2, HEIGHT / 2, *centre)


def _caption(card: Card) -> Phrase:
    """The few words under a card's name. There is room for about fifteen letters."""
    match card.kind:
        case Kind.PLANET if SUITES[card]:
            return plural("{count} moon", "{count} moons", count=len(SUITES[card]))
        case Kind.PLANET:
            return in_context("on a card", "no moons")
        case Kind.MOON:
            return in_context("on a card", "{planet} moon", planet=PLANET_OF[card])
        case Kind.ASTEROID:
            return in_context("on a card", "asteroid")
        case Kind.COMET:
            return in_context("on a card", "comet")
        case Kind.PLANET_WILD:
            return in_context("on a card", "any planet")
        case Kind.MOON_WILD if card.row is Row.ASTEROIDS:
            return in_context("on a card", "wild, asteroid")
        case Kind.MOON_WILD:
            return in_context("on a card", "wild, comet")
    return in_context("on a card", "action")


def _picture(card: Card) -> str:
    """Drawn in white around the origin."""
    match card.kind:
        case Kind.PLANET:
            return _planet(card)
        case Kind.MOON:
            return _shape(_CRESCENT)
        case Kind.ASTEROID:
            return _shape(_ROCK) + _disc(-4, -3, 3, card.colour) + _disc(6, 4, 2, card.colour)
        case Kind.COMET:
            tail = tag("path", d="M-14 2L20-17L-3 14Z", fill=PAPER, opacity=0.5)
            return tail + _disc(-9, 8, 8, PAPER)
        case Kind.PLANET_WILD:
            return _disc(0, 0, 18, PAPER) + _stroke("M-7-7L7 7M7-7L-7 7", card.colour, 4)
        case Kind.MOON_WILD:
            return _shape(_STAR)
    if card is REVERSE:
        return _shape(_ARROWS)
    return _shape(_CRESCENT) + _stroke("M-15 15L15-15", "#ff8a7a", 3)


def _planet(card: Card) -> str:
    shade = tag(
        "path", d="M6-17A18 18 0 1 1-14 11A20 20 0 0 0 6-17Z", fill=card.colour, opacity=0.3
    )
    ring = _stroke("M-17-1C-44 18 0 13 14 2C24-4 35-16 14-11", PAPER, 2.5)
    return _disc(0, 0, 18, PAPER) + shade + (ring if card.id == "saturn" else "")


def _shape(path: str) -> str:
    return tag("path", d=path, fill=PAPER)


def _disc(x: int, y: int, radius: int, fill: str) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill)


def _stroke(path: str, colour: str, width: float) -> str:
    return tag(
        "path", d=path, fill="none", stroke=colour, stroke_width=width, stroke_linecap="round"
    )
