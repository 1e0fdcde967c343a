"""What tests are made of: values from annotations, setups, moves and whole games.

Every choice comes from a `random.Random`, so `check_game` and the strategies share this code:
Hypothesis supplies a `Random` whose choices shrink.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from random import Random
from typing import Any, Final, TypeAlias, TypeVar
from warnings import catch_warnings

import attrs
from attrs import frozen

from boardrules.core.annotations import (
    bounds_of,
    choices_of,
    entries_of,
    field_types,
    items_of,
    optional_of,
)
from boardrules.core.encoding import Encoder
from boardrules.core.errors import IllegalMove, SetupError
from boardrules.core.game import AnyGame
from boardrules.core.record import seats_for
from boardrules.core.registry import resolve
from boardrules.core.values import Between, FrozenMap
from boardrules.core.variants import with_variant
from ._faults import expect

T = TypeVar("T")
Play: TypeAlias = tuple[int, object]
"""A seat and its move."""

WORDS: Final = (
    *("kot", "pies", "Kot", "kotek", "koty", "żółw", "zolw", "cat", "cats", "the cat", "hot dog"),
    *("hot-dog", " kot! ", "", "?", "C++", "ß", "ｋｏｔ", "ko\u200bt", "🚀", "<b>x</b>"),
    *('{"a": \\', "=1+1", "a  b", "x" * 100),
)
"""Few enough that they often match, and with the things that people type to break software."""

_BAD_TEXTS = ("x" * 101, "two\nlines", "\ud83d")
_WIDEST_SPAN = 128
_FARTHEST_END = 1000
_LONGEST_TUPLE = 5
_TRIES = 8
_COMMON_COUNTS = 4
_SEATS_TRIED = 4
_SAMPLES = 50
_ENCODED_PER_KIND = 40
_MOST_ACTIONS_READ = 20_000

SKILLS: Final = (0.95, 0.0, 0.6)
"""Shares of moves left to the game's greedy player. Skill ends games; chance finds the corners."""

_FREE_SHARE = 0.2
_SHUNNED_SHARE = 0.4
_TIMED_OUT_SHARE = 0.03
_OUT_OF_TURN_SHARES = (0.0, 0.03, 0.15)
"""One is drawn for each game, so that some tables are calm and some are restless."""
_RESIGNING_SHARES = (0.0, 0.0, 0.01)
"""Likewise. Most games have no resignation, so that they reach their other endings."""


class _Unmakeable(Exception):
    """The annotation is not one that we know, or its class refused what was made up for it."""


def _leaves(value: Any) -> Iterator[object]:
    """The numbers, texts, cards and other simple values inside `value`."""
    cls: type = type(value)
    if isinstance(value, tuple):
        for item in value:
            yield from _leaves(item)
    elif attrs.has(cls) and not hasattr(cls, "by_id"):
        yield from _leaves(attrs.astuple(value, recurse=False))
    elif value is not None:
        yield value


