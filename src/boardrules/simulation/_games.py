"""Which games a run plays, how one is played, and the row that it leaves."""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, TextIO, TypedDict

from attrs import field, frozen

from boardrules.core.errors import BoardRulesError, IllegalMove, SetupError
from boardrules.core.game import AnyGame
from boardrules.core.kernels import has_kernel, kernel_of
from boardrules.core.phrases import describe, printable
from boardrules.core.record import Record
from boardrules.core.registry import resolve
from boardrules.core.shuffle import check_seed, derived_seed
from boardrules.core.values import Between
from boardrules.simulation._arms import (
    Arm,
    Cell,
    Entry,
    Lineup,
    as_cell,
    count_rotations,
    lineup_of,
    rotated,
)

# One game between bots.


# Listed moves always end a game, but a bot could rewrite a free-text answer for ever.
MOST_FREE_MOVES_RUNNING = 10_000


class BotError(BoardRulesError):
    """A bot raised, played an illegal move, or would not finish its turn."""

    code = "bot"
    bot: str
    """The bot's name."""
    seat: int
    """Where it sat."""
    seed: int
    """The seed of the game."""
    rotation: int
    """With `seed`, what `play_game` needs to meet the same failure again."""
    move_number: int
    """Which move of the game it was, from 1."""
    move: str | None
    """The text of the move that was refused; `None` if the bot raised."""
    record: Record[Any, Any]
    """The game up to the failure."""


class Ending(TypedDict):
    """The fields of a `Row` that come from playing the game."""

    moves: int
    rounds: int
    capped_rounds: int
    capped: bool
    reason: str
    scores: tuple[int, ...]
    winners: tuple[int, ...]


def play_game(
    game: AnyGame | str, bots: Sequence[Entry], *, seed: int, rotation: int = 0, rules: Any = None
) -> Record[Any, Any]:
    """Play one game between bots, and return its record.

    With the bots and rules of a run, a row's `seed` and `rotation` give that row's game again. So
    do its `seed` and the bots as they sat, with no rotation.

    >>> from boardrules.simulation import simulate
    >>> bots, rows = ["greedy", "random"], []
    >>> report = simulate("rakieta", bots, games=2, workers=1, on_game=rows.append)
    >>> record = play_game("rakieta", rows[1].bots, seed=rows[1].seed)
    >>> len(record.moves) == rows[1].moves
    True
    """
    game = resolve(game)
    lineup = lineup_of(game, bots)
    table = Table(game, lineup, rules, check_seed(seed), rotation)
    table.play()
    return Record(table.start, table.moves)


class Table:
    """A game in progress. Each seat's randomness depends on the deal and the seat alone."""

    def __init__(self, game: AnyGame, lineup: Lineup, rules: Any, seed: int, rotation: int) -> None:
        self.start = game.new_game(len(lineup), seed=seed, rules=rules)
        self.game = game
        self.seed = seed
        self.rotation = Between(0, len(lineup) - 1).check(rotation, "rotation")
        self.seated = rotated(lineup, self.rotation)
        self.moves: list[tuple[int, Any]] = []

    def play(self) -> Ending:
        game, state, free_moves = self.game, self.start, 0
        bots = [entrant.ready_for(game) for entrant in self.seated]
        rngs = [Random(derived_seed(self.seed, f"bot {seat}")) for seat in range(len(bots))]
        while waiting := game.to_move(state):
            seat = waiting[0]
            view, moves = game.observe(state, seat), game.legal_moves(state, seat)
            try:
                move = bots[seat](view, moves, rngs[seat])
            except (Exception, SystemExit) as error:
                if isinstance(error, BoardRulesError) and error.code == "bad_hook":
                    raise  # The bot only looked ahead, and the fault is the variant's.
                reason = f"{type(error).__name__}: {error}"
                raise self._failure(seat, "raised an error", reason) from error
            try:
                state = game.apply(state, move, seat)
            except IllegalMove as refusal:
                text = str(move) if isinstance(move, game.move_type) else repr(move)
                raise self._failure(seat, "played an illegal move", str(refusal), text) from None
            free_moves = free_moves + 1 if game.is_free_move(move) else 0
            if free_moves > MOST_FREE_MOVES_RUNNING:
                reason = f"It made {MOST_FREE_MOVES_RUNNING} free moves running."
                raise self._failure(seat, "would not finish its turn", reason, str(move))
            self.moves.append((seat, move))
        outcome, rounds = game.outcome(state), game.scoresheet(state)
        if outcome is None:
            raise BoardRulesError(f"No one may move in {game.name}, and yet it has no outcome.")
        return Ending(
            moves=len(self.moves),
            rounds=len(rounds),
            capped_rounds=sum(getattr(result, "capped", False) for result in rounds),
            capped=outcome.capped,
            reason=outcome.reason,
            scores=game.score(state),
            winners=outcome.winners,
        )

    def _failure(self, seat: int, deed: str, reason: str, move: str | None = None) -> BotError:
        name, number = self.seated[seat].name, len(self.moves) + 1
        shown = "" if move is None else f", {describe(move)},"
        message = (
            f"The bot {describe(name)} in seat {seat} {deed}{shown} at move {number} of the game "
            f"with seed {self.seed}, rotation {self.rotation}. {printable(reason)}"
        )
        failure = BotError(message)
        failure.bot, failure.seat, failure.move, failure.move_number = name, seat, move, number
        failure.seed, failure.rotation = self.seed, self.rotation
        failure.params = {"bot": name, "seat": seat, "seed": str(self.seed), "move_number": number}
        failure.record = Record(self.start, self.moves)
        return failure


