"""The moves. Each takes cards or their ids, `str` gives its text, and `say` a button's."""

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, ClassVar, TypeAlias

from attrs import field, frozen

from boardrules.core.annotations import SAFE_INTEGERS, Count
from boardrules.core.errors import NotationError, SetupError
from boardrules.core.game import AnyGame
from boardrules.core.phrases import Phrase, describe, in_context, phrase, suggestion
from boardrules.core.speech import not_a_move
from boardrules.core.values import as_int, public
from boardrules.core.variants import HOUSE_MOVE_NAME
from ._cards import CARDS, PLANET_X, Card, Kind, Row, Zone
from ._cards import card as to_card
from ._options import LARGEST_DECK


def suite_order(cards: Iterable[Card | str]) -> tuple[Card, ...]:
    """The planet card or planet-x first, then the rest in the order of `CARDS`."""
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        raise NotationError(f"A suite's cards are a list, not {describe(cards)}.")
    return tuple(sorted(map(to_card, cards), key=_place_in_a_suite))


def _place_in_a_suite(card: Card) -> int:
    return card.index if card.zone or card is PLANET_X else card.index + len(CARDS)


def _zone(zone: Zone | str) -> Zone:
    if isinstance(zone, str) and zone.lower() in list(Zone):
        return Zone(zone.lower())
    hint = suggestion(zone, Zone) if isinstance(zone, str) else ""
    message = phrase("A zone is inner or outer, not {given}.{hint}", given=describe(zone))
    raise NotationError(message.given(hint=hint), code="unknown_zone")


def _seat_or_none(seat: int | str | None) -> int | None:
    number = as_int(seat)
    if seat is None or (number is not None and 0 <= number <= SAFE_INTEGERS.high):
        return number
    message = phrase("A table is named by the number of its seat, not by {given}.")
    raise NotationError(message.given(given=describe(seat)), code="bad_owner")


def _from(owner: int | None) -> str:
    return "" if owner is None else f" from {owner}"


def _card_or_none(card: Card | str | None) -> Card | None:
    return None if card is None else to_card(card)


def _house_name(name: str) -> str:
    if isinstance(name, str) and HOUSE_MOVE_NAME.fullmatch(name) and name not in MOVE_TAGS:
        return name[:]
    message = phrase(
        "A house move has a name of its own, in lower-case letters, digits and hyphens. "
        "It cannot be {given}."
    )
    raise NotationError(message.given(given=describe(name)), code="bad_house_move")


@frozen
class _Move:
    """Any move of Planetaire. To a type checker it is the union of their classes."""

    if TYPE_CHECKING:
        game: ClassVar[AnyGame]


@frozen
class Draw(_Move):
    """Fill the hand from the stock."""

    def __str__(self) -> str:
        return "draw"

    def _phrase(self) -> Phrase:
        return in_context("move", "Draw from the stock")


@frozen
class DrawDiscard(_Move):
    """Take the top discard, then fill the hand from the stock."""

    def __str__(self) -> str:
        return "draw discard"

    def _phrase(self) -> Phrase:
        return in_context("move", "Take the top discard")


@frozen
class Lay(_Move):
    """Lay an asteroid, a comet, or a moon wild as one."""

    card: Card = field(converter=to_card)
    """The card from the hand."""

    def __str__(self) -> str:
        return f"lay {self.card}"

    def _phrase(self) -> Phrase:
        if self.card.kind is not Kind.MOON_WILD:
            return in_context("move", "Lay {card}", card=self.card)
        if self.card.row is Row.ASTEROIDS:
            return in_context("move", "Lay {card} as an asteroid", card=self.card)
        return in_context("move", "Lay {card} as a comet", card=self.card)


