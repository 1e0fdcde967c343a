"""An answer's spelling, and the reasons for which two spellings can be one word.

The rules compare answers by `spelling`. Saved games depend on it, so its results must never change.
"""

import re
import unicodedata
from enum import StrEnum

from boardrules.core.errors import SetupError
from boardrules.core.phrases import Phrase, describe, phrase

# Normalising can make an answer of 100 characters 1,800 long, and that is spelt again in a verdict.
_LONGEST_TEXT = 30_000
# Normalising sorts a run of accents in quadratic time, and any plain character ends such a run.
_LONGEST_RUN = 1_000
_RUN = re.compile("[^ -~]+")

# Fixed lists, not Unicode categories, so that Python versions agree.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f"
    "\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_TRIMMED = " .,;:!?…\"'`‘’‚‛“”„‟«»‹›ʼ「」『』〝〞〟"
# Normalising turns ´ into a space and an accent.
_APOSTROPHE = re.compile("[`‘’‛ʼʻʹ′]|(?:^| )\u0301")


def spelling(answer: str) -> str:
    """`answer` case-folded, in NFKC, with no invisible characters or outer punctuation.

    A spelling is its own spelling, and a blank answer's is empty. Text far too long to be an answer
    raises `SetupError`: over 30,000 characters, or over 1,000 in a row that are not ASCII.

    >>> spelling("  Hot   Dog! ")
    'hot dog'
    """
    answer = _checked(answer)
    # One pass can expose more to do, as when folding leaves a letter and an accent to compose.
    while (tidier := _tidy(answer)) != answer:
        answer = tidier
    return answer


def with_plain_apostrophes(text: str) -> str:
    """The spelling `text` as it would be had its apostrophes been typed as '."""
    return _APOSTROPHE.sub("'", text).strip(_TRIMMED) or text


def _checked(answer: object) -> str:
    if not isinstance(answer, str):
        raise SetupError(f"A word must be text, not {describe(answer)}.")
    text = str.__str__(answer)
    if len(text) > _LONGEST_RUN and (
        len(text) > _LONGEST_TEXT or any(len(run) > _LONGEST_RUN for run in _RUN.findall(text))
    ):
        raise SetupError(phrase("This text is far too long to be an answer."), code="text_too_long")
    return text


def _tidy(text: str) -> str:
    folded = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split()).strip(_TRIMMED)


class Reason(StrEnum):
    """One way in which two answers differ and yet are one word. `say` gives it in words."""

    SPELLING = "spelling"
    """Only in case, outer punctuation and the like: Kot!, kot. Never given with another reason."""
    FORM = "form"
    """By inflection: cukierek, cukierki."""
    DIMINUTIVE = "diminutive"
    """As a word and its diminutive, or as two diminutives of it: kwiat, kwiatek."""
    FEMININE = "feminine"
    """As masculine and feminine: nauczyciel, nauczycielka."""
    DIACRITICS = "diacritics"
    """By being typed without diacritics: żółw, zolw."""
    SPACING = "spacing"
    """In hyphens or spaces: hot dog, hot-dog, hotdog."""
    ARTICLE = "article"
    """By an English article: the moon, moon; walk the dog, walk a dog."""
    TYPO = "typo"
    """By a slip of the finger in something that is not a word: zerbra, zebra."""
    SOUND = "sound"
    """By being misspelt as it sounds: rurza, róża; elefant, elephant."""
    VARIANT = "variant"
    """As two spellings in use: colour, color; chipsy, czipsy."""
    SMALL_WORD = "small_word"
    """By a possessive, "to", or how a sentence opens: your home, home; it is cold, cold."""
    PREPOSITION = "preposition"
    """As a bare noun and its prepositional phrase: mięso, z mięsem."""
    SIGN = "sign"
    """In apostrophes, or by a sign for "and": don't, dont; fish & chips, fish and chips."""
    NUMBER = "number"
    """As digits and words: 7 dwarfs, seven dwarfs."""
    ORDER = "order"
    """In an order of words that keeps the meaning: ogórek kiszony, kiszony ogórek."""
    DECORATION = "decoration"
    """By emoji, smileys, asterisks or numbering: 1. *kot* :), kot."""

    def _phrase(self) -> Phrase:
        return _PHRASES[self]


_PHRASES = {
    Reason.SPELLING: phrase("the same spelling"),
    Reason.FORM: phrase("another form of the word"),
    Reason.DIMINUTIVE: phrase("a diminutive"),
    Reason.FEMININE: phrase("a feminine form"),
    Reason.DIACRITICS: phrase("missing diacritics"),
    Reason.SPACING: phrase("spaces or hyphens"),
    Reason.ARTICLE: phrase("an article"),
    Reason.TYPO: phrase("a typo"),
    Reason.SOUND: phrase("spelling by ear"),
    Reason.VARIANT: phrase("another accepted spelling"),
    Reason.SMALL_WORD: phrase("a small word"),
    Reason.PREPOSITION: phrase("a preposition"),
    Reason.SIGN: phrase("an apostrophe or a sign"),
    Reason.NUMBER: phrase("a number in digits"),
    Reason.ORDER: phrase("another word order"),
    Reason.DECORATION: phrase("decoration"),
}
