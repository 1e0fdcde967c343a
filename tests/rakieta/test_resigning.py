"""Resigning: leaving for good."""

import boardrules as br
from boardrules import rakieta
from boardrules.rakieta import Resign
from tests.rakieta.helpers import (
    choosing,
    deck,
    message,
    play,
    play_round,
    public,
    refusal,
    writing,
)


def resigned(state, *seats):
    for seat in seats:
        state = br.apply(state, Resign(), seat)
        for value in (state, br.observe(state, seat)):
            assert br.from_json(br.to_json(value), type(value), game=state.game) == value
    return state


def told(state, seat):
    return [type(event).__name__ for event in br.step(state, Resign(), seat)[1]]


def test_the_seat_leaves_for_good_and_passes_the_lead_on():
    state = resigned(choosing(), 0)
    assert (public(state).resigned, public(state).absent, public(state).leader) == ((0,), (0,), 1)
    assert told(choosing(), 0) == ["Resigned", "LeadPassed"]
    assert refusal(state, "join", 0) == refusal(state, "resign", 0) == "already_resigned"
    assert br.why_illegal(state, rakieta.Done(), 0).params["why"] == "resigned"


def test_its_sheet_counts_as_it_stands_and_it_cannot_win():
    state = play(writing(rounds=1), "write rocket kot", seat=2)
    state = play(play(state, "write 1 kot", "done", seat=0), "done", seat=1)
    assert told(state, 2) == ["Resigned", "SheetsOpened"]
    end = play(resigned(state, 2), "confront")
    assert (br.score(end), br.winners(end)) == ((0, 0, 2), (0, 1))
    assert rakieta.standings(br.scoresheet(end), resigned=[2]).leaders == (0, 1)


def test_the_only_seat_that_has_not_resigned_wins_even_if_it_is_away():
    state = play(play_round(choosing(2), "kot", "kot"), "choose 1")
    end = resigned(play(state, "leave", seat=0), 1)
    assert br.outcome(end) == br.Outcome(winners=(0,), reason="resigned", capped=False)
    assert (br.score(end), public(end).round) == ((1, 1), 1)
    assert told(state, 1) == ["Resigned", "GameEnded"]


def test_an_absent_seat_may_resign_and_the_last_one_present_may_not():
    state = play(play(writing(), "leave", seat=1), "leave", seat=2)
    assert refusal(state, "resign", 0) == "last_player"
    assert public(resigned(state, 1)).resigned == (1,)


def test_a_newcomer_can_be_the_one_who_is_left():
    state = play(play_round(choosing(2), "kot", "kot"), "join", seat=2)
    assert br.winners(resigned(state, 0, 1)) == (2,)


def test_no_hook_forbids_it_pays_for_it_or_lets_it_win():
    game = br.variant(
        "rakieta",
        "generous",
        forbid=lambda view, move: "No." if move == Resign() else None,
        extra_points=lambda result, earlier: [5] * 3,
        finish=lambda results: [1, 2],
    )
    start = game.new_game(3, seed=0, rules=rakieta.Rules(deck=deck(), language=None))
    end = play(resigned(start, 2), "choose 1", "done", "done", "confront")
    assert (br.score(end), br.winners(end)) == ((5, 5, 0), (1,))


def test_its_text_its_label_and_its_sentences():
    assert (str(Resign()), rakieta.parse_move("Resign")) == ("resign", Resign())
    assert [br.say(Resign(), locale=each) for each in ("en", "pl")] == ["Resign", "Zrezygnuj z gry"]
    assert [*map(str, br.step(choosing(2), Resign(), 1)[1])] == [
        "Seat 1 resigns.",
        "The game ends by resignation: Seat 0 wins.",
    ]


def test_a_seat_that_has_resigned_is_told_so():
    state = resigned(choosing(), 1)
    assert br.why_illegal(state, Resign(), 1).params == {"seat": 1}
    refused = br.why_illegal(state, rakieta.Done(), 1)
    assert str(refused) == "You have resigned, and take no further part."


def test_standings_take_only_seats_of_the_table_as_resigned():
    results = [rakieta.score_round([["kot", "", "", ""]] * 2)]
    assert message(br.SetupError, rakieta.standings, results, resigned=1) == (
        "resigned must be a list of seats, not 1."
    )
    assert message(br.SetupError, rakieta.standings, results, resigned=[2]) == (
        "There is no seat 2: the seats are 0 to 1."
    )


def test_a_variants_game_is_still_the_variants_once_it_is_over():
    game = br.variant("rakieta", "plain", about="Nothing changes.")
    assert br.apply(game.new_game(2, seed=0), Resign(), 1).game is game
