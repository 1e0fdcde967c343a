"""The ways to read one word: each leads by some steps to the root of a family.

`kotki` is a form of `kotek`, which is a diminutive of the root `kot`. Two words are one if they
reach the same root, and the steps that they do not share are the reasons.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

from boardrules.words._lexicon import (
    Entry,
    Familiarity,
    Lexicon,
    Standing,
    lexicon,
    without_diacritics,
)
from boardrules.words._reason import Reason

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
    plain = without_diacritics(word)
    if "'" in plain and plain not in _CONTRACTIONS:
        apostrophes = frozenset({(Reason.SIGN, word)})
        for root, ways in readings(re.sub("['’ʼ]", "", word), language).items():
            found.setdefault(root, [way | apostrophes for way in ways])
    return found


def share_a_root(word: str, other: str, language: str) -> bool:
    return not readings(word, language).keys().isdisjoint(readings(other, language))


@lru_cache(maxsize=4096)
def standing(word: str, language: str) -> Standing:
    """How surely `word` is a word. One that is only a word less a safe ending is obscure."""
    table = lexicon(language)
    roots = readings(word, language)
    if not next(iter(roots)).startswith(_UNKNOWN):
        return Standing.REAL
    itself, *bases = (
        table.standing(root[1:]) if root.startswith(_UNKNOWN) else Standing.REAL for root in roots
    )
    best = max(bases, default=Standing.UNKNOWN)
    return max(itself, best if "'" in word else min(best, Standing.OBSCURE))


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
    for _, form, lemma in _meant(word, sorted(table.entries(word))):
        steps = _step(Reason.DIACRITICS, word, form) | _step(Reason.FORM, form, lemma)
        yield from _climb(lemma, steps, table)


def _meant(word: str, entries: list[Entry]) -> list[Entry]:
    """The entries spelt as `word`, and the most familiar of any readier ones that add diacritics.

    So `zona` may be `żona`, though it is a rare word too, while `sad` is never `sąd`. And `noz` is
    `nóż`, not a case of `nózia`.
    """
    exact = [entry for entry in entries if entry.form == word]
    bar = exact[0].familiarity if exact else Familiarity.UNKNOWN
    fuller = [
        entry for entry in entries if entry.familiarity < bar and _adds_diacritics(entry.form, word)
    ]
    return exact + [entry for entry in fuller if entry.familiarity == fuller[0].familiarity]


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
