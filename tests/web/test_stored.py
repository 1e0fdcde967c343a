"""The databases of earlier releases open whole and play on. Never edit the files that they made.

Beside each is what a player saw, a request, and what they saw next. 0.2.0 is commit c0e377e.
"""

import json
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.web.server import ROOT, Client, running

BY_0_1_0 = ROOT / "tests" / "promises" / "0.1.0"
BY_0_2_0 = Path(__file__).with_name("stored_by_0_2_0")


def tables(release):
    return json.loads((release / "tables.json").read_bytes())


def restore(release, folder):
    with closing(sqlite3.connect(folder / "tables.sqlite3")) as database:
        database.executescript((release / "tables.sql").read_text(encoding="utf-8"))


@contextmanager
def serving(release, folder):
    restore(release, folder)
    with running(folder, bot_pause=60) as server:
        yield server


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    with serving(BY_0_2_0, tmp_path_factory.mktemp("upgraded")) as server:
        yield server


def part_of(new, old):
    """`new` without the fields that a later release has added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: part_of(new[key], old[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(new) == len(old):
        return list(map(part_of, new, old))
    return new


def check(snapshot, old):
    seen = snapshot | {"events": [event["type"] for event in snapshot["events"]]}
    assert part_of(seen, old) == old


@pytest.mark.parametrize("name", tables(BY_0_2_0))
def test_a_table_of_0_2_0_opens_by_every_link_and_plays_on(upgraded, name):
    table = tables(BY_0_2_0)[name]
    for seat, token in enumerate(table["links"]["seats"]):
        assert token is None or Client(upgraded, token).look()["seat"] == seat
    assert Client(upgraded, table["links"]["spectator"]).look()["seat"] is None
    player = Client(upgraded, table["token"])
    check(player.look(), table["before"])
    if "after" in table:
        check(player.post(table["route"], **table["body"]).json(), table["after"])


def test_the_tables_of_0_1_0_open_and_play_on(tmp_path):
    def essence(old):
        kept = {key: old[key] for key in ("game", "players", "version", "view")}
        return kept | {"events": [event["type"] for event in old["events"]]}

    with serving(BY_0_1_0, tmp_path) as server:
        for table in tables(BY_0_1_0).values():
            player = Client(server, table["token"])
            check(player.look(), essence(table["before"]))
            check(player.play(*table["moves"]), essence(table["after"]))
