"""What one seat may know, and the states that fit it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, ClassVar

from attrs import evolve, field, frozen

from boardrules.core.annotations import Count
from boardrules.core.events import Outcome
from boardrules.core.game import Game
from boardrules.core.shuffle import shuffled
from boardrules.core.speech import voice_for
from boardrules.core.values import Stack
from boardrules.core.variants import STANDARD, Variant
from ._cards import Card, Category, names_on
from ._decks import deck_of
from ._events import Event
from ._moves import BLANK_SHEET, FIELDS, Move, Sheet
from ._options import PLAYERS, Rules, known_language
from ._rules import cards_with, draw_cards
from ._state import CHOOSE, CONFRONT, Match, Phase, RoundResult, State


@frozen(kw_only=True)
class View:
    """The game as one seat knows it. `observe` makes one.

    >>> from boardrules import rakieta
    >>> state = rakieta.new_game(3, seed=7)
    >>> [rakieta.observe(state, seat).card is not None for seat in range(3)]
    [True, False, False]
    """

    if TYPE_CHECKING:
        game: ClassVar[Game[State, Move, "View", Event, RoundResult]]

    seat: Count | None
    """Whose view this is. `None` is a spectator."""
    players: Annotated[int, PLAYERS]
    """The number of seats, absent ones included. It grows when a newcomer joins."""
    rules: Rules = field(factory=Rules)
    """The options of this game."""
    round: Count
    """The round being played, counted from 0. Once the game is over, it is the last one played."""
    leader: Count
    """The seat that chooses this round's category and gives its verdict."""
    phase: Phase
    """What the game is waiting for."""
    to_move: tuple[Count, ...]
    """The seats that may act. While the players write, these are the ones not yet done."""
    card: Card | None
    """The card to choose from, which only the leader sees."""
    category: Category | None
    """This round's category, once chosen. Its samples are for bots: see `without_samples`."""
    sheet: Sheet | None
    """This seat's answers in 1, 2, 3 and ROCKET. A spectator has `None`."""
    sheets: tuple[Sheet, ...]
    """Every seat's answers once all are done; empty until then."""
    scores: tuple[int, ...]
    """Each seat's points from the finished rounds."""
    hits: tuple[Count, ...]
    """Each seat's ROCKET hits, which break a tie."""
    scoresheet: tuple[RoundResult, ...]
    """The finished rounds. Those from before a newcomer joined have fewer seats."""
    outcome: Outcome | None
    """Who won and why, once the game is over."""
    absent: tuple[Count, ...] = ()
    """The seats that have left and not joined again, in ascending order."""
    resigned: tuple[Count, ...] = ()
    """Those of the absent seats that have left for good."""
    variant: Variant = field(default=STANDARD, repr=False)
    """The house rules. In JSON it is the variant's name, or `null` for the standard game."""

    def without_samples(self) -> "View":
        """The view to send to a person: its categories have none of the bots' sample answers."""
        return evolve(
            self,
            rules=_without_samples(self.rules),
            card=self.card and Card(names_on(self.card)),
            category=self.category and Category(self.category.name),
        )

    def text(
        self, names: Sequence[str] | None = None, *, locale: str = "en", width: int = 79
    ) -> str:
        """The view as a table, `width` columns wide, with the players' `names` for their seats."""
        from ._text import view_text  # most programs draw nothing

        return view_text(self, voice_for(locale, names, players=self.players), width)

    def svg(self, names: Sequence[str] | None = None, *, locale: str = "en") -> str:
        """The view as a self-contained SVG picture. `names` and `locale` are as for `text`."""
        from ._picture import view_svg

        return view_svg(self, voice_for(locale, names, players=self.players))

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return self.svg()


@lru_cache(maxsize=16)  # a server asks for every seat's view after every move
def _without_samples(rules: Rules) -> Rules:
    deck = rules.deck and tuple(Card(names_on(card)) for card in rules.deck)
    # The names alone might seem to be in another language.
    return evolve(rules, deck=deck, language=known_language(rules.language))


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
        card=state._cards.top if state._phase is CHOOSE and seat == leader else None,
        category=state._category,
        sheet=None if seat is None else state._sheets[seat],
        sheets=state._sheets if state._phase is CONFRONT else (),
        scores=match.scores,
        hits=match.hits,
        scoresheet=match.scoresheet,
        outcome=match.outcome,
        absent=match.absent,
        resigned=match.resigned,
        variant=state.variant,
    )


# Resampling makes up the cards and sheets that a view does not show.


# A lottery of samples by their place in the list, in which the likeliest have the most tickets.
_TICKETS = tuple(place for place in range(24) for _ in range(1 + 12 // (place + 2)))
_TICKETS_DRAWN = 10


def resample_state(view: View, seed: int) -> State:
    match = Match(
        rules=view.rules,
        leader=view.leader,
        absent=view.absent,
        resigned=view.resigned,
        scoresheet=view.scoresheet,
        scores=view.scores,
        hits=view.hits,
        outcome=view.outcome,
    )
    sheets = view.sheets or tuple(_sheet(view, seat, seed) for seat in range(view.players))
    cards = Stack(_cards(view, seed)[::-1])
    return State(match, view.phase, view.to_move, cards, view.category, sheets, view.variant)


def _cards(view: View, seed: int) -> tuple[Card, ...]:
    if view.outcome:
        return ()
    chosen = [result.category for result in view.scoresheet]
    chosen += [view.category.name] if view.category else []
    held = [view.card] if view.card else []
    seen = (*chosen, *(name for card in held for name in names_on(card)))
    hidden = view.rules.rounds - len(chosen) - len(held)
    return (*held, *draw_cards(_cards_without(view.rules, seen), hidden, seed, view.rules))


@lru_cache(maxsize=16)
def _cards_without(rules: Rules, names: tuple[str, ...]) -> tuple[Card, ...]:
    seen = cards_with(names, deck_of(rules))
    return tuple(card for card in deck_of(rules) if card not in seen)


def _sheet(view: View, seat: int, seed: int) -> Sheet:
    if view.sheet and seat == view.seat:
        return view.sheet
    samples = view.category.samples if view.category else ()
    if not samples:
        return BLANK_SHEET
    progress, *places = shuffled(_TICKETS, seed, f"sheet {seat}", first=_TICKETS_DRAWN)
    answers = [*dict.fromkeys([samples[place % len(samples)] for place in places])]
    # A finished sheet is full, unless there is only one sample: then every guess would be alike.
    # Someone who has left may have written any number of answers first.
    is_full = seat not in view.to_move and seat not in view.absent and len(samples) > 1
    filled = len(FIELDS) if is_full else progress % (len(FIELDS) + 1)
    one, two, three, rocket, *_ = *answers[:filled], *BLANK_SHEET
    return one, two, three, rocket
