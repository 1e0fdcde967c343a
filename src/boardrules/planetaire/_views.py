"""What one seat may know, and the states that fit it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from attrs import field, frozen

from boardrules.core.annotations import Count
from boardrules.core.events import Outcome
from boardrules.core.game import Game
from boardrules.core.shuffle import derived_seed, shuffled
from boardrules.core.speech import voice_for
from boardrules.core.values import quick_maker
from boardrules.core.variants import STANDARD, Variant
from ._cards import Card
from ._moves import Move
from ._options import PLAYERS, REMOVED_IN_SOLITAIRE, Rules
from ._state import DRAW, FORFEIT, Direction, Layout, Match, Phase, RoundResult, State
from ._table import (
    MOONS,
    NO_CARDS,
    PILE_OF,
    Pile,
    Table,
    cards_in,
    deck_of,
    in_order,
    moons_in,
    pile,
    to_places,
    to_table,
    without,
)

if TYPE_CHECKING:
    from ._events import Event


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
    resigned: tuple[Count, ...] = ()
    """The seats that have resigned, in ascending order."""
    variant: Variant = field(default=STANDARD, repr=False)
    """The house rules. In JSON it is the variant's name, or `null` for the standard game."""

    def text(
        self,
        names: Sequence[str] | None = None,
        *,
        locale: str = "en",
        card_names: Mapping[str, str] | None = None,
        width: int = 79,
    ) -> str:
        """The view as a table of plain text, `width` columns wide. `say` explains the rest."""
        from ._text import view_text  # most programs draw nothing

        return view_text(self, voice_for(locale, names, card_names, self.players), width)

    def svg(
        self,
        names: Sequence[str] | None = None,
        *,
        locale: str = "en",
        card_names: Mapping[str, str] | None = None,
    ) -> str:
        """The view as a self-contained SVG picture. The arguments are those of `say`."""
        from ._picture import view_svg

        return view_svg(self, voice_for(locale, names, card_names, self.players))

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return self.svg()


_UnfrozenView = quick_maker(View)


def view_of(state: Layout, seat: int | None) -> View:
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
    view.resigned = match.resigned
    view.variant = state.variant
    view.__class__ = View
    return view  # type: ignore[no-any-return]


# Resampling deals the cards that a view does not show.


class _Unseen:
    """The unseen cards, from which one pile may take only some.

    That pile is the stock, which after a reshuffle must come from it, or solitaire's nine removed
    cards, which cannot be cards seen in earlier rounds.
    """

    def __init__(self, cards: Pile, barred: Pile, pile_size: int, seed: int) -> None:
        self._barred = barred
        self._allowed = without(cards, barred)
        self._pile_size = pile_size
        self._seed = seed

    def take_first(self, count: int, *, moons: bool) -> Pile:
        """`count` moons, or other cards, chosen so that enough are left for the pile."""
        cards = [(card, False) for card in self._barred] + [(card, True) for card in self._allowed]
        taken = NO_CARDS
        for card, is_allowed in shuffled(cards, self._seed, "resample first"):
            if len(taken) < count and (card in MOONS) == moons:
                if not is_allowed:
                    self._barred = without(self._barred, PILE_OF[card])
                elif len(self._allowed) > self._pile_size:
                    self._allowed = without(self._allowed, PILE_OF[card])
                else:
                    continue
                taken += PILE_OF[card]
        return taken

    def split(self) -> tuple[Pile, Pile]:
        """The pile and all the other cards, both shuffled."""
        allowed = bytes(shuffled(self._allowed, self._seed, "resample pile"))
        chosen, rest = allowed[: self._pile_size], allowed[self._pile_size :]
        if self._barred:
            rest = bytes(shuffled(rest + self._barred, self._seed, "resample rest"))
        return chosen, rest


def resample_state(view: View, seed: int) -> State:
    known = tuple(map(pile, view.known))
    hands = [*known]
    if view.seat is not None:
        hands[view.seat] = pile(view.hand)
    tables = tuple([to_places(table, view.rules) for table in view.tables])
    discards, reshuffled, in_play = pile(view.discards), pile(view.reshuffled), pile(view.in_play)
    laid = [place.cards for table in tables for place in table]
    deck = deck_of(view.rules)
    cards = without(deck, b"".join([*hands, *laid, discards]))

    if view.players == 1:
        allowed = without(deck, in_play)
        unseen = _Unseen(cards, without(cards, allowed), REMOVED_IN_SOLITAIRE, seed)
    else:
        barred = without(cards, reshuffled) if reshuffled else NO_CARDS
        unseen = _Unseen(cards, barred, view.stock_size, seed)
    for seat in view.to_move:
        hands[seat] += _implied_cards(view, seat, hands[seat], unseen)
    chosen, rest = unseen.split()
    for seat, size in enumerate(view.hand_sizes):
        hidden = size - len(hands[seat])
        hands[seat], rest = in_order(hands[seat] + rest[:hidden]), rest[hidden:]
    phantom, rest = rest[: view.phantom_size], rest[view.phantom_size :]
    removed, stock = (chosen, rest) if view.players == 1 else (NO_CARDS, chosen)

    match = Match(
        rules=view.rules,
        players=view.players,
        seed=derived_seed(seed, "resample"),
        removed=in_order(removed),
        in_play=in_play,
        round=view.round,
        scoresheet=view.scoresheet,
        scores=view.scores,
        tours=view.tours,
        resigned=view.resigned,
        outcome=view.outcome,
    )
    return State(
        match=match,
        phase=view.phase,
        to_move=view.to_move,
        turn=view.turn,
        direction=view.direction,
        hands=tuple(hands),
        known=known,
        tables=tables,
        stock=stock,
        discards=discards,
        reshuffled=reshuffled,
        phantom=in_order(phantom),
        debts=view.debts,
        just_forfeited=view.just_forfeited,
        variant=view.variant,
    )


def _implied_cards(view: View, seat: int, seen: Pile, unseen: _Unseen) -> Pile:
    """A player who must forfeit holds a moon; one who owes a moon and was not asked holds none."""
    if view.phase is FORFEIT and not moons_in(seen):
        return unseen.take_first(1, moons=True)
    if view.phase is DRAW and view.debts[seat] and not view.just_forfeited:
        return unseen.take_first(view.hand_sizes[seat] - len(seen), moons=False)
    return NO_CARDS


def any_state_for(view: View) -> State:
    """A state on which to try a view's moves: what is legal never depends on what is hidden."""
    return View.game.resample(view, seed=0)