# A finished game in brief, and its line in a CSV file.


# A spreadsheet set to another separator starts a cell after a semicolon too.
_FORMULA_START = re.compile(r'(?:^|(?<=[;,]))(?=[\s"]*+[=+\-@])')
_OF_THE_GAME = (
    *("deal", "seed", "rotation", "variant"),
    *("moves", "rounds", "capped_rounds", "capped", "reason"),
)


@frozen(kw_only=True)
class Row:
    """One finished game. `play_game` turns it back into the game's `Record`."""

    deal: int
    """The number of its deal, from 0."""
    seed: int
    """The seed of `new_game`, which is the same for all the games of one deal."""
    rotation: int
    """Which of the bots, as they were given, sat in seat 0."""
    variant: bool
    """Whether it was played on the second side of a comparison."""
    moves: int
    """How many moves it took."""
    rounds: int
    """How many rounds were scored."""
    capped_rounds: int
    """How many of those a limit on turns cut short."""
    capped: bool
    """Whether a limit on rounds cut the game short."""
    reason: str
    """Why it ended, as in `Outcome.reason`."""
    bots: tuple[str, ...]
    """The bots' names by seat."""
    scores: tuple[int, ...]
    """The final scores by seat."""
    winners: tuple[int, ...]
    """The seats that won."""
    game: str = ""
    """The name of the game or variant that was played."""
    options: dict[str, Any] = field(factory=dict, hash=False)
    """The options that the run sets or varies. `Rules(**row.options)` are this game's rules."""


@contextmanager
def csv_rows(
    path: str | PathLike[str], arms: Sequence[Arm]
) -> Iterator[Callable[[Row, int], None]]:
    """A function of a row and its arm's number. It writes at once, in case the run is stopped."""
    seats = range(len(arms[0].lineup))
    header = [*_OF_THE_GAME]
    header += [f"{name}_{seat}" for seat in seats for name in ("bot", "score", "won")]
    has_variant = any(arm.game.variant.name for arm in arms)
    header += ["game"] * has_variant
    header += [f"rule_{name}" if name in header else name for name in arms[0].options]

    # Written out once for each arm, since an option may be a whole deck.
    of_arms = [
        [_safe(as_cell(value)) for value in (*[arm.game.name] * has_variant, *arm.options.values())]
        for arm in arms
    ]
    with _created(path) as file:
        writer = csv.writer(file)
        writer.writerow(header)
        yield lambda row, arm: writer.writerow([*map(_safe, _values(row)), *of_arms[arm]])