class _Maker:
    """Makes values, about half of whose parts are taken from `familiar` ones where those fit."""

    def __init__(self, rng: Random, familiar: Sequence[object] = ()) -> None:
        self._rng = rng
        self._familiar: dict[type, list[Any]] = {}
        for value in dict.fromkeys(familiar):
            self._familiar.setdefault(type(value), []).append(value)

    def value(self, hint: Any) -> Any:
        rng = self._rng
        if hint is bool:
            return rng.choice((False, True))
        if hint is str:
            return rng.choice(self._known(str) or WORDS + _BAD_TEXTS)
        if bounds := bounds_of(hint):
            return self._number(bounds)
        if choices := choices_of(hint):
            return rng.choice(self._known(hint) or list(choices.values()))
        if inner := optional_of(hint):
            return self.value(inner) if rng.randint(0, 1) else None
        if shape := items_of(hint):
            return tuple(self._some(shape[0][0]) if shape[1] else map(self.value, shape[0]))
        if entry := entries_of(hint):
            pairs = [tuple(map(self.value, entry)) for _ in range(rng.randint(0, _LONGEST_TUPLE))]
            return FrozenMap(dict(pairs))
        if attrs.has(hint):
            return _build(hint, {name: self.value(part) for name, part in _arguments(hint).items()})
        raise _Unmakeable

    def altered(self, value: object) -> object:
        """An attrs value with one field made up afresh, or with an item of a tuple repeated."""
        cls: type = type(value)
        if not attrs.has(cls) or not (hints := _arguments(cls)):
            raise _Unmakeable
        kept = {each.alias: getattr(value, each.name) for each in attrs.fields(cls) if each.init}
        name = self._rng.choice(list(hints))
        old = kept[name]
        is_repeated = isinstance(old, tuple) and old and self._rng.randint(0, 1)
        new = (*old, self._rng.choice(old)) if is_repeated else self.value(hints[name])
        return _build(cls, {**kept, name: new})

    def _some(self, hint: object) -> Iterator[object]:
        for _ in range(self._rng.randint(0, _LONGEST_TUPLE)):
            with suppress(_Unmakeable):
                yield self.value(hint)

    def _known(self, cls: type[T]) -> Sequence[T]:
        known = self._familiar.get(cls, ())
        return known if known and self._rng.randint(0, 1) else ()

    def _number(self, bounds: Between) -> int:
        rng = self._rng
        if known := self._known(int):
            number = rng.choice(known) + rng.randint(-1, 1)
            return min(max(number, bounds.low), bounds.high)
        # Rules break at small numbers and at a range's ends. A huge cap would only take long.
        low = bounds.low if bounds.low > -_WIDEST_SPAN else min(-1, bounds.high)
        span = min(bounds.high - low, _WIDEST_SPAN)
        near = [low + rng.randint(0, span >> shift) for shift in (4, 2, 0)]
        ends = [end for end in (bounds.low, bounds.high) if abs(end) <= _FARTHEST_END]
        return rng.choice([*dict.fromkeys([low, low + span, *ends]), *near])


def _arguments(cls: type) -> dict[str, object]:
    """The annotation of each argument of an attrs class."""
    hints = field_types(cls)
    return {each.alias: hints[each.name] for each in attrs.fields(cls) if each.init}


def _build(cls: type, values: dict[str, object]) -> object:
    try:
        # A warning is advice for a person, who did not choose these values.
        with catch_warnings(action="ignore", category=UserWarning):
            return cls(**values)
    except ValueError:
        raise _Unmakeable from None


@frozen
class Setup:
    """The players, seed and rules with which a test begins a game."""

    players: int
    seed: int
    rules: object

    def start(self, game: AnyGame) -> object:
        return game.new_game(self.players, seed=self.seed, rules=self.rules)

    def __str__(self) -> str:
        return f"new_game({self.players}, seed={self.seed}, rules={self.rules!r})"


def testable(game: AnyGame | str) -> AnyGame:
    """The game, once we know that its states can be put in a record."""
    found = resolve(game)
    if not hasattr(found.state_type, "game"):
        raise SetupError(f"Call bind() on {found!r} where it is defined, before testing it.")
    return found


def as_state_of(game: AnyGame, state: object) -> object:
    """A state of the standard game or of any of its variants, as one that `game` plays."""
    game.standard.to_move(state)  # refuses anything else
    return with_variant(state, game.variant) if game.hooks else state


def can_start(game: AnyGame, players: int, rules: object) -> bool:
    try:
        game.new_game(players, seed=0, rules=rules)
    except SetupError:
        return False
    except Exception:
        return True  # a crash is a fault, which playing the game will report
    return True


def player_counts(game: AnyGame, players: int | None, rules: object) -> tuple[int, ...]:
    """`players`, or every count that `rules` allow. The game's own SetupError if there is none."""
    asked = game.player_counts if players is None else [players]
    if rules is None and players is None:
        return tuple(asked)
    counts = tuple(count for count in asked if can_start(game, count, rules))
    if not counts:
        game.new_game(asked[0], seed=0, rules=rules)
    return counts


def common_counts(counts: tuple[int, ...]) -> tuple[int, ...]:
    """The smallest few, which show most faults in the least time."""
    return counts[:_COMMON_COUNTS]


