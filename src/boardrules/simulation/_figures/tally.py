"""Adds rows up deal by deal, since the games of one deal are not independent."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from attrs import field, frozen

from boardrules.simulation._figures.estimates import Estimate, Sums
from boardrules.simulation._games.lineup import Lineup, count_rotations
from boardrules.simulation._games.rows import Row

# A figure's name, and the bot's name or the seat that it is about, if any.
Key: TypeAlias = tuple[str, str | int | None]
Totals: TypeAlias = Mapping[Key, int]


@frozen(kw_only=True)
class Standing:
    """How a seat did, or a bot on average in each seat that it held."""

    win_rate: Estimate
    """How often it was among the winners. A shared win, or a team's, counts in full."""
    win_share: Estimate
    """The same with each win divided among its winners, so that ties gain nothing."""
    score: Estimate
    """Its final score."""


@frozen(kw_only=True)
class Figures:
    """What is measured under one set of rules. Games cut short by a cap are included."""

    bots: Mapping[str, Standing] = field(hash=False)
    """How each bot did, by its name."""
    seats: tuple[Standing, ...]
    """How each seat did."""
    first_seat_advantage: Estimate | None
    """Seat 0's win rate less the average seat's; `None` in solitaire."""
    moves: Estimate
    """The moves in a game."""
    rounds: Estimate
    """The rounds scored in a game."""
    shared_wins: int
    """How many games had several winners, as every team game does."""
    capped_games: int
    """How many games a limit on rounds cut short."""
    capped_rounds: int
    """How many rounds a limit on turns cut short."""


def parts_of_a_win(players: int) -> int:
    """A win in so many parts can be shared exactly by any number of winners."""
    return math.lcm(*range(1, players + 1))


class Tally:
    """The running sums under one set of rules, or of the differences between two."""

    def __init__(self, lineup: Lineup, *, of_differences: bool = False) -> None:
        self._lineup = lineup
        self._of_differences = of_differences
        self._players = len(lineup)
        self._parts = parts_of_a_win(self._players)
        self._sums: defaultdict[Key, Sums] = defaultdict(Sums)

    def add(self, rows: Sequence[Row]) -> Totals:
        """Count one deal's games, and return what they add up to."""
        totals = self._totals(rows)
        for key, total in totals.items():
            self._sums[key].add(total)
        return totals

    def add_difference(self, new: Totals, old: Totals) -> None:
        for key, total in new.items():
            self._sums[key].add(total - old[key])

    def figures(self) -> dict[str, Any]:
        """The arguments of `Figures`."""
        players, games = self._players, count_rotations(self._lineup)
        seats_held = Counter(entrant.name for entrant in self._lineup)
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

    def _totals(self, rows: Sequence[Row]) -> Totals:
        totals: defaultdict[Key, int] = defaultdict(int)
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
