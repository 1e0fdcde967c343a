"""A game as its first state and its moves."""

from collections.abc import Iterable, Iterator
from typing import Any, Generic

from attrs import frozen

from boardrules.core.errors import IllegalMove, SetupError
from boardrules.core.game import M, S
from boardrules.core.numbers import check_seat
from boardrules.core.play import OfGame, game_of
from boardrules.core.wording.text import counted, describe, printable


@frozen(init=False)
class Record(Generic[S, M]):
    """A game's first state and each `(seat, move)` since. It holds every secret."""

    start: S
    moves: tuple[tuple[int, M], ...]

    def __init__(
        self, start: OfGame[S, M, Any, Any, Any], moves: Iterable[tuple[int, M]] = ()
    ) -> None:
        object.__setattr__(self, "start", start)
        object.__setattr__(self, "moves", tuple(_checked(start, moves)))

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(f"<Record: {counted(len(self.moves), 'move')} from {self.start!r}>")


def _checked(start: object, moves: Iterable[tuple[int, M]]) -> Iterator[tuple[int, M]]:
    game = game_of(start)
    players = len(game.score(start))
    try:
        pairs = [(seat, move) for seat, move in moves]
    except (TypeError, ValueError) as error:
        raise SetupError("A record's moves are pairs of a seat and a move.") from error
    for number, (seat, move) in enumerate(pairs, 1):
        try:
            if not isinstance(move, game.move_type):
                raise SetupError(f"Expected a move of {game.name}, not {describe(move)}.")
            yield check_seat(seat, players), move
        except SetupError as error:
            raise SetupError(f"Move {number}: {error}") from None


def replay(record: Record[S, M]) -> Iterator[S]:
    """Every state of the game, from the first to the last.

    An illegal move raises IllegalMove with the move's number, from 1, in `params["move_number"]`.
    """
    if not isinstance(record, Record):
        raise SetupError(f"Expected a Record, not {describe(record)}.")
    return _states(record)


def _states(record: Record[S, M]) -> Iterator[S]:
    game, state = game_of(record.start), record.start
    yield state
    for number, (seat, move) in enumerate(record.moves, 1):
        try:
            state = game.apply(state, move, seat)
        except IllegalMove as refusal:
            raise IllegalMove(
                f"Move {number} (seat {seat}: {printable(str(move)[:80])}) is illegal. {refusal}",
                refusal.code,
                {**refusal.params, "move_number": number},
            ) from None
        yield state
