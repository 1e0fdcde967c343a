"""The batch engine, held to the pure rules."""

import copy
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import attrs
import numpy as np
import pytest

import boardrules as br
from boardrules import batch, bots, planetaire, rakieta
from boardrules.kernel.game import Options
from boardrules.planetaire import Rules
from boardrules.simulation import compare, play_game, simulate, sweep
from tests.batch import differential

STATE = planetaire.new_game(3, seed=0)
VIEW = br.observe(STATE, 0)
RESIGNED = br.apply(STATE, planetaire.Resign(), 1)
VARIED = br.variant("planetaire", "mine").new_game(3, seed=0)
PARTY = rakieta.new_game(3, seed=0)


def started(count=4, **rules):
    return batch.new_games("planetaire", 2, seeds=range(count), rules=Rules(**rules))


def states(games):
    return [*map(games.state, range(len(games)))]


def test_the_engines_play_the_same_games():
    seen = differential.run(30_000, seed=0)
    moves = {kind.__name__ for kind in br.get_game("planetaire").move_tags.values()}
    moves -= {"Resign", "HouseMove"}
    assert seen.keys() >= {*moves, "theft", "grand_tour", "max_rounds", "stock_exhausted"}
    assert seen.keys() >= {
        "points",
        "positions",
        *(("resampled", phase) for phase in planetaire.Phase),
    }


def test_every_option_is_in_the_kernel_and_in_the_comparison():
    options = set(attrs.fields_dict(Rules))
    assert differential.CHOICES.keys() == options
    assert options - {name for name, _ in Options._fields_} == {"copies"}


@pytest.mark.parametrize("action", [3, -1, 10**6, 2**70, None, "draw", 0.0])
def test_an_illegal_action_names_its_game_and_changes_none(action):
    games = started()
    before = states(games)
    with pytest.raises(br.IllegalMove, match="Game 2: ") as caught:
        games.step([0, 0, action, 0])
    assert caught.value.code == ("wrong_phase" if action == 3 else "no_such_action")
    assert (caught.value.params["game"], states(games)) == (2, before)


@pytest.mark.parametrize("dtype", ["int8", "uint64", ">i4", object])
def test_actions_may_be_whole_numbers_of_any_type_and_layout(dtype):
    games = started()
    games.step(np.zeros(8, dtype)[::2])
    assert states(games)[3] == br.apply(planetaire.new_game(2, seed=3), planetaire.Draw())


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: batch.new_games("rakieta", 2, seeds=[0]), "not rakieta"),
        (lambda: batch.new_games(br.variant("planetaire", "mine"), 2, seeds=[0]), "not mine"),
        (lambda: bots.get("rakieta", "swift"), "not rakieta"),
        (lambda: batch.new_games("planetaire", 5, seeds=[0]), "players"),
        (lambda: batch.new_games("planetaire", 2, seeds=7), "list of whole numbers"),
        (lambda: batch.new_games("planetaire", 2, seeds=[-1]), "seed"),
        (lambda: batch.new_games("planetaire", 2, seeds=range(10**12)), "at most"),
        (lambda: started().step([0]), "each of the 4 games"),
        (lambda: started().step(np.zeros(4)), "float64"),
        (lambda: started().state(4), "from 0 to 3"),
        (lambda: started().state(-1), "from 0 to 3"),
        (lambda: started().restart([9], seeds=[0]), "from 0 to 3"),
        (lambda: started().restart([0, 1], seeds=[0]), "2 seeds"),
        (lambda: started().play_out(["swift"], seed=0), "2 names"),
        (lambda: started().play_out(["swift", "greedy"], seed=0), "compiled bots"),
        (lambda: started().play_out(["swift"] * 2, seed=0, until="turn"), "until must"),
        (lambda: started()[[4]], "from 0 to 3"),
        (lambda: started()[[True]], "from 0 to 3"),
        (lambda: started()[2], "list of whole numbers"),
        (lambda: started()[::0], "cannot be zero"),
        (lambda: batch.from_states([]), "at least one"),
        (lambda: batch.from_states(STATE), "list of states"),
        (lambda: batch.from_states([STATE, VIEW]), "Expected a state"),
        (lambda: batch.from_states([STATE, started().state(0)]), "State 1 has other players"),
        (lambda: batch.from_states(states(started(1)) + states(started(1, comets=1))), "rules"),
        (lambda: batch.from_states([STATE, VARIED]), "not mine"),
        (lambda: batch.from_states([PARTY]), "not rakieta"),
        (lambda: batch.from_states([STATE, RESIGNED]), "seat 1 has resigned"),
        (lambda: batch.from_view(br.observe(VARIED, 0), seeds=[0]), "not mine"),
        (lambda: batch.from_view(br.observe(RESIGNED, 0), seeds=[0]), "seat 1 has resigned"),
        (lambda: batch.from_view(STATE, seeds=[0]), "Expected a view"),
        (lambda: batch.from_view(attrs.evolve(VIEW, stock_size=900), seeds=[0]), "impossible"),
    ],
)
def test_mistakes_are_named(call, cause):
    with pytest.raises(br.SetupError, match=cause):
        call()


