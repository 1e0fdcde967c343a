"""Runs the command, in this process with a script for input, or in its own on a real terminal."""

import io
import os
import select
import signal
import subprocess
import sys
from collections import namedtuple
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

import boardrules as br
from boardrules.cli import main

COMMAND = [sys.executable, "-m", "boardrules"]
PATIENCE = 60
CTRL_C = "\x03"

Result = namedtuple("Result", "status out err")


def run(args, *lines, at_keyboard=False):
    """`args` is a list, or text to split at its spaces."""
    out, err = io.StringIO(), io.StringIO()
    typed = io.StringIO("".join(f"{line}\n" for line in lines))
    typed.isatty = lambda: at_keyboard
    with mock.patch("sys.stdin", typed), redirect_stdout(out), redirect_stderr(err):
        status = main(args.split() if isinstance(args, str) else args)
    return Result(status, out.getvalue(), err.getvalue())


def error_of(args):
    status, _, err = run(args)
    assert status != 0
    (line,) = err.splitlines()
    return line


def saved(path, game=None):
    return br.from_json(Path(path).read_bytes(), br.Record, game=game)


def moves_in(path):
    return [(seat, str(move)) for seat, move in saved(path).moves]


def last_state(path, game=None):
    return [*br.replay(saved(path, game))][-1]


@contextmanager
def on_terminal(args):
    """Gives the process, and `reply(keys, prompt)`: what was shown between the two."""
    ours, theirs = os.openpty()
    env = os.environ | {"TERM": "xterm-256color", "PYTHONUTF8": "1"}
    ends = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)

    def reply(keys, prompt):
        if keys == CTRL_C:
            # Python's readline misses a signal that comes just as it has shown the prompt.
            process.send_signal(signal.SIGINT)
            if not select.select([ours], [], [], 5)[0]:
                process.send_signal(signal.SIGINT)
        else:
            os.write(ours, keys.encode())
        shown = b""
        while prompt.encode() not in shown:
            assert select.select([ours], [], [], PATIENCE)[0], shown
            shown += os.read(ours, 65536)
        return shown.decode()

    with subprocess.Popen([*COMMAND, *args.split()], env=env, **ends) as process:
        try:
            yield process, reply
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
