"""A game in progress and the people at it, as one immutable value."""

from collections.abc import Iterable
from typing import Any, Self

from attrs import evolve, frozen

import boardrules as br


@frozen
class Player:
    name: str
    bot: bool


@frozen
class Table:
    id: str
    players: tuple[Player, ...]
    state: Any
    moves: tuple[tuple[int, Any], ...] = ()
    events: tuple[br.Event, ...] = ()

    @property
    def game(self) -> br.Game[Any, Any, Any, Any, Any]:
        game: br.Game[Any, Any, Any, Any, Any] = self.state.game
        return game

    def version(self, seat: int | None) -> int:
        """How many moves `seat` has made. A request that quotes another number is stale.

        Counting everyone's moves would refuse players who write at the same time, and would tell
        them how much the others have written.
        """
        return sum(mover == seat for mover, _ in self.moves)

    def after(self, moves: Iterable[tuple[int, str]]) -> Self:
        """The table once each seat has played its move's text, or the library's refusal."""
        state, played, events = self.state, list(self.moves), list(self.events)
        for seat, text in moves:
            move = self.game.parse_move(text)
            state, caused = br.step(state, move, seat)
            played.append((seat, move))
            events += caused
        return evolve(self, state=state, moves=tuple(played), events=tuple(events))
