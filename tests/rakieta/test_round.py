"""Choosing, writing and confronting, and the moves listed at each step."""

from itertools import permutations

import pytest

import boardrules as br
from boardrules import rakieta
from tests.rakieta.helpers import (
    PETS,
    card_of,
    choosing,
    deck,
    handed_in,
    listed,
    play,
    play_round,
    public,
    refusal,
    writing,
)

HIT_FOR_SEAT_0 = ("- - - a", "a", "")


def sheet(state, seat=0):
    return rakieta.observe(state, seat).sheet


def test_seat_r_mod_n_leads_round_r():
    state = choosing(3)
    for number, leader in enumerate([0, 1, 2, 0, 1]):
        view = public(state)
        assert (view.round, view.leader, view.to_move) == (number, leader, (leader,))
        state = handed_in(state, "", "", "")
        assert (public(state).phase, rakieta.to_move(state)) == ("confront", (leader,))
        state = play(state, "confront")
        assert rakieta.scoresheet(state)[-1].leader == leader
    assert (public(state).round, public(state).phase, rakieta.to_move(state)) == (4, "over", ())


def test_the_leader_chooses_one_of_the_cards_two_categories():
    state = choosing()
    assert (listed(state), listed(state, 1)) == (["choose 1", "choose 2"], [])
    chosen = tuple(public(play(state, move)).category for move in listed(state))
    assert chosen == card_of(state).categories


def test_everyone_writes_at_once():
    state = writing(3)
    assert (public(state).phase, rakieta.to_move(state)) == ("write", (0, 1, 2))
    assert rakieta.to_move(play(state, "write 1 kot", seat=2)) == (0, 1, 2)


def test_fields_are_set_in_any_order_as_often_as_the_player_likes():
    state = play(writing(), "write rocket hot dog", "write 3 a", "write 1 b", "write 3 c", seat=1)
    assert sheet(state, 1) == ("b", "", "c", "hot dog")
    assert sheet(state, 0) == sheet(state, 2) == ("", "", "", "")


def test_a_write_with_no_text_clears_its_field():
    assert play(writing(), "write 2 kot", "write 2") == writing()


def test_done_hands_the_sheet_in_for_good_blanks_and_all():
    state = play(writing(), "write 2 kot", "done", seat=1)
    assert (rakieta.to_move(state), sheet(state, 1)) == ((0, 2), ("", "kot", "", ""))
    assert refusal(state, "write 1 pies", 1) == refusal(state, "done", 1) == "not_your_turn"
    assert listed(state, 1) == []


def test_a_seat_left_out_is_the_first_that_is_still_writing():
    state = rakieta.apply(play(writing(), "done", seat=0), rakieta.Write(1, "kot"))
    assert sheet(state, 1)[0] == "kot"


def test_the_order_in_which_players_move_changes_nothing():
    endings = set()
    for order in permutations(range(3)):
        state = writing()
        for text in ("write 1 kot {}", "done"):
            for seat in order:
                state = play(state, text.format(seat), seat=seat)
        endings.add(state)
    assert len(endings) == 1


def test_an_answer_is_kept_as_typed_less_outer_white_space():
    state = rakieta.apply(writing(), rakieta.Write(1, " \t„Hot  DOG”!\n"), 0)
    assert sheet(state)[0] == "„Hot  DOG”!"


@pytest.mark.parametrize("text", ["write 1 zebra", "write 2 kot", "write 1", "leave", "resign"])
def test_with_no_seat_a_move_that_is_not_listed_is_refused_if_several_could_play_it(text):
    assert refusal(writing(), text) == "seat_needed"


def test_the_default_seat_plays_what_is_listed_and_what_only_it_could():
    state = rakieta.apply(writing(2), rakieta.Write(1, "kot"))
    assert refusal(state, "write 2 kot") == "seat_needed"
    state = rakieta.apply(rakieta.apply(state, rakieta.Done()), rakieta.Write(3, "zebra"))
    assert rakieta.observe(state, 1).sheet == ("", "", "zebra", "")


