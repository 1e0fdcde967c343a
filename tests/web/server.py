"""Runs the example in a process of its own on loopback."""

import re
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
from websockets.sync.client import connect

from examples.web.store import Store
from examples.web.table import Player, Table

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "examples.web"]
PATIENCE = 60
# The same program, except that its secret seeds repeat from one test run to the next, and
# that it finds what is installed beside its database.
SEEDED = """
import pathlib, random, runpy, sys, boardrules
sys.path.append(str(pathlib.Path(sys.argv[sys.argv.index("--db") + 1]).parent))
rng = random.Random(0)
boardrules.random_seed = lambda: rng.getrandbits(256)
runpy.run_module("examples.web", run_name="__main__")
"""
VARIANT = """
import boardrules as br
from boardrules.planetaire import Spot, Transfer

def take_pile(view, card):
    if view.phase == "draw" and card is None and view.discards:
        return [Transfer(each, Spot("discards"), Spot("hand", view.seat)) for each in view.discards]

def give(view, card):
    if view.phase == "play" and card is not None:
        return [Transfer(card, Spot("hand", view.seat), Spot("hand", 1 - view.seat))]

HOUSE = br.variant(
    "planetaire",
    "house",
    extra_moves={"take-pile": take_pile, "give": give},
    extra_points=lambda result, earlier: [BONUS, 0],
    about="You may take the whole pile, and may give a card away in place of discarding.",
)
"""


def install_variant(folder, bonus=0):
    """Install a variant for the server that runs in `folder`, as its author's package would."""
    (folder / "house.py").write_text(VARIANT.replace("BONUS", str(bonus)), encoding="utf-8")
    about = folder / "house-1.0.dist-info"
    about.mkdir(exist_ok=True)
    (about / "METADATA").write_text("Name: house\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text("[boardrules.games]\nhouse = house:HOUSE\n")


def eventually(check, patience=PATIENCE):
    """The first true result of `check`."""
    deadline = time.monotonic() + patience
    while not (result := check()):
        assert time.monotonic() < deadline, "Waited in vain."
        time.sleep(0.05)
    return result


class Server:
    def __init__(self, folder):
        self.db, self._log = folder / "tables.sqlite3", folder / "server.log"
        self._port, self._tables = 0, 0
        self.http = httpx.Client(trust_env=False, timeout=PATIENCE)

    def start(self, bot_pause=0):
        """Start, on the same port and database as before if this is a restart."""
        options = ["--port", str(self._port), "--db", str(self.db), "--bot-pause", str(bot_pause)]
        with self._log.open("w") as log:
            command = [sys.executable, "-c", SEEDED, *options]
            self.process = subprocess.Popen(command, cwd=ROOT, stdout=log, stderr=log)
        self._port = int(eventually(self._announced_port))
        self.url = self.http.base_url = f"http://127.0.0.1:{self._port}"

    def _announced_port(self):
        assert self.process.poll() is None, self.log()
        found = re.search(r"running on http://127\.0\.0\.1:(\d+) ", self.log())
        return found and found[1]

    def kill(self):
        self.process.kill()
        self.process.wait()
        assert "Traceback" not in self.log(), self.log()

    def log(self):
        return self._log.read_text(errors="replace")

    def seat(self, state, *names):
        """Links by seat to a table that begins at `state`. Names that begin "Bot" are bots."""
        self._tables += 1
        players = tuple(Player(name, name.startswith("Bot")) for name in names)
        with closing(Store(self.db)) as store:
            tokens = store.create(Table(f"table {self._tables}", players, state))
        return {seat: Client(self, token) for seat, token in tokens.items()}


@contextmanager
def running(folder, bot_pause=0):
    server = Server(folder)
    with server.http:
        try:
            server.start(bot_pause)
            yield server
        finally:
            server.kill()


class Client:
    """Someone who holds a link."""

    def __init__(self, server, token):
        self.http, self.token = server.http, token
        self.headers = {"Authorization": f"Bearer {token}"}
        self.link = f"{server.url}/#{token}"
        self._socket_url = f"{server.url.replace('http', 'ws')}/api/live"

    def look(self):
        return self.http.get("/api/table", headers=self.headers).raise_for_status().json()

    def post(self, path, **body):
        return self.http.post(f"/api/{path}", headers=self.headers, json=body)

    def play(self, *moves):
        reply = self.post("moves", version=self.look()["version"], moves=moves)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def sentences(self):
        return [entry["sentence"] for entry in self.look()["events"]]

    @contextmanager
    def socket(self):
        with connect(self._socket_url, proxy=None) as socket:
            socket.send(self.token)
            yield socket
