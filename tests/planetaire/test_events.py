"""What `step` tells: each event, its sentence, who sees it, and whether it revealed anything."""

import attrs

import boardrules as br
from boardrules import planetaire as p
from boardrules.planetaire import Rules, card, position
from tests.planetaire.helpers import (
    ALL_BUT_A_COMET,
    NINE_CARDS,
    all_but,
    cards,
    laying,
    play,
    public,
)

DEBT = Rules(moon_debt=True)
ONE_TURN = Rules(max_turns=1)


def events(state, text):
    move = p.parse_move(text)
    after, caused = p.step(state, move)
    assert after == p.apply(state, move)
    return list(caused)


def story(state, text):
    """The sentences, each starred if its event revealed hidden cards."""
    return [f"{event}{'*' * event.reveals_hidden}" for event in events(state, text)]


def test_a_draw_shows_its_cards_to_the_drawer_alone():
    state = position(["", NINE_CARDS.replace("ida", "")], to_move=1, stock="io mars")
    (drew,) = events(state, "draw")
    assert drew == p.Drew(seat=1, count=2, cards=cards("mars io"), reveals_hidden=True)
    assert drew.seen_by(1) == drew
    assert drew.seen_by(0) == drew.seen_by(None) == attrs.evolve(drew, cards=None)
    assert str(drew) == "Seat 1 draws Mars and Io."
    assert str(drew.seen_by(0)) == "Seat 1 draws 2 cards."


def test_taking_the_discard_reveals_nothing_until_the_stock_is_touched():
    state = position([NINE_CARDS, ""], discards="luna ceres io")
    assert events(state, "draw discard") == [p.TookDiscard(seat=0, card=card("io"))]
    state = position([NINE_CARDS.replace("ida", ""), ""], discards="luna io", stock="luna")
    assert story(state, "draw discard") == [
        "Seat 0 takes Io from the discards.",
        "Seat 0 draws Luna.*",
    ]


def test_a_reshuffle_comes_between_the_old_stocks_cards_and_the_new():
    state = position([NINE_CARDS.replace("ida", ""), ""], stock="ida", rest="discards")
    old, reshuffled, new = events(state, "draw")
    after = play(state, "draw")
    assert old == p.Drew(seat=0, count=1, cards=cards("ida"), reveals_hidden=True)
    assert reshuffled == p.Reshuffled(cards=public(after).reshuffled)
    assert str(reshuffled) == "The stock is remade from 82 discards."
    assert (new.seat, new.count) == (0, 1)
    assert {*new.cards, *cards(NINE_CARDS)} == set(p.observe(after, 0).hand)


def test_a_reshuffle_of_an_empty_stock_comes_first():
    state = position(["", ""], rest="discards")
    assert [type(event) for event in events(state, "draw")] == [p.Reshuffled, p.Drew]
    kinds = [type(event) for event in events(state, "draw discard")]
    assert kinds == [p.TookDiscard, p.Reshuffled, p.Drew]


def test_drawing_when_there_is_no_card_reveals_nothing():
    deck = [face for face in p.CARDS for _ in range(face.copies)]
    assert story(position(["", deck]), "draw") == ["Seat 0 draws nothing."]


def test_laying_and_picking_up():
    state = laying("ceres halley luna", ["earth wild-dactyl", "wild-chiron"])
    assert story(state, "lay ceres") == ["Seat 0 lays Ceres among the asteroids."]
    assert story(state, "lay halley") == ["Seat 0 lays Halley among the comets."]
    assert story(state, "take wild-chiron") == ["Seat 0 picks up Chiron."]
    assert story(state, "replace inner wild-dactyl with luna") == [
        "Seat 0 replaces Dactyl with Luna in the inner suite."
    ]


def test_a_swap_picks_up_the_old_suite_and_lays_the_new():
    state = laying("venus planet-x charon", ["earth luna"], tours=["venus", "pluto"])
    assert story(state, "suite venus: venus") == [
        "Seat 0 picks up Earth and Luna.",
        "Seat 0 Retro-Tours Venus: Venus.",
    ]
    (laid,) = events(state, "suite pluto: planet-x charon")
    pluto = cards("planet-x charon")
    assert laid == p.SuiteLaid(seat=0, planet=card("pluto"), cards=pluto, retro=False)
    assert str(laid) == "Seat 0 lays the suite of Pluto: Planet X and Charon."


def test_a_discard_or_a_pass_begins_the_next_turn():
    begins = "Seat 1 begins a turn."
    assert story(laying("io", discards="mars"), "discard io") == ["Seat 0 discards Io.", begins]
    assert story(laying(""), "pass") == ["Seat 0 passes with an empty hand.", begins]
    assert story(laying("lose-moon io", other="luna"), "discard lose-moon with io") == [
        "Seat 0 discards Lose a Moon and Io.",
        begins,
    ]


