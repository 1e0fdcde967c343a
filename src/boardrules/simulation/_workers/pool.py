"""Local worker processes, which stop in mid-game when the run stops or its process dies."""

import _thread
import gc
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from multiprocessing.connection import wait
from typing import Any

from boardrules.core.errors import SetupError
from boardrules.simulation._games.plan import Plan
from boardrules.simulation._workers.batches import Batch, Submit, play_batch

# Each worker process has its own.
_playing = threading.Event()
_stopped = threading.Event()
_pickled_plan = b""


@contextmanager
def local_pool(plan: Plan, workers: int) -> Iterator[Submit]:
    stop_order, give_order = multiprocessing.Pipe(duplex=False)
    # The plan is sent once, since a bot may hold a large model.
    briefing = (pickle.dumps(plan), stop_order)
    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=briefing)
    with stop_order, give_order:
        try:
            yield lambda numbers: pool.submit(_play_until_stopped, numbers)
        finally:
            # No worker reads it, so every worker sees it.
            give_order.send_bytes(b"stop")
            pool.shutdown(cancel_futures=True)


def _start_worker(pickled_plan: bytes, stop_order: Any) -> None:
    global _pickled_plan
    _pickled_plan = pickled_plan
    gc.freeze()  # or a forked worker's first full collection copies its parent's memory
    signal.signal(signal.SIGINT, _leave_game_if_stopped)
    threading.Thread(target=_watch, args=(stop_order,), daemon=True).start()


def _leave_game_if_stopped(*_: object) -> None:
    # The terminal's own Ctrl-C is the parent's to act on. An interrupt outside a game could
    # leave half a message in the pool's pipe, on which the parent would wait for ever.
    if _stopped.is_set() and _playing.is_set():
        raise KeyboardInterrupt


def _watch(stop_order: Any) -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([stop_order, parent.sentinel])
    _stopped.set()
    if hasattr(signal, "pthread_kill"):  # this also wakes a bot that sleeps or waits
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    else:
        _thread.interrupt_main()
    parent.join()
    os._exit(1)


def _play_until_stopped(numbers: range) -> Batch:
    try:
        _playing.set()
        if _stopped.is_set():
            raise KeyboardInterrupt
        return play_batch(_plan(), numbers)
    finally:
        _playing.clear()


@cache
def _plan() -> Any:
    """Left to the pool, a bot that the worker cannot import would kill it with no reason given."""
    try:
        return pickle.loads(_pickled_plan)
    except Exception as error:
        raise SetupError(
            f"A worker could not load the game or a bot ({error}). "
            "Define it in a module that can be imported, or pass workers=1."
        ) from None
