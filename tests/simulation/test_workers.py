"""Any workers give the same result, and the same errors."""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager

import pytest

import boardrules as br
from boardrules import planetaire
from boardrules.simulation import BotError, compare, play_game, simulate, sweep, tournament
from tests.simulation.houses import HOUSE
from tests.simulation.lottery import GAME, UNLUCKY, cheat, crash, die, high, low


@contextmanager
def start_method(method):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"This platform cannot {method}.")
    before = multiprocessing.get_start_method(allow_none=True)
    multiprocessing.set_start_method(method, force=True)
    try:
        yield
    finally:
        multiprocessing.set_start_method(before, force=True)


@pytest.fixture(params=["fork", "spawn", "threads", "processes", "dask"], scope="module")
def elsewhere(request):
    """The arguments that send games to other workers."""
    if request.param in ("fork", "spawn"):
        with start_method(request.param):
            yield {"workers": 3 if request.param == "fork" else 2}
    elif request.param == "dask":
        from distributed import Client, LocalCluster

        on_loopback = {
            "host": "127.0.0.1",
            "dashboard_address": None,
            # With no dashboard, the scheduler still serves its health check somewhere.
            "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            "worker_dashboard_address": None,
        }
        with (
            LocalCluster(n_workers=2, threads_per_worker=1, **on_loopback) as cluster,
            Client(cluster, set_as_default=False) as client,
        ):
            yield {"executor": client.get_executor(pure=False), "workers": 2}
    else:
        with (ThreadPoolExecutor if request.param == "threads" else ProcessPoolExecutor)(2) as pool:
            yield {"executor": pool}


def outcome_of(**where):
    rows = []
    both = compare(
        "planetaire",
        ["greedy", "random", "random"],
        baseline=planetaire.Rules(max_rounds=1, max_turns=9),
        variant=planetaire.Rules(max_rounds=1, max_turns=9, draw_from_discard=False),
        games=30,
        on_game=rows.append,
        **where,
    )
    return both, both.to_json(), rows


def failure_of(bot, **where):
    rows = []
    with pytest.raises(BotError) as caught:
        simulate(GAME, [high, bot], games=5000, on_game=rows.append, **where)
    return caught.value, rows


def test_the_result_is_the_same_anywhere(elsewhere):
    assert outcome_of(**elsewhere) == outcome_of(workers=1)


def test_so_are_a_sweep_a_tournament_and_a_variant(elsewhere):
    def results(**where):
        rows = []
        run = {"games": 8, "on_game": rows.append, **where}
        swept = sweep(GAME, [high, "random"], grid={"first_wins": [0, 30, 60]}, **run)
        rated = tournament(GAME, [high, low, "random"], players=3, **run)
        short = planetaire.Rules(max_rounds=2, max_turns=9)
        both = compare("planetaire", ["greedy", "random"], variant=HOUSE, rules=short, **run)
        return swept, rated, both, rows

    assert results(**elsewhere) == results(workers=1)


@pytest.mark.parametrize(
    ("bot", "move", "words"),
    [(cheat, "pick 7", "Pick 0 or 1."), (crash, None, "Unpicklable: bad luck")],
)
def test_the_first_failure_is_reported_from_anywhere(elsewhere, bot, move, words):
    (failure, rows), (here, rows_here) = failure_of(bot, **elsewhere), failure_of(bot, workers=1)
    assert (str(failure), rows) == (str(here), rows_here)
    assert (failure.bot, failure.seat, failure.move) == (bot.__name__, 1, move)
    assert (failure.move_number, len(failure.record.moves)) == (2, 1)
    assert (failure.seed, failure.record.start.ticket) == (rows[-1].seed + 1, UNLUCKY)
    assert f"move 2 of the game with seed {failure.seed}" in str(failure)
    assert words in str(failure)
    assert move in str(failure) if move else "in crash" in failure.__notes__[-1]
    with pytest.raises(BotError) as again:
        play_game(GAME, [high, bot], seed=failure.seed, rotation=failure.rotation)
    assert str(again.value) == str(failure)


def test_a_bot_that_cannot_be_sent_runs_here_by_default():
    processes = set()
    simulate(GAME, [lambda view, moves, rng: processes.add(os.getpid()) or moves[0]])
    assert processes == {os.getpid()}


def test_a_bot_that_cannot_be_sent_is_named_if_processes_were_asked_for():
    bots = [high, ("mine", lambda view, moves, rng: moves[0])]
    with pytest.raises(br.SetupError, match='The bot "mine" cannot be sent'):
        simulate(GAME, bots, workers=2)
    with ProcessPoolExecutor(1) as pool, pytest.raises(br.SetupError, match='"mine" cannot be'):
        simulate(GAME, bots, executor=pool)


def test_a_bot_that_workers_cannot_import_is_explained(monkeypatch):
    def typed_in(view, moves, rng):
        return moves[0]

    # As in a notebook: pickle finds it here, and a fresh process does not.
    typed_in.__module__, typed_in.__qualname__ = "tests.simulation.lottery", "typed_in"
    monkeypatch.setattr("tests.simulation.lottery.typed_in", typed_in, raising=False)
    with start_method("spawn"), pytest.raises(br.SetupError, match=r"could not load.*typed_in"):
        simulate(GAME, [typed_in], workers=2)


def test_a_worker_that_dies_is_reported():
    with pytest.raises(br.BoardRulesError, match="A worker process died"):
        simulate(GAME, [die], workers=2)


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_a_script_with_no_main_guard_is_told_so(tmp_path, method):
    (tmp_path / "study.py").write_text(
        "import multiprocessing\n"
        "from boardrules.simulation import simulate\n"
        f"multiprocessing.set_start_method({method!r}, force=True)\n"
        "simulate('rakieta', ['random'] * 2, workers=2)\n"
    )
    with start_method(method):
        command = [sys.executable, "study.py"]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "BoardRulesError: A worker process died" in run.stderr
    assert "ConnectionResetError" not in run.stderr


@pytest.mark.parametrize("error", [ConnectionResetError, BrokenPipeError, EOFError])
def test_so_is_one_whose_fork_server_dies_importing_it(monkeypatch, error):
    """That is what happens from Python 3.14."""

    def submit(*_):
        raise error

    monkeypatch.setattr(ProcessPoolExecutor, "submit", submit)
    with pytest.raises(br.BoardRulesError, match="__main__"):
        simulate(GAME, [high], workers=2)


def test_an_executor_that_is_shut_down_is_reported():
    with ThreadPoolExecutor() as pool:
        pass
    with pytest.raises(br.SetupError, match="takes no work"):
        simulate(GAME, [high], executor=pool)
