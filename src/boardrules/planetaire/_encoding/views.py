"""A view as numbers. Trained agents depend on the layout, which docs/training.md describes."""

from array import array
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Final, NamedTuple, TypeAlias

from boardrules.core.encoding import check_fits, seats_from, spans
from boardrules.planetaire._model.cards import CARDS, PLANETS, WILDS, Card, Row, Zone
from boardrules.planetaire._model.options import copies_of
from boardrules.planetaire._model.state import Phase
from boardrules.planetaire._model.suites import RECIPES
from boardrules.planetaire._seen.view import View

Numbers: TypeAlias = "memoryview[float]"
Columns: TypeAlias = Sequence[int]
"""Where each face's number lies in the array, by the face's index."""


def _places_on_a_table() -> list[tuple[Zone | Row, Card]]:
    """Each face that can lie in the inner zone, then in the outer, and then in a row."""
    places: list[tuple[Zone | Row, Card]] = []
    for zone in Zone:
        own = [c for r in RECIPES if r.planet.zone is zone for c in (r.planet, *r.moons)]
        places += [(zone, card) for card in sorted([*own, *WILDS])]
    return places + [(card.row, card) for card in CARDS if card.row]


TABLE_COLUMNS: Final = {place: column for column, place in enumerate(_places_on_a_table())}
TABLE_SIZE: Final = len(TABLE_COLUMNS)


class _SeatColumns(NamedTuple):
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
        self._share = [count and 1 / count for count in copies]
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
        self._zeros = array("f", [0]) * sum(self.lengths.values())

        # Every view needs these, so they are worked out once.
        self._phases = {phase: at["phase"] + n for n, phase in enumerate(Phase)}
        self._hand, self._reshuffled, self._in_play = (
            _columns_from(at[name]) for name in ("hand", "reshuffled", "in_play")
        )
        self._copies = [
            (at["discard_order"] + first + n, at["discards"] + face, (n + 1) / copies[face])
            for face, first in enumerate(self.first_copy)
            for n in range(copies[face])
        ]
        self._depths = [1 / depth for depth in range(1, self._deck_size + 1)]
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

    def of(self, view: View) -> "array[float]":
        check_fits(view, self._first)
        result, at = self._zeros[:], self.starts
        numbers: Numbers = memoryview(result)  # quicker to write to
        if view.seat is not None:
            numbers[at["seat"] + view.seat] = 1.0
        numbers[self._phases[view.phase]] = 1.0
        numbers[at["direction"]] = view.direction
        numbers[at["round"]] = view.round / view.rules.max_rounds
        numbers[at["turn"]] = view.turn / view.rules.max_turns
        numbers[at["just_forfeited"]] = view.just_forfeited
        numbers[at["stock_size"]] = view.stock_size / self._deck_size
        self._count(numbers, self._hand, view.hand)
        if view.phantom_size or view.in_play:
            numbers[at["phantom_size"]] = view.phantom_size / self._deck_size
            self._count(numbers, self._in_play, view.in_play)
        if view.reshuffled:
            self._count(numbers, self._reshuffled, view.reshuffled)
        if view.discards:
            self._write_discards(numbers, view.discards)
        for seat, columns in self._seating[view.seat]:
            self._write_seat(numbers, columns, view, seat)
        return result

    def _count(self, numbers: Numbers, columns: Columns, cards: tuple[Card, ...]) -> None:
        """For each face, the share of its copies that is among `cards`, where they lie together."""
        share, previous, held = self._share, None, 0.0
        for card in cards:
            held = held + share[card.index] if card is previous else share[card.index]
            numbers[columns[card.index]] = held
            previous = card

    def _write_discards(self, numbers: Numbers, discards: tuple[Card, ...]) -> None:
        """The order has a number for each card of the deck: 1 on top, 1/2 next, and so on."""
        numbers[self.starts["top_discard"] + discards[-1].index] = 1.0
        copies, next_copy = self._copies, self.first_copy[:]
        for card, depth in zip(reversed(discards), self._depths):  # noqa: B905
            copy = next_copy[card.index]
            next_copy[card.index] = copy + 1
            in_order, in_pile, share = copies[copy]
            numbers[in_order] = depth
            numbers[in_pile] = share

    def _write_seat(self, numbers: Numbers, at: _SeatColumns, view: View, seat: int) -> None:
        if seat in view.to_move:
            numbers[at.to_move] = 1.0
        if seat == view.round % view.players:
            numbers[at.starter] = 1.0
        if view.outcome and seat in view.outcome.winners:
            numbers[at.winner] = 1.0
        numbers[at.hand_size] = view.hand_sizes[seat] / self._deck_size
        if debt := view.debts[seat]:
            numbers[at.debt] = debt / (debt + 1)
        if score := view.scores[seat]:
            numbers[at.score] = score / (abs(score) + self.score_scale)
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
        laid, fresh = at.rows
        self._count(numbers, laid, table.asteroids + table.comets)
        if table.fresh:
            self._count(numbers, fresh, table.fresh)


def _columns_from(start: int) -> Columns:
    return list(range(start, start + len(CARDS)))
