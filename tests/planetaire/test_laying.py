"""Step 2 of a turn: putting cards down, and going out."""

import pytest

from boardrules import planetaire
from tests.planetaire.helpers import (
    ALL_BUT_A_COMET,
    hand,
    ids,
    laying,
    listed,
    play,
    public,
    refusal,
    table,
    turn,
)


def test_asteroids_and_comets_go_to_their_own_rows():
    state = play(laying("ceres vesta halley io"), "lay vesta", "lay halley", "lay ceres")
    assert (ids(table(state).asteroids), ids(table(state).comets)) == ("ceres vesta", "halley")
    assert (hand(state), turn(state)) == ("io", (0, "play"))


def test_a_moon_wild_is_laid_as_the_one_that_it_can_be():
    wilds = "wild-dactyl wild-cruithne wild-chiron wild-phoebe"
    laid = table(play(laying(wilds), *(f"lay {wild}" for wild in wilds.split())))
    assert ids(laid.asteroids) == "wild-dactyl wild-cruithne"
    assert ids(laid.comets) == "wild-chiron wild-phoebe"


def test_a_row_holds_two_cards():
    own = "ida encke wild-dactyl wild-chiron"
    asteroids, comets = "ceres vesta", "halley wild-phoebe"
    assert listed(laying(own, [asteroids]), "lay") == ["lay encke", "lay wild-chiron"]
    assert listed(laying(own, [comets]), "lay") == ["lay ida", "lay wild-dactyl"]
    for card in own.split():
        assert refusal(laying(own, [asteroids, comets]), f"lay {card}") == "row_full"


def test_nothing_else_is_laid_by_itself():
    own = "venus io planet-x reverse"
    for card in own.split():
        assert refusal(laying(own), f"lay {card}") == "not_layable"


def test_a_suite_is_a_planet_with_one_card_for_each_of_its_moons():
    for planet, moons in planetaire.SUITES.items():
        whole = ids([planet, *moons])
        state = play(laying(f"{whole} ceres"), f"suite {planet}: {whole}")
        suite = getattr(table(state), planet.zone)
        assert (suite.planet, ids(suite.cards), hand(state)) == (planet, whole, "ceres")
        assert table(state).suites == (suite,)


def test_mercury_and_venus_are_suites_alone():
    state = laying("mercury venus earth wild-dactyl")
    expected = ["suite mercury: mercury", "suite venus: venus", "suite earth: earth wild-dactyl"]
    assert listed(state, "suite") == expected
    assert refusal(state, "suite venus: venus wild-dactyl") == "suite_too_long"


def test_a_suite_is_laid_whole_or_not_at_all():
    state = laying("jupiter io europa ganymede")
    assert refusal(state, "suite jupiter: jupiter io europa ganymede") == "suite_too_short"
    assert refusal(state, "suite jupiter: jupiter") == "suite_too_short"


def test_no_moon_twice():
    state = laying("mars phobos phobos")
    assert refusal(state, "suite mars: mars phobos phobos") == "suite_repeats_moon"
    assert listed(state, "suite") == []


def test_any_number_of_wilds_even_all():
    cards = "planet-x wild-dactyl wild-dactyl wild-chiron wild-phoebe"
    suite = table(play(laying(cards), f"suite neptune: {cards}")).outer
    assert (suite.planet.id, ids(suite.cards)) == ("neptune", cards)


def test_the_player_names_the_planet_that_planet_x_stands_for():
    state = laying("planet-x wild-chiron")
    assert listed(state, "suite") == [
        "suite mercury: planet-x",
        "suite venus: planet-x",
        "suite earth: planet-x wild-chiron",
        "suite pluto: planet-x wild-chiron",
    ]
    assert table(play(state, "suite earth: planet-x wild-chiron")).inner.planet.id == "earth"
    assert table(play(state, "suite pluto: planet-x wild-chiron")).outer.planet.id == "pluto"


def test_planet_x_is_no_moon_and_a_moon_wild_no_planet():
    state = laying("earth planet-x luna wild-dactyl")
    assert refusal(state, "suite earth: earth planet-x") == "suite_needs_planet"
    assert refusal(state, "suite earth: wild-dactyl luna") == "suite_needs_planet"


def test_moon_wilds_stand_together_so_each_multiset_is_listed_once():
    state = laying("mars mars phobos phobos deimos wild-dactyl wild-dactyl")
    assert listed(state, "suite") == [
        "suite mars: mars phobos deimos",
        "suite mars: mars phobos wild-dactyl",
        "suite mars: mars deimos wild-dactyl",
        "suite mars: mars wild-dactyl wild-dactyl",
    ]


def test_a_planet_already_toured_may_be_laid_again():
    state = play(laying("venus io", tours=["venus", ""]), "suite venus: venus")
    assert table(state).inner.planet.id == "venus"


def test_moves_are_listed_as_suites_lays_replacements_pick_ups_and_discards():
    state = laying("venus luna charon ceres lose-moon", ["pluto wild-phoebe", "wild-chiron"])
    assert listed(state) == [
        "suite venus: venus",
        "lay ceres",
        "replace outer wild-phoebe with charon",
        "take wild-chiron",
        *(f"discard {card}" for card in hand(state).split()),
        "discard lose-moon with luna",
        "discard lose-moon with charon",
    ]


@pytest.mark.parametrize(
    ("laid", "move"),
    [
        (["pluto charon", "ceres vesta halley encke"], "suite venus: venus"),
        (["mercury", "ceres vesta halley encke"], "suite pluto: pluto charon"),
        (["mercury", "pluto charon", "ceres halley encke"], "lay wild-dactyl"),
        (ALL_BUT_A_COMET, "lay tempel"),
    ],
)
def test_the_move_that_fills_the_table_goes_out_with_no_discard(laid, move):
    before = laying("venus pluto charon tempel wild-dactyl", laid)
    assert turn(play(before, "discard venus")) == (1, "draw")
    state = play(before, move)
    (result,) = planetaire.scoresheet(state)
    assert (result.went_out, result.capped) == (0, False)
    assert (turn(state), public(state).discards) == ((0, "deal"), ())


def test_three_places_of_four_do_not_go_out():
    places = ["suite venus: venus", "suite pluto: pluto charon", "lay vesta", "lay encke"]
    start = laying("venus pluto charon vesta encke", ["ceres halley"])
    for left_out in places:
        assert turn(play(start, *(move for move in places if move != left_out))) == (0, "play")
