"""A view as SVG: each player's Tour and table, the piles, and the hand or the score sheet."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from boardrules.core.display.svg import Block, Pen, at, box, document, panel, stack, tag
from boardrules.core.wording.speech import Names, seat_names, with_you
from boardrules.core.wording.text import counted, listing
from boardrules.planetaire._display import card_art as art
from boardrules.planetaire._display import text as wording
from boardrules.planetaire._model.cards import PLANETS, SUITES, Card, Zone
from boardrules.planetaire._model.options import ROW_SIZE
from boardrules.planetaire._model.results import RoundResult
from boardrules.planetaire._model.table import Table
from boardrules.planetaire._seen.view import View

Place: TypeAlias = tuple[str, Sequence[str], int]
"""A label, the cards drawn under it, and how many there is room for."""

_SKY, _PANEL, _RULE, _GOLD = "#0d1226", "#19203d", "#4a5488", "#ffd166"
_BRIGHT, _DIM = "#f4f6ff", "#aeb7de"
_TITLE, _STATUS = Pen(24, _BRIGHT, bold=True), Pen(16, _GOLD, bold=True)
_NAME, _BODY, _STRONG = Pen(17, _BRIGHT, bold=True), Pen(13, _DIM), Pen(13, _BRIGHT, bold=True)
_LABEL = Pen(11, _DIM)

_STEP, _APART, _PADDING, _MARGIN = art.WIDTH + 4, 16, 14, 20
_SUITE_SIZES = {
    zone: 1 + max(len(moons) for planet, moons in SUITES.items() if planet.zone is zone)
    for zone in Zone
}
_ACROSS = sum(_SUITE_SIZES.values()) + 2 * ROW_SIZE
_ROOM = _ACROSS * _STEP + 3 * _APART - 4
_WIDTH = _ROOM + 2 * (_PADDING + _MARGIN)
_TOUR_STEP = 54
_LABEL_HEIGHT = 18


def view_svg(view: View, given: Sequence[str] | None) -> str:
    names = seat_names(given, view.players)
    progress, status = wording.progress(view), wording.status(view, names)
    title = _TITLE.line(0, 22, "Planetaire") + _BODY.line(_WIDTH - 2 * _MARGIN, 22, progress, "end")
    result = wording.closing_result(view)
    content = stack(
        stack(Block(title, 30), _STATUS.paragraph(status, _ROOM), gap=2),
        *(_player(view, seat, names) for seat in range(view.players)),
        _piles(view),
        _score_sheet(result, names) if result else _hand(view),
        gap=12,
    )
    return document(panel(content, _WIDTH, _SKY, _MARGIN), _WIDTH, f"Planetaire: {progress}")


def _panel(*blocks: Block | None, outline: str | None = None) -> Block:
    content = stack(*blocks, gap=8)
    return panel(content, _ROOM + 2 * _PADDING, _PANEL, _PADDING, stroke=outline, stroke_width=2)


def _player(view: View, seat: int, names: Names) -> Block:
    tour_width = len(PLANETS) * _TOUR_STEP
    room = _ROOM - tour_width - _APART
    who = stack(
        _NAME.paragraph(with_you(names, view.seat)[seat], room, most_lines=2),
        _BODY.paragraph(", ".join(_standing(view, seat, names)), room, most_lines=2),
        gap=0,
    )
    heading = Block(who.markup + at(_ROOM - tour_width, 0, *_tour(view.tours[seat])), who.height)
    seen = None
    if view.known[seat] and seat != view.seat and not wording.closing_result(view):
        seen = _BODY.paragraph(f"Seen in hand: {_card_names(view.known[seat])}", _ROOM)
    is_lit = seat in (view.outcome.winners if view.outcome else view.to_move)
    return _panel(heading, _table(view.tables[seat]), seen, outline=_GOLD if is_lit else None)


def _standing(view: View, seat: int, names: Names) -> Iterator[str]:
    if view.players > 1:
        yield counted(view.scores[seat], "point")
    yield f"Tour {len(view.tours[seat])} of {len(PLANETS)}"
    yield f"{counted(view.hand_sizes[seat], 'card')} in hand"
    if due := wording.due_planets(view):
        yield f"next {listing(planet.name for planet in due)}"
    if view.debts[seat]:
        yield f"owes {counted(view.debts[seat], 'moon')}"
    if (partner := wording.partner_of(view, seat)) is not None:
        yield f"with {names[partner]}"


def _tour(toured: Sequence[Card]) -> Iterator[str]:
    for place, planet in enumerate(PLANETS):
        x = (place + 0.5) * _TOUR_STEP
        if planet in toured:
            disc = tag("circle", r=11, fill=planet.colour, stroke=_BRIGHT, stroke_width=1.5)
            tick = tag("path", d="M-5 0L-1.5 4L5-4", fill="none", stroke="#fff", stroke_width=2.5)
            yield at(x, 12, disc, tick)
        else:
            yield tag("circle", cx=x, cy=12, r=7, fill="none", stroke=planet.colour, stroke_width=2)
        yield Pen(11, _BRIGHT if planet in toured else _DIM).line(x, 38, planet.name, "middle")


def _table(table: Table) -> Block:
    places: list[Place] = []
    for zone, suite in zip(Zone, (table.inner, table.outer), strict=True):
        label = f"{zone.title()} suite" + (f": {suite.planet.name}" if suite else "")
        size = _SUITE_SIZES[zone]
        places.append((label, [*map(art.face, suite.cards)] if suite else [_gap(size)], size))
    for label, row in (("Asteroids", table.asteroids), ("Comets", table.comets)):
        places.append((label, [*map(art.face, row), *[_gap()] * (ROW_SIZE - len(row))], ROW_SIZE))
    return _side_by_side(places)


def _piles(view: View) -> Block:
    def face_down(count: int) -> list[str]:
        return [art.back(count) if count else _gap()]

    top = [art.face(card) for card in view.discards[::-1][: wording.DISCARDS_SHOWN]]
    discards = f"Discards: {len(view.discards)}" + (", top card first" if top else "")
    places: list[Place] = [
        ("Stock", face_down(view.stock_size), 1),
        (discards, top or [_gap()], wording.DISCARDS_SHOWN),
    ]
    if view.players == 1:
        places.append(("Phantom", face_down(view.phantom_size), 1))
    return _panel(_side_by_side(places))


def _gap(size: int = 1) -> str:
    return box(size * _STEP - 4, art.HEIGHT, "none", 7, stroke=_RULE, stroke_dasharray="4 4")


def _side_by_side(places: Iterable[Place]) -> Block:
    drawn, x = [], 0
    for label, cards, size in places:
        contents = (at(place * _STEP, 0, card) for place, card in enumerate(cards))
        drawn.append(_LABEL.line(x, 11, label))
        drawn.append(at(x, _LABEL_HEIGHT, *contents))
        x += size * _STEP + _APART
    return Block("".join(drawn), _LABEL_HEIGHT + art.HEIGHT)


def _hand(view: View) -> Block | None:
    if view.seat is None:
        return None
    # Each moon goes beside its planet.
    by_suite = [card for planet, moons in SUITES.items() for card in (planet, *moons)]
    cards = sorted(view.hand, key=lambda c: by_suite.index(c) if c in by_suite else len(by_suite))
    rows = (cards[start : start + _ACROSS] for start in range(0, len(cards), _ACROSS))
    return _panel(
        _STRONG.paragraph("Your hand" if cards else "Your hand is empty", _ROOM),
        *(
            Block("".join(at(n * _STEP, 0, art.face(c)) for n, c in enumerate(row)), art.HEIGHT)
            for row in rows
        ),
    )


def _score_sheet(result: RoundResult, names: Names) -> Block:
    rows = []
    for name, item, cards, points in wording.score_rows(result, names):
        pen = _STRONG if item == wording.TOTAL else _BODY
        who = _STRONG.paragraph(name, 190, most_lines=1)
        listed = _BODY.paragraph(_card_names(cards), _ROOM - 480)
        cells = (
            tag("path", d=f"M0-4H{_ROOM}", stroke=_RULE, stroke_width=1) + who.markup
            if name
            else "",
            pen.line(200, 13, item),
            at(400, 0, listed.markup),
            pen.line(_ROOM, 13, points, "end"),
        )
        rows.append(Block("".join(cells), listed.height))
    title = "Score sheet" + (": the turn limit ended the round" if result.capped else "")
    return _panel(_NAME.paragraph(title, _ROOM), stack(*rows, gap=6))


def _card_names(cards: Iterable[Card]) -> str:
    return ", ".join(card.name for card in cards)
