"""Step 1 of a turn."""

from boardrules.planetaire import Rules, position
from tests.planetaire.helpers import (
    NINE_CARDS,
    hand,
    ids,
    laying,
    listed,
    play,
    public,
    refusal,
    turn,
)

SEVEN_CARDS = "saturn saturn uranus uranus neptune neptune pluto"


def running_out(own=SEVEN_CARDS, **more):
    """All the cards that are not named are in the discard pile."""
    return position([own, "earth"], rest="discards", **more)


def without_spare_cards(stock, discards):
    """Seat 0 has nothing, and seat 1 has hoarded all the cards that are not named."""
    spare = public(position(["", ""], stock=stock, discards=discards, rest="discards")).discards
    hoard = spare[: len(spare) - len(discards.split())]
    return position(["", hoard], stock=stock, discards=discards)


def test_draw_fills_the_hand_to_10_from_the_top_of_the_stock():
    before = position([SEVEN_CARDS, ""], stock="io luna ceres vesta", discards="mars")
    state = play(before, "draw")
    assert hand(state) == f"{SEVEN_CARDS} luna io ceres"
    assert (ids(public(state).discards), turn(state)) == ("mars", (0, "play"))
    assert public(state).stock_size == public(before).stock_size - 3


def test_draw_discard_takes_the_top_discard_and_then_fills_from_the_stock():
    state = position([SEVEN_CARDS, ""], stock="io luna ceres", discards="venus earth mars")
    assert listed(state) == ["draw", "draw discard"]
    state = play(state, "draw discard")
    assert hand(state) == f"mars {SEVEN_CARDS} luna io"
    assert (ids(public(state).discards), turn(state)) == ("venus earth", (0, "play"))


def test_a_discard_that_fills_the_hand_leaves_the_stock_alone():
    before = position([NINE_CARDS, ""], discards="mars")
    view = public(play(before, "draw discard"))
    assert (view.hand_sizes[0], view.stock_size) == (10, public(before).stock_size)


def test_a_player_who_holds_10_or_more_starts_at_step_2():
    for extra, phase in [("", "draw"), ("io", "play"), ("io io", "play")]:
        state = play(laying("mars", other=f"{NINE_CARDS} {extra}"), "discard mars")
        assert turn(state) == (1, phase)
    assert refusal(state, "draw") == refusal(state, "draw discard") == "wrong_phase"


def test_nothing_is_laid_or_discarded_before_drawing():
    state = position(["ceres venus", ""])
    for text in ("lay ceres", "suite venus: venus", "discard ceres", "pass"):
        assert refusal(state, text) == "wrong_phase"


def test_an_action_card_cannot_be_drawn_from_the_discards():
    for action in ("reverse", "lose-moon"):
        state = position(["", ""], discards=f"io {action}")
        assert refusal(state, "draw discard") == "discard_is_action"
        assert "draw discard" in listed(position(["", ""], discards=f"{action} io"))


def test_draw_from_discard_off_removes_the_move():
    state = position(["", ""], discards="io", rules=Rules(draw_from_discard=False))
    assert listed(state) == ["draw"]


def test_an_empty_stock_is_remade_from_all_discards_but_the_top_one():
    before = running_out(discards="mars")
    state = play(before, "draw")
    view = public(state)
    assert (ids(view.discards), view.hand_sizes[0], view.stock_size) == ("mars", 10, 80)
    assert list(view.reshuffled) == sorted(public(before).discards[:-1], key=lambda c: c.index)


def test_the_stocks_last_cards_are_drawn_before_the_reshuffled_ones():
    state = play(running_out(stock="ceres vesta"), "draw")
    assert {"ceres", "vesta"} <= set(hand(state).split())
    assert not {"ceres", "vesta"} & set(ids(public(state).reshuffled).split())
    assert public(state).hand_sizes[0] == 10


def test_there_is_no_reshuffle_until_a_card_is_needed():
    before = running_out(stock="ceres vesta ida")
    view = public(play(before, "draw"))
    assert (view.stock_size, view.reshuffled, view.discards) == (0, (), public(before).discards)
    view = public(play(running_out(NINE_CARDS, discards="mars"), "draw discard"))
    assert (view.stock_size, view.reshuffled) == (0, ())


def test_after_draw_discard_the_next_discard_is_the_one_that_stays():
    state = play(running_out(discards="venus mars"), "draw discard")
    assert ids(public(state).discards) == "venus"


def test_reshuffles_differ_by_seed_round_and_turn():
    pile = public(running_out()).discards
    changes = [{}, {"seed": 1}, {"turn": 1}, {"scores": [1, 0]}]
    drawn = {hand(play(running_out(discards=pile, **change), "draw")) for change in changes}
    assert len(drawn) == len(changes)


def test_two_discards_are_enough_for_a_reshuffle():
    state = play(without_spare_cards("", "io mars"), "draw")
    assert (hand(state), ids(public(state).discards)) == ("io", "mars")


def test_a_reshuffle_that_yields_nothing_is_not_the_latest():
    state = play(without_spare_cards("", "ceres mars"), "draw", "lay ceres", "pass", "discard io")
    assert ids(public(play(state, "draw discard")).reshuffled) == "ceres"


def test_if_a_reshuffle_yields_nothing_the_player_goes_on_with_a_short_hand():
    for stock, discards in [("io", "mars"), ("", "mars"), ("", "")]:
        state = play(without_spare_cards(stock, discards), "draw")
        assert (hand(state), turn(state)) == (stock, (0, "play"))
        assert (ids(public(state).discards), public(state).reshuffled) == (discards, ())
