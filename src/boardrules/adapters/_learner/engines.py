"""Two ways to play a learner's games, the pure rules and the compiled kernel, which agree."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any, Final, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from boardrules.adapters._farama import mask_of, observation_of
from boardrules.adapters._learner.lineup import Lineup
from boardrules.adapters._learner.opponents import Opposition, ready
from boardrules.adapters._node import Node
from boardrules.core.kernels import has_kernel, kernel_of

_NONE: Final = -1
"""To the kernel: no seat, no action or no bot."""


class Engine(Protocol):
    """Holds a game in each row. Between calls, each is over or waits for its learner."""

    def deal(self, rows: Sequence[int], seeds: Sequence[int], seats: Sequence[int]) -> None: ...
    def step(self, actions: NDArray[np.int64], playing: NDArray[np.bool_]) -> None: ...
    def is_over(self) -> NDArray[np.bool_]: ...
    def masks(self) -> NDArray[np.int8]: ...
    def observations(self) -> NDArray[np.float32]: ...
    def node(self, row: int) -> Node: ...

    def outcomes(self, rows: Sequence[int]) -> Sequence[Any]:
        """The `winners`, `reason` and `capped` of finished games."""


class _Table(NamedTuple):
    node: Node
    others: Opposition


class PureEngine:
    """Plays any game against any bots. A call in which a bot fails changes no game."""

    def __init__(self, lineup: Lineup) -> None:
        self._setup, self._bots = lineup.setup, ready(lineup)
        self._tables: dict[int, _Table] = {}

    def deal(self, rows: Sequence[int], seeds: Sequence[int], seats: Sequence[int]) -> None:
        dealt = {}
        for row, seed, learner in zip(rows, seeds, seats, strict=True):
            others = Opposition(self._bots, learner, seed)
            dealt[row] = _Table(others.play(self._setup.deal(seed)), others)
        self._tables |= dealt

    def step(self, actions: NDArray[np.int64], playing: NDArray[np.bool_]) -> None:
        self._tables |= {
            row: _Table(others.play(node.after(actions[row])), others)
            for row, (node, others) in self._tables.items()
            if playing[row]
        }

    def is_over(self) -> NDArray[np.bool_]:
        return np.array([node.seat is None for node, _ in self._tables.values()])

    def masks(self) -> NDArray[np.int8]:
        return np.array([mask_of(self._setup, node) for node, _ in self._tables.values()])

    def observations(self) -> NDArray[np.float32]:
        tables = self._tables.values()
        return np.array([observation_of(node, others.learner) for node, others in tables])

    def node(self, row: int) -> Node:
        return self._tables[row].node

    def outcomes(self, rows: Sequence[int]) -> Sequence[Any]:
        return [self.node(row).outcome() for row in rows]


class KernelEngine:
    """Plays a game that has a kernel against its compiled bots."""

    def __init__(self, lineup: Lineup, rows: int) -> None:
        self._setup, kernel = lineup.setup, kernel_of(lineup.setup.game)
        self._arena = kernel.Arena(self._setup.players, self._setup.rules, rows)
        self._from_learner = np.array([_NONE, *map(kernel.BOTS.index, lineup.opponents)])
        self._learners = np.zeros(rows, np.int64)
        self._bots = np.full((rows, self._setup.players), _NONE)

    def deal(self, rows: Sequence[int], seeds: Sequence[int], seats: Sequence[int]) -> None:
        self._learners[rows] = seats
        after_learner = np.arange(self._setup.players) - self._learners[rows, None]
        self._bots[rows] = self._from_learner[after_learner]
        self._arena.start(rows, seeds)
        self._arena.play(self._bots)

    def step(self, actions: NDArray[np.int64], playing: NDArray[np.bool_]) -> None:
        self._arena.step(np.where(playing, actions, _NONE))
        self._arena.play(self._bots)

    def is_over(self) -> NDArray[np.bool_]:
        return np.asarray(self._arena.to_move() == _NONE)

    def masks(self) -> NDArray[np.int8]:
        return np.asarray(self._arena.masks())

    def observations(self) -> NDArray[np.float32]:
        return np.asarray(self._arena.observations(self._learners))

    def node(self, row: int) -> Node:
        return Node(self._setup, self._arena.state(row))

    def outcomes(self, rows: Sequence[int]) -> Sequence[Any]:
        return list(self._arena.outcomes(rows))


def fastest_engine(lineup: Lineup, rows: int) -> Engine:
    game = lineup.setup.game
    has_compiled_bots = all(bot in ("random", "swift") for bot in lineup.opponents)
    if has_compiled_bots and has_kernel(game) and find_spec("numba"):
        return KernelEngine(lineup, rows)
    return PureEngine(lineup)
