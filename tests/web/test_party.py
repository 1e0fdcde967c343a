"""Joining, going on without someone, and a disk that is full, through the API."""

import asyncio
import json
import sqlite3

import httpx
import pytest

from boardrules import planetaire, rakieta
from examples.web import live
from examples.web.app import create_app
from examples.web.store import Store
from examples.web.table import Player, Table
from tests.web.server import PATIENCE, Client


def party(server):
    asked = {
        "game": "rakieta",
        "players": [{"name": "Ola"}],
        "rules": {"rounds": 1},
        "invite": True,
    }
    links = server.http.post("/api/tables", json=asked).json()
    return [Client(server, token) for token in (links["seats"][0], links["invite"], links["owner"])]


def joined(server, invitation, name, key="k" * 16):
    return Client(server, invitation.post("join", name=name, key=key + name).json()["token"])


def test_a_repeated_join_gets_the_same_seat_and_an_invitation_cannot_play(server):
    ola, invitation, _ = party(server)
    assert ola.post("moves", version=0, moves=["choose 1"]).json()["code"] == "no_guest"
    assert joined(server, invitation, "Jan").token == joined(server, invitation, "Jan").token
    assert joined(server, invitation, "Ewa").look()["view"]["seat"] == 2
    assert invitation.post("moves", version=0, moves=["done"]).status_code == 403
    assert ola.post("join", name="Eve", key="k" * 16).status_code == 403


def test_only_the_owner_removes_a_table(server):
    ola, invitation, owner = party(server)
    assert {each.post("remove").status_code for each in (ola, invitation)} == {403}
    assert owner.post("remove").status_code == 200
    assert ola.post("back").status_code == 401


def test_words_parted_together_stay_together_and_only_the_umpire_amends(server):
    links = server.seat(rakieta.new_game(2, seed=1), "Ola", "Jan")
    links[0].play("choose 1", "write 1 a", "write 2 b", "done")
    links[1].play("write 1 c", "write 2 d", "done")
    changes = [{"action": "join", "words": [*"abcd"]}, {"action": "part", "words": [*"ac"]}]
    assert links[1].post("amend", round=0, amendments=changes).status_code == 403
    links[0].post("amend", round=0, amendments=changes)
    assert (
        links[None].look()["verdict"]["notation"] == 'confront {"same": [["a", "c"], ["b", "d"]]}'
    )


def test_a_push_does_not_repeat_the_score_sheet_at_a_big_party(server):
    links = server.seat(rakieta.new_game(30, seed=1), *(f"P{seat}" for seat in range(30)))
    links[0].play("choose 1")
    for seat in range(30):
        links[seat].play("write 1 cat", "done")
    links[0].play("confront")
    with links[5].socket() as socket:
        assert len(json.loads(socket.recv(PATIENCE))["view"]["scoresheet"]) == 1
        links[1].play("choose 1")
        assert len(socket.recv(PATIENCE)) < 2000


def test_play_goes_on_after_the_disk_was_full(monkeypatch):
    monkeypatch.setattr(live, "SECONDS_BEFORE_SAVING_AGAIN", 0)
    failures = [sqlite3.OperationalError("database or disk is full")] * 3

    class FullForAMoment(Store):
        def save(self, *arguments):
            if failures:
                raise failures.pop()
            return super().save(*arguments)

    async def play():
        store = FullForAMoment(":memory:")
        state = planetaire.position(["io", "luna"], phase="play")
        token = store.create(Table("table", (Player("Ola"), Player("Bot", True)), state))[0]
        client = httpx.AsyncClient(
            transport=httpx.ASGITransport(create_app(store, 0)),
            base_url="http://table",
            headers={"Authorization": f"Bearer {token}"},
        )
        move = {"version": 0, "moves": ["discard io"]}
        while (reply := await client.post("/api/moves", json=move)).status_code != 200:
            assert (reply.status_code, reply.json()["code"]) == (503, "not_saved")
        failures.append(sqlite3.OperationalError("database or disk is full"))
        async with asyncio.timeout(PATIENCE):
            while store.table("table").waiting_bots:
                await asyncio.sleep(0.01)
        store.close()

    asyncio.run(play())
    assert not failures


@pytest.mark.parametrize(
    "path", ["away", "amend", "confront", "draft", "join", "select", "rematch"]
)
def test_an_empty_or_misplaced_request_is_a_4xx(server, path):
    ola = server.seat(rakieta.new_game(2, seed=1), "Ola", "Jan")[0]
    assert 400 <= ola.post(path).status_code < 500
