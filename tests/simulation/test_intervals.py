"""The intervals hold the truth as often as they claim, and are not needlessly wide."""

import math
from random import Random
from statistics import fmean

import pytest

from boardrules import planetaire
from boardrules.simulation import Estimate, compare, simulate
from boardrules.simulation._figures import Sums, t_quantile
from boardrules.simulation._reports import with_interval
from tests.simulation.lottery import GAME, Rules, high, low


def coverage(estimates, truth):
    return fmean(estimate.low <= truth <= estimate.high for estimate in estimates)


def width(estimate):
    return estimate.high - estimate.low


def sums_of(values):
    sums = Sums()
    for value in values:
        sums.add(value)
    return sums


def test_coverage_when_the_games_of_a_deal_go_together():
    """Taking the 120 games as independent would cover the win rate only about 85% of the time."""
    baseline, variant = Rules(first_wins=10, highest_wins=50), Rules(first_wins=30, highest_wins=45)
    runs = [
        compare(GAME, [high, low], baseline=baseline, variant=variant, games=120, seed=n, workers=1)
        for n in range(200)
    ]
    truths = {
        "win rate": ([run.baseline.bots["high"].win_rate for run in runs], 0.55),
        "first seat": ([run.variant.first_seat_advantage for run in runs], 0.15),
        "score": ([run.baseline.bots["high"].score for run in runs], 49.5),
        "change in win rate": ([run.difference.bots["high"].win_rate for run in runs], 0.05),
        "change in first seat": ([run.difference.first_seat_advantage for run in runs], 0.10),
    }
    found = {name: coverage(*case) for name, case in truths.items()}
    assert min(found.values()) >= 0.92, found
    assert max(found["win rate"], found["score"]) <= 0.98, found


@pytest.mark.parametrize("deals", [5, 30, 100])
@pytest.mark.parametrize("games", [1, 3])
def test_coverage_of_rates_near_the_ends_and_with_few_deals(deals, games):
    """Counts are discrete, so coverage swings about its level as the true rate changes."""
    rng, found = Random(0), []
    for chance in (0.002, 0.03, 0.2, 0.5, 0.7, 0.99):
        runs = [
            sums_of(sum(rng.random() < chance for _ in range(games)) for _ in range(deals))
            for _ in range(400)
        ]
        found.append(coverage([sums.rate(games, 0, 1) for sums in runs], chance))
    assert min(found) >= 0.9, found
    assert fmean(found) >= 0.95, found


def test_coverage_of_a_mean_with_few_deals():
    rng = Random(0)
    runs = [sums_of(round(rng.gauss(500, 100)) for _ in range(4)) for _ in range(3000)]
    assert coverage([sums.mean(1) for sums in runs], 500) == pytest.approx(0.95, abs=0.015)


@pytest.mark.parametrize(
    ("rules", "rate"),
    [(Rules(highest_wins=0), 0), (Rules(highest_wins=100), 1), (Rules(first_wins=100), 0.5)],
)
def test_an_interval_stays_open_when_all_deals_agree(rules, rate):
    found = simulate(GAME, [high, low], rules=rules, games=200, workers=1).bots["high"].win_rate
    assert 0 <= found.low <= found.mean == rate <= found.high <= 1
    assert 0.03 < width(found) < 0.06


def test_a_mean_with_no_spread_claims_no_certainty():
    """The cap seldom bites, so these deals agree. 700 deals show a difference of -0.15."""
    one_round, capped = planetaire.Rules(max_rounds=1), planetaire.Rules(max_rounds=1, max_turns=36)
    both = compare(
        "planetaire", ["greedy"] * 2, baseline=one_round, variant=capped, games=20, workers=1
    )
    for found in (both.difference.moves, both.difference.seats[0].score):
        assert (found.low, found.mean, found.high) == (-math.inf, 0, math.inf)
    assert "+0.0 [?]" in str(both)


def test_rounding_does_not_close_an_interval():
    assert with_interval(Estimate(mean=5.001, low=4.999, high=5.003), 1) == "5.001 [4.999, 5.003]"


def test_pairing_narrows_a_difference():
    both = compare(GAME, [high, low], variant=Rules(highest_wins=52), games=2000, workers=1)
    change = both.difference.bots["high"].win_rate
    assert 0 < change.low < 0.02 < change.high
    assert width(change) < width(both.baseline.bots["high"].win_rate) / 2


def test_one_game_a_deal_gives_agresti_and_coulls_interval():
    found = sums_of([1] * 15 + [0] * 35).rate(1, 0, 1)
    assert (found.low, found.high) == pytest.approx((0.1903, 0.4383), abs=1e-4)


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.706), (5, 2.571), (20, 2.086), (10**6, 1.960)])
def test_students_t(freedom, t):
    assert t_quantile(freedom) == pytest.approx(t, abs=0.001)


def test_a_small_spread_survives_huge_values():
    found = sums_of([10**15, 10**15 + 1] * 50).mean(1)
    assert width(found) == pytest.approx(0.2, abs=0.06)
