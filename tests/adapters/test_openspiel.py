"""The OpenSpiel games."""

import copy
import pickle
import random

import attrs
import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.adapters.openspiel import load
from tests.adapters.modes import MODES, every_mode, short


def dealt(game, seed=0):
    state = game.new_initial_state()
    for byte in seed.to_bytes(16):
        state.apply_action(byte)
    return state


def played(state, *texts):
    for text in texts:
        state = state.child(state.string_to_action(text))
    return state


def random_states(game, seed=0):
    state, rng = dealt(game, seed), random.Random(seed)
    yield state
    while not state.is_terminal():
        state = state.child(rng.choice(state.legal_actions()))
        yield state


@every_mode
def test_random_sim_test_passes_with_serialisation(name, players, rules):
    game = load(name, players, rules)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@every_mode
def test_the_games_name_holds_every_option(name, players, rules):
    game = pyspiel.load_game(str(load(name, players, rules)))
    assert set(game.get_parameters()) == {
        "players",
        "deals",
        "zero_sum",
        *attrs.fields_dict(type(rules)),
    }
    assert dealt(game, 5).game_state == br.get_game(name).new_game(players, seed=5, rules=rules)


@pytest.mark.parametrize(
    ("text", "players", "rules"),
    [
        ("boardrules_planetaire", 2, planetaire.Rules()),
        ("boardrules_planetaire(players=4,teams=true)", 4, planetaire.Rules(teams=True)),
        ("boardrules_rakieta", 2, rakieta.Rules()),
        ("boardrules_rakieta(language=pl,rounds=3)", 2, rakieta.Rules(language="pl", rounds=3)),
    ],
)
def test_options_are_parameters(text, players, rules):
    view = br.observe(dealt(pyspiel.load_game(text)).game_state, None)
    assert (view.players, view.rules) == (players, rules)


@pytest.mark.parametrize(
    ("name", "parameters", "cause"),
    [
        ("planetaire", {"players": 5}, "from 1 to 4"),
        ("planetaire", {"teams": True}, "4 players"),
        ("planetaire", {"hand_size": 99}, "hand_size: .* from 5 to 15"),
        ("planetaire", {"deals": -1}, "deals .* from 0 to 1000000"),
        ("planetaire", {"deals": 2**31 - 1}, "deals"),
        ("planetaire", {"players": 1, "zero_sum": True}, "two players"),
        ("rakieta", {"language": "de"}, "language"),
        ("rakieta", {"deck": "mine.csv"}, "deck: .*openspiel.load"),
        ("rakieta", {"deck": "json:["}, "deck: "),
    ],
)
def test_bad_parameters_are_named(name, parameters, cause):
    with pytest.raises(br.SetupError, match=cause):
        pyspiel.load_game(f"boardrules_{name}", parameters)


@every_mode
def test_returns_follow_the_winners_within_the_declared_bounds(name, players, rules):
    game = load(name, players, rules)
    *live, end = random_states(game)
    assert all(state.returns() == [0] * players for state in live)
    winners = br.winners(end.game_state)
    assert end.returns() == [1 if seat in winners else -1 for seat in range(players)]
    assert (game.num_players(), game.min_utility(), game.max_utility()) == (players, -1, 1)
    assert game.get_type().utility == pyspiel.GameType.Utility.GENERAL_SUM


def test_the_longest_game_fits_openspiels_integers():
    game = load("planetaire", 2, planetaire.Rules(max_turns=100_000, max_rounds=10_000))
    assert game.max_move_number() == 2**31 - 1


def test_chance_draws_a_seed_of_128_bits():
    game = load("planetaire")
    assert game.max_chance_nodes_in_history() == 16
    assert game.new_initial_state().chance_outcomes() == [(n, 1 / 256) for n in range(256)]
    for seed in (2**127, 2**128 - 1):
        assert dealt(game, seed).game_state == planetaire.new_game(2, seed=seed)


@pytest.mark.parametrize("action", [1, 3, 1583, -2])
def test_an_illegal_action_raises_and_changes_nothing(action):
    state = dealt(load("planetaire"))
    before = state.serialize()
    with pytest.raises(br.IllegalMove):
        state.apply_action(action)
    assert state.serialize() == before


def test_chance_and_the_end_refuse_actions_too():
    *_, end = random_states(load("rakieta"))
    for state, action in [(load("rakieta").new_initial_state(), 256), (end, 0)]:
        with pytest.raises(br.IllegalMove):
            state.apply_action(action)


