"""Where games are played, and how their rows come back in order."""

import _thread
import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import closing, contextmanager
from functools import cache
from multiprocessing import connection
from typing import TypeAlias

from attrs import frozen

from boardrules.core.errors import BoardRulesError, SetupError
from boardrules.core.phrases import describe
from boardrules.core.values import Between
from ._games import Plan
from ._rows import Row

_BATCH_SECONDS = 0.1
LARGEST_BATCH = 256
# Enough that one long game does not leave the other workers idle while its row is awaited.
BATCHES_A_WORKER = 8
_WORKERS = Between(1, 10_000)
_MOST_ON_WINDOWS = 61


@frozen
class _Batch:
    """The rows of consecutive games, up to the first that failed."""

    rows: tuple[Row, ...]
    seconds: float
    failure: Exception | None


_Submit: TypeAlias = Callable[[range], Future[_Batch]]


def rows_of(
    plan: Plan, workers: int | None, executor: Executor | None
) -> Generator[Row, None, None]:
    """Checks the arguments now; no game is played until the first row is asked for."""
    count = _cores() if workers is None else _WORKERS.check(workers, "workers")
    if executor is not None:
        if not isinstance(executor, Executor):
            raise SetupError(
                f"executor must be a concurrent.futures.Executor, not {describe(executor)}. "
                "For Dask, pass client.get_executor()."
            )
        return _rows(_on_executor(plan, count, executor))
    count = min(count, plan.games, _MOST_ON_WINDOWS if sys.platform == "win32" else count)
    if count > 1:
        obstacle = _why_unsendable(plan) or _why_no_children()
        if not obstacle:
            return _rows(_on_local_pool(plan, count))
        if workers is not None:
            raise obstacle
    return plan.play(range(plan.games))


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _rows(batches: Generator[_Batch, None, None]) -> Generator[Row, None, None]:
    with closing(batches):
        for batch in batches:
            yield from batch.rows
            if batch.failure is not None:
                raise batch.failure


def _on_executor(plan: Plan, workers: int, executor: Executor) -> Generator[_Batch, None, None]:
    def submit(numbers: range) -> Future[_Batch]:
        try:
            return executor.submit(_play_batch, plan, numbers)
        except BrokenExecutor:
            raise
        except RuntimeError as error:
            raise SetupError(f"The executor takes no work: {error!r}.") from error

    try:
        yield from _batches_in_order(submit, plan.games, workers)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        # Threads and Dask take much that pickle cannot, so this is only known by trying.
        if obstacle := _why_unsendable(plan):
            raise obstacle from error
        raise


def _on_local_pool(plan: Plan, workers: int) -> Generator[_Batch, None, None]:
    plan.load_kernel()
    try:
        with _local_pool(plan, workers) as submit:
            yield from _batches_in_order(submit, plan.games, workers)
    # A fork server that dies as it imports the script breaks its connection, and not the pool.
    except (BrokenExecutor, ConnectionError, EOFError):
        raise BoardRulesError(
            "A worker process died. It was killed, a bot crashed it, or the script starts its "
            'games outside `if __name__ == "__main__":`. With workers=1 games are played in '
            "this process.",
            code="worker_died",
        ) from None


def _why_unsendable(plan: Plan) -> SetupError | None:
    entrants = {entrant.name: entrant for arm in plan.arms for entrant in arm.lineup}
    games = dict.fromkeys(arm.game for arm in plan.arms)
    parts: list[tuple[str, object]] = [
        *((f"The bot {describe(name)}", entrant) for name, entrant in entrants.items()),
        *((f"The game {game.name}", game) for game in games),
        ("The rules", [arm.rules for arm in plan.arms]),
    ]
    for name, part in parts:
        try:
            pickle.dumps(part)
        except Exception as error:
            return SetupError(
                f"{name} cannot be sent to another process ({error}). Define it at the top level "
                "of a module, or pass workers=1 and no executor."
            )
    return None


def _why_no_children() -> SetupError | None:
    if multiprocessing.current_process().daemon:
        return SetupError("A daemon process cannot start workers: pass workers=1.")
    return None


# Batches go out to any executor, and come back in order.


def _play_batch(plan: Plan, numbers: range) -> _Batch:
    """What a worker runs. A failure is returned, so that the rows before it are not lost."""
    began = time.perf_counter()
    rows: list[Row] = []
    failure = None
    try:
        for row in plan.play(numbers):
            rows.append(row)
    except Exception as error:
        failure = _picklable(error)
    return _Batch(tuple(rows), time.perf_counter() - began, failure)


def _batches_in_order(submit: _Submit, games: int, workers: int) -> Generator[_Batch, None, None]:
    """All the games, with a bounded number in flight. Timing decides batches, never rows."""
    window = BATCHES_A_WORKER * workers
    pending: deque[Future[_Batch]] = deque()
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
    in_time = int(_BATCH_SECONDS * played / seconds) if seconds else LARGEST_BATCH
    return max(1, min(in_time, 4 * played, share_of_rest, LARGEST_BATCH))


def _picklable(error: Exception) -> Exception:
    """`error` with its traceback as a note, since pickling drops tracebacks and causes."""
    trace = "".join(traceback.format_exception(error.__cause__ or error)).rstrip()
    error.add_note(f"In the worker:\n{trace}")
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        return RuntimeError(f"A game failed in a worker:\n{trace}")
    return error


# Local worker processes. The standard pool lets each finish its batch, however long that takes,
# and outlives a parent that is killed. These stop in mid-game when the run stops or dies.


# Each worker process has its own.
_playing = threading.Event()
_stopped = threading.Event()
_pickled_plan = b""


@contextmanager
def _local_pool(plan: Plan, workers: int) -> Iterator[_Submit]:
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


def _start_worker(pickled_plan: bytes, stop_order: "connection.Connection[bytes, bytes]") -> None:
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


def _watch(stop_order: "connection.Connection[bytes, bytes]") -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    connection.wait([stop_order, parent.sentinel])
    _stopped.set()
    if hasattr(signal, "pthread_kill"):  # this also wakes a bot that sleeps or waits
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    else:
        _thread.interrupt_main()
    parent.join()
    os._exit(1)


def _play_until_stopped(numbers: range) -> _Batch:
    try:
        _playing.set()
        if _stopped.is_set():
            raise KeyboardInterrupt
        return _play_batch(_plan(), numbers)
    finally:
        _playing.clear()


@cache
def _plan() -> Plan:
    """Unpickled here, since the pool gives no reason when a worker fails to import a bot."""
    try:
        plan: Plan = pickle.loads(_pickled_plan)
    except Exception as error:
        raise SetupError(
            f"A worker could not load the game or a bot ({error}). "
            "Define it in a module that can be imported, or pass workers=1."
        ) from None
    return plan
