"""Means and their 95% confidence intervals, from exact sums over deals."""

import math
from fractions import Fraction
from statistics import NormalDist

from attrs import define, frozen

Z = NormalDist().inv_cdf(0.975)
IMAGINED = Z**2 / 2
"""Agresti and Coull's interval adds this many imaginary trials, about two, at each extreme."""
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
    """One whole number from each deal. Exact, so that a long run loses nothing to rounding."""

    deals: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.deals += 1
        self.total += value
        self.squares += value * value

    def mean(self, unit: int) -> Estimate:
        """The mean of `value / unit`, with Student's interval."""
        mean, margin = self.total / (self.deals * unit), math.inf
        if spread := self.squares - Fraction(self.total**2, self.deals):
            variance = spread / ((self.deals - 1) * unit**2)
            margin = t_quantile(self.deals - 1) * math.sqrt(variance / self.deals)
        return Estimate(mean=mean, low=mean - margin, high=mean + margin)

    def rate(self, unit: int, least: float, most: float) -> Estimate:
        """The mean of `value / unit`, which lies from `least` to `most`.

        Imaginary deals at both extremes keep the interval open when all the real ones agree.
        """
        mean = self.total / (self.deals * unit)
        deals = self.deals + 2 * IMAGINED
        centre = (self.total / unit + IMAGINED * (least + most)) / deals
        variance = (self.squares / unit**2 + IMAGINED * (least**2 + most**2)) / deals - centre**2
        margin = Z * math.sqrt(variance / deals)
        return Estimate(mean=mean, low=max(least, centre - margin), high=min(most, centre + margin))


def t_quantile(freedom: int) -> float:
    """The 97.5th percentile of Student's t, to within 0.001 (Cornish and Fisher's series)."""
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return _FIRST_T.get(freedom) or math.fsum(t / freedom**power for power, t in enumerate(terms))
