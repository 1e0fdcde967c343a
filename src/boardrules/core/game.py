"""`Game`: one game's rules as plain functions, behind the checks that every game shares."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from functools import partial
from importlib import import_module
from itertools import islice
from types import MappingProxyType, ModuleType
from typing import Any, Final, Generic, Self, SupportsIndex, TypeAlias, TypeVar, cast

from attrs import evolve, field, frozen, has

from .annotations import items_of, pydantic_field
from .encoding import Encoder, with_moves
from .errors import IllegalMove, NotationError, SetupError
from .events import ENDINGS, Outcome
from .phrases import Translatable, describe, phrase
from .shuffle import check_seed
from .speech import refuse
from .tactics import Playtesting, Tactics
from .values import Between, as_int, check_seat, print_repr
from .variants import STANDARD, Variant, with_variant

S = TypeVar("S")  # state
M = TypeVar("M")  # move
V = TypeVar("V")  # view
E = TypeVar("E")  # event
R = TypeVar("R")  # a round's result
T = TypeVar("T")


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

    A game that is bound cannot be copied. To change one of its rules, see `variant`.

    These four functions are optional:

    - `scoresheet(state)` gives an entry for each finished round, with its `points`.
    - `events(before, move, seat, after)` gives what a move caused.
    - `is_listed(state, move, seat)` is a quicker way to tell whether a move is among
      `legal_moves`, for a game in which several seats play free moves at once.
    - `not_your_turn(state, seat)` gives the refusal for a seat that is not to move, in the
      game's own words.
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
    resignation: M | None = None
    """The out-of-turn move with which a seat gives up, if there is one."""
    _is_listed: Callable[[S, M, int], bool] | None = None
    _not_your_turn: Callable[[S, int | None], IllegalMove] | None = None
    refusals: tuple[str, ...] = ()
    """The codes with which `apply` can refuse a move, for the fuzzer's coverage."""
    endings: Mapping[str, Callable[[Outcome], object]] = field(default={}, converter=_read_only)
    """Each `reason` that its outcomes can have, with a function that puts one into words."""

    check_state: Callable[[S], object] = _nothing
    """Raises a DataError for a state that breaks the game's invariants."""
    check_view: Callable[[V], object] = _nothing
    """Raises a DataError for a loaded view that is too misshapen to resample."""
    snapshot: tuple[type[Any], Callable[[S], Any], Callable[[Any], S]] | None = None
    """The class saved in place of a state with a private layout, and the ways there and back."""
    parts: Mapping[str, tuple[Any, Callable[[Any], object]]] = field(
        default={}, converter=_read_only
    )
    """Other kinds of document, such as a round's result: each one's type, and its check."""
    from_format_1: Callable[[object, Variant], object] | None = None
    """`(loaded, variant)`: a snapshot, view or event, with what format 1 left out worked out."""

    tactics: Tactics[S, M, V] | None = None
    """What the bots should know about playing it well."""
    encoder: Callable[[int, Any], Encoder[M, V]] | None = None
    """Makes the encoder for a number of players and a set of rules."""
    playtesting: Playtesting[S, M, R] = field(factory=Playtesting)
    """What `simulation.playtest` and `compare` should know: its caps, sides and cards."""
    kernel: Callable[[], ModuleType] | None = None
    """Imports the game's compiled rules, for `boardrules.batch`. A variant has none."""
    interpret: Callable[[V, str, Sequence[str] | None], Iterable[M]] | None = None
    """`(view, text, names)`: the moves that loose text may mean. They need not be legal."""
    rules_text: Callable[[V, str], str] | None = None
    """`(view, locale)`: the rules in words, to which `rules_text` adds a variant's `about`."""

    hooks: tuple[str, ...] = ()
    """The hooks of `variant` that its rules call. With any, its states and views have a field
    `variant`, whose default is `Variant()`."""
    house_moves: Callable[[str], Iterable[M]] = _nothing
    """`(name)`: every move that one of `extra_moves` could give, in the order of their indexes."""
    house_types: tuple[type, ...] = ()
    """The classes of move and event that only house moves bring. Such a move has a `name`."""
    house_effect: Callable[[S, M, int], str | None] | None = None
    """`(state, move, seat)`: what a house move does, as text that a saved record can be held to."""
    variant: Variant = STANDARD
    """The house rules by which it plays."""
    _standard: "Game[S, M, V, E, R] | None" = None

    _move_classes: frozenset[type] = field(init=False)

    @_move_classes.default
    def _all_move_classes(self) -> frozenset[type]:
        return frozenset(self.move_tags.values() or [self.move_type])

    def __attrs_post_init__(self) -> None:
        # States find their game by their class, so a copy's would be played and saved as the
        # original's. A copy of a bound game is known by its `standard`.
        bound = self._standard or vars(self.state_type).get("_standard_game")
        if self.variant.name and not self.variant.game:
            object.__setattr__(self.variant, "game", self)
        elif bound and (self._standard or bound.hooks):
            raise SetupError(
                f"{bound!r} is bound to its classes, and cannot be copied. "
                "To change a rule, use an option of Rules or make a boardrules.variant."
            )

    @property
    def standard(self) -> "Game[S, M, V, E, R]":
        """The game of which this is a variant, or else this game itself."""
        return self._standard or self

    def bind(self) -> Self:
        """Set `game` on this game's classes, by which the top-level functions find it."""
        if self.variant.name:
            raise SetupError("A boardrules.variant needs no binding: its states know their game.")
        object.__setattr__(self, "_standard", self)
        cls: Any
        for cls in filter(None, [self.state_type, self.move_type, self.view_type, self.event_type]):
            has_variant = self.hooks and cls in (self.state_type, self.view_type)
            cls.game, cls._standard_game = _GameOfVariant() if has_variant else self, self
            pydantic_field(cls)
        for hint in (self.rules_type, *(hint for hint, _ in self.parts.values())):
            cls = shape[0][0] if (shape := items_of(hint)) else hint
            # A game may borrow another's rules, and they are still saved as that one's.
            owner = vars(cls).get("_standard_game")
            if has(cls) and (not owner or owner.name == self.name):
                cast(Any, pydantic_field(cls))._standard_game = self
        for reason, words in self.endings.items():
            ENDINGS.setdefault(reason, words)
        return self

    def __repr__(self) -> str:
        return f"<Game {self.name}>"

    _repr_pretty_ = print_repr

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        if self.variant.name:
            return _pickled_variant(self)
        if getattr(self.state_type, "game", None) is not self:
            raise TypeError(f"Only the bound {self!r} can be pickled: call bind() on it.")
        return getattr, (self.state_type, "game")

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def new_game(self, players: int, *, seed: int, rules: object = None) -> S:
        """The first state. `seed` is from 0 to 2**256 - 1, and `rules` has defaults."""
        rules = rules_for(self, rules)
        state = self._new_game(self._players(players), check_seed(seed), rules)
        return with_variant(state, self.variant) if self.variant.name else state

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
        is_move = type(move) in self._move_classes
        if seat is FIRST_TO_MOVE and waiting:
            seat = waiting[0]
            if is_move and (waiting[-1] != seat or self.is_out_of_turn(move)):
                self._check_default_seat(state, move, waiting)
        elif type(seat) is not int or seat not in waiting:
            seat = self._actor(state, move, seat)
        if not is_move:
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

    def _check_default_seat(self, state: S, move: M, waiting: tuple[int, ...]) -> None:
        """Refuse to guess who plays a move that is not listed, if several seats could."""
        first = waiting[0]
        if self._is_listed:
            if self._is_listed(state, move, first):
                return
        elif not self.is_free_move(move) or move in self._legal_moves(state, first):
            return
        seats = range(len(self._score(state)) + self.is_joining(move))
        candidates = seats if self.is_out_of_turn(move) else waiting
        able = (seat for seat in candidates if not self.why_illegal(state, move, seat))
        if len([*islice(able, 2)]) > 1:
            raise refuse("seat_needed")

    def _stand_in(self, view: object, seat: Seat) -> tuple[S, int | None]:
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


