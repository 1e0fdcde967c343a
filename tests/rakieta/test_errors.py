"""The errors for bad moves, options and rounds played with the box."""

import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.rakieta import Choose, Confront, Rules, Write, parse_move, standings
from tests.rakieta.helpers import deck

# fmt: off
ERRORS = [
    (lambda: Choose(3), "bad_choice", {"given": "3"}, "A card has categories 1 and 2, not 3."),
    (lambda: Write("rokcet"), "bad_field",
     {"given": '"rokcet"', "hint": ' Did you mean "rocket"?'},
     'The fields are 1, 2, 3 and rocket, not "rokcet". Did you mean "rocket"?'),
    (lambda: Write(1, 7), "bad_answer", {"given": "7"}, "An answer is text, not 7."),
    (lambda: Confront([[7]]), "bad_verdict", {"given": "7"}, "A verdict's words are text, not 7."),
    (lambda: Confront("kot"), "bad_verdict", {"given": '"kot"'},
     'A verdict needs a list of groups of words here, not "kot".'),
    (lambda: parse_move('confront {"strke": []}'), "bad_verdict",
     {"given": '"strke"', "hint": ' Did you mean "strike"?'},
     'A verdict has "same" and "strike", not "strke". Did you mean "strike"?'),
    (lambda: parse_move("confront {"), "bad_verdict",
     {"form": 'confront {"same": [["cat", "kitten"]], "strike": ["table"]}',
      "reason": "This is not JSON. Expecting property name enclosed in double quotes: "
                "line 1 column 2 (char 1)."},
     'This is not JSON. Expecting property name enclosed in double quotes: line 1 column 2 '
     '(char 1). Write a verdict like confront {"same": [["cat", "kitten"]], "strike": '
     '["table"]}.'),
    (lambda: Rules(language="de"), "bad_language", {"given": '"de"'},
     'language must be "en", "pl" or None, not "de".'),
    (lambda: Rules(language=None), "no_deck", {},
     "With no language there is no built-in deck: give a deck of your own."),
    (lambda: Rules(deck=deck(1), language=None), "out_of_range",
     {"name": "With a deck of 1 card, rounds", "low": 1, "high": 1, "given": "5"},
     "With a deck of 1 card, rounds must be a whole number from 1 to 1, not 5."),
    (lambda: Rules(avoid=7), "setup", {}, "avoid must be a list of category names, not 7."),
    (lambda: rakieta.score_round([["a\nb", "", "", ""]] * 2), "text_not_one_line",
     {"what": 'Seat 0\'s answer "a\\nb"', "length": 3, "limit": 100, "text": 'a\nb'},
     'Seat 0\'s answer "a\\nb" must be on one line.'),
    (lambda: rakieta.score_round([[""] * 4] * 2, rules=planetaire.Rules()), "setup", {},
     "rules must be the Rules of rakieta, not a value of type planetaire.Rules."),
    (lambda: standings("12"), "setup", {}, 'Expected a list of rounds\' results, not "12".'),
    (lambda: standings(7), "setup", {}, "Expected a list of rounds' results, not 7."),
    (lambda: standings([7]), "setup", {}, "Expected a rakieta.RoundResult, not 7."),
]
# fmt: on


@pytest.mark.parametrize(("attempt", "code", "params", "message"), ERRORS)
def test_an_error_has_its_code_its_params_and_its_message(attempt, code, params, message):
    with pytest.raises(br.BoardRulesError) as caught:
        attempt()
    assert (caught.value.code, caught.value.params, str(caught.value)) == (code, params, message)


def test_a_verdict_names_no_word_that_is_longer_than_any_spelling():
    assert Confront(struck=["a" * 1800]).struck == ("a" * 1800,)
    with pytest.raises(br.NotationError) as caught:
        Confront(struck=["a" * 1801])
    params = caught.value.params
    assert (caught.value.code, params["length"], params["limit"]) == ("word_too_long", 1801, 1800)
    assert "aaa" in params["given"]
    assert str(caught.value) == (
        f"The verdict names {params['given']}, which is too long to be anyone's answer."
    )


def test_a_long_answer_is_cut_in_the_params():
    with pytest.raises(br.SetupError) as caught:
        rakieta.score_round([["a" * 101, "", "", ""]] * 2)
    assert (caught.value.code, caught.value.params["text"]) == ("text_too_long", "a" * 100)
