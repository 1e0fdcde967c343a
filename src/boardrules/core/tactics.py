"""What a game tells the bots about playing it well."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Generic, TypeVar

from attrs import frozen

S = TypeVar("S")
M = TypeVar("M")
V = TypeVar("V")


@frozen(kw_only=True)
class Tactics(Generic[S, M, V]):
    """A game's knowledge of good play."""

    greedy: Callable[[V, Sequence[M], Random], M]
