"""Scoring a round, with and without a game around it."""

import attrs

import boardrules as br
from boardrules import rakieta
from boardrules.rakieta import Answer, Confront, Field, Mark, score_round
from tests.rakieta.helpers import WORKED_EXAMPLE, choosing, handed_in, message, play_round, sheets

CATS = Confront([["kot", "kotek"]])


def points(*rows, verdict=None):
    return score_round(sheets(*rows), verdict).points


def marks(*rows, verdict=None):
    answers = score_round(sheets(*rows), verdict).answers
    return [" ".join(answer.mark for answer in sheet) for sheet in answers]


def problem(*args, **kwargs):
    return message(br.SetupError, score_round, *args, **kwargs)


def test_the_worked_example_scores_1_4_and_1():
    result = score_round(sheets(*WORKED_EXAMPLE), CATS)
    itemised = [[answer.points for answer in sheet] for sheet in result.answers]
    assert itemised == [[1, 0, 0, 0], [1, 1, 0, 2], [0, 1, 0, 0]]
    assert (result.points, result.hits) == ((1, 4, 1), (0, 1, 0))
    assert (result.category, result.leader, result.verdict) == ("", 0, CATS)
    assert [list(sheet) for sheet in result.sheets] == sheets(*WORKED_EXAMPLE)


def test_the_worked_example_says_why():
    assert marks(*WORKED_EXAMPLE, verdict=CATS) == [
        "match rocketed alone unread",
        "match match alone hit",
        "rocketed match repeated unread",
    ]


def test_a_game_scores_the_worked_example_alike():
    (result,) = rakieta.scoresheet(rakieta.apply(handed_in(choosing(), *WORKED_EXAMPLE), CATS))
    assert attrs.evolve(result, category="") == score_round(sheets(*WORKED_EXAMPLE), CATS)


def test_a_word_on_no_other_sheet_scores_nothing():
    assert points("a b c d", "e f g h") == (0, 0)


def test_a_word_in_several_numbered_fields_gives_1_to_everyone_who_has_it_once():
    assert points("a", "- a", "- - a", "b") == (1, 1, 1, 0)


def test_a_word_in_a_rocket_gives_2_to_each_such_player_and_none_to_the_others():
    result = score_round(sheets("a", "- a", "- - - a", "- - - a"))
    assert (result.points, result.hits) == ((0, 0, 2, 2), (0, 0, 1, 1))


def test_a_word_only_in_rockets_is_never_read_and_scores_nothing():
    result = score_round(sheets("- - - a", "- - - a"))
    assert (result.points, result.hits, result.words) == ((0, 0), (0, 0), ())


def test_a_round_gives_up_to_5_points():
    assert points("a b c d", "a b c e", "d") == (5, 3, 0)


def test_of_two_answers_on_a_sheet_that_are_one_word_the_later_is_void():
    assert marks("kot kotek KOT", "", verdict=CATS)[0] == "alone repeated repeated blank"


def test_a_void_rocket_neither_hits_nor_spoils():
    assert points("a - - a", "a") == (1, 1)


def test_blanks_match_nothing():
    assert marks("? - - ?", "- ? - -") == ["blank blank blank blank"] * 2


def test_groups_that_share_a_word_are_one_group():
    assert points("a", "b", "c", verdict=Confront([["a", "b"], ["c", "b"]])) == (1, 1, 1)


def test_a_group_of_one_changes_nothing():
    assert points("a", "a", "b", verdict=Confront([["a"], ["b"]])) == (1, 1, 0)


def test_a_struck_word_and_every_word_that_is_the_same_count_as_blank():
    rows = ("kot a - kotek", "Kotek a", "- - - kot")
    for struck in ("kot", "kotek"):
        assert marks(*rows, verdict=CATS.strike(struck)) == [
            "struck match blank struck",
            "struck match blank blank",
            "blank blank blank struck",
        ]
    assert points("a b", "a b", verdict=Confront(struck=["a"])) == (1, 1)


def test_words_are_listed_in_reading_order_from_the_leader_each_as_its_reader_wrote_it():
    def reading(leader):
        words = score_round(sheets(*WORKED_EXAMPLE), CATS, leader=leader).words
        return " ".join(f"{word.reader}:{word.text}" for word in words)

    assert reading(0) == "0:kot 0:pies 0:koń 1:krowa 1:mysz"
    assert reading(1) == "1:kotek 1:krowa 1:mysz 2:Pies 0:koń"
    assert reading(2) == "2:Pies 2:krowa 0:kot 0:koń 1:mysz"


def test_a_word_carries_every_answer_that_counts_as_it():
    (word,) = score_round(sheets("- - - Kot", "- kotek kot"), CATS).words
    assert word.answers == (
        Answer(seat=0, field=Field.ROCKET, text="Kot", mark=Mark.HIT, points=2),
        Answer(seat=1, field=Field.TWO, text="kotek", mark=Mark.ROCKETED, points=0),
    )


def test_sheets_are_trimmed_as_a_game_would():
    padded = [[f" {'a' * 100} ", "b\n", " c", "d "], ("", "", "", "")]
    assert score_round(padded).sheets[0] == ("a" * 100, "b", "c", "d")


def test_a_verdict_may_name_only_words_on_the_sheets():
    assert '"kotek"' in message(br.IllegalMove, score_round, sheets("kot", ""), CATS)


def test_there_is_a_list_of_2_to_100_sheets():
    assert problem("ab") == 'Expected a list of sheets, one a seat, not "ab".'
    assert problem(2) == "Expected a list of sheets, one a seat, not 2."
    for count in (1, 101):
        expected = f"The number of sheets must be a whole number from 2 to 100, not {count}."
        assert problem(sheets(*[""] * count)) == expected


def test_a_sheet_is_four_answers():
    for bad in ("abcd", ["a", "b", "c"], ["a"] * 5, {1: "a", 2: "", 3: "", 4: ""}, None):
        assert problem([*sheets(""), bad]).startswith("Seat 1's sheet must be four answers")


def test_an_answer_that_a_game_would_refuse_is_refused():
    faults = {
        7: "answers must be text, not 7.",
        "a" * 101: f'answer "{"a" * 60}…" has 101 characters, and the limit is 100.',
        "a\nb": 'answer "a\\nb" must be on one line.',
        "\ud83d": 'answer "\\ud83d" has a broken character.',
    }
    for bad, fault in faults.items():
        assert problem([*sheets(""), ["", "", "", bad]]) == f"Seat 1's {fault}"


def test_the_verdict_is_a_move_and_the_leader_a_seat():
    assert problem(sheets("", ""), "confront") == (
        'The verdict must be a confront move, not "confront".'
    )
    assert "no seat 2" in problem(sheets("", ""), leader=2)


def test_hits_break_a_tie_on_points_and_the_outcome_says_so():
    rows = ("a b c", "a b", "- - - c")
    table = rakieta.standings([rakieta.score_round(sheets(*rows))])
    assert table == rakieta.Standings(
        scores=(2, 2, 2), hits=(0, 0, 1), leaders=(2,), tie_break="hits"
    )
    assert rakieta.outcome(play_round(choosing(3, rounds=1), *rows)).tie_break == "hits"
    assert rakieta.standings([]) == rakieta.Standings(
        scores=(), hits=(), leaders=(), tie_break=None
    )


def test_a_shared_rocket_is_read_by_the_first_who_has_it():
    rules = rakieta.Rules(shared_rockets=True)
    (word,) = rakieta.score_round(sheets("", "- - - Kot", "- - - kot"), rules=rules).words
    assert (word.text, word.reader, [each.seat for each in word.answers]) == ("Kot", 1, [1, 2])
