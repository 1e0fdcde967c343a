"""Which games a run plays, and how each is played: move by move, or on the kernel."""

from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import accumulate
from operator import add
from random import Random
from typing import Any, NamedTuple, NotRequired, TypedDict

from attrs import frozen

from boardrules.core.errors import BoardRulesError, IllegalMove
from boardrules.core.events import Outcome
from boardrules.core.game import AnyGame
from boardrules.core.phrases import describe, printable
from boardrules.core.record import Record
from boardrules.core.registry import resolve
from boardrules.core.shuffle import check_seed, derived_seed
from boardrules.core.tactics import Counts
from boardrules.core.values import Between
from boardrules.core.variants import STANDARD, with_variant
from boardrules.kernel import can_run, kernel_of
from ._arms import Arm, Entry, arm_of, lineup_of, rotated
from ._rows import CountedRow, Row

GIVEN_UP = Outcome(winners=(), reason="given_up", capped=True)
"""How a game ends that reaches its arm's `most_moves`."""

# Listed moves always end a game, but a bot could rewrite a free-text answer for ever.
_MOST_FREE_MOVES_RUNNING = 10_000
# A spreadsheet shows a number of twelve digits rounded, and saves what it shows.
_DEAL_SEEDS = 10**11
_GAMES = Between(1, 10**10)
_GAMES_AT_ONCE = 256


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


class _Game(NamedTuple):
    deal: int
    arm: Arm
    seed: int
    rotation: int


class _Ending(TypedDict):
    """The fields of a row that come from playing the game."""

    moves: int
    rounds: int
    capped_rounds: int
    capped: bool
    reason: str
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    counts: NotRequired[Counts]


@frozen(kw_only=True)
class Plan:
    """The games of a run, numbered so that any worker can play any of them.

    Each deal is played `rotations` times in the first arm, then in the second, and so on. If that
    is fewer than an arm's seatings, the next deal goes on with the next seating.
    """

    arms: tuple[Arm, ...]
    seed: int
    deals: int
    rotations: int

    @property
    def games(self) -> int:
        return self.deals * len(self.arms) * self.rotations

    def load_kernel(self) -> None:
        """Compile what the games need now, so that workers do not each compile it."""
        for arm in self.arms[:2]:  # Further arms differ only in their rules or their bots.
            if runs_on_kernel(arm):
                list(_kernel_endings(arm, []))

    def play(self, numbers: range) -> Generator[Row, None, None]:
        """The rows of these games, in order."""
        # Deals have consecutive seeds, so that none repeats. A hashed start keeps runs apart.
        first_seed = derived_seed(self.seed, "deals") % _DEAL_SEEDS
        for start in range(0, len(numbers), _GAMES_AT_ONCE):
            games = [self._game(n, first_seed) for n in numbers[start : start + _GAMES_AT_ONCE]]
            by_arm = defaultdict[Arm, list[_Game]](list)
            for game in games:
                by_arm[game.arm].append(game)
            endings = {
                arm: _kernel_endings(arm, own) if runs_on_kernel(arm) else map(_played, own)
                for arm, own in by_arm.items()
            }
            for deal, arm, seed, rotation in games:
                make: Callable[..., Row] = CountedRow if arm.is_counted else Row
                yield make(
                    deal=deal,
                    seed=seed,
                    rotation=rotation,
                    variant=arm.is_variant,
                    bots=tuple([entrant.name for entrant in rotated(arm.lineup, rotation)]),
                    game=arm.game.name,
                    options=dict(arm.options),
                    **next(endings[arm]),
                )

    def _game(self, number: int, first_seed: int) -> _Game:
        rest, turn = divmod(number, self.rotations)
        deal, place = divmod(rest, len(self.arms))
        arm = self.arms[place]
        rotation = (deal * self.rotations + turn) % arm.rotations
        return _Game(deal, arm, (first_seed + deal) % _DEAL_SEEDS, rotation)