def made_up_rules(
    game: AnyGame, players: int | None, rng: Random, *, lowest: int | None = None
) -> object:
    """Valid rules in which about half of the options leave their defaults.

    `lowest` counts round the numeric options to one that takes its least value, as a cap must if
    a short game is to reach it.
    """
    cls, maker = game.rules_type, _Maker(rng)
    # A bare int or str does not say which values the game is meant to cope with.
    options = _arguments(cls).items() if attrs.has(cls) else ()
    hints = {name: hint for name, hint in options if hint not in (int, str)}
    values: dict[str, object] = {}

    def keep_if_valid(name: str, value: object) -> None:
        with suppress(_Unmakeable):
            rules = _build(cls, {**values, name: value})
            is_unset = value is None and rules == _build(cls, values)
            if not is_unset and (players is None or can_start(game, players, rules)):
                values[name] = value

    lows = [(name, bounds.low) for name, hint in hints.items() if (bounds := bounds_of(hint))]
    # One turn in each round is left free, so that a game's only option is not always least.
    if lowest is not None and (turn := lowest % (len(lows) + 1)) < len(lows):
        keep_if_valid(*lows[turn])
    # Several times over, since an option may be valid only beside another.
    for name in [name for name in hints if rng.randint(0, 1)] * _TRIES:
        if name not in values:
            with suppress(_Unmakeable):
                keep_if_valid(name, maker.value(hints[name]))
    return _build(cls, values) if values else cls()


# Well-formed moves that may or may not be legal, chosen to lie close to those that are.


def _move_classes(game: AnyGame) -> list[type]:
    return list(game.move_tags.values()) or [game.move_type]


def by_kind(moves: Sequence[object]) -> list[list[object]]:
    kinds: dict[type, list[object]] = {}
    for move in moves:
        kinds.setdefault(type(move), []).append(move)
    return list(kinds.values())


def made_up_moves(
    game: AnyGame, listed: Sequence[object], rng: Random, rounds: int = 1
) -> Iterator[object]:
    """In each round, a move of each kind and as many altered listed moves, if they can be built."""
    maker = _Maker(rng, [*_leaves(tuple(listed)), *game.variant.extra_moves])
    kinds = by_kind(listed)
    for cls in _move_classes(game) * rounds:
        with suppress(_Unmakeable):
            yield maker.value(cls)
        if kinds:
            with suppress(_Unmakeable):
                yield maker.altered(rng.choice(rng.choice(kinds)))


def listed_for(game: AnyGame, state: object, seat: int) -> tuple[object, ...]:
    """The seat's legal moves. Only a variant may leave it none, and nothing but free moves."""
    listed = game.legal_moves(state, seat)
    if not listed:
        has_free_moves = any(_is_free_in_turn(game, move) for move in _samples(game))
        is_allowed = has_free_moves and "forbid" in game.variant.hooks
        expect(is_allowed, "stuck", f"Seat {seat} has no legal move.")
    return listed


def _is_free_in_turn(game: AnyGame, move: object) -> bool:
    return game.is_free_move(move) and not game.is_out_of_turn(move)


def may_be_unlisted(game: AnyGame, move: object) -> bool:
    return game.is_free_move(move) or game.is_out_of_turn(move)


def has_seat(game: AnyGame, state: object, seat: int, move: object) -> bool:
    """Whether `seat` is at the table, or is the newcomer that `move` would bring to it."""
    return seat < seats_for(game, len(game.score(state)), seat, move)


def out_of_turn_plays(game: AnyGame, state: object, rng: Random) -> Iterator[Play]:
    """Moves that may be tried at any time, legal or not, by a newcomer and by a few seats."""
    players = len(game.score(state))
    for cls in dict.fromkeys(map(type, filter(game.is_out_of_turn, _samples(game)))):
        with suppress(_Unmakeable):
            move = _Maker(rng).value(cls)
            seats = [players, *rng.sample(range(players), min(players, _SEATS_TRIED))]
            if game.is_out_of_turn(move):
                yield from ((seat, move) for seat in seats if has_seat(game, state, seat, move))


@lru_cache(maxsize=32)
def _samples(game: AnyGame) -> tuple[object, ...]:
    """A move of each kind that may be played without being listed."""
    made = made_up_moves(game, (), Random(0), _SAMPLES)
    unlisted = (move for move in made if may_be_unlisted(game, move))
    return tuple({(type(move), game.is_out_of_turn(move)): move for move in unlisted}.values())


def encoder_of(game: AnyGame, players: int, rules: object) -> Encoder[object, object] | None:
    return None if game.encoder is None or rules is None else _made(game.encoder, players, rules)


@lru_cache(maxsize=32)
def _made(
    make: Callable[[int, object], Encoder[object, object]], players: int, rules: object
) -> Encoder[object, object] | None:
    try:
        return make(players, rules)
    except SetupError:
        return None


