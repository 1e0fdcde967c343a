"""An answer's spelling: the form in which the rules compare it.

Saved games depend on this function, so its results must never change.
"""

import re
import unicodedata

from boardrules.core.errors import SetupError
from boardrules.core.phrases import describe, phrase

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
