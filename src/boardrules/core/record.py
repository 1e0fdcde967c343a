"""A game as its first state and its moves."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Generic

from attrs import frozen

from .annotations import pydantic_field
from .errors import IllegalMove, SetupError
from .game import AnyGame, M, S
from .phrases import counted, describe, phrase
from .play import OfGame, game_of
from .values import Between, as_int, check_seat


@pydantic_field
@frozen(init=False)
class Record(Generic[S, M]):
    """A game's first state and each `(seat, move)` since. It holds every secret.

    >>> from boardrules import planetaire
    >>> record = Record(planetaire.new_game(2, seed=7), [(0, planetaire.Draw())])
    >>> len(list(replay(record)))
    2
    """

    start: S
    """The first state."""
    moves: tuple[tuple[int, M], ...]
    """Each move since, with the seat that played it."""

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
            players = seats_for(game, players, seat, move)
            yield check_seat(seat, players), move
        except SetupError as error:
            raise SetupError(f"Move {number}: {error}") from None


def seats_for(game: AnyGame, players: int, seat: object, move: object) -> int:
    """How many seats there are once `seat` has played `move`: one more, if it is a newcomer."""
    return players + (as_int(seat) == players and game.is_joining(move))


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
            message = phrase("Move {number} ({seat:player}: {move}) is illegal. {refusal}")
            raise IllegalMove(
                message.given(number=number, seat=seat, move=str(move)[:80], refusal=refusal),
                refusal.code,
                {**refusal.params, "move_number": number},
            ) from None
        yield state


def can_take_back(record: Record[S, M], seat: int, *, keep: int | None = None) -> bool:
    """Whether `seat` may fairly undo the game to where it had only its first `keep` moves.

    It may if every later move is its own, and none of them showed it anything that was hidden.
    Another player's move is never undone, since what they chose tells something of what they hold.
    `keep` defaults to all but the last move. A game with no events cannot tell, and says no.

    >>> from boardrules import planetaire
    >>> start = planetaire.position(["ceres io", "titan"], phase="play")
    >>> moves = [(0, planetaire.Lay("ceres")), (0, planetaire.Discard("io"))]
    >>> can_take_back(Record(start, moves), 0, keep=0)
    True
    >>> can_take_back(Record(start, [*moves, (1, planetaire.Draw())]), 0, keep=1)
    False
    """
    states = replay(record)
    game, played = game_of(record.start), len(record.moves)
    check_seat(seat, max([len(game.score(record.start)), *(s + 1 for s, _ in record.moves)]))
    if keep is None and not played:
        return False
    keep = Between(0, played).check(played - 1 if keep is None else keep, "keep")
    undone = record.moves[keep:]
    if any(mover != seat or game.event_type is None for mover, _ in undone):
        return False
    state = next(islice(states, keep, None))
    for mover, move in undone:
        state, events = game.step(state, move, mover)
        if any(getattr(event, "reveals_hidden", True) for event in events):
            return False
    return True
