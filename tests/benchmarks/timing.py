"""Compares two pieces of work in one run, taking turns so that the machine's mood hits both."""

import statistics
import time

from attrs import frozen


@frozen
class Ratio:
    """The median of paired ratios with its quartiles, and each side's median cost of a unit."""

    median: float
    low: float
    high: float
    costs: tuple[float, float]


def timed(work, clock=time.process_time):
    """Turn `work(number)`, which returns how many units it did, into the seconds for a unit."""

    def cost(number):
        start = clock()
        units = work(number)
        return (clock() - start) / units

    return cost


def compare(top, bottom, pairs):
    """The cost `top(number)` over the cost `bottom(number)`. Pair 0 only warms up."""
    measured = []
    for number in range(pairs + 1):
        if number % 2:
            measured.append((top(number), bottom(number)))
        else:
            under = bottom(number)
            measured.append((top(number), under))
    del measured[0]
    low, median, high = statistics.quantiles([over / under for over, under in measured], n=4)
    return Ratio(median, low, high, tuple(map(statistics.median, zip(*measured, strict=True))))
