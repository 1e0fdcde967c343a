"""The PettingZoo environment in which one agent acts at a time."""

import copy
import pickle
import random
from functools import partial

import numpy as np
import pytest
from pettingzoo import test as peer
from pettingzoo.utils import wrappers

import boardrules as br
from boardrules import bots, planetaire
from boardrules.adapters.pettingzoo import env as make
from tests.adapters.modes import MODES, every_mode, short


def started(*arguments, seed=0, **options):
    env = make(*arguments, **options)
    env.reset(seed=seed)
    return env


def any_move(view, moves, rng):
    return rng.choice(moves)


def finish(env, bot_names):
    """Play to the end, and give what `last` told each agent as it left."""
    rng, ends = random.Random(0), []
    players = [
        any_move if name == "random" else bots.get(env.game_state.game, name) for name in bot_names
    ]
    for agent in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last(observe=False)
        if terminated or truncated:
            ends.append((reward, terminated, truncated))
            env.step(None)
            continue
        assert reward == 0
        seat = env.possible_agents.index(agent)
        view = br.observe(env.game_state, seat)
        move = players[seat](view, br.legal_moves(env.game_state, seat), rng)
        env.step(env.encoder.encode_move(move, view))
    return ends


@every_mode
# PettingZoo 1.25 says this of any observation that holds a mask, and excuses its own games by name.
@pytest.mark.filterwarnings(
    "error", "ignore:Observation space for each agent", "ignore:Observation is not a NumPy array"
)
def test_pettingzoos_own_tests_pass(name, players, rules):
    maker = partial(make, name, players=players, rules=rules)
    peer.api_test(maker(), num_cycles=300)
    peer.seed_test(maker, num_cycles=20)
    peer.render_test(maker)


@every_mode
def test_an_observation_is_the_agents_view_and_its_legal_moves(name, players, rules):
    env, rng = started(name, players, rules), random.Random(0)
    while not br.is_over(state := env.game_state):
        for seat, agent in enumerate(env.agents):
            seen, view = env.observe(agent), br.observe(state, seat)
            assert seen["observation"].tobytes() == env.encoder.encode_view(view).tobytes()
            offered = {env.encoder.decode_move(n, view) for n in seen["action_mask"].nonzero()[0]}
            assert offered == set(br.legal_moves(state) if agent == env.agent_selection else ())
        move = rng.choice(br.legal_moves(state))
        env.step(np.int32(env.encoder.encode_move(move, br.observe(state, br.to_move(state)[0]))))
        assert env.game_state == br.apply(state, move)


@every_mode
def test_rewards_follow_the_winners_and_even_a_cap_terminates(name, players, rules):
    env = started(name, players, rules)
    ends = finish(env, ["random"] * players)
    outcome = br.outcome(env.game_state)
    assert outcome.capped == (name == "planetaire" and players > 1)
    rewards = [1 if seat in outcome.winners else -1 for seat in range(players)]
    assert ends == [(reward, True, False) for reward in rewards]


@pytest.mark.parametrize(
    ("mode", "info"),
    [
        ("two", {"reason": "max_rounds", "capped": True}),
        ("english", {"reason": "last_round", "capped": False}),
    ],
)
def test_info_reports_the_ending_and_the_cap(mode, info):
    env = started(*MODES[mode])
    while not br.is_over(env.game_state):
        assert env.infos == {"player_0": {}, "player_1": {}}
        env.step(env.last()[0]["action_mask"].argmax())
    assert env.infos == {"player_0": info, "player_1": info}


def test_pettingzoos_wrappers_for_classic_games_end_an_episode():
    env = wrappers.TerminateIllegalWrapper(make("planetaire", 3), illegal_reward=-1)
    env = wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(env))
    for _ in range(2):
        env.reset(seed=0)
        env.step(0)
        env.step(3)
        assert not env.last()[0]["action_mask"].any()
        assert finish(env, []) == [(-1, True, True), (0, True, True), (0, True, True)]


@pytest.mark.parametrize("stopped", [["player_0", "player_1"], ["player_0"], ["player_1"]])
def test_a_wrapper_may_truncate_any_agents(stopped):
    env = started("planetaire")
    env.truncations.update(dict.fromkeys(stopped, True))
    assert finish(env, ["random"] * 2) == [(0, False, True)] * 2
    assert not br.is_over(env.game_state)


def test_solitaire_is_won_or_lost():
    ends = {finish(started("planetaire", 1, seed=seed), ["greedy"])[0] for seed in range(10)}
    assert ends == {(1, True, False), (-1, True, False)}


def test_partners_win_together():
    env = started("planetaire", 4, planetaire.Rules(teams=True))
    assert finish(env, ["random", "greedy"] * 2) == [(-1, True, False), (1, True, False)] * 2


def test_a_shared_win_rewards_every_winner():
    assert finish(started(*MODES["no-samples"]), ["random"] * 3) == [(1, True, False)] * 3