@frozen
class LaySuite(_Move):
    """Lay `planet`'s suite from the hand, picking up any suite already in its zone.

    >>> str(LaySuite("earth", ["luna", "planet-x"]))
    'suite earth: planet-x luna'
    """

    planet: Card = field(converter=to_card)
    """The planet that the suite counts as."""
    cards: tuple[Card, ...] = field(converter=suite_order)
    """That planet or Planet X, and then a moon or a moon wild for each of its moons."""

    def __str__(self) -> str:
        return " ".join([f"suite {self.planet}:", *map(str, self.cards)])

    def _phrase(self) -> Phrase:
        standing_in = phrase("{wild} as {planet}", wild=PLANET_X, planet=self.planet)
        planet = standing_in if PLANET_X in self.cards else self.planet
        if moons := self.cards[1:]:
            return in_context("move", "Lay {planet} with {moons}", planet=planet, moons=moons)
        if PLANET_X in self.cards:
            return in_context("move", "Lay {card}", card=planet)
        return in_context("move", "Lay the suite of {planet}", planet=planet)


@frozen
class Replace(_Move):
    """Swap a `wild` in a laid suite for a `card` from the hand."""

    zone: Zone = field(converter=_zone)
    """Where the suite lies."""
    wild: Card = field(converter=to_card)
    """The wild that goes to the mover's hand."""
    card: Card = field(converter=to_card)
    """The planet for Planet X. For a moon wild, a moon that the suite lacks or another wild."""
    owner: Count | None = field(default=None, converter=_seat_or_none)
    """With `steal_wilds`, the other seat whose suite it is. `None` is the mover's own."""

    def __str__(self) -> str:
        return f"replace {self.zone} {self.wild} with {self.card}{_from(self.owner)}"

    def _phrase(self) -> Phrase:
        own = in_context("move", "Replace {wild} with {card} in your {zone} suite")
        other = in_context("move", "Replace {wild} with {card} in {owner:player}'s {zone} suite")
        words = own if self.owner is None else other
        return words.given(wild=self.wild, card=self.card, zone=self.zone, owner=self.owner)


@frozen
class Take(_Move):
    """Pick up a wild that lies as an asteroid or comet."""

    card: Card = field(converter=to_card)
    """The wild that goes to the mover's hand."""
    owner: Count | None = field(default=None, converter=_seat_or_none)
    """With `steal_wilds`, the other seat on whose table it lies. `None` is the mover's own."""

    def __str__(self) -> str:
        return f"take {self.card}{_from(self.owner)}"

    def _phrase(self) -> Phrase:
        if self.owner is None:
            return in_context("move", "Pick up {card}", card=self.card)
        words = in_context("move", "Take {card} from {owner:player}")
        return words.given(card=self.card, owner=self.owner)


@frozen
class Discard(_Move):
    """End the turn. Only `lose-moon` may go with a `moon` of the player's own."""

    card: Card = field(converter=to_card)
    """The card from the hand."""
    moon: Card | None = field(default=None, converter=_card_or_none)
    """A moon or moon wild that goes on top of `lose-moon`, and spares the next player."""

    def __str__(self) -> str:
        return f"discard {self.card}" + (f" with {self.moon}" if self.moon else "")

    def _phrase(self) -> Phrase:
        cards = (self.card, self.moon) if self.moon else self.card
        return in_context("move", "Discard {cards}", cards=cards)


@frozen
class Forfeit(_Move):
    """Give up a moon or moon wild, as `lose-moon` demands."""

    card: Card = field(converter=to_card)
    """The card from the hand."""

    def __str__(self) -> str:
        return f"forfeit {self.card}"

    def _phrase(self) -> Phrase:
        return in_context("move", "Forfeit {card}", card=self.card)


@frozen
class Pass(_Move):
    """End the turn with an empty hand."""

    def __str__(self) -> str:
        return "pass"

    def _phrase(self) -> Phrase:
        return in_context("move", "Pass")


@frozen
class Deal(_Move):
    """Begin the next round."""

    def __str__(self) -> str:
        return "deal"

    def _phrase(self) -> Phrase:
        return in_context("move", "Deal the next round")


@frozen
class Resign(_Move):
    """Give up the game, in or out of turn. It is never listed, so name the seat that plays it."""

    def __str__(self) -> str:
        return "resign"

    def _phrase(self) -> Phrase:
        return in_context("move", "Resign")


