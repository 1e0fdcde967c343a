"""Rakieta's scoring, secrecy and freedom of order."""

from itertools import zip_longest

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardrules as br
from boardrules import rakieta as r
from boardrules import testing
from tests.properties.search import first, last_state, rounds
from tests.rakieta.helpers import choosing, public


@given(rounds(), testing.rules("rakieta"))
def test_the_options_set_the_most_that_a_round_can_give(round_, rules):
    result = r.score_round(*round_, rules=rules)
    most = 3 * rules.match_points + rules.rocket_points
    for points, answers in zip(result.points, result.answers, strict=True):
        assert 0 <= points == sum(answer.points for answer in answers) <= most


@pytest.mark.parametrize("points", range(6))
def test_each_score_is_reached(points):
    sheets = testing.sheets(players=2, words=st.sampled_from("abcd"))
    crowd = sheets.map(lambda pair: (*pair, ("d", "", "", ""), ("a", "b", "c", "d")))
    assert first(crowd, lambda each: points in r.score_round(each).points)


@given(rounds(), st.data())
def test_renaming_seats_permutes_the_scores(round_, data):
    sheets, verdict = round_
    order = data.draw(st.permutations(range(len(sheets))))
    result = r.score_round(sheets, verdict)
    renamed = r.score_round([sheets[seat] for seat in order], verdict)
    assert renamed.points == tuple(result.points[seat] for seat in order)
    assert renamed.hits == tuple(result.hits[seat] for seat in order)


def written(state, sheets, rng):
    """Everyone writes and hands in, interleaved by `rng`. No move is refused as stale."""
    plans = {}
    for seat, sheet in enumerate(sheets):
        writes = [*map(r.Write, r.Field, sheet)]
        plans[seat] = [r.Done(), *rng.sample(writes, len(writes))]
    while plans:
        seat = rng.choice(list(plans))
        state = br.apply(state, plans[seat].pop(), seat)
        plans = {seat: plan for seat, plan in plans.items() if plan}
    return state


@given(testing.sheets(), testing.seeds(), st.randoms(use_true_random=True))
def test_the_order_of_writing_changes_nothing(sheets, seed, rng):
    state = br.apply(r.new_game(len(sheets), seed=seed), r.Choose(1))
    one, other = written(state, sheets, rng), written(state, sheets, rng)
    assert one == other
    assert br.score(br.apply(one, r.Confront())) == r.score_round(sheets).points


@given(st.integers(2, 100), testing.rules("rakieta"), testing.seeds(), testing.seeds())
def test_the_first_state_shows_its_cards_to_the_leader_alone(players, rules, seed, other_seed):
    one, other = (r.new_game(players, seed=each, rules=rules) for each in (seed, other_seed))
    for seat in (None, 1, players - 1):
        assert br.observe(one, seat) == br.observe(other, seat)


def check_winners(state):
    view = br.observe(state, None)
    assert len(view.scoresheet) == view.rules.rounds
    by_seat = zip_longest(*(result.points for result in view.scoresheet), fillvalue=0)
    assert view.scores == tuple(map(sum, by_seat))
    top = [seat for seat, points in enumerate(view.scores) if points == max(view.scores)]
    most_hits = max(view.hits[seat] for seat in top)
    assert br.winners(state) == tuple(seat for seat in top if view.hits[seat] == most_hits)


@given(testing.records("rakieta", finished=True))
def test_points_and_then_hits_win(record):
    check_winners(last_state(record))


@pytest.mark.parametrize(("top_scorers", "winners"), [(1, 1), (2, 1), (2, 2)])
def test_steered_play_reaches_a_clear_win_a_tie_break_and_a_shared_win(top_scorers, winners):
    def is_reached(state):
        score = br.score(state)
        return (score.count(max(score)), len(br.winners(state))) == (top_scorers, winners)

    endings = testing.states("rakieta", players=3, rules=r.Rules(rounds=2), phase="over")
    check_winners(first(endings, is_reached))


def test_a_resample_never_guesses_an_answer_of_the_players_own():
    state = br.apply(br.apply(r.new_game(2, seed=0), r.Choose(1)), r.Write(1, "xyzzy"), 1)
    view = br.observe(state, 0)
    sheets = {br.observe(br.resample(view, seed=seed), 1).sheet for seed in range(30)}
    assert len(sheets) > 10
    assert not any("xyzzy" in sheet for sheet in sheets)


@given(st.lists(st.tuples(st.sampled_from(["leave", "join", "", ""]), st.integers(0, 5))))
def test_any_order_of_comings_and_goings_can_be_finished_saved_and_checked(deeds):
    start = state = choosing(3, rounds=3)
    moves, waiting = [], [*deeds]
    while not br.is_over(state):
        text, seat = waiting.pop() if waiting else ("", 0)
        if text:
            move, seat = (
                r.parse_move(text),
                min(seat, len(br.score(state)) - (text != "join")),
            )
        else:
            seat = br.to_move(state)[seat % len(br.to_move(state))]
            move = br.legal_moves(state, seat)[0]
        if not br.why_illegal(state, move, seat):
            earlier, state = br.scoresheet(state), br.apply(state, move, seat)
            moves.append((seat, move))
            assert br.scoresheet(state)[: len(earlier)] == earlier
            assert not {*br.to_move(state)} & {*public(state).absent}
    record = br.Record(start, moves)
    assert br.from_json(br.to_json(record), br.Record) == record
    testing.check_record(record)
