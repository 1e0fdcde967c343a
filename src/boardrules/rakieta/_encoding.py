"""Moves as indexes and views as numbers."""

from array import array
from collections.abc import Mapping
from functools import lru_cache
from typing import Final

from boardrules.core.encoding import Encoder, check_fits, seats_from, spans
from ._cards import Category, fault_in
from ._decks import deck_of
from ._listing import listed_verdict
from ._moves import FIELDS, Choose, Confront, Done, Move, Sheet, Write, spelling_of
from ._options import Rules
from ._scoring import best_round
from ._state import CONFRONT, WRITE, Phase
from ._views import View

# A view as numbers. Trained agents depend on the layout, which docs/training.md describes.


@lru_cache(maxsize=256)
def _sample_places(category: Category | None) -> Mapping[str, int]:
    """Each sample's place in its list, by its spelling."""
    samples = category.samples if category else ()
    return {spelling_of(sample): place for place, sample in enumerate(samples)}


class Features:
    """The layout for games that begin as `first` does."""

    def __init__(self, first: View) -> None:
        self._first = first
        self._best_game = first.rules.rounds * best_round(first.rules) or 1
        categories = [each for card in deck_of(first.rules) for each in card.categories]
        self._categories = {category.name: place for place, category in enumerate(categories)}
        self._phases = {phase: place for place, phase in enumerate(Phase)}
        self.most_samples = max(len(category.samples) for category in categories)
        # A field has a number for each sample, and a last one for any other answer.
        self._field_size = self.most_samples + 1
        seats = first.players
        self.lengths: Mapping[str, int] = {
            "phase": len(Phase),
            "seat": seats,
            "to_move": seats,
            "leader": seats,
            "round": 1,
            "scores": seats,
            "hits": seats,
            "winners": seats,
            "card": len(categories),
            "category": len(categories),
            "played": len(categories),
            "sample_count": 1,
            "sheets": seats * len(FIELDS) * self._field_size,
        }
        self._at = {name: span.start for name, span in spans(self.lengths).items()}
        self._zeros = array("f", [0]) * sum(self.lengths.values())

    def of(self, view: View) -> "array[float]":
        check_fits(view, self._first)
        numbers, at, rounds = self._zeros[:], self._at, view.rules.rounds
        numbers[at["phase"] + self._phases[view.phase]] = 1
        numbers[at["round"]] = view.round / rounds
        if view.seat is not None:
            numbers[at["seat"] + view.seat] = 1
        for category in view.card.categories if view.card else ():
            self._mark(numbers, "card", category.name)
        if view.category:
            self._mark(numbers, "category", view.category.name)
            numbers[at["sample_count"]] = min(len(view.category.samples) / self._field_size, 1)
        for result in view.scoresheet:
            self._mark(numbers, "played", result.category)

        to_move, winners = set(view.to_move), view.outcome.winners if view.outcome else ()
        for place, seat in enumerate(seats_from(view.seat, view.players)):
            numbers[at["to_move"] + place] = seat in to_move
            numbers[at["leader"] + place] = seat == view.leader
            # A variant's extra points can take a score beyond the standard game's range.
            numbers[at["scores"] + place] = max(-1, min(view.scores[seat] / self._best_game, 1))
            numbers[at["hits"] + place] = view.hits[seat] / rounds
            numbers[at["winners"] + place] = seat in winners
            if view.sheets:
                self._write_sheet(numbers, place, view.sheets[seat], view.category)
        if view.sheet:
            self._write_sheet(numbers, 0, view.sheet, view.category)
        return numbers

    def _mark(self, numbers: "array[float]", part: str, category: str) -> None:
        # A saved game may hold a category that has since left the built-in deck.
        if category in self._categories:
            numbers[self._at[part] + self._categories[category]] = 1

    def _write_sheet(
        self, numbers: "array[float]", place: int, sheet: Sheet, category: Category | None
    ) -> None:
        samples, other = _sample_places(category), self.most_samples
        for field, answer in enumerate(sheet, place * len(FIELDS)):
            if spelling := spelling_of(answer):
                sample = min(samples.get(spelling, other), other)
                numbers[self._at["sheets"] + field * self._field_size + sample] = 1


# Moves as indexes and views as numbers. A `write` is numbered by its sample's place.


# Trained agents depend on these indexes.
_FIXED: Final[tuple[Move, ...]] = (Choose(1), Choose(2), Done())
_CONFRONT: Final = len(_FIXED)
_FIRST_SAMPLE: Final = _CONFRONT + 1


def encoder(players: int, rules: Rules | None = None) -> Encoder[Move, View]:
    first = View.game.observe(View.game.new_game(players, seed=0, rules=rules), None)
    features = Features(first)
    action_count = _FIRST_SAMPLE + features.most_samples

    def encode_move(move: Move, view: View) -> int | None:
        index = _index_of(move, view)
        # A saved game may hold a category that has since left the built-in deck.
        return index if index is not None and index < action_count else None

    return Encoder(
        action_count=action_count,
        longest_game=first.rules.rounds * (2 + first.players * (len(FIELDS) + 1)),
        features=features.lengths,
        encode_move=encode_move,
        decode_move=_move_at,
        encode_view=features.of,
    )


def _index_of(move: Move, view: View) -> int | None:
    if isinstance(move, Write) and not fault_in(move.text):
        place = _sample_places(view.category).get(spelling_of(move.text))
        if place is None or move != _move_at(_FIRST_SAMPLE + place, view):
            return None
        return _FIRST_SAMPLE + place
    if isinstance(move, Confront):
        return _CONFRONT if move == _move_at(_CONFRONT, view) else None
    return _FIXED.index(move) if isinstance(move, Move) and move in _FIXED else None


def _move_at(index: int, view: View) -> Move | None:
    if index < _CONFRONT:
        return _FIXED[index]
    if index == _CONFRONT:
        return listed_verdict(view) if view.phase is CONFRONT else None
    if view.phase is not WRITE or not view.category or not view.sheet:
        return None
    written = [*map(spelling_of, view.sheet)]
    if all(written) or index - _FIRST_SAMPLE >= len(view.category.samples):
        return None
    return Write(FIELDS[written.index("")], view.category.samples[index - _FIRST_SAMPLE])
