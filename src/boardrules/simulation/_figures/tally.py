"""Adds rows up deal by deal, since the games of one deal are not independent."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, TypeAlias

from boardrules.simulation._figures.estimates import Estimate, Sums
from boardrules.simulation._figures.report import Standing
from boardrules.simulation._games.plan import Plan
from boardrules.simulation._games.rows import Row

# A figure's name, and the bot's name or the seat that it is about, if any.
Key: TypeAlias = tuple[str, str | int | None]


class Tally:
    """The running sums under one set of rules, or of the differences between two."""

    def __init__(self, plan: Plan, *, of_differences: bool = False) -> None:
        self._plan = plan
        self._of_differences = of_differences
        self._players = len(plan.lineup)
        # A win in so many parts can be shared exactly by any number of winners.
        self._parts = math.lcm(*range(1, self._players + 1))
        self._sums: defaultdict[Key, Sums] = defaultdict(Sums)

    def add(self, rows: Sequence[Row], less: Sequence[Row] = ()) -> None:
        """Count one deal's games, less the same deal's under other rules."""
        totals = self._totals(rows)
        totals.subtract(self._totals(less))
        for key, total in totals.items():
            self._sums[key].add(total)

    def figures(self) -> dict[str, Any]:
        """The arguments of `Figures`."""
        players, games = self._players, self._plan.rotations
        seats_held = Counter(entrant.name for entrant in self._plan.lineup)
        most = (players - 1) / players
        first_seat = ("first_seat_advantage", None)
        return {
            "bots": {bot: self._standing(bot, games * held) for bot, held in seats_held.items()},
            "seats": tuple(self._standing(seat, games) for seat in range(players)),
            "first_seat_advantage": (
                self._rate(first_seat, games * players, -most, most) if players > 1 else None
            ),
            **{name: self._sums[name, None].mean(games) for name in ("moves", "rounds")},
            **{
                name: self._sums[name, None].total
                for name in ("shared_wins", "capped_games", "capped_rounds")
            },
        }

    def _totals(self, rows: Sequence[Row]) -> Counter[Key]:
        totals: Counter[Key] = Counter()
        for row in rows:
            for seat, bot in enumerate(row.bots):
                won = seat in row.winners
                for who in (seat, bot):
                    totals["win_rate", who] += won
                    totals["win_share", who] += self._parts // len(row.winners) if won else 0
                    totals["score", who] += row.scores[seat]
            lead = self._players * (0 in row.winners) - len(row.winners)
            totals["first_seat_advantage", None] += lead
            totals["moves", None] += row.moves
            totals["rounds", None] += row.rounds
            totals["shared_wins", None] += len(row.winners) > 1
            totals["capped_games", None] += row.capped
            totals["capped_rounds", None] += row.capped_rounds
        return totals

    def _standing(self, who: str | int, seats_a_deal: int) -> Standing:
        return Standing(
            win_rate=self._rate(("win_rate", who), seats_a_deal, 0.0, 1.0),
            win_share=self._rate(("win_share", who), seats_a_deal * self._parts, 0.0, 1.0),
            score=self._sums["score", who].mean(seats_a_deal),
        )

    def _rate(self, key: Key, unit: int, least: float, most: float) -> Estimate:
        if self._of_differences:
            least, most = least - most, most - least
        return self._sums[key].rate(unit, least, most)
