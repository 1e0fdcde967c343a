"""The state of a game: its score sheet, what lasts between rounds, and the round under way."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, Final, Literal, Self, TypeAlias

from attrs import define, evolve, field, frozen

from boardrules.core.annotations import Count
from boardrules.core.events import Outcome
from boardrules.core.game import Game
from boardrules.core.phrases import Phrase, phrase
from boardrules.core.speech import voice_for
from boardrules.core.values import Stack, print_repr, stacked
from boardrules.core.variants import STANDARD, Variant
from ._cards import Card
from ._moves import Move
from ._options import Rules
from ._table import NO_CARDS, Pile, Places

if TYPE_CHECKING:
    # A state and a view each name the other's type, so that `observe` and `resample` keep theirs.
    from ._events import Event
    from ._views import View

# The score sheet's entries.


class Reason(StrEnum):
    """Why a line of the score sheet is worth what it is."""

    NEW_SUITE = "new_suite"
    """A suite whose planet joins the Tour."""
    RETRO_TOUR = "retro_tour"
    """A suite whose planet was toured before, which scores nothing."""
    PARTNER_SCORED = "partner_scored"
    """Both partners laid this new planet, and the other suite counted."""
    SMALL_BODIES = "small_bodies"
    """Laid asteroids and comets."""
    SET = "set"
    """The hand of a player who did not go out."""
    WENT_OUT = "went_out"
    """The hand of the player who did. It costs nothing, and earns any `going_out_bonus`."""
    CARRIED_OVER = "carried_over"
    """The Tour and score with which a `position` began."""
    VARIANT = "variant"
    """What a variant's `extra_points` gave."""

    def _phrase(self) -> Phrase:
        return _REASONS[self]


_REASONS = {
    Reason.NEW_SUITE: phrase("New planet"),
    Reason.RETRO_TOUR: phrase("Retro-Tour"),
    Reason.PARTNER_SCORED: phrase("Scored by the partner"),
    Reason.SMALL_BODIES: phrase("Asteroids, comets"),
    Reason.SET: phrase("Set, in hand"),
    Reason.WENT_OUT: phrase("Went out"),
    Reason.CARRIED_OVER: phrase("Carried over"),
    Reason.VARIANT: phrase("House rule"),
}
_LINES = {
    Reason.NEW_SUITE: phrase("{planet} joins the Tour: {sum}."),
    Reason.RETRO_TOUR: phrase("{planet} is already on the Tour, so this suite scores {sum}."),
    Reason.PARTNER_SCORED: phrase(
        "The partner's suite of {planet} counts, so this one scores {sum}."
    ),
    Reason.SMALL_BODIES: phrase("Asteroids and comets on the table: {sum}."),
    Reason.SET: phrase(
        "Set (did not go out), so the cards in hand count against the score: {sum}."
    ),
    Reason.WENT_OUT: phrase("Went out, so the cards in hand cost nothing: {sum}."),
    Reason.CARRIED_OVER: phrase("Carried over from earlier rounds: {sum}."),
    Reason.VARIANT: phrase("By a house rule: {sum}."),
}


@frozen(kw_only=True)
class ScoreLine:
    """What some of one seat's cards scored. `say` explains it, with its working."""

    seat: Count
    """Whose cards they are."""
    reason: Reason
    """Why they score as they do."""
    planet: Card | None
    """The planet of a suite. Other lines have none."""
    cards: tuple[Card, ...]
    """The cards that the line is about."""
    points: int
    """What they scored."""

    @property
    def working(self) -> str:
        """The sum that gives `points`, such as `10 × 9 + 1`, or just the number if there is none.

        >>> from boardrules import planetaire
        >>> result = planetaire.score_round([["pluto charon"], []], ["saturn io", ""])
        >>> [line.working for line in result.lines]
        ['10 × 9 + 1', '-(6 + 1)', '0']
        """
        values = [card.value for card in self.cards]
        terms = " + ".join(map(str, values))
        if self.points and self.reason is Reason.NEW_SUITE:
            return f"{(self.points - sum(values[1:])) // values[0]} × {terms}"
        if self.points and self.reason is Reason.SMALL_BODIES:
            return terms
        if self.points and self.reason is Reason.SET and len(values) > 1:
            return f"-({terms})"
        return str(self.points)

    def _phrase(self) -> Phrase:
        words = _LINES[self.reason]
        if self.points and self.reason is Reason.WENT_OUT:
            words = phrase("Went out, so the cards in hand cost nothing, and the bonus is {sum}.")
        working, points = self.working, str(self.points)
        total = points if working == points else f"{working} = {points}"
        return words.given(planet=self.planet, sum=total)


