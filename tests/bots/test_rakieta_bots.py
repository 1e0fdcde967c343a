"""Rakieta's greedy and search players."""

from itertools import combinations
from statistics import mean

import pytest

import boardrules as br
from boardrules.rakieta import Card, Category, Rules
from tests.bots.playing import play, win_share


def test_greedy_beats_random():
    assert win_share("rakieta", ["greedy", "random"] * 2, deals=10) > 0.75


def test_search_beats_greedy():
    rules = Rules(rounds=3)
    assert win_share("rakieta", ["search", "greedy"], deals=10, rules=rules, iterations=100) > 0.6


@pytest.mark.parametrize("name", ["greedy", "search"])
def test_bots_fill_their_sheets_and_differ_from_each_other(name):
    state, _ = play("rakieta", [name] * 6, 0, Rules(rounds=2, language="pl"), iterations=60)
    for result in br.scoresheet(state):
        assert all(len(set(sheet) - {""}) == 4 for sheet in result.sheets)
        assert len(set(result.sheets)) >= 5


@pytest.mark.parametrize(
    ("name", "games", "rules"),
    [
        ("greedy", 6, Rules()),
        ("greedy", 6, Rules(language="pl", match_points=3)),
        ("search", 2, Rules()),
    ],
)
def test_two_bots_share_about_as_many_answers_as_two_people(name, games, rules):
    shared = [
        len(set(sheet) & set(other))
        for seed in range(games)
        for result in br.scoresheet(play("rakieta", [name] * 5, seed, rules, iterations=30)[0])
        for sheet, other in combinations(result.sheets, 2)
    ]
    assert 1.3 <= mean(shared) <= 1.9


def test_a_hundred_players():
    state, _ = play("rakieta", ["search", *["greedy"] * 99], 0, Rules(rounds=1), iterations=10)
    assert all(all(sheet) for sheet in br.scoresheet(state)[0].sheets)


@pytest.mark.parametrize("name", ["greedy", "search"])
def test_a_leader_prefers_samples_and_bots_manage_without(name):
    deck = (
        Card(("Bare", Category("Pets", ["cat", "dog"]))),
        Card((Category("Trees", ["oak", "elm"]), "Barer")),
        Card(("Empty", "Void")),
    )
    for seed in range(4):
        state, _ = play("rakieta", [name] * 2, seed, Rules(rounds=3, deck=deck), iterations=10)
        written = {result.category: set(result.sheets[0]) - {""} for result in br.scoresheet(state)}
        assert written.pop("Pets") == {"cat", "dog"}
        assert written.pop("Trees") == {"oak", "elm"}
        assert list(written.values()) == [set()]
