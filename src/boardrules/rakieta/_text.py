"""Views and scored rounds as plain text. A category's samples are never shown."""

from boardrules.core.drawing import page, table, wrap
from boardrules.core.outcome import Outcome
from boardrules.core.phrases import Phrase, Voice, in_context, phrase, plural
from boardrules.core.speech import seat_label
from boardrules.rakieta._moves import FIELDS
from boardrules.rakieta._refusals import MOST_NAMED
from boardrules.rakieta._state import Answer, Mark, Phase, RoundResult
from boardrules.rakieta._views import View

_PLAYER = phrase("Player")


def view_text(view: View, voice: Voice) -> str:
    heading = [f"Rakieta: {voice(progress(view))}", *wrap(voice(status(view)))]
    category = []
    if view.category:
        category = wrap(voice(phrase("Category: {category}", category=view.category.name)))
    if view.phase is Phase.CONFRONT:
        return page(heading, _standings(view, voice), category, _open_sheets(view, voice))
    result = closing_result(view)
    last_round = [] if result is None else [result_text(result, voice, view.seat)]
    return page(heading, last_round, _standings(view, voice), category, _own_part(view, voice))


def result_text(result: RoundResult, voice: Voice, viewer: int | None = None) -> str:
    header = [_PLAYER, *FIELDS, phrase("Points")]
    rows = [
        [seat_label(voice, seat, viewer), *(_marked(each, voice) for each in answers), str(points)]
        for seat, (answers, points) in enumerate(zip(result.answers, result.points, strict=True))
    ]
    if any(result.extra_points):
        header.insert(-1, phrase("House rule"))
        for row, points in zip(rows, result.extra_points, strict=True):
            row.insert(-1, f"{points:+}")
    caption = phrase("Answers for: {category}", category=result.category)
    lines = table([[*map(voice, header)], *rows], right=range(1 + len(FIELDS), len(header)))
    return page([*wrap(voice(caption)), *lines] if result.category else lines)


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
    if seat in view.absent:
        return in_context("a player", "away")
    if view.phase is Phase.WRITE and seat in view.to_move:
        return in_context("a player", "writing")
    if view.phase is Phase.WRITE:
        return in_context("a player", "done")
    return in_context("a player", "leads") if seat in view.to_move else ""


def _standings(view: View, voice: Voice) -> list[str]:
    header = (_PLAYER, phrase("Score"), phrase("Hits"), "")
    rows = [
        (seat_label(voice, seat, view.seat), points, view.hits[seat], activity(view, seat))
        for seat, points in enumerate(view.scores)
    ]
    return table([[*map(voice, row)] for row in (header, *rows)], right=[1, 2])


def _open_sheets(view: View, voice: Voice) -> list[str]:
    rows = [
        (seat_label(voice, seat, view.seat), *map(_shown, sheet))
        for seat, sheet in enumerate(view.sheets)
    ]
    return table([[*map(voice, (_PLAYER, *FIELDS))], *rows])


def _own_part(view: View, voice: Voice) -> list[str]:
    if view.card:
        choices = enumerate(view.card.categories, 1)
        rows = [(f"  {number}", category.name) for number, category in choices]
        return [voice(phrase("Your card")), *table(rows)]
    if view.sheet and view.phase is Phase.WRITE:
        fields = zip(FIELDS, view.sheet, strict=True)
        rows = [(f"  {voice(field)}", _shown(text)) for field, text in fields]
        return [voice(phrase("Your sheet")), *table(rows)]
    return []


def _marked(answer: Answer, voice: Voice) -> str:
    if answer.mark in (Mark.ALONE, Mark.BLANK):
        return _shown(answer.text)
    return f"{answer.text} ({f'+{answer.points}' if answer.points else voice(answer.mark)})"


def _shown(text: str) -> str:
    return text or "-"
