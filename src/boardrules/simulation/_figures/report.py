"""What a run found."""

import json
import math
from collections.abc import Mapping
from typing import Any

import attrs
from attrs import field, frozen

from boardrules.core.game import AnyGame
from boardrules.simulation._figures.estimates import Estimate
from boardrules.simulation._figures.text import comparison_text, report_text

FORMAT = 1


@frozen(kw_only=True)
class Standing:
    """How a seat did, or a bot on average in each seat that it held."""

    win_rate: Estimate
    """How often it was among the winners. A shared win, or a team's, counts in full."""
    win_share: Estimate
    """The same with each win divided among its winners, so that ties gain nothing."""
    score: Estimate


@frozen(kw_only=True)
class Figures:
    """What is measured under one set of rules. Games cut short by a cap are included."""

    bots: Mapping[str, Standing] = field(hash=False)
    seats: tuple[Standing, ...]
    first_seat_advantage: Estimate | None
    """Seat 0's win rate less the average seat's; `None` in solitaire."""
    moves: Estimate
    rounds: Estimate
    shared_wins: int
    """How many games had several winners, as every team game does."""
    capped_games: int
    capped_rounds: int


@frozen(kw_only=True)
class Report(Figures):
    """The figures, and the run that gave them. `str(report)` is a table."""

    game: AnyGame
    rules: Any
    lineup: tuple[str, ...]
    """The bots' names by seat, before any rotation."""
    seed: int
    deals: int
    games: int

    def __str__(self) -> str:
        return report_text(self)

    def to_json(self, *, indent: int | None = None) -> str:
        """The fields under their own names. The seed is text, and an infinite end is null."""
        return _document("report", self, indent)


@frozen(kw_only=True)
class Comparison:
    """Two sets of rules on the same deals. `str(comparison)` is a table."""

    baseline: Report
    variant: Report
    difference: Figures
    """The variant less the baseline, with intervals from each deal's own difference."""

    def __str__(self) -> str:
        return comparison_text(self)

    def to_json(self, *, indent: int | None = None) -> str:
        """The fields under their own names, as in `Report.to_json`."""
        return _document("comparison", self, indent)


def _document(kind: str, result: Report | Comparison, indent: int | None) -> str:
    return json.dumps({"format": FORMAT, "kind": kind, **_data(result)}, indent=indent)


def _data(value: Any) -> Any:
    if isinstance(value, Report):
        from boardrules.core.saving.codec import codec_for  # cattrs loads only for those who save

        fields = attrs.asdict(value, recurse=False)
        figures = {name: fields.pop(name) for name in attrs.fields_dict(Figures)}
        rules = codec_for(value.game).dump(value.rules, value.game.rules_type)
        fields |= {"game": value.game.name, "rules": rules, "seed": str(value.seed)}
        return _data(fields | figures)
    if attrs.has(type(value)):
        return _data(attrs.asdict(value, recurse=False))
    if isinstance(value, Mapping):
        return {key: _data(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_data(item) for item in value]
    return None if isinstance(value, float) and math.isinf(value) else value
