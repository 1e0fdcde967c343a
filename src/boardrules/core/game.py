"""`Game`: one game's rules as plain functions, behind the checks that every game shares."""

from collections.abc import Callable, Mapping
from enum import Enum
from types import MappingProxyType
from typing import Any, Final, Generic, Self, SupportsIndex, TypeAlias, TypeVar, cast

from attrs import field, frozen

from boardrules.core.encoding import Encoder
from boardrules.core.errors import IllegalMove, NotationError, SetupError
from boardrules.core.numbers import Between, check_seat
from boardrules.core.outcome import Outcome
from boardrules.core.shuffle import check_seed
from boardrules.core.tactics import Tactics
from boardrules.core.values import print_repr
from boardrules.core.wording.refusals import refuse
from boardrules.core.wording.text import describe

S = TypeVar("S")  # state
M = TypeVar("M")  # move
V = TypeVar("V")  # view
E = TypeVar("E")  # event
R = TypeVar("R")  # a round's result


class Default(Enum):
    """Stands for a seat left out, since `None` is a spectator."""

    FIRST_TO_MOVE = "the first seat of to_move"


FIRST_TO_MOVE: Final = Default.FIRST_TO_MOVE
Seat: TypeAlias = int | Default | None


def _nothing(*_: object) -> tuple[()]:
    return ()


def _never(*_: object) -> bool:
    return False


def _tags(tags: Mapping[str, type]) -> Mapping[str, type]:
    return MappingProxyType(dict(tags))


