"""What one seat may know."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar

from attrs import evolve, field, frozen

from boardrules.core.annotations import UNSAVED, Count
from boardrules.core.game import Game
from boardrules.core.hooks import STANDARD, Variant
from boardrules.core.outcome import Outcome
from boardrules.rakieta._model.cards import Card, Category, names_on
from boardrules.rakieta._model.moves import Move
from boardrules.rakieta._model.options import PLAYERS, Rules
from boardrules.rakieta._model.results import RoundResult
from boardrules.rakieta._model.sheets import Sheet
from boardrules.rakieta._model.state import CHOOSE, CONFRONT, Phase, State
from boardrules.rakieta._seen.events import Event


@frozen(kw_only=True)
class View:
    """The game as one seat knows it."""

    if TYPE_CHECKING:
        game: ClassVar[Game[State, Move, "View", Event, RoundResult]]

    seat: Count | None
    """Whose view this is. `None` is a spectator."""
    players: Annotated[int, PLAYERS]
    rules: Rules = field(factory=Rules)
    round: Count
    """From 0."""
    leader: Count
    phase: Phase
    to_move: tuple[Count, ...]
    """While the players write, those who are not yet done."""
    card: Card | None
    """The card to choose from, which only the leader sees."""
    category: Category | None
    """This round's, once chosen. Its samples are for bots: see `without_samples`."""
    sheet: Sheet | None
    """This seat's answers in 1, 2, 3 and ROCKET."""
    sheets: tuple[Sheet, ...]
    """Every seat's answers once all are done; empty until then."""
    scores: tuple[Count, ...]
    hits: tuple[Count, ...]
    """Each seat's ROCKET hits, which break a tie."""
    scoresheet: tuple[RoundResult, ...]
    outcome: Outcome | None
    _variant: Variant = field(default=STANDARD, repr=False, metadata=UNSAVED)

    def without_samples(self) -> "View":
        """The view to send to a person: its categories have none of the bots' sample answers."""
        deck = self.rules.deck and tuple(Card(names_on(card)) for card in self.rules.deck)
        return evolve(
            self,
            rules=evolve(self.rules, deck=deck),
            card=self.card and Card(names_on(self.card)),
            category=self.category and Category(self.category.name),
        )

    def text(self, names: Sequence[str] | None = None) -> str:
        """The view as a table, with the players' `names` in place of "Seat 0" and so on."""
        return str(self.game._display().view_text(self, names))

    def svg(self, names: Sequence[str] | None = None) -> str:
        """The view as a self-contained SVG picture."""
        return str(self.game._display().view_svg(self, names))

    def _with_variant(self, variant: Variant) -> "View":
        return evolve(self, variant=variant)

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return self.svg()


def view_of(state: State, seat: int | None) -> View:
    match, leader = state._match, state._match.leader
    return View(
        seat=seat,
        players=match.players,
        rules=match.rules,
        round=match.round,
        leader=leader,
        phase=state._phase,
        to_move=state._to_move,
        card=state._cards[0] if state._phase is CHOOSE and seat == leader else None,
        category=state._category,
        sheet=None if seat is None else state._sheets[seat],
        sheets=state._sheets if state._phase is CONFRONT else (),
        scores=match.scores,
        hits=match.hits,
        scoresheet=match.scoresheet,
        outcome=match.outcome,
        variant=match.variant,
    )
