"""What may be written in a field: one line of whole characters, up to a limit."""

import re
from enum import Enum, auto
from typing import Final

from boardrules.core.errors import SetupError
from boardrules.core.phrases import Phrase, phrase, plural

LONGEST_ANSWER: Final = 100
LONGEST_SPELLING: Final = 18 * LONGEST_ANSWER
"""Normalising can turn one character into as many as 18."""

_LINE_BREAK = re.compile("[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
# JavaScript makes half an emoji when it cuts text, and no file can hold one.
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class Fault(Enum):
    TOO_LONG = auto()
    NOT_ONE_LINE = auto()
    BROKEN = auto()


def fault_in(text: str, longest: int = LONGEST_ANSWER) -> Fault | None:
    if len(text) > longest:
        return Fault.TOO_LONG
    if text.isprintable():
        return None
    if _LINE_BREAK.search(text):
        return Fault.NOT_ONE_LINE
    if _HALF_CHARACTER.search(text):
        return Fault.BROKEN
    return None


def checked_text(text: str, what: Phrase, longest: int = LONGEST_ANSWER) -> str:
    """`text` without its outer white space, or a SetupError that calls it `what`."""
    text = str.strip(text)  # which also gives plain text for a member of a str-Enum
    fault = fault_in(text, longest)
    if fault is None:
        return text
    code, message = _COMPLAINTS[fault]
    message = message.given(what=what.given(text=text), length=len(text), limit=longest)
    raise SetupError(message.given(text=text[:longest]), code=code)


_COMPLAINTS = {
    Fault.TOO_LONG: (
        "text_too_long",
        plural(
            "{what} has {length} character, and the limit is {limit}.",
            "{what} has {length} characters, and the limit is {limit}.",
            "length",
        ),
    ),
    Fault.NOT_ONE_LINE: ("text_not_one_line", phrase("{what} must be on one line.")),
    Fault.BROKEN: ("text_broken", phrase("{what} has a broken character.")),
}
