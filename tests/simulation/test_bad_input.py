"""Bad arguments and bad bots get clear errors."""

import itertools
import json
import sys
from contextlib import suppress
from decimal import Decimal

import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.simulation import (
    BotError,
    compare,
    play_game,
    playtest,
    simulate,
    sweep,
    tournament,
)
from tests.simulation import lottery
from tests.simulation.houses import NO_SAMPLES
from tests.simulation.lottery import GAME, cheat, high, low


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"game": "chess"}, "no game"),
        ({"bots": "greedy"}, "a bot for each seat"),
        ({"bots": []}, "players must be"),
        ({"bots": ["random"] * 5}, "players must be"),
        ({"bots": ["gredy", "random"]}, 'Did you mean "greedy"'),
        ({"bots": ["random", 3]}, r"bots\[1\] must be"),
        ({"bots": [("a", high), ("a", low)]}, 'Two different bots are called "a"'),
        ({"rules": rakieta.Rules()}, "rules must be"),
        ({"rules": planetaire.Rules(teams=True)}, "Teams need 4"),
        ({"games": 0}, "games must be"),
        ({"games": 2.5}, "games must be"),
        ({"seed": -1}, "seed must be"),
        ({"workers": 0}, "workers must be"),
        ({"executor": object()}, r"client\.get_executor"),
        ({"on_game": []}, "on_game must be a function"),
        ({"csv": 1}, "csv must be"),
        ({"csv": "a\0b"}, "Cannot write"),
        ({"bots": ["random"] * 10**6}, "players must be"),
        ({"bots": range(10**30)}, "a bot for each seat"),
        ({"csv": "no/such/folder.csv"}, "Cannot write"),
    ],
)
def test_a_bad_argument_is_named_and_replaces_no_file(tmp_path, arguments, words):
    earlier = tmp_path / "rows.csv"
    simulate(GAME, [high], games=1, csv=earlier)
    rows = earlier.read_text()
    with pytest.raises(br.SetupError, match=words):
        simulate(**{"game": "planetaire", "bots": ["random"] * 2, "csv": earlier} | arguments)
    assert earlier.read_text() == rows


@pytest.mark.parametrize(
    ("grid", "words"),
    [
        ([8, 10], "grid must give"),
        ({"handsize": [8]}, 'Did you mean "hand_size"'),
        ({"hand_size": 8}, "must be a list"),
        ({"hand_size": []}, "one or more values"),
        ({"hand_size": {8, 10}}, "must be a list"),
        ({"hand_size": [99, 98]}, "hand_size=99 cannot be played"),
        ({"hand_size": [8], "teams": [True]}, "hand_size=8 and teams=True.*Teams need 4"),
        ({"copies.plutto": [0, 1]}, 'Did you mean "pluto"'),
        ({"teams.red": [True]}, "teams is not a mapping"),
        ({"players": [7]}, "players=7 cannot be played"),
        ({"max_turns": itertools.count(1)}, "up to 10,000 combinations"),
        ({"max_turns": range(1, 200), "max_rounds": range(1, 200)}, "up to 10,000"),
    ],
)
def test_a_bad_grid_is_refused_before_any_game(grid, words):
    with pytest.raises(br.SetupError, match=words):
        sweep("planetaire", ["random"] * 2, grid=grid, on_game=pytest.fail)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"bots": ["greedy"]}, "from 2 to 100"),
        ({"bots": ["greedy", "random", "greedy"]}, "entered twice"),
        ({"players": 1}, "at least 2"),
        ({"players": 2, "rules": planetaire.Rules(teams=True)}, "Teams need 4"),
        ({"rules": rakieta.Rules()}, "rules must be"),
    ],
)
def test_a_bad_tournament_is_refused(arguments, words):
    with pytest.raises(br.SetupError, match=words):
        tournament(**{"game": "planetaire", "bots": ["random", "greedy"]} | arguments)


def test_a_side_must_be_of_the_same_game():
    with pytest.raises(br.SetupError, match="variant must be a variant of planetaire"):
        compare("planetaire", ["random"] * 2, variant=br.get_game("rakieta"))


ODD_VALUES = [None, True, -1, 1.5, float("nan"), 10**5000, "", "\ud800", b"x", [], [[]], [None], {}]
ODD_VALUES += [{1: 2}, {"rounds": [[]]}, {"rounds": None}, set(), object(), int, Decimal(1), 1j]


@pytest.mark.parametrize(
    ("function", "more"),
    [
        (simulate, {}),
        (compare, {"baseline": None, "variant": None}),
        (sweep, {"grid": {"rounds": [1]}}),
        (tournament, {"players": 2}),
    ],
)
def test_any_value_gives_a_result_or_an_error_of_ours(function, more, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    good = {"game": "rakieta", "bots": ["random", "greedy"], "rules": rakieta.Rules(rounds=1)}
    good |= {"games": 1, "seed": 0, "workers": 1, "executor": None, "csv": None, **more}
    result = function(**good)
    for value in ODD_VALUES:
        for name in good:
            with suppress(br.BoardRulesError):
                assert str(function(**good | {name: value}))
        with suppress(br.BoardRulesError):
            assert json.loads(result.to_json(indent=value))


def test_a_rotation_must_exist():
    with pytest.raises(br.SetupError, match="rotation must be a whole number from 0 to 1"):
        play_game(GAME, [high, low], seed=0, rotation=2)


@pytest.mark.parametrize("given", [None, "pick 1", 1, rakieta.parse_move("done")])
def test_a_bot_that_returns_no_move(given):
    with pytest.raises(BotError, match=r"illegal move.*seed 5") as caught:
        play_game(GAME, [lambda view, moves, rng: given], seed=5)
    assert caught.value.move == repr(given)


def test_a_bot_that_exits():
    with pytest.raises(BotError, match="SystemExit: 3") as caught:
        play_game(GAME, [lambda view, moves, rng: sys.exit(3)], seed=5)
    assert isinstance(caught.value.__cause__, SystemExit)


def test_a_bot_that_rewrites_its_answer_for_ever():
    write = rakieta.parse_move("write 1 cat")
    with pytest.raises(BotError, match='would not finish its turn, "write 1 cat"'):
        play_game("rakieta", ["random", lambda view, moves, rng: write], seed=0)


def test_a_failure_in_a_comparison_names_the_rules():
    with pytest.raises(BotError) as caught:
        compare(GAME, [cheat], variant=lottery.Rules(), games=5000, workers=1)
    assert caught.value.__notes__ == ["The rules were the baseline."]


@pytest.mark.parametrize("workers", [1, 2])
def test_a_fault_in_the_game_is_not_blamed_on_a_bot(workers):
    with pytest.raises(TypeError) as caught:
        simulate(GAME, [high], rules=lottery.Rules(first_wins="some"), workers=workers)
    assert "the game with seed 25947882449" in caught.value.__notes__[0]


@pytest.mark.parametrize(
    "experiment",
    [
        lambda rules: simulate("rakieta", ["greedy"] * 2, rules=rules),
        lambda rules: compare("rakieta", ["random"] * 2, variant=rules),
        lambda rules: sweep("rakieta", ["greedy"] * 2, grid={"rounds": [1]}, rules=rules),
        lambda rules: tournament("rakieta", ["random", "greedy"], rules=rules),
        lambda rules: play_game("rakieta", ["greedy"] * 2, seed=0, rules=rules),
        lambda rules: playtest("rakieta", 3, rules=rules),
    ],
)
def test_built_in_bots_are_not_seated_on_a_deck_with_no_samples(experiment):
    with pytest.raises(br.SetupError, match="sample"):
        experiment(NO_SAMPLES)
