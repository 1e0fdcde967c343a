"""What 0.1.0 exported, shipped and saved still works. Never edit the files in 0.1.0/.

They were made by commit 96b4750. Its documents are in tests/saving/0.1.0, and its terminal's
saves are in tests/cli/saved_by_0_1_0.
"""

import hashlib
import json
import random
import re
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.simulation._experiments import RunOptions
from tests.package.test_exports import MODULES, surface
from tests.saving.test_released import keeps
from tests.web import server as web

RELEASE = Path(__file__).with_name("0.1.0")


def by_name(lines):
    return {re.match(r"[\w.]+", line)[0]: line for line in lines}


def test_every_export_keeps_its_arguments_and_members():
    old = by_name((RELEASE / "exports.txt").read_text(encoding="utf-8").splitlines())
    new = by_name(line for name in MODULES for line in surface(import_module(name)))
    run_options = ", ".join(f"{option}=" for option in RunOptions.__annotations__)
    new = {name: line.replace("**run", run_options) for name, line in new.items()}
    for name, line in old.items():
        words = re.findall(r"\w+", line.replace("load_deck(path)", "load_deck(source)"))
        assert [word for word in words if word not in re.findall(r"\w+", new[name])] == [], name
        if line.endswith(")") and ":" not in line and not name.endswith("load_deck"):
            assert new[name].startswith(line.partition(", *")[0].removesuffix(")")), name


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(RELEASE / "examples.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("examples/quickstart.py", "The Grand Tour is complete"),
        ("examples/first_seat.py --games 2", "The plot is in"),
        ("examples/train_agent.py --batches 1 --games 2", "After training"),
        ("examples/counter_example.py", "is false"),
    ],
)
def test_its_examples_run(examples, command, says):
    program = [sys.executable, "-X", "utf8", *command.split()]
    done = subprocess.run(program, cwd=examples, capture_output=True, encoding="utf-8")
    assert says in done.stdout, done.stderr


def test_its_third_game_passes_the_checks(examples):
    program = "import elbow_room as e, boardrules.testing as t; t.check_game(e.GAME, games=3)"
    subprocess.run(
        [sys.executable, "-c", program], cwd=examples / "examples/third_game", check=True
    )


def without_sentences(snapshot):
    """Wording may improve."""
    events = [{k: v for k, v in event.items() if k != "sentence"} for event in snapshot["events"]]
    return snapshot | {"events": events}


def test_its_web_example_opens_its_database_and_plays_on_the_same(examples, tmp_path, monkeypatch):
    monkeypatch.setattr(web, "ROOT", examples)
    with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as database:
        database.executescript((RELEASE / "tables.sql").read_text(encoding="utf-8"))
    with web.running(tmp_path, bot_pause=60) as server:
        for table in json.loads((RELEASE / "tables.json").read_bytes()).values():
            player = web.Client(server, table["token"])
            assert server.http.get(player.link).status_code == 200
            assert keeps(player.look(), without_sentences(table["before"]))
            assert keeps(player.play(*table["moves"]), without_sentences(table["after"]))


def digest(game, players, rules):
    """Of random games' moves, and of the actions and observations of their encoder."""
    found, encoder = hashlib.sha256(), game.encoder(players, rules)
    for seed in range(2):
        state, rng = game.new_game(players, seed=seed, rules=rules), random.Random(seed)
        while not br.is_over(state):
            view = br.observe(state, br.to_move(state)[0])
            move = rng.choice(br.legal_moves(view))
            found.update(f"{view.seat} {move} {encoder.encode_move(move, view)}".encode())
            found.update(repr(encoder.encode_view(view).tolist()).encode())
            state = br.apply(state, move, view.seat)
    return found.hexdigest()[:16]


DECK = tuple(
    rakieta.Card(
        (rakieta.Category(f"{n}a", ["dog", "cat", "hen"]), rakieta.Category(f"{n}b", ["ox"]))
    )
    for n in range(6)
)
PLAYED = {
    "two": (planetaire.GAME, 2, planetaire.Rules(max_rounds=2)),
    "solitaire": (planetaire.GAME, 1, planetaire.Rules()),
    "teams": (planetaire.GAME, 4, planetaire.Rules(teams=True, moon_debt=True, max_rounds=1)),
    "party": (rakieta.GAME, 3, rakieta.Rules(language=None, deck=DECK)),
}
DIGESTS = {
    "two": "571e13a0a14a7734",
    "solitaire": "b493a65945467451",
    "teams": "c518a454691b7641",
    "party": "c18e36a414ce6bdd",
}


@pytest.mark.parametrize("name", PLAYED)
def test_seeds_deal_and_encoders_write_as_they_did(name):
    assert digest(*PLAYED[name]) == DIGESTS[name]