@every_mode
def test_resampling_keeps_what_a_player_knows_and_shows_it_nothing_new(name, players, rules):
    states = list(random_states(load(name, players, rules)))
    sampler, changed = random.Random(0).random, 0
    for state in states[:: len(states) // 8]:
        for seat in range(players):
            other = state.resample_from_infostate(seat, sampler)
            assert other.information_state_string(seat) == state.information_state_string(seat)
            assert other.observation_string(seat) == state.observation_string(seat)
            assert other.observation_tensor(seat) == state.observation_tensor(seat)
            assert other.legal_actions(seat) == state.legal_actions(seat)
            assert other.history() == []
            assert (str(other) == str(state)) == (other.game_state == state.game_state)
            changed += other.game_state != state.game_state
    assert changed


def test_a_resampled_state_depends_on_the_sampler_and_not_on_the_truth():
    start = played(dealt(load("rakieta")), "choose 1")
    one, other = (played(start.child(action), "done") for action in (4, 5))

    def world(state, seed):
        resampled = state.resample_from_infostate(1, random.Random(seed).random)
        return str(resampled), resampled.information_state_string(0)

    assert world(one, 0) == world(other, 0) != world(other, 1)


def test_resampling_before_the_deal_draws_the_seed_again():
    state = load("planetaire").new_initial_state().child(1).child(2)
    assert state.resample_from_infostate(0, lambda: 0.5).history() == [128, 128]


def test_an_information_state_does_not_count_anothers_secret_moves():
    start = played(dealt(load("rakieta")), "choose 1")
    blank, full = played(start, "done"), played(start.child(4).child(5).child(6), "done")
    assert blank.information_state_string(1) == full.information_state_string(1)
    assert blank.information_state_string(0) != full.information_state_string(0)


def test_an_information_state_recalls_what_the_view_forgets():
    hands = (played(dealt(load("planetaire"), seed), "draw") for seed in range(50))

    def lays(state):
        return [str(m) for m in br.legal_moves(state.game_state) if isinstance(m, planetaire.Lay)]

    state = next(state for state in hands if len(lays(state)) > 1)
    first, second, *_ = lays(state)
    one, other = played(state, first, second), played(state, second, first)
    for seat in (0, 1):
        assert one.observation_string(seat) == other.observation_string(seat)
        assert one.information_state_string(seat) != other.information_state_string(seat)


@pytest.mark.parametrize("mode", ["two", "polish"])
def test_an_information_state_does_not_depend_on_when_it_was_last_asked_for(mode):
    game = load(*MODES[mode])
    *_, never_asked = random_states(game)
    for always_asked in random_states(game):
        text = always_asked.information_state_string(1)
    assert text == never_asked.information_state_string(1)


def test_public_and_private_observers_split_a_view():
    game = load("planetaire")
    state, kinds = dealt(game), pyspiel.PrivateInfoType

    def observer(public, private):
        kind = pyspiel.IIGObservationType(public, perfect_recall=False, private_info=private)
        return observation.make_observation(game, kind)

    public = observer(True, kinds.NONE)
    public.set_from(state, 0)
    assert public.tensor.any()
    assert not public.dict["hand"].any()
    assert "card(" not in public.string_from(state, 0)
    secrets = observer(False, kinds.SINGLE_PLAYER).string_from(state, 1)
    assert secrets == f"seat: 1\nhand: {br.observe(state.game_state, 1).hand}"
    assert observer(True, kinds.ALL_PLAYERS) is None
    assert game.make_observer({})
    with pytest.raises(br.SetupError, match="no parameters"):
        game.make_observer({"size": 1})


@pytest.mark.parametrize(
    "mode",
    [
        ("planetaire", 1, short(max_rounds=1, max_turns=4)),
        ("planetaire", 4, short(max_rounds=2, max_turns=3, teams=True)),
        ("rakieta", 3, rakieta.Rules(rounds=1)),
    ],
    ids=["solitaire", "teams", "rakieta"],
)
def test_ismcts_plays_a_whole_game(mode):
    game, rng = load(*mode), np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2, 25, random_state=rng)
    # The bot's own sampler is seeded by the clock.
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, rng.uniform))
    state = dealt(game)
    while not state.is_terminal():
        state.apply_action_with_legality_check(bot.step(state))
    assert br.is_over(state.game_state)


@pytest.mark.parametrize("mode", ["two", "english"])
def test_openspiels_own_sampler_resamples(mode):
    state = dealt(load(*MODES[mode]))
    other = state.resample_from_infostate(0, pyspiel.UniformProbabilitySampler(0, 0.0, 1.0))
    assert other.game_state != state.game_state


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_games_and_resampled_states_can_be_copied(duplicate):
    game = load(*MODES["uneven-samples"])
    assert dealt(duplicate(game)).game_state == dealt(game).game_state
    state = played(dealt(game).resample_from_infostate(0, random.Random(0).random), "choose 1")
    assert duplicate(state).information_state_string(0) == state.information_state_string(0)


def test_openspiels_tools_take_the_games():
    game = load("rakieta", 2, rakieta.Rules(rounds=1))
    step = rl_environment.Environment(game).reset()
    assert step.observations["legal_actions"] == [[0, 1], []]
    assert "IsTerminal() = True" in generate_playthrough.playthrough(str(game), None, seed=0)
