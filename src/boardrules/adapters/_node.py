"""A game as learners see it: moves are numbers, and the only reward comes at the end."""

from array import array
from functools import lru_cache
from typing import Any, Final, Self, cast

from attrs import frozen

from boardrules.core.encoding import Encoder, refuse
from boardrules.core.errors import SetupError
from boardrules.core.events import Outcome
from boardrules.core.game import AnyGame, players_for, rules_for
from boardrules.core.registry import resolve
from boardrules.core.values import as_int

WIN: Final = 1.0
LOSS: Final = -1.0


def reward(outcome: Outcome | None, seat: int) -> float:
    """Nothing until the end, and then a win or a loss."""
    if outcome is None:
        return 0.0
    return WIN if seat in outcome.winners else LOSS


@frozen(eq=False)
class Setup:
    """A game with its players and rules, checked, and their encoder."""

    game: AnyGame
    players: int
    rules: object
    encoder: Encoder[Any, Any]

    def deal(self, seed: int) -> "Node":
        return Node(self, self.game.new_game(self.players, seed=seed, rules=self.rules))

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return set_up, (self.game, self.players, self.rules)


def set_up(game: AnyGame | str, players: int | None, rules: object) -> Setup:
    game = resolve(game)
    return _shared(game, players_for(game, players, rules), rules_for(game, rules))


# OpenSpiel loads the game again for every state that it deserialises.
@lru_cache(maxsize=16)
def _shared(game: AnyGame, players: int, rules: object) -> Setup:
    if game.encoder is None:
        raise SetupError(
            f"{game.name} has no encoder, so its moves and views cannot become numbers: "
            "give its Game an encoder= that makes a boardrules.Encoder."
        )
    return Setup(game, players, rules, game.encoder(players, rules))


class Node:
    """A state, with the view and actions of one seat that may act. It never changes."""

    __slots__ = ("_moves", "_view", "seat", "setup", "state")

    def __init__(self, setup: Setup, state: object, seat: int | None = None) -> None:
        self.setup = setup
        self.state = state
        if seat is None and (waiting := setup.game.to_move(state)):
            seat = waiting[0]
        self.seat = seat
        """The seat that acts, by default the lowest that may. It is `None` at the end."""
        self._view: object = None
        self._moves: dict[int, object] | None = None

    def view(self, seat: int | None) -> object:
        if seat != self.seat:
            return self.setup.game.observe(self.state, seat)
        if self._view is None:
            self._view = self.setup.game.observe(self.state, seat)
        return self._view

    def moves(self) -> dict[int, object]:
        """The legal moves, by action."""
        if self._moves is None:
            listed = self.setup.game.legal_moves(self.state, self.seat)
            if not listed and self.seat is not None:
                raise SetupError(
                    f"{self.setup.game.name} leaves seat {self.seat} only moves that have no "
                    "index, such as free text, so an agent cannot play on. Give the deck more "
                    "samples, or let the variant allow a listed move."
                )
            self._moves = self.setup.encoder._by_index(listed, self.view(self.seat))
        return self._moves

    def move_for(self, action: object) -> object:
        """The legal move with this number. Raises IllegalMove, with the broken rule if any."""
        moves, number = self.moves(), action if type(action) is int else as_int(action)
        if number in moves:
            return moves[number]
        # At the end every move is refused alike, so there is nothing to decode.
        is_over, index = self.seat is None, cast(int, action)
        move = None if is_over else self.setup.encoder.decode_move(index, self.view(self.seat))
        refusal = self.setup.game.why_illegal(self.state, move, self.seat)
        raise refusal or refuse("action_unavailable", action=number or 0)

    def after(self, action: object) -> "Node":
        return self.after_move(self.move_for(action))

    def after_move(self, move: object) -> "Node":
        return Node(self.setup, self.setup.game.apply(self.state, move, self.seat))

    def numbers(self, seat: int | None) -> "array[float]":
        return self.setup.encoder.encode_view(self.view(seat))

    def outcome(self) -> Outcome | None:
        return self.setup.game.outcome(self.state)

    def rewards(self) -> list[float]:
        outcome = self.outcome()
        return [reward(outcome, seat) for seat in range(self.setup.players)]

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return Node, (self.setup, self.state, self.seat)
