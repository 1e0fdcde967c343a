"""What a variant's hooks are given, and what comes of their answers."""

import pytest

import boardrules as br
from boardrules import rakieta
from tests.rakieta.helpers import deck, handed_in, listed, play, play_round, refusal


def choosing(language=None, **hooks):
    rules = rakieta.Rules(deck=deck(), language=language)
    return br.variant("rakieta", "house", **hooks).new_game(2, seed=0, rules=rules)


def test_a_forbidden_move_is_not_listed_and_is_refused_with_the_reason():
    def no_blanks(view, move):
        assert br.legal_moves(view)
        return "Write something." if move == rakieta.Done() and not view.sheet[0] else None

    state = play(choosing(forbid=no_blanks), "choose 1", "write 1 kot", seat=0)
    assert ("done" in listed(state, 0), "done" in listed(state, 1)) == (True, False)
    assert br.to_move(play(state, "done", seat=0)) == (1,)
    with pytest.raises(br.IllegalMove, match=r"^Write something\.$"):
        play(state, "done", seat=1)


def test_the_hook_stands_while_the_seat_can_write_although_nothing_is_listed():
    def only_k(view, move):
        if isinstance(move, rakieta.Write) and not move.text.startswith("k"):
            return "Begin with K."
        return "Write something." if move == rakieta.Done() and not view.sheet[0] else None

    rules = rakieta.Rules(deck=deck(samples=()), language=None)
    game = br.variant("rakieta", "house", forbid=only_k)
    state = play(game.new_game(2, seed=0, rules=rules), "choose 1")
    assert (listed(state, 0), refusal(state, "done", 0)) == ([], "variant")
    assert listed(play(state, "write 1 kot", seat=0), 0) == ["done"]
    assert br.to_move(play(state, "leave", seat=0)) == (1,)


def test_a_newcomer_is_asked_about_with_a_view_of_the_new_seat():
    state = choosing(forbid=lambda view, move: "We are full." if view.seat == 2 else None)
    assert refusal(state, "join", 2) == "variant"


def test_the_plain_verdict_is_listed_when_the_judges_is_forbidden():
    def verdicts(forbidden):
        def forbid(view, move):
            return "No." if view.phase == "confront" and str(move) == forbidden else None

        return listed(handed_in(choosing("pl", forbid=forbid), "kot", "kotek"))

    judged = 'confront {"same": [["kot", "kotek"]]}'
    assert (verdicts("leave"), verdicts(judged)) == ([judged], ["confront"])


def test_extra_points_are_added_and_kept_apart():
    def rising(result, earlier):
        return [result.points[0] * len(earlier), -1]

    state = play_round(play_round(choosing(extra_points=rising), "kot", "kot"), "kot", "kot")
    sheet = [(result.points, result.extra_points) for result in br.scoresheet(state)]
    assert sheet == [((1, 0), (0, -1)), ((2, 0), (1, -1))]


def test_finish_ends_the_game():
    state = play_round(choosing(finish=lambda results: [1] if len(results) == 2 else None), "", "")
    assert not br.is_over(state)
    end = play_round(state, "", "")
    assert (br.outcome(end).reason, br.winners(end)) == ("variant", (1,))
