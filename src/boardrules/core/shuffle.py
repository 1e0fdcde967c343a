"""Seeds, and shuffles that mean the same on every platform and in every release."""

import hashlib
import os
import struct
from collections.abc import Iterable
from itertools import count
from operator import mod
from typing import TypeVar

from .errors import SetupError
from .phrases import describe, phrase
from .values import as_int

T = TypeVar("T")

SEED_BYTES = 32
SEEDS = 2 ** (8 * SEED_BYTES)
_WORDS = 2**64


def random_seed() -> int:
    """A secret seed from the operating system, too large to find by trying them all."""
    return int.from_bytes(os.urandom(SEED_BYTES))


def check_seed(seed: object) -> int:
    number = seed if type(seed) is int else as_int(seed)
    if number is None or not 0 <= number < SEEDS:
        raise SetupError(
            phrase(
                "The seed must be a whole number from 0 to 2**256 - 1, not {given}.",
                given=describe(seed),
            ),
            code="bad_seed",
        )
    return number


def derived_seed(seed: int, purpose: str) -> int:
    """Another seed, which tells nothing about `seed` or about those for other purposes."""
    key = b"seed" + seed.to_bytes(SEED_BYTES) + purpose.encode()
    return int.from_bytes(hashlib.shake_256(key).digest(SEED_BYTES))


def shuffled(items: Iterable[T], seed: int, purpose: str, *, first: int | None = None) -> list[T]:
    """`items` in an order that depends only on `seed` and `purpose`, every order equally likely.

    Give each shuffle of a game its own `purpose`. `first` stops after that many items.

    >>> shuffled("abcde", 7, "deal")
    ['b', 'd', 'e', 'a', 'c']
    """
    if not isinstance(items, Iterable) or not isinstance(purpose, str):
        raise SetupError("shuffled takes a list of items, a seed and a purpose, which is text.")
    if first is not None and as_int(first) is None:
        raise SetupError(f"first must be a whole number, not {describe(first)}.")
    pool = list(items)
    size = len(pool)
    choices = range(size, 0 if first is None else max(size - first, 0), -1)
    words = _fair_words(
        check_seed(seed).to_bytes(SEED_BYTES) + purpose.encode(errors="surrogatepass"), choices
    )
    return list(map(pool.pop, map(mod, words, choices)))


def _fair_words(key: bytes, choices: range) -> tuple[int, ...]:
    """A 64-bit word for each number of choices, whose remainder by that number has no bias."""
    attempts = count()
    while True:
        stream = hashlib.shake_256(key + next(attempts).to_bytes(4)).digest(8 * len(choices))
        words = struct.unpack(f"<{len(choices)}Q", stream)
        # Only a word close to 2**64 can be unfair, so a search of the bytes nearly always decides.
        if b"\xff\xff\xff\xff" not in stream or all(map(_is_fair, words, choices)):
            return words


def _is_fair(word: int, choices: int) -> bool:
    return word < _WORDS - _WORDS % choices
