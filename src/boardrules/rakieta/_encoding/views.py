"""A view as numbers. Trained agents depend on the layout, which docs/training.md describes."""

from array import array
from collections.abc import Mapping
from functools import lru_cache

from boardrules.core.encoding import check_fits, seats_from, spans
from boardrules.rakieta._cards import Category
from boardrules.rakieta._decks.builtin import deck_of
from boardrules.rakieta._model.sheets import FIELDS, Sheet, spelling_of
from boardrules.rakieta._model.state import Phase
from boardrules.rakieta._scoring import best_round
from boardrules.rakieta._views import View


@lru_cache(maxsize=256)
def sample_places(category: Category | None) -> Mapping[str, int]:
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
        samples, other = sample_places(category), self.most_samples
        for field, answer in enumerate(sheet, place * len(FIELDS)):
            if spelling := spelling_of(answer):
                sample = min(samples.get(spelling, other), other)
                numbers[self._at["sheets"] + field * self._field_size + sample] = 1
