"""One game between bots."""

from collections.abc import Sequence
from random import Random
from typing import Any, TypedDict

from boardrules.core.errors import BoardRulesError, IllegalMove
from boardrules.core.game import AnyGame
from boardrules.core.numbers import Between
from boardrules.core.phrases import describe
from boardrules.core.record import Record
from boardrules.core.registry import resolve
from boardrules.core.shuffle import check_seed, derived_seed
from boardrules.core.wording.text import printable
from boardrules.simulation._games.lineup import Entry, Lineup, lineup_of, rotated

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
