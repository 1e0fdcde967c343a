"""The moves. Each takes cards or their ids, and `str` gives its canonical text."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from attrs import field, frozen

from boardrules.core.errors import NotationError
from boardrules.core.game import AnyGame
from boardrules.core.wording.phrases import describe, suggestion
from boardrules.planetaire._model.cards import PLANET_X, Card, Zone
from boardrules.planetaire._model.cards import card as to_card


def suite_order(cards: Iterable[Card | str]) -> tuple[Card, ...]:
    """The planet card or planet-x first, then the rest in the order of `CARDS`."""
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        raise NotationError(f"A suite's cards are a list, not {describe(cards)}.")
    return tuple(
        sorted(map(to_card, cards), key=lambda c: (not c.zone and c is not PLANET_X, c.index))
    )


def _zone(zone: Zone | str) -> Zone:
    if not isinstance(zone, str):
        raise NotationError(f"A zone is inner or outer, not {describe(zone)}.")
    if zone.lower() not in list(Zone):
        raise NotationError(
            f"A zone is inner or outer, not {describe(zone)}.{suggestion(zone, Zone)}"
        )
    return Zone(zone.lower())


def _card_or_none(card: Card | str | None) -> Card | None:
    return None if card is None else to_card(card)


@frozen
class Move:
    """Any move of Planetaire."""

    if TYPE_CHECKING:
        game: ClassVar[AnyGame]


@frozen
class Draw(Move):
    """Fill the hand from the stock."""

    def __str__(self) -> str:
        return "draw"


@frozen
class DrawDiscard(Move):
    """Take the top discard, then fill the hand from the stock."""

    def __str__(self) -> str:
        return "draw discard"


@frozen
class Lay(Move):
    """Lay an asteroid, a comet, or a moon wild as one."""

    card: Card = field(converter=to_card)

    def __str__(self) -> str:
        return f"lay {self.card}"


@frozen
class LaySuite(Move):
    """Lay `planet`'s suite from the hand, picking up any suite already in its zone."""

    planet: Card = field(converter=to_card)
    cards: tuple[Card, ...] = field(converter=suite_order)

    def __str__(self) -> str:
        return " ".join([f"suite {self.planet}:", *map(str, self.cards)])


@frozen
class Replace(Move):
    """Swap a `wild` in a laid suite for a `card` from the hand."""

    zone: Zone = field(converter=_zone)
    wild: Card = field(converter=to_card)
    card: Card = field(converter=to_card)

    def __str__(self) -> str:
        return f"replace {self.zone} {self.wild} with {self.card}"


@frozen
class Take(Move):
    """Pick up a wild that lies as an asteroid or comet."""

    card: Card = field(converter=to_card)

    def __str__(self) -> str:
        return f"take {self.card}"


@frozen
class Discard(Move):
    """End the turn. Only `lose-moon` may go with a `moon` of the player's own."""

    card: Card = field(converter=to_card)
    moon: Card | None = field(default=None, converter=_card_or_none)

    def __str__(self) -> str:
        return f"discard {self.card}" + (f" with {self.moon}" if self.moon else "")


@frozen
class Forfeit(Move):
    """Give up a moon or moon wild, as `lose-moon` demands."""

    card: Card = field(converter=to_card)

    def __str__(self) -> str:
        return f"forfeit {self.card}"


@frozen
class Pass(Move):
    """End the turn with an empty hand."""

    def __str__(self) -> str:
        return "pass"


@frozen
class Deal(Move):
    """Begin the next round."""

    def __str__(self) -> str:
        return "deal"


MOVE_TAGS = {
    "draw": Draw,
    "draw_discard": DrawDiscard,
    "lay": Lay,
    "suite": LaySuite,
    "replace": Replace,
    "take": Take,
    "discard": Discard,
    "forfeit": Forfeit,
    "pass": Pass,
    "deal": Deal,
}
