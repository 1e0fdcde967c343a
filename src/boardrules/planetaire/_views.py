"""What one seat may know."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from attrs import evolve, field, frozen

from boardrules.core.annotations import UNSAVED, Count
from boardrules.core.game import Game
from boardrules.core.hooks import STANDARD, Variant
from boardrules.core.outcome import Outcome
from boardrules.core.values import quick_maker
from boardrules.planetaire._cards import Card
from boardrules.planetaire._events import Event
from boardrules.planetaire._model.piles import cards_in
from boardrules.planetaire._model.results import RoundResult
from boardrules.planetaire._model.table import Table
from boardrules.planetaire._moves import Move
from boardrules.planetaire._options import PLAYERS, Rules
from boardrules.planetaire._state import Direction, Phase, State
from boardrules.planetaire._table import to_table


@frozen(kw_only=True)
class View:
    """The game as one seat knows it. A field about all the players has one entry a seat.

    >>> from boardrules import planetaire
    >>> view = planetaire.observe(planetaire.new_game(2, seed=7), 0)
    >>> len(view.hand), view.hand_sizes, view.stock_size
    (9, (9, 9), 74)
    """

    if TYPE_CHECKING:
        game: ClassVar[Game[State, Move, "View", Event, RoundResult]]

    seat: Count | None
    """Whose view this is. `None` is a spectator."""
    players: Annotated[int, PLAYERS]
    """How many seats there are."""
    rules: Rules = field(factory=Rules)
    """The game's options."""
    round: Count
    """The number of the round, counted from 0."""
    turn: Count
    """How many turns of this round have ended."""
    phase: Phase
    """What the game is waiting for."""
    to_move: tuple[Count, ...]
    """The seat that is to move. It is empty once the game is over."""
    direction: Direction
    """1 while play runs counter-clockwise, towards higher seats, and otherwise -1."""
    hand: tuple[Card, ...]
    """This seat's cards, in the order of `CARDS`."""
    hand_sizes: tuple[Count, ...]
    """How many cards each seat holds."""
    known: tuple[tuple[Card, ...], ...]
    """The cards that everyone saw enter each hand and not leave it; whole hands after a round."""
    tables: tuple[Table, ...]
    """What each seat has laid."""
    discards: tuple[Card, ...]
    """The whole pile, top card last."""
    stock_size: Count
    """How many cards are left to draw."""
    reshuffled: tuple[Card, ...]
    """The cards of this round's latest reshuffle, sorted. The stock is some of these."""
    debts: tuple[Count, ...]
    """The moons owed under `moon_debt`."""
    just_forfeited: bool
    """Whether the top discard is the moon that the player about to draw has forfeited."""
    phantom_size: Count
    """How many cards solitaire's Phantom has taken out of play until the next deal."""
    in_play: tuple[Card, ...]
    """In solitaire, cards that the score sheet shows are not among the nine removed."""
    tours: tuple[tuple[Card, ...], ...]
    """The planets that each seat has toured, outward from the Sun."""
    scores: tuple[int, ...]
    """Each seat's total over the finished rounds."""
    scoresheet: tuple[RoundResult, ...]
    """The finished rounds."""
    outcome: Outcome | None
    """Who won and why, once the game is over."""
    _variant: Variant = field(default=STANDARD, repr=False, metadata=UNSAVED)

    def text(
        self,
        names: Sequence[str] | None = None,
        *,
        locale: str = "en",
        card_names: Mapping[str, str] | None = None,
    ) -> str:
        """The view as a table of plain text. The arguments are those of `say`."""
        return str(self.game._display().view_text(self, names, locale, card_names))

    def svg(
        self,
        names: Sequence[str] | None = None,
        *,
        locale: str = "en",
        card_names: Mapping[str, str] | None = None,
    ) -> str:
        """The view as a self-contained SVG picture. The arguments are those of `say`."""
        return str(self.game._display().view_svg(self, names, locale, card_names))

    def _with_variant(self, variant: Variant) -> "View":
        return evolve(self, variant=variant)

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return self.svg()


_UnfrozenView = quick_maker(View)


def view_of(state: State, seat: int | None) -> View:
    match = state._match
    view: Any = object.__new__(_UnfrozenView)  # So many keyword arguments would cost a third more.
    view.seat = seat
    view.players = match.players
    view.rules = match.rules
    view.round = match.round
    view.turn = state._turn
    view.phase = state._phase
    view.to_move = state._to_move
    view.direction = state._direction
    view.hand = () if seat is None else cards_in(state._hands[seat])
    view.hand_sizes = tuple(map(len, state._hands))
    view.known = tuple(map(cards_in, state._known))
    view.tables = tuple(map(to_table, state._tables))
    view.discards = cards_in(state._discards)
    view.stock_size = len(state._stock)
    view.reshuffled = cards_in(state._reshuffled)
    view.debts = state._debts
    view.just_forfeited = state._just_forfeited
    view.phantom_size = len(state._phantom)
    view.in_play = cards_in(match.in_play)
    view.tours = match.tours
    view.scores = match.scores
    view.scoresheet = match.scoresheet
    view.outcome = match.outcome
    view._variant = match.variant
    view.__class__ = View
    return view  # type: ignore[no-any-return]
