"""Other packages' games, and the peers' absence. Each needs a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import boardrules as br
from boardrules.adapters import gymnasium, openspiel, pettingzoo
from tests.testing.toys import race

THIRD_GAME = Path(__file__).parents[2] / "examples" / "third_game"

PLAY_ELBOW_ROOM = """
import pyspiel
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test
from boardrules.adapters import gymnasium, openspiel, pettingzoo

api_test(pettingzoo.env("elbow_room", players=3))
parallel_api_test(pettingzoo.parallel_env("elbow_room", players=3))
check_env(gymnasium.env("elbow_room", opponents=["greedy", "random"], on_illegal="lose"))
game = pyspiel.load_game("boardrules_elbow_room(players=3,tricks=2)")
pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)
print(game.max_game_length(), sorted(n for n in pyspiel.registered_names() if "boardrules" in n))
"""


def run(code, *paths):
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, paths))}
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_an_installed_game_gets_every_adapter_and_a_broken_one_only_a_warning(tmp_path):
    (package := tmp_path / "more_games-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: more_games\nVersion: 1\n")
    (package / "entry_points.txt").write_text(
        "[boardrules.games]\nelbow_room = elbow_room:GAME\nbroken = no_such_module:GAME\n"
    )
    result = run(PLAY_ELBOW_ROOM, tmp_path, THIRD_GAME)
    assert result.returncode == 0, result.stderr
    names = ["boardrules_elbow_room", "boardrules_planetaire", "boardrules_rakieta"]
    assert result.stdout.endswith(f"6 {names}\n")
    assert "broken is not registered with OpenSpiel" in result.stderr


@pytest.mark.parametrize(
    "make", [gymnasium.env, pettingzoo.env, pettingzoo.parallel_env, openspiel.load]
)
def test_a_game_with_no_encoder_is_told_so(make):
    with pytest.raises(br.SetupError, match="race has no encoder"):
        make(race(dice=False, events=False))


@pytest.mark.parametrize("extra", ["gymnasium", "pettingzoo", "openspiel"])
def test_encoders_need_no_extra_and_an_adapter_names_its_own(extra):
    result = run(f"""
import sys
sys.modules.update(dict.fromkeys(["numpy", "gymnasium", "pettingzoo", "pyspiel"]))
import boardrules as br
print([br.get_game(name).encoder(2, None).action_count for name in ("planetaire", "rakieta")])
import boardrules.adapters.{extra}
""")
    assert result.stdout.startswith("[1583, ")
    assert f"boardrules[{extra}]" in result.stderr
