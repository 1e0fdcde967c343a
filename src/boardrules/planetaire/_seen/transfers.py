"""Where a card came from and where it went."""

from collections.abc import Iterable
from typing import Final, Literal, TypeAlias, cast

from attrs import frozen

from boardrules.planetaire._cards import Card, Row, Zone

Area: TypeAlias = Literal[
    "stock", "discards", "phantom", "hand", "inner", "outer", "asteroids", "comets", "table"
]


@frozen
class Spot:
    """A place where cards lie."""

    area: Area
    """A pile, a hand, or a part of a table. It is just `"table"` in the one case that an event
    saved by 0.1.0 cannot tell: a swapped suite that Planet X led."""
    seat: int | None = None
    """Whose hand or table it is."""


def on_table(part: Zone | Row | None, seat: int) -> Spot:
    return Spot(cast(Area, part.value) if part else "table", seat)


STOCK: Final = Spot("stock")
DISCARDS: Final = Spot("discards")
PHANTOM: Final = Spot("phantom")


@frozen
class Transfer:
    """One card's journey in an event."""

    card: Card | None
    """The card, or `None` if the viewer saw only its back."""
    source: Spot
    """Where it came from."""
    target: Spot
    """Where it went."""


def moved(cards: Iterable[Card | None], source: Spot, target: Spot) -> tuple[Transfer, ...]:
    return tuple(Transfer(card, source, target) for card in cards)
