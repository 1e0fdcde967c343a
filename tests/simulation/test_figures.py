"""Seating, and the figures against the rows that they come from."""

import json
import pickle
from functools import partial
from statistics import fmean

import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.simulation import compare, play_game, simulate
from tests.simulation import lottery
from tests.simulation.lottery import GAME, high, low

SHORT = planetaire.Rules(max_rounds=2, max_turns=12)


def run(game, bots, **options):
    rows = []
    return simulate(game, bots, workers=1, on_game=rows.append, **options), rows


def test_each_bot_plays_each_deal_from_each_seat():
    report, rows = run(GAME, [high, low, "random"], games=4)
    assert (report.games, report.deals) == (6, 2)
    assert [row.bots for row in rows] == 2 * [
        ("high", "low", "random"),
        ("low", "random", "high"),
        ("random", "high", "low"),
    ]
    assert [row.seed for row in rows] == 3 * [rows[0].seed] + 3 * [rows[0].seed + 1]


@pytest.mark.parametrize(
    ("bots", "deals"), [([high] * 4, 12), ([high, low] * 2, 6), ([high, low, low, low], 3)]
)
def test_a_seating_that_would_repeat_a_game_is_not_played(bots, deals):
    report, rows = run(GAME, bots, games=12)
    assert report.deals == deals
    assert len({(row.seed, row.bots) for row in rows}) == 12


def test_runs_with_neighbouring_seeds_share_no_deal():
    first, second = ({row.seed for row in run(GAME, [low], seed=seed)[1]} for seed in (0, 1))
    assert len(first | second) == 200


def test_a_seed_means_the_same_deals_in_every_release():
    assert run(GAME, [low], games=1)[1][0].seed == 25947882449


def test_bots_are_told_apart_by_name():
    bots = [partial(high), partial(high), ("mine", low), ("other", "random"), "random", "random"]
    report, _ = run(GAME, bots, games=1)
    assert report.lineup == ("high", "high #1", "mine", "other", "random", "random")


def test_figures_are_the_rows_averaged():
    report, rows = run("rakieta", ["random", "greedy", "random"], games=30, rules=rakieta.Rules())
    for name, standing in report.bots.items():
        held = [(row, seat) for row in rows for seat in range(3) if row.bots[seat] == name]
        wins = [seat in row.winners for row, seat in held]
        shares = [(seat in row.winners) / len(row.winners) for row, seat in held]
        assert standing.win_rate.mean == pytest.approx(fmean(wins))
        assert standing.win_share.mean == pytest.approx(fmean(shares))
        assert standing.score.mean == pytest.approx(fmean(row.scores[seat] for row, seat in held))
    by_seat = [fmean(seat in row.winners for row in rows) for seat in range(3)]
    assert [seat.win_rate.mean for seat in report.seats] == pytest.approx(by_seat)
    assert report.first_seat_advantage.mean == pytest.approx(by_seat[0] - fmean(by_seat))
    assert report.moves.mean == pytest.approx(fmean(row.moves for row in rows))
    assert report.rounds.mean == 5


def test_a_shared_win_counts_in_full_in_the_rate_and_in_part_in_the_share():
    report, _ = run(GAME, [high] * 3, games=10)
    assert report.bots["high"].win_rate.mean == 1
    assert report.bots["high"].win_share.mean == 1 / 3
    assert (report.shared_wins, report.first_seat_advantage.mean) == (10, 0)
    assert "Win share" in str(report)


def test_a_seat_that_always_wins_has_the_whole_advantage():
    report, _ = run(GAME, [high, low, low, low], rules=lottery.Rules(first_wins=100))
    assert report.first_seat_advantage.mean == 0.75
    assert report.bots["high"].win_rate.mean == report.bots["low"].win_rate.mean == 0.25


def test_partners_win_together():
    rules = planetaire.Rules(teams=True, max_rounds=2)
    report, rows = run("planetaire", ["greedy", "random"] * 2, rules=rules, games=4)
    assert [row.winners for row in rows] == [(0, 2), (1, 3)] * 2
    assert report.bots["greedy"].win_rate.mean == 1
    assert report.seats[0] == report.seats[2]


def test_solitaire_can_have_no_winner_and_has_no_first_seat():
    report, _ = run("planetaire", ["random"], games=5)
    assert report.bots["random"].win_rate.mean == report.bots["random"].win_share.mean == 0
    assert report.first_seat_advantage is None
    assert "seat" not in str(report).lower()


def test_caps_are_counted():
    rules = planetaire.Rules(max_rounds=3, max_turns=1, hand_size=5)
    report, rows = run("planetaire", ["random", "random"], rules=rules, games=4)
    assert (report.capped_games, report.capped_rounds) == (4, 12)
    assert {row.reason for row in rows} == {"max_rounds"}
    uncapped, _ = run("rakieta", ["random", "random"], games=2)
    assert (uncapped.capped_games, uncapped.capped_rounds) == (0, 0)


@pytest.mark.parametrize(("game", "rules"), [("planetaire", SHORT), ("rakieta", None)])
def test_every_row_replays(game, rules):
    bots = ["greedy", "random", "random"]
    for row in run(game, bots, rules=rules, games=6, seed=2**256 - 1)[1]:
        record = play_game(game, bots, seed=row.seed, rotation=row.rotation, rules=rules)
        *_, end = br.replay(record)
        assert br.is_over(end)
        assert (len(record.moves), br.score(end)) == (row.moves, row.scores)
        assert br.winners(end) == row.winners
        assert play_game(game, row.bots, seed=row.seed, rules=rules) == record


def test_a_comparison_is_two_runs_on_the_same_deals():
    bots, options = ["greedy", "random"], {"games": 6, "seed": 3, "workers": 1}
    variant = planetaire.Rules(max_rounds=3, max_turns=12)
    both = compare("planetaire", bots, baseline=SHORT, variant=variant, **options)
    assert both.baseline == simulate("planetaire", bots, rules=SHORT, **options)
    assert both.variant == simulate("planetaire", bots, rules=variant, **options)
    assert both.difference.rounds.mean == 1
    gain = both.variant.bots["greedy"].score.mean - both.baseline.bots["greedy"].score.mean
    assert both.difference.bots["greedy"].score.mean == pytest.approx(gain)
    assert "Variant: max_turns=12 and max_rounds=3" in str(both)


def test_json_is_strict_and_keeps_a_large_seed():
    report, _ = run("rakieta", ["random"] * 2, games=1, seed=2**200 + 1)
    data = json.loads(report.to_json(), parse_constant=pytest.fail)
    assert data["seed"] == str(2**200 + 1)
    assert data["rules"] == br.to_data(rakieta.Rules())["data"]
    assert data["moves"] == {"mean": report.moves.mean, "low": None, "high": None}


def test_a_report_is_a_value():
    report, _ = run(GAME, [high, low], games=4)
    assert {pickle.loads(pickle.dumps(report))} == {report}


def test_a_name_cannot_steer_the_terminal():
    report, _ = run(GAME, [("\x1b[2Jhi", high), low], games=2)
    assert r"\x1b[2Jhi" in str(report)
