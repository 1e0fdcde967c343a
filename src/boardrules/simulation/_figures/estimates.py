"""Means and their 95% confidence intervals, from exact sums over deals."""

import math
from fractions import Fraction
from statistics import NormalDist

from attrs import define, frozen

_Z = NormalDist().inv_cdf(0.975)
# Student's t by degrees of freedom, where the series in `t_quantile` is too rough.
_FIRST_T = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}


@frozen(kw_only=True)
class Estimate:
    """A mean, and its 95% confidence interval. An end that one deal cannot give is infinite."""

    mean: float
    low: float
    high: float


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
        if self.deals > 1:
            spread = self.squares - Fraction(self.total**2, self.deals)
            variance = spread / ((self.deals - 1) * unit**2)
            margin = t_quantile(self.deals - 1) * math.sqrt(variance / self.deals)
        return Estimate(mean=mean, low=mean - margin, high=mean + margin)

    def rate(self, unit: int, least: float, most: float) -> Estimate:
        """The mean of `value / unit`, which lies from `least` to `most`.

        Agresti and Coull's interval adds about two imaginary trials at each extreme. Doing the
        same with deals keeps the interval open when all deals agree, at 0%, 100% or between.
        """
        mean = self.total / (self.deals * unit)
        extra = _Z**2 / 2
        deals = self.deals + 2 * extra
        centre = (self.total / unit + extra * (least + most)) / deals
        variance = (self.squares / unit**2 + extra * (least**2 + most**2)) / deals - centre**2
        margin = _Z * math.sqrt(variance / deals)
        return Estimate(mean=mean, low=max(least, centre - margin), high=min(most, centre + margin))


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
