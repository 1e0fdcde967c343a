"""Scoring a game that is played with the box."""

import pytest

import boardrules as br
from boardrules.planetaire import Rules, Standings, score_round, standings
from tests.planetaire.helpers import cards

FULL = ["mars moon wild-asteroid", "pluto moon", "asteroid asteroid", "comet wild-comet"]


def test_cards_can_be_named_by_their_kind():
    first = score_round([FULL, ["venus: planet-x", "comet"]], ["neptune", "saturn moon reverse"])
    assert (first.points, first.went_out) == ((135, 92), 0)
    second = score_round([["mars moon moon"], []], ["", "wild-comet"], earlier=[first])
    assert (second.points, second.went_out) == ((0, 0), None)
    assert standings([first, second]).tours == (cards("mars pluto"), cards("venus"))


def test_two_suites_of_one_planet_share_its_moons():
    tables = [["saturn moon moon moon wild-comet"], ["saturn titan moon moon moon"]]
    assert score_round(tables, ["titan", ""]).points == (62, 64)


def test_a_suite_gets_the_moon_that_is_still_in_the_box():
    result = score_round([["mars moon wild-comet"], []], ["", "phobos phobos"])
    assert result.lines[0].cards[:2] == cards("mars deimos")
    result = score_round([["mars moon wild-comet"], []], ["", "phobos deimos"])
    assert result.points == (41, -2)


def test_the_standings_say_when_points_decided():
    rules = Rules(planets_to_win=1)
    table = standings([score_round([["venus"], ["mercury"]], ["", ""])], rules=rules)
    assert (table.scores, table.outcome.winners) == ((20, 10), (0,))
    assert table.outcome.tie_break == "points"
    alone = standings([score_round([["venus"], []], ["", ""])], rules=rules)
    assert alone.outcome.tie_break is None
    assert standings([]) == Standings(scores=(), tours=(), outcome=None)


def test_solitaire_goes_on_from_the_planets_toured():
    first = score_round([["mercury"]], [""])
    second = score_round([["venus"]], [""], earlier=[first])
    assert standings([first, second]).tours == (cards("mercury venus"),)


def test_an_error_names_the_player():
    with pytest.raises(br.SetupError, match="Seat 1: Mars needs 2 moons") as caught:
        score_round([[], ["mars moon"]], ["", ""])
    assert br.say(caught.value, names=["Ola", "Jan"]).startswith("Jan: ")


def test_each_row_has_its_own_limit():
    rules = Rules(asteroids=1, comets=3)
    assert score_round([["comet comet comet"], []], ["", ""], rules=rules).points == (3, 0)
    with pytest.raises(br.SetupError, match="You already have 1 asteroid"):
        score_round([["asteroid asteroid"], []], ["", ""], rules=rules)
