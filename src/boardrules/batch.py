"""Many games of Planetaire at once, on a compiled kernel. It needs the `batch` extra.

Unlike the rest of the library, a `Games` changes in place, as an environment does.
"""

import hashlib
import threading
from collections.abc import Iterable, Sequence
from copy import copy
from itertools import islice
from typing import Any, Final, SupportsIndex

from boardrules.core.encoding import Encoder
from boardrules.core.errors import IllegalMove, SetupError, needs_extra
from boardrules.core.game import AnyGame
from boardrules.core.phrases import counted, describe, listing, phrase
from boardrules.core.registry import resolve
from boardrules.core.shuffle import SEED_BYTES, check_seed
from boardrules.core.values import Between, as_int
from boardrules.kernel import kernel_of

with needs_extra("batch"):
    import numba  # noqa: F401  # so that a missing extra is reported on import
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["Games", "new_games"]

_MOST_GAMES: Final = 1_000_000


def new_games(
    game: AnyGame | str, players: int, *, seeds: Iterable[SupportsIndex], rules: Any = None
) -> "Games":
    """One game for each of up to a million `seeds`: the very game that `new_game` starts.

    The first call on a machine compiles the kernel, and logs a warning that says so.

    >>> games = new_games("planetaire", 2, seeds=range(100))
    >>> moves = games.play_out(["swift", "random"], seed=0)
    >>> games.winners().sum(axis=0).tolist()
    [100, 0]
    """
    game = resolve(game)
    kernel = kernel_of(game)
    first = game.observe(game.new_game(players, seed=0, rules=rules), None)
    checked = _seeds(seeds)
    arena = kernel.Arena(first.players, first.rules, len(checked))
    arena.start(range(len(checked)), checked)
    return Games(game, arena)


class Games:
    """Games that step together, with a row for each in every array. See `new_games`.

    Every array that it returns is new. Its methods release the GIL, so give each thread a `Games`
    of its own: threads that share one take turns. It can be copied and pickled.
    """

    def __init__(self, game: AnyGame, arena: Any) -> None:
        self._game, self._arena = game, arena
        self._lock = threading.RLock()

    def __len__(self) -> int:
        return int(self._arena.count)

    def __repr__(self) -> str:
        return f"<Games: {len(self)} of {self._game.name}, {counted(self._arena.players, 'seat')}>"

    def __reduce__(self) -> tuple[Any, ...]:
        with self._lock:
            return Games, (self._game, copy(self._arena))

    @property
    def encoder(self) -> Encoder[Any, Any]:
        """Turns actions into moves and back, and names the parts of an observation."""
        assert self._game.encoder
        return self._game.encoder(self._arena.players, self._arena.rules)

    def masks(self) -> NDArray[np.int8]:
        """1 for each action that is legal for the seat to move. A finished game has none."""
        with self._lock:
            return np.asarray(self._arena.masks())

    def observations(self) -> NDArray[np.float32]:
        """The encoded view of the seat to move, or a spectator's once the game is over."""
        with self._lock:
            return np.asarray(self._arena.observations(self._arena.to_move()))

    def to_move(self) -> NDArray[np.int64]:
        """The seat to move, or -1 once the game is over."""
        with self._lock:
            return np.asarray(self._arena.to_move())

    def scores(self) -> NDArray[np.int64]:
        """The totals over the finished rounds, with a column for each seat."""
        with self._lock:
            return np.asarray(self._arena.scores())

    def winners(self) -> NDArray[np.bool_]:
        """Whether each seat has won, with a column for each seat."""
        with self._lock:
            return np.asarray(self._arena.winners())

    def state(self, index: SupportsIndex) -> Any:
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

    def play_out(self, bots: Sequence[str], *, seed: int) -> NDArray[np.int64]:
        """Play every game to its end, and return how many moves each took.

        Args:
            bots: `"random"` or `"swift"` for each seat.
            seed: With a game's index, it decides all of that game's random moves.
        """
        known, players = kernel_of(self._game).BOTS, self._arena.players
        if isinstance(bots, str) or not isinstance(bots, Sequence) or len(bots) != players:
            raise SetupError(f"bots must be a list of {counted(players, 'name')}, one a seat.")
        for name in bots:
            if not isinstance(name, str) or name not in known:
                raise SetupError(f"The compiled bots are {listing(known)}, not {describe(name)}.")
        stream = hashlib.shake_256(check_seed(seed).to_bytes(SEED_BYTES)).digest(8 * len(self))
        with self._lock:
            self._arena.set_luck(np.frombuffer(stream, "<i8"))
            return np.asarray(self._arena.play(np.array([*map(known.index, bots)])))

    def restart(self, indexes: Iterable[SupportsIndex], *, seeds: Iterable[SupportsIndex]) -> None:
        """Begin new games in place of those at `indexes`, with one seed for each."""
        places, checked = [*map(self._index, _listed(indexes, "indexes"))], _seeds(seeds)
        if len(places) != len(checked):
            raise SetupError(f"Expected {counted(len(places), 'seed')}, not {len(checked)}.")
        with self._lock:
            self._arena.start(places, checked)

    def _index(self, index: object) -> int:
        return Between(0, len(self) - 1).check(index, "A game's index")

    def _one_each(self, actions: ArrayLike) -> NDArray[Any]:
        # A list's own values are kept, since NumPy would make floats of large numbers.
        given = np.fromiter(actions, object) if isinstance(actions, list | tuple) else actions
        array = np.asarray(given)
        if array.shape != (len(self),) or array.dtype.kind not in "iuO":
            raise SetupError(
                f"step takes a whole number for each of the {counted(len(self), 'game')}, "
                f"not {array.dtype} values of shape {array.shape}."
            )
        return array

    def _refusal(self, index: int, action: Any) -> IllegalMove:
        """The pure rules say why."""
        state = self.state(index)
        view = self._game.observe(state, self._game.to_move(state)[0])
        try:
            self._game.apply(state, self.encoder.decode_move(action, view))
        except IllegalMove as why:
            message = phrase("Game {game}: {refusal}", game=index, refusal=why)
            return IllegalMove(message, why.code, {**why.params, "game": index})
        raise AssertionError(f"The kernel refuses action {action}, and the rules allow it.")


def _action(given: object) -> int:
    number = as_int(given)
    return number if number is not None and 0 <= number < 2**31 else -1


def _seeds(seeds: object) -> list[int]:
    return [*map(check_seed, _listed(seeds, "seeds"))]


def _listed(given: Any, name: str) -> list[Any]:
    try:
        items = None if isinstance(given, str | bytes) else list(islice(given, _MOST_GAMES + 1))
    except TypeError:
        items = None
    if items is None:
        raise SetupError(f"{name} must be a list of whole numbers, not {describe(given)}.")
    if len(items) > _MOST_GAMES:
        raise SetupError(f"A batch holds at most {_MOST_GAMES:,} games.")
    return items
