"""A learner's episodes, in one game or many at once: how they begin, go on and end."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from boardrules.adapters._farama import FORFEIT, Info, Seeds, ending, started
from boardrules.adapters._learner.engines import Engine
from boardrules.adapters._learner.lineup import Lineup
from boardrules.adapters._node import LOSS, reward
from boardrules.core.errors import SetupError

_MOST_DEALS: Final = 1000


class Episodes:
    """Each row has its own series of seeds, so it plays the same whatever the others do."""

    def __init__(self, lineup: Lineup, engine: Engine, rows: int) -> None:
        self.lineup = lineup
        self.seeds = [Seeds() for _ in range(rows)]
        self.seats = np.zeros(rows, np.int64)
        self.is_over = np.ones(rows, np.bool_)
        self._engine, self._is_dealt = engine, False

    @property
    def engine(self) -> Engine:
        return started(self._engine if self._is_dealt else None)

    def begin(self, rows: Sequence[int]) -> None:
        """Deal in these rows, and again wherever the game ends before the learner's first move."""
        for _ in range(_MOST_DEALS):
            seeds = [next(self.seeds[row]) for row in rows]
            seats = [*map(self.lineup.seat_in, seeds)]
            self._engine.deal(rows, seeds, seats)
            self._is_dealt = True
            self.seats[rows] = seats
            self.is_over[rows] = self._engine.is_over()[rows]
            if not (rows := [row for row in rows if self.is_over[row]]):
                return
        raise SetupError(
            f"{_MOST_DEALS} games in a row ended before the learner's first move. "
            "Give it another seat, or use rules that make the game longer."
        )

    def step(
        self, actions: NDArray[np.int64], forfeits: NDArray[np.bool_]
    ) -> dict[int, tuple[float, Info]]:
        """Play or forfeit each live game, and give the reward and info of each that ends."""
        playing = ~(self.is_over | forfeits)
        self.engine.step(actions, playing)
        decided = (playing & self.engine.is_over()).nonzero()[0].tolist()
        ends = dict.fromkeys(forfeits.nonzero()[0].tolist(), (LOSS, FORFEIT))
        for row, outcome in zip(decided, self.engine.outcomes(decided), strict=True):
            ends[row] = reward(outcome, self.seats[row]), ending(outcome)
        self.is_over[list(ends)] = True
        return ends

    def view(self, row: int) -> Any:
        return self.engine.node(row).view(int(self.seats[row]))