class Catalogue:
    """The moves that an encoder names. Made-up moves would seldom hit on one with many parts."""

    def __init__(self, encoder: Encoder[object, object] | None, view: object) -> None:
        moves = []
        for index in range(min(encoder.action_count, _MOST_ACTIONS_READ) if encoder else 0):
            with suppress(IllegalMove):
                assert encoder
                moves.append(encoder.decode_move(index, view))
        self._kinds = [[(move, _parts(move)) for move in kind] for kind in by_kind(moves)]

    def nearest(self, listed: Sequence[object], rng: Random) -> Iterator[object]:
        """Of each kind, those with the fewest parts that no listed move has."""
        familiar = set(_leaves(tuple(listed)))
        for kind in self._kinds:
            ranks = [len(parts - familiar) + rng.random() for _, parts in kind]
            for place in sorted(range(len(kind)), key=ranks.__getitem__)[:_ENCODED_PER_KIND]:
                yield kind[place][0]


@lru_cache(maxsize=_MOST_ACTIONS_READ)
def _parts(move: object) -> frozenset[object]:
    return frozenset(_leaves(move))


class Driver:
    """Plays every seat of one game, so as to reach the rare moves and endings.

    Moves out of turn are played unless `out_of_turn` is false, and seats resign only if it is true.
    """

    def __init__(
        self, game: AnyGame, skill: float, rng: Random, out_of_turn: bool | None = None
    ) -> None:
        self._game, self._skill, self._rng = game, skill, rng
        self._out_of_turn_share = 0.0 if out_of_turn is False else rng.choice(_OUT_OF_TURN_SHARES)
        self.resigning_share = rng.choice(_RESIGNING_SHARES) if out_of_turn else 0.0
        # Doing without some kinds of move for a whole game leads where even play never does:
        # with no one laying cards, the stock runs out.
        kinds = [] if skill else _move_classes(game)
        self._shunned = {cls for cls in kinds if rng.random() < _SHUNNED_SHARE}

    def choose(self, state: object) -> Play:
        game, rng = self._game, self._rng
        for share, is_resigning in ((self.resigning_share, True), (self._out_of_turn_share, False)):
            if rng.random() < share and (plays := self._out_of_turn(state, is_resigning)):
                return rng.choice(plays)
        seat = rng.choice(game.to_move(state))
        listed = listed_for(game, state, seat)
        if not listed:
            return self._write_or_time_out(state, seat)
        if rng.random() < _FREE_SHARE and any(map(game.is_free_move, listed)):
            return seat, next(self._free_moves(state, seat, listed), rng.choice(listed))
        greedy = game.tactics and game.tactics.greedy
        if greedy and len(listed) > 1 and rng.random() < self._skill:
            move = greedy(game.observe(state, seat), listed, rng)
            expect(move in listed, "tactics", "The greedy player chose a move that is not listed.")
            return seat, move
        moves = [move for move in listed if type(move) not in self._shunned] or listed
        # Choosing the kind first gives one rare move as much chance as ten common ones.
        return seat, rng.choice(rng.choice(by_kind(moves)) if rng.random() < 0.5 else moves)

    def play_on(self, state: object) -> Iterator[tuple[Play, object]]:
        """Each play from `state` to the end, with the state after it."""
        while not self._game.is_over(state):
            seat, move = self.choose(state)
            state = self._game.apply(state, move, seat)
            yield (seat, move), state

    def _out_of_turn(self, state: object, is_resigning: bool) -> list[Play]:
        game = self._game
        return [
            (seat, move)
            for seat, move in out_of_turn_plays(game, state, self._rng)
            if (move == game.resignation) == is_resigning
            and not game.why_illegal(state, move, seat)
        ]

    def _free_moves(self, state: object, seat: int, listed: Sequence[object]) -> Iterator[object]:
        game, rng = self._game, self._rng
        made_up = made_up_moves(game, listed, rng, 1 if listed else _SAMPLES)
        free = [move for move in made_up if _is_free_in_turn(game, move)]
        rng.shuffle(free)
        return (move for move in free if game.why_illegal(state, move, seat) is None)

    def _write_or_time_out(self, state: object, seat: int) -> Play:
        """For a seat with nothing listed. Our words may never satisfy its variant."""
        free = [(seat, move) for move in islice(self._free_moves(state, seat, ()), 1)]
        if free and self._rng.random() > _TIMED_OUT_SHARE:
            return free[0]
        leaving, resigning = self._out_of_turn(state, False), self._out_of_turn(state, True)
        plays = [play for play in leaving if play[0] == seat] or resigning or leaving or free
        expect(plays, "stuck", f"Seat {seat} has no legal move.")
        return self._rng.choice(plays)
