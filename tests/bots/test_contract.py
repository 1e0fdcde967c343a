"""What every bot promises, in every game."""

import os
import pickle
import random
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import boardrules as br
from boardrules import bots, planetaire, rakieta
from tests.bots.playing import play

GAMES = ["planetaire", "rakieta"]


def quick(game, name):
    return bots.get(game, name, iterations=8 if name == "search" else None)


def decisions(game, count=40):
    """The views and moves of a random game's first real choices."""
    state, rng = br.get_game(game).new_game(3, seed=1), Random(1)
    while count:
        moves = br.legal_moves(state)
        if len(moves) > 1:
            yield br.observe(state, br.to_move(state)[0]), moves
            count -= 1
        state = br.apply(state, rng.choice(moves))


@pytest.mark.parametrize("name", bots.NAMES)
@pytest.mark.parametrize("game", GAMES)
def test_a_used_bot_and_a_pickled_one_agree_and_leave_the_global_generator_alone(game, name):
    bot, before = quick(game, name), random.getstate()
    copy = pickle.loads(pickle.dumps(bot))
    asked = list(decisions(game))
    forwards = [bot(view, moves, Random(5)) for view, moves in asked]
    backwards = [copy(view, moves, Random(5)) for view, moves in reversed(asked)]
    assert forwards == backwards[::-1]
    assert copy == bot
    assert random.getstate() == before


@pytest.mark.parametrize("name", bots.NAMES)
@pytest.mark.parametrize("game", GAMES)
def test_a_bot_keeps_to_the_moves_it_is_offered(game, name):
    bot = quick(game, name)
    for view, moves in decisions(game):
        liked = bot(view, moves, Random(0))
        others = [move for move in reversed(moves) if move != liked]
        assert bot(view, others, Random(0)) in others


def test_games_repeat_in_other_processes_whatever_the_hash_seed():
    played = "[play(g, ['search', 'greedy', 'random'], 4, iterations=4)[1] for g in {GAMES}]"
    script = f"from tests.bots.playing import play; print(ascii({played.format(GAMES=GAMES)}))"
    here = [play(game, ["search", "greedy", "random"], 4, iterations=4)[1] for game in GAMES]
    for hash_seed in "12":
        there = subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=Path(__file__).parents[2],
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
            text=True,
        )
        assert there.strip() == ascii(here)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("rakieta", "gredy"), {}, 'random, greedy and search. Did you mean "greedy"'),
        (("rakieta", None), {}, "random, greedy and search"),
        (("chess", "greedy"), {}, "planetaire and rakieta"),
        (("rakieta", "search"), {"iterations": 0}, "iterations must be a whole number from 1"),
        (("rakieta", "search"), {"iterations": 2.5}, "iterations must be"),
        (("rakieta", "greedy"), {"iterations": 5}, "Only the search bot"),
        (("rakieta", "greedy"), {"rules": planetaire.Rules()}, "Rules of rakieta"),
    ],
)
def test_bad_requests_are_explained(arguments, options, message):
    with pytest.raises(br.SetupError, match=message):
        bots.get(*arguments, **options)


@pytest.mark.parametrize("name", bots.NAMES)
def test_bad_calls_are_explained(name):
    bot, state = bots.get("planetaire", name), planetaire.new_game(2, seed=0)
    view, moves = br.observe(state, 0), br.legal_moves(state)
    for not_a_view in state, br.observe(rakieta.new_game(2, seed=0), 0):
        with pytest.raises(br.SetupError, match="needs a view of planetaire"):
            bot(not_a_view, moves, Random(0))
    with pytest.raises(br.SetupError, match="no moves"):
        bot(view, (), Random(0))
    with pytest.raises(br.SetupError, match=r"random\.Random"):
        bot(view, moves, 7)


@pytest.mark.parametrize("name", bots.NAMES)
def test_a_deck_with_no_samples_refuses_bots_when_seated_or_asked(name):
    rules = rakieta.Rules(rounds=1, language="en", deck=[rakieta.Card(("Pets", "Trees"))])
    view = br.observe(rakieta.new_game(2, seed=0, rules=rules), 0)
    with pytest.raises(br.SetupError, match="this deck has none") as refusal:
        bots.get("rakieta", name, rules=rules)
    assert refusal.value.code == "bots_cannot_play"
    with pytest.raises(br.SetupError, match="this deck has none"):
        bots.get("rakieta", name)(view, br.legal_moves(view), Random(0))
    assert bots.hint(view).move in br.legal_moves(view)
