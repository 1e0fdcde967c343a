"""The built-in decks, and the reader of people's own."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from importlib import resources
from pathlib import Path, PureWindowsPath
from typing import IO, Final, NamedTuple, TypeAlias

from boardrules.core.errors import SetupError, cause_of, needs_extra
from boardrules.core.phrases import Phrase, describe, phrase
from ._cards import Card, Category, first_repeat
from ._deck_workbook import MOST_CELLS, MOST_UNPACKED, Cell, sheets_of
from ._options import Language, Rules, known_language

Source: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes]

_LARGEST_FILE: Final = 5_000_000
_ZIP_OR_XLS: Final = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def load_deck(source: Source, *, encoding: str | None = None) -> tuple[Card, ...]:
    """The cards of a spreadsheet, one to a row: CSV, or with the `workbooks` extra a workbook.

    The headers are `category 1` and `category 2` (or `kategoria 1`, `kategoria 2`), and optionally
    `samples 1` and `samples 2`. A file of just two columns needs none. Any fault raises
    `SetupError`, which names the row or column and the cause. It names the file and never its
    folder, so it can be shown to a player.

    Args:
        source: The file's path, its bytes, or a file opened in binary mode, as from an upload.
        encoding: The name of a CSV file's encoding, such as `"cp1250"`. By default it is detected.

    >>> load_deck(b"Pets;Rivers")[0].categories[1].name
    'Rivers'
    """
    name = _name_of(source)
    try:
        data = _bytes_of(source)
        is_workbook = data.startswith(_ZIP_OR_XLS)
        return _cards_in(_workbook_rows(data) if is_workbook else _csv_rows(_text(data, encoding)))
    except SetupError as error:
        named = phrase('Cannot load "{file}": {problem}', file=name)
        message = named if name else phrase("Cannot load the deck: {problem}")
        refusal = SetupError(message.given(problem=error), code=error.code)
        refusal.params = error.params | refusal.params
        raise refusal from error.__cause__


def builtin_deck(language: str) -> tuple[Card, ...]:
    """The library's own 55 cards in `"en"` or `"pl"`.

    >>> builtin_deck("en")[0].categories[0].name
    'Pets'
    """
    known = known_language(language)
    if known is None:
        raise SetupError(f'The built-in decks are "en" and "pl", not {describe(language)}.')
    return _packaged_deck(known)


def deck_of(rules: Rules) -> tuple[Card, ...]:
    return rules.deck or _packaged_deck(rules.language)


@lru_cache(maxsize=2)
def _packaged_deck(language: Language) -> tuple[Card, ...]:
    file = resources.files("boardrules.rakieta") / "data" / f"{language}.csv"
    return _cards_in(_csv_rows(file.read_text("utf-8")))


def _name_of(source: object) -> str:
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    if not isinstance(path, str | os.PathLike):
        return ""
    return PureWindowsPath(os.fsdecode(path)).name[:255]  # it splits at either kind of slash


def _bytes_of(source: object) -> bytes:
    try:
        if isinstance(source, str | os.PathLike):
            with Path(os.fsdecode(source)).open("rb") as file:
                return _bytes_of(file)
        data = source.read(_LARGEST_FILE + 1) if hasattr(source, "read") else source
    except SetupError:
        raise
    except (OSError, ValueError) as error:
        raise SetupError(phrase("{cause}.", cause=cause_of(error)), code="unreadable") from error
    if not isinstance(data, bytes | bytearray | memoryview):
        raise SetupError(f"Expected bytes, a binary file or a file's path, not {describe(source)}.")
    if memoryview(data).nbytes > _LARGEST_FILE:
        raise SetupError(phrase("the file is too large: the limit is 5 MB."), code="file_too_large")
    return bytes(data)


# From a file's bytes to numbered rows of text.

_SEPARATORS = ",;\t"
_SAVE_AS_CSV = phrase(
    'In the spreadsheet, choose File > Save As (or Download) and the type "CSV UTF-8".'
)
_DOCUMENT = re.compile(r"\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table)", re.IGNORECASE)
_NOT_TEXT = re.compile("[\0\ufffd]")
_SEPARATOR_LINE = re.compile(r'\s*"?sep *= *([^\w\r\n "])[ ",;\t]*(?:\n|\Z)', re.IGNORECASE)
_QUOTED_CELL = re.compile(r'(?<![^,;\t]) *"(?:[^"]|"")*+"')
_PASTED_SPACES = str.maketrans("\xa0\u2007\u202f", "   ", "\u200b\ufeff")


class _Row(NamedTuple):
    """A row's cells, without outer white space, and the number that a spreadsheet shows for it."""

    number: int
    cells: Sequence[str]
    after_prose_comma: Sequence[int] = ()
    """The columns that begin after a comma and a space, which may be part of one cell's text."""
    formatted: Sequence[int] = ()
    """The columns that hold a date, a fraction or another value whose look a workbook decides."""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def error(self, cause: Phrase | SetupError, code: str) -> SetupError:
        inner = cause.params
        error = SetupError(phrase("row {row}: {cause}", row=self.number, cause=cause), code=code)
        error.params = inner | error.params
        return error


