"""What `step` tells: each event, its sentence, who sees it, and whether it revealed anything."""

import attrs

from boardrules import rakieta as r
from tests.rakieta.helpers import (
    WORKED_EXAMPLE,
    card_of,
    choosing,
    handed_in,
    play,
    play_round,
    writing,
)

CATS = 'confront {"same": [["kot", "kotek"]]}'


def events(state, text, seat=0):
    after, caused = r.step(state, r.parse_move(text), seat)
    assert after == play(state, text, seat=seat)
    return list(caused)


def test_a_choice_tells_the_category_and_not_the_card():
    state = choosing()
    name = card_of(state).categories[1].name
    (chosen,) = events(state, "choose 2")
    assert chosen == chosen.seen_by(1) == r.CategoryChosen(seat=0, category=name)
    assert str(chosen) == f'Seat 0 chooses the category "{name}".'


def test_only_its_writer_learns_of_a_write():
    (wrote,) = events(writing(), "write rocket Kot", seat=1)
    assert wrote == wrote.seen_by(1) == r.Wrote(seat=1, field=r.Field.ROCKET, text="Kot")
    assert wrote.seen_by(0) is wrote.seen_by(None) is None
    assert str(wrote) == 'Seat 1 writes "Kot" in field ROCKET.'
    assert str(*events(writing(), "write 2")) == "Seat 0 clears field 2."


def test_the_last_done_opens_the_sheets():
    state = play(writing(2), "write 1 kot", seat=1)
    assert events(state, "done", seat=1) == [r.HandedIn(seat=1)]
    done, opened = events(play(state, "done", seat=1), "done")
    sheets = (("", "", "", ""), ("kot", "", "", ""))
    assert opened == opened.seen_by(None) == r.SheetsOpened(sheets=sheets, reveals_hidden=True)
    assert f"{done} {opened}" == "Seat 0 is done. Everyone is done, and the sheets are open."


def test_a_verdict_reads_each_word_scores_the_round_and_draws_the_next_card():
    told = events(handed_in(choosing(), *WORKED_EXAMPLE), CATS)
    assert [event.sentence(["Ola", "Jan", "Ewa"]) for event in told] == [
        'Ola reads "kot": 1 point to Ola and Jan.',
        'Ola reads "pies": ROCKET! 2 points to Jan.',
        'Ola reads "koń": no one else has it.',
        'Jan reads "krowa": 1 point to Jan and Ewa.',
        'Jan reads "mysz": no one else has it.',
        "Round 1 ends: Ola +1, Jan +4, Ewa +1.",
        "Jan draws the card for round 2.",
    ]
    assert [event.reveals_hidden for event in told] == [False] * 6 + [True]
    assert all(event.seen_by(None) == event for event in told[:-1])


def test_the_events_of_a_later_round_carry_its_own_result():
    state = handed_in(play_round(choosing(2), "a", "a"), "b", "c")
    *words, scored, _ = events(state, "confront", seat=1)
    result = r.scoresheet(play(state, "confront"))[1]
    assert [read.word.text for read in words] == ["c", "b"]
    assert scored == r.RoundScored(round=1, result=result)


def test_only_the_new_leader_sees_the_card_drawn():
    state = handed_in(choosing(2), "", "")
    _, drawn = events(state, "confront")
    names = tuple(category.name for category in card_of(play(state, "confront")).categories)
    whole = r.CardDrawn(round=1, leader=1, categories=names, reveals_hidden=True)
    assert drawn == drawn.seen_by(1) == whole
    assert drawn.seen_by(0) == drawn.seen_by(None) == attrs.evolve(drawn, categories=None)


def test_the_last_verdict_ends_the_game():
    state = handed_in(choosing(rounds=1), "a", "", "a")
    *_, scored, ended = events(state, "confront")
    assert (scored.round, ended) == (0, r.GameEnded(outcome=r.outcome(play(state, "confront"))))
    assert str(ended) == "That was the last round: Seat 0 and Seat 2 win with the most points."


def test_an_answer_cannot_steer_a_terminal_through_a_sentence():
    (wrote,) = events(writing(), "write 1 \x1b[2J")
    assert str(wrote) == 'Seat 0 writes "\\x1b[2J" in field 1.'
