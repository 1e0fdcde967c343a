"""From rows to figures with 95% confidence intervals.

Everything is added up deal by deal, since the games of one deal are not independent.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, permutations
from operator import mul
from statistics import NormalDist
from typing import Any, TypeAlias

from attrs import define, field, frozen

from ._arms import Lineup, count_rotations
from ._rows import Row

_Z = NormalDist().inv_cdf(0.975)
_EXTRA_DEALS = _Z**2 / 2
"""Agresti and Coull's interval adds this many deals, about two, at each extreme."""
# Student's t by degrees of freedom, where the series in `t_quantile` is too rough.
_FIRST_T = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}


@frozen(kw_only=True)
class Estimate:
    """A mean, and its 95% confidence interval.

    If every deal gave the same score or length, the sample cannot say how far the truth may lie
    from it, and both ends are infinite. The ends of a rate are always finite.
    """

    mean: float
    """The best estimate."""
    low: float
    """The lower end of the interval."""
    high: float
    """The upper end of the interval."""


@define
class Sums:
    """A whole number from each deal, or a part and its whole, such as capped rounds and rounds.

    The sums are exact, so that a long run loses nothing to rounding.
    """

    deals: int = 0
    total: int = 0
    squares: int = 0
    whole: int = 0
    whole_squares: int = 0
    products: int = 0

    def add(self, value: int, whole: int = 1) -> None:
        self.deals += 1
        self.total += value
        self.squares += value * value
        self.whole += whole
        self.whole_squares += whole * whole
        self.products += value * whole

    def mean(self, unit: int = 1) -> Estimate:
        """The total over the whole, in `unit`s, with Student's interval."""
        whole = self.whole or 1
        mean, margin = self.total / (whole * unit), math.inf
        if spread := self._spread(Fraction(self.total, whole)):
            variance = spread * self.deals / ((self.deals - 1) * (whole * unit) ** 2)
            margin = t_quantile(self.deals - 1) * math.sqrt(variance)
        return Estimate(mean=mean, low=mean - margin, high=mean + margin)

    def rate(self, unit: int = 1, least: float = 0, most: float = 1, less: float = 0) -> Estimate:
        """The same for a figure that lies from `least` to `most`, with `less` then taken off.

        Extra deals at both extremes keep the interval open when all the real ones agree.
        """
        if not self.whole:
            return Estimate(mean=0.0, low=float(least - less), high=float(most - less))
        mean, size = self.total / (self.whole * unit), max(self.whole / self.deals, 1)
        whole = self.whole + 2 * _EXTRA_DEALS * size
        centre = (self.total / unit + _EXTRA_DEALS * size * (least + most)) / whole
        spread = self._spread(centre * unit) / unit**2
        extra_spread = _EXTRA_DEALS * size**2 * ((least - centre) ** 2 + (most - centre) ** 2)
        margin = _Z * math.sqrt(spread + extra_spread) / whole
        low, high = float(max(least, centre - margin)), float(min(most, centre + margin))
        return Estimate(mean=mean - less, low=low - less, high=high - less)

    def _spread(self, ratio: Fraction | float) -> Fraction | float:
        """The squares of how far each deal's value is from `ratio` times its whole, added up."""
        return self.squares - 2 * ratio * self.products + ratio**2 * self.whole_squares


def t_quantile(freedom: int) -> float:
    """The 97.5th percentile of Student's t, to within 0.001 (Cornish and Fisher's series)."""
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        (79 * _Z**9 + 776 * _Z**7 + 1482 * _Z**5 - 1920 * _Z**3 - 945 * _Z) / 92160,
    )
    return _FIRST_T.get(freedom) or math.fsum(t / freedom**power for power, t in enumerate(terms))


# The figures of one set of rules.


# A figure's name, and the bot's name or the seat that it is about, if any.
_Key: TypeAlias = tuple[str, str | int | None]
_Totals: TypeAlias = Mapping[_Key, int]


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
        self._sums: defaultdict[_Key, Sums] = defaultdict(Sums)

    def add(self, rows: Sequence[Row]) -> _Totals:
        """Count one deal's games, and return what they add up to."""
        totals = self._totals(rows)
        for key, total in totals.items():
            self._sums[key].add(total)
        return totals

    def add_difference(self, new: _Totals, old: _Totals) -> None:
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

    def _totals(self, rows: Sequence[Row]) -> _Totals:
        totals: defaultdict[_Key, int] = defaultdict(int)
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

    def _rate(self, key: _Key, unit: int, least: float, most: float) -> Estimate:
        if self._of_differences:
            least, most = least - most, most - least
        return self._sums[key].rate(unit, least, most)


# Ratings from a tournament's games, by Bradley and Terry's model on Elo's scale.
#
# The model gives each bot a strength, such that a pair's wins are shared by the logistic function
# of their difference. The intervals come from how the bots' wins vary from deal to deal (the
# sandwich estimate), so they allow for the luck that all the games of one deal share.


_Matrix: TypeAlias = list[list[float]]

_ELO = 400 / math.log(10)
"""The rating points in one unit of strength: a lead of 400 is odds of ten to one."""
_MOST_STEPS = 100
_SETTLED = 1e-9


