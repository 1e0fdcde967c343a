"""Resigning, in and out of turn, at each size of table."""

from random import Random

import pytest

import boardrules as br
from boardrules import planetaire
from boardrules.planetaire import Resign, Rules, position
from tests.planetaire.helpers import (
    ALL_BUT_A_COMET,
    all_but,
    hand,
    lines,
    listed,
    play,
    public,
    refusal,
    turn,
)


def resigned(state, *seats):
    for seat in seats:
        state = br.apply(state, Resign(), seat)
        assert br.from_json(br.to_json(state), planetaire.State, game=state.game) == state
    return state


def told(state, seat):
    return [str(event) for event in br.step(state, Resign(), seat)[1]]


def three(**more):
    """Seat 0 can go out with Halley."""
    more = {"tables": [ALL_BUT_A_COMET, ["venus", "wild-chiron"], []], "phase": "play", **more}
    return position(["halley lose-moon reverse", "pluto titan", "luna"], **more)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_last_side_left_wins_at_once_and_the_round_is_not_scored(seat):
    start = position(["pluto", "io"], scores=[5, 900])
    end = resigned(start, seat)
    assert br.outcome(end) == br.Outcome(winners=(1 - seat,), reason="resigned", capped=False)
    assert (br.score(end), br.scoresheet(end)) == ((5, 900), br.scoresheet(start))
    assert [str(cards[0]) for cards in public(end).known] == ["pluto", "io"]
    assert told(start, seat) == [
        f"Seat {seat} resigns.",
        f"The game ends by resignation: Seat {1 - seat} wins.",
    ]


def test_a_partner_resigns_for_both_and_solitaire_has_no_winner():
    teams = resigned(planetaire.new_game(4, seed=0, rules=Rules(teams=True)), 3)
    assert (public(teams).resigned, br.winners(teams)) == ((1, 3), (0, 2))
    alone = br.apply(planetaire.new_game(1, seed=0), Resign())
    assert br.outcome(alone) == br.Outcome(winners=(), reason="resigned", capped=False)


def test_it_is_never_listed_needs_a_seat_and_is_final():
    state = three()
    assert Resign() not in br.legal_moves(state)
    assert br.why_illegal(state, Resign()).code == "seat_needed"
    assert br.why_illegal(br.observe(state, 2), Resign()) is None
    assert br.why_illegal(state, Resign(), None).code == "not_your_turn"
    assert br.why_illegal(resigned(state, 1), Resign(), 1).code == "already_resigned"
    assert br.why_illegal(resigned(state, 1, 2), Resign(), 0).code == "game_over"


def test_play_passes_a_resigned_seat_over_in_either_direction():
    assert turn(play(resigned(three(), 1), "discard lose-moon")) == (2, "forfeit")
    assert turn(play(resigned(three(direction=-1), 2), "discard halley")) == (1, "draw")


def test_the_next_seat_begins_a_turn_with_no_new_demand_and_the_broken_one_is_not_counted():
    state = play(three(), "discard lose-moon")
    assert turn(state) == (1, "forfeit")
    after = resigned(state, 1)
    assert (turn(after), public(after).turn) == ((2, "draw"), 1)
    assert told(state, 1) == ["Seat 1 resigns.", "Seat 2 begins a turn."]
    assert turn(resigned(play(state, "forfeit titan"), 1)) == (2, "draw")


def test_its_cards_lie_out_of_reach_score_nothing_and_are_not_dealt_again():
    state = resigned(three(rules=Rules(steal_wilds=True), scores=[0, 7, 0]), 1)
    assert (listed(state, "take"), hand(state, 1)) == ([], "pluto titan")
    assert refusal(state, "take wild-chiron from 1") == "already_resigned"
    assert public(state).known[1] == ()
    scored = play(state, "lay halley")
    assert {seat for seat, *_ in lines(scored)} == {0, 2}
    assert (br.score(scored)[1], public(scored).tours[1]) == (7, ())
    assert len(public(scored).known[1]) == 2
    assert public(play(scored, "deal")).hand_sizes == (9, 0, 9)


