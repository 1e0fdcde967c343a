"""Signs that a file would be read as its author did not mean it. Each check names the place."""

import re
from collections.abc import Mapping, Sequence
from typing import Final

from boardrules.core.phrases import phrase
from boardrules.rakieta._cards import Card
from boardrules.rakieta._decks.spreadsheet import Row

HEADERS: Final = phrase('the headers "category 1" and "category 2"')
SAMPLES: Final = r"samples?|examples?|(?:sample )?answers?|przyk[łl]ady?|odpowied(?:zi|[źz])"
"""What a column of samples may be called, before its 1 or 2."""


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
_CONTENT_HEADER = _pattern(rf"\b(?:{SAMPLES}|categor|kategori)|\D[12]$")
_NOTES_HEADER = _pattern(r"note|comment|remark|uwag|notat|koment")
_TITLE_LABEL = _pattern(
    r".*:|(author|autor(ka)?|by|title|tytu[łl]|name|nazwa|deck|talia|date|data|version|wersja"
    r"|language|język|source|źródło|created|updated|exported|generated)( (by|on|at))?"
)
_NUMBER_OR_DATE = _pattern(r"v?[\d\W]+")
_ROW_NUMBER = _pattern(r"(#|nr\.? ?|no\.? ?)?\d{1,3}(\.0|[.)])?")
_MOST_TITLE_PAIRS = 2


def check_titles(titles: Sequence[Row], header: Row, columns: Mapping[str, int]) -> None:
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


def _is_caption(row: Row, header: Row, first: str, second: str) -> bool:
    """Like `Author:,Ola`, or a title with a comma in it."""
    is_prose = bool(row.after_prose_comma and not header.after_prose_comma)
    return is_prose or bool(_TITLE_LABEL.fullmatch(first) or _NUMBER_OR_DATE.fullmatch(second))


def check_commas(row: Row, header: Row, columns: Mapping[str, int]) -> None:
    """A comma typed inside a cell splits it, and pushes the later cells into the wrong columns."""
    if not row.after_prose_comma:
        return
    if extra := next(filter(None, row.cells[len(header.cells) :]), None):
        message = phrase(
            "{cell:quoted} lies beyond the last header. Put quotation marks around a cell that "
            "holds a comma, or give the extra column a header."
        )
        raise row.error(message.given(cell=extra), "stray_comma")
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


def check_other_columns(row: Row, header: Row, columns: Mapping[str, int]) -> None:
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


def check_no_other_headers(rows: Sequence[Row]) -> None:
    """In a file without our headers every row is a card, so none may be a header of its own."""
    for row in rows:
        cells = list(filter(None, row.cells))
        near = next(filter(_NEAR_HEADER.fullmatch, cells), None)
        if near or (row is rows[0] and _HEADER_PAIR.fullmatch("\n".join(cells))):
            message = phrase("{cell:quoted} looks like a header, but a deck needs {headers}.")
            raise row.error(message.given(cell=near or cells[0], headers=HEADERS), "needs_headers")


def check_not_numbered(found: Sequence[tuple[Row, Card]]) -> None:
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
                message.given(cell=names[place], headers=HEADERS), "row_numbers"
            )
