"""Decks from spreadsheet files: which rows are cards, and which columns hold what."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from boardrules.core.errors import SetupError
from boardrules.core.wording.phrases import describe
from boardrules.core.wording.text import printable
from boardrules.rakieta._decks.spreadsheet import Row, read_rows
from boardrules.rakieta._model.cards import Card, Category, first_repeat

_LARGEST_FILE = 5_000_000
_MOST_CARDLIKE_TITLES = 2
_HEADERS = 'the headers "category 1" and "category 2"'
_HEADER = re.compile(
    r'[\s"]*(?:(?P<category>category|kategoria)|samples?|przyk[łl]ady)'
    r'[\s_#.-]*(?P<side>[12])[\s":.]*',
    re.IGNORECASE,
)
_NEAR_HEADER = re.compile(
    r"(category|categories|kategori[ae]|column|kolumna)[\s_#.-]*([12ab]|ii?|one|two)?",
    re.IGNORECASE,
)


def load_deck(path: str | os.PathLike[str]) -> tuple[Card, ...]:
    """The cards of a CSV file saved from a spreadsheet, one to a row.

    The headers are `category 1` and `category 2` (or `kategoria 1`, `kategoria 2`), and optionally
    `samples 1` and `samples 2`, whose answers are separated by `|`. A file of just two columns
    needs none. Any fault raises `SetupError`, which names the row and the cause.
    """
    try:
        file = Path(path)
    except TypeError:
        raise SetupError(f"A deck is loaded from a file's path, not {describe(path)}.") from None
    try:
        return _parse(_read(file))
    except SetupError as error:
        raise SetupError(f'Cannot load "{printable(str(file))}": {error}') from error.__cause__


def _read(file: Path) -> bytes:
    try:
        if file.is_dir():  # Windows would only say "Permission denied"
            raise IsADirectoryError("it is a directory, not a file")
        with file.open("rb") as stream:
            data = stream.read(_LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise SetupError(f"{getattr(error, 'strerror', None) or error}.") from error
    if len(data) > _LARGEST_FILE:
        raise SetupError("the file is too large: the limit is 5 MB.")
    return data


def _parse(data: bytes) -> tuple[Card, ...]:
    rows = read_rows(data, _is_header)
    headed = any(_is_header(row.cells) for row in rows)
    found = list(_cards_under_headers(rows) if headed else _plain_cards(rows))
    if not found:
        raise SetupError("the file has no cards.")
    cards = tuple(card for _, card in found)
    if repeat := first_repeat(cards):
        name, earlier, later = repeat
        raise found[later][0].error(
            f"The category {describe(name)} is repeated from row {found[earlier][0].number}."
        )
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
            raise header.error(f'The header "{name}" is repeated.')
    return columns


def _cards_under_headers(rows: Sequence[Row]) -> Iterator[tuple[Row, Card]]:
    start = next(index for index, row in enumerate(rows) if _is_header(row.cells))
    _check_titles(rows[:start], rows[start])
    for row in rows[start:]:
        if _is_header(row.cells):  # again, where two decks were pasted together
            columns, width = _columns(row), len(row.cells)
            continue
        if row.has_prose_comma and (extra := next(filter(None, row.cells[width:]), None)):
            raise row.error(
                f"{describe(extra)} lies beyond the last header. Put quotation marks around "
                "a cell that holds a comma, or give the extra column a header."
            )
        names = [row.cell(columns[f"category {side}"]) for side in (1, 2)]
        samples = [row.cell(columns.get(f"samples {side}")) for side in (1, 2)]
        if any(names + samples):
            yield row, _card(row, names, samples)


def _check_titles(titles: Sequence[Row], header: Row) -> None:
    """Sorting a sheet can carry its header down among the cards, which must not pass for titles."""
    columns = _columns(header)
    cardlike = [
        row for row in titles if row.cell(columns["category 1"]) and row.cell(columns["category 2"])
    ]
    if len(cardlike) > _MOST_CARDLIKE_TITLES:
        raise header.error(
            f"The header has cards above it, from row {cardlike[0].number}. Move it to the top."
        )


def _plain_cards(rows: Sequence[Row]) -> Iterator[tuple[Row, Card]]:
    for row in rows:
        if near := next(filter(_NEAR_HEADER.fullmatch, row.cells), None):
            raise row.error(f"{describe(near)} looks like a header, but a deck needs {_HEADERS}.")
    for row in rows:
        names = list(filter(None, row.cells))
        if len(names) > 2:
            raise row.error(f"A file with more than two columns needs {_HEADERS}.")
        if len(names) == 1 and row is rows[0]:
            raise row.error(
                f"The card has only one category, {describe(names[0])}. "
                f"If that is a title, put {_HEADERS} below it."
            )
        yield row, _card(row, names, ("", ""))


def _card(row: Row, names: Sequence[str], samples: Sequence[str]) -> Card:
    match list(filter(None, names)):
        case []:
            raise row.error("The card has samples but no category.")
        case [name]:
            raise row.error(f"The card has only one category, {describe(name)}, and needs two.")
    try:
        return Card(
            Category(name, answers.split("|")) for name, answers in zip(names, samples, strict=True)
        )
    except SetupError as error:
        raise row.error(error) from None