def test_the_winner_is_rewarded_even_with_fewer_points():
    for seed in range(60):
        env = started("planetaire", 2, short(), seed=seed)
        rewards = [end[0] for end in finish(env, ["random"] * 2)]
        if rewards == [1, -1] and np.less(*br.score(env.game_state)):
            return
    pytest.fail("No game was won on planets against more points.")


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (1, "no_discard"),
        (np.int64(3), "wrong_phase"),
        (-1, "no_such_action"),
        (10**30, "no_such_action"),
        (0.0, "no_such_action"),
        (False, "no_such_action"),
        (None, "no_such_action"),
        (np.array([0, 1]), "no_such_action"),
    ],
)
def test_an_illegal_action_raises_and_changes_nothing(action, code):
    env = started("planetaire")
    before = pickle.dumps(env)
    with pytest.raises(br.IllegalMove) as refusal:
        env.step(action)
    assert refusal.value.code == code
    assert pickle.dumps(env) == before
    env.step(0)


def test_a_masked_answer_is_refused_although_the_rules_would_take_it():
    env = started("rakieta")
    env.step(0)
    env.step(4)
    with pytest.raises(br.IllegalMove, match="Action 4"):
        env.step(4)


def test_finished_agents_only_step_none_and_only_once():
    env = started("planetaire", 2, short(max_rounds=1, max_turns=1))
    while not br.is_over(env.game_state):
        env.step(env.last()[0]["action_mask"].argmax())
    with pytest.raises(br.IllegalMove, match="over"):
        env.step(0)
    assert len(finish(env, [])) == 2
    with pytest.raises(br.IllegalMove, match="over"):
        env.step(None)


@pytest.mark.parametrize("name", ["planetaire", "rakieta"])
def test_resets_give_different_games_that_a_seed_repeats(name):
    def series(env, seed):
        games = []
        for given in (seed, None, None, None):
            env.reset(seed=given)
            games.append(env.game_state)
        return games

    env = make(name)
    games = series(env, 7)
    assert games[0] == br.get_game(name).new_game(2, seed=7)
    assert series(env, np.int64(7)) == games
    others = [*series(env, 8), *series(make(name), None), *series(make(name), None)]
    assert len({*games, *others}) == 16


def test_a_bad_seed_leaves_the_game_as_it_was():
    env = started("planetaire")
    before = pickle.dumps(env)
    with pytest.raises(br.SetupError, match="seed"):
        env.reset(seed=-1)
    assert pickle.dumps(env) == before


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_by_itself(duplicate):
    env = started("rakieta")
    env.step(0)
    twin = duplicate(env)
    twin.step(4)
    assert twin.game_state != env.game_state
    env.step(4)
    assert twin.game_state == env.game_state


def test_changing_an_observation_changes_no_other():
    env = started("planetaire")
    for array in env.observe("player_0").values():
        array[:] = 0
    assert all(array.any() for array in env.observe("player_0").values())


def test_rendering_shows_the_view_of_the_seat_that_acts(capsys):
    text = str(br.observe(planetaire.new_game(2, seed=0), 0))
    assert started("planetaire", render_mode="ansi").render() == text
    assert not capsys.readouterr().out
    started("planetaire", render_mode="human")
    assert text in capsys.readouterr().out
    with pytest.warns(UserWarning, match="render_mode"):
        assert started("planetaire").render() is None


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: make("planetarie"), "Did you mean"),
        (lambda: make("rakieta", players=1), "from 2 to 100"),
        (lambda: make("rakieta", rules=planetaire.Rules()), "Rules of rakieta"),
        (lambda: make("planetaire", players=2, rules=planetaire.Rules(teams=True)), "4 players"),
        (lambda: make("rakieta", render_mode="rgb_array"), "render_mode"),
        (lambda: make("rakieta").step(0), "reset"),
        (lambda: make("rakieta").last(), "reset"),
        (lambda: make("rakieta").agent_iter(), "reset"),
        (lambda: started("rakieta").observe("player_2"), "player_0 to player_1"),
    ],
)
def test_mistakes_are_named(call, cause):
    with pytest.raises(br.SetupError, match=cause):
        call()


def test_an_illegal_action_can_lose_instead():
    table = make("planetaire", 3, on_illegal="lose")
    table.reset(seed=7)
    with pytest.raises(br.IllegalMove, match="whole number"):
        table.step(10**6)
    table.step(3)
    ends = {}
    for agent in table.agent_iter():
        observation, reward, terminated, truncated, info = table.last()
        assert not observation["action_mask"].any()
        ends[agent] = reward, terminated, truncated, info["reason"]
        table.step(None)
    assert [*ends.values()] == [(points, True, False, "illegal_action") for points in (-1, 0, 0)]


@pytest.mark.parametrize(("teams", "players"), [(False, 2), (True, 4)])
def test_two_play_unless_the_rules_need_more(teams, players):
    assert len(make("planetaire", rules=planetaire.Rules(teams=teams)).possible_agents) == players
