"""Scoring a game that is played with the box."""

import pytest

import boardrules as br
from boardrules.planetaire import Rules, score_round, standings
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


@pytest.mark.parametrize(
    ("table", "hand", "cause"),
    [
        (["mars moon"], "", "Mars needs 2 moons"),
        (["earth moon moon"], "", "Earth needs 1 moon"),
        (["earth io"], "", "Io"),
        (["ceres vesta ida"], "", "Ida"),
        (["venus", "mercury"], "", "Mercury|mercury"),
        ([], "pluto pluto pluto", "Pluto"),
        ([], "marz", "marz"),
    ],
)
def test_an_impossible_table_names_the_seat_and_the_card(table, hand, cause):
    with pytest.raises(br.SetupError, match=f"Seat 1: .*({cause})") as caught:
        score_round([[], table], ["", hand])
    assert br.say(caught.value, names=["Ola", "Jan"]).startswith("Jan: ")


def test_two_players_cannot_both_go_out():
    with pytest.raises(br.SetupError, match="Only one"):
        score_round([FULL, FULL], ["", ""])


def test_results_must_be_the_rounds_of_one_game():
    first = score_round([["venus"], []], ["", ""])
    with pytest.raises(br.SetupError, match="earlier="):
        standings([first, first])
    with pytest.raises(br.SetupError, match="over"):
        score_round([[], []], ["", ""], earlier=[first], rules=Rules(planets_to_win=1))
