"""Each refusal's code, params and message, and the order of the checks."""

import pickle

import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.planetaire import Rules, parse_move, position, why_illegal
from tests.planetaire.helpers import laying, play, refusal
from tests.planetaire.refused import REFUSED

MOVES_BY_PHASE = {
    "forfeit": ["forfeit io"],
    "draw": ["draw", "draw discard"],
    "play": [
        "lay mars",
        "suite mars: io",
        "replace inner io with io",
        "take io",
        "discard io",
        "pass",
    ],
    "deal": ["deal"],
}


def ended(max_rounds):
    return play(laying("io", rules=Rules(max_turns=1, max_rounds=max_rounds)), "discard io")


def told(error):
    return error.code, error.params, str(error)


@pytest.mark.parametrize("example", REFUSED, ids=lambda example: example[2])
def test_a_refusal_names_its_rule_alike_to_apply_step_and_a_view(example):
    build, text, *expected = example
    state, move = build(), parse_move(text)
    for attempt in (planetaire.apply, planetaire.step):
        with pytest.raises(br.IllegalMove) as caught:
            attempt(state, move)
        assert [*told(caught.value)] == expected
    assert [*told(why_illegal(planetaire.observe(state, 0), move))] == expected
    assert [*told(pickle.loads(pickle.dumps(caught.value)))] == expected
    assert refusal(state, text) == expected[0]
    assert state == build()


def test_a_legal_move_has_no_reason_to_be_illegal():
    assert why_illegal(laying("io"), parse_move("discard io")) is None


def test_game_over_comes_first_whoever_asks():
    for seat in (0, 1, None):
        error = why_illegal(ended(1), parse_move("lay mars"), seat)
        assert (error.code, error.params) == ("game_over", {})


def test_not_your_turn_comes_before_wrong_phase_and_goes_for_spectators_too():
    state = position(["", ""], to_move=1)
    for seat in (0, None):
        error = why_illegal(state, parse_move("lay mars"), seat)
        assert (error.code, error.params) == ("not_your_turn", {"to_move": (1,)})
        assert planetaire.legal_moves(state, seat) == ()


def test_wrong_phase_comes_before_the_games_own_codes():
    states = {phase: position(["io", ""], phase=phase) for phase in ("forfeit", "draw", "play")}
    advice = set()
    for phase, state in {**states, "deal": ended(2)}.items():
        for own_phase, texts in MOVES_BY_PHASE.items():
            for text in texts if own_phase != phase else ():
                error = why_illegal(state, parse_move(text))
                assert (error.code, error.params["phase"]) == ("wrong_phase", phase)
                advice.add(str(error))
    assert len(advice) == len(MOVES_BY_PHASE)


def test_text_and_another_games_move_are_not_moves():
    for wrong in ("draw", None, rakieta.Done(), planetaire.Move()):
        error = why_illegal(position(["", ""]), wrong)
        assert (error.code, sorted(error.params)) == ("not_a_move", ["game", "given"])


def test_a_moves_shape_is_judged_before_the_hand_and_the_hand_before_the_table():
    state = play(laying("venus", ["ceres vesta"]), "suite venus: venus")
    assert refusal(state, "lay mars") == "not_layable"
    assert refusal(state, "lay ida") == "not_in_hand"
    assert refusal(state, "suite earth: earth") == "suite_too_short"
    assert refusal(state, "suite earth: earth luna") == "not_in_hand"


def test_a_suite_with_another_planets_card_or_two_of_its_own():
    state = laying("venus venus mercury planet-x")
    assert refusal(state, "suite venus: mercury") == "suite_wrong_card"
    for cards in ("", "venus venus", "venus planet-x"):
        assert refusal(state, f"suite venus: {cards}") == "suite_needs_planet"


def test_a_replacement_must_come_from_the_hand():
    state = laying("", ["earth wild-dactyl"])
    assert refusal(state, "replace inner wild-dactyl with luna") == "not_in_hand"


def test_a_bad_replacement_lists_all_that_would_do():
    state = laying("io", ["mars phobos wild-dactyl"])
    error = why_illegal(state, parse_move("replace inner wild-dactyl with io"))
    assert error.params["options"] == ("deimos", "wild-cruithne", "wild-chiron", "wild-phoebe")
