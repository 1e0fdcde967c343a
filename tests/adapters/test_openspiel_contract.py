"""What OpenSpiel's algorithms expect of a game, held against games of its own."""

import random

import pyspiel
import pytest
from open_spiel.python import observation
from open_spiel.python.algorithms import cfr, exploitability

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.adapters.openspiel import load
from tests.adapters.modes import MODES, short

TINY = planetaire.Rules(hand_size=5, max_turns=2, max_rounds=1)

QUESTIONS = {
    "player 1 has actions": lambda state: bool(state.legal_actions(1)),
    "chance has actions": lambda state: bool(state.legal_actions(-1)),
    "a stranger has actions": lambda state: bool(state.legal_actions(7)),
    "player 1's mask": lambda state: any(state.legal_actions_mask(1)),
    "chance's mask": lambda state: any(state.legal_actions_mask(-1)),
    "the mover's mask": lambda state: any(state.legal_actions_mask()),
    "chance outcomes": lambda state: bool(state.chance_outcomes()),
    "the mover's tensor": lambda state: type(state.observation_tensor()),
    "player 1's tensor": lambda state: type(state.observation_tensor(1)),
    "a stranger's tensor": lambda state: state.observation_tensor(2),
    "a missing tensor": lambda state: state.information_state_tensor(0),
    "its shape": lambda state: state.get_game().information_state_tensor_shape(),
    "its size": lambda state: state.get_game().information_state_tensor_size(),
    "its observer": lambda state: recall_observer(state).set_from(state, 0),
    "the mover's information": lambda state: type(state.information_state_string()),
    "an action's name": lambda state: type(state.action_to_string(0)),
    "rewards": lambda state: len(state.rewards()),
}


def recall_observer(state):
    return observation.make_observation(state.get_game(), observation.INFO_STATE_OBS_TYPE)


def answers(game, is_there):
    state, rng, found = game.new_initial_state(), random.Random(0), {}
    while not is_there(state):
        state.apply_action(rng.choice(state.legal_actions()))
    for name, question in QUESTIONS.items():
        try:
            found[name] = question(state)
        except pyspiel.SpielError:
            found[name] = "refused"
    return found


@pytest.mark.parametrize(
    "is_there",
    [
        lambda state: state.is_chance_node(),
        lambda state: state.current_player() == 0,
        lambda state: state.current_player() == 1,
        lambda state: state.is_terminal(),
    ],
    ids=["chance", "first player", "second player", "end"],
)
@pytest.mark.parametrize("deals", [0, 3])
def test_a_state_answers_as_gin_rummy_does(is_there, deals):
    ours = answers(load("rakieta", deals=deals), is_there)
    assert ours == answers(pyspiel.load_game("gin_rummy"), is_there)


@pytest.mark.parametrize("mode", ["two", "english"])
def test_the_quick_answers_are_those_that_cpp_gives(mode):
    state, rng = load(*MODES[mode]).new_initial_state(), random.Random(0)
    while not state.is_terminal():
        assert state.legal_actions_mask() == pyspiel.State.legal_actions_mask(state)
        state.apply_action(rng.choice(state.legal_actions()))
        for seat in (0, 1):
            assert state.observation_tensor(seat) == pyspiel.State.observation_tensor(state, seat)


def test_one_chance_node_picks_among_the_deals():
    game = pyspiel.load_game("boardrules_planetaire(deals=300)")
    start = game.new_initial_state()
    assert (game.max_chance_outcomes(), game.max_chance_nodes_in_history()) == (300, 1)
    assert start.chance_outcomes() == [(seed, 1 / 300) for seed in range(300)]
    assert start.child(299).game_state == planetaire.new_game(2, seed=299)
    with pytest.raises(br.IllegalMove, match="0 to 299"):
        start.child(300)


