"""The 52 faces of the 92 cards."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import total_ordering
from types import MappingProxyType
from typing import Any, ClassVar, Final

from attrs import asdict, frozen

from boardrules.core.errors import NotationError
from boardrules.core.phrases import Phrase, Translatable, describe, in_context, phrase, suggestion
from boardrules.core.values import print_repr
from ._facts import FACTS


class Kind(StrEnum):
    """What sort of card a face is."""

    PLANET = "planet"
    MOON = "moon"
    ASTEROID = "asteroid"
    COMET = "comet"
    PLANET_WILD = "planet_wild"
    """Planet X."""
    MOON_WILD = "moon_wild"
    ACTION = "action"


class Zone(StrEnum):
    """Where a suite lies."""

    INNER = "inner"
    OUTER = "outer"

    def _phrase(self) -> Phrase:
        return in_context("suite", "inner") if self is Zone.INNER else in_context("suite", "outer")


class Row(StrEnum):
    """Where single cards lie."""

    ASTEROIDS = "asteroids"
    COMETS = "comets"

    def _phrase(self) -> Phrase:
        return phrase("asteroids") if self is Row.ASTEROIDS else phrase("comets")


@total_ordering
@frozen(kw_only=True, eq=False, repr=False)
class Card:
    """A card's face. There is one object for each, which `card(id)` returns.

    `str` gives its id, and `say` gives its name in any language.

    >>> mars = card("mars")
    >>> mars.name, mars.value, str(mars.role)
    ('Mars', 4, 'An inner planet. Its suite needs Phobos and Deimos.')
    """

    by_id: ClassVar[Mapping[str, "Card"]]

    index: int
    """Its place in `CARDS`, the order in which hands and suites are sorted."""
    id: str
    """What moves and saves call it."""
    name: str
    """Its name in English."""
    kind: Kind
    """What sort of card it is."""
    value: int
    """Its points. A planet's are multiplied when it lies on the table."""
    copies: int
    """How many the standard deck has. `Rules.copies` can change that for a game."""
    colour: str
    """A CSS colour, which a planet shares with its moons."""
    facts: tuple[str, ...]
    """Some true astronomy, in English. `say` translates each fact."""
    zone: Zone | None
    """Where a planet's suite lies."""
    row: Row | None
    """Where it can lie by itself."""

    @property
    def role(self) -> Phrase:
        """What the card is and does, for `say`."""
        return _role(self)

    def __str__(self) -> str:
        return self.id

    def _phrase(self) -> Translatable:
        return Translatable(self.name)

    def _document(self) -> tuple[str, str, dict[str, object]]:
        words = {"name": self._phrase(), "role": self.role}
        return "planetaire", "card", asdict(self, recurse=False) | words

    def __format__(self, spec: str) -> str:
        return format(self.id, spec)

    def __lt__(self, other: "Card") -> bool:
        return self.index < other.index if isinstance(other, Card) else NotImplemented

    def __repr__(self) -> str:
        return f"card({self.id!r})"

    _repr_pretty_ = print_repr

    def __hash__(self) -> int:
        return self.index

    def __reduce__(self) -> tuple[Any, ...]:
        return card, (self.id,)


# Outward from the Sun, which is also the order of their values: colour and moons.
_SYSTEMS = {
    "mercury": ("#8a8178", ""),
    "venus": ("#c99a2e", ""),
    "earth": ("#2e8b57", "luna"),
    "mars": ("#c8432b", "phobos deimos"),
    "jupiter": ("#d9772b", "io europa ganymede callisto"),
    "saturn": ("#9a8c1c", "titan rhea iapetus dione"),
    "uranus": ("#1fa2a8", "titania oberon umbriel ariel"),
    "neptune": ("#3457d5", "triton proteus nereid larissa"),
    "pluto": ("#8e5ba8", "charon"),
}
_INNER_PLANETS = 4
_ASTEROIDS = "ceres pallas vesta hygiea eros ida gaspra mathilde"
_COMETS = "halley encke hale-bopp hyakutake swift-tuttle borrelly tempel shoemaker-levy"
_NAMES = {
    "planet-x": "Planet X",
    "tempel": "Tempel 1",
    "shoemaker-levy": "Shoemaker-Levy 9",
    "lose-moon": "Lose a Moon",
}


