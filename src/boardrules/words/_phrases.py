"""The ways to read a whole answer aloud: word by word or run together, and with no decoration."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple, TypeAlias

from ._grammar import (
    AND,
    ARTICLES,
    Words,
    in_digits,
    leading_preposition,
    other_orders,
    without_opening,
    without_small_words,
)
from ._lexicon import NO_STEPS, Steps, readings
from ._spelling import Reason, with_plain_apostrophes

Meaning: TypeAlias = tuple[str, ...]
"""A root for each word. Answers that share a meaning are one word, if their prepositions agree."""

# Fixed ranges, not Unicode categories, so that Python versions agree.
_PICTURES = "©®•‣⁃\u20e3\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
_DASHES = r"\-‐‑‒–—―−"
_MONTHS = (
    "stycz|lut|mar[cz]|kwie[tc]|maja?$|czerw[ci]|lip[ci]|sierp[ni]|wrze[sś]|pa[zź]dz|listop|grud"
)

_SMILEY = r"[:;=]['\-^]?(?:[()\[\]|/\\*>]+|(?:d+|p+|o|3|s|x)(?!\w))|</?3+(?!\d)|\^[_.\-]?\^|-[_.]-"
# Letters are a smiley only when they stand alone.
_LETTER_SMILEY = r"(?<![^ ])(?:xd+|o[_.]o|t_t|uwu)(?![^ ])"
_ANYWHERE = re.compile(rf"^\d\u20e3|[{_PICTURES}]|{_SMILEY}|{_LETTER_SMILEY}")
# "3. maja" is a date, and 1.5 is a number.
_NUMBERING = re.compile(
    rf"(?:[(#]?\d\d?(?:[.):]+| [{_DASHES}] )|[a-d]\)|#\d ) ?(?![\d ]|{_MONTHS})"
)
# Before a digit, a dash is a minus and < is "less than".
_BEFORE = re.compile(rf"(?:[ *_~^=|/\\()\[\]{{}}.,;:!?\"'„“”«»#]|\+ |[<>{_DASHES}](?!\d))*")
_AFTER = " *_~^=|/\\<>()[]{}.,;:!?\"'„“”«»-‐‑‒–—―−"
# After a number or a letter or two, a sign is part of a grade or a blood group.
_SIGNED = re.compile(rf"((?:\d|\b[a-z]|\b(?:ab|[ab0]?b?rh))) ?([=*+{_DASHES}]+)$")
NO_ANSWER = re.compile(rf"[{_DASHES}_/\\ .]+")  # A dash or a line, typed for "no answer".

# Twice the longest answer. Longer text matches by spelling only, and stays out of the caches.
_LONGEST = 200
# Hyphens at either end are no gap (-5 is not 5), and nor is the point in 1.5.
_GAP = re.compile(r"(?<=.)((?:[ \-‐–—_*;!?()\"„“”«»]|: |(?<!\d)[.,/]|[.,/](?!\d))+)(?=[^-])")
_SIGN_FOR_AND = {
    "en": re.compile(r"(?<=\w)(?: ?[&+] ?|[ \-]'?n'?[ \-]|'n' ?)(?=\w)"),
    "pl": re.compile(r"(?<=\w)(?: ?[&+] ?| oraz | and | n |'n' ?)(?=\w)"),
}
_THOUSANDS = re.compile(r"(?<=\d)[, ](?=000\b)")
_DIGITS_BESIDE_A_WORD = re.compile(
    r"(?<=\d)(?=[^\W\d]{2})(?!(?:st|nd|rd|th)\b)|(?<=[^\W\d]{2})(?=\d+\b)"
)
# Ambiguous words multiply a phrase's meanings, so past this many the unlikely ones are dropped.
_MOST_MEANINGS = 32


class Parse(NamedTuple):
    """An answer cut into words."""

    words: Words
    steps: Steps
    preposition: str = ""
    """The preposition that was taken off the front."""
    parts: Words = ()
    """The words that were run together to make its only word."""

    def agrees_with(self, other: "Parse") -> bool:
        """A bare noun agrees with any preposition, and a preposition with no other."""
        return len({self.preposition, other.preposition} - {""}) < 2

    def changed(self, words: Words, reason: Reason) -> "Parse":
        return Parse(words, self.steps | {(reason, " ".join(self.words))}, self.preposition)


def parses(text: str, language: str) -> tuple[Parse, ...]:
    """Every way to cut the spelling `text` into words, the most literal first."""
    return _parses(text, language) if 0 < len(text) <= _LONGEST else ()


def meanings(text: str, language: str) -> Mapping[Meaning, Parse]:
    """What the spelling `text` may mean, the likeliest first, and the parse behind each."""
    return _meanings(text, language) if 0 < len(text) <= _LONGEST else {}


@lru_cache(maxsize=4096)
def _meanings(text: str, language: str) -> Mapping[Meaning, Parse]:
    found: dict[Meaning, Parse] = {}
    for parse in _parses(text, language):
        for meaning in product(*_likely_roots(parse, language)):
            found.setdefault(meaning, parse)
    return found


def _likely_roots(parse: Parse, language: str) -> Iterator[list[str]]:
    room = _MOST_MEANINGS
    for word in parse.words:
        roots = list(readings(word, language))[:room]
        room //= len(roots)
        yield roots


@lru_cache(maxsize=4096)
def _parses(text: str, language: str) -> tuple[Parse, ...]:
    found: dict[Words, Parse] = {}
    for parse in _every_parse(text, language):
        found.setdefault(parse.words, parse)
    return tuple(found.values())


def _every_parse(text: str, language: str) -> Iterator[Parse]:
    if text.isalpha():
        yield from _with_numbers(Parse((text,), NO_STEPS), language)
        return
    text, steps = _as_read_aloud(text, language)
    yield from _cut_into_words(text, steps, language)
    if (point := without_opening(text, language)) != text:
        steps |= {(Reason.SMALL_WORD, text.removesuffix(point))}
        yield from _cut_into_words(point, steps, language)


def _cut_into_words(text: str, steps: Steps, language: str) -> Iterator[Parse]:
    pieces = _GAP.split(text)
    gaps = {(Reason.SPACING, f"{at}{gap}") for at, gap in enumerate(pieces[1::2]) if gap != " "}
    whole = Parse(tuple(filter(None, pieces[::2])), steps | gaps)
    if language == "pl" and text.startswith("pani "):
        # The feminine of a title, as in "pani doktor", is in the table as one word.
        yield Parse((text,), steps)
    yield from _with_or_without_small_words(whole, language)
    preposition, rest = leading_preposition(whole.words, language)
    # A hyphen makes it a prefix, as in in-laws.
    if preposition and pieces[1] == " ":
        reason = Reason.SMALL_WORD if preposition == "to" else Reason.PREPOSITION
        bare = Parse(rest, whole.steps | {(reason, preposition)}, preposition)
        yield from _with_or_without_small_words(bare, language)
    if len(pieces) == 3 and pieces[1].strip() in (",", "/"):
        yield whole.changed(whole.words[::-1], Reason.ORDER)
    if "," in text and len(whole.words) > 2:
        items = re.split(f", {AND[language]} |, ?| {AND[language]} ", text)
        yield whole.changed(("<list>", *sorted(items)), Reason.ORDER)


def _as_read_aloud(text: str, language: str) -> tuple[str, Steps]:
    steps = set()
    if (plain := with_plain_apostrophes(text)) != text:
        steps.add((Reason.SIGN, text))
        text = plain
    if (bare := _undecorated(text)) != text:
        steps.add((Reason.DECORATION, text.replace(bare, "")))
    for reason, pattern, replacement in (
        (Reason.SIGN, _SIGN_FOR_AND[language], f" {AND[language]} "),
        (Reason.NUMBER, _THOUSANDS, ""),
        (Reason.SPACING, _DIGITS_BESIDE_A_WORD, " "),
    ):
        if signs := pattern.findall(bare):
            steps.add((reason, repr(signs)))
            bare = pattern.sub(replacement, bare)
    return bare, frozenset(steps)


def _undecorated(text: str) -> str:
    """The spelling `text` with no decoration, unless decoration is all that it has."""
    bare = " ".join(_ANYWHERE.sub(" ", text).split())
    is_starred = bare.startswith("*")
    bare = bare.lstrip("*_ ")
    if numbering := _NUMBERING.match(bare):
        bare = bare[numbering.end() :] or bare
    bare = _BEFORE.sub("", bare, count=1)
    if not is_starred and (signed := _SIGNED.search(bare)):
        return bare[: signed.end(1)] + re.sub(f"[{_DASHES}]", "-", signed[2])
    return bare.rstrip(_AFTER) or text


def _with_or_without_small_words(parse: Parse, language: str) -> Iterator[Parse]:
    words = parse.words
    # Without its "to", "to school" would match "from school". It comes off as a preposition.
    kept = words[:1] if words[0] == "to" and len(words) > 1 else ()
    main_words, dropped = without_small_words(words[len(kept) :], language)
    short = parse._replace(words=kept + main_words, steps=parse.steps | dropped)
    if dropped:
        yield parse
        # An article is not run on, or "a corn" would be an acorn.
        if language != "en" or words[0] not in ARTICLES or max(map(len, words)) == 1:
            yield from _run_together(parse)
        elif len(dropped) > 1:
            yield from _run_together(parse.changed(words[1:], Reason.ARTICLE))
    for numbered in _with_numbers(short, language):
        yield numbered
        yield from _run_together(numbered)
    had_small_word = len(words) > 2 and words[1] not in short.words
    for reordered in other_orders(short.words, language, had_small_word=had_small_word):
        yield short.changed(reordered, Reason.ORDER)


def _with_numbers(parse: Parse, language: str) -> Iterator[Parse]:
    yield parse
    for words in in_digits(parse.words, language):
        yield parse.changed(words, Reason.NUMBER)


def _run_together(parse: Parse) -> Iterator[Parse]:
    words = parse.words
    merges_numbers = any(one[-1].isdigit() and other[0].isdigit() for one, other in pairwise(words))
    if len(words) > 1 and not merges_numbers:
        gaps = {(Reason.SPACING, repr(list(map(len, words[:-1]))))}
        yield Parse(("".join(words),), parse.steps | gaps, parse.preposition, words)