def test_an_empty_batch_has_empty_arrays():
    games = started(0)
    games.step([])
    assert (games.masks().shape[0], games.play_out(["swift"] * 2, seed=0).size) == (0, 0)


def test_a_playout_depends_on_its_seed_and_each_game_has_its_own_luck():
    def ends(seed):
        games = batch.new_games("planetaire", 2, seeds=[5] * 3, rules=Rules(max_rounds=40))
        moves = games.play_out(["random", "random"], seed=seed)
        assert (games.to_move() == -1).all()
        assert games.play_out(["random", "random"], seed=seed).tolist() == [0] * 3
        assert br.from_json(br.to_json(games.state(0)), planetaire.State) == games.state(0)
        return moves.tolist()

    assert ends(1) == ends(1) != ends(2)
    assert len({*ends(1)}) == 3


def test_a_game_can_be_restarted_and_a_copy_is_its_own():
    games = started()
    twins = [copy.copy(games), copy.deepcopy(games), pickle.loads(pickle.dumps(games))]
    games.play_out(["swift"] * 2, seed=0)
    games.restart([1], seeds=[2**255])
    assert games.to_move().tolist() == [-1, 0, -1, -1]
    assert games.state(1) == planetaire.new_game(2, seed=2**255)
    assert all(states(twin) == states(started()) for twin in twins)


def test_threads_that_share_a_batch_cannot_break_it():
    games = started(64)

    def play(_):
        for _ in range(200):
            try:
                games.step(games.masks().argmax(axis=1))
            except br.IllegalMove:
                continue

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(play, range(3)))
    for state in states(games):
        state.game.check_state(state)
    assert br.observe(games.state(0), 0).turn > 20


def test_random_playouts_are_the_same_in_every_release():
    games = started(steal_wilds=True, max_rounds=3)
    assert games.play_out(["random", "random"], seed=0).tolist() == [534, 631, 573, 520]


def test_chosen_games_are_copies():
    games = started()
    before = states(games)
    for indexes in ([3, 1, 3], np.array([3, 1, 3], "u1"), iter([3, 1, 3])):
        chosen = games[indexes]
        assert states(chosen) == [before[3], before[1], before[3]]
    chosen.restart([0], seeds=[9])
    assert chosen.state(2) == before[3]
    chosen.play_out(["swift"] * 2, seed=0)
    assert states(games) == before
    assert states(games[1::2]) == states(games[np.arange(4) % 2 == 1]) == before[1::2]
    assert len(games[[]]) == len(batch.from_view(VIEW, seeds=[])) == 0


def test_a_loaded_game_keeps_its_score_sheet_until_it_is_restarted():
    state = planetaire.position(["io", "luna"], tours=["pluto", ""], scores=[90, -4])
    games = pickle.loads(pickle.dumps(batch.from_states([state, state])))
    games.restart([1], seeds=[3])
    games.play_out(["swift"] * 2, seed=0)
    assert br.scoresheet(games.state(0))[0] == br.scoresheet(state)[0]
    assert games.scores()[0].tolist() == [*br.score(games.state(0))]
    fresh = started()
    fresh.play_out(["swift"] * 2, seed=0)
    assert games.state(1) == fresh.state(3)


