"""Dealing afresh what a view does not show."""

from collections import Counter

import pytest

import boardrules as br
from boardrules import planetaire
from boardrules.planetaire import CARDS, Rules, new_game, observe, position, resample
from tests.planetaire.helpers import (
    ALL_BUT_A_COMET,
    NINE_CARDS,
    hand,
    ids,
    laying,
    listed,
    play,
    public,
)

DEBT = Rules(moon_debt=True)
MOONS = {face.id for face in CARDS if face.kind in ("moon", "moon_wild")}


def samples(state, seat, count=12):
    """Resampled states, each of which is valid and gives the seat its view and its moves."""
    view = observe(state, seat)
    for seed in range(count):
        sample = resample(view, seed=seed)
        br.get_game("planetaire").check_state(sample)
        assert observe(sample, seat) == view
        assert planetaire.legal_moves(sample, seat) == planetaire.legal_moves(state, seat)
        yield sample


def hidden(state, part):
    return br.to_data(state)["data"][part]


def in_mid_turn():
    state = laying("venus wild-phoebe wild-dactyl wild-chiron io", ["pluto wild-cruithne"], turn=3)
    moves = ["replace outer wild-cruithne with wild-phoebe", "lay wild-dactyl", "lay wild-chiron"]
    return play(state, "suite venus: venus", *moves)


def after_a_reshuffle(other):
    return play(position([NINE_CARDS, other], discards="mars", rest="discards"), "draw")


def forfeit_after_a_reshuffle():
    hands = [NINE_CARDS.replace("ida", "lose-moon"), "io", "mars ceres halley"]
    return play(position(hands, rest="discards"), "draw", "discard lose-moon")


STATES = {
    "first": lambda: new_game(4, seed=1, rules=Rules(teams=True)),
    "mid-turn": in_mid_turn,
    "forfeit": lambda: position(["io mars", "luna"], phase="forfeit", direction=-1),
    "in debt": lambda: position(["mars ceres", "io"], debts=[1, 0], rules=DEBT),
    "forfeited": lambda: play(position(["io luna", ""], debts=[2, 0], rules=DEBT), "forfeit io"),
    "deal": lambda: play(laying("halley", ALL_BUT_A_COMET, other="io mars"), "lay halley"),
    "over": lambda: play(laying("io", rules=Rules(max_turns=1, max_rounds=1)), "discard io"),
    "solitaire": lambda: position([NINE_CARDS], tours=["mercury"], discards="io"),
    "lost": lambda: play(position(["io mars"], rest="discards", phase="play"), "discard io"),
}


@pytest.mark.parametrize("name", STATES)
def test_every_seat_and_a_spectator_keep_their_view_in_every_phase(name):
    state = STATES[name]()
    for seat in (*range(public(state).players), None):
        assert state not in set(samples(state, seat, count=2))


def test_the_same_seed_gives_the_same_state():
    view = observe(new_game(2, seed=1), 0)
    assert resample(view, seed=9) == resample(view, seed=9)


def test_hidden_hands_the_stock_and_later_deals_are_drawn_afresh():
    state = new_game(2, seed=0)
    states = [state, *samples(state, 0)]
    assert len({hand(each, 1) for each in states}) == len(states)
    for part in ("stock", "seed"):
        assert len({str(hidden(each, part)) for each in states}) == len(states)


def test_every_unseen_card_can_turn_up_in_a_hidden_hand():
    view = observe(position(["ceres io", NINE_CARDS], discards="io"), 0)
    seen = {card for seed in range(100) for card in observe(resample(view, seed=seed), 1).hand}
    assert {face.id for face in set(CARDS) - seen} == {"ceres", "io"}


def test_a_spectators_sample_has_every_hand_drawn_afresh():
    state = new_game(2, seed=0)
    for sample in samples(state, None, count=3):
        assert hand(sample, 0) != hand(state, 0)
        assert hand(sample, 1) != hand(state, 1)


