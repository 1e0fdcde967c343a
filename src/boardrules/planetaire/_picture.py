"""A view as SVG: each player's Tour and table, the piles, and the hand or the score sheet."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from boardrules.core.drawing import Block, Pen, at, box, document, panel, stack, tag
from boardrules.core.phrases import Phrase, Voice, in_context, phrase, plural
from boardrules.core.speech import seat_label
from . import _text as wording
from ._cards import PLANET_OF, PLANETS, REVERSE, SUITES, Card, Kind, Row, Zone
from ._options import Rules, partner_of, row_size
from ._state import RoundResult
from ._table import RECIPES, Table
from ._views import View

_CARD_WIDTH, _CARD_HEIGHT = 76, 104
_PAPER, _INK, _FAINT_INK = "#fffdf7", "#1b2033", "#565d73"

_NAME_ON_CARD = Pen(11, _INK, bold=True)
_CAPTION = Pen(9, _FAINT_INK)

_CRESCENT = "M4-13A13 13 0 1 0 13 5A11 11 0 0 1 4-13Z"
_STAR = "M0-17L4.5-4.5L17 0L4.5 4.5L0 17L-4.5 4.5L-17 0L-4.5-4.5Z"
_ROCK = "M-15-3L-8-12L4-13L14-6L16 4L7 13L-5 12L-13 7Z"
_ARROWS = "M-14-8H6V-14L16-5.5L6 3V-3H-14ZM14 7H-6V1L-16 9.5L-6 18V12H14Z"


def _face(card: Card, say: Voice) -> str:
    """A card's colour, value and name, with a small picture of our own."""
    lines = _NAME_ON_CARD.lines(say(card), _CARD_WIDTH - 2, most_lines=2)
    (caption,) = _CAPTION.lines(say(_caption(card)), _CARD_WIDTH, most_lines=1)
    first = 79 if len(lines) == 1 else 74
    return "".join(
        [
            box(_CARD_WIDTH, _CARD_HEIGHT, _PAPER, 7),
            at(3, 3, box(_CARD_WIDTH - 6, 59, card.colour, 5)),
            at(_CARD_WIDTH / 2 + 2, 35, _picture(card)),
            tag("circle", cx=14, cy=14, r=9, fill=_PAPER),
            _NAME_ON_CARD.line(14, 18, str(card.value), "middle"),
            *(
                _NAME_ON_CARD.line(_CARD_WIDTH / 2, first + 11 * n, text, "middle")
                for n, text in enumerate(lines)
            ),
            _CAPTION.line(_CARD_WIDTH / 2, 97, caption, "middle"),
        ]
    )


def _back(count: int) -> str:
    """A face-down pile, with its size."""
    orbit = {"fill": "none", "stroke": "#6f7fd0", "stroke_width": 1.5}
    centre = (
        tag("ellipse", rx=30, ry=22, transform="rotate(-55)", **orbit),
        tag("circle", cx=17, cy=-25, r=4, fill="#ffd166"),
        Pen(22, _PAPER, bold=True).line(0, 8, str(count), "middle"),
    )
    edge = box(_CARD_WIDTH, _CARD_HEIGHT, _PAPER, 7) + at(
        3, 3, box(_CARD_WIDTH - 6, _CARD_HEIGHT - 6, "#2b3578", 5)
    )
    return edge + at(_CARD_WIDTH / 2, _CARD_HEIGHT / 2, *centre)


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
            tail = tag("path", d="M-14 2L20-17L-3 14Z", fill=_PAPER, opacity=0.5)
            return tail + _disc(-9, 8, 8, _PAPER)
        case Kind.PLANET_WILD:
            return _disc(0, 0, 18, _PAPER) + _stroke("M-7-7L7 7M7-7L-7 7", card.colour, 4)
        case Kind.MOON_WILD:
            return _shape(_STAR)
    if card is REVERSE:
        return _shape(_ARROWS)
    return _shape(_CRESCENT) + _stroke("M-15 15L15-15", "#ff8a7a", 3)


def _planet(card: Card) -> str:
    shade = tag(
        "path", d="M6-17A18 18 0 1 1-14 11A20 20 0 0 0 6-17Z", fill=card.colour, opacity=0.3
    )
    ring = _stroke("M-17-1C-44 18 0 13 14 2C24-4 35-16 14-11", _PAPER, 2.5)
    return _disc(0, 0, 18, _PAPER) + shade + (ring if card.id == "saturn" else "")


def _shape(path: str) -> str:
    return tag("path", d=path, fill=_PAPER)


def _disc(x: int, y: int, radius: int, fill: str) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill)


