"""Views and scored rounds as plain text. A category's samples are never shown."""

from boardrules.core.drawing import NARROW, WIDTHS, html_table, page, records, table, titled, wrap
from boardrules.core.events import Outcome
from boardrules.core.phrases import ENGLISH, Phrase, Voice, in_context, phrase, plural
from boardrules.core.speech import seat_label
from ._moves import FIELDS
from ._refusals import MOST_NAMED
from ._state import Answer, Mark, Phase, RoundResult
from ._views import View

_PLAYER = phrase("Player")
_CAPTION = phrase("Answers for: {category}")
_POINTS_COLUMNS = (5, 6)


def view_text(view: View, voice: Voice, width: int) -> str:
    WIDTHS.check(width, "width")
    title = f"Rakieta: {voice(progress(view))}"
    heading = [*wrap(title, width), *wrap(voice(status(view)), width)]
    standings, category = _standings(view, voice, width), []
    if view.category:
        category = wrap(voice(phrase("Category: {category}", category=view.category.name)), width)
    if view.phase is Phase.CONFRONT:
        return page(heading, standings, category, _open_sheets(view, voice, width))
    result = closing_result(view)
    last_round = [] if result is None else [result_text(result, voice, width, view.seat)]
    return page(heading, last_round, standings, category, _own_part(view, voice, width))


def result_text(result: RoundResult, voice: Voice, width: int, viewer: int | None = None) -> str:
    WIDTHS.check(width, "width")
    lines = _sheets(_result_rows(result, voice, viewer), width)
    caption = voice(_CAPTION.given(category=result.category))
    return page([*wrap(caption, width), *lines] if result.category else lines)


def result_html(result: RoundResult) -> str:
    caption = result.category and ENGLISH(_CAPTION.given(category=result.category))
    return html_table(_result_rows(result, ENGLISH, None), _POINTS_COLUMNS, caption)


def progress(view: View) -> Phrase:
    if view.outcome:
        return phrase("game over")
    return phrase("round {round} of {rounds}", round=view.round + 1, rounds=view.rules.rounds)


def status(view: View) -> Phrase | Outcome:
    if view.outcome:
        return view.outcome
    if view.phase is Phase.CHOOSE:
        words = phrase("{seats:player} is to choose a category.")
    elif view.phase is Phase.CONFRONT:
        words = phrase("The sheets are open, and {seats:player} is to give the table's verdict.")
    elif len(view.to_move) > MOST_NAMED:
        words = plural("{count} player is writing.", "{count} players are writing.")
    else:
        words = plural("{seats:player} is writing.", "{seats:player} are writing.")
    return words.given(seats=view.to_move, count=len(view.to_move))


def closing_result(view: View) -> RoundResult | None:
    """The round that was scored last, until the next one's category is chosen."""
    return view.scoresheet[-1] if view.scoresheet and view.category is None else None


def activity(view: View, seat: int) -> Phrase | str:
    if view.outcome and seat in view.outcome.winners:
        return in_context("a player", "wins")
    if seat in view.resigned:
        return in_context("a player", "resigned")
    if seat in view.absent:
        return in_context("a player", "away")
    if view.phase is Phase.WRITE and seat in view.to_move:
        return in_context("a player", "writing")
    if view.phase is Phase.WRITE:
        return in_context("a player", "done")
    return in_context("a player", "leads") if seat in view.to_move else ""


def _standings(view: View, voice: Voice, width: int) -> list[str]:
    header = (_PLAYER, phrase("Score"), phrase("Hits"), "")
    rows = [
        (seat_label(voice, seat, view.seat), points, view.hits[seat], activity(view, seat))
        for seat, points in enumerate(view.scores)
    ]
    return table([[*map(voice, row)] for row in (header, *rows)], right=[1, 2], width=width)


def _result_rows(result: RoundResult, voice: Voice, viewer: int | None) -> list[list[str]]:
    header = [_PLAYER, *FIELDS, phrase("Points")]
    rows = [
        [seat_label(voice, seat, viewer), *(_marked(each, voice) for each in answers), str(points)]
        for seat, (answers, points) in enumerate(zip(result.answers, result.points, strict=True))
    ]
    if any(result.extra_points):
        header.insert(-1, phrase("House rule"))
        for row, points in zip(rows, result.extra_points, strict=True):
            row.insert(-1, f"{points:+}")
    return [[*map(voice, header)], *rows]


def _open_sheets(view: View, voice: Voice, width: int) -> list[str]:
    rows = [
        [seat_label(voice, seat, view.seat), *map(_shown, sheet)]
        for seat, sheet in enumerate(view.sheets)
    ]
    return _sheets([[*map(voice, (_PLAYER, *FIELDS))], *rows], width)


def _sheets(rows: list[list[str]], width: int) -> list[str]:
    return records(rows, width) if width < NARROW else table(rows, _POINTS_COLUMNS, width=width)


def _own_part(view: View, voice: Voice, width: int) -> list[str]:
    if view.card:
        title = phrase("Your card")
        rows = [(str(n), category.name) for n, category in enumerate(view.card.categories, 1)]
    elif view.sheet and view.phase is Phase.WRITE:
        title = phrase("Your sheet")
        rows = [(voice(f), _shown(text)) for f, text in zip(FIELDS, view.sheet, strict=True)]
    else:
        return []
    return titled(voice(title), rows, width)


def _marked(answer: Answer, voice: Voice) -> str:
    if answer.mark in (Mark.ALONE, Mark.BLANK):
        return _shown(answer.text)
    return f"{answer.text} ({f'+{answer.points}' if answer.points else voice(answer.mark)})"


def _shown(text: str) -> str:
    return text or "-"
