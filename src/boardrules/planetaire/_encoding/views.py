"""A view as numbers. Trained agents depend on the layout, which docs/training.md describes."""

from array import array
from collections.abc import Iterable, Mapping
from itertools import accumulate

from boardrules.core.encoding import check_fits, seats_from, spans
from boardrules.planetaire._model.cards import (
    CARDS,
    MOON_WILDS,
    PLANET_X,
    PLANETS,
    SUITES,
    Card,
    Zone,
)
from boardrules.planetaire._model.state import Phase
from boardrules.planetaire._model.table import Table
from boardrules.planetaire._seen.view import View


class Features:
    """The layout for games that begin as `first` does."""

    def __init__(self, first: View) -> None:
        self._first = first
        self._share = [1 / card.copies for card in CARDS]
        *self._first_copy, self._deck_size = accumulate((c.copies for c in CARDS), initial=0)
        self._phases = {phase: place for place, phase in enumerate(Phase)}
        self._table = _TableLayout()
        # A good round's points come to about a half.
        self._score_scale = 20 * (first.rules.planet_multiplier + 1)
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
            "tables": seats * self._table.size,
            "fresh": seats * self._table.size,
            "known": seats * faces,
            "top_discard": faces,
            "discards": faces,
            "discard_order": self._deck_size,
            "reshuffled": faces,
            "in_play": faces,
        }
        self._at = {name: span.start for name, span in spans(self.lengths).items()}
        self._zeros = array("f", [0]) * sum(self.lengths.values())

    def of(self, view: View) -> "array[float]":
        check_fits(view, self._first)
        numbers, at = self._zeros[:], self._at
        if view.seat is not None:
            numbers[at["seat"] + view.seat] = 1
        numbers[at["phase"] + self._phases[view.phase]] = 1
        numbers[at["direction"]] = view.direction
        numbers[at["round"]] = view.round / view.rules.max_rounds
        numbers[at["turn"]] = view.turn / view.rules.max_turns
        numbers[at["just_forfeited"]] = view.just_forfeited
        numbers[at["stock_size"]] = view.stock_size / self._deck_size
        numbers[at["phantom_size"]] = view.phantom_size / self._deck_size
        self._count(numbers, at["hand"], view.hand)
        self._count(numbers, at["reshuffled"], view.reshuffled)
        self._count(numbers, at["in_play"], view.in_play)
        self._write_discards(numbers, view.discards)
        for place, seat in enumerate(seats_from(view.seat, view.players)):
            self._write_seat(numbers, place, view, seat)
        return numbers

    def _count(self, numbers: "array[float]", start: int, cards: Iterable[Card]) -> None:
        """For each face, the share of its copies that is among `cards`."""
        share = self._share
        for card in cards:
            numbers[start + card.index] += share[card.index]

    def _write_discards(self, numbers: "array[float]", discards: tuple[Card, ...]) -> None:
        """The order has a number for each of the 92 cards: 1 on top, 1/2 next, and so on."""
        self._count(numbers, self._at["discards"], discards)
        if discards:
            numbers[self._at["top_discard"] + discards[-1].index] = 1
        start, next_copy = self._at["discard_order"], self._first_copy[:]
        for depth, card in enumerate(reversed(discards), 1):
            numbers[start + next_copy[card.index]] = 1 / depth
            next_copy[card.index] += 1

    def _write_seat(self, numbers: "array[float]", place: int, view: View, seat: int) -> None:
        at, score, debt = self._at, view.scores[seat], view.debts[seat]
        numbers[at["to_move"] + place] = seat in view.to_move
        numbers[at["starter"] + place] = seat == view.round % view.players
        numbers[at["hand_sizes"] + place] = view.hand_sizes[seat] / self._deck_size
        numbers[at["debts"] + place] = debt / (debt + 1)
        numbers[at["scores"] + place] = score / (abs(score) + self._score_scale)
        numbers[at["winners"] + place] = view.outcome is not None and seat in view.outcome.winners
        self._count(numbers, at["known"] + place * len(CARDS), view.known[seat])
        # The planets are the first of CARDS.
        for planet in view.tours[seat]:
            numbers[at["tours"] + place * len(PLANETS) + planet.index] = 1
        table, row = view.tables[seat], place * self._table.size
        for suite in (table.inner, table.outer):
            if suite:
                numbers[at["suites"] + place * len(PLANETS) + suite.planet.index] = 1
        self._table.write(numbers, table, at["tables"] + row, at["fresh"] + row)


class _TableLayout:
    """A number for each face that can lie in the inner zone, then the outer, then the rows."""

    def __init__(self) -> None:
        areas = [*map(_faces_in, Zone), [card for card in CARDS if card.row]]
        *starts, self.size = accumulate(map(len, areas), initial=0)
        self._inner, self._outer, self._rows = (
            {card.index: place for place, card in enumerate(faces, start)}
            for faces, start in zip(areas, starts, strict=True)
        )

    def write(self, numbers: "array[float]", table: Table, laid_at: int, fresh_at: int) -> None:
        areas = [(self._rows, table.asteroids + table.comets, table.fresh)]
        for places, suite in ((self._inner, table.inner), (self._outer, table.outer)):
            if suite:
                areas.append((places, suite.cards, suite.fresh))
        for places, laid, fresh in areas:
            for card in laid:
                numbers[laid_at + places[card.index]] += 1 / card.copies
            for card in fresh:
                numbers[fresh_at + places[card.index]] += 1 / card.copies


def _faces_in(zone: Zone) -> list[Card]:
    own = [card for planet in PLANETS if planet.zone is zone for card in (planet, *SUITES[planet])]
    return [card for card in CARDS if card in (*own, PLANET_X, *MOON_WILDS)]
