"""The PettingZoo environment in which everyone who may act does so at once."""

import pickle
import random
from functools import partial

import pytest
from pettingzoo import test as peer
from pettingzoo.utils import parallel_to_aec

import boardrules as br
from boardrules.adapters.pettingzoo import parallel_env as make
from tests.adapters.modes import MODES, every_mode

CHOOSE, DONE, CONFRONT, SAMPLE = 0, 2, 3, 4


def writing(**options):
    env = make("rakieta", 3, **options)
    env.reset(seed=0)
    env.step({"player_0": CHOOSE})
    return env


@every_mode
@pytest.mark.filterwarnings("error")
def test_pettingzoos_own_tests_pass(name, players, rules):
    peer.parallel_api_test(make(name, players, rules), num_cycles=200)
    # This one ignores the masks.
    peer.parallel_seed_test(partial(make, name, players, rules, on_illegal="lose"))


def test_pettingzoo_converts_it():
    peer.api_test(parallel_to_aec(make(*MODES["polish"])), num_cycles=100)


@every_mode
def test_everyone_who_may_act_does_so_in_one_step(name, players, rules):
    env, rng = make(name, players, rules), random.Random(0)
    seen, _ = env.reset(seed=3)
    state = br.get_game(name).new_game(players, seed=3, rules=rules)
    while env.agents:
        actions, after = {}, state
        for seat, agent in enumerate(env.agents):
            view, moves = br.observe(state, seat), br.legal_moves(state, seat)
            offered = seen[agent]["action_mask"].nonzero()[0]
            assert {env.encoder.decode_move(n, view) for n in offered} == set(moves)
            assert seen[agent]["observation"].tobytes() == env.encoder.encode_view(view).tobytes()
            if moves:
                actions[agent] = rng.choice(offered)
                after = br.apply(after, env.encoder.decode_move(actions[agent], view), seat)
        seen, rewards, terminated, truncated, infos = env.step(actions)
        state = after
        assert env.game_state == state
        assert set(terminated.values()) == {br.is_over(state)}
        assert not any(truncated.values())
        assert any(rewards.values()) == br.is_over(state)
    outcome = br.outcome(state)
    assert [*rewards.values()] == [1 if n in outcome.winners else -1 for n in range(players)]
    assert infos["player_0"] == {"reason": outcome.reason, "capped": outcome.capped}
    with pytest.raises(br.IllegalMove, match="over"):
        env.step({})


def test_the_action_of_an_agent_that_waits_is_ignored():
    env = make("rakieta", on_illegal="lose")
    env.reset(seed=0)
    env.step({"player_0": CHOOSE, "player_1": None})
    env.step({"player_0": DONE, "player_1": SAMPLE})
    env.step({"player_0": CONFRONT, "player_1": SAMPLE + 1})
    assert br.to_move(env.game_state) == (1,)
    assert env.agents == env.possible_agents


@pytest.mark.parametrize(("on_illegal", "action"), [("raise", CHOOSE), ("lose", -1), ("lose", 0.5)])
def test_a_refusal_names_its_agent_and_nobody_moves(on_illegal, action):
    env = writing(on_illegal=on_illegal)
    before = pickle.dumps(env)
    with pytest.raises(br.IllegalMove, match="player_2") as refusal:
        env.step({"player_0": DONE, "player_1": SAMPLE, "player_2": action})
    assert refusal.value.params["agent"] == "player_2"
    assert pickle.dumps(env) == before


def test_every_offender_loses():
    env = writing(on_illegal="lose")
    seen, rewards, terminated, truncated, infos = env.step(
        {"player_0": CHOOSE, "player_1": DONE, "player_2": CONFRONT}
    )
    assert [*rewards.values()] == [-1, 0, -1]
    assert (all(terminated.values()), any(truncated.values()), env.agents) == (True, False, [])
    assert infos["player_1"] == {"reason": "illegal_action", "capped": False}
    assert not any(each["action_mask"].any() for each in seen.values())
    assert env.reset()[0]["player_0"]["action_mask"].any()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: make("rakieta", on_illegal="ignore"), 'on_illegal must be "raise" or "lose"'),
        (lambda: make("rakieta").step({}), "reset"),
        (lambda: writing().step([DONE] * 3), "dict of actions"),
        (lambda: writing().step({"player_0": DONE}), "player_1 must act"),
        (lambda: writing().step({0: DONE}), "no agent 0"),
    ],
)
def test_mistakes_are_named(call, cause):
    with pytest.raises(br.SetupError, match=cause):
        call()
