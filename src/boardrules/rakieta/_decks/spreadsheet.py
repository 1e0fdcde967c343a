"""From the bytes that a spreadsheet saves to numbered rows of text."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Final, NamedTuple

from boardrules.core.errors import SetupError
from boardrules.core.phrases import Phrase, describe, phrase

LARGEST_FILE: Final = 5_000_000
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_ENCODINGS = (*_UNICODE, "cp1250", "cp1252", "iso8859-2")
_SEPARATORS = ",;\t"
_SAVE_AS_CSV = phrase(
    'In the spreadsheet, choose File > Save As (or Download) and the type "CSV UTF-8".'
)
_WORKBOOK = phrase(
    "this is a workbook or document (such as .xlsx, .xls or .ods), not CSV. {advice}"
)
_ZIP_OR_XLS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DOCUMENT = re.compile(r"\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table)", re.IGNORECASE)
_NOT_TEXT = re.compile("[\0\ufffd]")
_SEPARATOR_LINE = re.compile(r'\s*"?sep *= *([^\w\r\n "])[ ",;\t]*(?:\n|\Z)', re.IGNORECASE)
_QUOTED_CELL = re.compile(r'(?<![^,;\t]) *"(?:[^"]|"")*+"')
_PASTED_SPACES = str.maketrans("\xa0\u2007\u202f", "   ", "\u200b\ufeff")


class Row(NamedTuple):
    """A row's cells, without outer white space, and the number that a spreadsheet shows for it."""

    number: int
    cells: Sequence[str]
    after_prose_comma: Sequence[int] = ()
    """The columns that begin after a comma and a space, which may be part of one cell's text."""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def error(self, cause: Phrase | SetupError, code: str) -> SetupError:
        inner = cause.params
        error = SetupError(phrase("row {row}: {cause}", row=self.number, cause=cause), code=code)
        error.params = inner | error.params
        return error


def text_of(data: bytes, encoding: str | None) -> str:
    """Bytes that do not fit the encoding become U+FFFD, so that their row can be named."""
    if data.startswith(_ZIP_OR_XLS):
        raise SetupError(_WORKBOOK.given(advice=_SAVE_AS_CSV), code="not_csv")
    if encoding is None:
        import chardet  # slow to import, and the built-in decks do without

        found = chardet.detect(data, max_bytes=LARGEST_FILE, include_encodings=_ENCODINGS)
        encoding = found["encoding"] or "utf-8"
    try:
        return data.decode(encoding, "replace")
    except (LookupError, TypeError, ValueError):
        message = phrase(
            "there is no text encoding called {encoding}.", encoding=describe(encoding)
        )
        raise SetupError(message, code="unknown_encoding") from None


def read_rows(text: str, is_header: Callable[[Sequence[str]], bool]) -> list[Row]:
    """The rows that are not empty. A line that `is_header` shows which separator is in use."""
    text = re.sub("\r{1,2}\n|\r", "\n", text).translate(_PASTED_SPACES)
    if _DOCUMENT.match(text):
        raise SetupError(_WORKBOOK.given(advice=_SAVE_AS_CSV), code="not_csv")
    if declared := _SEPARATOR_LINE.match(text):
        return list(_split(text[declared.end() :], declared[1]))
    lines = [line for line in text.split("\n") if line]
    for line in lines:
        for separator in _SEPARATORS:
            if separator in line and is_header(line.split(separator)):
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


def _split(text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = read = 0
    try:
        for number, cells in enumerate(reader, start=1):
            typed, read = "".join(lines[read : reader.line_num]), reader.line_num
            if content := "".join(cells).strip():
                prose = _after_prose_commas(typed) if separator == "," else ()
                row = Row(number, [cell.strip() for cell in cells], prose)
                if _NOT_TEXT.search(content):
                    message = phrase("This is not UTF-8 or any other text that we read. {advice}")
                    raise row.error(message.given(advice=_SAVE_AS_CSV), "not_text")
                yield row
    except csv.Error as error:
        message = phrase(
            "A cell opens with a quotation mark and does not end with one, or is far too long. "
            'Quote the whole cell and double the marks inside it: """Alien"" films".'
        )
        raise Row(number + 1, ()).error(message, "open_quote") from error


def _after_prose_commas(line: str) -> list[int]:
    cells = _QUOTED_CELL.sub('"', line).split(",") if ", " in line else []
    return [n for n, cell in enumerate(cells) if n and cell[:1] == " " and cell.strip()]
