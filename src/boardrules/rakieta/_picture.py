"""A view as SVG: the category, and each player's sheet with its matches marked."""

from collections.abc import Iterator, Mapping
from string import ascii_uppercase
from typing import TypeAlias

from boardrules.core.drawing import Block, Pen, at, box, document, panel, stack, tag
from boardrules.core.phrases import Phrase, Voice, phrase, plural
from boardrules.core.speech import seat_label
from . import _text as wording
from ._listing import propose
from ._moves import FIELDS, Field
from ._scoring import score_round
from ._state import Answer, Mark, Phase, RoundResult, points_in_words
from ._views import View

_Shared: TypeAlias = Mapping[Answer, int]
"""The number, in reading order, of the word of each answer that is on several sheets."""

_NIGHT, _PLUM, _GOLD, _FLAME = "#241447", "#3b2470", "#ffd166", "#c2321c"
_PAPER, _FIELD, _INK, _FAINT_INK = "#fffdf7", "#f0edf5", "#221a38", "#554d6b"
_HIDDEN = "#d5cfe3"
_MATCHES = ("#ffe08a", "#b5ecc4", "#b9dcff", "#ffc9de", "#dccbff", "#ffd0a8", "#a9ece8", "#dfee9c")
_TITLE, _STATUS = Pen(24, "#ffffff", bold=True), Pen(16, _GOLD, bold=True)
_CATEGORY, _NOTE = Pen(22, "#ffffff", bold=True), Pen(13, "#cfc3f0")
_NAME, _ANSWER, _SMALL = Pen(16, _INK, bold=True), Pen(15, _INK), Pen(11, _FAINT_INK)
_POINTS, _TAG = Pen(15, _INK, bold=True), Pen(10, "#ffffff", bold=True)

_MARGIN, _GAP, _PADDING, _MOST_ACROSS = 20, 12, 12, 4
_WIDTH = 1076
_ROOM = _WIDTH - 2 * _MARGIN
_LEGEND = phrase(
    "Answers with the same letter are one word. A match scores {match}, and a ROCKET hit {hit}."
)


def view_svg(view: View, voice: Voice) -> str:
    progress = voice(wording.progress(view))
    title = at(12, 13, _rocket(_GOLD)) + _TITLE.line(32, 22, "Rakieta")
    heading = Block(title + _NOTE.line(_ROOM, 22, progress, "end"), 30)
    result = wording.closing_result(view)
    if view.phase is Phase.CONFRONT:
        result = score_round(view.sheets, propose(view), leader=view.leader, rules=view.rules)
    legend = _LEGEND.given(match=view.rules.match_points, hit=view.rules.rocket_points)
    content = stack(
        stack(heading, _STATUS.paragraph(voice(wording.status(view)), _ROOM), gap=2),
        *(_banner(voice(note), lines) for note, lines in _banners(view, result)),
        *_sheet_rows(view, voice, result),
        _NOTE.paragraph(voice(legend), _ROOM) if result else None,
        gap=_GAP,
    )
    return document(panel(content, _WIDTH, _NIGHT, _MARGIN), _WIDTH, f"Rakieta: {progress}")


def _banners(view: View, result: RoundResult | None) -> Iterator[tuple[Phrase, list[str]]]:
    if view.card:
        choices = enumerate(view.card.categories, 1)
        yield phrase("Your card"), [f"{n}. {category.name}" for n, category in choices]
    if view.category:
        proposed = phrase("Category, with the matches that the judge proposes")
        yield proposed if result else phrase("Category"), [view.category.name]
    elif result:
        yield phrase("Answers of round {round}", round=len(view.scoresheet)), [result.category]


def _banner(note: str, lines: list[str]) -> Block:
    room = _ROOM - 2 * _PADDING
    written = (_CATEGORY.paragraph(line, room) for line in lines)
    return panel(stack(_NOTE.paragraph(note, room), *written, gap=2), _ROOM, _PLUM, _PADDING)


