"""What may be written in a field."""

import re

LONGEST_ANSWER = 100

_LINE_BREAK = re.compile("[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def is_one_line(text: str) -> bool:
    return not _LINE_BREAK.search(text)


def is_unicode(text: str) -> bool:
    """False for half an emoji, which JavaScript makes by cutting text and no file can hold."""
    return not _HALF_CHARACTER.search(text)


def answer_fault(text: str, longest: int = LONGEST_ANSWER) -> str | None:
    """What is wrong with `text`, as the end of a sentence about it."""
    if len(text) > longest:
        return f"has {len(text)} characters, and the limit is {longest}"
    if not is_one_line(text):
        return "must be on one line"
    if not is_unicode(text):
        return "has a broken character"
    return None
