"""The events, each with its sentence."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, Literal, Self

from attrs import evolve, frozen

from boardrules.core import events
from boardrules.core.annotations import Count
from boardrules.core.events import Namer
from boardrules.core.outcome import Outcome
from boardrules.core.wording.text import counted, listing
from boardrules.planetaire._model.cards import Card, Row, Zone
from boardrules.planetaire._model.results import RoundResult
from boardrules.planetaire._model.state import Direction

if TYPE_CHECKING:
    from boardrules.planetaire._game import Planetaire


def _names(cards: Iterable[Card]) -> str:
    return listing(card.name for card in cards)


@frozen(kw_only=True)
class Event(events.Event):
    """Any event of Planetaire."""

    if TYPE_CHECKING:
        game: ClassVar[Planetaire]


@frozen(kw_only=True)
class Dealt(Event):
    """A round began. A hand that the viewer may not see is `None`."""

    round: Count
    dealer: Count
    hands: tuple[tuple[Card, ...] | None, ...]

    def _known_to(self, seat: int | None) -> Self:
        own = tuple(hand if owner == seat else None for owner, hand in enumerate(self.hands))
        return evolve(self, hands=own)

    def _tell(self, name: Namer) -> str:
        return f"{name(self.dealer)} deals round {self.round + 1}."


@frozen(kw_only=True)
class TurnBegan(Event):
    seat: Count

    def _tell(self, name: Namer) -> str:
        return f"{name(self.seat)} begins a turn."


@frozen(kw_only=True)
class TookDiscard(Event):
    seat: Count
    card: Card

    def _tell(self, name: Namer) -> str:
        return f"{name(self.seat)} takes {self.card.name} from the discards."


@frozen(kw_only=True)
class Drew(Event):
    """Cards came from the stock. Other seats see their `count`, and `None` for `cards`."""

    seat: Count
    count: Count
    cards: tuple[Card, ...] | None

    def _known_to(self, seat: int | None) -> Self:
        return self if seat == self.seat else evolve(self, cards=None)

    def _tell(self, name: Namer) -> str:
        drawn = counted(self.count, "card") if self.cards is None else _names(self.cards)
        return f"{name(self.seat)} draws {drawn}."


@frozen(kw_only=True)
class Reshuffled(Event):
    """Discards became the stock. `cards` is sorted, not in the stock's order."""

    cards: tuple[Card, ...]

    def _tell(self, name: Namer) -> str:
        return f"The stock is remade from {counted(len(self.cards), 'discard')}."


@frozen(kw_only=True)
class Laid(Event):
    seat: Count
    card: Card
    row: Row

    def _tell(self, name: Namer) -> str:
        return f"{name(self.seat)} lays {self.card.name} among the {self.row}."


@frozen(kw_only=True)
class SuiteLaid(Event):
    seat: Count
    planet: Card
    cards: tuple[Card, ...]
    retro: bool
    """Whether the planet is already on the player's Tour, and will score nothing."""

    def _tell(self, name: Namer) -> str:
        verb = "Retro-Tours" if self.retro else "lays the suite of"
        return f"{name(self.seat)} {verb} {self.planet.name}: {_names(self.cards)}."


@frozen(kw_only=True)
class PickedUp(Event):
    """A swapped suite, or a wild from a row, went back to the hand."""

    seat: Count
    cards: tuple[Card, ...]

    def _tell(self, name: Namer) -> str:
        return f"{name(self.seat)} picks up {_names(self.cards)}."


@frozen(kw_only=True)
class Replaced(Event):
    """`card` took the place of `wild`, which went back to the hand."""

    seat: Count
    zone: Zone
    wild: Card
    card: Card

    def _tell(self, name: Namer) -> str:
        swap = f"{self.wild.name} with {self.card.name}"
        return f"{name(self.seat)} replaces {swap} in the {self.zone} suite."


@frozen(kw_only=True)
class Discarded(Event):
    """`cards` went on the pile, the last on top. There are none when the player passed."""

    seat: Count
    cards: tuple[Card, ...]

    def _tell(self, name: Namer) -> str:
        action = f"discards {_names(self.cards)}" if self.cards else "passes with an empty hand"
        return f"{name(self.seat)} {action}."


@frozen(kw_only=True)
class Reversed(Event):
    direction: Direction

    def _tell(self, name: Namer) -> str:
        return f"Play now runs {'counter-' if self.direction == 1 else ''}clockwise."


@frozen(kw_only=True)
class MoonDemanded(Event):
    """`seat` was asked for a moon, by `lose-moon` or for an earlier debt."""

    seat: Count
    result: Literal["must_forfeit", "lapsed", "owed"]

    def _tell(self, name: Namer) -> str:
        endings = {
            "must_forfeit": "must forfeit a moon",
            "lapsed": "has no moon to forfeit",
            "owed": "has no moon to forfeit, and owes it",
        }
        return f"{name(self.seat)} {endings[self.result]}."


@frozen(kw_only=True)
class Forfeited(Event):
    seat: Count
    card: Card

    def _tell(self, name: Namer) -> str:
        return f"{name(self.seat)} forfeits {self.card.name}."


@frozen(kw_only=True)
class PhantomDrew(Event):
    def _tell(self, name: Namer) -> str:
        return "The Phantom takes a card from the stock."


@frozen(kw_only=True)
class WentOut(Event):
    seat: Count

    def _tell(self, name: Namer) -> str:
        return f"{name(self.seat)} goes out."


@frozen(kw_only=True)
class RoundScored(Event):
    round: Count
    result: RoundResult

    def _tell(self, name: Namer) -> str:
        ending = "reaches the turn limit" if self.result.capped else "ends"
        if len(self.result.points) == 1:
            return f"Round {self.round + 1} {ending}."
        return f"Round {self.round + 1} {ending}: {events.who_scored(self.result.points, name)}."


@frozen(kw_only=True)
class GameEnded(Event):
    outcome: Outcome

    def _tell(self, name: Namer) -> str:
        causes = {
            "grand_tour": "The Grand Tour is complete",
            "max_rounds": "The round limit is reached",
            "stock_exhausted": "The stock has run out",
        }
        cause = causes.get(self.outcome.reason, "The game is over")
        return f"{cause}: {events.who_won(self.outcome, name)}."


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
