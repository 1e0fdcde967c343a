"""What a sheet costs the web example's server when a hundred people are all connected."""

import json
from contextlib import ExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil
from websockets.sync.client import connect

from boardrules import rakieta
from tests.web.server import PATIENCE, running

PEOPLE = 100


def seconds_a_sheet():
    """For each round, the server's CPU time for all of it, verdict included, over the sheets."""
    words = [s for card in rakieta.builtin_deck("en")[:5] for s in card.categories[0].samples]
    rng, costs = Random(0), []
    with TemporaryDirectory() as folder, running(Path(folder)) as server, ExitStack() as stack:
        links = server.seat(rakieta.new_game(PEOPLE, seed=0), *(f"P{n}" for n in range(PEOPLE)))
        url = f"{server.url.replace('http', 'ws')}/api/live"
        sockets = [
            stack.enter_context(connect(url, proxy=None, max_size=None)) for _ in range(PEOPLE)
        ]
        versions, process = [0] * PEOPLE, psutil.Process(server.process.pid)

        def play(seat, *moves):
            reply = links[seat].post("moves", version=versions[seat], moves=moves).json()
            versions[seat] = reply["version"]
            for socket in sockets:
                assert json.loads(socket.recv(PATIENCE))["partial"]

        for seat, socket in enumerate(sockets):
            socket.send(links[seat].token)
            socket.recv(PATIENCE)
        for leader in range(rakieta.Rules().rounds):
            before = sum(process.cpu_times()[:2])
            play(leader, "choose 1")
            for seat in range(PEOPLE):
                writes = map(rakieta.Write, rakieta.Field, rng.sample(words, 4))
                play(seat, *map(str, writes), "done")
            play(leader, links[leader].look()["verdict"]["notation"])
            costs.append((sum(process.cpu_times()[:2]) - before) / PEOPLE)
    return costs