def _faces() -> Iterator[tuple[str, Kind, int, int, str, Zone | None, Row | None]]:
    """Ids, kind, value, copies, colour, zone and row, in the order of the rules' card table."""
    for value, (planet, (colour, _)) in enumerate(_SYSTEMS.items(), 1):
        zone = Zone.INNER if value <= _INNER_PLANETS else Zone.OUTER
        yield planet, Kind.PLANET, value, 2, colour, zone, None
    for planet in ("earth", "mars", "pluto", "jupiter", "saturn", "uranus", "neptune"):
        colour, moons = _SYSTEMS[planet]
        yield moons, Kind.MOON, 1, 2, colour, None, None
    yield _ASTEROIDS, Kind.ASTEROID, 1, 1, "#7a5637", None, Row.ASTEROIDS
    yield _COMETS, Kind.COMET, 1, 1, "#4a90b8", None, Row.COMETS
    yield "planet-x", Kind.PLANET_WILD, 10, 2, "#312a5e", None, None
    yield "wild-dactyl wild-cruithne", Kind.MOON_WILD, 0, 2, "#c2418f", None, Row.ASTEROIDS
    yield "wild-chiron wild-phoebe", Kind.MOON_WILD, 0, 2, "#c2418f", None, Row.COMETS
    yield "reverse lose-moon", Kind.ACTION, 2, 4, "#3d4654", None, None


def _cards() -> Iterator[Card]:
    faces = [(id_, *traits) for ids, *traits in _faces() for id_ in str(ids).split()]
    face: Any
    for index, face in enumerate(faces):
        id_, kind, value, copies, colour, zone, row = face
        yield Card(
            index=index,
            id=id_,
            name=_NAMES.get(id_, id_.removeprefix("wild-").title()),
            kind=kind,
            value=value,
            copies=copies,
            colour=colour,
            facts=tuple(map(Translatable, FACTS[id_])),
            zone=zone,
            row=row,
        )


CARDS: Final = tuple(_cards())
"""The 52 faces, in the order in which hands are sorted."""
Card.by_id = MappingProxyType({face.id: face for face in CARDS})


def card(id: str | Card) -> Card:
    """The card with this id, in any case: `card("mars")`."""
    if isinstance(id, Card):
        if Card.by_id.get(id.id) is id:
            return id
    elif isinstance(id, str):
        if found := Card.by_id.get(id.strip().lower()):
            return found
        message = phrase("There is no card {given:quoted}.{hint}", hint=suggestion(id, Card.by_id))
        raise NotationError(message.given(given=id[:100]), code="unknown_card")
    raise NotationError(f"Expected one of the game's cards or its id, not {describe(id)}.")


SUITES: Final[Mapping[Card, tuple[Card, ...]]] = MappingProxyType(
    {card(planet): tuple(map(card, moons.split())) for planet, (_, moons) in _SYSTEMS.items()}
)
"""Each planet, outward from the Sun, with the moons that its suite needs."""

PLANETS: Final = tuple(SUITES)
PLANET_OF: Final = {each: planet for planet in PLANETS for each in (planet, *SUITES[planet])}
"""The suite to which each planet and moon belongs."""
PLANET_X: Final = card("planet-x")
REVERSE: Final = card("reverse")
LOSE_MOON: Final = card("lose-moon")


def of_kind(*kinds: Kind) -> tuple[Card, ...]:
    return tuple(face for face in CARDS if face.kind in kinds)


MOON_WILDS: Final = of_kind(Kind.MOON_WILD)
WILDS: Final = (PLANET_X, *MOON_WILDS)

_PLANET_ROLES = {
    Zone.INNER: phrase("An inner planet. Its suite needs {moons}."),
    Zone.OUTER: phrase("An outer planet. Its suite needs {moons}."),
}
_ROLES = {
    (Kind.ASTEROID, Row.ASTEROIDS): phrase("An asteroid. It is laid by itself."),
    (Kind.COMET, Row.COMETS): phrase("A comet. It is laid by itself."),
    (Kind.PLANET_WILD, None): phrase("A wild. It stands for the planet in any suite."),
    (Kind.MOON_WILD, Row.ASTEROIDS): phrase(
        "A wild. It stands for any moon in a suite, or is laid as an asteroid."
    ),
    (Kind.MOON_WILD, Row.COMETS): phrase(
        "A wild. It stands for any moon in a suite, or is laid as a comet."
    ),
}


def _role(face: Card) -> Phrase:
    if face is REVERSE:
        return phrase("When you discard it, play changes direction and you take another turn.")
    if face is LOSE_MOON:
        return phrase(
            "When you discard it, the next player must give up a moon. "
            "If you discard a moon of your own with it, they are spared."
        )
    if face.zone and not SUITES[face]:
        return phrase("An inner planet. It has no moons, so it is a suite by itself.")
    if face.zone:
        return _PLANET_ROLES[face.zone].given(moons=SUITES[face])
    if face.kind is Kind.MOON:
        return phrase("A moon. It is laid in the suite of {planet}.", planet=PLANET_OF[face])
    return _ROLES[face.kind, face.row]
