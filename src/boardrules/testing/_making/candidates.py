"""Well-formed moves that may or may not be legal, chosen to lie close to those that are."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import Any, TypeAlias

from boardrules.core.encoding import Encoder
from boardrules.core.errors import IllegalMove, SetupError
from boardrules.core.game import AnyGame
from boardrules.core.record import seats_for
from boardrules.testing._examples import Maker, Unmakeable, leaves

Play: TypeAlias = tuple[int, Any]
"""A seat and its move."""

_SEATS_TRIED = 4
_SAMPLES = 50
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


def may_be_unlisted(game: AnyGame, move: Any) -> bool:
    return game.is_free_move(move) or game.is_out_of_turn(move)


def has_seat(game: AnyGame, state: Any, seat: int, move: Any) -> bool:
    """Whether `seat` is at the table, or is the newcomer that `move` would bring to it."""
    return seat < seats_for(game, len(game.score(state)), seat, move)


def out_of_turn_plays(game: AnyGame, state: Any, rng: Random) -> Iterator[Play]:
    """Moves that may be tried at any time, legal or not, by a newcomer and by a few seats."""
    players = len(game.score(state))
    for cls in _out_of_turn_classes(game):
        with suppress(Unmakeable):
            move = Maker(rng).value(cls)
            seats = [players, *rng.sample(range(players), min(players, _SEATS_TRIED))]
            if game.is_out_of_turn(move):
                yield from ((seat, move) for seat in seats if has_seat(game, state, seat, move))


@lru_cache(maxsize=32)
def _out_of_turn_classes(game: AnyGame) -> tuple[type, ...]:
    rng = Random(0)
    made = (move for _ in range(_SAMPLES) for move in made_up_moves(game, (), Maker(rng), rng))
    return tuple(dict.fromkeys(type(move) for move in made if game.is_out_of_turn(move)))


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
