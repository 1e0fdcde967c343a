"""Who meets whom, and ratings against strengths that are known."""

import json
import math
import pickle
from collections import Counter
from itertools import combinations
from random import Random
from statistics import fmean
from types import SimpleNamespace

import pytest

import boardrules as br
from boardrules import planetaire
from boardrules.simulation import play_game, tournament
from boardrules.simulation._arms import Entrant
from boardrules.simulation._figures import League
from tests.simulation.lottery import GAME, Rules, high, low


def run(bots, game=GAME, **options):
    rows = []
    return tournament(game, bots, workers=1, on_game=rows.append, **options), rows


def test_every_pair_plays_every_deal_from_both_seats():
    found, rows = run([high, low, "random"], games=3)
    assert (found.players, found.deals, found.games, len(rows)) == (2, 2, 4, 12)
    assert len({(row.seed, row.bots) for row in rows}) == 12
    assert len({row.seed for row in rows}) == 2


def test_at_an_odd_table_each_has_each_seat_equally_often():
    found, rows = run([high, low], players=3, games=6, rules=Rules(first_wins=100))
    assert set(Counter(pair for row in rows for pair in enumerate(row.bots)).values()) == {3}
    assert found.head_to_head["high", "low"].mean == 0.5


def test_teams_get_a_table_of_four_with_like_bots_as_partners():
    rules = planetaire.Rules(teams=True, max_rounds=1)
    _, rows = run(["greedy", "random"], "planetaire", rules=rules, games=2)
    assert [row.bots for row in rows] == [("greedy", "random") * 2, ("random", "greedy") * 2]
    for row in rows:
        record = play_game(row.game, row.bots, seed=row.seed, rules=planetaire.Rules(**row.options))
        assert br.score([*br.replay(record)][-1]) == row.scores


def test_two_bots_are_as_far_apart_as_elos_formula_says():
    found, _ = run([low, high], rules=Rules(highest_wins=75), games=4000)
    share, (best, worst) = found.head_to_head["high", "low"], found.ratings.values()
    assert list(found.ratings) == ["high", "low"]
    assert share.mean + found.head_to_head["low", "high"].mean == 1
    for end in ("mean", "low", "high"):
        odds = getattr(share, end) / (1 - getattr(share, end))
        assert 2 * getattr(best, end) == pytest.approx(400 * math.log10(odds), abs=1)
    assert worst.mean == pytest.approx(-best.mean)


def test_an_unbeaten_bot_has_a_finite_lead_that_grows_with_the_evidence():
    few, many = (run([high, low], rules=Rules(highest_wins=100), games=n)[0] for n in (20, 400))
    assert 0 < few.ratings["high"].low < many.ratings["high"].low
    assert many.ratings["high"].high < math.inf
    assert "its true lead may be larger" in str(many)


def test_bots_that_always_tie_are_level_and_not_certainly_so():
    for rating in run([("a", high), ("b", high)], games=100)[0].ratings.values():
        assert rating.low < rating.mean == 0 < rating.high


@pytest.mark.parametrize("shared_luck", [0, 0.8])
def test_intervals_hold_the_true_ratings(shared_luck):
    truth, rng = {"a": 150, "b": 20, "c": -50, "d": -120}, Random(0)

    def deal():
        luck = rng.random()
        for pair in [*combinations(truth, 2)] * 2:
            draw = luck if rng.random() < shared_luck else rng.random()
            chance = 1 / (1 + 10 ** ((truth[pair[1]] - truth[pair[0]]) / 400))
            yield SimpleNamespace(bots=pair, winners=(int(draw > chance),))

    held = []
    for _ in range(120):
        league = League(list(truth), (Entrant("a", high), Entrant("b", low)))
        for _ in range(100):
            league.add(deal())
        held += [each.low <= truth[name] <= each.high for name, each in league.ratings().items()]
    assert 0.93 <= fmean(held) <= 0.985


def test_rows_json_and_pickle():
    found, _ = run([low, high], rules=Rules(highest_wins=90), games=20)
    best, share = found.rows()[0], found.head_to_head["high", "low"]
    assert list(best.items())[:2] == [("bot", "high"), ("highest_wins", 90)]
    assert (best["against_low_mean"], best["against_high_mean"]) == (share.mean, None)
    data = json.loads(found.to_json(), parse_constant=pytest.fail)
    assert data["head_to_head"]["high"]["low"]["low"] == share.low
    assert data["ratings"]["high"]["high"] == best["rating_high"]
    assert {pickle.loads(pickle.dumps(found))} == {found}
