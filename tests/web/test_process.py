"""Starting, stopping and killing the server."""

import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest

from boardrules import planetaire, rakieta
from examples.web import store
from examples.web.table import Play, Player, Table
from tests.web.server import COMMAND, PATIENCE, ROOT, Client, eventually, install_variant, running


def test_a_killed_server_loses_no_accepted_move_and_its_bots_carry_on(tmp_path):
    with running(tmp_path, bot_pause=60) as server, ThreadPoolExecutor(1) as pool:
        ola = server.seat(planetaire.new_game(2, seed=1), "Ola", "Bot")[0]
        ola.play("draw")
        before = ola.play("discard venus")
        assert before["view"]["to_move"] == [1]

        writer = server.seat(rakieta.new_game(2, seed=1), "Jan", "Ewa")[0]
        accepted = [writer.play("choose 1")["version"]]

        def write_until_cut_off():
            with suppress(httpx.TransportError):
                while True:
                    accepted.append(writer.play(f"write 1 word{accepted[-1] + 1}")["version"])

        writing = pool.submit(write_until_cut_off)
        eventually(lambda: len(accepted) > 10)
        server.kill()
        writing.result()
        server.start(bot_pause=0)

        after = writer.look()
        # The last move may have been saved and not yet answered.
        assert after["version"] in (accepted[-1], accepted[-1] + 1)
        assert after["view"]["sheet"][0] == f"word{after['version']}"
        assert writer.post("moves", version=accepted[-2], moves=["done"]).status_code == 409
        assert ola.look() == before | {"gained": []}  # There is nothing new to animate.
        eventually(lambda: ola.look()["view"]["to_move"] == [0])


def test_a_variants_game_stands_as_it_was_played_when_its_hooks_change(tmp_path):
    install_variant(tmp_path, bonus=10)
    with running(tmp_path) as server:
        asked = {"game": "planetaire", "variant": "house", "rules": {"max_turns": 1}}
        players = [{"name": "Ola"}, {"name": "Jan"}]
        tokens = server.http.post("/api/tables", json=asked | {"players": players}).json()["seats"]
        ola = Client(server, tokens[0])
        card = ola.play("draw")["view"]["hand"][0]
        before = ola.play(f"house give {card}")
        assert len(before["view"]["scoresheet"]) == 1
        server.kill()
        install_variant(tmp_path, bonus=5000)
        server.start()
        assert ola.look()["view"] == before["view"]
        Client(server, tokens[before["view"]["to_move"][0]]).play("deal")
        with closing(sqlite3.connect(server.db)) as database:
            assert database.execute("SELECT move FROM plays").fetchall() == [("deal",)]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process a Ctrl-C.")
def test_ctrl_c_stops_it_while_people_and_bots_are_waiting(tmp_path):
    with running(tmp_path, bot_pause=60) as server:
        ola = server.seat(planetaire.new_game(2, seed=1), "Bot", "Ola")[1]
        with ola.socket() as socket:
            socket.recv(PATIENCE)
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(PATIENCE / 2) == 0


@pytest.mark.parametrize(
    ("option", "cause"), [("--db=.", "cannot keep games"), ("--port=70000", "a port is")]
)
def test_a_bad_option_is_explained(option, cause):
    run = subprocess.run([*COMMAND, option], cwd=ROOT, capture_output=True, timeout=PATIENCE)
    assert run.returncode == 2
    assert cause in run.stderr.decode().splitlines()[-1]


def test_a_table_pushed_out_of_memory_comes_back_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "TABLES_IN_MEMORY", 1)
    players = (Player("Ola", False), Player("Jan", False))
    moves = [(0, "choose 2"), (1, 'write rocket <b>"ż\x00  x"</b>'), (1, "done")]
    with closing(store.Store(tmp_path / "tables.sqlite3")) as tables:
        for name in ("first", "second"):
            tables.create(Table(name, players, rakieta.new_game(2, seed=1)))
        played = tables.save(tables.table("first").after(Play(*move) for move in moves))
        assert tables.table("first") is played
        tables.table("second")
        assert tables.table("first") is not played
        assert tables.table("first") == played
