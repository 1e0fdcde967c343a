"""Small helpers for messages, and for showing people's text safely."""

import difflib
import re
from collections.abc import Iterable

# Controls, line breaks, direction overrides, and what XML and UTF-8 cannot hold.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
_LONGEST_QUOTE = 60


def printable(text: str) -> str:
    """`text` with whatever could steer a terminal or break a page written as an escape."""
    return re.sub(_UNSAFE, lambda found: ascii(found[0])[1:-1], text)


def describe(value: object) -> str:
    """A short, safe name for any value, for an error message."""
    if isinstance(value, str):
        more = "…" if len(value) > _LONGEST_QUOTE else ""
        return f'"{printable(value[:_LONGEST_QUOTE])}{more}"'
    if isinstance(value, int) and abs(value) > 10**20:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return repr(value)
    kind = type(value)
    owner = kind.__module__.removeprefix("boardrules.").partition(".")[0]
    prefix = "" if owner in ("builtins", "core", "__main__") else f"{owner}."
    return f"a value of type {prefix}{kind.__name__}"


def listing(items: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    *most, final = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    """`1 moon`, `2 moons`."""
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


def suggestion(word: str, choices: Iterable[str]) -> str:
    """` Did you mean "mars"?`, or nothing when no choice is near."""
    near = difflib.get_close_matches(word[:_LONGEST_QUOTE].lower(), list(choices), n=1)
    return f' Did you mean "{near[0]}"?' if near else ""
