"""The dictionary, and the ways to read one word by it.

Each reading leads by some steps to the root of a family: `kotki` is a form of `kotek`, which is a
diminutive of the root `kot`. Two words are one if they reach the same root, and the steps that they
do not share are the reasons.

A language's table is gzipped UTF-8, with tabs between fields and an empty line between sections:

1. Endings: a set on each line, to which stems refer by position. A field is an ending without
   diacritics, then a colon before each way that it is really spelt.
2. Stems, sorted: the stem without diacritics; the stem, if that differs; its endings; the
   standing of its forms; and the lemma, as letters to cut from the stem and letters to add.
   A form with no standing is more likely another word, so that reading only raises a doubt.
3. Links, sorted: a lemma, the reason, and the lemma that it derives from.
4. Words and names, sorted, of which there is more to say than their entries do, if they have any:
   each without diacritics; its standing, and "v" for an English verb or "a" for an adjective.
5. A digest of the word lists that it was built from, by which a test sees that it is stale.
"""

import re
import threading
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from ._spelling import Reason

SHORTEST_STEM = 3  # In letters, unless the stem is a whole word.
_ACCENTED = "ąćęńóśźżàáâãäåçčèéêëěìíîïñòôõöřšùúûüýž"
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l"} | {letter: unicodedata.normalize("NFD", letter)[0] for letter in _ACCENTED}
)
_BYTES_PER_LANDMARK = 512
_LOADING = threading.Lock()


def without_diacritics(word: str) -> str:
    """`word` as typed on a plain keyboard, letter for letter."""
    return word if word.isascii() else word.translate(_PLAIN_LETTERS)


class Standing(IntEnum):
    """How surely some letters are a word, and not a slip for another."""

    UNKNOWN = 0
    OBSCURE = 1  # Only a huge dictionary has it, so it is more likely a small slip.
    RARE = 2  # A word, but less likely than a better known one that sounds the same.
    UNCOMMON = 3  # As an everyday word's lesser forms are: żabami. From here on, never a slip.
    KNOWN = 4
    COMMON = 5  # Very frequent, or an everyday word as one would list it: żaba, żaby.


class Entry(NamedTuple):
    """A form of a lemma."""

    standing: int
    form: str
    lemma: str


class SortedRows:
    """Sorted lines of tab-separated fields, the first of which is the key."""

    def __init__(self, lines: bytes) -> None:
        self._text = text = b"\n%s\n" % lines
        marks = range(0, len(text) - 1, _BYTES_PER_LANDMARK)
        starts = [text.rfind(b"\n", 0, mark + 1) for mark in marks]
        self._landmarks = [text[at : text.index(b"\n", at + 1)] for at in starts]
        self._bounds = [0, *starts, len(text)]

    def find(self, key: bytes) -> list[list[bytes]] | None:
        """The fields of each row of `key`, or None if no key even starts so."""
        text, start = self._text, b"\n" + key
        block = bisect_left(self._landmarks, start)
        at = text.find(start, self._bounds[block], self._bounds[block + 1] + len(start))
        if at < 0:
            return None
        start += b"\t"
        rows = []
        while text.startswith(start, at):
            end = text.index(b"\n", at + 1)
            rows.append(text[at + 1 : end].split(b"\t"))
            at = end
        return rows


class Lexicon:
    """Look-ups in one table."""

    def __init__(self, table: bytes) -> None:
        endings, stems, links, notes, _ = table.split(b"\n\n")
        self._endings = endings.splitlines()
        self._links, self._notes = SortedRows(links), SortedRows(notes)
        # The search for a slip's meaning looks up hundreds of words that begin alike.
        self._find_stems = lru_cache(maxsize=64)(SortedRows(stems).find)

    def entries(self, word: str) -> Iterator[Entry]:
        """Every form that is `word` once the diacritics of both are dropped."""
        if ":" in word or "\t" in word:
            return
        plain = without_diacritics(word).encode(errors="replace")
        for length in range(min(SHORTEST_STEM, len(plain)), len(plain) + 1):
            if (rows := self._find_stems(plain[:length])) is None:
                return
            field = b"\t%s:" % plain[length:]
            for key, stem, position, grade, cut, added in rows:
                endings = self._endings[int(position)]
                if (at := endings.find(field)) >= 0:
                    start = (stem or key).decode()
                    lemma = start[: len(start) - int(cut)] + added.decode()
                    spelt = endings[at + len(field) :].partition(b"\t")[0]
                    for ending in spelt.decode().split(":"):
                        yield Entry(int(grade), start + ending, lemma)

    def origins(self, lemma: str) -> list[tuple[Reason, str]]:
        """The lemmas of which `lemma` is a diminutive, the feminine or a variant spelling."""
        rows = self._links.find(lemma.encode()) or ()
        return [(Reason(reason.decode()), origin.decode()) for _, reason, origin in rows]

    def notes(self, word: str) -> tuple[Standing, str]:
        """The standing that `word` has whatever its entries, and its parts of speech."""
        rows = self._notes.find(without_diacritics(word).encode(errors="replace"))
        notes = rows[0][1].decode() if rows else "0"
        return Standing(int(notes[0])), notes[1:]


