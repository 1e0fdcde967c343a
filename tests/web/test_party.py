"""Joining, going on without someone, and a disk that is full, through the API."""

import asyncio
import json
import sqlite3
from contextlib import closing

import httpx
import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from examples.web import live
from examples.web.server import create_app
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


def joined(server, invitation, name, key="k" * 16, claim=False):
    reply = invitation.post("join", name=name, key=key + name, claim=claim)
    return Client(server, reply.json()["token"])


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


def writing(server, *names, rounds=2):
    state = rakieta.new_game(len(names), seed=1, rules=rakieta.Rules(rounds=rounds))
    links = server.seat(state, *names)
    links[0].play("choose 1")
    return links


def draft(client, *answers):
    return client.post("draft", match=0, round=0, answers=answers)


@pytest.mark.parametrize("is_away", [False, True])
def test_an_opened_seat_changes_hands_only_by_the_hosts_word(server, is_away):
    ola, invitation, owner = party(server)
    ewa, jan = (joined(server, invitation, name) for name in ("Ewa", "Jan"))
    ola.play("choose 1")
    draft(ewa, "secret")
    if is_away:
        jan.post("away", seat=1)
    assert invitation.post("join", name="ＥWA", key="j" * 16).json()["code"] == "seat_opened"
    thief, new_phone = (joined(server, invitation, "Ewa", key * 16, claim=True) for key in "tn")
    code = thief.look()["claim"]
    assert thief.look()["seat"] is None
    for other in (jan, ola, thief, invitation):
        assert other.post("admit", code=code, agree=True).status_code == 403
    assert ewa.look()["seat"] == 1

    owner.post("admit", code=new_phone.look()["claim"], agree=True)
    owner.post("admit", code=code, agree=True)  # The seat is no longer to be had.
    assert thief.post("back").status_code in (401, 403)
    assert ewa.post("back").json()["code"] == "seat_moved"
    assert (new_phone.look()["seat"], new_phone.look()["away"]) == (1, [])
    ola.play("done")
    jan.play("done")
    jan.post("away", seat=1)
    assert "secret" not in json.dumps(new_phone.look())


def test_a_draft_counts_whenever_it_comes_before_the_verdict(server):
    links = writing(server, "Ola", "Jan", "Ewa", "Iza")
    draft(links[1], "cat", "two\nlines", "", "dog")
    draft(links[3], "do")
    for seat in (1, 2, 3):
        links[0].post("away", seat=seat)
    draft(links[2], "cat")
    links[0].play("write 1 dog", "done")
    strikes = [{"action": "strike", "words": [word]} for word in ("do", "cat")]
    links[0].post("amend", round=0, amendments=strikes)
    draft(links[2], "cat")
    draft(links[3], "dog")
    draft(links[0], "handed in already")
    seen = links[None].look()
    assert [sheet[0] for sheet in seen["view"]["sheets"]] == ["dog", "cat", "cat", "dog"]
    assert seen["view"]["sheets"][1] == ["cat", "", "", "dog"]
    assert (seen["late"], seen["away"]) == ([3], [1, 2, 3])
    assert seen["verdict"]["notation"] == 'confront {"strike": ["cat"]}'
    links[0].post("confront", round=0)
    assert draft(links[3], "hen").json()["code"] == "too_late"
    with closing(Store(server.db)) as store:
        assert br.score(store.table(store.link(links[0].token).table_id).state) == (0, 2, 0, 0)


def test_a_draft_never_goes_into_an_earlier_round(server):
    links = writing(server, "Ola", "Jan", "Ewa")
    links[0].post("away", seat=2)
    for seat in (0, 1):
        links[seat].play("write 1 cat", "done")
    before = links[0].post("confront", round=0).json()["view"]["scoresheet"]
    links[1].play("choose 1", "done")
    links[2].post("draft", match=0, round=1, answers=["cat"]).raise_for_status()
    assert links[0].play("done")["view"]["scoresheet"] == before


@pytest.mark.parametrize(
    "state",
    [planetaire.new_game(3, seed=1), rakieta.new_game(3, seed=1)],
    ids=["planetaire", "rakieta"],
)
def test_the_game_waits_while_no_person_is_present(state):
    table = Table("table", (Player("Ola"), Player("Jan"), Player("Bot", True)), state)
    paused = table.with_away(frozenset({1})).with_away(frozenset({0, 1}))
    assert (paused.waiting_bots, paused.public.to_move) == ([], (0,))
    resumed = paused.with_away(frozenset({0}))
    if isinstance(state, rakieta.State):
        assert (resumed.public.absent, resumed.public.to_move) == ((0,), (1,))
    else:
        assert resumed.waiting_bots == [0]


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
    "path", ["admit", "away", "amend", "confront", "draft", "join", "select", "rematch"]
)
def test_an_empty_or_misplaced_request_is_a_4xx(server, path):
    ola = server.seat(rakieta.new_game(2, seed=1), "Ola", "Jan")[0]
    assert 400 <= ola.post(path).status_code < 500
