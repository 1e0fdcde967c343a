"""The batch engine's side of each comparison. Dealing and resets are inside the time."""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import numpy as np

from boardrules import batch


def playouts(number, size=256):
    games = batch.new_games("planetaire", 2, seeds=range(number * size, (number + 1) * size))
    return int(games.play_out(["random", "random"], seed=number).sum())


def on_threads(threads):
    def play(number):
        with ThreadPoolExecutor(threads) as pool:
            return sum(pool.map(playouts, range(8 * number, 8 * number + 8)))

    return play


def rollouts(views, size=256):
    """From a view to the end of its round, with loading and the hidden cards inside the time."""

    def play(number):
        for view in views:
            games = batch.from_view(view, seeds=range(number * size, (number + 1) * size))
            games.play_out(["swift", "swift"], seed=number, until="round")
        return len(views) * size

    return play


def stepping(size):
    """A mask, an observation, a random legal action and a checked step, for each game."""
    seeds, rng = count(), np.random.default_rng(0)
    games = batch.new_games("planetaire", 2, seeds=islice(seeds, size))

    def play(_, length=300):
        for _ in range(length):
            games.observations()
            games.step(any_legal(games.masks(), rng))
            over = np.flatnonzero(games.to_move() < 0)
            if len(over):
                games.restart(over, seeds=islice(seeds, len(over)))
        return length * size

    for _ in range(10):  # Until games are at every stage, and some end in each run.
        play(None)
    return play


def any_legal(masks, rng):
    """Nearly all of a mask is zeros, so NumPy skips through it eight actions at a time."""
    words, width = masks.reshape(-1).view(np.uint64), masks.shape[1]
    used = np.flatnonzero(words != 0)
    within = np.flatnonzero(words[used].view(bool))
    legal = 8 * used[within >> 3] + (within & 7)
    starts = np.searchsorted(legal, np.arange(len(masks) + 1) * width)
    return legal[rng.integers(starts[:-1], starts[1:])] % width


_FIRST_USE = """
import logging, time
from boardrules import batch
logging.disable()
start = time.process_time()
games = batch.new_games("planetaire", 2, seeds=[0])
games.observations(), games.masks(), games.step([0]), games.play_out(["swift"] * 2, seed=0)
print(time.process_time() - start)
"""


def seconds_to_begin():
    """The first use of each of a batch's methods, with an empty cache and then with a full one."""
    with tempfile.TemporaryDirectory() as cache:
        command, settings = [sys.executable, "-c", _FIRST_USE], {"NUMBA_CACHE_DIR": cache}
        return [
            float(subprocess.check_output(command, env=os.environ | settings)) for _ in range(2)
        ]
