"""What holds in both games, for any players and rules."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import run_state_machine_as_test

import boardrules as br
from boardrules import testing
from tests.properties.search import last_state, steps, viewers

pytestmark = pytest.mark.parametrize("game", ["planetaire", "rakieta"])


@given(data=st.data())
def test_every_game_ends_and_has_a_move_until_then(game, data):
    record = data.draw(testing.records(game, finished=True, out_of_turn=True))
    *live, last = br.replay(record)
    for state in live:
        assert br.legal_moves(state)
        assert (br.outcome(state), br.winners(state)) == (None, ())
    assert (br.to_move(last), br.legal_moves(last)) == ((), ())
    assert br.outcome(last).winners == br.winners(last)
    assert br.why_illegal(last, data.draw(testing.moves(game))).code == "game_over"


@given(data=st.data())
def test_a_move_that_is_not_listed_is_refused_alike_by_the_state_and_the_view(game, data):
    state = data.draw(testing.states(game, where=br.to_move))
    seat = data.draw(st.sampled_from(br.to_move(state)))
    view = br.observe(state, seat)
    for move in data.draw(st.lists(testing.illegal_moves(game, state, seat), min_size=5)):
        with pytest.raises(br.IllegalMove) as refusal:
            br.apply(state, move, seat)
        assert str(br.why_illegal(view, move)) == str(refusal.value)


@given(data=st.data())
def test_the_text_of_any_well_formed_move_round_trips(game, data):
    for move in data.draw(st.lists(testing.moves(game), min_size=5)):
        if "\ud83d" not in str(move):  # half an emoji is not text
            assert br.get_game(game).parse_move(str(move)) == move


@given(data=st.data())
def test_a_record_survives_as_text_and_the_global_generator_changes_nothing(game, data):
    record = data.draw(testing.records(game, out_of_turn=True))
    state = br.from_json(br.to_json(record.start), type(record.start))
    for seat, move in record.moves:
        random.random()
        state = br.apply(state, state.game.parse_move(str(move)), seat)
    generator = random.getstate()
    assert state == last_state(record)
    assert random.getstate() == generator


@given(data=st.data())
def test_only_an_event_that_says_so_tells_the_mover_anything(game, data):
    record = data.draw(testing.records(game, out_of_turn=True))
    for before, seat, move, after, events in list(steps(record))[-12:]:
        is_seated = seat < len(br.score(before))
        if is_seated and not any(event.reveals_hidden for event in events):
            twin = br.resample(br.observe(before, seat), seed=0)
            assert br.observe(br.apply(twin, move, seat), seat) == br.observe(after, seat)


@given(data=st.data(), seed=testing.seeds(), late=st.integers(0, 3))
def test_a_resample_is_valid_and_has_the_same_view_and_moves(game, data, seed, late):
    state = data.draw(testing.states(game, late=late == 3, out_of_turn=True))
    for seat in viewers(state):
        view = br.observe(state, seat)
        twin = br.resample(view, seed=seed)
        state.game.check_state(twin)
        assert br.observe(twin, seat) == view
        assert br.legal_moves(twin, seat) == br.legal_moves(state, seat) == br.legal_moves(view)
        assert br.is_over(twin) or br.legal_moves(twin)
    assert br.resample(br.from_json(br.to_json(view), type(view)), seed=seed) == twin


def test_the_machine_finds_no_fault(game):
    machine = type("Machine", (testing.GameMachine,), {"game": game, "out_of_turn": True})
    # One run of the machine is many examples' work.
    runs = settings(max_examples=settings().max_examples // 5, stateful_step_count=20)
    run_state_machine_as_test(machine, settings=runs)
