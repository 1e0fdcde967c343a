"""The state."""

from enum import StrEnum
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Self

from attrs import evolve, frozen

from boardrules.core.game import Game
from boardrules.core.hooks import Variant
from boardrules.core.values import print_repr
from boardrules.rakieta._cards import Card, Category
from boardrules.rakieta._model.match import Match
from boardrules.rakieta._model.sheets import Sheet
from boardrules.rakieta._moves import Move
from boardrules.rakieta._state import RoundResult

if TYPE_CHECKING:
    # A state and a view each name the other's type, so that `observe` and `resample` keep theirs.
    from boardrules.rakieta._events import Event
    from boardrules.rakieta._views import View


class Phase(StrEnum):
    """What the game is waiting for."""

    CHOOSE = "choose"
    """The leader picks one of the card's two categories."""
    WRITE = "write"
    """Everyone fills in a sheet, at once and in secret."""
    CONFRONT = "confront"
    """All sheets are open, and the leader gives the table's verdict."""
    OVER = "over"
    """The game has ended."""


CHOOSE, WRITE, CONFRONT, OVER = Phase


@frozen(repr=False)
class State:
    """A game of Rakieta, with all its secrets. Read it with `observe`, `score` and the rest.

    The fields are private, and may change in any release.
    """

    if TYPE_CHECKING:
        game: ClassVar[Game["State", Move, View, Event, RoundResult]]
        _variant: ClassVar[Variant]
    else:
        _variant = property(attrgetter("_match.variant"))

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

    def _with_variant(self, variant: Variant) -> Self:
        return evolve(self, match=evolve(self._match, variant=variant))

    def __deepcopy__(self, memo: Any) -> Self:
        return self
