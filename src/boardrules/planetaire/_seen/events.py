"""The events, each with its sentence."""

from typing import TYPE_CHECKING, ClassVar, Literal, Self

from attrs import evolve, frozen

from boardrules.core import events
from boardrules.core.annotations import Count
from boardrules.core.game import AnyGame
from boardrules.core.outcome import Outcome
from boardrules.core.wording.phrases import Phrase, phrase, plural
from boardrules.planetaire._model.cards import Card, Row, Zone
from boardrules.planetaire._model.results import RoundResult
from boardrules.planetaire._model.state import Direction


@frozen(kw_only=True)
class Event(events.Event):
    """Any event of Planetaire."""

    if TYPE_CHECKING:
        game: ClassVar[AnyGame]


@frozen(kw_only=True)
class Dealt(Event):
    """A round began. A hand that the viewer may not see is `None`."""

    round: Count
    dealer: Count
    hands: tuple[tuple[Card, ...] | None, ...]

    def _known_to(self, seat: int | None) -> Self:
        own = tuple(hand if owner == seat else None for owner, hand in enumerate(self.hands))
        return evolve(self, hands=own)

    def _phrase(self) -> Phrase:
        return phrase("{seat:player} deals round {round}.", seat=self.dealer, round=self.round + 1)


@frozen(kw_only=True)
class TurnBegan(Event):
    seat: Count

    def _phrase(self) -> Phrase:
        return phrase("{seat:player} begins a turn.", seat=self.seat)


@frozen(kw_only=True)
class TookDiscard(Event):
    seat: Count
    card: Card

    def _phrase(self) -> Phrase:
        return phrase(
            "{seat:player} takes {card} from the discards.", seat=self.seat, card=self.card
        )


@frozen(kw_only=True)
class Drew(Event):
    """Cards came from the stock. Other seats see their `count`, and `None` for `cards`."""

    seat: Count
    count: Count
    cards: tuple[Card, ...] | None

    def _known_to(self, seat: int | None) -> Self:
        return self if seat == self.seat else evolve(self, cards=None)

    def _phrase(self) -> Phrase:
        if self.cards:
            return phrase("{seat:player} draws {cards}.", seat=self.seat, cards=self.cards)
        if not self.count:
            return phrase("{seat:player} draws nothing.", seat=self.seat)
        words = plural("{seat:player} draws {count} card.", "{seat:player} draws {count} cards.")
        return words.given(seat=self.seat, count=self.count)


@frozen(kw_only=True)
class Reshuffled(Event):
    """Discards became the stock. `cards` is sorted, not in the stock's order."""

    cards: tuple[Card, ...]

    def _phrase(self) -> Phrase:
        return plural(
            "The stock is remade from {count} discard.",
            "The stock is remade from {count} discards.",
            count=len(self.cards),
        )


@frozen(kw_only=True)
class Laid(Event):
    seat: Count
    card: Card
    row: Row

    def _phrase(self) -> Phrase:
        words = {
            Row.ASTEROIDS: phrase("{seat:player} lays {card} among the asteroids."),
            Row.COMETS: phrase("{seat:player} lays {card} among the comets."),
        }
        return words[self.row].given(seat=self.seat, card=self.card)


@frozen(kw_only=True)
class SuiteLaid(Event):
    seat: Count
    planet: Card
    cards: tuple[Card, ...]
    retro: bool
    """Whether the planet is already on the player's Tour, and will score nothing."""

    def _phrase(self) -> Phrase:
        new = phrase("{seat:player} lays the suite of {planet}: {cards}.")
        words = phrase("{seat:player} Retro-Tours {planet}: {cards}.") if self.retro else new
        return words.given(seat=self.seat, planet=self.planet, cards=self.cards)


@frozen(kw_only=True)
class PickedUp(Event):
    """A swapped suite, or a wild from a row, went back to the hand."""

    seat: Count
    cards: tuple[Card, ...]

    def _phrase(self) -> Phrase:
        return phrase("{seat:player} picks up {cards}.", seat=self.seat, cards=self.cards)


@frozen(kw_only=True)
class Replaced(Event):
    """`card` took the place of `wild`, which went back to the hand."""

    seat: Count
    zone: Zone
    wild: Card
    card: Card

    def _phrase(self) -> Phrase:
        words = {
            Zone.INNER: phrase("{seat:player} replaces {wild} with {card} in the inner suite."),
            Zone.OUTER: phrase("{seat:player} replaces {wild} with {card} in the outer suite."),
        }
        return words[self.zone].given(seat=self.seat, wild=self.wild, card=self.card)


@frozen(kw_only=True)
class Discarded(Event):
    """`cards` went on the pile, the last on top. There are none when the player passed."""

    seat: Count
    cards: tuple[Card, ...]

    def _phrase(self) -> Phrase:
        if self.cards:
            return phrase("{seat:player} discards {cards}.", seat=self.seat, cards=self.cards)
        return phrase("{seat:player} passes with an empty hand.", seat=self.seat)


@frozen(kw_only=True)
class Reversed(Event):
    direction: Direction

    def _phrase(self) -> Phrase:
        if self.direction == 1:
            return phrase("Play now runs counter-clockwise.")
        return phrase("Play now runs clockwise.")


@frozen(kw_only=True)
class MoonDemanded(Event):
    """`seat` was asked for a moon, by `lose-moon` or for an earlier debt."""

    seat: Count
    result: Literal["must_forfeit", "lapsed", "owed"]

    def _phrase(self) -> Phrase:
        words = {
            "must_forfeit": phrase("{seat:player} must forfeit a moon."),
            "lapsed": phrase("{seat:player} has no moon to forfeit."),
            "owed": phrase("{seat:player} has no moon to forfeit, and owes it."),
        }
        return words[self.result].given(seat=self.seat)


@frozen(kw_only=True)
class Forfeited(Event):
    seat: Count
    card: Card

    def _phrase(self) -> Phrase:
        return phrase("{seat:player} forfeits {card}.", seat=self.seat, card=self.card)


@frozen(kw_only=True)
class PhantomDrew(Event):
    def _phrase(self) -> Phrase:
        return phrase("The Phantom takes a card from the stock.")


@frozen(kw_only=True)
class WentOut(Event):
    seat: Count

    def _phrase(self) -> Phrase:
        return phrase("{seat:player} goes out.", seat=self.seat)


@frozen(kw_only=True)
class RoundScored(Event):
    round: Count
    result: RoundResult

    def _phrase(self) -> Phrase:
        capped = phrase("Round {round} reaches the turn limit")
        ending = (capped if self.result.capped else phrase("Round {round} ends")).given(
            round=self.round + 1
        )
        if len(self.result.points) == 1:
            return phrase("{ending}.", ending=ending)
        points = events.points_gained(self.result.points)
        return phrase("{ending}: {points:commas}.", ending=ending, points=points)


@frozen(kw_only=True)
class GameEnded(Event):
    outcome: Outcome

    def _phrase(self) -> Phrase:
        return self.outcome._phrase()


EVENT_TAGS = {
    "dealt": Dealt,
    "turn_began": TurnBegan,
    "took_discard": TookDiscard,
    "drew": Drew,
    "reshuffled": Reshuffled,
    "laid": Laid,
    "suite_laid": SuiteLaid,
    "picked_up": PickedUp,
    "replaced": Replaced,
    "discarded": Discarded,
    "reversed": Reversed,
    "moon_demanded": MoonDemanded,
    "forfeited": Forfeited,
    "phantom_drew": PhantomDrew,
    "went_out": WentOut,
    "round_scored": RoundScored,
    "game_ended": GameEnded,
}
