"""Hands a run's games to an executor in batches, and takes them back in order."""

import pickle
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from typing import TypeAlias

from attrs import frozen

from boardrules.simulation._games.plan import Plan
from boardrules.simulation._games.rows import Row

BATCH_SECONDS = 0.1
LARGEST_BATCH = 256
# Enough that one long game does not leave the other workers idle while its row is awaited.
BATCHES_A_WORKER = 8


@frozen
class Batch:
    """The rows of consecutive games, up to the first that failed."""

    rows: tuple[Row, ...]
    seconds: float
    failure: Exception | None


Submit: TypeAlias = Callable[[range], Future[Batch]]


def play_batch(plan: Plan, numbers: range) -> Batch:
    """What a worker runs. A failure is returned, so that the rows before it are not lost."""
    began = time.perf_counter()
    rows: list[Row] = []
    failure = None
    try:
        for row in plan.play(numbers):
            rows.append(row)
    except Exception as error:
        failure = _for_travel(error)
    return Batch(tuple(rows), time.perf_counter() - began, failure)


def batches_in_order(submit: Submit, games: int, workers: int) -> Generator[Batch, None, None]:
    """All the games, with a bounded number in flight. Timing decides batches, never rows."""
    window = BATCHES_A_WORKER * workers
    pending: deque[Future[Batch]] = deque()
    sent, played, seconds = 0, 0, 0.0
    try:
        while sent < games or pending:
            while sent < games and len(pending) < window:
                size = _batch_size(played, seconds, (games - sent) // (2 * workers))
                pending.append(submit(range(sent, sent + size)))
                sent += size
            # Windows does not deliver Ctrl-C during a wait that has no timeout.
            while not pending[0].done():
                wait([pending[0]], timeout=0.5)
            batch = pending.popleft().result()
            yield batch
            played += len(batch.rows)
            seconds += batch.seconds
    finally:
        for future in pending:
            future.cancel()


def _batch_size(played: int, seconds: float, share_of_rest: int) -> int:
    """Small while the pace is unknown, and again at the end so that workers finish together."""
    in_time = int(BATCH_SECONDS * played / seconds) if seconds else LARGEST_BATCH
    return max(1, min(in_time, 4 * played, share_of_rest, LARGEST_BATCH))


def _for_travel(error: Exception) -> Exception:
    """`error` with its traceback as a note, since pickling drops tracebacks and causes."""
    trace = "".join(traceback.format_exception(error.__cause__ or error)).rstrip()
    error.add_note(f"In the worker:\n{trace}")
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        return RuntimeError(f"A game failed in a worker:\n{trace}")
    return error
