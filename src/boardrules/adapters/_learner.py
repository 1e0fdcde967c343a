"""One learner against bots, in many games at once, on the pure rules or on the kernel.

The two engines play the same episodes for the same seeds.
"""

from collections.abc import Sequence
from random import Random
from typing import Final, NamedTuple, Protocol, TypeAlias

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from boardrules import bots
from boardrules.core.encoding import seats_from
from boardrules.core.errors import IllegalMove, SetupError
from boardrules.core.events import Outcome
from boardrules.core.game import AnyGame
from boardrules.core.phrases import counted, describe
from boardrules.core.shuffle import SEED_BYTES, derived_seed
from boardrules.core.values import check_seat
from boardrules.kernel import can_run, kernel_of
from ._farama import FORFEIT, Info, ending, mask_of, observation_of, started
from ._node import LOSS, Node, Setup, reward, set_up

Opponent: TypeAlias = str | bots.Bot
Opponents: TypeAlias = Opponent | Sequence[Opponent]

# Listed moves always end a game, but a bot could rewrite a free-text answer for ever.
_MOST_FREE_MOVES_RUNNING: Final = 10_000
_MOST_DEALS: Final = 1000
_WORDS: Final = 2**64
_NONE: Final = -1
"""To the kernel: no seat, no action or no bot."""


@frozen
class Lineup:
    """Who sits where: the learner, and the bots in the other seats."""

    setup: Setup
    opponents: tuple[Opponent, ...]
    """One for each other seat, going up from the learner's and wrapping round."""
    seat: int | None
    """The learner's seat, if it is the same in every game."""

    def seat_in(self, seed: int) -> int:
        return seed % self.setup.players if self.seat is None else self.seat


def line_up(
    game: AnyGame | str, players: int | None, rules: object, opponents: Opponents, seat: int | None
) -> Lineup:
    if isinstance(opponents, Sequence) and not isinstance(opponents, str):
        setup = set_up(game, len(opponents) + 1 if players is None else players, rules)
        others = tuple(map(_checked, opponents))
    else:
        setup = set_up(game, players, rules)
        others = (_checked(opponents),) * (setup.players - 1)
    if len(others) != setup.players - 1:
        raise SetupError(
            f"A game of {counted(setup.players, 'player')} needs "
            f"{counted(setup.players - 1, 'opponent')} for the learner, not {len(others)}."
        )
    return Lineup(setup, others, None if seat is None else check_seat(seat, setup.players))


def _checked(opponent: Opponent) -> Opponent:
    if not (isinstance(opponent, str) or callable(opponent)):
        raise SetupError(
            "An opponent is a bot's name or a function of (view, moves, rng), "
            f"not {describe(opponent)}."
        )
    return opponent


def _bot_for(setup: Setup, opponent: Opponent) -> bots.Bot | None:
    """`None` stands for "random", which must draw just as the kernel does."""
    if callable(opponent):
        return opponent
    bot = bots.get(setup.game, opponent, rules=setup.rules)
    return None if opponent == "random" else bot


class _Opposition:
    """Everyone but the learner, in one game. Their luck depends on that game's seed alone."""

    def __init__(self, others: Sequence[bots.Bot | None], learner: int, seed: int) -> None:
        self.learner = learner
        self._luck = _SplitMix(seed)
        seats = seats_from(learner, len(others) + 1)[1:]
        self._seated = {
            seat: (bot, Random(derived_seed(seed, f"bot {seat}")))
            for seat, bot in zip(seats, others, strict=True)
            if bot is not None
        }

    def play(self, node: Node) -> Node:
        """Play until it is the learner's turn, or the game is over."""
        free_moves = 0
        while (seat := node.seat) is not None and seat != self.learner:
            if seat not in self._seated:
                actions = sorted(node.moves())
                node = node.after(actions[self._luck.below(len(actions))])
                continue
            move, node = self._ask_bot(node, seat)
            free_moves = free_moves + 1 if node.setup.game.is_free_move(move) else 0
            if free_moves > _MOST_FREE_MOVES_RUNNING:
                raise _failure(seat, "It would not finish its turn.")
        return node

    def _ask_bot(self, node: Node, seat: int) -> tuple[object, Node]:
        (bot, rng), moves = self._seated[seat], node.setup.game.legal_moves(node.state, seat)
        try:
            move = bot(node.view(seat), moves, rng)
        except Exception as error:
            raise _failure(seat, f"It raised {type(error).__name__}: {error}") from error
        try:
            return move, node.after_move(move)
        except IllegalMove as refusal:
            raise _failure(seat, f"It played an illegal move. {refusal}") from refusal