def _sheet_rows(view: View, voice: Voice, result: RoundResult | None) -> Iterator[Block]:
    across = min(view.players, _MOST_ACROSS)
    width = (_ROOM + _GAP) / across - _GAP
    words = [word for word in (result.words if result else ()) if len(word.answers) > 1]
    shared = {answer: number for number, word in enumerate(words) for answer in word.answers}
    sheets = [
        _sheet(view, seat, voice, result, shared, width - 2 * _PADDING)
        for seat in range(view.players)
    ]
    for start in range(0, len(sheets), across):
        row = sheets[start : start + across]
        height = max(sheet.height for sheet in row)
        papers = (panel(Block(sheet.markup, height), width, _PAPER, _PADDING) for sheet in row)
        placed = (at(n * (width + _GAP), 0, paper.markup) for n, paper in enumerate(papers))
        yield Block("".join(placed), height + 2 * _PADDING)


def _sheet(
    view: View, seat: int, voice: Voice, result: RoundResult | None, shared: _Shared, room: float
) -> Block:
    hits = plural("{count} hit", "{count} hits", count=view.hits[seat])
    standing = [points_in_words(view.scores[seat]), hits, wording.activity(view, seat)]
    notes = ", ".join(map(voice, filter(None, standing)))
    # Someone who has just joined has no part in the round before.
    result = result if result and seat < len(result.points) else None
    gained = f"{result.points[seat]:+}" if result else ""
    name_room = room - max(32, _NAME.width(gained) + 6)
    name = _NAME.paragraph(seat_label(voice, seat, view.seat), name_room, most_lines=2)
    heading = stack(name, _SMALL.paragraph(notes, room), gap=0)
    if result:
        heading = Block(heading.markup + _NAME.line(room, 16, gained, "end"), heading.height)
        fields = [_scored(each, shared.get(each), voice, room) for each in result.answers[seat]]
        if any(result.extra_points):
            extra = phrase("House rule: {points:+}", points=result.extra_points[seat])
            fields.append(_SMALL.paragraph(voice(extra), room))
    elif view.sheet and seat == view.seat:
        own = zip(FIELDS, view.sheet, strict=True)
        fields = [_field(field, _ANSWER.paragraph(text, room - 40), room) for field, text in own]
    else:
        secret = Block(at(0, 6, box(room - 48, 8, _HIDDEN, 4)) if view.category else "", 20)
        fields = [_field(field, secret, room) for field in FIELDS]
    return stack(heading, *fields, gap=5)


def _scored(answer: Answer, word: int | None, voice: Voice, room: float) -> Block:
    is_void = answer.mark in (Mark.STRUCK, Mark.REPEATED)
    written = Pen(15, _FAINT_INK if is_void else _INK).paragraph(
        answer.text, room - 90, text_decoration="line-through" if is_void else None
    )
    text = stack(written, _SMALL.paragraph(voice(answer.mark), room - 90), gap=-2)
    if word is None:
        return _field(answer.field, text, room)
    field = _field(answer.field, text, room, _MATCHES[word % len(_MATCHES)])
    letter = tag("circle", r=10, fill=_INK) + _TAG.line(0, 3.5, _letters(word), "middle")
    points = _POINTS.line(room - 31, 21, f"+{answer.points}", "end") if answer.points else ""
    return Block(field.markup + points + at(room - 16, 16, letter), field.height)


def _field(field: Field, text: Block, room: float, fill: str = _FIELD) -> Block:
    height = text.height + 12
    label = (
        at(16, 16, _rocket(_FLAME)) if field is Field.ROCKET else _SMALL.line(13, 20, field.value)
    )
    return Block(box(room, height, fill, 7) + label + at(32, 6, text.markup), height)


def _rocket(colour: str) -> str:
    body = "M0-12C5-7 5 0 4 3L8 8L3 7H-3L-8 8L-4 3C-5 0-5-7 0-12ZM-2 8.5H2L0 13Z"
    window = tag("circle", cy=-3, r=1.8, fill=_PAPER)
    return tag("g", tag("path", d=body, fill=colour), window, transform="rotate(40)")


def _letters(number: int) -> str:
    """A to Z, then AA, AB and so on."""
    laps, letter = divmod(number, len(ascii_uppercase))
    return (_letters(laps - 1) if laps else "") + ascii_uppercase[letter]