@frozen
class HouseMove(_Move):
    """One of a variant's `extra_moves`, which stands in for the draw or for the discard.

    >>> print(HouseMove("take-pile"), HouseMove("give", "io"), sep=", ")
    house take-pile, house give io
    """

    name: str = field(converter=_house_name)
    """Its name in the variant."""
    card: Card | None = field(default=None, converter=_card_or_none)
    """The card of the mover's hand with which it is played, and which everyone is shown."""

    def __str__(self) -> str:
        return f"house {self.name}" + (f" {self.card}" if self.card else "")

    def _phrase(self) -> Phrase:
        if self.card:
            return in_context("move", 'House move "{name}": {card}', name=self.name, card=self.card)
        return in_context("move", 'House move "{name}"', name=self.name)


if TYPE_CHECKING:
    Move: TypeAlias = (
        Draw
        | DrawDiscard
        | Lay
        | LaySuite
        | Replace
        | Take
        | Discard
        | Forfeit
        | Pass
        | Deal
        | Resign
        | HouseMove
    )
else:
    Move = public(_Move)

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
    "resign": Resign,
    "house": HouseMove,
}


# Reads move text, and lists of cards.


Cards: TypeAlias = str | Iterable[Card | str]

_FORMS = {
    "draw": ("draw", "draw discard"),
    "lay": ("lay ceres",),
    "suite": ("suite mars: mars phobos deimos",),
    "replace": ("replace outer wild-dactyl with io",),
    "take": ("take wild-chiron",),
    "discard": ("discard io", "discard lose-moon with io"),
    "forfeit": ("forfeit io",),
    "pass": ("pass",),
    "deal": ("deal",),
    "resign": ("resign",),
    "house": ("house take-pile", "house give io"),
}
_EXAMPLES = {
    keyword: phrase("{choices:or}", choices=tuple(map(describe, forms)))
    for keyword, forms in _FORMS.items()
}
_LONGEST_SEAT = 9


def parse_move(text: str) -> Move:
    words = text.lower().replace(":", " : ").split()
    match words:
        case ["draw"]:
            return Draw()
        case ["draw", "discard"]:
            return DrawDiscard()
        case ["lay", card]:
            return Lay(card)
        case ["suite", planet, ":", *cards]:
            return LaySuite(planet, cards)
        case ["replace", zone, wild, "with", card]:
            return Replace(zone, wild, card)
        case ["replace", zone, wild, "with", card, "from", owner]:
            return Replace(zone, wild, card, _seat(owner))
        case ["take", card]:
            return Take(card)
        case ["take", card, "from", owner]:
            return Take(card, _seat(owner))
        case ["discard", card]:
            return Discard(card)
        case ["discard", card, "with", moon]:
            return Discard(card, moon)
        case ["forfeit", card]:
            return Forfeit(card)
        case ["pass"]:
            return Pass()
        case ["deal"]:
            return Deal()
        case ["resign"]:
            return Resign()
        case ["house", name]:
            return HouseMove(name)
        case ["house", name, card]:
            return HouseMove(name, card)
    raise not_a_move(text, words[0] if words else "", _EXAMPLES)


def _seat(word: str) -> int | str:
    """A seat's number. Any other word is left for the move's class to refuse."""
    return int(word) if word.isdecimal() and len(word) <= _LONGEST_SEAT else word


def read_cards(cards: Cards) -> tuple[Card, ...]:
    """Cards given as a list, or as ids in one string."""
    return tuple(map(to_card, names_in(cards)))


def names_in(cards: Cards) -> list[Card | str]:
    if not isinstance(cards, Iterable):
        raise SetupError(f"Cards are a list or a string of ids, not {describe(cards)}.")
    names = cards.replace(",", " ").split() if isinstance(cards, str) else cards
    found: list[Card | str] = list(islice(names, LARGEST_DECK + 1))
    if len(found) > LARGEST_DECK:
        raise SetupError(f"No pile has more than {LARGEST_DECK} cards.")
    return found
