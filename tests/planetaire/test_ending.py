"""The end of the game, and the two caps."""

import pytest
from attrs import evolve

import boardrules as br
from boardrules import planetaire
from boardrules.planetaire import Rules, position
from tests.planetaire.helpers import (
    ALL_BUT_A_COMET,
    all_but,
    ids,
    laying,
    lines,
    listed,
    play,
    public,
    refusal,
    turn,
)

LAST_TURN = {"turn": 2, "rules": Rules(max_turns=3)}


def last_round(tours, scores, other_table=(), **more):
    """Seat 0 goes out for 68 points, or for 14 if it has toured Jupiter."""
    tables = [ALL_BUT_A_COMET, other_table, []]
    state = position(
        ["halley", "", ""], tables=tables, tours=tours, scores=scores, phase="play", **more
    )
    return play(state, "lay halley")


def grand_tour(*winners):
    return br.Outcome(winners=winners, reason="grand_tour", capped=False)


def test_the_game_ends_with_the_round_in_which_someone_has_toured_all_nine():
    state = last_round([all_but("mercury"), "", ""], [0, 0, 0])
    assert planetaire.is_over(state)
    assert planetaire.outcome(state) == public(state).outcome == grand_tour(0)
    assert (turn(state), listed(state), refusal(state, "deal")) == (("over",), [], "game_over")
    assert ids(public(state).tables[0].comets) == "halley encke"


def test_eight_planets_are_not_enough():
    state = last_round([all_but("mercury venus"), "", ""], [0, 0, 0])
    assert (planetaire.outcome(state), listed(state)) == (None, ["deal"])


def test_laying_the_ninth_planet_does_not_end_the_round():
    state = play(laying("venus io", tours=[all_but("venus"), ""]), "suite venus: venus")
    assert turn(play(state, "discard io")) == (1, "draw")


def test_a_set_player_can_finish_the_tour_and_wins_even_if_another_has_more_points():
    state = last_round(["", all_but("venus"), ""], [0, -50, 900], ["venus"])
    assert (planetaire.score(state), planetaire.winners(state)) == ((68, -30, 900), (1,))


def test_of_those_who_have_toured_all_nine_the_most_points_wins_and_equal_points_share():
    tours = [all_but("mercury"), all_but("venus"), ""]
    for start, winners in [(5, (1,)), (6, (0, 1)), (7, (0,))]:
        state = last_round(tours, [start, 0, 900], ["venus"])
        tie_break = "points" if len(winners) == 1 else None
        assert planetaire.outcome(state) == evolve(grand_tour(*winners), tie_break=tie_break)


def test_when_the_last_turn_ends_the_round_is_scored_with_everyone_set():
    state = play(laying("io mars", ["venus"], other="pluto", **LAST_TURN), "discard io")
    (result,) = planetaire.scoresheet(state)
    assert (result.went_out, result.capped, turn(state)) == (None, True, (0, "deal"))
    assert lines(state) == [
        (0, "new_suite", "venus", 20),
        (0, "set", "mars", -4),
        (1, "set", "pluto", -9),
    ]


def test_extra_turns_and_passes_count_towards_max_turns():
    state = position(["reverse io", ""], phase="play", rules=Rules(max_turns=2))
    assert turn(play(state, "discard reverse", "draw", "discard io")) == (0, "deal")
    assert turn(play(laying("", **LAST_TURN), "pass")) == (0, "deal")


def test_the_cards_discarded_in_the_last_turn_have_no_further_effect():
    for action in ("reverse", "lose-moon"):
        state = play(laying(action, other="io", **LAST_TURN), f"discard {action}")
        assert (turn(state), public(state).direction) == ((0, "deal"), 1)
        assert planetaire.score(state) == (0, -1)


def test_going_out_in_the_last_turn_is_no_cap():
    state = play(laying("halley", ALL_BUT_A_COMET, **LAST_TURN), "lay halley")
    assert not planetaire.scoresheet(state)[-1].capped


def test_a_tour_finished_in_a_capped_round_is_a_true_finish():
    state = laying("io", ["venus"], tours=[all_but("venus"), ""], **LAST_TURN)
    assert planetaire.outcome(play(state, "discard io")) == grand_tour(0)


def test_after_max_rounds_the_most_planets_wins_then_the_most_points():
    cases = [
        (["", "mars earth venus", ""], [0, -9, 900], (1,)),
        (["", "mars earth", ""], [0, 67, 900], (0,)),
        (["", "mars earth", ""], [0, 68, 900], (0, 1)),
    ]
    for tours, scores, winners in cases:
        state = last_round(tours, scores, rules=Rules(max_rounds=2))
        outcome = br.Outcome(winners=winners, reason="max_rounds", capped=True)
        assert evolve(planetaire.outcome(state), tie_break=None) == outcome
        assert not planetaire.is_over(last_round(tours, scores, rules=Rules(max_rounds=3)))


def test_two_players_have_a_winner_after_max_rounds():
    state = laying("halley", ALL_BUT_A_COMET, rules=Rules(max_rounds=1))
    assert planetaire.winners(play(state, "lay halley")) == (0,)


def test_a_tour_finished_in_the_last_round_is_a_true_finish():
    tours = [all_but("mercury"), "", ""]
    state = last_round(tours, [0, 0, 0], rules=Rules(max_rounds=2))
    assert planetaire.outcome(state) == grand_tour(0)


@pytest.mark.parametrize(
    ("winners", "tie_break", "words"),
    [
        ((), None, "The round limit is reached before the Tour is complete: no one wins."),
        (
            (1,),
            "points",
            "The round limit is reached with the longest Tours level on planets, "
            "and points decide between them: Seat 1 wins.",
        ),
    ],
)
def test_the_round_limit_in_words(winners, tie_break, words):
    ending = br.Outcome(winners=winners, reason="max_rounds", capped=True, tie_break=tie_break)
    assert br.say(ending) == words
