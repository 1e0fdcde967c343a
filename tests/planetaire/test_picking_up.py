"""Step 2 of a turn: swapping suites and winning wilds back."""

from boardrules.planetaire import position
from tests.planetaire.helpers import NINE_CARDS, hand, ids, laying, listed, play, refusal, table

JUPITER = "jupiter io europa wild-dactyl wild-chiron"


def next_own_turn(state):
    """Seat 0 discards a Reverse that it holds, and draws."""
    return play(state, "discard reverse", "draw")


def test_a_suite_already_in_the_zone_goes_back_to_the_hand():
    state = play(laying("venus", ["mars phobos wild-dactyl", "pluto charon"]), "suite venus: venus")
    assert hand(state) == "mars phobos wild-dactyl"
    assert ids(table(state).cards) == "venus pluto charon"


def test_a_suite_may_be_swapped_for_another_of_the_same_planet():
    state = play(laying("planet-x", ["venus"]), "suite venus: planet-x")
    assert (hand(state), ids(table(state).cards)) == ("venus", "planet-x")


def test_the_new_suite_is_made_only_of_cards_in_hand():
    state = laying("earth", ["mars phobos wild-dactyl"])
    assert refusal(state, "suite earth: earth wild-dactyl") == "not_in_hand"


def test_cards_picked_up_can_be_laid_elsewhere_at_once():
    state = laying("venus pluto", ["mars wild-dactyl wild-chiron"])
    state = play(state, "suite venus: venus", "suite pluto: pluto wild-chiron", "lay wild-dactyl")
    assert hand(state) == "mars"


def test_swapping_a_large_suite_for_a_small_one_can_leave_more_than_10_cards():
    state = play(laying(f"{NINE_CARDS} pluto charon", [JUPITER]), "suite pluto: pluto charon")
    assert len(hand(state).split()) == 14


def test_planet_x_is_replaced_by_the_planet_that_it_stands_for():
    state = laying("venus mars phobos planet-x wild-dactyl", ["mars: planet-x phobos deimos"])
    assert listed(state, "replace") == ["replace inner planet-x with mars"]
    for card in ("venus", "phobos", "planet-x", "wild-dactyl"):
        assert refusal(state, f"replace inner planet-x with {card}") == "bad_replacement"
    state = play(state, "replace inner planet-x with mars")
    assert ids(table(state).inner.cards) == "mars phobos deimos"
    assert hand(state) == "venus phobos planet-x planet-x wild-dactyl"


def test_a_moon_wild_is_replaced_by_any_moon_that_the_suite_lacks():
    state = laying("luna io ganymede callisto", [JUPITER])
    assert listed(state, "replace") == [
        f"replace outer {wild} with {moon}"
        for wild in ("wild-dactyl", "wild-chiron")
        for moon in ("ganymede", "callisto")
    ]
    for card in ("io", "luna"):
        assert refusal(state, f"replace outer wild-dactyl with {card}") == "bad_replacement"
    state = play(state, "replace outer wild-chiron with callisto")
    assert ids(table(state).outer.cards) == "jupiter io europa callisto wild-dactyl"
    assert hand(state) == "luna io ganymede wild-chiron"


def test_a_moon_wild_is_replaced_by_one_with_another_id():
    state = laying("wild-dactyl wild-phoebe", ["earth wild-dactyl"])
    assert refusal(state, "replace inner wild-dactyl with wild-dactyl") == "bad_replacement"
    state = play(state, "replace inner wild-dactyl with wild-phoebe")
    assert ids(table(state).cards) == "earth wild-phoebe"
    assert hand(state) == "wild-dactyl wild-dactyl"


def test_several_wilds_of_one_suite_can_be_replaced_in_a_turn():
    state = play(
        laying("mars phobos deimos", ["mars: planet-x wild-dactyl wild-dactyl"]),
        "replace inner wild-dactyl with deimos",
        "replace inner planet-x with mars",
        "replace inner wild-dactyl with phobos",
    )
    assert hand(state) == "planet-x wild-dactyl wild-dactyl"