def _workbook_rows(data: bytes) -> list[_Row]:
    """The rows of the only sheet that has headers, or else of the only one that is not empty."""
    try:
        with needs_extra("workbooks"):
            sheets = sheets_of(data)
    except (ModuleNotFoundError, OSError) as error:  # no extra, or no way to start a process
        message = phrase("this is a workbook. {advice} {error}", advice=_SAVE_AS_CSV, error=error)
        raise SetupError(message, code="not_csv") from error
    except OverflowError:
        message = phrase(
            "the workbook is too large: the limit is {size} MB unpacked, and {cells} cells from "
            "A1 to the last that is used. Copy the cards alone to a new workbook."
        )
        message = message.given(size=MOST_UNPACKED // 10**6, cells=MOST_CELLS)
        raise SetupError(message, code="file_too_large") from None
    if sheets is None:
        message = phrase(
            "we cannot open this as a workbook. It may be damaged, have a password, or have a "
            "stray cell far beyond the limit of {cells} cells. {advice}"
        )
        raise SetupError(message.given(cells=MOST_CELLS, advice=_SAVE_AS_CSV), code="not_csv")
    used = {name: rows for name, sheet in sheets.items() if (rows := list(_sheet_rows(sheet)))}
    names = [name for name, rows in used.items() if _has_header(rows)] or list(used)
    if len(names) > 1:
        message = phrase(
            "the deck could be on the sheet {one:quoted} or {other:quoted}. "
            "Put {headers} on one sheet only."
        )
        message = message.given(one=names[0], other=names[1], headers=_HEADERS)
        raise SetupError(message, code="several_sheets")
    return used[names[0]] if names else []


def _sheet_rows(sheet: Sequence[Sequence[Cell]]) -> Iterator[_Row]:
    for number, cells in enumerate(sheet, start=1):
        if any(cells):
            texts = ["".join(cell).translate(_PASTED_SPACES).strip() for cell in cells]
            formatted = [column for column, cell in enumerate(cells) if isinstance(cell, list)]
            if any(texts):
                yield _Row(number, texts, formatted=formatted)


def _text(data: bytes, encoding: str | None) -> str:
    """Bytes that do not fit the encoding become U+FFFD, so that their row can be named."""
    if encoding is None:
        import chardet  # slow to import, and the built-in decks do without

        encoding = chardet.detect(data, max_bytes=_LARGEST_FILE)["encoding"] or "utf-8"
    try:
        return data.decode(encoding, "replace")
    except (LookupError, TypeError, ValueError):
        message = phrase(
            "there is no text encoding called {encoding}.", encoding=describe(encoding)
        )
        raise SetupError(message, code="unknown_encoding") from None


def _csv_rows(text: str) -> list[_Row]:
    """The rows that are not empty. The header, if any, shows which separator is in use."""
    text = re.sub("\r{1,2}\n|\r", "\n", text).translate(_PASTED_SPACES)
    if _DOCUMENT.match(text):
        message = phrase("this is not CSV, nor an .xlsx, .xls or .ods workbook. {advice}")
        raise SetupError(message.given(advice=_SAVE_AS_CSV), code="not_csv")
    if declared := _SEPARATOR_LINE.match(text):
        return list(_split(text[declared.end() :], declared[1]))
    lines = [line for line in text.split("\n") if line]
    for line in lines:
        for separator in _SEPARATORS:
            if separator in line and _is_header(line.split(separator)):
                return list(_split(text, separator))
    return list(_split(text, _likeliest_separator(lines)))


def _likeliest_separator(lines: Sequence[str]) -> str:
    """The mark that is on most lines, but commas that all read as prose (`, `) come last."""
    unquoted = [_QUOTED_CELL.sub("", line) for line in lines]

    def evidence(mark: str) -> tuple[bool, int, int, bool]:
        marked = [line for line in unquoted if mark in line]
        unspaced = [line for line in marked if mark in line.replace(f"{mark} ", "")]
        beyond_prose = bool(unspaced if mark == "," else marked)
        return beyond_prose, len(marked), len(unspaced), mark == "\t"

    best, second, _ = sorted(_SEPARATORS, key=evidence, reverse=True)
    if evidence(best) == evidence(second):
        message = phrase(
            "either {one:quoted} or {other:quoted} could separate the columns. "
            'Put the headers "category 1" and "category 2" above them.'
        )
        raise SetupError(message.given(one=best, other=second), code="needs_headers")
    return best


def _split(text: str, separator: str) -> Iterator[_Row]:
    lines = io.StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = read = 0
    try:
        for number, cells in enumerate(reader, start=1):
            typed, read = "".join(lines[read : reader.line_num]), reader.line_num
            if content := "".join(cells).strip():
                prose = _after_prose_commas(typed) if separator == "," else ()
                row = _Row(number, [cell.strip() for cell in cells], prose)
                if _NOT_TEXT.search(content):
                    message = phrase("This is not UTF-8 or any other text that we read. {advice}")
                    raise row.error(message.given(advice=_SAVE_AS_CSV), "not_text")
                yield row
    except csv.Error as error:
        message = phrase(
            "A cell opens with a quotation mark and does not end with one, or is far too long. "
            'Quote the whole cell and double the marks inside it: """Alien"" films".'
        )
        raise _Row(number + 1, ()).error(message, "open_quote") from error


def _after_prose_commas(line: str) -> list[int]:
    cells = _QUOTED_CELL.sub('"', line).split(",") if ", " in line else []
    return [n for n, cell in enumerate(cells) if n and cell[:1] == " " and cell.strip()]


# Which of a spreadsheet's rows are cards, and which of its columns hold what.


_HEADERS: Final = phrase('the headers "category 1" and "category 2"')
_SAMPLES: Final = r"samples?|examples?|(?:sample )?answers?|przyk[łl]ady?|odpowied(?:zi|[źz])"
"""What a column of samples may be called, before its 1 or 2."""
_HEADER = re.compile(
    rf'[\s"]*(?:(?P<category>category|kategoria)|{_SAMPLES})[\s_#.-]*(?P<side>[12])[\s":.]*',
    re.IGNORECASE,
)
# The commas of "1,5 m" and "1,000,000" are part of a number, and those of "1,2,3" are not.
_BETWEEN_COMMAS = re.compile(r"(?:(?<!\d,)\d++(?:(?:,\d{3})+|,\d++)(?!,?\d)|\d+|[^,])+")
_ONE_CATEGORY = phrase("The card has only one category, {category:quoted}, and needs two.")


def _cards_in(rows: Sequence[_Row]) -> tuple[Card, ...]:
    found = list(_cards_under_headers(rows) if _has_header(rows) else _plain_cards(rows))
    if not found:
        raise SetupError(phrase("the file has no cards."), code="no_cards")
    _check_not_numbered(found)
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


def _has_header(rows: Sequence[_Row]) -> bool:
    return any(_is_header(row.cells) for row in rows)


def _columns(header: _Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, cell in enumerate(header.cells):
        if (name := _heading(cell)) and columns.setdefault(name, column) != column:
            message = phrase("The header {header:quoted} is repeated.", header=name)
            raise header.error(message, "repeated_header")
    return columns


def _cards_under_headers(rows: Sequence[_Row]) -> Iterator[tuple[_Row, Card]]:
    start = next(index for index, row in enumerate(rows) if _is_header(row.cells))
    _check_titles(rows[:start], rows[start], _columns(rows[start]))
    for row in rows[start:]:
        if _is_header(row.cells):  # again, where two decks were pasted together
            header, columns = row, _columns(row)
            continue
        _check_formats(row, columns.values())
        _check_overflow(row, header, columns)
        _check_commas(row, header, columns)
        _check_other_columns(row, header, columns)
        names = [row.cell(columns[f"category {side}"]) for side in (1, 2)]
        samples = [row.cell(columns.get(f"samples {side}")) for side in (1, 2)]
        if any(names + samples):
            yield row, _card(row, names, samples)


def _plain_cards(rows: Sequence[_Row]) -> Iterator[tuple[_Row, Card]]:
    _check_no_other_headers(rows)
    for row in rows:
        _check_formats(row, row.formatted)
        names = list(filter(None, row.cells))
        if len(names) > 2:
            message = phrase("A file with more than two columns needs {headers}.")
            raise row.error(message.given(headers=_HEADERS), "needs_headers")
        if len(names) == 1 and row is rows[0]:
            message = phrase(
                "The card has only one category, {category:quoted}. "
                "If that is a title, put {headers} below it."
            )
            message = message.given(category=names[0], headers=_HEADERS)
            raise row.error(message, "one_category")
        yield row, _card(row, names, ("", ""))


def _card(row: _Row, names: Sequence[str], samples: Sequence[str]) -> Card:
    match list(filter(None, names)):
        case []:
            raise row.error(phrase("The card has samples but no category."), "no_category_name")
        case [name]:
            raise row.error(_ONE_CATEGORY.given(category=name), "one_category")
    try:
        return Card(map(Category, names, map(_samples_in, samples)))
    except SetupError as error:
        raise row.error(error, error.code) from None


def _samples_in(cell: str) -> list[str]:
    """Only the strongest mark in a cell separates, so that a sample may hold a weaker one."""
    for mark in "|;\n":
        if mark in cell:
            return re.split(f"[{mark}\n]", cell)
    return _BETWEEN_COMMAS.findall(cell)


# Signs that a file would be read as its author did not mean it. Each check names the place.


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_NEAR_HEADER = _pattern(
    r"(categor(y|ies)|kategori[ae]|column|kolumna)[\s_#.-]*([12ab]|ii?|one|two)?"
    r"|(first|second|pierwsza|druga)[\s_]+(category|kategoria)"
)
# The two cells of a first row, with a line break between them.
_HEADER_PAIR = _pattern(
    r"([^\W\d]{0,20}[\s_#.:-]{0,3})(1\W?\n\1(?:2)|0\n\1(?:1))\W?"
    r"|((?:[ck]at|side|strona|option|opcja|topic|temat|col)\w{0,6}[\s_#.-]{0,3})"
    r"(a\n\3b|i\n\3ii|one\n\3two)"
    r"|(?-i:A\nB)|first\nsecond|left\nright|front\nback|top\nbottom|pierwsz[ay]\ndrug[ai]"
    r"|lewa\nprawa|awers\nrewers|prz[óo]d\nty[łl]"
)
_CONTENT_HEADER = _pattern(rf"\b(?:{_SAMPLES}|categor|kategori)|\D[12]$")
_NOTES_HEADER = _pattern(r"note|comment|remark|uwag|notat|koment")
_TITLE_LABEL = _pattern(
    r".*:|(author|autor(ka)?|by|title|tytu[łl]|name|nazwa|deck|talia|date|data|version|wersja"
    r"|language|język|source|źródło|created|updated|exported|generated)( (by|on|at))?"
)
_NUMBER_OR_DATE = _pattern(r"v?[\d\W]+")
_ROW_NUMBER = _pattern(r"(#|nr\.? ?|no\.? ?)?\d{1,3}(\.0|[.)])?")
_MOST_TITLE_PAIRS = 2


def _check_titles(titles: Sequence[_Row], header: _Row, columns: Mapping[str, int]) -> None:
    """Sorting a sheet can carry its header down among the cards, which must not pass for titles."""
    sides = columns["category 1"], columns["category 2"]
    pairs = [row for row in titles if all(map(row.cell, sides))]
    cards = [row for row in pairs if not _is_caption(row, header, *map(row.cell, sides))]
    # Sorting leaves no empty row above the header.
    is_sorted_in = len(cards) > 1 or any(row.number + 1 == header.number for row in cards)
    if is_sorted_in or len(pairs) > _MOST_TITLE_PAIRS:
        message = phrase(
            "The header has cards above it, from row {first}. Move it to the top, or if that row "
            "is a title, keep it to one cell."
        )
        raise header.error(message.given(first=(cards or pairs)[0].number), "cards_above_header")


def _is_caption(row: _Row, header: _Row, first: str, second: str) -> bool:
    """Like `Author:,Ola`, or a title with a comma in it."""
    is_prose = bool(row.after_prose_comma and not header.after_prose_comma)
    return is_prose or bool(_TITLE_LABEL.fullmatch(first) or _NUMBER_OR_DATE.fullmatch(second))


def _check_formats(row: _Row, columns: Iterable[int]) -> None:
    if column := next((column + 1 for column in columns if column in row.formatted), None):
        message = phrase(
            "Column {column} holds a date, a number that is not whole or another value that is "
            "not text ({cell}), and we cannot see how it was shown. Type it after an apostrophe."
        )
        raise row.error(message.given(column=column, cell=row.cell(column - 1)), "not_text")


def _check_overflow(row: _Row, header: _Row, columns: Mapping[str, int]) -> None:
    """A cell beyond the last header is a note, unless a split cell may have pushed it there."""
    extra = next(filter(None, row.cells[len(header.cells) :]), None)
    samples = [row.cell(columns.get(f"samples {side}")) for side in (1, 2)]
    if extra and (row.after_prose_comma or any(len(_samples_in(cell)) == 1 for cell in samples)):
        message = phrase(
            "{cell:quoted} lies beyond the last header. Put quotation marks around a cell that "
            "holds a comma or a semicolon, or give the extra column a header."
        )
        raise row.error(message.given(cell=extra), "stray_comma")


def _check_commas(row: _Row, header: _Row, columns: Mapping[str, int]) -> None:
    """A comma typed inside a cell splits it, and pushes the later cells into the wrong columns."""
    sides = columns["category 1"], columns["category 2"]
    in_header = set(header.after_prose_comma[: len(row.cells)])
    for split in row.after_prose_comma:
        if split > max(columns.values()) + 1:
            break
        # What is pushed lands in the next column that is not a category's.
        landed = row.cell(next(column for column in range(split, split + 3) if column not in sides))
        is_whole_row = len(row.cells) == len(header.cells) or " " not in landed
        is_files_style = split in in_header and is_whole_row
        if landed and "|" not in landed and not is_files_style:
            message = phrase(
                "{text:quoted} could be one cell or two. Put quotation marks around it if it is "
                "one, or take out the space after the comma."
            )
            text = ", ".join(row.cells[split - 1 : split + 1])
            raise row.error(message.given(text=text), "stray_comma")


def _check_other_columns(row: _Row, header: _Row, columns: Mapping[str, int]) -> None:
    """A column of notes or numbers is skipped, but not one that seems to belong to the cards."""
    for column, cell in enumerate(row.cells):
        title = header.cell(column)
        if not cell or column in columns.values() or _NOTES_HEADER.search(title):
            continue
        if "|" in cell or _CONTENT_HEADER.search(title):
            message = phrase(
                "Column {column} ({header:quoted}) seems to belong to the cards. Head it "
                '"samples 1" or "samples 2", or head it "notes" to have it skipped.'
            )
            raise row.error(message.given(column=column + 1, header=title), "unknown_column")


def _check_no_other_headers(rows: Sequence[_Row]) -> None:
    """In a file without our headers every row is a card, so none may be a header of its own."""
    for row in rows:
        cells = list(filter(None, row.cells))
        near = next(filter(_NEAR_HEADER.fullmatch, cells), None)
        if near or (row is rows[0] and _HEADER_PAIR.fullmatch("\n".join(cells))):
            message = phrase("{cell:quoted} looks like a header, but a deck needs {headers}.")
            raise row.error(message.given(cell=near or cells[0], headers=_HEADERS), "needs_headers")


def _check_not_numbered(found: Sequence[tuple[_Row, Card]]) -> None:
    """A side whose categories are all small numbers, below any header, is the rows' numbering."""
    for side in (0, 1):
        names = [card.categories[side].name for _, card in found]
        if all(map(_ROW_NUMBER.fullmatch, names[1:] if len(names) > 2 else names[-1:])):
            place = 0 if _ROW_NUMBER.fullmatch(names[0]) else 1
            message = phrase(
                "{cell:quoted} looks like a row number. A card needs two categories: take out the "
                "numbers, or put {headers} above the categories."
            )
            raise found[place][0].error(
                message.given(cell=names[place], headers=_HEADERS), "row_numbers"
            )
