"""The databases of earlier releases open whole and play on. Never edit the files that they made.

Beside each is what a player saw, a request, and what they saw next. 0.2.0 is commit c0e377e.
"""

import json
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from examples.web.store import Store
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
    """The log of today has all that the old had, but for the player's own writing."""
    events = [each for each in old["events"] if each != "wrote"]
    logged = [entry["event"]["type"] for entry in snapshot["events"]]
    assert part_of(snapshot | {"events": logged[: len(events)]}, old) == old | {"events": events}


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


def test_an_old_party_takes_guests_guards_its_seats_and_keeps_its_finished_game(tmp_path):
    with serving(BY_0_2_0, tmp_path) as server:
        links = tables(BY_0_2_0)["finished, with one guest away and one who came after the end"][
            "links"
        ]
        invitation, late = Client(server, links["invite"]), Client(server, links["seats"][3])
        assert invitation.post("join", name="Ewa", key="k" * 16).json()["code"] == "seat_opened"
        assert invitation.post("join", name="New", key="k" * 16).status_code == 200
        view = late.post("rematch", match=0).json()["view"]
        assert (view["players"], view["absent"], view["seat"]) == (5, [2], 3)
        assert late.post("earlier", match=0).json()["view"]["scores"] == [1, 3, 0]
        assert Client(server, links["owner"]).post("remove").status_code == 200


def test_a_migration_that_fails_changes_nothing(tmp_path):
    restore(BY_0_2_0, tmp_path)
    with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as database:
        database.executescript("UPDATE extras SET fields = '{' WHERE rowid = 5")
        before = list(database.iterdump())
        with pytest.raises(sqlite3.Error, match="JSON"):
            Store(tmp_path / "tables.sqlite3")
        assert list(database.iterdump()) == before


def test_a_later_releases_database_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(sqlite3.Error, match="later release"):
        Store(tmp_path / "tables.sqlite3")


def test_the_tables_of_0_1_0_open_and_play_on(tmp_path):
    def essence(old):
        kept = {key: old[key] for key in ("game", "players", "version", "view")}
        return kept | {"events": [event["type"] for event in old["events"]]}

    with serving(BY_0_1_0, tmp_path) as server:
        for table in tables(BY_0_1_0).values():
            player = Client(server, table["token"])
            page = server.http.get("/table.html", follow_redirects=True)
            assert (page.status_code, page.url.path) == (200, "/")
            check(player.look(), essence(table["before"]))
            check(player.play(*table["moves"]), essence(table["after"]))