def _created(path: object) -> TextIO:
    if not isinstance(path, str | PathLike):
        raise SetupError(f"csv must be a file's path, not {describe(path)}.")
    try:
        return Path(path).open("w", encoding="utf-8", newline="", buffering=1)
    except (OSError, ValueError, TypeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise SetupError(printable(f'Cannot write "{str(path)[:500]}": {reason}.')) from None


def _values(row: Row) -> Iterator[Cell]:
    yield from (getattr(row, name) for name in _OF_THE_GAME)
    for seat, bot in enumerate(row.bots):
        yield from (bot, row.scores[seat], seat in row.winners)


def _safe(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return _FORMULA_START.sub("'", printable(cell))
    return int(cell) if isinstance(cell, bool) else cell


# Games in which every seat is `swift`. They are played on the kernel, with the same results.


def runs_on_kernel(arm: Arm) -> bool:
    return all(entrant.bot == "swift" for entrant in arm.lineup) and has_kernel(arm.game)


def swift_endings(arm: Arm, seeds: Sequence[int]) -> Iterator[Ending]:
    kernel, everyone = kernel_of(arm.game), range(len(seeds))
    arena = kernel.Arena(len(arm.lineup), arm.rules, len(seeds))
    arena.start(everyone, seeds)
    moves = arena.play(kernel.BOTS.index("swift")).tolist()
    rounds, capped_rounds = (column.tolist() for column in arena.rounds())
    scores = arena.scores().tolist()
    for index, outcome in enumerate(arena.outcomes(everyone)):
        yield Ending(
            moves=moves[index],
            rounds=rounds[index],
            capped_rounds=capped_rounds[index],
            capped=outcome.capped,
            reason=outcome.reason,
            scores=tuple(scores[index]),
            winners=outcome.winners,
        )


# The games of a run, numbered so that any worker can play any of them.


# A spreadsheet shows a number of twelve digits rounded, and saves what it shows.
DEAL_SEEDS = 10**11
GAMES = Between(1, 10**10)
_GAMES_AT_ONCE = 256


class _Game(NamedTuple):
    deal: int
    arm: int
    seed: int
    rotation: int


@frozen(kw_only=True)
class Plan:
    """Each deal is played in every rotation of the first arm, then of the second, and so on."""

    arms: tuple[Arm, ...]
    seed: int
    deals: int
    rotations: int
    first_seed: int
    """Deals have consecutive seeds, so that none repeats. A hashed start keeps runs apart."""

    @property
    def games(self) -> int:
        return self.deals * len(self.arms) * self.rotations

    @property
    def players(self) -> int:
        return len(self.arms[0].lineup)

    def play(self, numbers: range) -> Generator[Row, None, None]:
        """The rows of these games, in order."""
        for start in range(0, len(numbers), _GAMES_AT_ONCE):
            games = [*map(self._game, numbers[start : start + _GAMES_AT_ONCE])]
            in_arms = defaultdict[int, list[_Game]](list)
            for game in games:
                in_arms[game.arm].append(game)
            endings = {arm: _endings(self.arms[arm], own) for arm, own in in_arms.items()}
            for game in games:
                arm = self.arms[game.arm]
                yield Row(
                    deal=game.deal,
                    seed=game.seed,
                    rotation=game.rotation,
                    variant=arm.is_variant,
                    bots=tuple([entrant.name for entrant in rotated(arm.lineup, game.rotation)]),
                    game=arm.game.name,
                    options=dict(arm.options),
                    **next(endings[game.arm]),
                )

    def _game(self, number: int) -> _Game:
        rest, rotation = divmod(number, self.rotations)
        deal, arm = divmod(rest, len(self.arms))
        return _Game(deal, arm, (self.first_seed + deal) % DEAL_SEEDS, rotation)


def plan_of(arms: Sequence[Arm], games: int, seed: int, games_a_deal: int | None = None) -> Plan:
    """At least `games` games. A deal counts for `games_a_deal`, by default one a rotation."""
    rotations = count_rotations(arms[0].lineup)
    deals = -(-GAMES.check(games, "games") // (games_a_deal or rotations))
    seed = check_seed(seed)
    first = derived_seed(seed, "deals") % DEAL_SEEDS
    return Plan(arms=tuple(arms), seed=seed, deals=deals, rotations=rotations, first_seed=first)


def _endings(arm: Arm, games: Sequence[_Game]) -> Iterator[Ending]:
    """No game is played until it is asked for, except that the kernel plays all at the first."""
    if runs_on_kernel(arm):
        return swift_endings(arm, [game.seed for game in games])
    return (_played(arm, game.seed, game.rotation) for game in games)


def _played(arm: Arm, seed: int, rotation: int) -> Ending:
    try:
        return Table(arm.game, arm.lineup, arm.rules, seed, rotation).play()
    except Exception as error:
        if not isinstance(error, BotError):
            error.add_note(f"This happened in the game with seed {seed}, rotation {rotation}.")
        if arm.note:
            error.add_note(arm.note)
        raise
