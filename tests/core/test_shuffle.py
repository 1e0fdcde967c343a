import hashlib
import random
from collections import Counter

import pytest

import boardrules as br
from boardrules.core import shuffle


def test_every_order_is_about_equally_likely():
    orders = Counter(tuple(br.shuffled(range(4), seed, "test")) for seed in range(12_000))
    chi_square = sum((count - 500) ** 2 / 500 for count in orders.values())
    assert len(orders) == 24
    assert chi_square < 49.7  # the 99.9th percentile for 23 degrees of freedom


def test_a_shuffle_is_the_documented_function_of_seed_and_purpose():
    stream = hashlib.shake_256((7).to_bytes(32) + b"deal 0" + bytes(4)).digest(80)
    pool = list(range(10))
    words = [int.from_bytes(stream[at : at + 8], "little") for at in range(0, 80, 8)]
    assert br.shuffled(range(10), 7, "deal 0") == [pool.pop(word % len(pool)) for word in words]


def test_each_purpose_has_its_own_order():
    assert br.shuffled(range(20), 7, "a") != br.shuffled(range(20), 7, "b")


@pytest.mark.parametrize("first", [0, 3, 10, 99])
def test_first_stops_early(first):
    assert br.shuffled(range(10), 1, "x", first=first) == br.shuffled(range(10), 1, "x")[:first]


def test_a_word_that_would_bias_the_shuffle_is_drawn_again(monkeypatch):
    streams = iter([b"\xff" * 24, (1).to_bytes(8, "little") * 3])

    class Rigged:
        def __init__(self, key):
            self.digest = lambda size: next(streams)

    monkeypatch.setattr(shuffle.hashlib, "shake_256", Rigged)
    assert br.shuffled("abc", 0, "x") == ["b", "c", "a"]


def test_random_seeds_are_large_and_ignore_the_global_generator():
    seeds = set()
    for _ in range(3):
        random.seed(0)
        seeds.add(br.random_seed())
    assert len(seeds) == 3
    assert all(2**128 < seed < 2**256 for seed in seeds)


@pytest.mark.parametrize("seed", [-1, 2**256, 1.0, "1", None, True])
def test_a_bad_seed(seed):
    with pytest.raises(br.SetupError, match="seed"):
        br.shuffled([1], seed, "x")
