"""`find_rules` finds broken rules, and leaves no change in them that is not needed."""

from random import Random

import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.planetaire import Rules
from boardrules.simulation import find_rules, playtest
from boardrules.simulation._search import _choices, _Draws, _shrunk
from tests.simulation import lottery


def test_it_finds_the_two_cards_without_which_no_tour_is_complete():
    vary = ["copies.pluto", "copies.planet-x", "copies.io", "moon_debt"]
    found = find_rules("planetaire", 2, "unwinnable", vary=vary)
    assert found == Rules(copies={"pluto": 0, "planet-x": 0})


def test_it_presses_on_to_a_first_seat_that_needs_several_changes_at_once():
    vary = ["planets_to_win", "asteroids", "comets", "copies.planet-x"]
    found = find_rules("planetaire", 4, "seat_advantage", vary=vary)
    again = playtest("planetaire", 4, rules=found, seed=9, workers=1)
    assert again.metrics["first_seat_advantage"].mean > 0.1
    assert found.planets_to_win <= 2


def test_it_takes_any_test_of_a_playtest_and_repeats():
    def is_fixed(found):
        return found.metrics["first_seat_advantage"].mean > 0.3

    found = find_rules(lottery.GAME, 2, is_fixed, seed=3)
    assert (found.first_wins > 50, found.highest_wins) == (True, 50)
    assert found == find_rules(lottery.GAME, 2, is_fixed, seed=3)


def test_defaults_that_qualify_are_the_answer_and_nothing_is_none():
    assert find_rules(lottery.GAME, 2, lambda found: True) == lottery.Rules()
    assert find_rules("planetaire", 2, "dead_card", vary=["moon_debt", "teams"]) is None


def test_a_find_that_fresh_deals_do_not_confirm_is_dropped():
    seeds = []

    def only_once(found):
        seeds.append(found.seed)
        return len(seeds) == 2

    assert find_rules(lottery.GAME, 2, only_once, tries=3) is None
    assert len(set(seeds)) == len(seeds) > 2


def test_shrinking_goes_on_until_no_single_change_can_go():
    def holds(changes):  # b is needed only for as long as c is there
        return "a" in changes and ("b" in changes or "c" not in changes)

    assert _shrunk(dict.fromkeys("abcdefg", 1), holds, 1) == {"a": 1}


def test_the_draws_reach_many_cards_and_leave_the_caps():
    game = planetaire.State.game
    draws = list(_Draws(game, _choices(game, None), Random(0)).different(100))
    assert max(sum("." in name for name in changes) for changes in draws) > 30
    changed = {name.partition(".")[0] for changes in draws for name in changes}
    assert set(Rules.__annotations__) - changed == {"max_turns", "max_rounds"}
    assert "language" in _choices(rakieta.State.game, None)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"where": "stall"}, "one of unwinnable, stalls"),
        ({"players": 9}, "players must be"),
        ({"vary": "copies"}, "vary must be a list"),
        ({"vary": ["handsize"]}, 'Did you mean "hand_size"'),
        ({"vary": ["copies.vulcan"]}, "cannot make up values"),
        ({"tries": 0}, "tries must be"),
        ({"seed": -1}, "seed must be"),
    ],
)
def test_a_bad_argument_is_named(arguments, words):
    with pytest.raises(br.SetupError, match=words):
        find_rules(**{"game": "planetaire", "players": 2, "where": "stalls"} | arguments)