def test_a_game_played_round_by_round_is_the_same_game():
    games, whole, moves = started(), started(), 0
    for number in range(1, 31):
        moves += games.play_out(["swift"] * 2, seed=0, until="round")
        assert all(br.is_over(s) or len(br.scoresheet(s)) == number for s in states(games))
    assert moves.tolist() == whole.play_out(["swift"] * 2, seed=0).tolist()
    assert states(games) == states(whole)


def test_a_move_that_goes_out_is_compared_with_the_others_at_the_end_of_that_round():
    table = ["venus", "pluto charon", "ceres vesta halley"]
    state = planetaire.position(["encke io", "luna"], tables=[table, []], phase="play")
    games, view = batch.from_states([state] * 2), br.observe(state, 0)
    tried = map(planetaire.parse_move, ["lay encke", "discard io"])
    games.step([games.encoder.encode_move(move, view) for move in tried])
    for rounds in (1, 2):
        games.play_out(["swift"] * 2, seed=0, until="round")
        assert [len(br.scoresheet(each)) for each in states(games)] == [rounds, rounds]


def test_a_view_is_resampled_as_the_ordinary_function_does_when_few_cards_will_do():
    """Short decks reshuffle often, and debts and forfeits then say what a hand must hold."""
    planets_and_moons = {card.id: 0 for card in planetaire.CARDS[:28]}
    rules = Rules(moon_debt=True, hand_size=5, copies={**planets_and_moons, "lose-moon": 8})
    state, rng, seen = planetaire.new_game(3, seed=0, rules=rules), Random(0), Counter()
    for _ in range(400):
        view = br.observe(state, None)
        if view.phase == "forfeit" or any(view.debts):
            differential.check_resampling(state, rng, seen)
            seen[view.phase.value, bool(view.reshuffled)] += 1
        state = br.apply(state, rng.choice(br.legal_moves(state)))
    assert seen.keys() >= {("forfeit", True), ("draw", True)}


SWIFT = bots.get("planetaire", "swift")


def off_the_kernel(view, moves, rng):
    return SWIFT(view, moves, rng)


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (1, Rules()),
        (2, Rules(max_turns=12, max_rounds=4)),
        (3, Rules(steal_wilds=True, moon_debt=True, planets_to_win=5)),
        (4, Rules(teams=True, hand_size=15, draw_from_discard=False)),
    ],
)
def test_swift_plays_the_same_on_the_kernel_as_from_its_seats_view(players, rules):
    options = {"games": 8, "rules": rules, "workers": 1}
    rows = []
    report = simulate("planetaire", ["swift"] * players, on_game=rows.append, **options)
    assert report == simulate("planetaire", [("swift", off_the_kernel)] * players, **options)
    record = play_game("planetaire", rows[3].bots, seed=rows[3].seed, rules=rules)
    assert len(record.moves) == rows[3].moves


def test_experiments_run_on_the_kernel_and_agree_with_each_other():
    pair, grid = ["swift"] * 2, {"hand_size": [8, 10]}
    both = compare("planetaire", pair, variant=Rules(hand_size=8), games=600, workers=1)
    swept = sweep("planetaire", pair, grid=grid, games=600, workers=2)
    assert [report.moves for report in swept.reports] == [both.variant.moves, both.baseline.moves]
    assert both.baseline.capped_rounds == both.baseline.capped_games == 0


def test_swift_holds_its_own_against_greedy_and_is_not_in_the_released_names():
    report = simulate("planetaire", ["swift", "greedy"], games=80, workers=1)
    assert report.bots["swift"].win_share.mean > 0.3
    assert bots.NAMES == ("random", "greedy", "search")


def test_swift_keeps_to_a_variants_moves():
    def no_draws_from_the_pile(view, move):
        return "Not here." if move == planetaire.DrawDiscard() else None

    game = br.variant("planetaire", "blind", forbid=no_draws_from_the_pile)
    assert simulate(game, ["swift"] * 2, games=1, workers=1).capped_rounds == 0