def _stroke(path: str, colour: str, width: float) -> str:
    return tag(
        "path", d=path, fill="none", stroke=colour, stroke_width=width, stroke_linecap="round"
    )


# The whole picture.

_Place: TypeAlias = tuple[str, Sequence[str], int]
"""A label, the cards drawn under it, and how many there is room for."""

_SKY, _PANEL, _RULE, _GOLD = "#0d1226", "#19203d", "#4a5488", "#ffd166"
_BRIGHT, _DIM = "#f4f6ff", "#aeb7de"
_TITLE, _STATUS = Pen(24, _BRIGHT, bold=True), Pen(16, _GOLD, bold=True)
_NAME, _BODY, _STRONG = Pen(17, _BRIGHT, bold=True), Pen(13, _DIM), Pen(13, _BRIGHT, bold=True)
_LABEL = Pen(11, _DIM)

_STEP, _APART, _PADDING, _MARGIN = _CARD_WIDTH + 4, 16, 14, 20
_SUITE_SIZES = {zone: max(r.size for r in RECIPES if r.planet.zone is zone) for zone in Zone}
_ACROSS = 12
"""The cards side by side in a standard table. Longer rows go on a line of their own."""
_ROOM = _ACROSS * _STEP + 3 * _APART - 4
_WIDTH = _ROOM + 2 * (_PADDING + _MARGIN)
_TOUR_STEP = 54
_LABEL_HEIGHT = 18
_ZONES = {Zone.INNER: phrase("Inner suite"), Zone.OUTER: phrase("Outer suite")}


def view_svg(view: View, say: Voice) -> str:
    progress, status = say(wording.progress(view)), say(wording.status(view))
    title = _TITLE.line(0, 22, "Planetaire") + _BODY.line(_WIDTH - 2 * _MARGIN, 22, progress, "end")
    result = wording.closing_result(view)
    content = stack(
        stack(Block(title, 30), _STATUS.paragraph(status, _ROOM), gap=2),
        *(_player(view, seat, say) for seat in range(view.players)),
        _piles(view, say),
        _score_sheet(result, say) if result else _hand(view, say),
        gap=12,
    )
    return document(panel(content, _WIDTH, _SKY, _MARGIN), _WIDTH, f"Planetaire: {progress}")


def _panel(*blocks: Block | None, outline: str | None = None) -> Block:
    content = stack(*blocks, gap=8)
    return panel(content, _ROOM + 2 * _PADDING, _PANEL, _PADDING, stroke=outline, stroke_width=2)


def _player(view: View, seat: int, say: Voice) -> Block:
    tour_width = len(PLANETS) * _TOUR_STEP
    room = _ROOM - tour_width - _APART
    who = stack(
        _NAME.paragraph(seat_label(say, seat, view.seat), room, most_lines=2),
        _BODY.paragraph(", ".join(map(say, _standing(view, seat))), room, most_lines=2),
        gap=0,
    )
    tour = at(_ROOM - tour_width, 0, *_tour(view.tours[seat], say))
    is_seen = view.known[seat] and seat != view.seat and not wording.closing_result(view)
    known = phrase("Seen in hand: {cards:commas}", cards=view.known[seat])
    seen = _BODY.paragraph(say(known), _ROOM) if is_seen else None
    is_lit = seat in (view.outcome.winners if view.outcome else view.to_move)
    table = _table(view.tables[seat], view.rules, say)
    return _panel(
        Block(who.markup + tour, who.height), table, seen, outline=_GOLD if is_lit else None
    )


def _standing(view: View, seat: int) -> Iterator[Phrase]:
    if seat in view.resigned:
        yield wording.RESIGNED
    if view.players > 1:
        yield plural("{count} point", "{count} points", count=view.scores[seat])
    yield phrase(
        "Tour {count} of {goal}", count=len(view.tours[seat]), goal=view.rules.planets_to_win
    )
    yield plural("{count} card in hand", "{count} cards in hand", count=view.hand_sizes[seat])
    if due := wording.due_planets(view):
        yield phrase("next {planets}", planets=due)
    if view.debts[seat]:
        yield plural("owes {count} moon", "owes {count} moons", count=view.debts[seat])
    if (partner := partner_of(seat, view.rules)) is not None:
        yield phrase("with {partner:player}", partner=partner)


def _tour(toured: Sequence[Card], say: Voice) -> Iterator[str]:
    for place, planet in enumerate(PLANETS):
        x = (place + 0.5) * _TOUR_STEP
        if planet in toured:
            disc = tag("circle", r=11, fill=planet.colour, stroke=_BRIGHT, stroke_width=1.5)
            tick = tag("path", d="M-5 0L-1.5 4L5-4", fill="none", stroke="#fff", stroke_width=2.5)
            yield at(x, 12, disc, tick)
        else:
            yield tag("circle", cx=x, cy=12, r=7, fill="none", stroke=planet.colour, stroke_width=2)
        pen = Pen(11, _BRIGHT if planet in toured else _DIM)
        yield pen.line(x, 38, pen.lines(say(planet), _TOUR_STEP, most_lines=1)[0], "middle")