def test_take_picks_up_a_wild_from_a_row_and_nothing_replaces_it():
    state = laying("", ["ceres wild-dactyl halley wild-chiron"])
    assert listed(state, "take") == ["take wild-dactyl", "take wild-chiron"]
    state = play(state, "take wild-chiron")
    assert (hand(state), ids(table(state).cards)) == ("wild-chiron", "ceres wild-dactyl halley")


def test_take_makes_room_in_a_full_row():
    state = play(laying("vesta", ["wild-dactyl wild-dactyl"]), "take wild-dactyl", "lay vesta")
    assert ids(table(state).asteroids) == "vesta wild-dactyl"


def test_take_reaches_neither_real_cards_nor_into_suites():
    state = laying("", ["earth: planet-x wild-dactyl", "ceres"])
    assert refusal(state, "take ceres") == refusal(state, "take earth") == "not_a_wild"
    assert refusal(state, "take wild-dactyl") == refusal(state, "take planet-x") == "not_on_table"


def test_players_pick_up_from_their_own_table_only():
    state = position(["luna", ""], tables=[[], ["earth wild-dactyl", "wild-chiron"]], phase="play")
    assert refusal(state, "take wild-chiron") == "not_on_table"
    assert refusal(state, "replace inner wild-dactyl with luna") == "no_suite"


def test_a_suite_laid_this_turn_cannot_be_swapped_or_have_a_wild_replaced():
    state = play(laying("venus earth luna wild-dactyl reverse"), "suite earth: earth wild-dactyl")
    changes = ["suite venus: venus", "replace inner wild-dactyl with luna"]
    assert [refusal(state, change) for change in changes] == ["suite_just_laid"] * 2
    assert set(changes) <= set(listed(next_own_turn(state)))


def test_a_suite_laid_this_turn_locks_only_its_own_zone():
    state = laying("mercury pluto pluto charon planet-x")
    assert listed(play(state, "suite mercury: mercury"), "suite") == [
        "suite pluto: pluto charon",
        "suite pluto: planet-x charon",
    ]
    assert listed(play(state, "suite pluto: pluto charon"), "suite") == [
        "suite mercury: mercury",
        "suite mercury: planet-x",
        "suite venus: planet-x",
    ]


def test_a_wild_laid_this_turn_cannot_be_taken():
    for wild in ("wild-dactyl", "wild-chiron"):
        state = play(laying(f"{wild} reverse"), f"lay {wild}")
        assert refusal(state, f"take {wild}") == "wild_just_laid"
        assert listed(next_own_turn(state), "take") == [f"take {wild}"]


def test_a_wild_put_in_a_suite_this_turn_cannot_be_replaced():
    state = laying("charon wild-phoebe reverse", ["pluto wild-dactyl"])
    state = play(state, "replace outer wild-dactyl with wild-phoebe")
    assert refusal(state, "replace outer wild-phoebe with charon") == "wild_just_laid"
    assert "replace outer wild-phoebe with charon" in listed(next_own_turn(state))


def test_an_older_copy_beside_a_wild_just_laid_can_be_taken():
    state = play(laying("wild-chiron", ["wild-chiron"]), "lay wild-chiron", "take wild-chiron")
    assert refusal(state, "take wild-chiron") == "wild_just_laid"


def test_an_older_copy_beside_a_wild_just_put_in_can_be_replaced():
    state = play(
        laying("phobos deimos wild-dactyl", ["mars wild-dactyl wild-chiron"]),
        "replace inner wild-chiron with wild-dactyl",
        "replace inner wild-dactyl with phobos",
    )
    assert refusal(state, "replace inner wild-dactyl with deimos") == "wild_just_laid"


def test_a_wild_taken_and_laid_again_stays():
    state = play(laying("", ["wild-chiron"]), "take wild-chiron", "lay wild-chiron")
    assert refusal(state, "take wild-chiron") == "wild_just_laid"


def test_a_suite_from_an_earlier_turn_can_be_swapped_even_after_a_replace_in_it():
    state = play(
        laying("venus earth wild-phoebe", ["earth: planet-x wild-dactyl"]),
        "replace inner planet-x with earth",
        "replace inner wild-dactyl with wild-phoebe",
        "suite venus: venus",
    )
    assert hand(state) == "earth planet-x wild-dactyl wild-phoebe"
