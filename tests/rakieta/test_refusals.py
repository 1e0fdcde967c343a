"""Each refusal's code, params and message, and the order of the checks."""

import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.rakieta import parse_move, why_illegal
from tests.rakieta.helpers import choosing, handed_in, play, play_round, refusal, writing
from tests.rakieta.refused import REFUSED

TOO_LONG = f"write 1 {'a' * 101}"


@pytest.mark.parametrize("example", REFUSED, ids=lambda example: example[2])
def test_a_refusal_names_its_rule_to_a_state_and_a_view(example):
    build, text, *expected = example
    state, move = build(), parse_move(text)
    seat = 100 if expected[0] == "table_full" else 0
    with pytest.raises(br.IllegalMove) as caught:
        rakieta.apply(state, move, seat)
    from_a_view = [] if seat else [why_illegal(rakieta.observe(state, 0), move)]
    for error in (caught.value, *from_a_view):
        assert [error.code, error.params, str(error)] == expected


def test_game_over_comes_first_whoever_asks():
    over = play_round(choosing(2, rounds=1), "", "")
    assert {refusal(over, TOO_LONG, seat) for seat in (0, 1, None)} == {"game_over"}


def test_not_your_turn_comes_before_wrong_phase_and_names_who_is_awaited():
    assert refusal(choosing(), TOO_LONG, 1) == "not_your_turn"
    assert refusal(handed_in(choosing(2), "", ""), "confront", 1) == "not_your_turn"
    for seat, why in [(1, "handed_in"), (None, "spectator")]:
        error = why_illegal(play(writing(), "done", seat=1), parse_move("choose 1"), seat)
        assert (error.code, error.params) == ("not_your_turn", {"to_move": (0, 2), "why": why})


def test_wrong_phase_comes_before_the_games_own_codes():
    unknown = 'confront {"strike": ["a"]}'
    wrong = {
        "choose": (choosing(), [TOO_LONG, "done", unknown]),
        "write": (writing(), ["choose 1", unknown]),
        "confront": (handed_in(choosing(2), "", ""), ["choose 1", TOO_LONG, "done"]),
    }
    for phase, (state, texts) in wrong.items():
        for text in texts:
            error = why_illegal(state, parse_move(text))
            assert (error.code, error.params["phase"]) == ("wrong_phase", phase)


def test_an_answers_length_is_checked_before_its_lines_and_those_before_its_characters():
    assert refusal(writing(), f"{TOO_LONG}\n\ud83d") == "answer_too_long"
    assert refusal(writing(), "write 1 a\n\ud83d") == "answer_not_one_line"


def test_a_verdict_cannot_name_a_blank_or_an_unwritten_word_on_its_own():
    state = handed_in(choosing(2), "kot ?", "")
    for verdict in ('{"same": [["kot", "?"]]}', '{"strike": [""]}', '{"same": [["pies"]]}'):
        assert refusal(state, f"confront {verdict}") == "unknown_word"


def test_text_and_another_games_move_are_not_moves():
    for wrong in ("done", planetaire.Pass(), rakieta.Move()):
        assert why_illegal(writing(), wrong).code == "not_a_move"


def test_only_writes_and_verdicts_may_be_accepted_unlisted():
    is_free = br.get_game("rakieta").is_free_move
    texts = ("write 1 a", "confront", "choose 1", "done")
    assert [is_free(parse_move(text)) for text in texts] == [True, True, False, False]
