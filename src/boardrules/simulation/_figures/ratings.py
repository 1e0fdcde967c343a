"""Ratings from a tournament's games, by Bradley and Terry's model on Elo's scale.

The model gives each bot a strength, such that a pair's wins are shared by the logistic function
of their difference. The intervals come from how the bots' wins vary from deal to deal (the
sandwich estimate), so they allow for the luck that all the games of one deal share.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations
from operator import mul
from typing import TypeAlias

from boardrules.simulation._figures.estimates import IMAGINED, Estimate, Sums, Z
from boardrules.simulation._figures.tally import parts_of_a_win
from boardrules.simulation._games.lineup import Lineup, count_rotations
from boardrules.simulation._games.rows import Row

Matrix: TypeAlias = list[list[float]]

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
        return {pair: self._shares[pair].rate(self._unit, 0.0, 1.0) for pair in pairs}

    def ratings(self) -> dict[str, Estimate]:
        """Best first, with an average of 0."""
        names, unit = self._names, self._unit
        wins = [sum(self._shares[a, b].total for b in names if b != a) / unit for a in names]
        strengths = self._fit(wins)
        sensitivity, scatter = self._sensitivity(strengths), self._scatter(wins, strengths)
        ratings = {}
        for name, strength, weights in zip(names, strengths, sensitivity, strict=True):
            variance = _dot(weights, [_dot(line, weights) for line in scatter])
            mean, margin = _ELO * strength, _ELO * Z * math.sqrt(variance)
            ratings[name] = Estimate(mean=mean, low=mean - margin, high=mean + margin)
        return dict(sorted(ratings.items(), key=lambda item: -item[1].mean))

    @property
    def _meetings(self) -> float:
        """The deals that a pair has played, with imaginary ones that each of the two has won.

        Those keep the rating of an unbeaten bot finite, and its interval open.
        """
        return self._deals + 2 * IMAGINED

    def _fit(self, wins: Sequence[float]) -> list[float]:
        """The strengths at which each bot is expected to win what it did, by Newton's method."""
        strengths = [0.0] * len(wins)
        targets = [own + IMAGINED * (len(wins) - 1) for own in wins]
        for _ in range(_MOST_STEPS):
            expected = _expected(strengths)
            misses = [a - self._meetings * b for a, b in zip(targets, expected, strict=True)]
            steps = [_dot(line, misses) for line in self._sensitivity(strengths)]
            if max(map(abs, steps)) < _SETTLED:
                break
            strengths = [own + step for own, step in zip(strengths, steps, strict=True)]
        return strengths

    def _sensitivity(self, strengths: Sequence[float]) -> Matrix:
        """How far each strength moves with each bot's wins, while their average stays 0."""
        size = len(strengths)
        # Only differences are known, so the matrix is singular until the same is added all over.
        curvature = [[self._meetings] * size for _ in strengths]
        for a, b in combinations(range(size), 2):
            chance = _chance(strengths[a] - strengths[b])
            _link(curvature, a, b, self._meetings * chance * (1 - chance))
        return _inverse(curvature)

    def _scatter(self, wins: Sequence[float], strengths: Sequence[float]) -> Matrix:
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
            _link(scatter, a, b, IMAGINED * (chance**2 + (1 - chance) ** 2))
        return scatter


def _chance(lead: float) -> float:
    return (1 + math.tanh(lead / 2)) / 2


def _expected(strengths: Sequence[float]) -> list[float]:
    """Each bot's wins when it meets each of the others once."""
    return [math.fsum(_chance(own - other) for other in strengths) - 0.5 for own in strengths]


def _link(matrix: Matrix, a: int, b: int, weight: float) -> None:
    """Add the term of one pair, in which whatever `a` gains `b` loses."""
    matrix[a][a] += weight
    matrix[b][b] += weight
    matrix[a][b] -= weight
    matrix[b][a] -= weight


def _dot(one: Iterable[float], other: Iterable[float]) -> float:
    return math.fsum(map(mul, one, other))


def _inverse(matrix: Matrix) -> Matrix:
    """By Gauss and Jordan's elimination. The matrix is positive definite, so no pivot is 0."""
    size = len(matrix)
    lines = [[*line, *(float(a == b) for b in range(size))] for a, line in enumerate(matrix)]
    for place in range(size):
        pivot = [cell / lines[place][place] for cell in lines[place]]
        lines = [[a - line[place] * b for a, b in zip(line, pivot, strict=True)] for line in lines]
        lines[place] = pivot
    return [line[size:] for line in lines]
