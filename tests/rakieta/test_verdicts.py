"""The judge's proposal, and the table's amendments to it."""

import pytest

import boardrules as br
from boardrules import rakieta
from boardrules.rakieta import Confront, judge_sheets, propose
from tests.rakieta.helpers import choosing, handed_in, message, play_round, sheets, writing

ROWS = ("cukierek nauczyciel kwiat samochód", "Cukierki auto kwiatek nauczycielka")
RULEBOOK = [["cukierek", "cukierki"], ["nauczyciel", "nauczycielka"], ["kwiat", "kwiatek"]]


def test_forms_feminines_and_diminutives_are_one_word_and_synonyms_are_two():
    assert judge_sheets(sheets(*ROWS), "pl") == Confront(RULEBOOK)


def test_propose_answers_alike_for_the_state_and_any_view():
    state = handed_in(choosing(2, language="pl"), *ROWS)
    for asked in (state, *(rakieta.observe(state, seat) for seat in (0, 1, None))):
        assert propose(asked) == Confront(RULEBOOK)


def test_the_judge_speaks_the_games_language():
    rows = ("mouse kwiat", "mice kwiatek")
    assert propose(handed_in(choosing(2, language="en"), *rows)) == Confront([["mice", "mouse"]])
    assert propose(handed_in(choosing(2, language=None), *rows)) == Confront()


def test_there_is_no_proposal_while_the_sheets_are_secret_or_after_the_end():
    over = play_round(choosing(2, rounds=1), "", "")
    cases = [(choosing(), "choose"), (writing(), "write"), (over, None)]
    for state, phase in cases:
        with pytest.raises(br.IllegalMove) as caught:
            propose(state)
        assert caught.value.code == ("wrong_phase" if phase else "game_over")
        assert caught.value.params.get("phase") == phase


def test_the_judge_checks_what_it_is_given():
    assert message(br.SetupError, propose, 3) == "Expected a state or view of rakieta, not 3."
    assert "language" in message(br.SetupError, judge_sheets, sheets("", ""), "de")
    assert "four answers" in message(br.SetupError, judge_sheets, [["a"], ["b"]], "en")


def test_verdicts_that_differ_only_in_order_or_typing_are_equal():
    one = Confront([["b", "A!"], ["d", "c"]], ["y", "X", "y"])
    assert one == Confront([("c", "d"), {"a", "b"}, []], {"x", "y"})
    assert (one.same, one.struck) == ((("a", "b"), ("c", "d")), ("x", "y"))


def test_groups_merge_through_any_chain_of_shared_words():
    verdict = Confront([["a", "b"], ["e", "f", "g"], ["x", "y"], ["c", "d"], ["b", "c", "e"]])
    assert verdict.same == (tuple("abcdefg"), ("x", "y"))
    assert Confront([["a", "b"], ["b", "a"], ["a", "b", "c"]]).same == (("a", "b", "c"),)


def test_join_makes_one_word_of_the_words_and_all_that_is_the_same_as_them():
    verdict = Confront([["a", "b"], ["c", "d"]], ["z"])
    assert verdict.join("B", "c", "e") == Confront([list("abcde")], ["z"])
    assert verdict.join("e", "f") == Confront([*verdict.same, ["e", "f"]], ["z"])


def test_part_takes_words_out_of_their_groups():
    verdict = Confront([["a", "b", "c"], ["d", "e"]], ["z"])
    assert verdict.part("B!", "d") == Confront([["a", "c"]], ["z"])
    assert verdict.part("other") == verdict


def test_strike_adds_to_the_struck_words():
    assert Confront([["a", "b"]], ["z"]).strike("A", "y") == Confront([["a", "b"]], ["a", "y", "z"])


def test_unstrike_restores_a_words_whole_group():
    verdict = Confront([["a", "b"], ["c", "d"]], ["a", "c", "z"])
    assert verdict.unstrike("B", "z") == Confront(verdict.same, ["c"])


def test_a_verdict_is_made_of_lists_of_text():
    def complaint(*parts):
        return message(br.NotationError, Confront, *parts)

    assert complaint("ab") == 'A verdict needs a list of groups of words here, not "ab".'
    assert complaint(["ab"]) == 'A verdict needs a list of words here, not "ab".'
    assert complaint([], 3) == "A verdict needs a list of words here, not 3."
    assert complaint([], {"a": 1}).endswith("not a value of type dict.")
    assert complaint([["a", 3]]) == "A verdict's words are text, not 3."


def test_the_judge_strikes_a_dash_and_offers_its_doubts():
    written = [["desert", "-", "", ""], ["Dessert", "", "", ""]]
    assert rakieta.judge_sheets(written, "en") == rakieta.Confront(struck=["-"])
    assert rakieta.near_misses(written, "en") == (("desert", "dessert"),)
    assert rakieta.judge_sheets(written, None) == rakieta.Confront()
