from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardrules as br
from boardrules import bots, planetaire, testing


@given(st.sampled_from(["planetaire", "rakieta"]).flatmap(testing.states), st.integers(0, 9))
def test_a_hint_is_the_greedy_bots_move_with_a_reason_in_each_language(state, seed):
    for seat in br.to_move(state)[:2]:
        view = br.observe(state, seat)
        hint = bots.hint(view, seed=seed)
        assert hint.move == bots.get(state.game, "greedy")(view, br.legal_moves(view), Random(seed))
        assert br.say(hint.reason) in br.say(hint)
        assert br.say(hint.reason, locale="pl") != br.say(hint.reason)


def test_the_reason_is_the_one_that_decided():
    def reason(**more):
        return br.say(bots.hint(br.observe(planetaire.position(**more), 0)).reason)

    assert "top discard is of more use" in reason(hands=["titan rhea dione", ""], discards="saturn")
    assert "another turn" in reason(hands=["reverse io", ""], phase="play")


def test_there_is_none_out_of_turn_and_a_state_is_refused():
    state = planetaire.new_game(2, seed=0)
    assert bots.hint(br.observe(state, 1)) is None
    with pytest.raises(br.SetupError, match="view"):
        bots.hint(state)
