"""Eight threads that share states and cold caches get the same results as one."""

import hashlib
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import boardrules as br
from boardrules import planetaire, rakieta

THREADS = 8


def first_states():
    return [
        planetaire.new_game(2, seed=1, rules=planetaire.Rules(max_rounds=2)),
        planetaire.new_game(1, seed=2),
        rakieta.new_game(5, seed=3, rules=rakieta.Rules(language="pl", rounds=2)),
    ]


def digest_of_play(states, number):
    rng, digest = random.Random(number // 2), hashlib.sha256()
    for state in states:
        while moves := br.legal_moves(state):
            state, events = br.step(state, rng.choice(moves))
            digest.update(repr([*map(str, moves), *map(str, events)]).encode())
            if rng.random() < 0.05:
                saved = br.to_json(br.resample(br.observe(state, 0), seed=1))
                digest.update(br.to_json(br.from_json(saved, type(state))).encode())
    return digest.hexdigest()


def test_threads_agree_with_one():
    # In a new process, so that the threads race to fill every cache and load the judge.
    racing = subprocess.check_output([sys.executable, __file__], text=True).split()
    assert racing == [digest_of_play(first_states(), number) for number in range(THREADS)]
    assert len(set(racing)) == THREADS // 2


if __name__ == "__main__":
    shared, start = first_states(), Barrier(THREADS)
    sys.setswitchinterval(1e-5)

    def race(number):
        start.wait()
        return digest_of_play(shared, number)

    with ThreadPoolExecutor(THREADS) as pool:
        print(*pool.map(race, range(THREADS)))
