"""A table inside a state: four places, each of which works out once what can be done with it."""

from functools import lru_cache
from typing import Any, Final, TypeAlias

from attrs import field, frozen

from boardrules.core.values import quick_maker
from boardrules.planetaire._cards import WILDS, Card, Row, Zone
from boardrules.planetaire._model.piles import NO_CARDS, Pile, cards_in, holds, sorted_pile, without
from boardrules.planetaire._model.suites import replacements
from boardrules.planetaire._model.table import Suite, Table
from boardrules.planetaire._moves import Replace, Take, suite_order
from boardrules.planetaire._options import Rules, row_size


@frozen(kw_only=True)
class Place:
    """A zone or a row. Made by `place`, so that all states share the few thousand that occur."""

    area: Zone | Row
    size: int
    """How many cards a row holds, or 0 for a zone."""
    planet: Card | None
    cards: Pile
    fresh: Pile
    """Put down this turn, and so to stay: a whole suite, or single wilds."""

    is_filled: bool = field(eq=False)
    is_open: bool = field(eq=False)
    """A row that has room, or a zone whose suite, if any, may be swapped."""
    takes: tuple[Take, ...] = field(eq=False)
    replaces: tuple[Replace, ...] = field(eq=False)
    """The replacements that the player may make, given the card."""
    suite: Suite | None = field(eq=False)
    faces: tuple[Card, ...] = field(eq=False)
    fresh_faces: tuple[Card, ...] = field(eq=False)

    def holding(self, cards: Pile, fresh: Pile) -> "Place":
        """The same row, or the same planet's suite, with other cards."""
        return place(self.area, self.size, self.planet, cards, fresh)

    def __reduce__(self) -> tuple[Any, ...]:
        return place, (self.area, self.size, self.planet, self.cards, self.fresh)


Places: TypeAlias = tuple[Place, ...]

SLOT: Final = {area: slot for slot, area in enumerate([*Zone, *Row])}
"""Where each area is among a table's places."""

_new_place, _UnfrozenTable = quick_maker(Place), quick_maker(Table)
_replace = lru_cache(maxsize=256)(Replace)


@lru_cache(maxsize=8192)
def place(area: Zone | Row, size: int, planet: Card | None, cards: Pile, fresh: Pile) -> Place:
    faces, fresh_faces = suite_order(cards_in(cards)), suite_order(cards_in(fresh))
    settled = without(cards, fresh)
    loose = [wild for wild in WILDS if wild.index in settled]
    suite, takes, replaces = None, [], []
    if isinstance(area, Row):
        takes = [Take(wild) for wild in loose]
    elif planet:
        suite = Suite(planet=planet, cards=faces, fresh=fresh_faces)
        replaces = [
            _replace(area, wild, card)
            for wild in loose
            for card in replacements(planet, faces, wild)
        ]
    is_filled = len(cards) == size if isinstance(area, Row) else bool(cards)
    just_laid = holds(fresh, cards)
    return _new_place(
        area=area,
        size=size,
        planet=planet,
        cards=cards,
        fresh=fresh,
        is_filled=is_filled,
        is_open=not is_filled or (isinstance(area, Zone) and not just_laid),
        takes=tuple(takes),
        replaces=tuple(replaces),
        suite=suite,
        faces=faces,
        fresh_faces=fresh_faces,
    )


def suite_place(zone: Zone, planet: Card | None, cards: Pile, fresh: Pile) -> Place:
    return place(zone, 0, planet, cards, fresh)


def is_full(places: Places) -> bool:
    inner, outer, asteroids, comets = places
    return outer.is_filled and inner.is_filled and asteroids.is_filled and comets.is_filled


def settled(places: Places) -> Places:
    """The table once the turn is over: the same object, if nothing was fresh."""
    inner, outer, asteroids, comets = places
    if not (inner.fresh or outer.fresh or asteroids.fresh or comets.fresh):
        return places
    return tuple([p.holding(p.cards, NO_CARDS) if p.fresh else p for p in places])


def to_table(places: Places) -> Table:
    inner, outer, asteroids, comets = places
    table: Any = object.__new__(_UnfrozenTable)  # Every view needs these, and a call costs double.
    table.inner = inner.suite
    table.outer = outer.suite
    table.asteroids = asteroids.faces
    table.comets = comets.faces
    table.fresh = asteroids.fresh_faces + comets.fresh_faces
    table.__class__ = Table
    return table  # type: ignore[no-any-return]


def to_places(table: Table, rules: Rules) -> Places:
    return (
        _zone(Zone.INNER, table.inner),
        _zone(Zone.OUTER, table.outer),
        _row(Row.ASTEROIDS, table.asteroids, table.fresh, rules),
        _row(Row.COMETS, table.comets, table.fresh, rules),
    )


def _zone(zone: Zone, suite: Suite | None) -> Place:
    if suite is None:
        return suite_place(zone, None, NO_CARDS, NO_CARDS)
    return suite_place(zone, suite.planet, sorted_pile(suite.cards), sorted_pile(suite.fresh))


def _row(row: Row, cards: tuple[Card, ...], fresh: tuple[Card, ...], rules: Rules) -> Place:
    own = sorted_pile(wild for wild in fresh if wild.row is row) if fresh else NO_CARDS
    return place(row, row_size(row, rules), None, sorted_pile(cards), own)
