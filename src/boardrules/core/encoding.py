"""Moves as indexes and views as numbers, for learning agents."""

from typing import Generic, TypeVar

M = TypeVar("M")
V = TypeVar("V")


class Encoder(Generic[M, V]):
    """A game's fixed-size encoding for one number of players and one set of rules."""