def test_an_answer_has_up_to_100_characters():
    assert sheet(play(writing(), f"write 1  {'🚀' * 100} "))[0] == "🚀" * 100
    assert refusal(writing(), f"write 1 {'a' * 101}") == "answer_too_long"


def test_an_answer_is_one_line():
    for line_break in "\n\r\v\f\x85\u2028\u2029":
        assert refusal(writing(), f"write 1 a{line_break}b") == "answer_not_one_line"


def test_the_samples_are_listed_for_the_first_blank_field_with_done():
    assert listed(writing()) == [*(f"write 1 {pet}" for pet in PETS), "done"]
    state = play(writing(), "write 1 słoń", "write 3 żaba", seat=1)
    assert listed(state, 1) == [*(f"write 2 {pet}" for pet in PETS), "done"]
    assert listed(state, 0) == listed(writing())


def test_a_sample_whose_spelling_is_on_the_sheet_is_not_listed():
    state = play(writing(), "write 1 KOT!", "write 2 chomik", "write rocket rybka")
    assert listed(state) == ["write 3 pies", "write 3 papuga", "write 3 królik", "done"]


def test_a_field_with_no_spelling_is_still_blank():
    assert listed(play(writing(), "write 1 ?!")) == listed(writing())


def test_a_full_sheet_or_a_category_with_no_samples_lists_only_done():
    full = play(writing(), "write 1 a", "write 2 b", "write 3 c", "write rocket d")
    assert listed(full) == listed(writing(deck=deck(samples=()))) == ["done"]
    assert sheet(play(full, "write 1 e"))[0] == "e"


def test_the_one_confront_listed_is_the_judges():
    state = handed_in(choosing(2, language="pl"), "kot", "kotek")
    assert listed(state) == ['confront {"same": [["kot", "kotek"]]}']
    assert listed(state, 1) == []


def test_apply_never_consults_the_judge():
    state = handed_in(choosing(2, language="pl"), "kot samochód", "kotek auto")
    assert rakieta.score(play(state, "confront")) == (0, 0)
    assert rakieta.score(play(state, 'confront {"same": [["auto", "samochód"]]}')) == (1, 1)


def test_the_verdict_scores_the_round_and_starts_the_next_with_clean_sheets():
    first = choosing()
    state = play_round(first, *HIT_FOR_SEAT_0)
    (result,) = rakieta.scoresheet(state)
    assert (result.category, result.points) == (card_of(first).categories[0].name, (2, 0, 0))
    assert (public(state).phase, public(state).category) == ("choose", None)
    assert sheet(state) == ("", "", "", "")
    assert (rakieta.outcome(state), rakieta.winners(state)) == (None, ())


def test_scores_and_hits_add_up_over_the_rounds():
    state = play_round(play_round(choosing(), *HIT_FOR_SEAT_0), "b - - a", "a b", "- - - a")
    assert (rakieta.score(state), public(state).hits) == ((5, 1, 2), (2, 0, 1))


def test_the_most_points_after_the_last_round_wins_whatever_the_hits():
    state = play_round(choosing(4, rounds=1), "- - - a", "b c d", "a b c", "d")
    assert rakieta.score(state) == (2, 3, 2, 1)
    assert rakieta.outcome(state) == br.Outcome(winners=(1,), reason="last_round", capped=False)


def test_among_those_tied_the_most_hits_wins():
    state = play_round(choosing(rounds=1), "a b c", "b c", "- - - a")
    assert (rakieta.score(state), rakieta.winners(state)) == ((2, 2, 2), (2,))


def test_a_tie_in_both_shares_the_win():
    assert rakieta.winners(play_round(choosing(rounds=1), "a", "b", "a")) == (0, 2)
    assert rakieta.winners(play_round(choosing(rounds=1), "", "", "")) == (0, 1, 2)
