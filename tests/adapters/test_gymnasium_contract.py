"""What Gymnasium's own tools expect of an environment: its registry, specs and generator."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import data_equivalence

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.adapters.gymnasium import env, vector_env
from tests.adapters.modes import MODES, short

pytestmark = pytest.mark.filterwarnings("error")

HOUSE = br.variant("planetaire", "spec house", extra_points=lambda result, earlier: [1, 0])
both_kinds = pytest.mark.parametrize(
    "make", [lambda: env("planetaire"), lambda: vector_env("planetaire", 2)], ids=["one", "vector"]
)


def dealt(made, **options):
    made.reset(**options)
    own = made.unwrapped
    return own.game_states if hasattr(own, "num_envs") else (own.game_state,)


def test_importing_the_adapter_registers_each_game():
    made = gymnasium.make("boardrules/planetaire-v0", players=3, seat=0)
    assert dealt(made, seed=7) == (planetaire.new_game(3, seed=7),)
    assert dealt(gymnasium.make_vec("boardrules/rakieta-v0", 2), seed=0)[0].game.name == "rakieta"


@pytest.mark.parametrize(
    "make",
    [
        lambda: env(*MODES["uneven-samples"], opponents=["greedy", "random"], seat=2),
        lambda: env(HOUSE, rules=short()),
        lambda: gymnasium.make("boardrules/planetaire-v0", rules=short(), max_episode_steps=9),
    ],
    ids=["deck", "variant", "made by gymnasium"],
)
def test_a_spec_makes_the_same_environment_after_json(make):
    first = make()
    spec, expected = EnvSpec.from_json(first.spec.to_json()), dealt(first, seed=3)
    assert spec == first.spec
    assert dealt(gymnasium.make(spec), seed=3) == expected
    assert dealt(gymnasium.make_vec(spec, 2), seed=3)[:1] == expected
    assert dealt(gymnasium.make(spec.id), seed=3)[0].game is expected[0].game


def test_a_spec_takes_its_variant_to_a_process_that_has_not_registered_it():
    spec = pickle.loads(pickle.dumps(env(HOUSE).spec))
    del gymnasium.registry[spec.id]
    assert dealt(gymnasium.make(spec))[0].game is HOUSE


def test_a_vector_has_a_spec_too():
    first = vector_env("rakieta", 3, rules=rakieta.Rules(rounds=1), max_episode_steps=4)
    again = gymnasium.make_vec(EnvSpec.from_json(first.spec.to_json()))
    assert dealt(again, seed=1) == dealt(first, seed=1)


@pytest.mark.parametrize("game", ["planetaire", "rakieta"])
@pytest.mark.parametrize("render_mode", [None, "ansi_list"])
def test_a_time_limit_truncates_as_gymnasiums_own_vector_does(game, render_mode):
    options = {"max_episode_steps": 3, "render_mode": render_mode}
    ours = gymnasium.make_vec(f"boardrules/{game}-v0", 2, **options)
    theirs = gymnasium.make_vec(f"boardrules/{game}-v0", 2, "sync", **options)
    assert dealt(ours, seed=0) == (theirs.reset(seed=0) and theirs.get_attr("game_state"))
    truncations = []
    for _ in range(8):
        actions = ours.action_masks().argmax(axis=1)
        result = ours.step(actions)
        assert data_equivalence(result, theirs.step(actions), exact=True)
        truncations.append(result[3].all())
    assert truncations == [False, False, True, False] * 2
    assert not render_mode or ours.render() == theirs.render()


def test_ansi_list_gives_each_view_since_the_last_call():
    made = gymnasium.make("boardrules/planetaire-v0", render_mode="ansi_list")
    made.reset(seed=1)
    (start,) = dealt(made, seed=0)
    made.step(0)
    states = start, made.unwrapped.game_state
    assert made.render() == [str(br.observe(state, 0)) for state in states]
    assert made.render() == []


@both_kinds
def test_np_random_decides_the_deal(make):
    def deals(made, seed):
        made.np_random = np.random.default_rng(seed)
        return dealt(made), dealt(made)

    used = make()
    used.reset(seed=9)
    assert deals(make(), 5) == deals(used, 5)
    assert len({*deals(used, 5), *deals(used, 6)}) == 4


def test_a_saved_generator_repeats_the_next_deal():
    made = env("planetaire")
    made.reset(seed=1)
    saved, expected = copy.deepcopy(made.np_random), dealt(made)
    made.np_random = saved
    assert dealt(made) == expected


@both_kinds
def test_np_random_seed_replays_the_episodes_of_an_unseeded_run(make):
    made = make()
    episodes = dealt(made), dealt(made)
    assert (dealt(made, seed=made.np_random_seed), dealt(made)) == episodes


def test_np_random_seed_replays_rows_that_were_seeded_one_by_one():
    made = vector_env("planetaire", 2)
    assert dealt(made, seed=[5, 2]) == dealt(made, seed=made.np_random_seed)


def test_a_refusal_in_a_worker_keeps_its_code():
    made = gymnasium.make_vec("boardrules/planetaire-v0", 1, "async", {"context": "spawn"})
    made.reset(seed=0)
    with pytest.warns(UserWarning, match="ERROR"), pytest.raises(br.IllegalMove) as refusal:
        made.step(np.array([1]))
    made.close(terminate=True)
    assert refusal.value.code == "no_discard"


def test_a_vector_uses_the_ordinary_functions_when_numbas_compiler_is_off(monkeypatch):
    monkeypatch.setattr("numba.config.DISABLE_JIT", True)
    made = vector_env("planetaire", 1)
    assert (made.is_compiled, dealt(made, seed=0)) == (False, (planetaire.new_game(2, seed=0),))
