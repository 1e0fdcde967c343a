"""Sweeps, comparisons with variants, and the options that their rows carry."""

import json

import attrs
import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.simulation import BotError, compare, play_game, simulate, sweep
from tests.simulation.houses import SHORT
from tests.simulation.lottery import GAME, cheat

BOTS = ["greedy", "random"]
BRIEF = planetaire.Rules(max_rounds=1, max_turns=8)
RUN = {"games": 4, "seed": 3, "workers": 1}


def test_each_combination_is_a_run_on_the_same_deals():
    grid = {"hand_size": range(8, 10), "moon_debt": iter([True, False])}
    found = sweep("planetaire", BOTS, grid=grid, rules=BRIEF, **RUN)
    assert found.reports == tuple(
        simulate("planetaire", BOTS, rules=attrs.evolve(BRIEF, hand_size=n, moon_debt=debt), **RUN)
        for n in (8, 9)
        for debt in (True, False)
    )


def test_rows_are_flat_and_begin_with_their_options():
    found = sweep("planetaire", BOTS, grid={"hand_size": [8, 10]}, rules=BRIEF, **RUN)
    row, report = found.rows()[1], found.reports[1]
    assert list(row.items())[:3] == [("hand_size", 10), ("max_turns", 8), ("max_rounds", 1)]
    assert {type(cell) for cell in row.values()} <= {int, float, str}
    assert row["bot_greedy_win_rate_low"] == report.bots["greedy"].win_rate.low
    assert row["seat_1_score_high"] == report.seats[1].score.high
    assert (row["moves_mean"], row["capped_games"]) == (report.moves.mean, 4)


def test_an_option_keeps_its_name_beside_a_figure_of_that_name():
    rows = sweep(SHORT, BOTS, grid={"rounds": [2, 3]}, **RUN).rows()
    assert [(row["rounds"], row["rounds_mean"], row["game"]) for row in rows] == [
        (2, 1, "short"),
        (3, 1, "short"),
    ]


def test_every_row_replays_from_its_own_options():
    rows, progress = [], []
    listeners = {"on_game": rows.append, "on_progress": lambda *both: progress.append(both)}
    sweep("planetaire", BOTS, grid={"hand_size": [6, 10]}, rules=BRIEF, **listeners, **RUN)
    assert progress == [(played, 8) for played in range(1, 9)]
    assert [row.options["hand_size"] for row in rows] == [6, 6, 10, 10] * 2
    for row in rows:
        rules = planetaire.Rules(**json.loads(json.dumps(attrs.asdict(row)))["options"])
        record = play_game(row.game, BOTS, seed=row.seed, rotation=row.rotation, rules=rules)
        *_, end = br.replay(record)
        assert (len(record.moves), br.score(end)) == (row.moves, row.scores)


def test_the_grid_may_be_what_makes_the_rules_suit_the_table():
    rules = attrs.evolve(BRIEF, teams=True)
    assert sweep("planetaire", BOTS, grid={"teams": [False]}, rules=rules, **RUN).reports


def test_a_failure_names_its_combination():
    with pytest.raises(BotError) as caught:
        sweep(GAME, [cheat], grid={"first_wins": [7, 8]}, games=5000, workers=1)
    assert caught.value.__notes__ == ["The options were first_wins=7."]


def test_either_side_may_be_a_variant():
    rules = rakieta.Rules(rounds=3)
    both = compare("rakieta", BOTS, baseline=SHORT, variant=None, rules=rules, **RUN)
    assert both.baseline == simulate(SHORT, BOTS, rules=rules, **RUN)
    assert both.variant == simulate("rakieta", BOTS, rules=rules, **RUN)
    assert both.difference.rounds.mean == 2
    assert json.loads(both.to_json())["baseline"]["game"] == "short"


def test_one_cards_copies_vary_within_the_other_rules():
    rules = attrs.evolve(BRIEF, copies={"io": 1})
    found = sweep("planetaire", BOTS, grid={"copies.planet-x": [0, 2]}, rules=rules, **RUN)
    assert [each.rules.copies for each in found.reports] == [{"io": 1, "planet-x": 0}, {"io": 1}]
    assert [row["copies.planet-x"] for row in found.rows()] == [0, 2]
    assert not found.paired


def test_the_players_vary_and_a_combination_that_is_refused_is_skipped():
    grid = {"teams": [True, False], "players": [1, 3, 4]}
    found = sweep("planetaire", BOTS, grid=grid, rules=BRIEF, **RUN)
    played = [(True, 4), (False, 1), (False, 3), (False, 4)]
    assert [(row["teams"], row["players"]) for row in found.rows()] == played
    assert found.reports == tuple(
        simulate("planetaire", (BOTS * 2)[:n], rules=attrs.evolve(BRIEF, teams=teams), **RUN)
        for teams, n in played
    )
    refused = "teams=True and players=3 cannot be played. Teams need 4 players, not 3."
    assert found.skipped[1:] == (refused,)
    assert refused in str(found)
    assert json.loads(found.to_json())["skipped"][1] == refused


@pytest.mark.parametrize(
    ("game", "base", "changes"),
    [
        ("planetaire", BRIEF, {"copies": {"reverse": 3}}),
        ("planetaire", BRIEF, {"hand_size": 9}),
        ("planetaire", BRIEF, {"moon_debt": True, "asteroids": 1, "steal_wilds": True}),
        ("rakieta", rakieta.Rules(rounds=1), {"language": "pl"}),
        ("rakieta", rakieta.Rules(rounds=1), {"rounds": 2, "rocket_points": 5}),
    ],
)
def test_a_comparison_says_whether_its_sides_were_dealt_the_same(game, base, changes):
    sides = base, attrs.evolve(base, **changes)
    both = compare(game, BOTS, baseline=sides[0], variant=sides[1], **RUN)
    states = [br.get_game(game).new_game(2, seed=1, rules=rules) for rules in sides]
    if game == "planetaire":
        first, second = (br.observe(state, 1).hand for state in states)
    else:
        first, second = (br.legal_moves(br.apply(s, br.legal_moves(s)[0])) for s in states)
    assert both.paired == json.loads(both.to_json())["paired"] == (first == second)
    assert ("not paired" in str(both)) == (first != second)
