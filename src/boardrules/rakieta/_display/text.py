"""Views and scored rounds as plain text. A category's samples are never shown."""

from collections.abc import Sequence

from boardrules.core.display.layout import page, table, wrap
from boardrules.core.wording.speech import Names, say, seat_names, with_you
from boardrules.core.wording.text import listing
from boardrules.rakieta._model.results import Answer, Mark, RoundResult
from boardrules.rakieta._model.sheets import FIELDS
from boardrules.rakieta._model.state import Phase
from boardrules.rakieta._seen.view import View

FIELD_NAMES = tuple(field.upper() for field in FIELDS)
WHY_NO_POINTS = {
    Mark.ROCKETED: "rocketed",
    Mark.UNREAD: "unread",
    Mark.REPEATED: "repeat",
    Mark.STRUCK: "struck",
}
_MOST_NAMED = 4


def view_text(view: View, given: Sequence[str] | None) -> str:
    names = seat_names(given, view.players)
    labels = with_you(names, view.seat)
    heading = [f"Rakieta: {progress(view)}", *wrap(status(view, names))]
    category = wrap(f"Category: {view.category.name}") if view.category else []
    if view.phase is Phase.CONFRONT:
        rows = [
            (name, *map(_shown, sheet)) for name, sheet in zip(labels, view.sheets, strict=True)
        ]
        sheets = table([("Player", *FIELD_NAMES), *rows])
        return page(heading, _standings(view, labels), category, sheets)
    result = closing_result(view)
    last_round = [] if result is None else [result_text(result, labels)]
    return page(heading, last_round, _standings(view, labels), category, _own_part(view))


def result_text(result: RoundResult, given: Sequence[str] | None) -> str:
    names = seat_names(given, len(result.points))
    rows = [
        (name, *map(_marked, answers), str(points))
        for name, answers, points in zip(names, result.answers, result.points, strict=True)
    ]
    caption = wrap(f"Answers for: {result.category}") if result.category else []
    return page([*caption, *table([("Player", *FIELD_NAMES, "Points"), *rows], right=[5])])


def progress(view: View) -> str:
    return "game over" if view.outcome else f"round {view.round + 1} of {view.rules.rounds}"


def status(view: View, names: Names) -> str:
    if view.outcome:
        return say(view.outcome, names=names)
    if view.phase is Phase.CHOOSE:
        return f"{names[view.leader]} is to choose a category."
    if view.phase is Phase.CONFRONT:
        return f"The sheets are open, and {names[view.leader]} is to give the table's verdict."
    if len(view.to_move) > _MOST_NAMED:
        return f"{len(view.to_move)} players are writing."
    verb = "is" if len(view.to_move) == 1 else "are"
    return f"{listing(names[seat] for seat in view.to_move)} {verb} writing."


def closing_result(view: View) -> RoundResult | None:
    """The round that was scored last, until the next one's category is chosen."""
    return view.scoresheet[-1] if view.scoresheet and view.category is None else None


def activity(view: View, seat: int) -> str:
    if view.outcome:
        return "wins" if seat in view.outcome.winners else ""
    if view.phase is Phase.WRITE:
        return "writing" if seat in view.to_move else "done"
    return "leads" if seat == view.leader else ""


def _standings(view: View, names: Names) -> list[str]:
    rows = [
        (name, str(view.scores[seat]), str(view.hits[seat]), activity(view, seat))
        for seat, name in enumerate(names)
    ]
    return table([("Player", "Score", "Hits", ""), *rows], right=[1, 2])


def _own_part(view: View) -> list[str]:
    if view.card:
        choices = enumerate(view.card.categories, 1)
        return ["Your card", *table([(f"  {n}", category.name) for n, category in choices])]
    if view.sheet and view.phase is Phase.WRITE:
        fields = zip(FIELD_NAMES, view.sheet, strict=True)
        return ["Your sheet", *table([(f"  {field}", _shown(text)) for field, text in fields])]
    return []


def _marked(answer: Answer) -> str:
    note = f"+{answer.points}" if answer.points else WHY_NO_POINTS.get(answer.mark)
    return f"{answer.text} ({note})" if note else _shown(answer.text)


def _shown(text: str) -> str:
    return text or "-"
