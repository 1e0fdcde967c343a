"""The state, and the draft in which the rules write the next one."""

from enum import StrEnum
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Final, Literal, Self, TypeAlias

from attrs import define, evolve, frozen

from boardrules.core.game import Game
from boardrules.core.hooks import Variant
from boardrules.core.values import print_repr
from boardrules.planetaire._model.match import Match
from boardrules.planetaire._model.piles import Pile
from boardrules.planetaire._model.results import RoundResult
from boardrules.planetaire._moves import Move
from boardrules.planetaire._table import Places

if TYPE_CHECKING:
    # A state and a view each name the other's type, so that `observe` and `resample` keep theirs.
    from boardrules.planetaire._events import Event
    from boardrules.planetaire._views import View


class Phase(StrEnum):
    """What the game is waiting for."""

    FORFEIT = "forfeit"
    """The player must give up a moon before drawing."""
    DRAW = "draw"
    """The player must fill their hand."""
    PLAY = "play"
    """Laying and picking up, until a discard."""
    DEAL = "deal"
    """The round is scored and its hands are open."""
    OVER = "over"
    """The game has ended."""


# Looking a member up on its enum is slow, and every step does it.
FORFEIT, DRAW, PLAY, DEAL, OVER = Phase

Direction: TypeAlias = Literal[1, -1]
"""1 is counter-clockwise, towards higher seats."""

ONLY: Final = ((0,), (1,), (2,), (3,))
"""Each seat as a `to_move`, made once and shared."""


@define(repr=False)
class Layout:
    """Where every card is. The fields are private, and may change in any release."""

    _match: Match
    _phase: Phase
    _to_move: tuple[int, ...]
    _turn: int
    _direction: Direction
    _hands: tuple[Pile, ...]
    _known: tuple[Pile, ...]
    """The part of each hand that everyone has seen."""
    _tables: tuple[Places, ...]
    _stock: Pile
    """Top card first."""
    _discards: Pile
    """Top card last."""
    _reshuffled: Pile
    _phantom: Pile
    _debts: tuple[int, ...]
    _just_forfeited: bool


@frozen(repr=False)
class State(Layout):
    """A game of Planetaire, with all its secrets. Read it with `observe`, `score` and the rest."""

    if TYPE_CHECKING:
        game: ClassVar[Game["State", Move, View, Event, RoundResult]]
        _variant: ClassVar[Variant]
    else:
        _variant = property(attrgetter("_match.variant"))

    def __repr__(self) -> str:
        # No cards and no seed, since a repr ends up in logs.
        match = self._match
        return f"<planetaire.State: {match.players} seats, round {match.round}, {self._phase}>"

    _repr_pretty_ = print_repr

    def _with_variant(self, variant: Variant) -> Self:
        return evolve(self, match=evolve(self._match, variant=variant))

    def __deepcopy__(self, memo: Any) -> Self:
        return self


class Draft(Layout):
    """A state being written. It has a state's slots, so finishing it copies nothing."""

    __slots__ = ()

    def __init__(self, state: Layout) -> None:
        self._match = state._match
        self._phase = state._phase
        self._to_move = state._to_move
        self._turn = state._turn
        self._direction = state._direction
        self._hands = state._hands
        self._known = state._known
        self._tables = state._tables
        self._stock = state._stock
        self._discards = state._discards
        self._reshuffled = state._reshuffled
        self._phantom = state._phantom
        self._debts = state._debts
        self._just_forfeited = state._just_forfeited

    def finish(self: Any) -> State:
        self.__class__ = State
        state: State = self
        return state