def test_known_cards_stay_in_their_hand():
    state = play(position(["", ""], discards="ceres"), "draw discard")
    for seat in (1, None):
        assert all("ceres" in hand(sample).split() for sample in samples(state, seat))


def test_the_stock_comes_from_the_latest_reshuffle():
    state = after_a_reshuffle(other="ceres vesta halley encke")
    reshuffled = Counter(ids(public(state).reshuffled).split())
    for seat in (0, 1, None):
        for sample in samples(state, seat, count=4):
            assert Counter(hidden(sample, "stock")) <= reshuffled


def test_cards_outside_the_reshuffle_are_dealt_afresh_among_the_hands():
    state = after_a_reshuffle(other="ceres vesta halley encke")
    assert len({hand(sample, 1) for sample in samples(state, None, count=5)}) == 5


def test_a_player_who_must_forfeit_holds_a_moon():
    state = position(["io", "mars"], phase="forfeit")
    moons = [hand(sample) for sample in samples(state, 1)]
    assert set(moons) <= MOONS
    assert len(set(moons)) > 5


def test_that_player_is_given_one_moon_and_the_rest_by_chance():
    state = position(["io mars", ""], phase="forfeit")
    assert {len(listed(sample)) for sample in samples(state, 1)} == {1, 2}


def test_a_known_moon_is_enough_for_a_forfeit():
    small = Rules(hand_size=5)
    state = position(["", "lose-moon"], discards="io", stock="ida eros vesta", rules=small)
    state = play(state, "draw discard", "discard ida", "draw", "discard lose-moon")
    assert ["forfeit io"] in map(listed, samples(state, 1, count=100))


def test_after_a_reshuffle_a_forfeit_takes_no_moon_that_the_stock_needs():
    # Seat 0 has seen the one card drawn since, so the stock needs all the other reshuffled cards.
    assert {hand(sample, 1) for sample in samples(forfeit_after_a_reshuffle(), 0)} == {"io"}


def test_a_spectator_may_find_that_moon_among_the_reshuffled_cards():
    assert len({hand(sample, 1) for sample in samples(forfeit_after_a_reshuffle(), None)}) > 1


def test_a_debtor_who_was_not_asked_to_forfeit_holds_no_moon():
    state = position([NINE_CARDS, ""], debts=[1, 0], rules=DEBT)
    hands = {hand(sample) for sample in samples(state, 1)}
    assert len(hands) == 12
    assert MOONS.isdisjoint(" ".join(hands).split())


def test_any_other_player_may_hold_moons():
    paid = play(position([f"{NINE_CARDS} io", ""], debts=[2, 0], rules=DEBT), "forfeit io")
    drawn = position([NINE_CARDS, ""], debts=[1, 0], rules=DEBT, phase="play")
    for state in (paid, drawn, position([NINE_CARDS, ""])):
        assert any(MOONS.intersection(hand(s).split()) for s in samples(state, 1, count=3))


def test_solitaires_nine_removed_and_the_phantoms_cards_are_drawn_afresh():
    states = list(samples(new_game(1, seed=1), 0, count=4))
    for part in ("removed", "phantom", "stock"):
        assert len({str(hidden(each, part)) for each in states}) == len(states)


def test_cards_on_solitaires_score_sheet_are_not_among_the_nine():
    state = position(["halley ida eros tempel"], tables=[ALL_BUT_A_COMET], phase="play")
    state = play(state, "lay halley", "deal")
    for sample in samples(state, None):
        shown = {"halley", "ida", "eros", "tempel", "ceres", "vesta", "encke"}
        assert shown.isdisjoint(hidden(sample, "removed"))


def test_resample_takes_a_view_and_a_seed():
    state = new_game(2, seed=0)
    with pytest.raises(br.SetupError, match="Expected a view"):
        resample(state, seed=0)
    with pytest.raises(br.SetupError, match="seed"):
        resample(observe(state, 0), seed=-1)
