"""Moves as indexes and views as numbers."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Final, TypeAlias

from attrs import evolve, frozen

from boardrules.core.encoding import Encoder, check_fits, seats_from, spans
from ._cards import (
    CARDS,
    LOSE_MOON,
    MOON_WILDS,
    PLANET_X,
    PLANETS,
    WILDS,
    Card,
    Kind,
    Row,
    Zone,
    of_kind,
)
from ._moves import Deal, Discard, Draw, DrawDiscard, Forfeit, Lay, Move, Pass, Replace, Take
from ._options import Rules, copies_of
from ._state import Phase
from ._table import RECIPES, Pile, deck_of, replacements, sorted_pile, suites_from
from ._views import View

# Moves as indexes. Trained agents depend on the order, so an option only ever appends to it.


_MOST_MET = 8192


class Actions:
    """The moves on one's own table, and then with `steal_wilds` the pick-ups from each other's.

    The other tables are counted from the viewer's, as they are in a view's numbers.
    """

    def __init__(self, players: int, rules: Rules) -> None:
        self._players = players
        self._own = own_moves(_has_many_wilds(rules))
        self._indexes = {move: index for index, move in enumerate(self._own)}
        self._met: dict[int, tuple[int, Move]] = {}
        """Indexes by a move's identity, which is much quicker to hash. The rules list the same
        objects again and again, and keeping each one here stops its id from being reused."""
        self._others = players - 1 if rules.steal_wilds else 0
        self.count = len(self._own) + self._others * len(pick_ups())

    def encode(self, move: Move, view: View) -> int | None:
        if met := self._met.get(id(move)):
            return met[0]
        if isinstance(move, Move) and (index := self._indexes.get(move)) is not None:
            if len(self._met) >= _MOST_MET:
                self._met.clear()
            self._met[id(move)] = index, move
            return index
        if not isinstance(move, Replace | Take) or move.owner is None:
            return None
        other = (move.owner - (view.seat or 0) - 1) % self._players
        pick_up = _pick_up_numbers().get(evolve(move, owner=None))
        if pick_up is None or other >= self._others or move.owner >= self._players:
            return None
        return len(self._own) + other * len(pick_ups()) + pick_up

    def decode(self, index: int, view: View) -> Move:
        if index < len(self._own):
            return self._own[index]
        other, pick_up = divmod(index - len(self._own), len(pick_ups()))
        return evolve(pick_ups()[pick_up], owner=((view.seat or 0) + other + 1) % self._players)


def first_theft(rules: Rules) -> int:
    return len(own_moves(_has_many_wilds(rules)))


def _has_many_wilds(rules: Rules) -> bool:
    return any(copies_of(wild, rules) > wild.copies for wild in MOON_WILDS)


@lru_cache(maxsize=2)
def own_moves(many_wilds: bool) -> tuple[Move, ...]:
    """With `many_wilds`, the suites that need more of one wild than the box has come last."""
    moons = of_kind(Kind.MOON, Kind.MOON_WILD)
    moves: list[Move] = [Draw(), DrawDiscard(), Pass(), Deal(), *map(Discard, CARDS)]
    moves += [Discard(LOSE_MOON, moon) for moon in moons]
    moves += map(Forfeit, moons)
    moves += [Lay(card) for card in CARDS if card.row]
    moves += pick_ups()
    moves += _suites(deck_of(Rules()))
    if many_wilds:
        moves += _suites(sorted_pile(CARDS * max(len(recipe.moons) for recipe in RECIPES)))
    return tuple(dict.fromkeys(moves))


@lru_cache(maxsize=1)
def pick_ups() -> tuple[Replace | Take, ...]:
    replaces = (
        Replace(recipe.planet.zone, wild, card)
        for recipe in RECIPES
        if recipe.planet.zone
        for wild in (PLANET_X, *(MOON_WILDS if recipe.moons else ()))
        for card in replacements(recipe.planet, (), wild)
    )
    return (*map(Take, MOON_WILDS), *dict.fromkeys(replaces))


@lru_cache(maxsize=1)
def _pick_up_numbers() -> dict[Move, int]:
    return {move: number for number, move in enumerate(pick_ups())}


def _suites(deck: Pile) -> Iterator[Move]:
    for recipe in RECIPES:
        yield from suites_from(recipe.planet.index, recipe.usable_in(deck))


# A view as numbers. Trained agents depend on the layout, which docs/training.md describes.


Numbers: TypeAlias = "list[float] | memoryview[float]"
Columns: TypeAlias = Sequence[int]
"""Where each face's number lies in the array, by the face's index."""


@lru_cache(maxsize=4096)
def _share(part: int, whole: int) -> float:
    """A fraction as a 32-bit float holds it, so that a list and an array get the same numbers."""
    return array("f", [part / whole])[0]


def _places_on_a_table() -> list[tuple[Zone | Row, Card]]:
    """Each face that can lie in the inner zone, then in the outer, and then in a row."""
    places: list[tuple[Zone | Row, Card]] = []
    for zone in Zone:
        own = [c for r in RECIPES if r.planet.zone is zone for c in (r.planet, *r.moons)]
        places += [(zone, card) for card in sorted([*own, *WILDS])]
    return places + [(card.row, card) for card in CARDS if card.row]


TABLE_COLUMNS: Final = {place: column for column, place in enumerate(_places_on_a_table())}
TABLE_SIZE: Final = len(TABLE_COLUMNS)


@frozen(kw_only=True)
class _SeatColumns:
    """Where the numbers about one seat lie. A pair is for what is laid and for what is fresh."""

    to_move: int
    starter: int
    hand_size: int
    debt: int
    score: int
    winner: int
    tour: int
    suites: int
    known: Columns
    inner: tuple[Columns, Columns]
    outer: tuple[Columns, Columns]
    rows: tuple[Columns, Columns]


class Features:
    """The layout for games that begin as `first` does."""

    def __init__(self, first: View) -> None:
        copies = [copies_of(card, first.rules) for card in CARDS]
        self._first = first
        self._shares = [[_share(n + 1, count) for n in range(count)] for count in copies]
        *self.first_copy, self._deck_size = accumulate(copies, initial=0)
        # A good round's points come to about a half.
        self.score_scale = 20 * (first.rules.planet_multiplier + 1)
        seats, faces = first.players, len(CARDS)
        self.lengths: Mapping[str, int] = {
            "hand": faces,
            "phase": len(Phase),
            "seat": seats,
            "to_move": seats,
            "starter": seats,
            "direction": 1,
            "round": 1,
            "turn": 1,
            "just_forfeited": 1,
            "stock_size": 1,
            "phantom_size": 1,
            "hand_sizes": seats,
            "debts": seats,
            "scores": seats,
            "winners": seats,
            "tours": seats * len(PLANETS),
            "suites": seats * len(PLANETS),
            "tables": seats * TABLE_SIZE,
            "fresh": seats * TABLE_SIZE,
            "known": seats * faces,
            "top_discard": faces,
            "discards": faces,
            "discard_order": self._deck_size,
            "reshuffled": faces,
            "in_play": faces,
        }
        at: dict[str, int] = {name: span.start for name, span in spans(self.lengths).items()}
        self.starts = at
        self._zeros = [0.0] * sum(self.lengths.values())
        self._zero_array = array("f", self._zeros)

        # Every view needs these, so they are worked out once.
        self._phases = {phase: at["phase"] + n for n, phase in enumerate(Phase)}
        self._hand, self._reshuffled, self._in_play = (
            _columns_from(at[name]) for name in ("hand", "reshuffled", "in_play")
        )
        self._copies = [
            (at["discard_order"] + first + n, at["discards"] + face, share, first + n + 1)
            for face, first in enumerate(self.first_copy)
            for n, share in enumerate(self._shares[face])
        ]
        self._depths = [_share(1, depth) for depth in range(1, self._deck_size + 1)]
        columns = [self._seat_columns(order) for order in range(seats)]
        self._seating = {
            viewer: list(zip(seats_from(viewer, seats), columns, strict=True))
            for viewer in (None, *range(seats))
        }

    def _seat_columns(self, order: int) -> _SeatColumns:
        def start(name: str) -> int:
            return self.starts[name] + order * self.lengths[name] // self._first.players

        def on_table(zone: Zone | None) -> tuple[Columns, Columns]:
            columns = [TABLE_COLUMNS.get((zone or c.row or Row.COMETS, c), 0) for c in CARDS]
            return [start("tables") + c for c in columns], [start("fresh") + c for c in columns]

        return _SeatColumns(
            to_move=start("to_move"),
            starter=start("starter"),
            hand_size=start("hand_sizes"),
            debt=start("debts"),
            score=start("scores"),
            winner=start("winners"),
            tour=start("tours"),
            suites=start("suites"),
            known=_columns_from(start("known")),
            inner=on_table(Zone.INNER),
            outer=on_table(Zone.OUTER),
            rows=on_table(None),
        )

    def __call__(self, view: View) -> "array[float]":
        numbers = self._zero_array[:]
        self._write(memoryview(numbers), view)  # A memoryview is quicker to write to.
        return numbers

    def as_list(self, view: View) -> list[float]:
        """The same numbers. Most are zero, so this is much quicker than converting the array."""
        numbers = self._zeros[:]
        self._write(numbers, view)
        return numbers

    def _write(self, numbers: Numbers, view: View) -> None:
        check_fits(view, self._first)
        at = self.starts
        if view.seat is not None:
            numbers[at["seat"] + view.seat] = 1.0
        numbers[self._phases[view.phase]] = 1.0
        numbers[at["direction"]] = 1.0 * view.direction
        numbers[at["round"]] = _share(view.round, view.rules.max_rounds)
        numbers[at["turn"]] = _share(view.turn, view.rules.max_turns)
        numbers[at["just_forfeited"]] = 1.0 * view.just_forfeited
        numbers[at["stock_size"]] = _share(view.stock_size, self._deck_size)
        self._count(numbers, self._hand, view.hand)
        if view.phantom_size or view.in_play:
            numbers[at["phantom_size"]] = _share(view.phantom_size, self._deck_size)
            self._count(numbers, self._in_play, view.in_play)
        if view.reshuffled:
            self._count(numbers, self._reshuffled, view.reshuffled)
        if view.discards:
            self._write_discards(numbers, view.discards)
        for seat, columns in self._seating[view.seat]:
            self._write_seat(numbers, columns, view, seat)

    def _count(self, numbers: Numbers, columns: Columns, cards: tuple[Card, ...]) -> None:
        """For each face, the share of its copies that is among `cards`, where they lie together."""
        shares, previous, further = self._shares, None, 0
        for card in cards:
            further = further + 1 if card is previous else 0
            numbers[columns[card.index]] = shares[card.index][further]
            previous = card

    def _write_discards(self, numbers: Numbers, discards: tuple[Card, ...]) -> None:
        """The order has a number for each card of the deck: 1 on top, 1/2 next, and so on."""
        numbers[self.starts["top_discard"] + discards[-1].index] = 1.0
        copies, next_copy = self._copies, self.first_copy[:]
        for card, depth in zip(discards[::-1], self._depths):  # noqa: B905
            face = card.index
            in_order, in_pile, share, next_copy[face] = copies[next_copy[face]]
            numbers[in_order] = depth
            numbers[in_pile] = share

    def _write_seat(self, numbers: Numbers, at: _SeatColumns, view: View, seat: int) -> None:
        if seat in view.to_move:
            numbers[at.to_move] = 1.0
        if seat == view.round % view.players:
            numbers[at.starter] = 1.0
        if view.outcome and seat in view.outcome.winners:
            numbers[at.winner] = 1.0
        numbers[at.hand_size] = _share(view.hand_sizes[seat], self._deck_size)
        if debt := view.debts[seat]:
            numbers[at.debt] = _share(debt, debt + 1)
        if score := view.scores[seat]:
            numbers[at.score] = _share(score, abs(score) + self.score_scale)
        if known := view.known[seat]:
            self._count(numbers, at.known, known)
        # The planets are the first of CARDS.
        tour = at.tour
        for planet in view.tours[seat]:
            numbers[tour + planet.index] = 1.0
        table = view.tables[seat]
        for suite, (laid, fresh) in ((table.inner, at.inner), (table.outer, at.outer)):
            if suite:
                numbers[at.suites + suite.planet.index] = 1.0
                self._count(numbers, laid, suite.cards)
                if suite.fresh:
                    self._count(numbers, fresh, suite.fresh)
        if in_rows := table.asteroids + table.comets:
            laid, fresh = at.rows
            self._count(numbers, laid, in_rows)
            if table.fresh:
                self._count(numbers, fresh, table.fresh)


def _columns_from(start: int) -> Columns:
    return list(range(start, start + len(CARDS)))


_WILDS_IN_SUITES = 8
"""The most that a table's two suites can hold: Planet X for Mars and for a giant, and 6 moons."""


def encoder(players: int, rules: Rules | None = None) -> Encoder[Move, View]:
    first = View.game.observe(View.game.new_game(players, seed=0, rules=rules), None)
    players, rules = first.players, first.rules
    actions, features = Actions(players, rules), Features(first)
    return Encoder(
        action_count=actions.count,
        longest_game=rules.max_rounds * (rules.max_turns * _longest_turn(players, rules) + 1),
        features=features.lengths,
        encode_move=actions.encode,
        decode_move=actions.decode,
        encode_view=features,
        view_as_list=features.as_list,
    )


def _longest_turn(players: int, rules: Rules) -> int:
    """What is put down stays for the turn, so each wild is picked up and each place filled once."""
    in_rows = rules.asteroids + rules.comets
    picked_up = (players if rules.steal_wilds else 1) * (_WILDS_IN_SUITES + in_rows)
    forfeit_draw_and_discard, suites = 3, 2
    return forfeit_draw_and_discard + picked_up + suites + in_rows
