"""The compiled players, `swift` and `expert`."""

import pickle
from random import Random

import pytest

import boardrules as br
from boardrules import bots
from boardrules.planetaire import Rules, new_game, position
from boardrules.simulation import simulate
from tests.bots.playing import choice, play
from tests.bots.test_contract import decisions
from tests.bots.test_planetaire_bots import ALL_BUT_NEPTUNE, MODES

ODD_MODES = [
    (2, Rules(max_turns=3, max_rounds=2)),
    (1, Rules(max_turns=1, max_rounds=3)),
    (4, Rules(teams=True, steal_wilds=True, planets_to_win=4)),
    (4, Rules(asteroids=4, comets=4, hand_size=15, max_turns=150, max_rounds=1)),
    (2, Rules(asteroids=0, comets=0, planet_multiplier=100, going_out_bonus=1000)),
]


def test_swift_and_greedy_nearly_always_agree():
    greedy, swift = (bots.get("planetaire", name) for name in ("greedy", "swift"))
    state, same = new_game(3, seed=0), []
    while waiting := br.to_move(state):
        asked = br.observe(state, waiting[0]), br.legal_moves(state), Random(0)
        same.append(greedy(*asked) == swift(*asked))
        state = br.apply(state, swift(*asked))
    assert sum(same) > 0.9 * len(same)


@pytest.mark.parametrize(("players", "rules"), [*MODES, *ODD_MODES])
def test_expert_plays_every_mode_on_the_kernel(players, rules, monkeypatch):
    monkeypatch.setattr("boardrules.bots._players.best_of", pytest.fail)
    state, _ = play("planetaire", ["expert", *["swift"] * (players - 1)], 0, rules, iterations=40)
    assert br.is_over(state)


def test_expert_repeats_for_a_generator_and_varies_with_it():
    bot = bots.get("planetaire", "expert", iterations=40)

    def game(bot, seed):
        def seated(view, moves, rng):
            return bot(view, moves, Random(seed))

        return play("planetaire", [seated] * 2, 0, Rules(max_rounds=3))[1]

    assert game(bot, 1) == game(pickle.loads(pickle.dumps(bot)), 1) != game(bot, 2)


@pytest.mark.parametrize("name", ["swift", "expert"])
def test_they_keep_to_the_moves_that_they_are_offered(name):
    bot = bots.get("planetaire", name, iterations=8 if name == "expert" else None)
    for view, moves in decisions("planetaire", count=15):
        liked = bot(view, moves, Random(0))
        others = [move for move in moves if move != liked]
        assert bot(view, others, Random(0)) in others


def test_with_no_budget_to_search_expert_still_beats_swift():
    instinct = bots.get("planetaire", "expert", iterations=1)
    report = simulate("planetaire", [("instinct", instinct), "swift"], games=100, workers=1)
    assert report.bots["instinct"].win_share.mean > 0.55


def test_expert_takes_the_discard_that_frees_a_wild_from_its_suite():
    state = position(
        ["jupiter io europa ganymede rhea oberon triton", "luna"],
        tables=[["mars phobos wild-dactyl", "ceres vesta halley"], []],
        discards="deimos",
    )
    assert (choice("swift", state), choice("expert", state)) == ("draw", "draw discard")


def test_expert_spends_a_wild_on_a_retro_tour_to_stop_a_rival_who_is_about_to_finish():
    state = position(
        ["pluto wild-chiron io luna", "neptune triton proteus nereid"],
        tables=[["venus", "ceres vesta halley encke"], ["mercury", "eros ida tempel borrelly"]],
        tours=[ALL_BUT_NEPTUNE.replace("jupiter", "neptune"), ALL_BUT_NEPTUNE],
        discards="jupiter jupiter io europa europa callisto callisto",
        phase="play",
    )
    assert choice("swift", state).startswith("discard")
    assert choice("expert", state) == "suite pluto: pluto wild-chiron"


def test_only_planetaire_has_them():
    assert bots.names("planetaire") == (*bots.NAMES, "swift", "expert")
    with pytest.raises(br.SetupError, match="not rakieta"):
        bots.get("rakieta", "expert")