def plan_of(arms: Sequence[Arm], games: int, seed: int, games_a_deal: int | None = None) -> Plan:
    """At least `games` games. A deal counts for `games_a_deal`, by default one a rotation."""
    rotations = arms[0].rotations
    deals = -(-_GAMES.check(games, "games") // (games_a_deal or rotations))
    return Plan(arms=tuple(arms), seed=check_seed(seed), deals=deals, rotations=rotations)


# Move by move.


def play_game(
    game: AnyGame | str,
    bots: Sequence[Entry],
    *,
    seed: int,
    rotation: int = 0,
    rules: object = None,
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
    table = _Table(arm_of(game, lineup_of(game, bots), rules), check_seed(seed), rotation)
    table.play()
    return Record(table.start, table.moves)


def _played(game: _Game) -> _Ending:
    _, arm, seed, rotation = game
    try:
        return _Table(arm, seed, rotation).play()
    except Exception as error:
        if not isinstance(error, BotError):
            error.add_note(f"This happened in the game with seed {seed}, rotation {rotation}.")
        if arm.note:
            error.add_note(arm.note)
        raise


class _Table:
    """A game in progress. Each seat's randomness depends on the deal and the seat alone."""

    def __init__(self, arm: Arm, seed: int, rotation: int) -> None:
        self.start = arm.game.new_game(len(arm.lineup), seed=seed, rules=arm.rules)
        self.arm = arm
        self.seed = seed
        self.rotation = Between(0, len(arm.lineup) - 1).check(rotation, "rotation")
        self.seated = rotated(arm.lineup, self.rotation)
        self.moves: list[tuple[int, object]] = []

    def play(self) -> _Ending:
        game, state, free_moves = self.arm.game, self.start, 0
        watcher = _Watcher(game, state) if self.arm.is_counted else None
        bots = [entrant.ready_for(game) for entrant in self.seated]
        rngs = [Random(derived_seed(self.seed, f"bot {seat}")) for seat in range(len(bots))]
        while (waiting := game.to_move(state)) and len(self.moves) < self.arm.most_moves:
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
            if free_moves > _MOST_FREE_MOVES_RUNNING:
                reason = f"It made {_MOST_FREE_MOVES_RUNNING} free moves running."
                raise self._failure(seat, "would not finish its turn", reason, str(move))
            self.moves.append((seat, move))
            if watcher:
                watcher.see(seat, moves, move, state)
        outcome, rounds = GIVEN_UP if waiting else game.outcome(state), game.scoresheet(state)
        if outcome is None:
            raise BoardRulesError(f"No one may move in {game.name}, and yet it has no outcome.")
        ending = _Ending(
            moves=len(self.moves),
            rounds=len(rounds),
            capped_rounds=sum(getattr(result, "capped", False) for result in rounds),
            capped=outcome.capped,
            reason=outcome.reason,
            scores=game.score(state),
            winners=outcome.winners,
        )
        if watcher:
            ending["counts"] = watcher.counts(rounds)
        return ending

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


class _Watcher:
    """Counts for a play-test what happens in one game, as a kernel does for its own."""

    def __init__(self, game: AnyGame, start: object) -> None:
        self._game, self._cards = game, game.playtesting.cards
        self._state, self._names = start, move_types(game)
        self._forbidden = set[tuple[int, str]]()
        self._listed = self._decisions = 0
        self._moves = Counter[str]()
        self._laid = Counter[str]()
        self._scores = [game.score(start)]
        self._deals = [self._cards.dealt(start)] if self._cards else []

    def see(self, seat: int, listed: Sequence[object], move: Any, after: object) -> None:
        before, self._state = self._state, after
        self._listed += len(listed)
        self._decisions += len(listed) > 1
        self._moves[self._names.get(type(move)) or move.name] += 1
        if (scores := self._game.score(after)) != self._scores[-1]:
            self._scores.append(scores)
        if cards := self._cards:
            self._laid.update(cards.laid(move))
            if "forbid" in self._game.variant.hooks:
                usual = self._game.standard.legal_moves(with_variant(before, STANDARD), seat)
                barred = (
                    set[str]().union(*map(cards.laid, usual)).difference(*map(cards.laid, listed))
                )
                self._forbidden.update((len(self._deals), card) for card in barred)
            if hands := cards.dealt(after):
                self._deals.append(hands)

    def counts(self, results: Sequence[Any]) -> Counts:
        cards = self._cards
        # In a game that keeps no score sheet, each change of the scores stands for a round.
        totals = accumulate((each.points for each in results), lambda a, b: tuple(map(add, a, b)))
        ended = zip(self._deals, map(cards.went_out, results), strict=False) if cards else ()
        hands_out = [hands[seat] for hands, seat in ended if seat is not None]
        dealt = Counter(card for hands in self._deals for hand in hands for card in set(hand))
        went_out = Counter(card for hand in hands_out for card in set(hand))
        ids = cards.copies if cards else ()
        return Counts(
            listed=self._listed,
            decisions=self._decisions,
            moves=self._moves,
            leaders=[*map(_leaders, totals if results else self._scores[1:])],
            rounds_dealt=len(self._deals),
            rounds_gone_out=len(hands_out),
            laid=[self._laid[card] for card in ids],
            dealt=[dealt[card] for card in ids],
            went_out=[went_out[card] for card in ids],
            forbidden=[card for _, card in self._forbidden],
        )


def move_types(game: AnyGame) -> dict[type, str]:
    """The name of each class of move. House moves are left out, since each has its own."""
    tags = game.move_tags or {game.move_type.__name__.lower(): game.move_type}
    return {cls: tag for tag, cls in tags.items() if cls not in game.house_types}


def _leaders(scores: Sequence[int]) -> int:
    best = max(scores)
    return sum(1 << seat for seat, score in enumerate(scores) if score == best)


# On the kernel, with the same results.


def runs_on_kernel(arm: Arm) -> bool:
    return all(entrant.bot == "swift" for entrant in arm.lineup) and can_run(arm.game)


def _kernel_endings(arm: Arm, games: Sequence[_Game]) -> Iterator[_Ending]:
    kernel, everyone = kernel_of(arm.game), range(len(games))
    arena = kernel.Arena(len(arm.lineup), arm.rules, len(games))
    arena.start(everyone, [game.seed for game in games])
    if arm.is_counted:
        careless = [
            sum(entrant.is_careless << seat for seat, entrant in enumerate(seated))
            for seated in (rotated(arm.lineup, rotation) for rotation in range(arm.rotations))
        ]
        counts = arena.play_counting([careless[game.rotation] for game in games], arm.most_moves)
        moves = [sum(each.moves.values()) for each in counts]
    else:
        moves = arena.play(kernel.BOTS.index("swift")).tolist()
    rounds, capped_rounds = (column.tolist() for column in arena.rounds())
    scores, movers = arena.scores().tolist(), arena.to_move().tolist()
    for index, finished in enumerate(arena.outcomes(everyone)):
        outcome = finished if movers[index] < 0 else GIVEN_UP
        ending = _Ending(
            moves=moves[index],
            rounds=rounds[index],
            capped_rounds=capped_rounds[index],
            capped=outcome.capped,
            reason=outcome.reason,
            scores=tuple(scores[index]),
            winners=outcome.winners,
        )
        if arm.is_counted:
            ending["counts"] = counts[index]
        yield ending