@frozen(kw_only=True, eq=False, repr=False)
class Game(Generic[S, M, V, E, R]):
    """A game, by its types: state, move, view, event and round result.

    Each function is passed under the name of the method that wraps it, as in `Game(apply=...)`.
    The methods check types, seeds, seats and turn order, so the functions need not: `apply` and
    `legal_moves` are only ever given a seat that may act.
    """

    name: str
    player_counts: range
    rules_type: type[Any]
    state_type: type[S]
    move_type: type[M]
    view_type: type[V]
    event_type: type[E] | None = None
    move_tags: Mapping[str, type] = field(default={}, converter=_tags)
    """The subclasses of `move_type` by their `type` in JSON; empty if there is only one class."""
    event_tags: Mapping[str, type] = field(default={}, converter=_tags)

    _new_game: Callable[[int, int, Any], S]
    _parse_move: Callable[[str], M]
    _to_move: Callable[[S], tuple[int, ...]]
    _legal_moves: Callable[[S, int], tuple[M, ...]]
    _apply: Callable[[S, M, int], S]
    _score: Callable[[S], tuple[int, ...]]
    _outcome: Callable[[S], Outcome | None]
    _observe: Callable[[S, int | None], V]
    _resample: Callable[[V, int], S]
    _scoresheet: Callable[[S], tuple[R, ...]] = _nothing
    _events: Callable[[S, M, int, S], tuple[E, ...]] = _nothing

    is_free_move: Callable[[M], bool] = _never
    """Whether a move is of a kind that may be accepted without being listed, like free text."""
    check_state: Callable[[S], object] = _nothing
    """Raises a DataError for a state that breaks the game's invariants."""
    check_view: Callable[[V], object] = _nothing
    """Raises a DataError for a loaded view that is too misshapen to resample."""
    snapshot: tuple[type[Any], Callable[[S], Any], Callable[[Any], S]] | None = None
    """The class saved in place of a state with a private layout, and the ways there and back."""
    tactics: Tactics[S, M, V] | None = None
    encoder: Callable[[int, Any], Encoder[M, V]] | None = None
    """Makes the encoder for a number of players and a set of rules."""

    _move_classes: frozenset[type] = field(init=False)

    @_move_classes.default
    def _all_move_classes(self) -> frozenset[type]:
        return frozenset(self.move_tags.values() or [self.move_type])

    def bind(self) -> Self:
        """Set `game` on this game's classes, by which the top-level functions find it."""
        for cls in (self.state_type, self.move_type, self.view_type, self.event_type):
            if cls is not None:
                cast(Any, cls).game = self
        return self

    def __repr__(self) -> str:
        return f"<Game {self.name}>"

    _repr_pretty_ = print_repr

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        if getattr(self.state_type, "game", None) is self:
            return getattr, (self.state_type, "game")
        raise TypeError(f"Only the bound {self!r} can be pickled: call bind() where it is defined.")

    def new_game(self, players: int, *, seed: int, rules: Any = None) -> S:
        """The first state. `seed` is from 0 to 2**256 - 1, and `rules` has defaults."""
        counts = Between(self.player_counts[0], self.player_counts[-1])
        if rules is None:
            rules = self.rules_type()
        if not isinstance(rules, self.rules_type):
            raise SetupError(f"rules must be the Rules of {self.name}, not {describe(rules)}.")
        return self._new_game(counts.check(players, "players"), check_seed(seed), rules)

    def parse_move(self, text: str) -> M:
        """The move that `text` names, whether or not it is legal. `str(move)` is the reverse."""
        if not isinstance(text, str):
            raise NotationError(f"A move is parsed from text, not from {describe(text)}.")
        return self._parse_move(text)

    def to_move(self, state: S) -> tuple[int, ...]:
        """The seats that may act, ascending; none once the game is over."""
        return self._to_move(self._state(state))

    def legal_moves(self, state: S | V, seat: Seat = FIRST_TO_MOVE) -> tuple[M, ...]:
        """The distinct moves open to `seat`, in a stable order. A view answers for its own seat."""
        if type(state) is not self.state_type:
            state, seat = self._stand_in(state, seat)
        waiting = self._to_move(state)
        if seat is FIRST_TO_MOVE:
            return self._legal_moves(state, waiting[0]) if waiting else ()
        seat = self._seat(state, seat)
        return self._legal_moves(state, seat) if seat is not None and seat in waiting else ()

    def apply(self, state: S, move: M, seat: Seat = FIRST_TO_MOVE) -> S:
        """The state after `seat` plays `move`. Raises IllegalMove if the rules refuse it."""
        if type(state) is not self.state_type:
            raise self._not_a_state(state)
        waiting = self._to_move(state)
        seat = waiting[0] if seat is FIRST_TO_MOVE and waiting else self._actor(state, seat)
        if type(move) not in self._move_classes:
            raise refuse("not_a_move", game=self.name, given=describe(move))
        return self._apply(state, move, seat)

    def step(self, state: S, move: M, seat: Seat = FIRST_TO_MOVE) -> tuple[S, tuple[E, ...]]:
        """The state that `apply` gives, and the events that the move caused."""
        after = self.apply(state, move, seat)
        return after, self._events(state, move, self._actor(state, seat), after)

    def why_illegal(self, state: S | V, move: M, seat: Seat = FIRST_TO_MOVE) -> IllegalMove | None:
        """The IllegalMove that `apply` would raise, or `None`. A view answers for its own seat."""
        if type(state) is not self.state_type:
            state, seat = self._stand_in(state, seat)
        try:
            self.apply(state, move, seat)
        except IllegalMove as refusal:
            # The traceback's frames hold the state, and with it every secret.
            return refusal.with_traceback(None)
        return None

    def score(self, state: S) -> tuple[int, ...]:
        """Each seat's total over the finished rounds."""
        return self._score(self._state(state))

    def scoresheet(self, state: S) -> tuple[R, ...]:
        """One entry per finished round, with its `points` by seat and the itemised reasons."""
        return self._scoresheet(self._state(state))

    def is_over(self, state: S) -> bool:
        """Whether the game has ended."""
        if type(state) is not self.state_type:
            raise self._not_a_state(state)
        return not self._to_move(state)

    def outcome(self, state: S) -> Outcome | None:
        """Who won and why the game ended; `None` until then."""
        return self._outcome(self._state(state))

    def winners(self, state: S) -> tuple[int, ...]:
        """The seats that won; none until the end."""
        outcome = self.outcome(state)
        return outcome.winners if outcome else ()

    def observe(self, state: S, seat: int | None) -> V:
        """All that `seat` may know, and nothing else. `None` is a spectator."""
        return self._observe(state, self._seat(self._state(state), seat))

    def resample(self, view: V, *, seed: int) -> S:
        """A valid state that gives this same view, with all that is hidden drawn afresh."""
        if type(view) is not self.view_type:
            raise SetupError(f"Expected a view of {self.name}, not {describe(view)}.")
        return self._resample(view, check_seed(seed))

    def _state(self, state: object) -> S:
        if type(state) is not self.state_type:
            raise self._not_a_state(state)
        return state

    def _not_a_state(self, given: object) -> SetupError:
        return SetupError(f"Expected a state of {self.name}, not {describe(given)}.")

    def _seat(self, state: S, seat: object) -> int | None:
        players = len(self._score(state))
        if seat is None or (type(seat) is int and 0 <= seat < players):
            return seat
        return check_seat(seat, players)

    def _actor(self, state: S, seat: Seat) -> int:
        """The seat that is moving, if it may."""
        waiting = self._to_move(state)
        named = next(iter(waiting), None) if seat is FIRST_TO_MOVE else self._seat(state, seat)
        if not waiting:
            raise refuse("game_over")
        if named is None or named not in waiting:
            raise refuse("not_your_turn", to_move=waiting)
        return named

    def _stand_in(self, view: Any, seat: Seat) -> tuple[S, int | None]:
        """Any state that fits `view`: what is legal never depends on what its seat cannot see."""
        if type(view) is not self.view_type:
            raise self._not_a_state(view)
        state = self._resample(view, 0)
        own: int | None = cast(Any, view).seat
        named = own if seat is FIRST_TO_MOVE else self._seat(state, seat)
        if named not in (own, None):
            raise SetupError(f"A view answers for its own seat ({own}), not for seat {named}.")
        return state, named


AnyGame: TypeAlias = Game[Any, Any, Any, Any, Any]
