"""Many games of Planetaire at once, on a compiled kernel. It needs the `batch` extra.

Unlike the rest of the library, a `Games` changes in place, as an environment does.
"""

import hashlib
import threading
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Final, Literal, SupportsIndex, TypeVar

from boardrules import planetaire
from boardrules.core.encoding import Encoder
from boardrules.core.errors import DataError, IllegalMove, SetupError, needs_extra, require
from boardrules.core.game import AnyGame
from boardrules.core.phrases import counted, describe, listing, phrase
from boardrules.core.play import game_of
from boardrules.core.registry import resolve
from boardrules.core.shuffle import SEED_BYTES, check_seed
from boardrules.core.values import Between, as_int
from boardrules.kernel import kernel_of
from boardrules.planetaire import Move, Rules, State, View

with needs_extra("batch"):
    import numba  # noqa: F401  # It brings NumPy, so it is the one to ask for.
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from boardrules.kernel.arena import BOTS, Arena

__all__ = ["Games", "from_states", "from_view", "new_games"]

_T = TypeVar("_T")
_MOST_GAMES: Final = 1_000_000


def new_games(
    game: AnyGame | str, players: int, *, seeds: Iterable[SupportsIndex], rules: Rules | None = None
) -> "Games":
    """One game for each of up to a million `seeds`: the very game that `new_game` starts.

    >>> games = new_games("planetaire", 2, seeds=range(100))
    >>> moves = games.play_out(["swift", "random"], seed=0)
    >>> games.winners().sum(axis=0).tolist()
    [100, 0]
    """
    game = resolve(game)
    kernel_of(game)
    first = game.observe(game.new_game(players, seed=0, rules=rules), None)
    checked = _seeds(seeds)
    arena = Arena(first.players, first.rules, len(checked))
    arena.start(range(len(checked)), checked)
    return Games(arena)


def from_states(states: Iterable[State]) -> "Games":
    """A batch of these states, which have the same players and rules. Each plays on as it would.

    >>> state = planetaire.position(["venus ceres", "io"], phase="play")
    >>> from_states([state, state]).state(1) == state
    True
    """
    given = _listed(states, "states", "states")
    if not given:
        raise SetupError("from_states needs at least one state, to know the players and rules.")
    first = _spectators_view(given[0])
    for index, view in enumerate(map(_spectators_view, given)):
        for name in ("players", "rules"):
            if getattr(view, name) != getattr(first, name):
                raise SetupError(f"State {index} has other {name} than the first of the batch.")
    arena = Arena(first.players, first.rules, len(given))
    arena.load(given)
    return Games(arena)


def from_view(view: View, *, seeds: Iterable[SupportsIndex]) -> "Games":
    """One game for each of `seeds`: the very state that `resample` gives for this view.

    >>> view = planetaire.observe(planetaire.new_game(2, seed=7), 0)
    >>> from_view(view, seeds=range(100)).state(5) == planetaire.resample(view, seed=5)
    True
    """
    kernel_of(game_of(view))
    state, checked = _state_giving(view), _seeds(seeds)
    _spectators_view(state)
    arena = Arena(view.players, view.rules, len(checked))
    arena.resample(state, view.seat, checked)
    return Games(arena)


