"""The cards as numbers: a card is its index in `CARDS`, and a set of faces is an int's bits."""

from collections.abc import Iterable
from typing import Final

from boardrules.planetaire import _cards as model
from boardrules.planetaire._batch.tools.bits import set_of
from boardrules.planetaire._batch.tools.records import constant
from boardrules.planetaire._cards import CARDS, SUITES, Card, Kind, Row, Zone, of_kind


def faces_of(cards: Iterable[Card]) -> int:
    return set_of(card.index for card in cards)


NONE: Final = -1
"""No card, planet, seat or action."""
FACES: Final = len(CARDS)
PLANET_COUNT: Final = len(SUITES)
"""The planets are the first of `CARDS`."""

PLANET_X: Final = model.PLANET_X.index
REVERSE: Final = model.REVERSE.index
LOSE_MOON: Final = model.LOSE_MOON.index

PLANETS: Final = faces_of(SUITES)
MOON_WILDS: Final = faces_of(model.MOON_WILDS)
WILDS: Final = MOON_WILDS | 1 << PLANET_X
MOONS: Final = faces_of(of_kind(Kind.MOON)) | MOON_WILDS
"""What can be forfeited."""
ACTION_CARDS: Final = faces_of(of_kind(Kind.ACTION))

AREAS: Final = (*Zone, *Row)
INNER, OUTER, ASTEROIDS, COMETS = range(len(AREAS))

VALUE: Final = constant(card.value for card in CARDS)
AREA_OF: Final = constant(AREAS.index(a) if (a := c.zone or c.row) else NONE for c in CARDS)
"""A planet's zone, or the row in which a card can lie by itself."""
BELONGS_IN: Final = constant(faces_of(c for c in CARDS if a in (c.zone, c.row)) for a in AREAS)
"""A zone's planets, or the faces that can lie in a row."""
MOONS_OF: Final = constant(map(faces_of, SUITES.values()))
PLANET_OF: Final = constant(
    faces_of(p for p in SUITES if model.PLANET_OF.get(c) is p) for c in CARDS
)
"""The set of the one planet to whose suite a card belongs, or the empty set."""
