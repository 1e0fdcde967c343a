"""Games in the kernel's memory, as Python sees them. Callers check seats, indexes and shapes."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boardrules.core.events import Outcome
from boardrules.core.shuffle import SEED_BYTES
from boardrules.core.tactics import Counts
from boardrules.planetaire._encoding import Actions, Features
from boardrules.planetaire._moves import Move
from boardrules.planetaire._options import Rules
from boardrules.planetaire._rules import first_state
from boardrules.planetaire._state import Match, State
from boardrules.planetaire._views import View, view_of
from . import counting, entries, expert
from .cards import NONE
from .compiling import array_of, dtype_of
from .entries import BOTS
from .game import ENDINGS, LONGEST_ROUND, Game, Options, options_of
from .instinct import fitted
from .observation import Layout, layout_of
from .states import record_of, seen_in, set_seed, state_of

__all__ = ["BOTS", "Arena", "expert_move", "swift_move"]

Numbers: TypeAlias = NDArray[np.int64]


class _Setup(NamedTuple):
    options: Options
    actions: Actions
    layout: Layout
    size: int
    match: Match
    """A new game's, with no round scored."""


@lru_cache(maxsize=64)
def _setup(players: int, rules: Rules) -> _Setup:
    first = first_state(players, 0, rules)
    features = Features(view_of(first, None))
    size = sum(features.lengths.values())
    actions = Actions(players, rules)
    return _Setup(options_of(rules), actions, layout_of(features), size, first._match)


def swift_move(view: View) -> Move:
    setup = _setup(view.players, view.rules)
    game = seen_in(view, setup.options)
    return setup.actions.decode(entries.swift_action(game), view)


def expert_move(view: View, seed: int, iterations: int | None) -> Move:
    setup = _setup(view.players, view.rules)
    game = seen_in(view, setup.options)
    set_seed(game, seed)
    budget = iterations or expert.ITERATIONS[view.players]
    return setup.actions.decode(expert.expert_action(game, budget, fitted()), view)


