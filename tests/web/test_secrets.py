"""A link opens one seat, and tells nothing of the others."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

import boardrules as br
from boardrules import planetaire, rakieta
from tests.web.server import PATIENCE, Client


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}])
@pytest.mark.parametrize(
    ("method", "path"), [("GET", "table"), ("POST", "moves"), ("POST", "earlier")]
)
def test_a_request_needs_a_real_token(server, method, path, headers):
    assert server.http.request(method, f"/api/{path}", headers=headers, json={}).status_code == 401


@pytest.mark.parametrize("token", ["", "wrong", b"bytes"])
def test_a_socket_needs_a_real_token(server, token):
    with Client(server, token).socket() as socket, pytest.raises(ConnectionClosed) as closed:
        socket.recv(PATIENCE)
    assert closed.value.rcvd.code == 4401


def test_a_link_plays_its_own_seat_only(server):
    links = server.seat(planetaire.new_game(2, seed=1), "Ola", "Jan")
    assert links[1].post("moves", version=0, moves=["draw"]).json()["code"] == "not_your_turn"
    assert links[1].post("moves", version=0, moves=["draw"], seat=0).status_code == 422
    assert links[None].post("moves", version=0, moves=["draw"]).status_code == 403
    assert links[0].look()["events"] == []


def test_tokens_are_in_no_snapshot_log_or_database(server):
    links = server.seat(planetaire.new_game(2, seed=1), "Ola", "Jan")
    server.http.get(links[0].link).raise_for_status()
    with links[1].socket() as socket:
        kept = [socket.recv(PATIENCE), json.dumps(links[0].play("draw")), server.log()]
    kept += [file.read_text("latin-1") for file in server.db.parent.glob("*.sqlite3*")]
    assert "/api/moves" in server.log()
    for link in links.values():
        assert len(link.token) >= 32
        assert not any(link.token in text for text in kept)


@pytest.mark.parametrize("seat", [1, None])
def test_another_players_cards_change_nothing_that_is_sent(server, seat):
    state = planetaire.new_game(2, seed=1)
    other = br.resample(br.observe(state, seat), seed=2)
    tables = [server.seat(each, "Ola", "Jan") for each in (state, other)]
    hands = [links[0].play("draw")["view"]["hand"] for links in tables]
    assert hands[0] != hands[1]
    assert tables[0][seat].look() == tables[1][seat].look()


@pytest.mark.parametrize("seat", [1, None])
def test_no_one_learns_that_another_is_writing(server, seat):
    links = server.seat(rakieta.new_game(2, seed=1), "Ola", "Jan")
    links[0].play("choose 1")
    with links[seat].socket() as socket:
        before = json.loads(socket.recv(PATIENCE))
        # More than the log holds, which must not push out what the others have seen.
        for _ in range(15):
            links[0].play(*["write 1 zebra"] * 5)
        links[0].post("draft", match=0, round=0, answers=["zebra"]).raise_for_status()
        assert links[seat].look() == before
        links[0].play("done")
        pushed = socket.recv(PATIENCE)
    assert json.loads(pushed)["events"][0]["event"]["type"] == "handed_in"
    assert "zebra" not in pushed


def test_samples_are_never_sent(server):
    names = ["North South", "East West"]
    deck = [rakieta.Card(rakieta.Category(n, ["zebra"]) for n in two.split()) for two in names]
    state = rakieta.new_game(2, seed=1, rules=rakieta.Rules(deck=deck, rounds=2))
    links = server.seat(state, "Ola", "Jan")
    sent = [links[0].look(), links[0].play("choose 1"), links[1].play("done")]
    sent += [links[0].play("done", "confront"), links[1].look(), links[None].look()]
    assert sent[4]["events"][0]["event"]["categories"][0] in ("North", "East")
    assert "zebra" not in json.dumps(sent)
