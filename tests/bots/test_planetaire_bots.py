"""Planetaire's greedy and search players."""

from random import Random

import pytest

import boardrules as br
from boardrules import bots
from boardrules.planetaire import Rules, new_game, position
from boardrules.planetaire._greedy import choices
from tests.bots.playing import choice, play, win_share

MODES = [
    (1, Rules()),
    (1, Rules(hand_size=5)),
    (2, Rules()),
    (2, Rules(hand_size=5, planet_multiplier=100)),
    (3, Rules(moon_debt=True, planet_multiplier=0)),
    (4, Rules(hand_size=15, draw_from_discard=False)),
    (4, Rules(teams=True)),
    (4, Rules(teams=True, hand_size=15, moon_debt=True)),
    (2, Rules(going_out_bonus=-50, asteroids=3, comets=0)),
    (3, Rules(steal_wilds=True, planets_to_win=5)),
    (2, Rules(copies={"planet-x": 0, "wild-chiron": 4, "io": 1})),
]
ALL_BUT_NEPTUNE = "mercury venus earth mars jupiter saturn uranus pluto"


def test_greedy_beats_random():
    assert win_share("planetaire", ["greedy", "random"], deals=10) == 1


def test_greedy_wins_most_solitaires():
    assert win_share("planetaire", ["greedy"], deals=30) > 0.6


@pytest.mark.parametrize(("players", "rules"), MODES)
def test_greedy_never_stalls_errs_or_peeks(players, rules):
    """Rollouts run the policy on whole states, and unlike the bot, have no move to fall back on."""
    for seed in range(4):
        state = new_game(players, seed=seed, rules=rules)
        while waiting := br.to_move(state):
            view = br.observe(state, waiting[0])
            stand_in = br.resample(view, seed=seed)
            move, reason = next(choices(state, waiting[0], Random(view.turn)))
            assert (move, reason) == next(choices(stand_in, waiting[0], Random(view.turn)))
            state = br.apply(state, move)
        assert not br.outcome(state).capped
        assert not any(result.capped for result in br.scoresheet(state))


def test_greedy_players_give_way_when_each_hoards_what_the_others_need():
    rules = Rules(hand_size=15, draw_from_discard=False)
    for seed in range(15):
        state, _ = play("planetaire", ["greedy"] * 4, seed, rules)
        assert not any(result.capped for result in br.scoresheet(state))


@pytest.mark.parametrize(
    ("players", "rules"), [*MODES, (2, Rules(max_turns=3, max_rounds=2)), (1, Rules(max_turns=1))]
)
def test_search_plays_every_mode_to_the_end(players, rules):
    state, _ = play("planetaire", ["search", *["greedy"] * (players - 1)], 0, rules, iterations=4)
    assert br.is_over(state)


def test_greedy_takes_back_a_wild_to_complete_a_suite():
    state = position(
        ["saturn titan rhea dione io", "luna"], tables=[["wild-chiron"], []], phase="play"
    )
    assert choice("greedy", state) == "take wild-chiron"
    state = br.apply(state, state.game.parse_move("take wild-chiron"))
    assert choice("greedy", state) == "suite saturn: saturn titan rhea dione wild-chiron"


@pytest.mark.parametrize(("top", "move"), [("saturn", "draw discard"), ("ariel", "draw")])
def test_greedy_takes_only_a_useful_discard(top, move):
    state = position(["titan rhea dione iapetus io", "luna"], discards=top)
    assert choice("greedy", state) == move


def test_greedy_keeps_back_the_planet_that_its_rival_lacks():
    for lacking, other in ("neptune", "uranus"), ("uranus", "neptune"):
        tours = ["uranus neptune", ALL_BUT_NEPTUNE.replace("uranus", other)]
        state = position(["uranus neptune", "luna"], tours=tours, phase="play")
        assert choice("greedy", state) == f"discard {other}", lacking


def test_greedy_goes_out_to_win_and_not_to_lose():
    def about_to_go_out(own, rival):
        return position(
            ["encke io", "luna"],
            tables=[["venus", own, "ceres vesta halley"], [rival]],
            tours=[ALL_BUT_NEPTUNE] * 2,
            phase="play",
        )

    neptune, pluto = "neptune triton proteus nereid larissa", "pluto charon"
    assert choice("greedy", about_to_go_out(neptune, pluto)) == "lay encke"
    assert choice("greedy", about_to_go_out(pluto, neptune)) != "lay encke"


def test_search_spends_a_wild_on_a_retro_tour_to_stop_a_rival_who_is_about_to_finish():
    state = position(
        ["pluto wild-chiron io luna", "neptune triton proteus nereid"],
        tables=[["venus", "ceres vesta halley encke"], ["mercury", "eros ida tempel borrelly"]],
        tours=["mercury venus earth mars pluto", ALL_BUT_NEPTUNE],
        discards="jupiter jupiter saturn saturn uranus uranus",
        phase="play",
    )
    assert choice("greedy", state).startswith("discard")
    assert choice("search", state) == "suite pluto: pluto wild-chiron"


def test_the_view_of_a_seat_that_is_not_to_move_is_refused():
    state = position(["io luna", "titan"], phase="play")
    for seat in 1, None:
        with pytest.raises(br.SetupError, match="seat that is to move"):
            bots.get("planetaire", "greedy")(
                br.observe(state, seat), br.legal_moves(state), Random(0)
            )