class Arena:
    """A fixed number of games with the same rules. Each is started or loaded before it is used."""

    def __init__(self, players: int, rules: Rules, count: int) -> None:
        self.players, self.rules, self.count = players, rules, count
        self.games = np.zeros(count, dtype_of(Game))
        self.sheets = np.zeros((count, 2 * LONGEST_ROUND), np.int8)
        self._earlier = np.full(count, self._setup.match, object)
        """Each game's `Match` when it was loaded, which has the rounds that its sheet lacks."""

    @property
    def _setup(self) -> _Setup:
        return _setup(self.players, self.rules)

    def copies(self, indexes: Numbers) -> "Arena":
        arena = copy(self)
        # NumPy copies records field by field, and plain bytes far more quickly.
        plain = self.games.view((np.void, self.games.itemsize))
        arena.count, arena.games = len(indexes), plain[indexes].view(self.games.dtype)
        arena.sheets, arena._earlier = self.sheets[indexes], self._earlier[indexes]
        return arena

    def start(self, indexes: Sequence[int], seeds: Sequence[int]) -> None:
        places = np.array(indexes, np.int64)
        entries.start(self.games, places, _rows_of(seeds), self.players, self._setup.options)
        self._earlier[places] = self._setup.match

    def load(self, states: Sequence[State]) -> None:
        options = self._setup.options
        records = bytearray().join(
            array_of(record_of(state, options)).tobytes() for state in states
        )
        self.games = np.frombuffer(records, dtype_of(Game))
        self._earlier[:] = [state._match for state in states]

    def resample(self, state: State, viewer: int | None, seeds: Sequence[int]) -> None:
        """Make each game what `resample` gives for its seed and the viewer's view of `state`."""
        seen = seen_in(view_of(state, viewer), self._setup.options)
        entries.resample(self.games, seen, NONE if viewer is None else viewer, _rows_of(seeds))
        self._earlier[:] = state._match

    def masks(self) -> NDArray[np.int8]:
        masks = np.empty((self.count, self._setup.actions.count), np.int8)
        entries.write_masks(self.games, masks)
        return masks

    def observations(self, viewers: Numbers) -> NDArray[np.float32]:
        """What each game's viewer sees. The viewer -1 is a spectator."""
        rows = np.empty((self.count, self._setup.size), np.float32)
        entries.write_observations(self.games, viewers, self._setup.layout, rows)
        return rows

    def refused(self, actions: Numbers) -> Numbers:
        """The indexes of the unfinished games whose actions are not legal."""
        refused = np.zeros(self.count, np.bool_)
        entries.find_refused(self.games, actions, refused)
        return np.flatnonzero(refused)

    def step(self, actions: Numbers) -> None:
        """Play each unfinished game's action, which is legal, or -1 to leave that game as it is."""
        if not entries.step(self.games, actions, self.sheets):
            self._lengthen_sheets()

    def play(self, bots: ArrayLike, *, one_round: bool = False) -> Numbers:
        """Let bots play, and count their moves. A seat's entry is an index of `BOTS`, or -1."""
        seated = np.array(np.broadcast_to(bots, (self.count, self.players)), np.int8, order="C")
        rounds = ~self.games["scored_by_step"] if one_round else self.rules.max_rounds
        last_rounds = self.games["rounds_scored"] + rounds
        moves, first = np.zeros(self.count, np.int64), 0
        while True:
            first = entries.play(self.games, first, seated, last_rounds, self.sheets, moves)
            if first == self.count:
                return moves
            if self.games["sheet_size"][first] + LONGEST_ROUND > self.sheets.shape[1]:
                self._lengthen_sheets()

    def play_counting(self, careless: Sequence[int], most_moves: int) -> list[Counts]:
        """Let `swift` play these new games for a play-test. They keep no score sheets."""
        return counting.play_counting(self.games, careless, most_moves, self.rules.max_rounds)

    def set_luck(self, words: Numbers) -> None:
        """Seed each game's random player. A new game's luck is the last 64 bits of its seed."""
        self.games["luck"] = words

    def to_move(self) -> Numbers:
        return np.array(self.games["mover"])

    def scores(self) -> Numbers:
        return np.array(self.games["seats"]["score"][:, : self.players])

    def winners(self) -> NDArray[np.bool_]:
        return np.array(self.games["winners"][:, None] >> np.arange(self.players) & 1, np.bool_)

    def rounds(self) -> tuple[Numbers, Numbers]:
        """How many rounds each game has scored, and how many of them a limit on turns ended."""
        return np.array(self.games["rounds_scored"]), np.array(self.games["rounds_capped"])

    def outcomes(self, indexes: Sequence[int]) -> list[Outcome]:
        """The outcomes of finished games, without the cost of their whole states."""
        fields = (self.games[name][indexes].tolist() for name in ("ending", "winners", "tie_break"))
        return list(map(_outcome, *fields))

    def state(self, index: int) -> State:
        game = Game.from_buffer_copy(self.games[index : index + 1])  # type: ignore[attr-defined]
        return state_of(game, self._earlier[index], self.sheets[index, : game.sheet_size].tolist())

    def _lengthen_sheets(self) -> None:
        self.sheets = np.hstack([self.sheets, np.zeros_like(self.sheets)])


def _rows_of(seeds: Sequence[int]) -> NDArray[np.int8]:
    packed = bytearray().join([seed.to_bytes(SEED_BYTES) for seed in seeds])
    return np.frombuffer(packed, np.int8).reshape(len(seeds), SEED_BYTES)


@lru_cache(maxsize=64)
def _outcome(ending: int, winners: int, tie_break: bool) -> Outcome:
    seats = tuple(seat for seat in range(winners.bit_length()) if winners >> seat & 1)
    return Outcome(
        winners=seats,
        reason=ENDINGS[ending],
        capped=ENDINGS[ending] == "max_rounds",
        tie_break="points" if tie_break else None,
    )
