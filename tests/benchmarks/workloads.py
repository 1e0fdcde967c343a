"""Our own side of each comparison."""

import gc
import os
import random
import subprocess
import sys
import tempfile
import tracemalloc
from collections import deque
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import boardrules as br
from boardrules import bots, simulation

STEPS = 20_000


def fresh_games(module, players, number):
    """First states whose seeds no other pair has used."""
    rng = random.Random(f"seeds {number}")
    while True:
        yield module.new_game(players, seed=rng.getrandbits(256))


def random_play(module, players):
    def play(number):
        rng, steps = random.Random(number), 0
        games = fresh_games(module, players, number)
        while steps < STEPS:
            state = next(games)
            while not br.is_over(state):
                state = br.apply(state, rng.choice(br.legal_moves(state)))
                steps += 1
        return steps

    return play


def random_record(state, length=None):
    rng, start, moves = random.Random(0), state, []
    while not br.is_over(state) and len(moves) != length:
        moves.append((br.to_move(state)[0], rng.choice(br.legal_moves(state))))
        state = br.apply(state, moves[-1][1])
    return br.Record(start, moves)


def turns(module, players):
    """Each live state of a few whole games, with the seat to move."""
    found, games = [], fresh_games(module, players, "turns")
    while len(found) < 3000:
        record = random_record(next(games))
        found += zip(br.replay(record), (seat for seat, _ in record.moves), strict=False)
    return found


def observing(module, players):
    states = turns(module, players)

    def observe(_):
        for state, seat in states:
            br.observe(state, seat)
        return len(states)

    return observe


def encoding(module, players):
    encoder = module.State.game.encoder(players, None)
    views = [br.observe(state, seat) for state, seat in turns(module, players)]

    def encode(_):
        for view in views:
            encoder.encode_view(view)
        return len(views)

    return encode


def resampling(module, players):
    views = [br.observe(state, seat) for state, seat in turns(module, players)[::3]]

    def resample(number):
        for seed, view in enumerate(views, number * len(views)):
            br.resample(view, seed=seed)
        return len(views)

    return resample


def views_of_sensible_play():
    """Twenty views of rounds under way, spread evenly over a game of Planetaire."""
    record = simulation.play_game("planetaire", ["greedy", "greedy"], seed=0)
    views = [br.observe(state, seat) for state in br.replay(record) for seat in br.to_move(state)]
    views = [view for view in views if view.phase != "deal"]
    return [views[n * len(views) // 20] for n in range(20)]


def rollouts(views):
    greedy = bots.get("planetaire", "greedy")

    def play(number):
        rng = random.Random(number)
        for view in views:
            state = br.resample(view, seed=number)
            while len(br.scoresheet(state)) == len(view.scoresheet):
                seen = br.observe(state, br.to_move(state)[0])
                state = br.apply(state, greedy(seen, br.legal_moves(state), rng))
        return len(views)

    return play


def replaying(record, times):
    def replay(_):
        for _ in range(times):
            deque(br.replay(record), maxlen=0)
        return times

    return replay


def bytes_per_state(module, players):
    """What keeping every state of whole games costs, once the shared caches are warm."""
    random_play(module, players)("warm")
    games = fresh_games(module, players, "memory")
    records = [random_record(next(games)) for _ in range(5)]
    gc.collect()
    tracemalloc.start()
    states = [state for record in records for state in br.replay(record)]
    gc.collect()
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / len(states)


def importing(modules, bytecode):
    """CPU seconds for the import, in a new interpreter whose own start is not counted."""
    script = f"from time import process_time as t; s = t(); import {modules}; print(t() - s)"
    command = [sys.executable, "-I", "-X", f"pycache_prefix={bytecode}", "-c", script]
    return lambda _: float(subprocess.check_output(command))


_STEPS_ON_DEMAND = """
import sys
from boardrules import {game}
from tests.benchmarks.timing import timed
from tests.benchmarks.workloads import random_play
for number in sys.stdin:
    print(timed(random_play({game}, {players}))(int(number)), flush=True)
"""


@contextmanager
def step_of_commit(commit, game, players):
    """A step's cost at a commit of this clone, or with None as it is now, in another process."""
    with tempfile.TemporaryDirectory() as folder:
        if commit:
            archive = subprocess.check_output(["git", "archive", "--format=zip", commit, "src"])
            ZipFile(BytesIO(archive)).extractall(folder)
        with subprocess.Popen(
            [sys.executable, "-c", _STEPS_ON_DEMAND.format(game=game, players=players)],
            env=os.environ | {"PYTHONPATH": str(Path(folder if commit else "", "src"))},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:

            def cost(number):
                print(number, file=process.stdin, flush=True)
                return float(process.stdout.readline())

            yield cost