def lexicon(language: str) -> Lexicon:
    """The table of `language`, read on first use by one thread only."""
    with _LOADING:
        return _load(language)


@cache
def _load(language: str) -> Lexicon:
    import gzip  # Here, because most programs that import the library never judge a word.
    from importlib.resources import files

    packed = files("boardrules.words").joinpath("data", language, "table.gz").read_bytes()
    return Lexicon(gzip.decompress(packed))


Steps: TypeAlias = frozenset[tuple[Reason, str]]
"""What was undone on the way to a root, each with the text that it was undone in."""
Readings: TypeAlias = Mapping[str, Sequence[Steps]]
"""A word's roots, the likeliest first, with the ways to each."""

NO_STEPS: Steps = frozenset()
# Starts the root of a word that is not in the table, so that it cannot equal a lemma.
_UNKNOWN = "?"
# Without their apostrophes, these are other words.
_CONTRACTIONS = {"he'll", "i'd", "i'll", "she'd", "she'll", "we'd", "we'll", "we're", "who're"}

# The only endings that come off a word that is not in the table, with what takes their place.
_SAFE_ENDINGS = {
    language: [(re.compile(pattern), base) for pattern, base in rules]
    for language, rules in {
        "en": [
            (r"(.+)'s", r"\1"),
            (r"([a-z]{2,}[a-rt-z])s", r"\1"),
            (r"([a-z]{2,}(?:s|x|z|ch|sh|o))es", r"\1"),
            (r"([a-z]{3,})ies", r"\1y"),
            (r"([a-z]{3,})men", r"\1man"),
            (r"([a-z]{3,}(?:ea|oa|l|r))ves", r"\1f"),
            (r"([a-z]{3,}(?:kn|w))ives", r"\1ife"),
            (r"([a-z]{3,}child)ren", r"\1"),
            (r"([a-z]{3,})(?:ed|ing)", r"\1"),
            (r"([a-z]{3,})(?:ed|ing)", r"\1e"),
            (r"([a-z]{2,}([bdglmnpt]))\2(?:ed|ing)", r"\1"),
        ],
        "pl": [
            (r"([^\W\d]{3,}[bdfłmnprstwxz])(?:y|ów|ami)", r"\1"),
            (r"([^\W\d]{3,}[gk])(?:i|ów|ami)", r"\1"),
            (r"([^\W\d]{3,}[bdfłmnprstwz])y", r"\1a"),
            (r"([^\W\d]{3,}[gk])(?:i|ami)", r"\1a"),
            (r"([^\W\d]{3,}(?:[jlż]|[crs]z))(?:e|ami)", r"\1"),
            (r"([^\W\d]{3,}(?:[cijlż]|[crs]z))(?:e|ami)", r"\1a"),
            (r"([^\W\d]{3,}(?:ow|n))[ae]", r"\1y"),
            (r"([^\W\d]{3,}[^aeiouy])k(?:i|ów|ami)", r"\1ek"),
        ],
    }.items()
}


@lru_cache(maxsize=4096)
def readings(word: str, language: str) -> Readings:
    """Every way to read `word`, a spelling with no gaps. There is always at least one."""
    if language == "en" and (plain := without_diacritics(word)) != word:
        # No English words differ only in accents, and the table has none.
        accents = _step(Reason.DIACRITICS, word, plain)
        return {
            root: [way | accents for way in ways] for root, ways in readings(plain, "en").items()
        }
    table = lexicon(language)
    found: dict[str, list[Steps]] = {}
    for root, steps in list(_look_up(word, table)) or _guess(word, language, table):
        found.setdefault(root, []).append(steps)
    if "'" in word and word not in _CONTRACTIONS:
        apostrophes = frozenset({(Reason.SIGN, word)})
        for root, ways in readings(word.replace("'", ""), language).items():
            found.setdefault(root, [way | apostrophes for way in ways])
    return found


def share_a_root(word: str, other: str, language: str) -> bool:
    return not readings(word, language).keys().isdisjoint(readings(other, language))


def unlikely_roots(word: str, language: str) -> set[str]:
    """The roots that `word` has by the grammar, but not by its use: czas for czasem."""
    table = lexicon(language)
    lemmas = (entry.lemma for entry in table.entries(word) if not entry.standing)
    return {root for lemma in lemmas for root, _ in _climb(lemma, NO_STEPS, table)}


