"""The library's central promises, as Hypothesis properties over games that are really played."""

import pickle
from collections import Counter

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import boardrules as br
from boardrules import planetaire, rakieta, testing
from tests.properties.search import first, last_state, rounds, viewers, with_other_secrets

both_games = pytest.mark.parametrize("game", ["planetaire", "rakieta"])


@given(rounds())
def test_a_rakieta_round_scores_0_to_5(sheets_and_verdict):
    assert set(rakieta.score_round(*sheets_and_verdict).points) <= {0, 1, 2, 3, 4, 5}


@given(testing.records("planetaire", rules=planetaire.Rules(), out_of_turn=True))
def test_planetaires_92_cards_are_conserved(record):
    deck = Counter({card.id: card.copies for card in planetaire.CARDS})
    assert deck.total() == 92
    for state in br.replay(record):
        saved = br.to_data(state)["data"]
        piles = [saved["stock"], saved["discards"], saved["phantom"], saved["removed"]]
        laid = [card.id for table in br.observe(state, None).tables for card in table.cards]
        assert Counter(sum(piles + saved["hands"], laid)) == deck


@given(testing.states("planetaire", players=st.integers(2, 4), phase="deal"))
def test_a_set_hand_counts_against_its_owner(state):
    result = br.scoresheet(state)[-1]
    for seat in range(len(result.points)):
        held = sum(card.value for card in br.observe(state, seat).hand)
        lost = [line.points for line in result.lines if (line.seat, line.reason) == (seat, "set")]
        assert sum(lost) == (0 if seat == result.went_out else -held)


def test_a_planetaire_score_can_be_negative():
    games = testing.records("planetaire", players=2, rules=planetaire.Rules())
    assert first(games, lambda record: min(br.score(last_state(record))) < 0)


@both_games
@given(data=st.data())
def test_apply_changes_nothing(game, data):
    state = data.draw(testing.states(game, where=br.to_move, out_of_turn=True))
    seat = data.draw(st.sampled_from(br.to_move(state)))
    original = pickle.loads(pickle.dumps(state))
    move = data.draw(testing.legal_moves(game, state, seat))
    after = br.apply(state, move, seat)
    with pytest.raises(br.IllegalMove):
        br.apply(state, data.draw(testing.illegal_moves(game, state, seat)), seat)
    assert state == original
    assert br.apply(original, move, seat) == after == br.step(state, move, seat)[0]


@both_games
@given(data=st.data())
def test_every_listed_move_is_accepted(game, data):
    state = data.draw(testing.states(game, where=br.to_move, out_of_turn=True))
    seat = data.draw(st.sampled_from(br.to_move(state)))
    for move in br.legal_moves(state, seat):
        state.game.check_state(br.apply(state, move, seat))


FORFEITS = testing.states("planetaire", players=3, rules=planetaire.Rules(), phase="forfeit")


@given(testing.states("planetaire") | FORFEITS, st.data(), testing.seeds())
def test_a_planetaire_view_holds_no_secret(state, data, seed):
    viewer = data.draw(st.sampled_from(viewers(state)))
    twin = with_other_secrets(state, viewer, seed)
    assume(twin != state)
    assert br.observe(twin, viewer) == br.observe(state, viewer)


@given(testing.states("rakieta", phase="write"), st.data(), testing.answers())
def test_a_rakieta_view_holds_no_secret(state, data, answer):
    writer = data.draw(st.sampled_from(br.to_move(state)))
    write = rakieta.Write(data.draw(st.sampled_from(rakieta.Field)), answer)
    after, events = br.step(state, write, writer)
    for seat in set(viewers(state)) - {writer}:
        assert br.observe(after, seat) == br.observe(state, seat)
        assert not any(event.seen_by(seat) for event in events)