@frozen(kw_only=True)
class RoundResult:
    """A scored round."""

    points: tuple[int, ...]
    """Each seat's lines added up, with its partner's in teams."""
    went_out: Count | None
    """The seat that filled its table, if one did."""
    capped: bool
    """Whether `max_turns` ended the round."""
    lines: tuple[ScoreLine, ...]
    """The itemised points. A seat that had resigned has none."""

    def text(
        self,
        names: Sequence[str] | None = None,
        *,
        locale: str = "en",
        card_names: Mapping[str, str] | None = None,
        width: int = 79,
    ) -> str:
        """The round as an itemised table, `width` columns wide. `say` explains the rest."""
        from ._text import result_text  # most programs draw nothing

        return result_text(self, voice_for(locale, names, card_names, len(self.points)), width)

    def __str__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        from ._text import result_html

        return result_html(self)


# What lasts from round to round.


@frozen(kw_only=True, cache_hash=True)
class Match:
    rules: Rules
    players: int
    seed: int
    removed: Pile
    """Solitaire's nine, out for the whole game."""
    in_play: Pile
    """In solitaire, cards that the score sheet shows are not among the nine."""
    round: int
    _scoresheet: Stack[RoundResult] = field(converter=stacked)
    scores: tuple[int, ...]
    tours: tuple[tuple[Card, ...], ...]
    resigned: tuple[int, ...] = ()
    outcome: Outcome | None

    @property
    def scoresheet(self) -> tuple[RoundResult, ...]:
        return self._scoresheet.items

    @property
    def playing(self) -> list[int]:
        """The seats that have not resigned."""
        return [seat for seat in range(self.players) if seat not in self.resigned]

    @property
    def opener(self) -> int:
        """The seat that starts this round and deals the next. One that resigned is passed over."""
        usual = self.round % self.players
        if usual not in self.resigned:
            return usual
        return min(self.playing, key=lambda seat: (seat - usual) % self.players, default=usual)


def new_match(rules: Rules, players: int, seed: int, removed: Pile) -> Match:
    return Match(
        rules=rules,
        players=players,
        seed=seed,
        removed=removed,
        in_play=NO_CARDS,
        round=0,
        scoresheet=(),
        scores=(0,) * players,
        tours=((),) * players,
        outcome=None,
    )


def next_round(match: Match) -> Match:
    return evolve(match, round=len(match.scoresheet))


# The state, and the draft in which the rules write the next one.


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

TURN_OF: Final = ((0,), (1,), (2,), (3,))
"""Each seat as a `to_move`, made once and shared."""


@define(repr=False)
class Layout:
    """Where every card is. The private fields may change in any release."""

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
    variant: Variant = STANDARD
    """The house rules by which it is played."""


@frozen(repr=False)
class State(Layout):
    """A game of Planetaire, with all its secrets. Read it with `observe`, `score` and the rest."""

    if TYPE_CHECKING:
        game: ClassVar[Game["State", Move, View, Event, RoundResult]]

    def __repr__(self) -> str:
        # No cards and no seed, since a repr ends up in logs.
        match = self._match
        return f"<planetaire.State: {match.players} seats, round {match.round}, {self._phase}>"

    _repr_pretty_ = print_repr

    def _repr_svg_(self) -> str:
        return self.game.observe(self, None).svg()

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Draft(Layout):
    """A state being written. It has a state's slots, so finishing it copies nothing."""

    __slots__ = ()

    def finish(self: Any) -> State:
        self.__class__ = State
        state: State = self
        return state


def draft_of(state: State) -> Draft:
    draft = object.__new__(Draft)
    draft._match = state._match
    draft._phase = state._phase
    draft._to_move = state._to_move
    draft._turn = state._turn
    draft._direction = state._direction
    draft._hands = state._hands
    draft._known = state._known
    draft._tables = state._tables
    draft._stock = state._stock
    draft._discards = state._discards
    draft._reshuffled = state._reshuffled
    draft._phantom = state._phantom
    draft._debts = state._debts
    draft._just_forfeited = state._just_forfeited
    draft.variant = state.variant
    return draft
