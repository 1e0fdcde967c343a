"""The house rules that `Rules` offers."""

import pickle

import pytest

import boardrules as br
from boardrules import planetaire
from boardrules.planetaire import Rules, new_game, position
from tests.planetaire.helpers import (
    ALL_BUT_A_COMET,
    hand,
    laying,
    lines,
    listed,
    play,
    public,
    refusal,
    table,
)


@pytest.mark.parametrize("bonus", [-1000, 25])
def test_the_bonus_is_the_went_out_lines_points(bonus):
    rules = Rules(going_out_bonus=bonus)
    state = play(laying("halley io", ALL_BUT_A_COMET, rules=rules), "lay halley")
    assert (0, "went_out", "io", bonus) in lines(state)
    assert br.score(state) == (10 + 54 + 4 + bonus, 0)


def test_solitaire_has_no_bonus():
    rules = Rules(going_out_bonus=25)
    state = position(["halley"], tables=[ALL_BUT_A_COMET], phase="play", rules=rules)
    assert br.score(play(state, "lay halley")) == (0,)


def test_a_longer_row_must_be_filled_to_go_out():
    state = play(laying("halley tempel ida", ALL_BUT_A_COMET, rules=Rules(comets=3)), "lay halley")
    assert public(state).phase == "play"
    assert refusal(state, "lay ida") == "row_full"
    assert br.scoresheet(play(state, "lay tempel"))[0].went_out == 0


def test_with_no_rows_two_suites_go_out():
    state = laying("venus ceres wild-chiron", ["pluto charon"], rules=Rules(asteroids=0, comets=0))
    assert listed(state, "lay") == []
    assert "no row of asteroids" in str(br.why_illegal(state, planetaire.Lay("ceres")))
    assert br.scoresheet(play(state, "suite venus: venus"))[0].went_out == 0


def test_of_those_with_enough_planets_the_most_points_wins():
    def winners(goal):
        state = position(
            ["halley", ""],
            tables=[ALL_BUT_A_COMET, ["pluto charon"]],
            tours=["venus earth", "mars uranus"],
            phase="play",
            rules=Rules(planets_to_win=goal),
        )
        return br.winners(play(state, "lay halley"))

    assert [winners(goal) for goal in (3, 4, 5)] == [(1,), (0,), ()]


def test_solitaire_is_won_with_that_many_planets():
    rules = Rules(planets_to_win=2)
    state = position(["halley"], tables=[ALL_BUT_A_COMET], phase="play", rules=rules)
    assert br.outcome(play(state, "lay halley")).reason == "grand_tour"


def test_the_deck_has_the_chosen_copies():
    rules = Rules(copies={"planet-x": 0, "io": 8})
    saved = br.to_data(new_game(2, seed=1, rules=rules))["data"]
    deck = [*saved["stock"], *saved["hands"][0], *saved["hands"][1]]
    assert (len(deck), deck.count("planet-x"), deck.count("io")) == (96, 0, 8)
    with pytest.raises(br.SetupError, match=r"Planet X|planet-x"):
        position(["planet-x", ""], rules=rules)


def test_a_suite_can_use_more_of_one_wild_than_the_box_has():
    state = laying("saturn" + " wild-chiron" * 4, rules=Rules(copies={"wild-chiron": 4}))
    view, encoder = br.observe(state, 0), state.game.encoder(2, public(state).rules)
    (suite,) = (move for move in br.legal_moves(state) if isinstance(move, planetaire.LaySuite))
    assert encoder.decode_move(encoder.encode_move(suite, view), view) == suite


def test_the_same_deck_gives_equal_rules_that_no_caller_can_change():
    given = {"IO": 3, "luna": 2}
    rules = Rules(copies=given)
    given["io"] = 0
    assert rules == Rules(copies={planetaire.card("io"): 3}) == pickle.loads(pickle.dumps(rules))
    assert {rules: 1}[br.from_json(br.to_json(rules), Rules)] == 1
    with pytest.raises(TypeError):
        rules.copies["io"] = 1


@pytest.mark.parametrize(
    ("copies", "cause"),
    [
        ({"marz": 1}, 'Did you mean "mars"'),
        ({"io": 9}, "from 0 to 8"),
        ({"io": 1, "IO": 3}, "twice"),
        (["io"], "maps ids"),
        ({card.id: 8 for card in planetaire.CARDS}, "at most 200"),
        ({card.id: 0 for card in planetaire.CARDS[9:]}, "too small"),
    ],
)
def test_an_impossible_deck_is_refused(copies, cause):
    with pytest.raises(br.SetupError, match=cause):
        new_game(2, seed=0, rules=Rules(copies=copies))


def stealing(own, **more):
    theirs = ["jupiter: planet-x io europa ganymede wild-dactyl", "wild-chiron"]
    rules = Rules(steal_wilds=True, **more)
    return position([own, "luna"], tables=[[], theirs], phase="play", rules=rules)


def test_a_stolen_wild_goes_to_the_mover_and_the_suite_stays_its_owners():
    state = play(
        stealing("callisto jupiter luna", max_turns=1),
        "replace outer wild-dactyl with callisto from 1",
        "replace outer planet-x with jupiter from 1",
        "take wild-chiron from 1",
    )
    assert hand(state) == "luna planet-x wild-dactyl wild-chiron"
    assert table(state, 1).comets == ()
    assert br.score(play(state, "discard luna")) == (-10, 54 - 1)


def test_a_wild_put_on_another_table_stays_until_the_turn_ends():
    swap = "replace outer wild-dactyl with wild-phoebe from 1"
    back = "replace outer wild-phoebe with wild-dactyl from 1"
    state = play(stealing("wild-phoebe reverse"), swap)
    assert refusal(state, back) == "wild_just_laid"
    assert back in listed(play(state, "discard reverse", "draw"))


def test_a_theft_is_told_with_the_owners_name():
    _, (event,) = br.step(stealing(""), planetaire.parse_move("take wild-chiron from 1"))
    assert "Jan" in br.say(event, names=["Ola", "Jan"])
    assert br.from_json(br.to_json(event), planetaire.Event) == event


def test_options_only_append_to_the_encoders_actions():
    view, game = br.observe(stealing(""), 0), planetaire.State.game
    usual = game.encoder(2, None)
    wider = game.encoder(2, Rules(steal_wilds=True, copies={"wild-chiron": 8}))
    assert wider.action_count > usual.action_count
    for index in range(usual.action_count):
        assert wider.decode_move(index, view) == usual.decode_move(index, view)


def test_a_players_own_wild_is_not_listed_as_a_steal():
    state = laying("", ["wild-chiron"], rules=Rules(steal_wilds=True))
    assert listed(state, "take") == ["take wild-chiron"]
