"""A language's generated table: its words' forms, and which words derive from which.

A table is gzipped UTF-8 in five sections, with an empty line between them and tabs between fields.

1. Endings: a set on each line, to which stems refer by position. A field is an ending without
   diacritics, then a colon before each way that it is really spelt.
2. Stems, sorted: the stem without diacritics; the stem, if that differs; its endings; how
   familiar its forms are; and the lemma, as letters to cut from the stem and letters to add.
3. Links, sorted: a lemma, the reason, and the lemma that it derives from.
4. Other words and names, sorted: each without diacritics, and its standing. They have no forms
   here, and serve only to tell a word from a typo.
5. A digest of the word lists that it was built from, by which a test sees that it is stale.
"""

import threading
import unicodedata
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from boardrules.words._reason import Reason
from boardrules.words._rows import SortedRows

SHORTEST_STEM = 3  # In letters, unless the stem is a whole word.
_ACCENTED = "ąćęńóśźżàáâãäåçčèéêëěìíîïñòôõöřšùúûüýž"
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "’": "'", "ʼ": "'"}
    | {letter: unicodedata.normalize("NFD", letter)[0] for letter in _ACCENTED}
)
_LOADING = threading.Lock()


def without_diacritics(word: str) -> str:
    """`word` as typed on a plain keyboard, letter for letter."""
    return word if word.isascii() else word.translate(_PLAIN_LETTERS)


class Familiarity(IntEnum):
    """How readily a form comes to mind. Lower is readier."""

    EVERYDAY = 0  # An everyday word as one would list it: żaba, żaby.
    INFLECTED = 1  # Any other form of an everyday word: żab, żabami.
    RARE = 2
    UNKNOWN = 3


class Standing(IntEnum):
    """How surely some letters are a word, and not a slip for another."""

    UNKNOWN = 0
    OBSCURE = 1  # So rare that it is more likely a misspelling of a word that sounds the same.
    REAL = 2


class Entry(NamedTuple):
    """A form of a lemma."""

    familiarity: int
    form: str
    lemma: str


class Lexicon:
    """Look-ups in one table."""

    def __init__(self, table: bytes) -> None:
        endings, stems, links, others, _ = table.split(b"\n\n")
        self._endings = endings.splitlines()
        self._stems, self._links = SortedRows(stems), SortedRows(links)
        self._others = SortedRows(others)

    def entries(self, word: str) -> Iterator[Entry]:
        """Every form that is `word` once the diacritics of both are dropped."""
        if ":" in word or "\t" in word:
            return
        plain = without_diacritics(word).encode(errors="replace")
        for length in range(min(SHORTEST_STEM, len(plain)), len(plain) + 1):
            if (rows := self._stems.find(plain[:length])) is None:
                return
            field = b"\t%s:" % plain[length:]
            for key, stem, position, familiarity, cut, added in rows:
                endings = self._endings[int(position)]
                if (at := endings.find(field)) >= 0:
                    start = (stem or key).decode()
                    lemma = start[: len(start) - int(cut)] + added.decode()
                    spelt = endings[at + len(field) :].partition(b"\t")[0]
                    for ending in spelt.decode().split(":"):
                        yield Entry(int(familiarity), start + ending, lemma)

    def origins(self, lemma: str) -> list[tuple[Reason, str]]:
        """The lemmas of which `lemma` is a diminutive, the feminine or a variant spelling."""
        rows = self._links.find(lemma.encode()) or ()
        return [(Reason(reason.decode()), origin.decode()) for _, reason, origin in rows]

    def standing(self, word: str) -> Standing:
        """The standing of a word that has no entries."""
        rows = self._others.find(without_diacritics(word).encode(errors="replace"))
        return Standing(int(rows[0][1])) if rows else Standing.UNKNOWN


def lexicon(language: str) -> Lexicon:
    """The table of `language`, read on first use by one thread only."""
    with _LOADING:
        return _load(language)


@cache
def _load(language: str) -> Lexicon:
    # Imported here because most programs that import the library never judge a word.
    import gzip
    from importlib.resources import files

    packed = files("boardrules.words").joinpath("data", language, "table.gz").read_bytes()
    return Lexicon(gzip.decompress(packed))
