"""The state."""

from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, Self

from attrs import frozen

from boardrules.core.values import print_repr
from boardrules.rakieta._model.cards import Card, Category
from boardrules.rakieta._model.match import Match
from boardrules.rakieta._model.sheets import Sheet

if TYPE_CHECKING:
    from boardrules.rakieta._game import Rakieta


class Phase(StrEnum):
    """What the game is waiting for."""

    CHOOSE = "choose"
    WRITE = "write"
    CONFRONT = "confront"
    """All sheets are open, and the leader gives the table's verdict."""
    OVER = "over"


CHOOSE, WRITE, CONFRONT, OVER = Phase


@frozen(repr=False)
class State:
    """A game of Rakieta, with all its secrets. Read it with `observe`, `score` and the rest.

    The fields are private, and may change in any release.
    """

    if TYPE_CHECKING:
        game: ClassVar[Rakieta]

    _match: Match
    _phase: Phase
    _to_move: tuple[int, ...]
    _cards: tuple[Card, ...]
    """Those not yet chosen from. A leader who is choosing holds the first."""
    _category: Category | None
    _sheets: tuple[Sheet, ...]

    def __repr__(self) -> str:
        # No answers and no cards, since a repr ends up in logs.
        match = self._match
        return f"<rakieta.State: {match.players} seats, round {match.round}, {self._phase}>"

    _repr_pretty_ = print_repr

    def __deepcopy__(self, memo: Any) -> Self:
        return self