@pytest.mark.parametrize("mode", ["two", "three-debts", "teams", "polish", "no-samples"])
def test_zero_sum_centres_the_returns_and_passes_openspiels_checks(mode):
    game = load(*MODES[mode], deals=5, zero_sum=True)
    assert game.get_type().utility == pyspiel.GameType.Utility.ZERO_SUM
    assert pyspiel.load_game(str(game)).utility_sum() == 0
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    state, plain = game.new_initial_state(), load(*MODES[mode], deals=5).new_initial_state()
    while not state.is_terminal():
        for each in (plain, state):
            each.apply_action(each.legal_actions()[0])
    mean = sum(plain.returns()) / game.num_players()
    assert state.returns() == [each - mean for each in plain.returns()]


def test_zero_sum_is_a_flag():
    with pytest.raises(br.SetupError, match="True or False"):
        load("rakieta", zero_sum="false")


def test_cfr_reduces_the_exploitability_of_a_tiny_planetaire():
    game = load("planetaire", rules=TINY, deals=2, zero_sum=True)
    solver = cfr.CFRPlusSolver(game)
    before = exploitability.exploitability(game, solver.average_policy())
    for _ in range(5):
        solver.evaluate_and_update_policy()
    assert 0 <= exploitability.exploitability(game, solver.average_policy()) < before / 4


def test_the_cpp_solver_takes_a_tiny_rakieta():
    deck = (rakieta.Card((rakieta.Category("Pets", ["cat"]), "Hats")),)
    game = load("rakieta", rules=rakieta.Rules(rounds=1, deck=deck), deals=1, zero_sum=True)
    solver = pyspiel.CFRSolver(game)
    solver.evaluate_and_update_policy()
    # Two players can only match each other, so they always share the win.
    assert pyspiel.exploitability(game, solver.average_policy()) == 0


def test_the_cpp_mcts_bot_plays_when_it_keeps_the_gil():
    game = load("planetaire", rules=TINY, deals=1)
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 0), 2, 10, 10, False, 0, False)
    state = game.new_initial_state().child(0).child(0)
    assert pyspiel.Bot.step(bot, state) in state.legal_actions()


def random_states(game, rng):
    state = game.new_initial_state()
    while not state.is_terminal():
        state = state.child(rng.choice(state.legal_actions()))
        yield state


@pytest.mark.parametrize(
    "mode", [("planetaire", 2, short(max_turns=3)), ("rakieta", 3, rakieta.Rules(rounds=2))]
)
def test_with_few_deals_a_resampled_world_is_a_node_of_the_tree(mode):
    game, rng = load(*mode, deals=3), random.Random(0)
    for state in random_states(game, rng):
        for seat in (0, 1):
            world = state.resample_from_infostate(seat, rng.random)
            assert world.information_state_string(seat) == state.information_state_string(seat)
            replayed = game.new_initial_state()
            for action in world.history():
                replayed.apply_action_with_legality_check(action)
            assert replayed.game_state == world.game_state


def test_with_few_deals_every_deal_and_sheet_that_fits_is_drawn_whatever_the_truth():
    game = load("rakieta", deals=3)

    def worlds(*history):
        state, sampler = game.new_initial_state(), random.Random(0).random
        for action in history:
            state.apply_action(action)
        return [tuple(state.resample_from_infostate(1, sampler).history()) for _ in range(20)]

    assert set(worlds(0)) == {(0,), (1,), (2,)}
    assert worlds(0, 0, 4, 2) == worlds(0, 0, 5, 6, 2)
    assert len(set(worlds(0, 0, 4, 2))) > 10


@pytest.mark.parametrize("deals", [0, 3])
def test_a_resampled_state_is_initial_only_as_the_true_one_is(deals):
    game, rng = load("planetaire", rules=TINY, deals=deals), random.Random(0)
    for state in [game.new_initial_state(), *random_states(game, rng)]:
        world = state.resample_from_infostate(0, rng.random)
        for question in ("is_initial_state", "is_initial_non_chance_state"):
            assert getattr(world, question)() == getattr(pyspiel.State, question)(state)
