"""The ways to read a whole answer: word by word or run together, with or without its article."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple, TypeAlias

from boardrules.words._reason import Reason
from boardrules.words._word import NO_STEPS, Readings, Steps, readings

Meaning: TypeAlias = tuple[str, ...]
"""A root for each word. Answers that share a meaning are one word."""

# Hyphens at either end are no gap: -5 is not 5.
_GAP = re.compile(r"(?<=[^ \-‐–—])([ \-‐–—]+)(?=[^ \-‐–—])")
_ARTICLE = re.compile(r"(a|an|the) (.+)")
# Ambiguous words multiply a phrase's meanings, so past this many the unlikely ones are dropped.
_MOST_MEANINGS = 32


class Parse(NamedTuple):
    """An answer cut into words."""

    words: tuple[Readings, ...]
    steps: Steps


@lru_cache(maxsize=4096)
def meanings(text: str, language: str) -> Mapping[Meaning, Parse]:
    """What the spelling `text` may mean, the likeliest first, and the parse behind each."""
    found: dict[Meaning, Parse] = {}
    for parse in _parses(text, language):
        for meaning in product(*_likely_roots(parse)):
            found.setdefault(meaning, parse)
    return found


def _parses(text: str, language: str) -> Iterator[Parse]:
    steps = NO_STEPS
    if language == "en" and (match := _ARTICLE.fullmatch(text)):
        # Not run together, or "a corn" would be an acorn.
        yield _word_by_word(_GAP.split(text), steps, language)
        steps, text = frozenset({(Reason.ARTICLE, match[1])}), match[2]
    if language == "pl" and text.startswith("pani "):
        # The feminine of a title, as in "pani doktor", is in the table as one word.
        yield Parse((readings(text, language),), steps)
    pieces = _GAP.split(text)
    yield _word_by_word(pieces, steps, language)
    words = pieces[::2]
    if len(words) > 1 and not _would_merge_numbers(words):
        gaps = {(Reason.SPACING, repr((list(map(len, words[:-1])), pieces[1::2])))}
        yield Parse((readings("".join(words), language),), steps | gaps)


def _word_by_word(pieces: list[str], steps: Steps, language: str) -> Parse:
    """`pieces` are words, with the gaps between them."""
    hyphens = {(Reason.SPACING, f"{at}{gap}") for at, gap in enumerate(pieces[1::2]) if gap != " "}
    return Parse(tuple(readings(word, language) for word in pieces[::2]), steps | hyphens)


def _would_merge_numbers(words: list[str]) -> bool:
    return any(left[-1].isdigit() and right[0].isdigit() for left, right in pairwise(words))


def _likely_roots(parse: Parse) -> Iterator[list[str]]:
    room = _MOST_MEANINGS
    for word in parse.words:
        roots = list(word)[:room]
        room //= len(roots)
        yield roots
