"""JSON text, with limits on its size and depth."""

import json
import re
from itertools import accumulate
from typing import Any

from boardrules.core.errors import DataError
from boardrules.core.wording.text import describe

MOST_BYTES = 32 * 1024 * 1024
MOST_DEPTH = 32

# The closing quote is optional so that an unclosed string is scanned once, not once per quote.
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_DEPTH_CHANGE = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}


def write(data: object, indent: int | None) -> str:
    separators = (",", ":") if indent is None else None
    encoded = _utf8(json.dumps(data, ensure_ascii=False, indent=indent, separators=separators))
    # Refused now rather than when someone tries to open it.
    _check_size(encoded)
    return encoded.decode()


def read(text: str | bytes) -> Any:
    if not isinstance(text, str | bytes | bytearray):
        raise DataError(f"JSON is read from str or bytes, not from {describe(text)}.")
    _check_size(text)
    try:
        decoded = text if isinstance(text, str) else text.decode(json.detect_encoding(text))
    except UnicodeDecodeError as error:
        raise DataError(f"This is not JSON: byte {error.start} is not UTF-8 text.") from None
    encoded = _utf8(decoded)
    _check_size(encoded)
    _check_depth(encoded)
    try:
        return json.loads(decoded.removeprefix("\ufeff"), object_pairs_hook=_object)
    except DataError:
        raise
    except json.JSONDecodeError as error:
        raise DataError(f"This is not JSON. {error}.") from None
    except ValueError:
        raise DataError("The JSON holds a number that is too long.") from None


def _utf8(text: str) -> bytes:
    # For half a character, Python's escape is also JSON's.
    return text.encode(errors="backslashreplace")


def _check_size(text: str | bytes | bytearray) -> None:
    if len(text) > MOST_BYTES:
        raise DataError(f"The JSON is too large: the limit is {MOST_BYTES // 2**20} MB.")


def _check_depth(encoded: bytes) -> None:
    brackets = _STRING.sub(b"", encoded).translate(None, _NOT_BRACKETS)
    if MOST_DEPTH + 1 in accumulate(map(_DEPTH_CHANGE.__getitem__, brackets)):
        raise DataError(f"The JSON is nested too deeply: the limit is {MOST_DEPTH} levels.")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise DataError(f"The key {describe(key)} appears twice in one object.")
        fields[key] = value
    return fields
