"""The Gymnasium environment, for one learner."""

import copy
import pickle
import random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.adapters.gymnasium import env as make
from tests.adapters.modes import MODES, every_mode_with_bots, short

ONE_TURN = short(max_rounds=1, max_turns=1)


def started(*arguments, seed=0, **options):
    env = make(*arguments, **options)
    env.reset(seed=seed)
    return env


def finish(env, choose=lambda actions: actions[0]):
    """Play to the end, and give the last step's result."""
    while True:
        result = env.step(choose(env.get_wrapper_attr("action_masks")().nonzero()[0]))
        if result[2] or result[3]:
            return result


def first_move(view, moves, rng):
    return moves[0]


@every_mode_with_bots
@pytest.mark.filterwarnings("error")
def test_gymnasiums_own_check_passes(name, players, rules):
    # The check ignores the masks.
    check_env(make(name, players, rules, on_illegal="lose", render_mode="ansi"))


@every_mode_with_bots
def test_the_learner_sees_its_own_view_and_is_rewarded_at_the_end(name, players, rules):
    env, rng = make(name, players, rules), random.Random(0)
    seen, info = env.reset(seed=5)
    seat, reward, terminated = info["seat"], 0, False
    assert seat == 5 % players
    while True:
        view = br.observe(env.game_state, seat)
        assert seen.tobytes() == env.encoder.encode_view(view).tobytes()
        assert info["action_mask"].tolist() == env.action_masks().tolist()
        offered = env.action_masks().nonzero()[0]
        assert {env.encoder.decode_move(n, view) for n in offered} == set(br.legal_moves(view))
        if terminated:
            break
        assert reward == 0
        seen, reward, terminated, truncated, info = env.step(rng.choice(offered))
        assert truncated is False
    assert reward == (1 if seat in view.outcome.winners else -1)
    assert (info["reason"], info["capped"]) == (view.outcome.reason, view.outcome.capped)
    with pytest.raises(br.IllegalMove, match="over"):
        env.step(0)


def test_a_seed_deals_as_new_game_does_and_fixes_the_series():
    def series(env, seed):
        return [env.reset(seed=each) and env.game_state for each in (seed, None, None)]

    env = make("planetaire", opponents="greedy")
    games = series(env, 8)
    assert games[0] == planetaire.new_game(2, seed=8)
    assert series(env, np.int64(8)) == games
    assert len({*games, *series(env, 2**256 - 1), *series(make("planetaire"), None)}) == 9


def test_opponents_sit_in_order_after_the_learner():
    asked = {"next": set(), "last": set()}

    def bot(name):
        return lambda view, moves, rng: asked[name].add(view.seat) or rng.choice(moves)

    finish(started("planetaire", rules=short(), opponents=[bot("next"), bot("last")], seat=1))
    assert asked == {"next": {2}, "last": {0}}


def test_named_opponents_play_as_well_as_they_should():
    env = make("planetaire", rules=short(max_turns=60), opponents="greedy")
    rewards = [env.reset(seed=seed) and finish(env)[1] for seed in range(6)]
    assert rewards == [-1] * 6


def test_a_game_that_ends_before_the_learners_first_move_is_dealt_again():
    env = make("planetaire", 4, ONE_TURN)
    for seed in range(8):
        env.reset(seed=seed)
        assert env.action_masks().any()
        assert finish(env)[2]


def test_a_seat_that_never_moves_is_refused():
    with pytest.raises(br.SetupError, match="ended before the learner's first move"):
        started("planetaire", 2, ONE_TURN, seat=1)


@pytest.mark.parametrize(
    ("on_illegal", "action", "code"),
    [
        ("raise", 1, "no_discard"),
        ("raise", np.array(3), "wrong_phase"),
        ("lose", 1583, "no_such_action"),
        ("lose", None, "no_such_action"),
    ],
)
def test_a_refused_action_changes_nothing(on_illegal, action, code):
    env = started("planetaire", on_illegal=on_illegal)
    before = env.game_state
    with pytest.raises(br.IllegalMove) as refusal:
        env.step(action)
    assert (refusal.value.code, env.game_state) == (code, before)
    assert env.step(0)[1:4] == (0, False, False)


def test_an_illegal_action_can_lose_instead():
    env = started("planetaire", on_illegal="lose")
    _, reward, terminated, truncated, info = env.step(3)
    assert (reward, terminated, truncated, info["reason"]) == (-1, True, False, "illegal_action")
    assert not env.action_masks().any()
    with pytest.raises(br.IllegalMove, match="over"):
        env.step(0)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (lambda view, moves, rng: 1 / 0, "raised ZeroDivisionError"),
        (lambda view, moves, rng: rakieta.Choose(1), "illegal move"),
        (lambda view, moves, rng: rakieta.parse_move("write 1 cat"), "would not finish"),
    ],
)
def test_an_opponents_fault_is_not_the_learners_loss(bot, cause):
    env = started("rakieta", opponents=bot, on_illegal="lose")
    env.step(0)
    before = env.game_state
    with pytest.raises(br.SetupError, match=f"seat 1 failed.*{cause}"):
        env.step(2)
    assert env.game_state == before


def test_a_wrapper_may_end_an_episode():
    env = gymnasium.wrappers.TimeLimit(make("planetaire"), 5)
    for _ in range(2):
        env.reset()
        assert finish(env)[1:4] == (0, False, True)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_the_same_by_itself(duplicate):
    env = started("planetaire", rules=short(), opponents=["random", "greedy", first_move])
    twin = duplicate(env)
    finish(twin)
    assert twin.game_state != env.game_state
    finish(env)
    assert twin.game_state == env.game_state


def test_rendering_shows_the_learners_view(capsys):
    env = started("planetaire", seed=1, render_mode="ansi")
    assert env.render() == str(br.observe(env.game_state, 1))
    started("planetaire", seed=1, render_mode="human")
    assert capsys.readouterr().out == env.render() + "\n\n"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: make("rakieta", opponents="gredy"), "Did you mean"),
        (lambda: make("rakieta", opponents=None), "a bot's name or a function"),
        (lambda: make("rakieta", 3, opponents=["random"]), "needs 2 opponents"),
        (lambda: make(*MODES["no-samples"]), "samples"),
        (lambda: make("rakieta", seat=2), "no seat 2"),
        (lambda: make("rakieta", on_illegal=True), "on_illegal"),
        (lambda: make("rakieta").reset(seed=-1), "seed"),
        (lambda: make("rakieta").step(0), "reset"),
        (lambda: make("rakieta").action_masks(), "reset"),
    ],
)
def test_mistakes_are_named(call, cause):
    with pytest.raises(br.SetupError, match=cause):
        call()
