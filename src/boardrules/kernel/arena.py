"""Games in the kernel's memory, as Python sees them. Callers check seats, indexes and shapes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boardrules.core.outcome import Outcome
from boardrules.core.shuffle import SEED_BYTES
from boardrules.kernel import entries
from boardrules.kernel.compiling import dtype_of
from boardrules.kernel.entries import BOTS
from boardrules.kernel.game import ENDINGS, LONGEST_ROUND, Game, Options, options_of
from boardrules.kernel.observation import Layout, layout_of
from boardrules.kernel.states import seen_by_mover, state_of
from boardrules.planetaire._encoding import Actions, Features
from boardrules.planetaire._moves import Move
from boardrules.planetaire._options import Rules
from boardrules.planetaire._rules import first_state
from boardrules.planetaire._state import State
from boardrules.planetaire._views import View, view_of

__all__ = ["BOTS", "Arena", "swift_move"]

Numbers: TypeAlias = NDArray[np.int64]


class _Setup(NamedTuple):
    options: Options
    actions: Actions
    layout: Layout
    size: int


@lru_cache(maxsize=64)
def _setup(players: int, rules: Rules) -> _Setup:
    features = Features(view_of(first_state(players, 0, rules), None))
    size = sum(features.lengths.values())
    return _Setup(options_of(rules), Actions(players, rules), layout_of(features), size)


def swift_move(view: View) -> Move:
    setup = _setup(view.players, view.rules)
    game = seen_by_mover(view, setup.options)
    return setup.actions.decode(entries.swift_action(game), view)


class Arena:
    """A fixed number of games with the same rules. Each must be started before anything else."""

    def __init__(self, players: int, rules: Rules, count: int) -> None:
        self.players, self.rules, self.count = players, rules, count
        self._games: Any = np.zeros(count, dtype_of(Game))
        self._sheets: Any = np.zeros((count, 2 * LONGEST_ROUND), np.int8)

    @property
    def _setup(self) -> _Setup:
        return _setup(self.players, self.rules)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Even a shallow copy must not share memory.
        vars(self).update(state, _games=state["_games"].copy(), _sheets=state["_sheets"].copy())

    def start(self, indexes: Sequence[int], seeds: Sequence[int]) -> None:
        places: Any = np.array(indexes, np.int64)
        packed = bytearray().join(seed.to_bytes(SEED_BYTES) for seed in seeds)
        rows: Any = np.frombuffer(packed, np.int8).reshape(len(places), SEED_BYTES)
        entries.start(self._games, places, rows, self.players, self._setup.options)

    def masks(self) -> NDArray[np.int8]:
        masks: Any = np.zeros((self.count, self._setup.actions.count), np.int8)
        entries.write_masks(self._games, masks)
        return np.asarray(masks)

    def observations(self, viewers: Any) -> NDArray[np.float32]:
        """What each game's viewer sees. The viewer -1 is a spectator."""
        rows: Any = np.zeros((self.count, self._setup.size), np.float32)
        entries.write_observations(self._games, viewers, self._setup.layout, rows)
        return np.asarray(rows)

    def refused(self, actions: Any) -> Numbers:
        """The indexes of the unfinished games whose actions are not legal."""
        refused: Any = np.zeros(self.count, np.bool_)
        entries.find_refused(self._games, actions, refused)
        return np.flatnonzero(refused)

    def step(self, actions: Any) -> None:
        """Play each unfinished game's action, which is legal, or -1 to leave that game as it is."""
        if not entries.step(self._games, actions, self._sheets):
            self._lengthen_sheets()

    def play(self, bots: ArrayLike) -> Numbers:
        """Let bots play, and count their moves. A seat's entry is an index of `BOTS`, or -1."""
        seated: Any = np.array(
            np.broadcast_to(bots, (self.count, self.players)), np.int8, order="C"
        )
        moves: Any = np.zeros(self.count, np.int64)
        first = 0
        while (first := entries.play(self._games, first, seated, self._sheets, moves)) < self.count:
            if self._games["sheet_size"][first] + LONGEST_ROUND > self._sheets.shape[1]:
                self._lengthen_sheets()
        return np.asarray(moves)

    def set_luck(self, words: Numbers) -> None:
        """Seed each game's random player. A new game's luck is the last 64 bits of its seed."""
        self._games["luck"] = words

    def to_move(self) -> Numbers:
        return np.array(self._games["mover"])

    def scores(self) -> Numbers:
        return np.array(self._games["seats"]["score"][:, : self.players])

    def winners(self) -> NDArray[np.bool_]:
        return np.array(self._games["winners"][:, None] >> np.arange(self.players) & 1, np.bool_)

    def rounds(self) -> tuple[Numbers, Numbers]:
        """How many rounds each game has scored, and how many of them a limit on turns ended."""
        return np.array(self._games["rounds_scored"]), np.array(self._games["rounds_capped"])

    def outcomes(self, indexes: Sequence[int]) -> list[Outcome]:
        """The outcomes of finished games, without the cost of their whole states."""
        endings, winners = (self._games[name][indexes].tolist() for name in ("ending", "winners"))
        return list(map(_outcome, endings, winners))

    def state(self, index: int) -> State:
        game = Game.from_buffer_copy(self._games[index : index + 1])  # type: ignore[attr-defined]
        return state_of(game, self.rules, self._sheets[index, : game.sheet_size].tolist())

    def _lengthen_sheets(self) -> None:
        self._sheets = np.hstack([self._sheets, np.zeros_like(self._sheets)])


@lru_cache(maxsize=64)
def _outcome(ending: int, winners: int) -> Outcome:
    seats = tuple(seat for seat in range(winners.bit_length()) if winners >> seat & 1)
    return Outcome(winners=seats, reason=ENDINGS[ending], capped=ENDINGS[ending] == "max_rounds")