class Games:
    """Games that step together, with a row for each in every array. See `new_games`.

    Every array that it returns is new. Its methods release the GIL, so give each thread a `Games`
    of its own: threads that share one take turns. It can be copied and pickled.
    """

    __iter__ = None  # Otherwise `__getitem__` would pass for a list's.

    def __init__(self, arena: Arena) -> None:
        kernel_of(State.game)  # A pickled batch may arrive where it cannot run.
        self._arena = arena
        self._lock = threading.RLock()

    def __len__(self) -> int:
        return self._arena.count

    def __repr__(self) -> str:
        return f"<Games: {len(self)} of planetaire, {counted(self._arena.players, 'seat')}>"

    def __reduce__(self) -> tuple[type["Games"], tuple[Arena]]:
        return Games, (self[:]._arena,)

    def __getitem__(self, indexes: Iterable[SupportsIndex] | slice) -> "Games":
        """A new batch with copies of some games, chosen by indexes, a slice, or a bool for each.

        >>> len(new_games("planetaire", 2, seeds=range(3))[[2, 0, 2, 2]])
        4
        """
        chosen = self._indexes(indexes)
        with self._lock:
            return Games(self._arena.copies(chosen))

    @property
    def encoder(self) -> Encoder[Move, View]:
        """Turns actions into moves and back, and names the parts of an observation."""
        assert State.game.encoder
        return State.game.encoder(self._arena.players, self._arena.rules)

    def masks(self) -> NDArray[np.int8]:
        """1 for each action that is legal for the seat to move. A finished game has none."""
        with self._lock:
            return self._arena.masks()

    def observations(self) -> NDArray[np.float32]:
        """The encoded view of the seat to move, or a spectator's once the game is over."""
        with self._lock:
            return self._arena.observations(self._arena.to_move())

    def to_move(self) -> NDArray[np.int64]:
        """The seat to move, or -1 once the game is over."""
        with self._lock:
            return self._arena.to_move()

    def scores(self) -> NDArray[np.int64]:
        """The totals over the finished rounds, with a column for each seat."""
        with self._lock:
            return self._arena.scores()

    def winners(self) -> NDArray[np.bool_]:
        """Whether each seat has won, with a column for each seat."""
        with self._lock:
            return self._arena.winners()

    def state(self, index: SupportsIndex) -> State:
        """One game as an ordinary `State`, for `observe`, `to_json` and the rest."""
        with self._lock:
            return self._arena.state(self._index(index))

    def step(self, actions: ArrayLike) -> None:
        """Play one action in each game. A finished game ignores its own.

        An illegal action raises IllegalMove, with its game's index in `params["game"]`, and then
        no game has changed.
        """
        given = self._one_each(actions)
        # This is a copy, so that another thread cannot change an action once it is checked.
        numbers = np.array([*map(_action, given)] if given.dtype == object else given, np.int64)
        with self._lock:
            for index in self._arena.refused(numbers)[:1].tolist():
                raise self._refusal(index, given[index])
            self._arena.step(numbers)

    def play_out(
        self, bots: Sequence[str], *, seed: int, until: Literal["game", "round"] = "game"
    ) -> NDArray[np.int64]:
        """Play every game to its end, and return how many moves each took.

        Args:
            bots: `"random"` or `"swift"` for each seat.
            seed: With a game's index, it decides all of that game's random moves.
            until: With `"round"`, each game stops once a round is scored. One whose round the
                last `step` has just ended stays there, so that all are compared at the same point.
        """
        players = self._arena.players
        if not isinstance(until, str) or until not in ("game", "round"):
            raise SetupError(f'until must be "game" or "round", not {describe(until)}.')
        if isinstance(bots, str) or not isinstance(bots, Sequence) or len(bots) != players:
            raise SetupError(f"bots must be a list of {counted(players, 'name')}, one a seat.")
        for name in bots:
            if not isinstance(name, str) or name not in BOTS:
                raise SetupError(f"The compiled bots are {listing(BOTS)}, not {describe(name)}.")
        stream = hashlib.shake_256(check_seed(seed).to_bytes(SEED_BYTES)).digest(8 * len(self))
        with self._lock:
            self._arena.set_luck(np.frombuffer(stream, "<i8"))
            return self._arena.play([*map(BOTS.index, bots)], one_round=until == "round")

    def restart(self, indexes: Iterable[SupportsIndex], *, seeds: Iterable[SupportsIndex]) -> None:
        """Begin new games in place of those at `indexes`, with one seed for each."""
        places, checked = self._indexes(indexes).tolist(), _seeds(seeds)
        if len(places) != len(checked):
            raise SetupError(f"Expected {counted(len(places), 'seed')}, not {len(checked)}.")
        with self._lock:
            self._arena.start(places, checked)

    def _index(self, index: object) -> int:
        return Between(0, len(self) - 1).check(index, "A game's index")

    def _indexes(self, given: Iterable[SupportsIndex] | slice) -> NDArray[np.int64]:
        if isinstance(given, slice):
            try:
                return np.arange(*given.indices(len(self)))
            except (TypeError, ValueError) as error:
                raise SetupError(f"These games cannot be chosen: {error}.") from None
        if isinstance(given, np.ndarray) and given.ndim == 1:
            given = given.tolist()
        items = _listed(given, "indexes")
        if len(items) == len(self) and all(isinstance(item, bool | np.bool_) for item in items):
            return np.flatnonzero(np.array(items))
        valid = range(len(self))
        numbers = [n if type(n) is int and n in valid else self._index(n) for n in items]
        return np.array(numbers, np.int64)

    def _one_each(self, actions: ArrayLike) -> NDArray[np.generic]:
        # A list's own values are kept, since NumPy would make floats of large numbers.
        given = np.fromiter(actions, object) if isinstance(actions, list | tuple) else actions
        array = np.asarray(given)
        if array.shape != (len(self),) or array.dtype.kind not in "iuO":
            raise SetupError(
                f"step takes a whole number for each of the {counted(len(self), 'game')}, "
                f"not {array.dtype} values of shape {array.shape}."
            )
        return array

    def _refusal(self, index: int, action: int) -> IllegalMove:
        """The pure rules say why."""
        state = self.state(index)
        view = planetaire.observe(state, planetaire.to_move(state)[0])
        try:
            planetaire.apply(state, self.encoder.decode_move(action, view))
        except IllegalMove as why:
            message = phrase("Game {game}: {refusal}", game=index, refusal=why)
            return IllegalMove(message, why.code, {**why.params, "game": index})
        raise AssertionError(f"The kernel refuses action {action}, and the rules allow it.")


def _spectators_view(state: State) -> View:
    """What is public in a state, once it is known that the kernel can play it."""
    kernel_of(game_of(state))
    view = planetaire.observe(state, None)
    if view.resigned:
        raise SetupError(
            f"The batch engine cannot play a game in which seat {view.resigned[0]} has resigned. "
            "The ordinary functions and the bots can.",
            code="no_kernel",
        )
    return view


def _state_giving(view: View) -> State:
    """Compiled code checks nothing, so a view that was made by hand must not reach it."""
    if type(view) is not View:
        raise SetupError(f"Expected a view, not {describe(view)}.")
    try:
        State.game.check_view(view)
        state = planetaire.resample(view, seed=0)
        State.game.check_state(state)
        require(planetaire.observe(state, view.seat) == view, "", "Its parts do not agree.")
    except DataError as error:
        raise SetupError(f"This view is impossible. {error}") from None
    return state


def _action(given: object) -> int:
    number = as_int(given)
    return number if number is not None and 0 <= number < 2**31 else -1


def _seeds(seeds: Iterable[SupportsIndex]) -> list[int]:
    return [*map(check_seed, _listed(seeds, "seeds"))]


def _listed(given: Iterable[_T], name: str, of: str = "whole numbers") -> list[_T]:
    try:
        items = None if isinstance(given, str | bytes) else list(islice(given, _MOST_GAMES + 1))
    except TypeError:
        items = None
    if items is None:
        raise SetupError(f"{name} must be a list of {of}, not {describe(given)}.")
    if len(items) > _MOST_GAMES:
        raise SetupError(f"A batch holds at most {_MOST_GAMES:,} games.")
    return items
