"""The Gymnasium vector environment, on the pure rules and on the kernel."""

import copy
import pickle
from functools import partial

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import SyncVectorEnv
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import boardrules as br
from boardrules.adapters.gymnasium import env, vector_env
from tests.adapters.modes import MODES, every_mode_with_bots, short

both_engines = pytest.mark.parametrize("mode", ["two", "english"])


def started(*arguments, **options):
    name, *rest = arguments
    envs = vector_env(name, 3, *rest, **options)
    envs.reset(seed=0)
    return envs


def legal(masks, rng):
    return (masks * rng.random(masks.shape)).argmax(axis=1)


def assert_plays_as_gymnasiums_own_vector(game, *, steps, slips=0.0, **options):
    """Ours against a SyncVectorEnv of single environments, which always use the pure rules."""
    ours, theirs = (
        vector_env(game, 3, **options),
        SyncVectorEnv([partial(env, game, **options)] * 3),
    )
    assert (ours.observation_space, ours.action_space, ours.metadata) == (
        theirs.observation_space,
        theirs.action_space,
        theirs.metadata,
    )
    assert data_equivalence(ours.reset(seed=4), theirs.reset(seed=4), exact=True)
    rng, episodes = np.random.default_rng(0), 0
    for _ in range(steps):
        actions = legal(ours.action_masks(), rng)
        actions[rng.random(3) < slips] = 3
        result, expected = ours.step(actions), theirs.step(actions)
        expected[4]["action_mask"][expected[2]] = 1
        assert data_equivalence(result, expected, exact=True)
        assert result[0] in ours.observation_space
        assert np.array_equal(ours.action_masks(), result[4]["action_mask"])
        episodes += result[2].sum()
    assert ours.game_states == theirs.get_attr("game_state")
    assert episodes > 0
    return ours


@every_mode_with_bots
def test_it_plays_as_single_environments_do(name, players, rules):
    assert_plays_as_gymnasiums_own_vector(name, steps=100, players=players, rules=rules)


@both_engines
def test_an_illegal_action_loses_its_own_game_alone(mode):
    name, _, rules = MODES[mode]
    assert_plays_as_gymnasiums_own_vector(name, steps=40, slips=0.1, rules=rules, on_illegal="lose")


def test_games_that_end_before_the_learners_first_move_are_dealt_again():
    rules = short(max_rounds=1, max_turns=2)
    assert_plays_as_gymnasiums_own_vector("planetaire", steps=30, players=4, rules=rules)


def test_compiled_opponents_play_on_the_kernel_as_they_do_off_it():
    options = {"rules": short(steal_wilds=True), "opponents": ["swift", "random"]}
    assert assert_plays_as_gymnasiums_own_vector("planetaire", steps=120, **options).is_compiled


def test_opponents_may_be_any_bots():
    opponents = ["greedy", lambda view, moves, rng: rng.choice(moves)]
    options = {"rules": short(), "opponents": opponents, "seat": 2}
    assert not assert_plays_as_gymnasiums_own_vector("planetaire", steps=60, **options).is_compiled


@both_engines
@pytest.mark.parametrize(("on_illegal", "action"), [("raise", 3), ("lose", -1), ("lose", 10**6)])
def test_a_refusal_names_its_row_and_changes_none(mode, on_illegal, action):
    envs = started(*MODES[mode], on_illegal=on_illegal)
    before, actions = envs.game_states, envs.action_masks().argmax(axis=1)
    with pytest.raises(br.IllegalMove, match="env 2") as refusal:
        envs.step([*actions[:2], action])
    assert (refusal.value.params["env"], envs.game_states) == (2, before)


@both_engines
def test_a_finished_row_ignores_its_action(mode):
    envs = started(*MODES[mode], on_illegal="lose")
    assert envs.step([3] * 3)[2].all()
    assert envs.step([-1, 3, 10**6])[1].tolist() == [0, 0, 0]
    assert not envs.action_masks().all(axis=1).any()


@both_engines
def test_rows_can_be_seeded_and_reset_one_by_one(mode):
    envs = started(*MODES[mode])
    first = envs.game_states
    envs.reset(seed=[2, None, 1], options={"reset_mask": np.array([True, False, True])})
    assert envs.game_states == (first[2], first[1], first[1])
    with pytest.raises(br.SetupError, match="seed"):
        envs.reset(seed=[0, 1, -1])
    assert envs.game_states == (first[2], first[1], first[1])


@both_engines
def test_what_it_returns_is_the_callers_to_change(mode):
    envs, twin = started(*MODES[mode]), started(*MODES[mode])
    for _ in range(3):
        actions = twin.action_masks().argmax(axis=1)
        *arrays, infos = envs.step(actions)
        assert data_equivalence((*arrays, infos), twin.step(actions))
        for array in (*arrays, *infos.values(), envs.action_masks()):
            array[:] = array == 0


@both_engines
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_the_same(mode, duplicate):
    envs = started(*MODES[mode])
    twin = duplicate(envs)
    for _ in range(10):
        actions = envs.action_masks().argmax(axis=1)
        assert data_equivalence(envs.step(actions), twin.step(actions))


def test_gymnasiums_wrappers_take_it():
    def lost_at_the_second_move(wrapper):
        envs = wrapper(vector_env("planetaire", 2, on_illegal="lose"))
        envs.reset(seed=0)
        envs.step([0, 0])
        return envs.step([3, 3])[-1]

    episodes = lost_at_the_second_move(RecordEpisodeStatistics)["episode"]
    assert (episodes["r"].tolist(), episodes["l"].tolist()) == ([-1, -1], [2, 2])
    assert ["action_mask" in info for info in lost_at_the_second_move(DictInfoToList)] == [True] * 2


def test_rendering_shows_each_learners_view():
    envs = started("rakieta", render_mode="ansi")
    views = map(br.observe, envs.game_states, [0, 1, 0])
    assert envs.render() == tuple(map(str, views))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: vector_env("rakieta", 0), "num_envs"),
        (lambda: vector_env("rakieta", 3).step([0] * 3), "reset"),
        (lambda: vector_env("rakieta", 3).action_masks(), "reset"),
        (lambda: vector_env("rakieta", 1).reset(options={"reset_mask": [True]}), "reset"),
        (lambda: started("rakieta").step([0, 0]), "each of the 3"),
        (lambda: started("rakieta").step([0.0] * 3), "float64"),
        (lambda: started("rakieta").step([0, [0], 0]), "whole number"),
        (lambda: started("rakieta").reset(seed=[1, 2]), "list of 3"),
        (lambda: started("rakieta").reset(seed="abc"), "seed"),
        (lambda: started("rakieta").reset(options={"reset_mask": [0, 1, 2]}), "bool"),
    ],
)
def test_mistakes_are_named(call, cause):
    with pytest.raises(br.SetupError, match=cause):
        call()
