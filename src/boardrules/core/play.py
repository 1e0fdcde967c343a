"""The playing functions for any game: each finds the value's game and asks it.

The three that make up a step ask the standard game, which is quicker to find. It plays a state by
that state's own variant.
"""

from collections.abc import Callable
from functools import partial, update_wrapper
from inspect import signature
from types import MethodType
from typing import Any, Protocol, TypeAlias, TypeVar, cast, get_args, overload

from .errors import IllegalMove, SetupError
from .events import Outcome
from .game import FIRST_TO_MOVE, AnyGame, E, Game, M, R, S, Seat, V
from .phrases import describe

F = TypeVar("F", bound=Callable[..., object])


class OfGame(Protocol[S, M, V, E, R]):
    """A state or a view. Its `game` carries the exact types to the functions below."""

    @property
    def game(self) -> Game[S, M, V, E, R]: ...


class ViewOfGame(OfGame[S, M, V, E, R], Protocol[S, M, V, E, R]):
    @property
    def seat(self) -> int | None: ...


AnyOfGame: TypeAlias = OfGame[Any, Any, Any, Any, Any]
AnyView: TypeAlias = ViewOfGame[Any, Any, Any, Any, Any]


def game_of(value: object) -> AnyGame:
    """The game or variant that a state or view belongs to."""
    game = getattr(value, "game", None)
    if not isinstance(game, Game):
        raise _of_no_game(value)
    return game


def _of_no_game(value: object) -> SetupError:
    return SetupError(f"Expected a game's state or view, not {describe(value)}.")


def to_move(state: AnyOfGame) -> tuple[int, ...]:
    """The seats that may act, ascending; none once the game is over."""
    return game_of(state).to_move(state)


# Given overloads, a type checker can take a union of two games' states one game at a time.
@overload
def legal_moves(state: OfGame[S, M, V, E, R]) -> tuple[M, ...]: ...
@overload
def legal_moves(state: OfGame[S, M, V, E, R], seat: Seat) -> tuple[M, ...]: ...
def legal_moves(state: OfGame[S, M, V, E, R], seat: Seat = FIRST_TO_MOVE) -> tuple[M, ...]:
    """The distinct moves open to `seat`, in a stable order. A view answers for its own seat."""
    try:
        game: AnyGame = state._standard_game  # type: ignore[attr-defined]
    except AttributeError:
        raise _of_no_game(state) from None
    return game.legal_moves(state, seat)


def apply(state: OfGame[S, M, V, E, R], move: M, seat: Seat = FIRST_TO_MOVE) -> S:
    """The state after `seat` plays `move`. Raises IllegalMove if the rules refuse it."""
    try:
        game: AnyGame = state._standard_game  # type: ignore[attr-defined]
    except AttributeError:
        raise _of_no_game(state) from None
    after: S = game.apply(state, move, seat)
    return after


def step(
    state: OfGame[S, M, V, E, R], move: M, seat: Seat = FIRST_TO_MOVE
) -> tuple[S, tuple[E, ...]]:
    """The state that `apply` gives, and the events that the move caused."""
    return game_of(state).step(state, move, seat)


def why_illegal(
    state: OfGame[S, M, V, E, R], move: M, seat: Seat = FIRST_TO_MOVE
) -> IllegalMove | None:
    """The IllegalMove that `apply` would raise, or `None`. A view answers for its own seat."""
    return game_of(state).why_illegal(state, move, seat)


def score(state: AnyOfGame) -> tuple[int, ...]:
    """Each seat's total over the finished rounds."""
    return game_of(state).score(state)


def scoresheet(state: OfGame[S, M, V, E, R]) -> tuple[R, ...]:
    """One entry per finished round, with its `points` by seat and the itemised reasons."""
    return game_of(state).scoresheet(state)


def is_over(state: AnyOfGame) -> bool:
    """Whether the game has ended."""
    try:
        game: AnyGame = state._standard_game  # type: ignore[attr-defined]
    except AttributeError:
        raise _of_no_game(state) from None
    if type(state) is game.state_type:
        return not game._to_move(state)
    return game.is_over(state)


def outcome(state: AnyOfGame) -> Outcome | None:
    """Who won and why the game ended; `None` until then."""
    return game_of(state).outcome(state)


def winners(state: AnyOfGame) -> tuple[int, ...]:
    """The seats that won; none until the end."""
    return game_of(state).winners(state)


@overload
def observe(state: OfGame[S, M, V, E, R], seat: int) -> V: ...
@overload
def observe(state: OfGame[S, M, V, E, R], seat: None) -> V: ...
def observe(state: OfGame[S, M, V, E, R], seat: int | None) -> V:
    """All that `seat` may know, and nothing else. `None` is a spectator."""
    view: V = game_of(state).observe(state, seat)
    return view


def resample(view: ViewOfGame[S, M, V, E, R], *, seed: int) -> S:
    """A valid state that gives this same view, with all that is hidden drawn afresh."""
    state: S = game_of(view).resample(view, seed=seed)
    return state


def with_types(method: F, game_type: object) -> F:
    """A game's method, for its own module. `help` shows the game's types in place of `~S`."""
    assert isinstance(method, MethodType)
    types = dict(zip((S, M, V, E, R), get_args(game_type), strict=True))

    def filled(hint: Any) -> object:
        variables = getattr(hint, "__parameters__", ())
        return hint[tuple(map(types.get, variables))] if variables else types.get(hint, hint)

    typed: Any = update_wrapper(partial(method.__func__), method.__func__)
    generic = signature(typed)
    typed.__signature__ = generic.replace(
        parameters=[
            p.replace(annotation=filled(p.annotation)) for p in generic.parameters.values()
        ],
        return_annotation=filled(generic.return_annotation),
    )
    return cast(F, MethodType(typed, method.__self__))
