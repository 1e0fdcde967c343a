"""Where the games are played: in this process, in local ones, or on the caller's executor."""

import multiprocessing
import os
import pickle
import sys
from collections.abc import Generator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import closing

from boardrules.core.errors import BoardRulesError, SetupError
from boardrules.core.numbers import Between
from boardrules.core.phrases import describe
from boardrules.simulation._games.plan import Plan
from boardrules.simulation._games.rows import Row
from boardrules.simulation._workers.batches import Batch, batches_in_order, play_batch
from boardrules.simulation._workers.pool import local_pool

WORKERS = Between(1, 10_000)
_MOST_ON_WINDOWS = 61


def rows_of(
    plan: Plan, workers: int | None, executor: Executor | None
) -> Generator[Row, None, None]:
    """Checks the arguments now; no game is played until the first row is asked for."""
    count = _cores() if workers is None else WORKERS.check(workers, "workers")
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


def _rows(batches: Generator[Batch, None, None]) -> Generator[Row, None, None]:
    with closing(batches):
        for batch in batches:
            yield from batch.rows
            if batch.failure is not None:
                raise batch.failure


def _on_executor(plan: Plan, workers: int, executor: Executor) -> Generator[Batch, None, None]:
    def submit(numbers: range) -> Future[Batch]:
        try:
            return executor.submit(play_batch, plan, numbers)
        except BrokenExecutor:
            raise
        except RuntimeError as error:
            raise SetupError(f"The executor takes no work: {error!r}.") from error

    try:
        yield from batches_in_order(submit, plan.games, workers)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        # Threads and Dask take much that pickle cannot, so this is only known by trying.
        if obstacle := _why_unsendable(plan):
            raise obstacle from error
        raise


def _on_local_pool(plan: Plan, workers: int) -> Generator[Batch, None, None]:
    try:
        with local_pool(plan, workers) as submit:
            yield from batches_in_order(submit, plan.games, workers)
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