def test_a_reversal_names_the_new_direction():
    for direction, runs in [(1, "clockwise"), (-1, "counter-clockwise")]:
        state = laying("reverse", direction=direction)
        assert events(state, "discard reverse")[1] == p.Reversed(direction=-direction)
        assert story(state, "discard reverse")[1:] == [
            f"Play now runs {runs}.",
            "Seat 0 begins a turn.",
        ]


def test_a_demand_reveals_whether_the_victim_holds_a_moon():
    def demand(other, rules):
        return story(laying("lose-moon", other=other, rules=rules), "discard lose-moon")[2:]

    assert demand("io", Rules()) == demand("io", DEBT) == ["Seat 1 must forfeit a moon.*"]
    assert demand("mars", Rules()) == ["Seat 1 has no moon to forfeit.*"]
    assert demand("mars", DEBT) == ["Seat 1 has no moon to forfeit, and owes it.*"]


def test_an_old_debt_is_demanded_each_turn_which_is_no_news_to_the_debtor():
    state = laying("reverse io", debts=[1, 1], rules=DEBT)
    assert story(state, "discard io")[-1] == "Seat 1 has no moon to forfeit, and owes it.*"
    assert story(state, "discard reverse")[-1] == "Seat 0 must forfeit a moon."
    state = laying("reverse", debts=[1, 0], rules=DEBT)
    assert story(state, "discard reverse")[-1] == "Seat 0 has no moon to forfeit, and owes it."


def test_a_forfeit():
    assert story(position(["io", ""], phase="forfeit"), "forfeit io") == ["Seat 0 forfeits Io."]


def test_going_out_scores_the_round_and_opens_the_hands():
    state = laying("halley", ALL_BUT_A_COMET, other="mars", scores=[0, 1])
    assert story(state, "lay halley")[1:] == [
        "Seat 0 goes out.",
        "Round 2 ends: Seat 0 +68, Seat 1 -4.*",
    ]
    result = p.scoresheet(play(state, "lay halley"))[-1]
    scored = p.RoundScored(round=1, result=result, reveals_hidden=True)
    assert events(state, "lay halley")[-1] == scored


def test_a_capped_round_has_no_one_go_out_and_its_last_discard_does_nothing():
    assert story(laying("reverse", other="io", rules=ONE_TURN), "discard reverse") == [
        "Seat 0 discards Reverse.",
        "Round 1 reaches the turn limit: Seat 0 +0, Seat 1 -1.*",
    ]


def test_a_deal_shows_each_seat_its_own_hand():
    state = play(position(["io", "", ""], phase="play", rules=ONE_TURN), "discard io")
    assert story(state, "deal") == ["Seat 0 deals round 2.*", "Seat 1 begins a turn."]
    dealt, _ = events(state, "deal")
    hands = [p.observe(play(state, "deal"), seat).hand for seat in range(3)]
    assert dealt == p.Dealt(round=1, dealer=0, hands=tuple(hands), reveals_hidden=True)
    assert dealt.seen_by(1) == attrs.evolve(dealt, hands=(None, hands[1], None))
    assert dealt.seen_by(None).hands == (None, None, None)


def test_the_end_names_its_cause_and_winners():
    state = laying("halley", ALL_BUT_A_COMET, tours=[all_but("mercury"), ""])
    assert story(state, "lay halley")[-1] == "The Grand Tour is complete: Seat 0 wins."
    assert events(state, "lay halley")[-1].outcome == p.outcome(play(state, "lay halley"))
    state = laying("io", rules=Rules(max_turns=1, max_rounds=1))
    assert story(state, "discard io")[-1] == (
        "The round limit is reached, so the Tour with the most planets decides: "
        "Seat 0 and Seat 1 win."
    )


def test_an_ending_from_a_later_release_still_has_a_sentence():
    ended = p.GameEnded(outcome=br.Outcome(winners=(), reason="unheard_of", capped=False))
    assert str(ended) == "The game is over: no one wins."


def test_solitaire_tells_of_the_phantom_and_not_of_points():
    state = position(["lose-moon halley"], tables=[ALL_BUT_A_COMET], phase="play")
    assert story(state, "discard lose-moon")[1:] == [
        "The Phantom takes a card from the stock.",
        "Seat 0 begins a turn.",
    ]
    assert story(state, "lay halley")[1:] == ["Seat 0 goes out.", "Round 1 ends."]
    state = position(["io"], rest="discards", phase="play")
    assert story(state, "discard io")[1:] == ["The stock has run out: no one wins."]


def test_all_but_draws_and_deals_are_public():
    state = laying("venus halley lose-moon", ALL_BUT_A_COMET, rules=Rules(max_rounds=1))
    for move in p.legal_moves(state):
        for event in events(state, str(move)):
            assert event.seen_by(0) == event.seen_by(1) == event.seen_by(None) == event


def test_a_sentence_takes_the_players_names():
    discarded, began = events(laying("io"), "discard io")
    assert discarded.sentence(["Ola", "Jan"]) == "Ola discards Io."
    assert began.sentence(["Ola", "Jan"]) == "Jan begins a turn."