class League:
    """The running sums of a tournament whose tables are all arranged like `lineup`."""

    def __init__(self, names: Sequence[str], lineup: Lineup) -> None:
        self._names = names
        self.games_a_deal = count_rotations(lineup) * (2 if len(lineup) % 2 else 1)
        """For each pair. At an odd table each of the two has the extra seat in turn."""
        self._parts = parts_of_a_win(len(lineup))
        self._unit = self.games_a_deal * self._parts
        self._deals = 0
        self._shares: defaultdict[tuple[str, str], Sums] = defaultdict(Sums)
        self._products = [[0] * len(names) for _ in names]

    def add(self, rows: Iterable[Row]) -> None:
        """Count one deal. A game's win is divided among its winners, or evenly if it has none."""
        shares = Counter[tuple[str, str]]()
        for row in rows:
            one, other = dict.fromkeys(row.bots)
            winners = [row.bots[seat] for seat in row.winners] or [one, other]
            share = self._parts * winners.count(one) // len(winners)
            shares[one, other] += share
            shares[other, one] += self._parts - share
        wins = dict.fromkeys(self._names, 0)
        for pair, share in shares.items():
            self._shares[pair].add(share)
            wins[pair[0]] += share
        for products, own in zip(self._products, wins.values(), strict=True):
            for place, others in enumerate(wins.values()):
                products[place] += own * others
        self._deals += 1

    def head_to_head(self) -> dict[tuple[str, str], Estimate]:
        pairs = permutations(self._names, 2)
        return {pair: self._shares[pair].rate(self._unit) for pair in pairs}

    def ratings(self) -> dict[str, Estimate]:
        """Best first, with an average of 0."""
        names, unit = self._names, self._unit
        wins = [sum(self._shares[a, b].total for b in names if b != a) / unit for a in names]
        strengths = self._fit(wins)
        sensitivity, scatter = self._sensitivity(strengths), self._scatter(wins, strengths)
        ratings = {}
        for name, strength, weights in zip(names, strengths, sensitivity, strict=True):
            variance = _dot(weights, [_dot(line, weights) for line in scatter])
            mean, margin = _ELO * strength, _ELO * _Z * math.sqrt(variance)
            ratings[name] = Estimate(mean=mean, low=mean - margin, high=mean + margin)
        return dict(sorted(ratings.items(), key=lambda item: -item[1].mean))

    @property
    def _meetings(self) -> float:
        """The deals that a pair has played, with extra ones that each of the two has won.

        Those keep the rating of an unbeaten bot finite, and its interval open.
        """
        return self._deals + 2 * _EXTRA_DEALS

    def _fit(self, wins: Sequence[float]) -> list[float]:
        """The strengths at which each bot is expected to win what it did, by Newton's method."""
        strengths = [0.0] * len(wins)
        targets = [own + _EXTRA_DEALS * (len(wins) - 1) for own in wins]
        for _ in range(_MOST_STEPS):
            expected = _expected(strengths)
            misses = [a - self._meetings * b for a, b in zip(targets, expected, strict=True)]
            steps = [_dot(line, misses) for line in self._sensitivity(strengths)]
            if max(map(abs, steps)) < _SETTLED:
                break
            strengths = [own + step for own, step in zip(strengths, steps, strict=True)]
        return strengths

    def _sensitivity(self, strengths: Sequence[float]) -> _Matrix:
        """How far each strength moves with each bot's wins, while their average stays 0."""
        size = len(strengths)
        # Only differences are known, so the matrix is singular until the same is added all over.
        curvature = [[self._meetings] * size for _ in strengths]
        for a, b in combinations(range(size), 2):
            chance = _chance(strengths[a] - strengths[b])
            _link(curvature, a, b, self._meetings * chance * (1 - chance))
        return _inverse(curvature)

    def _scatter(self, wins: Sequence[float], strengths: Sequence[float]) -> _Matrix:
        """The products of how far two bots' wins were from those expected, summed over deals."""
        bots, expected = range(len(wins)), _expected(strengths)
        scatter = [
            [
                self._products[a][b] / self._unit**2
                - expected[a] * wins[b]
                - expected[b] * (wins[a] - self._deals * expected[a])
                for b in bots
            ]
            for a in bots
        ]
        for a, b in combinations(bots, 2):
            chance = _chance(strengths[a] - strengths[b])
            _link(scatter, a, b, _EXTRA_DEALS * (chance**2 + (1 - chance) ** 2))
        return scatter


def _chance(lead: float) -> float:
    return (1 + math.tanh(lead / 2)) / 2


def _expected(strengths: Sequence[float]) -> list[float]:
    """Each bot's wins when it meets each of the others once."""
    return [math.fsum(_chance(own - other) for other in strengths) - 0.5 for own in strengths]


def _link(matrix: _Matrix, a: int, b: int, weight: float) -> None:
    """Add the term of one pair, in which whatever `a` gains `b` loses."""
    matrix[a][a] += weight
    matrix[b][b] += weight
    matrix[a][b] -= weight
    matrix[b][a] -= weight


def _dot(one: Iterable[float], other: Iterable[float]) -> float:
    return math.fsum(map(mul, one, other))


def _inverse(matrix: _Matrix) -> _Matrix:
    """By Gauss and Jordan's elimination. The matrix is positive definite, so no pivot is 0."""
    size = len(matrix)
    lines = [[*line, *(float(a == b) for b in range(size))] for a, line in enumerate(matrix)]
    for place in range(size):
        pivot = [cell / lines[place][place] for cell in lines[place]]
        lines = [[a - line[place] * b for a, b in zip(line, pivot, strict=True)] for line in lines]
        lines[place] = pivot
    return [line[size:] for line in lines]
