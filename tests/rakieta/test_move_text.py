"""Reading and writing moves."""

import boardrules as br
from boardrules.rakieta import Choose, Confront, Done, Field, Write, parse_move
from tests.rakieta.helpers import message


def complaint(text):
    return message(br.NotationError, parse_move, text)


def test_each_move_has_one_canonical_text():
    canonical = {
        "choose 1": Choose(1),
        "choose 2": Choose(2),
        "write 1 kot": Write(1, "kot"),
        "write rocket hot dog": Write(Field.ROCKET, "hot dog"),
        "write 2": Write("2"),
        "done": Done(),
        "confront": Confront(),
        'confront {"same": [["kot", "kotek"]]}': Confront([["kot", "kotek"]]),
        'confront {"strike": ["stół"]}': Confront(struck=["stół"]),
    }
    for text, move in canonical.items():
        assert (parse_move(text), str(move)) == (move, text)


def test_keywords_are_free_in_case_and_spacing_and_answers_are_not_touched():
    lenient = {
        " CHOOSE\t2 ": "choose 2",
        "Write  ROCKET   Hot  Dog ": "write rocket Hot  Dog",
        "write 3  ": "write 3",
        "DONE\n": "done",
        " Confront ": "confront",
        'CONFRONT{ "strike":["a"] }\xa0': 'confront {"strike": ["a"]}',
    }
    assert {text: str(parse_move(text)) for text in lenient} == lenient


def test_a_verdicts_text_is_sorted_and_omits_an_empty_key():
    same = '[["kwiat", "kwiatek"], ["koty", "kot", "Kotek"]]'
    move = parse_move(f'confront {{"strike": ["stół"], "same": {same}}}')
    assert str(move) == (
        'confront {"same": [["kot", "kotek", "koty"], ["kwiat", "kwiatek"]], "strike": ["stół"]}'
    )
    assert str(parse_move('confront {"same": [], "strike": []}')) == "confront"
    assert parse_move("confront {}") == Confront()


def test_awkward_answers_survive_the_trip():
    for answer in ("done", "1", 'a "b" \\ {c}', 'confront {"same": []}', "<b>x</b>", "a" * 500):
        for move in (Write(1, answer), Confront(struck=[answer])):
            assert parse_move(str(move)) == move


def test_a_known_keyword_with_the_wrong_words_shows_its_form():
    for text in ("choose", "choose 3", "choose 1 2", "write", "DONE now", "confront all"):
        assert complaint(text).startswith(f'"{text}" is not a move: write it like')


def test_a_slip_suggests_the_nearest_keyword_field_or_key():
    assert complaint("wrte 1 kot").endswith('Did you mean "write"?')
    assert complaint("write rockt kot") == (
        'The fields are 1, 2, 3 and rocket, not "rockt". Did you mean "rocket"?'
    )
    assert complaint('confront {"strke": []}') == (
        'A verdict has "same" and "strike", not "strke". Did you mean "strike"?'
    )


def test_other_text_gets_the_list_of_keywords():
    for text in ("", " ", "{}", "zzzz"):
        assert complaint(text).endswith(
            "A move begins with choose, write, done, confront, leave, join or resign."
        )


def test_a_verdict_that_is_not_json_of_the_right_shape_is_not_a_move():
    assert "not JSON" in complaint("confront {same: []}")
    assert "Write a verdict like confront {" in complaint("confront {} {}")
    assert "twice" in complaint('confront {"same": [], "same": []}')
    for verdict in ('{"same": ["a", "b"]}', '{"same": null}', '{"strike": "a"}', '{"strike": [1]}'):
        assert complaint(f"confront {verdict}").startswith("A verdict")


def test_the_classes_refuse_parts_of_the_wrong_type():
    for bad in (0, 3, True, 1.0):
        expected = f"A card has categories 1 and 2, not {bad}."
        assert message(br.NotationError, Choose, bad) == expected
    for bad in (0, 4, True, None):
        expected = f"The fields are 1, 2, 3 and rocket, not {bad}."
        assert message(br.NotationError, Write, bad).startswith(expected)
    assert message(br.NotationError, Write, 1, 7) == "An answer is text, not 7."
