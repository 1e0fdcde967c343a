"""`Game`: one game's rules as plain functions, behind the checks that every game shares."""

from collections.abc import Callable, Mapping
from enum import Enum
from types import MappingProxyType
from typing import Any, Final, Generic, Self, SupportsIndex, TypeAlias, TypeVar, cast

from attrs import evolve, field, fields, frozen

from boardrules.core import binding
from boardrules.core.annotations import exact_rules, items_of
from boardrules.core.encoding import Encoder
from boardrules.core.errors import IllegalMove, NotationError, SetupError
from boardrules.core.hooks import STANDARD, Variant
from boardrules.core.outcome import Outcome
from boardrules.core.phrases import Translatable, describe, phrase
from boardrules.core.shuffle import check_seed
from boardrules.core.speech import refuse
from boardrules.core.tactics import Tactics
from boardrules.core.values import Between, as_int, check_seat, print_repr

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


def _read_only(table: Mapping[str, Any]) -> Mapping[str, Any]:
    return MappingProxyType(dict(table))


@frozen(kw_only=True, eq=False, repr=False)
class Game(Generic[S, M, V, E, R]):
    """A game, by its types: state, move, view, event and round result.

    Each function is passed under the name of the method that wraps it, as in `Game(apply=...)`.
    The methods check types, seeds, seats and turn order, so the functions need not: `apply` and
    `legal_moves` are only ever given a seat that may act.

    To change a rule of one of the library's games, see `variant`.
    """

    name: str
    """What `get_game`, the commands and saved documents call it."""
    player_counts: range
    """The numbers of players with which it can begin."""
    rules_type: type[Any]
    """The class of its options, all of which have defaults."""
    state_type: type[S]
    """The class of its states."""
    move_type: type[M]
    """The class of its moves, or their base class."""
    view_type: type[V]
    """The class of its views, which has a `seat` field."""
    event_type: type[E] | None = None
    """The class of its events, or their base class."""
    move_tags: Mapping[str, type] = field(default={}, converter=_read_only)
    """The subclasses of `move_type` by their `type` in JSON; empty if there is only one class."""
    event_tags: Mapping[str, type] = field(default={}, converter=_read_only)
    """The same for `event_type`."""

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
    is_out_of_turn: Callable[[M], bool] = _never
    """Whether any seat may try a move at any time. `apply` is then given seats that are not to
    move, and must check them itself."""
    is_joining: Callable[[M], bool] = _never
    """Whether an out-of-turn move may also come from a newcomer, in the first unused seat."""
    _not_your_turn: Callable[[S, int | None], IllegalMove] | None = None
    check_state: Callable[[S], object] = _nothing
    """Raises a DataError for a state that breaks the game's invariants."""
    check_view: Callable[[V], object] = _nothing
    """Raises a DataError for a loaded view that is too misshapen to resample."""
    snapshot: tuple[type[Any], Callable[[S], Any], Callable[..., S]] | None = None
    """The class saved in place of a state with a private layout, and the ways there and back."""
    tactics: Tactics[S, M, V] | None = None
    """What the bots should know about playing it well."""
    encoder: Callable[[int, Any], Encoder[M, V]] | None = None
    """Makes the encoder for a number of players and a set of rules."""

    _parts: Mapping[str, tuple[Any, Callable[[Any], object]]] = field(
        default={}, converter=_read_only
    )
    """Other kinds of document, such as a deck: the type of each, and its check on loading."""
    _display: Callable[[], Any] = _nothing
    """Imports the module that draws views and results, which most programs never need."""
    _variant: Variant = STANDARD
    _original: Any = None
    """This game, or the one from which `attrs.evolve` copied it."""

    _move_classes: frozenset[type] = field(init=False)

    @_move_classes.default
    def _all_move_classes(self) -> frozenset[type]:
        return frozenset(self.move_tags.values() or [self.move_type])

    def __attrs_post_init__(self) -> None:
        original = self._original or self
        object.__setattr__(self, "_original", original)
        is_standard = original is self and not self._variant.name
        if is_standard or not binding.takes_variants(self.state_type):
            return
        object.__setattr__(self, "_variant", evolve(self._variant, game=self))
        for name in (each.name for each in fields(Game) if each.name != "_original"):
            function = getattr(self, name)
            is_new = function is not getattr(original, name)
            if is_new and callable(function) and not isinstance(function, type):
                object.__setattr__(self, name, binding.as_original(function, self))

    def bind(self) -> Self:
        """Set `game` on this game's classes, by which the top-level functions find it."""
        classes = [self.state_type, self.move_type, self.view_type, self.event_type]
        hints = [self.rules_type, *(hint for hint, _ in self._parts.values())]
        parts = [shape[0][0] if (shape := items_of(hint)) else hint for hint in hints]
        binding.bind_classes(self, [cls for cls in classes if cls], parts)
        return self

    def __repr__(self) -> str:
        return f"<Game {self.name}>"

    _repr_pretty_ = print_repr

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        return binding.reduce_game(self)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def new_game(self, players: int, *, seed: int, rules: Any = None) -> S:
        """The first state. `seed` is from 0 to 2**256 - 1, and `rules` has defaults."""
        if rules is None:
            rules = self.rules_type()
        # Another package's game may play by subclasses of its rules. Ours would ignore them.
        if binding.takes_variants(self.state_type) or not isinstance(rules, self.rules_type):
            rules = exact_rules(rules, self.rules_type, self.name)
        state: Any = self._new_game(self._players(players), check_seed(seed), rules)
        return cast(S, state._with_variant(self._variant) if self._variant.game else state)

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
        if seat is FIRST_TO_MOVE and waiting:
            seat = waiting[0]
        elif type(seat) is not int or seat not in waiting:
            seat = self._actor(state, move, seat)
        if type(move) not in self._move_classes:
            raise refuse("not_a_move", game=self.name, given=describe(move))
        return self._apply(state, move, seat)

    def step(self, state: S, move: M, seat: Seat = FIRST_TO_MOVE) -> tuple[S, tuple[E, ...]]:
        """The state that `apply` gives, and the events that the move caused."""
        after = self.apply(state, move, seat)
        return after, self._events(state, move, self._actor(state, move, seat), after)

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

    def _players(self, given: object) -> int:
        counts = self.player_counts
        players = Between(min(counts), max(counts)).check(given, Translatable("players"))
        if players not in counts:
            message = phrase("This game is for {counts:or} players, not {given}.")
            raise SetupError(message.given(counts=tuple(counts), given=players), code="bad_players")
        return players

    def _actor(self, state: S, move: M, seat: Seat) -> int:
        """The seat that is moving, if it may try `move`."""
        waiting = self._to_move(state)
        is_any_time = type(move) in self._move_classes and self.is_out_of_turn(move)
        if seat is FIRST_TO_MOVE:
            named = next(iter(waiting), None)
        elif is_any_time and self.is_joining(move) and as_int(seat) == len(self._score(state)):
            named = as_int(seat)
        else:
            named = self._seat(state, seat)
        if not waiting:
            raise refuse("game_over")
        if named is not None and (is_any_time or named in waiting):
            return named
        if self._not_your_turn:
            raise self._not_your_turn(state, named)
        raise refuse("not_your_turn", to_move=waiting)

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
