"""Setting a game up, and beginning each round."""

import random

import attrs
import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.planetaire import Rules, new_game
from tests.planetaire.helpers import ALL_BUT_A_COMET, hand, listed, play, public, refusal, turn

ONE_TURN = Rules(max_turns=1)
RANGES = {
    "hand_size": (5, 15),
    "planet_multiplier": (0, 100),
    "max_turns": (1, 100_000),
    "max_rounds": (1, 10_000),
}


def end_round(state, choice=0):
    state = play(state, "draw")
    return play(state, listed(state, "discard")[choice])


def hands(state):
    return [hand(state, seat) for seat in range(public(state).players)]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_player_gets_9_and_the_discard_pile_starts_empty(players):
    state = new_game(players, seed=1)
    view = public(state)
    assert view.hand_sizes == (9,) * players
    assert (view.stock_size, view.discards, view.phantom_size) == (92 - 9 * players, (), 0)
    assert (view.round, view.turn, view.direction, turn(state)) == (0, 0, 1, (0, "draw"))
    assert not any(table.cards for table in view.tables)
    assert view.tours == view.known == ((),) * players
    assert view.debts == planetaire.score(state) == (0,) * players
    assert planetaire.scoresheet(state) == planetaire.winners(state) == ()
    assert (planetaire.is_over(state), planetaire.outcome(state)) == (False, None)
    assert (view.just_forfeited, view.reshuffled, view.in_play) == (False, (), ())


@pytest.mark.parametrize("size", [5, 15])
def test_one_fewer_than_hand_size_is_dealt(size):
    state = new_game(4, seed=1, rules=Rules(hand_size=size))
    assert public(state).hand_sizes == (size - 1,) * 4
    assert public(play(state, "draw")).hand_sizes[0] == size


def test_seat_r_mod_n_starts_round_r_and_the_seat_before_it_deals():
    state = new_game(3, seed=1, rules=ONE_TURN)
    for number, (starter, next_dealer) in enumerate([(0, 0), (1, 1), (2, 2), (0, 0), (1, 1)]):
        assert (public(state).round, turn(state)) == (number, (starter, "draw"))
        state = end_round(state)
        assert (public(state).round, turn(state)) == (number, (next_dealer, "deal"))
        state = play(state, "deal")


def test_deal_is_the_only_legal_move_between_rounds():
    state = end_round(new_game(2, seed=1, rules=ONE_TURN))
    assert listed(state) == ["deal"]
    assert refusal(state, "draw") == "wrong_phase"


def test_a_new_round_clears_the_tables_and_runs_counter_clockwise_again():
    state = planetaire.position(
        ["halley", "io"], tables=[ALL_BUT_A_COMET, ["venus"]], phase="play", direction=-1, turn=7
    )
    view = public(play(state, "lay halley", "deal"))
    assert (view.direction, view.turn, view.hand_sizes, view.stock_size) == (1, 0, (9, 9), 74)
    assert view.known == ((), ())
    assert not any(table.cards for table in view.tables)
    assert all(view.tours)


def test_a_deal_depends_on_the_seed_and_round_and_not_on_earlier_play():
    first = new_game(2, seed=5, rules=ONE_TURN)
    second, otherwise = (play(end_round(first, choice), "deal") for choice in (0, 1))
    assert hands(second) == hands(otherwise) != hands(first)
    assert hands(new_game(2, seed=6)) != hands(first)


def test_other_rules_are_compared_on_the_same_cards():
    rules = Rules(teams=True, draw_from_discard=False, moon_debt=True, planet_multiplier=1)
    assert hands(new_game(4, seed=5, rules=rules)) == hands(new_game(4, seed=5))


def test_the_global_generator_is_neither_read_nor_changed():
    first = new_game(2, seed=5)
    random.random()
    before = random.getstate()
    assert new_game(2, seed=5) == first
    assert random.getstate() == before


def test_the_default_rules():
    assert attrs.asdict(Rules()) == {
        "teams": False,
        "draw_from_discard": True,
        "moon_debt": False,
        "hand_size": 10,
        "planet_multiplier": 10,
        "max_turns": 1000,
        "max_rounds": 200,
        "going_out_bonus": 0,
        "asteroids": 2,
        "comets": 2,
        "planets_to_win": 9,
        "copies": {},
        "steal_wilds": False,
    }


def test_each_number_in_the_rules_has_its_range():
    for name, (low, high) in RANGES.items():
        assert [getattr(Rules(**{name: good}), name) for good in (low, high)] == [low, high]
        for bad in (low - 1, high + 1, float(low), str(low), True, None):
            with pytest.raises(br.SetupError, match=f"{name} must be .* from {low} to {high}"):
                Rules(**{name: bad})


def test_a_switch_in_the_rules_is_a_bool():
    for name in ("teams", "draw_from_discard", "moon_debt"):
        for bad in (1, "false", None):
            with pytest.raises(br.SetupError, match=f"{name} must be True or False"):
                Rules(**{name: bad})


def test_a_game_is_for_1_to_4_players():
    for bad in (0, 5, -1, 2.0, "2", True, None):
        with pytest.raises(br.SetupError, match="players must be a whole number from 1 to 4"):
            new_game(bad, seed=0)


def test_teams_are_for_4_players_only():
    for players in (1, 2, 3):
        with pytest.raises(br.SetupError, match=f"Teams need 4 players, not {players}"):
            new_game(players, seed=0, rules=Rules(teams=True))


def test_a_seed_is_from_0_to_2_to_the_256_less_1():
    assert hands(new_game(2, seed=2**256 - 1)) != hands(new_game(2, seed=0))
    for bad in (-1, 2**256, 1.0, "1", None):
        with pytest.raises(br.SetupError, match="seed"):
            new_game(2, seed=bad)


def test_another_games_rules_are_refused():
    with pytest.raises(br.SetupError, match="Rules of planetaire"):
        new_game(2, seed=0, rules=rakieta.Rules())


def test_a_seat_that_does_not_exist_is_a_setup_error():
    state, draw = new_game(2, seed=0), planetaire.Draw()
    for bad in (2, -1, True, "0", 0.0):
        for ask in (planetaire.observe, planetaire.legal_moves):
            with pytest.raises(br.SetupError, match="the seats are 0 to 1"):
                ask(state, bad)
        for attempt in (planetaire.apply, planetaire.step, planetaire.why_illegal):
            with pytest.raises(br.SetupError, match="the seats are 0 to 1"):
                attempt(state, draw, bad)
