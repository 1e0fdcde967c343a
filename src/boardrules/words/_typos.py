"""When one word is a misspelling of another.

The dictionary is not searched for what was meant. A word is only ever mended towards another
answer, and only if it is not a word itself, so beer and bear stay apart.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from boardrules.words import _slips
from boardrules.words._lexicon import Standing
from boardrules.words._reason import Reason
from boardrules.words._slips import Mending, mendings, outlines
from boardrules.words._word import share_a_root, spellings, standing

# What the slips may cost in a word of each length: one likely slip in a word of three letters, any
# one slip in a word of six, and two from seven on.
_BUDGETS = (0, 0, _slips.BY_EAR, _slips.NEAR, 12, 13, 16, 19, 20, 21, 22, 26)
_SOUNDS_THE_SAME = 6
# How much further a doubt reaches than a verdict.
_DOUBT = 6
# Letters, of which an inner one may have been missed for the key beside it. Numbers have no typos.
_MENDABLE = re.compile(r"[^\W\d_](?:[^\W\d_]|'){1,24}|[^\W\d_]{1,12}[\d;][^\W\d_]{2,12}")
_HELD_KEY = re.compile(r"(.)\1{2,}")
_LIKELIEST_SLIPS = {
    "en": (),
    "pl": (("u", "ó"), ("ó", "u"), ("rz", "ż"), ("ż", "rz"), ("ch", "h"), ("h", "ch")),
}


class Typo(NamedTuple):
    """How to read two words as one: as the mended words `first` and `second`."""

    cost: int
    reasons: frozenset[Reason]
    first: str
    second: str


@lru_cache(maxsize=4096)
def typo_keys(word: str, language: str) -> frozenset[str]:
    """Two words can be a slip apart only if they share one of these."""
    if not _MENDABLE.fullmatch(word):
        return frozenset()
    return frozenset().union(*map(outlines, {text[:8] for text in spellings(word, language)}))


@lru_cache(maxsize=4096)
def typo(first: str, second: str, language: str) -> Typo | None:
    """How two words with no root in common are one, if either or both are misspelt."""
    if (standing(first, language), first) > (standing(second, language), second):
        turned = typo(second, first, language)
        return turned and turned._replace(first=turned.second, second=turned.first)
    if standing(first, language) is Standing.REAL:
        return None
    if typo_keys(first, language).isdisjoint(typo_keys(second, language)):
        return None
    if standing(second, language) is Standing.UNKNOWN:
        return _between_unknown_words(first, second, language)
    return misspelling(first, second, language)


def misspelling(typed: str, meant: str, language: str) -> Typo | None:
    """How `typed`, which is no real word, is a misspelling of `meant` or of one of its forms."""
    if standing(typed, language) is Standing.OBSCURE:
        if standing(meant, language) is Standing.OBSCURE:
            return None
        most = _SOUNDS_THE_SAME
    else:
        most = _BUDGETS[-1]
    typed = _HELD_KEY.sub(r"\1\1", typed)
    found = [
        mending
        for form in spellings(meant, language)
        for mending in mendings(typed, form, language, min(most, _budget(typed, form)))
    ]
    for mending in sorted(found):
        if share_a_root(mending.word, meant, language):
            if _has_likelier_meaning(typed, mending, language):
                return None
            return Typo(mending.cost, _reasons(mending), mending.word, meant)
    return None


def might_be_typo(first: str, second: str, language: str) -> bool:
    """Whether two words are close enough to ask the table, though they may both be words."""
    if typo_keys(first, language).isdisjoint(typo_keys(second, language)):
        return False
    typed, meant = sorted((first, second), key=lambda word: (standing(word, language), word))
    shortest = min(len(typed), len(meant))
    if standing(typed, language) is not Standing.REAL:
        budget = _budget(typed, meant) + _DOUBT
    else:
        budget = _SOUNDS_THE_SAME if shortest < 4 else _slips.NEAR if shortest < 5 else _slips.ADDED
    return _whole(typed, meant, language, budget) is not None


def _budget(typed: str, meant: str) -> int:
    return _BUDGETS[min(len(meant), len(typed) + 1, len(_BUDGETS) - 1)]


def _whole(typed: str, meant: str, language: str, budget: int) -> Mending | None:
    found = mendings(typed, meant, language, budget)
    return next((mending for mending in found if mending.word == meant), None)


def _reasons(mending: Mending) -> frozenset[Reason]:
    return frozenset(slip.reason for slip in mending.slips) or frozenset({Reason.TYPO})


def _has_likelier_meaning(typed: str, mending: Mending, language: str) -> bool:
    """Whether `typed` is nearer to another word: gura is góra and not kura, Icelnad not Ireland."""
    return mending.cost > _SOUNDS_THE_SAME and any(
        standing(rival, language) is Standing.REAL
        and not share_a_root(rival, mending.word, language)
        for rival in _nearer_spellings(typed, mending, language)
    )


def _nearer_spellings(typed: str, mending: Mending, language: str) -> Iterator[str]:
    if len(mending.slips) > 1:
        # An unlikely slip explains a word no better than two likely ones do.
        yield from (slip.mend(typed) for slip in mending.slips if slip.cost + 7 <= mending.cost)
    for doubled in re.finditer(r"(.)\1", typed):
        yield typed[: doubled.start()] + typed[doubled.start() + 1 :]
    for wrong, right in _LIKELIEST_SLIPS[language]:
        if wrong in typed:
            yield typed.replace(wrong, right, 1)


def _between_unknown_words(first: str, second: str, language: str) -> Typo | None:
    """Two misspellings of one word, or two spellings of a name that the dictionary lacks."""
    length = min(len(first), len(second))
    mending = _whole(first, second, language, 2 * min(_budget(first, second), _slips.ADDED))
    if mending is None:
        return None
    if mending.cost <= (_slips.ADDED if length > 6 else _slips.SWAPPED if length > 4 else 0):
        return Typo(mending.cost, _reasons(mending), second, second)
    for word in (slip.mend(first) for slip in mending.slips):
        if standing(word, language) is Standing.REAL:
            one, other = misspelling(first, word, language), misspelling(second, word, language)
            if one and other:
                return Typo(one.cost + other.cost, one.reasons | other.reasons, word, word)
    return None