def test_the_next_seat_upwards_deals_and_starts_in_its_place():
    scored = play(three(), "lay halley")
    assert turn(resigned(scored, 0)) == (1, "deal")
    assert turn(play(resigned(scored, 1), "deal")) == (2, "draw")
    assert br.scoresheet(resigned(scored, 1, 2)) == br.scoresheet(scored)


def test_it_cannot_win_at_the_round_limit_or_by_a_variant():
    ahead = {"tours": ["", all_but("mars"), ""], "scores": [0, 900, 0]}
    capped = play(resigned(three(rules=Rules(max_rounds=2), **ahead), 1), "lay halley")
    assert br.winners(capped) == (0,)
    game = br.variant(
        "planetaire",
        "generous",
        extra_points=lambda result, earlier: [1000] * 3,
        forbid=lambda view, move: "No." if move == Resign() else None,
        finish=lambda results: [1, 2],
    )
    end = play(resigned(three(game=game), 1), "lay halley")
    assert (br.winners(end), br.score(end)[1]) == ((2,), 0)


def test_standings_leave_out_those_who_resigned():
    results = [planetaire.score_round([["venus"], ["earth moon"], []], ["", "", ""])]
    short = Rules(max_rounds=1)
    assert planetaire.standings(results, rules=short).outcome.winners == (1,)
    assert planetaire.standings(results, rules=short, resigned=[1]).outcome.winners == (0,)
    assert planetaire.standings(results, resigned=[1]).outcome is None
    assert planetaire.standings(results, resigned=[0, 1]).outcome.reason == "resigned"
    with pytest.raises(br.SetupError, match="no seat 3"):
        planetaire.standings(results, resigned=[3])


@pytest.mark.parametrize("seed", range(6))
def test_a_game_with_resignations_saves_and_resamples_all_the_way(seed):
    rng, rules = Random(seed), Rules(max_turns=6, moon_debt=True, steal_wilds=True)
    state = planetaire.new_game(4, seed=seed, rules=rules)
    for seat in rng.sample(range(4), 3):
        for _ in range(rng.randrange(40)):
            state = br.apply(state, rng.choice(br.legal_moves(state)))
        state = resigned(state, seat)
        view = br.observe(state, seat)
        assert br.from_json(br.to_json(view), planetaire.View) == view
        assert br.observe(br.resample(view, seed=1), seat) == view
    assert br.outcome(state).reason == "resigned"


@pytest.mark.parametrize("seats", [[3], [2, 1], [1, 1], [0], [1, 2]])
def test_a_save_with_impossible_resignations_is_refused(seats):
    data = br.to_data(three())
    data["data"]["resigned"] = seats
    with pytest.raises(br.DataError, match=r"resigned"):
        br.from_data(data, planetaire.State)


def test_its_text_and_its_label():
    assert (str(Resign()), planetaire.parse_move("Resign")) == ("resign", Resign())
    assert [br.say(Resign(), locale=each) for each in ("en", "pl")] == ["Resign", "Zrezygnuj z gry"]


def test_a_seat_that_has_resigned_is_named_in_the_refusal():
    assert br.why_illegal(resigned(three(), 1), Resign(), 1).params == {"seat": 1}


def test_ending_the_game_shows_the_hands_unless_the_round_already_has():
    state = resigned(three(), 1)
    assert br.step(state, Resign(), 2)[1][-1].reveals_hidden
    assert not br.step(play(state, "lay halley"), Resign(), 2)[1][-1].reveals_hidden


def test_of_four_the_next_seat_upwards_starts_and_not_the_lowest():
    state = position(["io", "", "", ""], phase="play", rules=Rules(max_turns=1))
    assert turn(play(resigned(play(state, "discard io"), 1), "deal")) == (2, "draw")
