"""One player against the Phantom."""

import boardrules as br
from boardrules import planetaire
from boardrules.planetaire import Rules, new_game, position
from tests.planetaire.helpers import (
    ALL_BUT_A_COMET,
    NINE_CARDS,
    all_but,
    hand,
    ids,
    listed,
    play,
    public,
    refusal,
    turn,
)

LOST = br.Outcome(winners=(), reason="stock_exhausted", capped=False)


def alone(own, table=(), toured="", phase="play", **more):
    return position([own], tables=[table], tours=[toured], phase=phase, **more)


def with_stock(stock, own="mars reverse", **more):
    return alone(own, stock=stock, rest="discards", **more)


def piles(state):
    return public(state).stock_size, public(state).phantom_size


def hidden(state, pile):
    return br.to_data(state)["data"][pile]


def test_nine_are_removed_and_the_phantom_is_dealt_as_many_as_the_player():
    for size in (5, 10, 15):
        state = new_game(1, seed=3, rules=Rules(hand_size=size))
        dealt = size - 1
        assert (public(state).hand_sizes, piles(state)) == ((dealt,), (83 - 2 * dealt, dealt))


def test_the_same_nine_stay_out_and_the_phantoms_cards_return_at_the_next_shuffle():
    first = new_game(1, seed=3, rules=Rules(max_turns=2))
    state = first
    for _ in range(2):
        state = play(state, "draw")
        state = play(state, listed(state, "discard")[0])
    state = play(state, "deal")
    assert hidden(state, "removed") == hidden(first, "removed")
    assert hidden(state, "removed") != hidden(new_game(1, seed=4), "removed")
    assert piles(state) == piles(first)


def test_only_the_first_untoured_planet_of_each_zone_may_be_laid():
    own = "venus earth luna planet-x wild-dactyl wild-dactyl wild-chiron wild-chiron"
    cases = {
        "": {"mercury", "jupiter"},
        "mercury": {"mercury", "venus", "jupiter"},
        "jupiter saturn": {"mercury", "jupiter", "saturn", "uranus"},
    }
    for toured, allowed in cases.items():
        moves = listed(alone(own, toured=toured), "suite")
        assert {planetaire.parse_move(text).planet.id for text in moves} == allowed
    assert refusal(alone(own, toured="mercury"), "suite earth: earth luna") == "suite_out_of_order"


def test_a_suite_on_the_table_is_not_yet_toured():
    assert refusal(alone("venus", ["mercury"]), "suite venus: venus") == "suite_out_of_order"


def test_a_finished_zone_is_filled_by_retro_touring():
    state = play(alone("venus", toured="mercury venus earth mars"), "suite venus: venus")
    assert ids(public(state).tables[0].cards) == "venus"


def test_after_each_turn_the_phantom_takes_the_top_card_of_the_stock():
    state = play(with_stock("io ceres vesta", f"{NINE_CARDS} mars"), "discard mars")
    assert (piles(state), turn(state)) == ((2, 10), (0, "draw"))
    assert "ceres" in hand(play(state, "draw")).split()
    assert piles(play(with_stock("io ceres", ""), "pass")) == (1, 10)


def test_the_phantom_takes_nothing_after_a_reverse():
    state = play(with_stock("io"), "discard reverse")
    assert (piles(state), turn(state)) == ((1, 9), (0, "draw"))


def test_lose_moon_does_nothing_to_the_phantom_or_the_player():
    for rules in (Rules(), Rules(moon_debt=True)):
        state = play(with_stock("ceres vesta", "lose-moon io", rules=rules), "discard lose-moon")
        assert (piles(state), turn(state), public(state).debts) == ((1, 10), (0, "draw"), (0,))


def test_the_discards_are_never_reshuffled_within_a_round():
    state = play(with_stock("io", "mars", phase="draw"), "draw")
    assert (hand(state), piles(state), public(state).reshuffled) == ("mars io", (0, 9), ())


def test_the_game_is_lost_when_a_turn_would_begin_with_an_empty_stock():
    for stock, phantom in [("io", 10), ("", 9)]:
        state = play(with_stock(stock), "discard mars")
        assert (planetaire.outcome(state), piles(state)) == (LOST, (0, phantom))
        assert turn(state) == ("over",)


def test_it_is_lost_before_an_extra_turn_too_and_with_a_full_hand():
    assert planetaire.outcome(play(with_stock(""), "discard reverse")) == LOST
    full = with_stock("io", f"{NINE_CARDS} mars luna")
    assert planetaire.outcome(play(full, "discard mars")) == LOST


def test_the_lost_round_is_not_scored():
    before = with_stock("", table=["mars phobos deimos"], toured=all_but("mars"))
    state = play(before, "discard mars")
    assert planetaire.scoresheet(state) == planetaire.scoresheet(before)
    assert (len(public(state).tours[0]), planetaire.winners(state)) == (8, ())


def test_a_player_can_still_go_out_once_the_stock_is_empty():
    state = play(with_stock("", "halley", table=ALL_BUT_A_COMET), "lay halley")
    assert (ids(public(state).tours[0]), listed(state)) == ("mercury jupiter", ["deal"])


def test_max_turns_scores_the_round_before_the_phantom_draws():
    state = play(with_stock("io", table=["mercury"], rules=Rules(max_turns=1)), "discard mars")
    assert (ids(public(state).tours[0]), piles(state)) == ("mercury", (1, 9))
    assert turn(state) == (0, "deal")


def test_there_are_no_points():
    state = play(alone("halley pluto", ALL_BUT_A_COMET), "lay halley")
    (result,) = planetaire.scoresheet(state)
    assert planetaire.score(state) == result.points == (0,)
    assert {line.points for line in result.lines} == {0}


def test_it_is_won_by_touring_all_nine():
    table = ["mercury", "pluto charon", "ceres vesta encke"]
    state = play(alone("halley", table, toured=all_but("pluto")), "lay halley")
    assert planetaire.outcome(state) == br.Outcome(winners=(0,), reason="grand_tour", capped=False)


def test_it_is_lost_after_max_rounds():
    state = play(alone("halley", ALL_BUT_A_COMET, rules=Rules(max_rounds=1)), "lay halley")
    assert planetaire.outcome(state) == br.Outcome(winners=(), reason="max_rounds", capped=True)
