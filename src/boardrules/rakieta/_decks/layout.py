"""Which of a spreadsheet's rows are cards, and which of its columns hold what."""

import re
from collections.abc import Iterator, Sequence

from boardrules.core.errors import SetupError
from boardrules.core.phrases import phrase
from boardrules.rakieta._cards import Card, Category, first_repeat
from boardrules.rakieta._decks import doubts
from boardrules.rakieta._decks.spreadsheet import Row, read_rows

_HEADER = re.compile(
    rf'[\s"]*(?:(?P<category>category|kategoria)|{doubts.SAMPLES})[\s_#.-]*(?P<side>[12])[\s":.]*',
    re.IGNORECASE,
)
_ONE_CATEGORY = phrase("The card has only one category, {category:quoted}, and needs two.")


def cards_in(text: str) -> tuple[Card, ...]:
    rows = read_rows(text, _is_header)
    headed = any(_is_header(row.cells) for row in rows)
    found = list(_cards_under_headers(rows) if headed else _plain_cards(rows))
    if not found:
        raise SetupError(phrase("the file has no cards."), code="no_cards")
    doubts.check_not_numbered(found)
    cards = tuple(card for _, card in found)
    if repeat := first_repeat(cards):
        name, earlier, later = repeat
        message = phrase("The category {category:quoted} is repeated from row {earlier}.")
        message = message.given(category=name, earlier=found[earlier][0].number)
        raise found[later][0].error(message, "repeated_category")
    return cards


def _heading(cell: str) -> str | None:
    """A header's standard name, such as `category 1`, or None for any other cell."""
    match = _HEADER.fullmatch(cell)
    return match and f"{'category' if match['category'] else 'samples'} {match['side']}"


def _is_header(cells: Sequence[str]) -> bool:
    return {"category 1", "category 2"} <= set(map(_heading, cells))


def _columns(header: Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, cell in enumerate(header.cells):
        if (name := _heading(cell)) and columns.setdefault(name, column) != column:
            message = phrase("The header {header:quoted} is repeated.", header=name)
            raise header.error(message, "repeated_header")
    return columns


def _cards_under_headers(rows: Sequence[Row]) -> Iterator[tuple[Row, Card]]:
    start = next(index for index, row in enumerate(rows) if _is_header(row.cells))
    doubts.check_titles(rows[:start], rows[start], _columns(rows[start]))
    for row in rows[start:]:
        if _is_header(row.cells):  # again, where two decks were pasted together
            header, columns = row, _columns(row)
            continue
        doubts.check_commas(row, header, columns)
        doubts.check_other_columns(row, header, columns)
        names = [row.cell(columns[f"category {side}"]) for side in (1, 2)]
        samples = [row.cell(columns.get(f"samples {side}")) for side in (1, 2)]
        if any(names + samples):
            yield row, _card(row, names, samples)


def _plain_cards(rows: Sequence[Row]) -> Iterator[tuple[Row, Card]]:
    doubts.check_no_other_headers(rows)
    for row in rows:
        names = list(filter(None, row.cells))
        if len(names) > 2:
            message = phrase("A file with more than two columns needs {headers}.")
            raise row.error(message.given(headers=doubts.HEADERS), "needs_headers")
        if len(names) == 1 and row is rows[0]:
            message = phrase(
                "The card has only one category, {category:quoted}. "
                "If that is a title, put {headers} below it."
            )
            message = message.given(category=names[0], headers=doubts.HEADERS)
            raise row.error(message, "one_category")
        yield row, _card(row, names, ("", ""))


def _card(row: Row, names: Sequence[str], samples: Sequence[str]) -> Card:
    match list(filter(None, names)):
        case []:
            raise row.error(phrase("The card has samples but no category."), "no_category_name")
        case [name]:
            raise row.error(_ONE_CATEGORY.given(category=name), "one_category")
    try:
        return Card(
            Category(name, answers.split("|")) for name, answers in zip(names, samples, strict=True)
        )
    except SetupError as error:
        raise row.error(error, error.code) from None