def _table(table: Table, rules: Rules, say: Voice) -> Block:
    zones: list[_Place] = []
    for zone, suite in zip(Zone, (table.inner, table.outer), strict=True):
        label = say(_ZONES[zone]) + (f": {say(suite.planet)}" if suite else "")
        size = _SUITE_SIZES[zone]
        zones.append((label, _faces(suite.cards, say) if suite else [_gap(size)], size))
    rows: list[_Place] = []
    for row, cards in zip(Row, (table.asteroids, table.comets), strict=True):
        if size := row_size(row, rules):
            gaps = [_gap()] * (size - len(cards))
            rows.append((say(wording.ROWS[row]), _faces(cards, say) + gaps, size))
    if sum(size for _, _, size in zones + rows) <= _ACROSS:
        return _side_by_side(zones + rows)
    return stack(_side_by_side(zones), _side_by_side(rows), gap=8)


def _piles(view: View, say: Voice) -> Block:
    def face_down(count: int) -> list[str]:
        return [_back(count) if count else _gap()]

    top = _faces(view.discards[::-1][: wording.DISCARDS_SHOWN], say)
    discards = phrase("Discards: {count}, top card first") if top else phrase("Discards: {count}")
    places: list[_Place] = [
        (say(wording.STOCK), face_down(view.stock_size), 1),
        (say(discards.given(count=len(view.discards))), top or [_gap()], wording.DISCARDS_SHOWN),
    ]
    if view.players == 1:
        places.append((say(wording.PHANTOM), face_down(view.phantom_size), 1))
    return _panel(_side_by_side(places))


def _faces(cards: Iterable[Card], say: Voice) -> list[str]:
    return [_face(card, say) for card in cards]


def _gap(size: int = 1) -> str:
    return box(size * _STEP - 4, _CARD_HEIGHT, "none", 7, stroke=_RULE, stroke_dasharray="4 4")


def _in_a_row(cards: Iterable[str]) -> Block:
    return Block("".join(at(n * _STEP, 0, card) for n, card in enumerate(cards)), _CARD_HEIGHT)


def _side_by_side(places: Iterable[_Place]) -> Block:
    drawn, x = [], 0
    for label, cards, size in places:
        (label,) = _LABEL.lines(label, size * _STEP + _APART, most_lines=1)
        drawn += [_LABEL.line(x, 11, label), at(x, _LABEL_HEIGHT, _in_a_row(cards).markup)]
        x += size * _STEP + _APART
    return Block("".join(drawn), _LABEL_HEIGHT + _CARD_HEIGHT)


def _hand(view: View, say: Voice) -> Block | None:
    if view.seat is None:
        return None
    # Each moon goes beside its planet.
    by_suite = [card for planet, moons in SUITES.items() for card in (planet, *moons)]
    cards = sorted(view.hand, key=lambda c: by_suite.index(c) if c in by_suite else len(by_suite))
    rows = (_faces(cards[start : start + _ACROSS], say) for start in range(0, len(cards), _ACROSS))
    title = phrase("Your hand") if cards else phrase("Your hand is empty")
    return _panel(_STRONG.paragraph(say(title), _ROOM), *map(_in_a_row, rows))


def _score_sheet(result: RoundResult, say: Voice) -> Block:
    rows = []
    for name, item, cards, working, points in wording.score_rows(result, say):
        pen = _STRONG if item is wording.TOTAL else _BODY
        who = _STRONG.paragraph(name, 190, most_lines=1)
        what = pen.paragraph(say(item), 190)
        listed = _BODY.paragraph(", ".join(map(say, cards)), _ROOM - 680)
        sum_ = _BODY.paragraph(working, 200)
        rule = tag("path", d=f"M0-4H{_ROOM}", stroke=_RULE, stroke_width=1)
        cells = (
            rule + who.markup if name else "",
            at(200, 0, what.markup),
            at(400, 0, listed.markup),
            at(_ROOM - 270, 0, sum_.markup),
            pen.line(_ROOM, 13, points, "end"),
        )
        rows.append(Block("".join(cells), max(what.height, listed.height, sum_.height)))
    capped = phrase("Score sheet: the turn limit ended the round")
    title = say(capped if result.capped else phrase("Score sheet"))
    return _panel(_NAME.paragraph(title, _ROOM), stack(*rows, gap=6))
