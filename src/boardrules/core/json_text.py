"""JSON text, with limits on its size and depth."""

import json
import re
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from .errors import DataError
from .phrases import describe, phrase
from .values import Between

MOST_BYTES = 32 * 1024 * 1024
_MOST_DEPTH = 32

_INDENTS = Between(0, 32)
_HEAD = 64 * 1024
"""The bytes whose depth is measured. Deep nesting further on fits no type, and is refused too."""

# The closing quote is optional so that an unclosed string is scanned once, not once per quote.
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_DEPTH_CHANGE = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}


def write(data: object, indent: int | None) -> str:
    if indent is not None:
        indent = _INDENTS.check(indent, "indent")
    separators = (",", ":") if indent is None else None
    encoded = _utf8(json.dumps(data, ensure_ascii=False, indent=indent, separators=separators))
    # Refused now rather than when someone tries to open it.
    _check_size(encoded)
    _check_depth(encoded)
    return encoded.decode()


def read(text: str | bytes, load: Callable[[Any], Any] = lambda data: data) -> Any:
    """What `load` makes of the JSON in `text`."""
    if not isinstance(text, str | bytes | bytearray):
        raise DataError(f"JSON is read from str or bytes, not from {describe(text)}.")
    _check_size(text)
    try:
        decoded = text if isinstance(text, str) else text.decode(json.detect_encoding(text))
    except UnicodeDecodeError as error:
        message = phrase("This is not JSON: byte {byte} is not UTF-8 text.", byte=error.start)
        raise DataError(message, code="not_json") from None
    encoded = _utf8(decoded)
    _check_size(encoded)
    _check_depth(encoded)
    # Looking for repeated keys is slow, so in a long text junk is refused first.
    is_short = len(encoded) <= _HEAD
    if is_short:
        _parsed(decoded, _refuse_repeats)
    loaded = load(_parsed(decoded))
    if not is_short:
        _parsed(decoded, _refuse_repeats)
    return loaded


def _parsed(text: str, object_hook: Callable[[Any], object] | None = None) -> Any:
    try:
        return json.loads(text.removeprefix("\ufeff"), object_pairs_hook=object_hook)
    except DataError:
        raise
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as error:
        message = phrase("This is not JSON. {problem}.", problem=str(error))
        raise DataError(message, code="not_json") from None
    except ValueError:
        message = phrase("The JSON holds a number that is too long.")
        raise DataError(message, code="not_json") from None


def _utf8(text: str) -> bytes:
    # For half a character, Python's escape is also JSON's.
    return text.encode(errors="backslashreplace")


def _check_size(text: str | bytes | bytearray) -> None:
    if len(text) > MOST_BYTES:
        message = phrase("The JSON is too large: the limit is {limit} MB.")
        raise DataError(message.given(limit=MOST_BYTES // 2**20), code="too_large")


def _check_depth(encoded: bytes) -> None:
    brackets = _STRING.sub(b"", encoded[:_HEAD]).translate(None, _NOT_BRACKETS)
    if _MOST_DEPTH + 1 in accumulate(map(_DEPTH_CHANGE.__getitem__, brackets)):
        raise _too_deep()


def _too_deep() -> DataError:
    message = phrase("The JSON is nested too deeply: the limit is {limit} levels.")
    return DataError(message.given(limit=_MOST_DEPTH), code="too_deep")


def _refuse_repeats(pairs: list[tuple[str, object]]) -> None:
    keys: set[str] = set()
    for key, _ in pairs:
        if key in keys:
            message = phrase("The key {key} appears twice in one object.", key=describe(key))
            raise DataError(message, code="repeated_key")
        keys.add(key)
