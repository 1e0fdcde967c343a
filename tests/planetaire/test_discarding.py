"""Step 3 of a turn, and the action cards."""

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

DEBT = Rules(moon_debt=True)
NO_MOONS = "mercury mercury venus venus earth earth mars mars jupiter jupiter"


def test_a_discard_goes_on_top_and_ends_the_turn():
    state = play(laying("io io mars", discards="ceres"), "discard io")
    assert (hand(state), ids(public(state).discards)) == ("mars io", "ceres io")
    assert (turn(state), public(state).turn) == ((1, "draw"), 1)


def test_each_card_in_hand_is_listed_as_a_discard_once():
    assert listed(laying("io io saturn")) == ["discard saturn", "discard io"]


def test_the_next_seat_in_the_current_direction_plays():
    for seat, direction, following in [(0, 1, 1), (2, 1, 0), (2, -1, 1), (0, -1, 2)]:
        hands = ["io" if each == seat else "" for each in range(3)]
        state = position(hands, to_move=seat, direction=direction, phase="play")
        assert turn(play(state, "discard io")) == (following, "draw")


def test_reverse_flips_the_direction_and_gives_another_whole_turn():
    state = position(["reverse reverse io", "", ""], phase="play")
    once = play(state, "discard reverse")
    assert (turn(once), public(once).direction) == ((0, "draw"), -1)
    assert turn(play(once, "draw", "discard io")) == (2, "draw")
    twice = play(once, "draw", "discard reverse")
    assert (turn(twice), public(twice).direction) == ((0, "draw"), 1)


def test_reverse_gives_another_turn_with_two_players_too():
    state = play(laying("reverse io"), "discard reverse")
    assert turn(state) == (0, "draw")
    assert turn(play(state, "draw", "discard io")) == (1, "draw")


def test_lose_moon_makes_the_next_player_forfeit_a_moon_of_their_choice_before_drawing():
    state = play(laying("lose-moon", other="mars io io ceres wild-chiron"), "discard lose-moon")
    assert turn(state) == (1, "forfeit")
    assert listed(state) == ["forfeit io", "forfeit wild-chiron"]
    assert refusal(state, "draw") == "wrong_phase"
    state = play(state, "forfeit wild-chiron")
    assert (hand(state, 1), turn(state)) == ("mars io io ceres", (1, "draw"))
    assert (ids(public(state).discards), public(state).debts) == ("lose-moon wild-chiron", (0, 0))


def test_lose_moon_follows_the_direction_of_play():
    state = position(["lose-moon", "io", "luna"], direction=-1, phase="play")
    assert turn(play(state, "discard lose-moon")) == (2, "forfeit")


def test_only_a_moon_or_moon_wild_from_the_hand_is_forfeited():
    state = position(["io planet-x", ""], tables=[["earth luna"], []], phase="forfeit")
    assert refusal(state, "forfeit planet-x") == "not_a_moon"
    assert refusal(state, "forfeit luna") == "not_in_hand"


def test_the_moon_just_forfeited_cannot_be_drawn_back():
    state = play(position(["io mars", ""], phase="forfeit"), "forfeit io")
    assert refusal(state, "draw discard") == "discard_is_forfeit"
    assert "draw discard" in listed(play(state, "draw", "discard mars"))


def test_a_player_who_still_holds_10_after_a_forfeit_does_not_draw():
    full = position([f"{NINE_CARDS} io luna", ""], phase="forfeit")
    state = play(full, "forfeit io")
    assert turn(state) == (0, "play")
    assert "draw discard" in listed(play(state, "discard luna"))
    assert (
        turn(play(position([f"{NINE_CARDS} io", ""], phase="forfeit"), "forfeit io"))[1] == "draw"
    )


def test_lose_moon_with_an_own_moon_spares_the_next_player_who_may_draw_it():
    for moon in ("io", "wild-phoebe"):
        state = laying(f"lose-moon {moon} mars", other="luna", rules=DEBT)
        state = play(state, f"discard lose-moon with {moon}")
        assert (hand(state), ids(public(state).discards)) == ("mars", f"lose-moon {moon}")
        assert (turn(state), public(state).debts) == ((1, "draw"), (0, 0))
        assert ids(public(play(state, "draw discard")).known[1]) == moon


def test_lose_moon_with_needs_both_cards_in_hand():
    assert refusal(laying("io"), "discard lose-moon with io") == "not_in_hand"
    assert refusal(laying("lose-moon"), "discard lose-moon with io") == "not_in_hand"


def test_pass_ends_the_turn_when_and_only_when_the_hand_is_empty():
    state = laying("ceres", discards="lose-moon", other="io")
    assert refusal(state, "pass") == "hand_not_empty"
    state = play(state, "lay ceres")
    assert listed(state) == ["pass"]
    state = play(state, "pass")
    assert (turn(state), public(state).turn) == ((1, "draw"), 1)
    assert ids(public(state).discards) == "lose-moon"


def test_by_default_the_demand_on_a_victim_with_no_moon_lapses():
    state = play(laying("lose-moon ceres", other="pluto", stock="io"), "discard lose-moon")
    assert (turn(state), public(state).debts) == ((1, "draw"), (0, 0))
    assert turn(play(state, "draw", "discard pluto", "draw", "discard ceres")) == (1, "draw")


def test_with_moon_debt_the_moon_is_owed_publicly_and_paid_when_a_turn_begins():
    state = laying("lose-moon ceres", other="pluto", stock="io", rules=DEBT)
    state = play(state, "discard lose-moon")
    assert (turn(state), public(state).debts) == ((1, "draw"), (0, 1))
    state = play(state, "draw")
    assert refusal(state, "forfeit io") == "wrong_phase"
    state = play(state, "discard pluto", "draw", "discard ceres")
    assert turn(state) == (1, "forfeit")
    assert public(play(state, "forfeit io")).debts == (0, 0)


def test_with_moon_debt_each_demand_is_owed_and_one_is_paid_a_turn():
    state = laying("lose-moon", other="luna io europa", debts=[0, 2], rules=DEBT)
    state = play(state, "discard lose-moon")
    assert public(state).debts == (0, 3)
    state = play(state, "forfeit io")
    assert (turn(state), public(state).debts) == ((1, "draw"), (0, 2))


def test_a_debt_is_paid_at_the_start_of_an_extra_turn_too():
    state = laying("reverse io", debts=[1, 0], rules=DEBT)
    assert turn(play(state, "discard reverse")) == (0, "forfeit")


def test_a_debtor_with_a_full_hand_and_no_moon_starts_at_step_2():
    state = play(laying("io", other=NO_MOONS, debts=[0, 1], rules=DEBT), "discard io")
    assert (turn(state), public(state).debts) == ((1, "play"), (0, 1))


def test_debts_end_with_the_round():
    state = laying("io", debts=[1, 2], turn=4, rules=Rules(moon_debt=True, max_turns=5))
    assert public(play(state, "discard io")).debts == (0, 0)
    assert public(play(state, "discard io", "deal")).debts == (0, 0)
