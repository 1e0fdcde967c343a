"""The command as a process of its own: on a terminal, in pipes, interrupted and killed."""

import os
import subprocess
import sys

import pytest

from tests.cli.running import COMMAND, CTRL_C, PATIENCE, moves_in, on_terminal, run

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX terminals and signals")

ERASE_SCREEN, ERASE_SCROLLBACK, UP = "\x1b[2J", "\x1b[3J", "\x1b[A"
BOTS = [*COMMAND, "play", "planetaire", "--seat", "bot:random", "--seed", "1"]


def test_secrets_are_cleared_between_people_and_on_ctrl_c():
    with on_terminal("play rakieta --seat Ola --seat Jan --seed 1") as (process, reply):
        assert "Your card" not in reply("", "only you can see> ")
        assert "Your card" in reply("\n", "Ola> ")
        reply("1\n", "Ola, 1> ")
        reply("zebra\n", "Ola, 2> ")
        handed_over = reply("done\n", "only you can see> ")
        assert handed_over.index(ERASE_SCREEN) < handed_over.index(ERASE_SCROLLBACK)
        left = handed_over.rpartition(ERASE_SCROLLBACK)[2] + reply("\n", "Jan, 1> ")
        assert "Pass the keyboard to Jan." in left
        assert "zebra" not in left + reply(f"{UP}{UP}\n", "Jan, 2> ")
        assert ERASE_SCROLLBACK in reply(CTRL_C, "--resume rakieta.json")
        assert process.wait(PATIENCE) == 130
    assert moves_in("rakieta.json")[:3] == [(0, "choose 1"), (0, "write 1 zebra"), (0, "done")]


def test_one_person_keeps_the_screen_and_a_kill_loses_nothing():
    with on_terminal("play planetaire --seed 1") as (process, reply):
        shown = reply("", "Player> ") + reply("draw\n", "Player> ")
        process.kill()
    assert ERASE_SCREEN not in shown
    assert "mvenus\x1b[0m" in shown
    assert moves_in("planetaire.json") == [(0, "draw")]


def test_a_person_at_a_keyboard_is_asked_before_resigning():
    with on_terminal("play rakieta --seed 1") as (process, reply):
        reply("1\n", "Player, 1> ")
        for answer, prompt in (("\n", "Player, 1> "), ("yes\n", "Game over")):
            reply("resign\n", "to resign> ")
            reply(answer, prompt)
        assert process.wait(PATIENCE) == 0
    assert moves_in("rakieta.json") == [(0, "choose 1"), (0, "resign")]


def test_a_kill_in_mid_play_keeps_every_move_that_was_told():
    with subprocess.Popen(BOTS, stdout=subprocess.PIPE, text=True) as process:
        told = [process.stdout.readline() for _ in range(150)]
        process.kill()
        told += process.stdout.readlines()
    discards = [move for _, move in moves_in("planetaire.json") if move.startswith("discard")]
    assert len(discards) >= sum(" discards " in line for line in told) > 10
    assert run("play --resume planetaire.json --seat A --seat B", "1").status == 0


def test_output_that_is_closed_early_ends_quietly():
    with subprocess.Popen(BOTS, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        while b"draws" not in process.stdout.readline():
            assert process.poll() is None
        process.stdout.close()
        assert process.stderr.read() == b""
    assert moves_in("planetaire.json")


def test_streams_that_are_closed_from_the_start():
    closing = ["sh", "-c", '"$@" <&- >&-', "sh", *COMMAND, "play", "rakieta"]
    done = subprocess.run(closing, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


def test_an_encoding_without_polish_letters():
    done = subprocess.run(
        [*COMMAND, "play", "rakieta", "--seat", "Michał", "--rule", "language=pl", "--seed=1"],
        input=b"1\r\n\xbf\xf3\xb3w\r\nkot\r\n",
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Micha\\u0142" in done.stdout
    assert b"not ascii text: type it again" in done.stdout
    assert moves_in("rakieta.json") == [(0, "choose 1"), (0, "write 1 kot")]
