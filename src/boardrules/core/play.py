"""The playing functions for any game: each finds the value's game and asks it."""

from typing import Any, Protocol

from boardrules.core.errors import IllegalMove, SetupError
from boardrules.core.game import FIRST_TO_MOVE, AnyGame, E, Game, M, R, S, Seat, V
from boardrules.core.outcome import Outcome
from boardrules.core.phrases import describe


class OfGame(Protocol[S, M, V, E, R]):
    """A state or a view. Its `game` carries the exact types to the functions below."""

    @property
    def game(self) -> Game[S, M, V, E, R]: ...


class ViewOfGame(OfGame[S, M, V, E, R], Protocol[S, M, V, E, R]):
    @property
    def seat(self) -> int | None: ...


def game_of(value: Any) -> AnyGame:
    try:
        # Every step comes through here, and this is `value.game` without a call into Python.
        return value._variant.game or value._standard_game  # type: ignore[no-any-return]
    except AttributeError:
        game = getattr(value, "game", None)
    if isinstance(game, Game):
        return game
    raise SetupError(f"Expected a game's state or view, not {describe(value)}.")


def to_move(state: OfGame[S, M, V, E, R]) -> tuple[int, ...]:
    """The seats that may act, ascending; none once the game is over."""
    return game_of(state).to_move(state)


def legal_moves(state: OfGame[S, M, V, E, R], seat: Seat = FIRST_TO_MOVE) -> tuple[M, ...]:
    """The distinct moves open to `seat`, in a stable order. A view answers for its own seat."""
    return game_of(state).legal_moves(state, seat)


def apply(state: OfGame[S, M, V, E, R], move: M, seat: Seat = FIRST_TO_MOVE) -> S:
    """The state after `seat` plays `move`. Raises IllegalMove if the rules refuse it."""
    after: S = game_of(state).apply(state, move, seat)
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


def score(state: OfGame[S, M, V, E, R]) -> tuple[int, ...]:
    """Each seat's total over the finished rounds."""
    return game_of(state).score(state)


def scoresheet(state: OfGame[S, M, V, E, R]) -> tuple[R, ...]:
    """One entry per finished round, with its `points` by seat and the itemised reasons."""
    return game_of(state).scoresheet(state)


def is_over(state: OfGame[S, M, V, E, R]) -> bool:
    """Whether the game has ended."""
    return game_of(state).is_over(state)


def outcome(state: OfGame[S, M, V, E, R]) -> Outcome | None:
    """Who won and why the game ended; `None` until then."""
    return game_of(state).outcome(state)


def winners(state: OfGame[S, M, V, E, R]) -> tuple[int, ...]:
    """The seats that won; none until the end."""
    return game_of(state).winners(state)


def observe(state: OfGame[S, M, V, E, R], seat: int | None) -> V:
    """All that `seat` may know, and nothing else. `None` is a spectator."""
    view: V = game_of(state).observe(state, seat)
    return view


def resample(view: ViewOfGame[S, M, V, E, R], *, seed: int) -> S:
    """A valid state that gives this same view, with all that is hidden drawn afresh."""
    state: S = game_of(view).resample(view, seed=seed)
    return state
