"""The third game gets every tool through its entry point, and the counter-example is one."""

import ast
import re
import runpy
import tomllib
from pathlib import Path
from random import Random

import jsonschema
import pytest
from attrs import evolve

import boardrules as br
from boardrules import bots
from boardrules.simulation import simulate
from boardrules.testing import GameFault, check_game

EXAMPLES = Path(__file__).parents[2] / "examples"
PACKAGE = EXAMPLES / "third_game"


@pytest.fixture
def game(tmp_path, monkeypatch):
    """The game, with the entry points of its pyproject.toml where an installer would put them."""
    project = tomllib.loads((PACKAGE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    info = tmp_path / "elbow_room-0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: 0\n")
    [(group, entries)] = project["entry-points"].items()
    [(name, target)] = entries.items()
    (info / "entry_points.txt").write_text(f"[{group}]\n{name} = {target}\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.syspath_prepend(PACKAGE)
    return br.get_game("elbow_room")


def test_it_uses_public_names_only():
    source = (PACKAGE / "elbow_room.py").read_text(encoding="utf-8")
    assert "from boardrules" not in source
    names = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Attribute)]
    assert not [node.attr for node in names if node.attr.startswith("_")]
    assert set(re.findall(r"\bbr\.(\w+)", source)) <= set(br.__all__)


def test_it_conforms(game):
    assert check_game("elbow_room").endings == ("last_trick",)


def test_a_leak_in_its_events_is_found(game, monkeypatch):
    monkeypatch.setattr(game.event_type, "seen_by", lambda self, seat: self)
    with pytest.raises(GameFault, match="event_leak"):
        check_game(game)


def test_neighbours_score_nothing(game):
    state = game.new_game(3, seed=0)
    assert br.score(evolve(state, table=evolve(state.table, played=(7, 8, 10, 1)))) == (0, 0, 10)


@pytest.mark.parametrize("name", bots.NAMES)
def test_bots_play_it_and_the_record_saves(game, name):
    bot = bots.get("elbow_room", name, iterations=10 if name == "search" else None)
    start = state = game.new_game(2, seed=1)
    moves, rng = [], Random(0)
    while not br.is_over(state):
        (seat,) = br.to_move(state)
        moves.append((seat, bot(br.observe(state, seat), br.legal_moves(state), rng)))
        state = br.apply(state, moves[-1][1])
    record = br.Record(start, moves)
    jsonschema.validate(br.to_data(record), br.json_schema("elbow_room", "record"))
    assert list(br.replay(br.from_json(br.to_json(record), br.Record)))[-1] == state


def test_it_is_simulated(game):
    played = []
    simulate("elbow_room", ["greedy", "random"], games=20, workers=1, on_game=played.append)
    assert len(played) == 20


def test_it_passes_pettingzoos_test(game):
    api_test = pytest.importorskip("pettingzoo.test").api_test
    from boardrules.adapters.pettingzoo import env

    api_test(env("elbow_room", players=3), num_cycles=20)


def test_it_passes_openspiels_test(game):
    pyspiel = pytest.importorskip("pyspiel")
    from boardrules.adapters.openspiel import load

    pyspiel.random_sim_test(load("elbow_room", 3), num_sims=2, serialize=True, verbose=False)
    state, rng = load("elbow_room", 3, deals=50).new_initial_state(), Random(0)
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        world = state.resample_from_infostate(1, rng.random)
        assert world.information_state_string(1) == state.information_state_string(1)


def test_the_counter_example_disproves_its_claim(capsys):
    runpy.run_path(str(EXAMPLES / "counter_example.py"), run_name="__main__")
    points = dict(re.findall(r"Seat \d (went out|is Set): (-?\d+)", capsys.readouterr().out))
    assert int(points["went out"]) < int(points["is Set"])
