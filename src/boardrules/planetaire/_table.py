"""Where cards lie: piles, suites, and the four places of a player's table."""

from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from operator import itemgetter
from typing import Any, Final, Literal, TypeAlias, cast

from attrs import field, frozen

from boardrules.core.annotations import Count
from boardrules.core.values import quick_maker
from ._cards import CARDS, MOON_WILDS, PLANET_X, SUITES, WILDS, Card, Kind, Row, Zone, of_kind
from ._moves import LaySuite, Replace, Take
from ._options import Rules, copies_of, row_size

# Piles of cards as bytes, one byte a card, which are small and quick to search and cut.
#
# Stocks and discard piles keep their order. Hands, and all else that has none, are sorted.


Pile: TypeAlias = bytes

NO_CARDS: Final[Pile] = b""
PILE_OF: Final = tuple(bytes([face.index]) for face in CARDS)
"""Each card's index as a pile of one."""
_FACES: Final = b"".join(PILE_OF)


def deck_of(rules: Rules) -> Pile:
    """Every card of a game played by `rules`, sorted."""
    return _chosen_deck(rules) if rules.copies else _STANDARD_DECK


@lru_cache(maxsize=64)
def _chosen_deck(rules: Rules) -> Pile:
    return b"".join(PILE_OF[face.index] * copies_of(face, rules) for face in CARDS)


_STANDARD_DECK: Final = _chosen_deck(Rules())


def pile(cards: Iterable[Card]) -> Pile:
    return bytes([card.index for card in cards])


def sorted_pile(cards: Iterable[Card]) -> Pile:
    return in_order(pile(cards))


@lru_cache(maxsize=512)  # Most piles of a view are as they were in the one before.
def cards_in(cards: Pile) -> tuple[Card, ...]:
    if len(cards) > 1:
        found: tuple[Card, ...] = itemgetter(*cards)(CARDS)
        return found
    return (CARDS[cards[0]],) if cards else ()


def in_order(cards: Iterable[int]) -> Pile:
    return bytes(sorted(cards))


def joined(cards: Pile, added: Pile) -> Pile:
    """The sorted `cards`, with `added` among them."""
    if len(added) != 1:
        return bytes(sorted(cards + added))
    place = bisect(cards, added[0])  # Most moves add one card, and this is twice as quick.
    return cards[:place] + added + cards[place:]


def without(cards: Pile, taken: Pile) -> Pile:
    """`cards` less one copy for each card of `taken` that it has."""
    if len(taken) == 1:
        return cards.replace(taken, NO_CARDS, 1)
    for index in taken:
        cards = cards.replace(PILE_OF[index], NO_CARDS, 1)
    return cards


def holds(cards: Pile, wanted: Pile) -> bool:
    return len(without(cards, wanted)) == len(cards) - len(wanted)


def faces_in(cards: Pile) -> Pile:
    """One of each card, sorted."""
    return _FACES.translate(None, _FACES.translate(None, cards))


Sieve: TypeAlias = Callable[[Pile], Pile]


def all_but(faces: Iterable[Card]) -> Pile:
    """One of every other face. `cards.translate(None, these)` drops them from a pile at once."""
    return _FACES.translate(None, pile(faces))


def only(faces: Iterable[Card]) -> Sieve:
    """A quick function that keeps these faces of a pile, and drops all others."""
    dropped = all_but(faces)
    return lambda cards: cards.translate(None, dropped)


MOONS: Final = pile(of_kind(Kind.MOON, Kind.MOON_WILD))
"""Moons and moon wilds: what can be forfeited."""
moons_in: Final = only(cards_in(MOONS))
moon_wilds_in: Final = only(of_kind(Kind.MOON_WILD))


# What a suite is made of. The rules, the bots and the encoder all ask here.


