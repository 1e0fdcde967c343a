"""Players leave and join."""

import pytest

import boardrules as br
from boardrules import rakieta
from tests.rakieta.helpers import card_of, choosing, handed_in, play, public, refusal, writing


def test_the_next_seat_takes_over_the_lead_with_the_same_card():
    state = play(choosing(3), "leave", seat=1)
    after, events = br.step(state, rakieta.Leave(), 0)
    assert (public(after).leader, public(after).absent) == (2, (0, 1))
    assert card_of(after) == card_of(state)
    names = tuple(each.name for each in card_of(state).categories)
    passed = rakieta.LeadPassed(leader=2, categories=names, reveals_hidden=True)
    assert (events, br.to_move(after)) == ((rakieta.Left(seat=0), passed), (2,))
    assert (passed.seen_by(2).categories, passed.seen_by(1).categories) == (names, None)
    assert public(play(after, "join", seat=0)).leader == 2


def test_the_lead_passes_with_no_card_once_the_category_is_chosen():
    after, (_, passed) = br.step(play(writing(), "done", seat=0), rakieta.Leave(), 0)
    assert passed == rakieta.LeadPassed(leader=1, categories=None)
    assert br.to_move(after) == (1, 2)


def test_one_who_comes_back_between_sheets_is_present():
    assert public(play(choosing(), "leave", "join", seat=1)).absent == ()


def test_a_newcomer_has_no_points_and_no_hits():
    after, events = br.step(choosing(2), rakieta.Join(), 2)
    assert events == (rakieta.Joined(seat=2),)
    assert (public(after).scores, public(after).hits, public(after).absent) == (
        (0, 0, 0),
        (0, 0, 0),
        (),
    )


def test_a_leavers_sheet_counts_as_it_stands_and_is_blank_later():
    state = play(writing(2, rounds=2), "write 1 kot", "leave", seat=1)
    state = play(state, "write 1 kot", "done", "confront")
    assert (br.score(state), public(state).leader) == ((1, 1), 0)
    state = play(state, "choose 1", "write 1 kot", "done", "confront")
    assert br.winners(state) == (0, 1)


def test_the_last_writer_to_leave_opens_the_sheets():
    _, events = br.step(play(writing(2), "done"), rakieta.Leave(), 1)
    assert isinstance(events[-1], rakieta.SheetsOpened)


def test_one_who_comes_back_writes_on_the_sheet_as_it_stood():
    state = play(writing(), "write 1 kot", "leave", "join", seat=2)
    assert (br.to_move(state), br.observe(state, 2).sheet[0]) == ((0, 1, 2), "kot")


def test_a_newcomer_after_the_sheets_open_writes_from_the_next_round():
    state = play(handed_in(choosing(2), "kot", "kot"), "confront")
    state = play(handed_in(state, "a", "a"), "join", seat=2)
    assert br.to_move(state) == (1,)
    state = play(state, "confront")
    assert (br.score(state), public(state).leader) == ((2, 2, 0), 2)
    assert len(br.scoresheet(state)[0].points) == 2
    assert rakieta.standings(br.scoresheet(state)).scores == (2, 2, 0)


def test_they_are_never_listed_and_end_with_the_game():
    assert not {rakieta.Leave(), rakieta.Join()} & {*br.legal_moves(writing())}
    over = play(handed_in(choosing(2, rounds=1), "", ""), "confront")
    assert {refusal(over, "leave", 1), refusal(over, "join", 2)} == {"game_over"}
    with pytest.raises(br.SetupError, match="no seat 4"):
        br.apply(writing(3), rakieta.Join(), 4)


def test_not_your_turn_says_why():
    def why(state, seat):
        return br.why_illegal(state, rakieta.Done(), seat).params["why"]

    assert why(choosing(), 1) == "not_leader"
    assert why(play(writing(), "done", seat=1), 1) == "handed_in"
    assert why(play(writing(), "leave", seat=1), 1) == "absent"


def test_a_seat_that_comes_back_during_the_writing_is_no_longer_absent():
    state = play(writing(), "leave", "join", seat=1)
    assert (public(state).absent, public(state).to_move) == ((), (0, 1, 2))
