"""Well-formed moves that may or may not be legal, chosen to lie close to those that are."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import Any

from boardrules.core.encoding import Encoder
from boardrules.core.errors import IllegalMove, SetupError
from boardrules.core.game import AnyGame
from boardrules.testing._making.values import Maker, Unmakeable, leaves

_ENCODED_PER_KIND = 40
_MOST_ACTIONS_READ = 20_000


def move_classes(game: AnyGame) -> list[type]:
    return list(game.move_tags.values()) or [game.move_type]


def by_kind(moves: Sequence[Any]) -> list[list[Any]]:
    kinds: dict[type, list[Any]] = {}
    for move in moves:
        kinds.setdefault(type(move), []).append(move)
    return list(kinds.values())


def made_up_moves(game: AnyGame, listed: Sequence[Any], maker: Maker, rng: Random) -> Iterator[Any]:
    """A move of each kind and as many altered listed moves, less those that cannot be built."""
    for cls in move_classes(game):
        with suppress(Unmakeable):
            yield maker.value(cls)
        if listed:
            with suppress(Unmakeable):
                yield maker.altered(rng.choice(rng.choice(by_kind(listed))))


@lru_cache(maxsize=32)
def encoder_of(game: AnyGame, players: int, rules: Any) -> Encoder[Any, Any] | None:
    if game.encoder is None or rules is None:
        return None
    try:
        return game.encoder(players, rules)
    except SetupError:
        return None


class Catalogue:
    """The moves that an encoder names. Made-up moves would seldom hit on one with many parts."""

    def __init__(self, encoder: Encoder[Any, Any] | None, view: Any) -> None:
        moves = []
        for index in range(min(encoder.action_count, _MOST_ACTIONS_READ) if encoder else 0):
            with suppress(IllegalMove):
                assert encoder
                moves.append(encoder.decode_move(index, view))
        self._kinds = [[(move, _parts(move)) for move in kind] for kind in by_kind(moves)]

    def nearest(self, listed: Sequence[Any], rng: Random) -> Iterator[Any]:
        """Of each kind, those with the fewest parts that no listed move has."""
        familiar = set(leaves(tuple(listed)))
        for kind in self._kinds:
            ranks = [len(parts - familiar) + rng.random() for _, parts in kind]
            for place in sorted(range(len(kind)), key=ranks.__getitem__)[:_ENCODED_PER_KIND]:
                yield kind[place][0]


@lru_cache(maxsize=_MOST_ACTIONS_READ)
def _parts(move: Any) -> frozenset[Any]:
    return frozenset(leaves(move))