def listed_standing(word: str, language: str) -> Standing:
    """The standing of just these letters, to which only diacritics may be added."""
    table = lexicon(language)
    noted, _ = table.notes(word)
    if meant := _meant(word, table):
        # Polish has so many cases that only they, and no headword, are rare enough to be slips.
        if language == "pl" and any(entry.form == entry.lemma for entry in meant):
            noted = max(noted, Standing.UNCOMMON)
        return max(noted, Standing(max(meant).standing))
    return noted if word.isascii() else min(noted, Standing.OBSCURE)


@lru_cache(maxsize=4096)
def standing(word: str, language: str) -> Standing:
    """How surely `word` is a word. One that is only a word with a safe ending is obscure."""
    if language == "en":
        word = without_diacritics(word)
    if word in _CONTRACTIONS:
        return Standing.COMMON
    itself = listed_standing(word, language)
    # Too many slips end in -ed or -ing for that to make a word of them.
    if "'" not in word and (itself or word.endswith(("ed", "ing"))):
        return itself
    roots = (root.removeprefix(_UNKNOWN) for root in readings(word, language))
    best = max(listed_standing(root, language) for root in roots)
    return best if "'" in word else min(best, Standing.OBSCURE)


def is_word(word: str, language: str) -> bool:
    """Whether the lower-case `word`, with or without its diacritics, is in ordinary use."""
    return standing(word, language) >= Standing.RARE


def has_forms(word: str, language: str) -> bool:
    """Whether the dictionary inflects `word`, as it does no English name."""
    return any(lexicon(language).entries(word))


def can_be(word: str, parts_of_speech: str) -> bool:
    """Whether an English word is a form of a verb ("v"), or of an adjective or adverb ("a")."""
    noted = "".join(lexicon("en").notes(text)[1] for text in spellings(word, "en"))
    return not set(parts_of_speech).isdisjoint(noted)


def spellings(word: str, language: str) -> set[str]:
    """`word` and all that it passes on the way to its roots: kotki, kotek, kot."""
    roots = readings(word, language)
    passed = (text for ways in roots.values() for way in ways for _, text in way)
    return {word, *passed, *(root.removeprefix(_UNKNOWN) for root in roots)}


def is_inflected(word: str, language: str) -> bool:
    """Whether `word` can be read as a form of another word."""
    roots = readings(word, language)
    return any((Reason.FORM, word) in way for ways in roots.values() for way in ways)


def _look_up(word: str, table: Lexicon) -> Iterator[tuple[str, Steps]]:
    for _, form, lemma in _meant(word, table):
        steps = _step(Reason.DIACRITICS, word, form) | _step(Reason.FORM, form, lemma)
        yield from _climb(lemma, steps, table)


@lru_cache(maxsize=4096)
def _meant(word: str, table: Lexicon) -> Sequence[Entry]:
    """The entries spelt as `word`, and the most familiar of any readier ones that add diacritics.

    So `zona` may be `żona`, though it is a rare word too, while `sad` is never `sąd`. And `noz` is
    `nóż`, not a case of `nózia`.
    """
    likely = (entry for entry in table.entries(word) if entry.standing)
    entries = sorted(likely, key=lambda entry: (-entry.standing, entry))
    exact = [entry for entry in entries if entry.form == word]
    bar = exact[0].standing if exact else Standing.UNKNOWN
    fuller = [each for each in entries if each.standing > bar and _adds_diacritics(each.form, word)]
    return exact + [entry for entry in fuller if entry.standing == fuller[0].standing]


def _adds_diacritics(form: str, word: str) -> bool:
    return word.isascii() or all(
        typed == meant or typed.isascii() for typed, meant in zip(word, form, strict=True)
    )


def _climb(lemma: str, steps: Steps, table: Lexicon) -> Iterator[tuple[str, Steps]]:
    origins = table.origins(lemma)
    if not origins:
        yield lemma, steps
    for reason, origin in origins:
        yield from _climb(origin, steps | {(reason, lemma)}, table)


def _guess(word: str, language: str, table: Lexicon) -> Iterator[tuple[str, Steps]]:
    """Readings of a word that is not in the table: itself, and itself less a safe ending."""
    yield _unknown(word, NO_STEPS)
    for pattern, template in _SAFE_ENDINGS[language]:
        if match := pattern.fullmatch(word):
            base, inflected = match.expand(template), frozenset({(Reason.FORM, word)})
            known = [(root, steps | inflected) for root, steps in _look_up(base, table)]
            yield from known or [_unknown(base, inflected)]


def _unknown(word: str, steps: Steps) -> tuple[str, Steps]:
    plain = without_diacritics(word)
    return _UNKNOWN + plain, steps | _step(Reason.DIACRITICS, word, plain)


def _step(reason: Reason, before: str, after: str) -> Steps:
    return NO_STEPS if before == after else frozenset({(reason, before)})
