"""From the bytes that a spreadsheet saves to numbered rows of text."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from boardrules.core.errors import SetupError
from boardrules.core.wording.phrases import describe

_SEPARATORS = ",;\t"
_SAVE_AS_CSV = 'In the spreadsheet, choose File > Save As (or Download) and the type "CSV UTF-8".'
_ZIP_OR_XLS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DOCUMENT = re.compile(r"\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table)", re.IGNORECASE)
_UTF8_LETTER = re.compile(b"[\xc3-\xc5][\x80-\xbf]")
_NOT_TEXT = re.compile("[\0\ufffd]")
_SEPARATOR_LINE = re.compile(r'\s*"?sep *= *([^\w\r\n "])[ ",;\t]*(?:\n|\Z)', re.IGNORECASE)
_QUOTED_CELL = re.compile(r'(?<![^,;\t]) *"(?:[^"]|"")*+"')
_PASTED_SPACES = str.maketrans("\xa0\u2007\u202f", "   ", "\u200b\ufeff")


class Row(NamedTuple):
    """A row's cells, without outer white space, and the number that a spreadsheet shows for it."""

    number: int
    cells: Sequence[str]
    has_prose_comma: bool = False
    """Whether it was split at a comma and a space, which may have been typed inside one cell."""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def error(self, cause: object) -> SetupError:
        return SetupError(f"row {self.number}: {cause}")


def read_rows(data: bytes, is_header: Callable[[Sequence[str]], bool]) -> list[Row]:
    """The rows that are not empty. A line that `is_header` shows which separator is in use."""
    text = re.sub("\r{1,2}\n|\r", "\n", _decode(data)).translate(_PASTED_SPACES)
    if data.startswith(_ZIP_OR_XLS) or _DOCUMENT.match(text):
        raise SetupError(
            f"this is a workbook or document (such as .xlsx, .xls or .ods), not CSV. {_SAVE_AS_CSV}"
        )
    if declared := _SEPARATOR_LINE.match(text):
        return list(_split(text[declared.end() :], declared[1]))
    lines = [line for line in text.split("\n") if line]
    for line in lines:
        for separator in _SEPARATORS:
            if separator in line and is_header(line.split(separator)):
                return list(_split(text, separator))
    return list(_split(text, _likeliest_separator(lines)))


def _decode(data: bytes) -> str:
    """Bytes that fit no encoding become U+FFFD, so that their row can be named."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if data.count(0) > len(data) / 4:  # UTF-16 with no mark: a Latin letter's high byte is 0
        little_endian = data[1::2].count(0) > data[::2].count(0)
        return data.decode("utf-16-le" if little_endian else "utf-16-be", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        damaged_utf8 = data.startswith(codecs.BOM_UTF8) or _UTF8_LETTER.search(data)
        return data.decode("utf-8-sig" if damaged_utf8 else "cp1250", "replace")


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
        raise SetupError(
            f"either {describe(best)} or {describe(second)} could separate the columns. "
            'Put the headers "category 1" and "category 2" above them.'
        )
    return best


def _split(text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = read = 0
    try:
        for number, cells in enumerate(reader, start=1):
            typed, read = "".join(lines[read : reader.line_num]), reader.line_num
            if content := "".join(cells).strip():
                is_prose = separator == "," and ", " in _QUOTED_CELL.sub("", typed)
                row = Row(number, [cell.strip() for cell in cells], is_prose)
                if _NOT_TEXT.search(content):
                    raise row.error(
                        f"This is not UTF-8, UTF-16 or Windows-1250 text. {_SAVE_AS_CSV}"
                    )
                yield row
    except csv.Error as error:
        raise Row(number + 1, ()).error(
            "A cell opens with a quotation mark and does not end with one, or is far too long. "
            'Quote the whole cell and double the marks inside it: """Alien"" films".'
        ) from error