def _failure(seat: int, problem: str) -> SetupError:
    return SetupError(f"The opponent in seat {seat} failed. {problem}", code="bad_opponent")


class _SplitMix:
    """The SplitMix64 generator, which the kernel's random player uses."""

    def __init__(self, seed: int) -> None:
        self._state = seed % _WORDS

    def below(self, count: int) -> int:
        word = self._state = (self._state + 0x9E3779B97F4A7C15) % _WORDS
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % _WORDS
        word = (word ^ word >> 27) * 0x94D049BB133111EB % _WORDS
        return ((word ^ word >> 31) >> 32) * count >> 32


class Engine(Protocol):
    """Holds a game in each row. Between calls, each is over or waits for its learner."""

    def deal(self, rows: Sequence[int], seeds: Sequence[int], seats: Sequence[int]) -> None: ...
    def step(self, actions: NDArray[np.int64], playing: NDArray[np.bool_]) -> None: ...
    def is_over(self) -> NDArray[np.bool_]: ...
    def masks(self) -> NDArray[np.int8]: ...
    def observations(self) -> NDArray[np.float32]: ...
    def node(self, row: int) -> Node: ...
    def outcomes(self, rows: Sequence[int]) -> Sequence[Outcome | None]: ...


class _Table(NamedTuple):
    node: Node
    others: _Opposition


class PureEngine:
    """Plays any game against any bots. A call in which a bot fails changes no game."""

    def __init__(self, lineup: Lineup) -> None:
        self._setup = lineup.setup
        self._bots = [_bot_for(lineup.setup, opponent) for opponent in lineup.opponents]
        self._tables: dict[int, _Table] = {}

    def deal(self, rows: Sequence[int], seeds: Sequence[int], seats: Sequence[int]) -> None:
        dealt = {}
        for row, seed, learner in zip(rows, seeds, seats, strict=True):
            others = _Opposition(self._bots, learner, seed)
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

    def outcomes(self, rows: Sequence[int]) -> Sequence[Outcome | None]:
        return [self.node(row).outcome() for row in rows]


class _KernelEngine:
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

    def outcomes(self, rows: Sequence[int]) -> Sequence[Outcome | None]:
        return list(self._arena.outcomes(rows))


def fastest_engine(lineup: Lineup, rows: int) -> Engine:
    has_compiled_bots = all(bot in ("random", "swift") for bot in lineup.opponents)
    if has_compiled_bots and can_run(lineup.setup.game):
        return _KernelEngine(lineup, rows)
    return PureEngine(lineup)


class Episodes:
    """How a learner's games begin, go on and end. A row plays the same whatever the others do."""

    def __init__(self, lineup: Lineup, engine: Engine, rows: int) -> None:
        self.lineup = lineup
        self.chance: dict[int, int | np.random.Generator] = {}
        """For each row, the seed of its next deal, or else the generator that draws it."""
        self.seats = np.zeros(rows, np.int64)
        self.steps = np.zeros(rows, np.int64)
        self.is_over = np.ones(rows, np.bool_)
        self._engine, self._is_dealt = engine, False

    @property
    def engine(self) -> Engine:
        return started(self._engine if self._is_dealt else None)

    def begin(self, rows: Sequence[int]) -> None:
        """Deal in these rows, and again wherever the game ends before the learner's first move."""
        for _ in range(_MOST_DEALS):
            seeds = [*map(self._next_seed, rows)]
            seats = [*map(self.lineup.seat_in, seeds)]
            self._engine.deal(rows, seeds, seats)
            self._is_dealt = True
            self.seats[rows], self.steps[rows] = seats, 0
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
        self.steps += 1
        decided = (playing & self.engine.is_over()).nonzero()[0].tolist()
        ends = dict.fromkeys(forfeits.nonzero()[0].tolist(), (LOSS, FORFEIT))
        for row, outcome in zip(decided, self.engine.outcomes(decided), strict=True):
            ends[row] = reward(outcome, self.seats[row]), ending(outcome)
        self.is_over[list(ends)] = True
        return ends

    def view(self, row: int) -> object:
        return self.engine.node(row).view(int(self.seats[row]))

    def _next_seed(self, row: int) -> int:
        source = self.chance[row]
        if isinstance(source, int):
            self.chance[row] = np.random.default_rng(source)
            return source
        return int.from_bytes(source.bytes(SEED_BYTES))
