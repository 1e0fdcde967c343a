"""What a variant's hooks are given, and what comes of their answers."""

import pytest

import boardrules as br
from boardrules.planetaire import Discard, Rules, ScoreLine, position
from tests.planetaire.helpers import listed, play


def playing(hands, rules=None, **hooks):
    """Seat 1 is past its draw, and each turn ends a round."""
    game = br.variant("planetaire", "house", **hooks)
    rules = rules or Rules(max_turns=1)
    return position(hands, to_move=1, phase="play", rules=rules, game=game)


def test_a_forbidden_move_is_not_listed_and_is_refused_with_the_reason():
    def keep_the_first_card(view, move):
        assert move in br.legal_moves(view)
        return "Keep it." if move == Discard(view.hand[0]) else None

    state = playing(["luna", "pluto io"], forbid=keep_the_first_card)
    assert listed(state) == ["discard io"]
    with pytest.raises(br.IllegalMove) as caught:
        br.apply(state, Discard("pluto"))
    assert (caught.value.code, str(caught.value)) == ("variant", "Keep it.")
    assert br.score(play(state, "discard io")) == (-1, -9)


def test_extra_points_are_itemised_and_shared_by_partners():
    def refund(result, earlier):
        assert earlier == ()
        return [0, -result.points[1], 0, 0]

    rules = Rules(teams=True, max_turns=1)
    end = play(playing(["luna", "pluto io", "", ""], rules, extra_points=refund), "discard io")
    (result,) = br.scoresheet(end)
    assert result.lines[4:] == (
        ScoreLine(seat=1, reason="variant", planet=None, cards=(), points=9),
    )
    assert result.points == br.score(end) == (-1, 0, -1, 0)


def test_finish_ends_the_game():
    def lowest_wins(results):
        return [results[-1].points.index(min(results[-1].points))]

    end = play(playing(["luna", "pluto io"], finish=lowest_wins), "discard io")
    assert (br.outcome(end).reason, br.winners(end)) == ("variant", (1,))


def test_a_variants_first_state_knows_its_game():
    game = br.variant("planetaire", "house", finish=lambda results: None)
    assert game.new_game(2, seed=0).game is game
