"""Ctrl-C and a kill, sent to real runs, leave no worker behind and keep the rows so far."""

import csv
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from boardrules.simulation import simulate
from tests.simulation.lottery import GAME, UNLUCKY, low

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Sends signals to process groups.")

PATIENCE = 60
HANGING_RUN = """
import multiprocessing, sys
from boardrules.simulation import simulate
from tests.simulation.lottery import GAME, hang
multiprocessing.set_start_method(sys.argv[1])
simulate(GAME, [hang], games=10**6, workers=2, csv="rows.csv")
"""
COMMAND = "import sys, boardrules.cli; sys.exit(boardrules.cli.main())"
# A test run in the background hands down an ignored Ctrl-C.
HEED_CTRL_C = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"


@contextmanager
def running(folder, script, *args):
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    with subprocess.Popen(
        [sys.executable, "-c", HEED_CTRL_C + script, *args],
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def rows_in(folder):
    with suppress(FileNotFoundError), (folder / "rows.csv").open(newline="") as file:
        return list(csv.DictReader(file))
    return []


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("method", "send", "signal_name"),
    [
        ("fork", "killpg", "SIGINT"),  # as a terminal does
        ("fork", "kill", "SIGINT"),  # as a notebook may
        ("fork", "kill", "SIGKILL"),
        ("spawn", "killpg", "SIGINT"),
        ("spawn", "kill", "SIGKILL"),
    ],
)
def test_workers_stop_in_mid_game(tmp_path, method, send, signal_name):
    expected = []
    simulate(GAME, [low], games=1000, workers=1, on_game=expected.append)
    assert (UNLUCKY,) in [row.scores for row in expected]
    with running(tmp_path, HANGING_RUN, method) as process:
        wait_until(lambda: (tmp_path / "hung").exists() and rows_in(tmp_path))
        workers = psutil.Process(process.pid).children()
        assert len(workers) >= 2
        getattr(os, send)(process.pid, getattr(signal, signal_name))
        process.communicate(timeout=PATIENCE)
        wait_until(lambda: all(map(is_gone, workers)))
    assert process.returncode == -getattr(signal, signal_name)
    seeds = [int(row["seed"]) for row in rows_in(tmp_path)]
    assert seeds == [row.seed for row in expected[: len(seeds)]]


def test_the_command_says_how_far_it_got(tmp_path):
    args = "simulate rakieta --games 1000000 --workers 2 --json --csv rows.csv".split()  # noqa: SIM905
    with running(tmp_path, COMMAND, *args) as process:
        wait_until(lambda: len(rows_in(tmp_path)) > 40)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, out, err.count("\n")) == (130, "", 1)
    assert err.startswith("boardrules: Stopped after")
    assert all(row["won_1"] in ("0", "1") for row in rows_in(tmp_path))
