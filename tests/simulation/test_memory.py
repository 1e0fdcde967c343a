"""A run's memory does not depend on its length."""

import gc
import tracemalloc
from concurrent.futures import Executor, Future

from boardrules.simulation import simulate
from boardrules.simulation._workers import BATCHES_A_WORKER, LARGEST_BATCH
from tests.simulation.lottery import GAME, high, low


class AtOnce(Executor):
    """As fast as workers could be: results pile up unless the run holds back."""

    sent = 0

    def submit(self, function, plan, numbers):
        self.sent += len(numbers)
        future = Future()
        future.set_result(function(plan, numbers))
        return future


def test_games_in_flight_are_bounded():
    executor, ahead = AtOnce(), set()
    simulate(
        GAME,
        [low],
        games=6000,
        executor=executor,
        workers=1,
        on_progress=lambda played, planned: ahead.add(executor.sent - played),
    )
    assert executor.sent == 6000
    assert max(ahead) <= BATCHES_A_WORKER * LARGEST_BATCH


def test_not_even_a_pointer_is_kept_for_each_game(tmp_path):
    held = []

    def weigh(played, planned):
        if played in (500, planned):
            gc.collect()
            held.append(tracemalloc.get_traced_memory()[0])

    tracemalloc.start()
    try:
        simulate(
            GAME, [high, low], games=2500, workers=1, csv=tmp_path / "a.csv", on_progress=weigh
        )
    finally:
        tracemalloc.stop()
    assert held[1] - held[0] < 4 * 2000
