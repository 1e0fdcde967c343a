"""A language's generated table: its words' forms, and which words derive from which.

A table is gzipped UTF-8 in three sections, with an empty line between them and tabs between fields.

1. Endings: a set on each line, to which stems refer by position. A field is an ending without
   diacritics, then a colon before each way that it is really spelt.
2. Stems, sorted: the stem without diacritics; the stem, if that differs; its endings; how
   familiar its forms are; and the lemma, as letters to cut from the stem and letters to add.
3. Links, sorted: a lemma, the reason, and the lemma that it derives from.

Rows stay undecoded until bisection finds them, which keeps loading quick and small.
"""

import threading
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from boardrules.words._reason import Reason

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


class Entry(NamedTuple):
    """A form of a lemma."""

    familiarity: int
    form: str
    lemma: str


class Lexicon:
    """Look-ups in one table."""

    def __init__(self, table: bytes) -> None:
        self._endings, self._stems, self._links = (
            section.splitlines() for section in table.split(b"\n\n")
        )

    def entries(self, word: str) -> Iterator[Entry]:
        """Every form that is `word` once the diacritics of both are dropped."""
        plain = without_diacritics(word).encode(errors="replace")
        stems, at = self._stems, 0
        for length in range(1, len(plain) + 1):
            prefix = plain[:length]
            at = bisect_left(stems, prefix, at)
            if at == len(stems) or not stems[at].startswith(prefix):
                return
            for _, stem, endings, familiarity, cut, added in _rows(stems, prefix, at):
                for ending in _spellings(plain[length:], self._endings[int(endings)]):
                    start = (stem or prefix).decode()
                    lemma = start[: len(start) - int(cut)] + added.decode()
                    yield Entry(int(familiarity), start + ending, lemma)

    def origins(self, lemma: str) -> list[tuple[Reason, str]]:
        """The lemmas of which `lemma` is a diminutive or the feminine."""
        key = lemma.encode()
        rows = _rows(self._links, key, bisect_left(self._links, key))
        return [(Reason(reason.decode()), origin.decode()) for _, reason, origin in rows]


def _rows(lines: list[bytes], key: bytes, at: int) -> Iterator[list[bytes]]:
    """The fields of the lines from `at` on, for as long as the first of them is `key`."""
    key += b"\t"
    while at < len(lines) and lines[at].startswith(key):
        yield lines[at].split(b"\t")
        at += 1


def _spellings(plain: bytes, endings: bytes) -> list[str]:
    """The members of a set of endings that are typed as `plain`."""
    at = endings.find(b"\t%s:" % plain)
    if at < 0 or b":" in plain or b"\t" in plain:
        return []
    return endings[at + 1 :].partition(b"\t")[0].decode().split(":")[1:]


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