def rules_for(game: AnyGame, rules: object) -> Any:
    """The caller's `Rules`, or the defaults for `None`."""
    if not isinstance(rules, game.rules_type | None):
        raise SetupError(f"rules must be the Rules of {game.name}, not {describe(rules)}.")
    return game.rules_type() if rules is None else rules


def players_for(game: AnyGame, players: int | None, rules: object) -> int:
    """The caller's number, checked, or else the fewest above one that can play by `rules`."""
    if players is not None:
        return len(game.score(game.new_game(players, seed=0, rules=rules)))
    counts = sorted(game.player_counts, key=lambda count: count == 1)
    for count in counts:
        with suppress(SetupError):
            return players_for(game, count, rules)
    return players_for(game, counts[0], rules)


class _GameOfVariant:
    """`State.game` is the standard game, and `state.game` is the one that this state plays."""

    def __get__(self, value: Any, owner: Any) -> object:
        return (value is not None and value.variant.game) or owner._standard_game


def varied(standard: Game[S, M, V, E, R], variant: Variant) -> Game[S, M, V, E, R]:
    """The game whose states carry `variant`. The rules are the same, and call its hooks."""
    variant = evolve(variant, game=None)

    def own_only(function: Callable[..., T]) -> Callable[..., T]:
        def call(value: Any, *arguments: object) -> T:
            if value.variant.game is not variant.game and value.variant != variant:
                raise SetupError(
                    f"This is the variant {variant.name}, and that comes from another game, "
                    f"{value.game.name}. Begin with the variant's own new_game."
                )
            return function(value, *arguments)

        return call

    encoder = standard.encoder
    if encoder and variant.extra_moves:
        moves = [move for name in variant.extra_moves for move in standard.house_moves(name)]
        encoder = partial(_encoder_with, moves, encoder)
    return evolve(
        standard,
        name=variant.name,
        variant=variant,
        standard=standard,
        encoder=encoder,
        kernel=None,
        endings={
            **standard.endings,
            **({"variant": ENDINGS["variant"]} if "finish" in variant.hooks else {}),
        },
        # Every method of Game begins with one of these.
        to_move=own_only(standard._to_move),
        score=own_only(standard._score),
        outcome=own_only(standard._outcome),
        scoresheet=own_only(standard._scoresheet),
        resample=own_only(standard._resample),
    )


def _encoder_with(
    moves: Sequence[M], standard: Callable[..., Encoder[M, V]], players: int, rules: object = None
) -> Encoder[M, V]:
    return with_moves(standard(players, rules), moves)


def _pickled_variant(game: AnyGame) -> tuple[object, ...]:
    """By its name in its hooks' module, as a class is, since a lambda cannot be pickled itself."""
    variant = game.variant
    hooks = (*variant.hooks.values(), *variant.extra_moves.values())
    for module in (*(getattr(hook, "__module__", "") for hook in hooks), "__main__"):
        for name, value in [*getattr(sys.modules.get(module), "__dict__", {}).items()]:
            if value is game:
                return _imported, (module, name)
    fields = {name: getattr(variant, name) for name in ("name", "about", "hooks", "extra_moves")}
    return _remade, (game.standard, fields)


def _imported(module: str, name: str) -> object:
    return getattr(import_module(module), name)


def _remade(standard: AnyGame, fields: dict[str, Any]) -> AnyGame:
    return varied(standard, Variant(**fields))