@frozen(kw_only=True, eq=False)
class Recipe:
    """A suite is one of its `leads`, and for each of its `moons` that moon or any moon wild."""

    planet: Card
    leads: tuple[Card, ...]
    moons: tuple[Card, ...]
    size: int
    of_no_use: Pile
    """The faces that could be no part of this suite."""
    own_cards_in: Sieve
    """The planet and its moons, of the cards in a pile."""
    moons_in: Sieve

    def usable_in(self, cards: Pile) -> Pile:
        return cards.translate(None, self.of_no_use)

    def lacking(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        return tuple(moon for moon in self.moons if moon not in cards)


def _recipe(planet: Card, moons: tuple[Card, ...]) -> Recipe:
    leads = (planet, PLANET_X)
    return Recipe(
        planet=planet,
        leads=leads,
        moons=moons,
        size=1 + len(moons),
        of_no_use=all_but([*leads, *moons, *(MOON_WILDS if moons else ())]),
        own_cards_in=only([planet, *moons]),
        moons_in=only(moons),
    )


RECIPES: Final = tuple(_recipe(planet, moons) for planet, moons in SUITES.items())
"""Each planet's, at the planet's index."""


@lru_cache(maxsize=8192)
def suites_from(planet: int, cards: Pile) -> tuple[LaySuite, ...]:
    """Every suite of `planet` that can be made from the sorted `cards`, in a fixed order."""
    recipe = RECIPES[planet]
    moons = faces_in(recipe.moons_in(cards)) + moon_wilds_in(cards)
    fillings = dict.fromkeys(combinations(moons, len(recipe.moons)))
    leads = [lead.index for lead in recipe.leads if lead.index in cards]
    return tuple([suite_of(planet, bytes([lead, *rest])) for lead in leads for rest in fillings])


@lru_cache(maxsize=4096)
def suite_of(planet: int, cards: Pile) -> LaySuite:
    return LaySuite(RECIPES[planet].planet, cards_in(cards))


def replacements(planet: Card, cards: Sequence[Card], wild: Card) -> tuple[Card, ...]:
    """The cards that may take `wild`'s place in a laid suite."""
    if wild is PLANET_X:
        return (planet,)
    lacking = RECIPES[planet.index].lacking(cards)
    return (*lacking, *(other for other in MOON_WILDS if other is not wild))


# A player's table, as views and saves show it.


@frozen(kw_only=True)
class Suite:
    """A laid suite."""

    planet: Card
    """The planet that it counts as, even if Planet X lies in that one's place."""
    cards: tuple[Card, ...]
    """That planet or Planet X, and then the moons and moon wilds."""
    fresh: tuple[Card, ...]
    """What must stay this turn: all its cards if it was just laid, or wilds just put in."""


@frozen(kw_only=True)
class Table:
    """What a player has laid. Filling it goes out."""

    inner: Suite | None
    """The suite of Mercury, Venus, Earth or Mars."""
    outer: Suite | None
    """The suite of Jupiter, Saturn, Uranus, Neptune or Pluto."""
    asteroids: tuple[Card, ...]
    """The asteroids, and the wilds that lie as asteroids."""
    comets: tuple[Card, ...]
    """The comets, and the wilds that lie as comets."""
    fresh: tuple[Card, ...]
    """Wilds laid this turn as asteroids or comets, which cannot be taken until the next."""

    @property
    def suites(self) -> tuple[Suite, ...]:
        """The suites that are laid, the inner one first."""
        return tuple(suite for suite in (self.inner, self.outer) if suite)

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card on the table."""
        in_suites = (card for suite in self.suites for card in suite.cards)
        return (*in_suites, *self.asteroids, *self.comets)


NOTHING_LAID: Final = Table(inner=None, outer=None, asteroids=(), comets=(), fresh=())


# A table inside a state: four places, each of which works out once what can be done with it.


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
_replace, _take = lru_cache(maxsize=256)(Replace), lru_cache(maxsize=8)(Take)


@lru_cache(maxsize=8192)
def place(area: Zone | Row, size: int, planet: Card | None, cards: Pile, fresh: Pile) -> Place:
    faces, fresh_faces = _as_laid(cards), _as_laid(fresh)
    settled = without(cards, fresh)
    loose = [wild for wild in WILDS if wild.index in settled]
    suite, takes, replaces = None, [], []
    if isinstance(area, Row):
        takes = [_take(wild) for wild in loose]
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


def _as_laid(cards: Pile) -> tuple[Card, ...]:
    """Sorted cards in the order in which they lie: Planet X goes before the moons."""
    planet_x = PILE_OF[PLANET_X.index]
    return cards_in(planet_x + without(cards, planet_x) if planet_x in cards else cards)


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


# Where a card comes from and where it goes.


Area: TypeAlias = Literal[
    "stock", "discards", "phantom", "hand", "inner", "outer", "asteroids", "comets", "table"
]


@frozen
class Spot:
    """A place where cards lie."""

    area: Area
    """A pile, a hand, or a part of a table. It is just `"table"` in the one case that an event
    saved by 0.1.0 cannot tell: a swapped suite that Planet X led."""
    seat: Count | None = None
    """Whose hand or table it is."""


def on_table(part: Zone | Row | None, seat: int) -> Spot:
    return Spot(cast(Area, part.value) if part else "table", seat)


STOCK: Final = Spot("stock")
DISCARDS: Final = Spot("discards")
PHANTOM: Final = Spot("phantom")


@frozen
class Transfer:
    """One card's journey, in an event or a house move."""

    card: Card | None
    """The card, or `None` for one that is face down."""
    source: Spot
    """Where it came from."""
    target: Spot
    """Where it went."""
