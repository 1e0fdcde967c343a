"""House moves, hooks and resigning reach every adapter with no work by a variant's author."""

import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.adapters import gymnasium, openspiel, pettingzoo
from tests.adapters.modes import NO_SAMPLES, short
from tests.testing.toys import HOUSE, NO_BLANKS

BRIEF = short(max_rounds=1, max_turns=8)
TAKE_PILE = 1583


def test_gymnasium_offers_and_plays_a_house_move():
    check_env(gymnasium.env(HOUSE, rules=BRIEF, on_illegal="lose"))
    tables = gymnasium.vector_env(HOUSE, 1, opponents=lambda view, moves, rng: moves[0], seat=0)
    tables.reset(seed=0)
    while not (mask := tables.action_masks()[0])[TAKE_PILE]:
        tables.step([mask.argmax()])
    tables.step([TAKE_PILE])
    assert br.observe(tables.game_states[0], 0).discards == ()
    assert tables.single_action_space.n == TAKE_PILE + 53 * len(HOUSE.variant.extra_moves)


@pytest.mark.filterwarnings("ignore:Observation")  # PettingZoo's advice against Dict spaces
def test_house_moves_pass_the_peers_own_checks():
    api_test(pettingzoo.env(HOUSE, 3, BRIEF))
    parallel_api_test(pettingzoo.parallel_env(HOUSE, 3, BRIEF))
    game = openspiel.load(HOUSE, 3, BRIEF)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)
    assert game.new_initial_state().action_to_string(0, TAKE_PILE) == "house take-pile"


def test_a_seat_with_only_free_text_left_is_an_error_and_not_an_empty_mask():
    table = pettingzoo.env(NO_BLANKS, rules=rakieta.Rules(rounds=1, language=None, deck=NO_SAMPLES))
    table.reset(seed=0)
    table.step(0)
    with pytest.raises(br.SetupError, match="only moves that have no index"):
        table.last()


@pytest.mark.parametrize("players", [2, 3])
def test_the_learner_plays_on_when_its_opponents_resign(players):
    table = gymnasium.env("planetaire", players, opponents=lambda *_: planetaire.Resign(), seat=0)
    table.reset(seed=0)
    terminated = False
    while not terminated:
        _, reward, terminated, _, info = table.step(table.action_masks().argmax())
    assert (reward, info["reason"]) == (1, "resigned")
