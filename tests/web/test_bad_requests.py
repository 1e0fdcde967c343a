"""Whatever is wrong with a request, the reply is a 4xx that says so, and nothing changes."""

import json

import pytest

from boardrules import planetaire, rakieta

OLA, JAN = {"name": "Ola"}, {"name": "Jan"}
BOT = {"name": "Bot", "bot": True}
NO_SAMPLES = {
    "rounds": 1,
    "language": "en",
    "deck": [{"categories": [{"name": "Pets"}, {"name": "Fruit"}]}],
}
JSON = {"Content-Type": "application/json"}


def post(server, path, body, headers=()):
    content = json.dumps(body) if isinstance(body, dict) else body
    return server.http.post(f"/api/{path}", content=content, headers=JSON | dict(headers))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"game": "chess"}, "planetaire"),
        ({"players": []}, "players"),
        ({"players": [OLA, OLA]}, "same name"),
        ({"players": [OLA, {"name": "OLA"}]}, "same name"),
        ({"players": [{"name": str(seat)} for seat in range(5)]}, "players"),
        ({"players": [{"name": " "}]}, "name"),
        ({"players": [{"name": "x" * 21}]}, "name"),
        ({"players": [{"name": "a\nb"}]}, "name"),
        ({"players": [{"name": "\ud83d"}]}, "name"),
        ({"players": [{"name": "Ola", "bot": "no"}]}, "bot"),
        ({"rules": {"teams": True}}, "Teams need 4"),
        ({"rules": {"teams": "yes"}}, "teams"),
        ({"rules": {"hand_size": 10**30}}, "hand_size"),
        ({"rules": {"hand_size": float("nan")}}, "hand_size"),
        ({"rules": {"jokers": 2}}, "jokers"),
        ({"rules": {"\ud83d": 2}}, "ud83d"),
        ({"game": "rakieta", "rules": {"deck": "cards.csv"}}, "deck"),
        ({"game": "rakieta", "rules": {"language": "de"}}, "language"),
        ({"variant": "chess"}, "variant"),
        ({"game": "rakieta", "players": [OLA, BOT], "rules": NO_SAMPLES}, "sample"),
        ({"game": "rakieta", "players": [OLA, JAN | {"bot": True, "expert": True}]}, "expert"),
        ({"seed": 1}, "seed"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(server, changes, cause):
    reply = post(server, "tables", {"game": "planetaire", "players": [OLA, JAN]} | changes)
    assert reply.status_code == 422
    assert cause in reply.json()["message"]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("moves", b""),
        ("moves", b"{"),
        ("moves", b"\xff\xfe\xfd"),
        ("moves", b"[]"),
        pytest.param("moves", b"[" * 100_000, id="deep"),
        pytest.param("moves", b'{"version": ' + b"9" * 5000 + b"}", id="long number"),
        ("moves", {"moves": ["confront"]}),
        ("moves", {"version": "2", "moves": ["confront"]}),
        ("moves", {"version": 2, "moves": []}),
        ("moves", {"version": 2, "moves": "confront"}),
        ("moves", {"version": 2, "moves": ["draw"]}),
        ("moves", {"version": 2, "moves": ["confront", "confront"]}),
        ("moves", {"version": 2, "moves": ["confront " + "[" * 100_000]}),
        ("moves", {"version": 2, "moves": ['confront {"strike": ["\ud83d"]}']}),
        ("moves", {"version": 2, "moves": ['confront {"strike": ["\\ud83d"]}']}),
        ("amend", {"round": 0, "amendments": [{"action": "__init__", "words": ["cat"]}]}),
        ("amend", {"round": 0, "amendments": [{"action": "join", "words": ["cat", "unwritten"]}]}),
        ("amend", {"round": 0, "amendments": [{"action": "strike", "words": [""]}]}),
        (
            "amend",
            {"round": 0, "amendments": [{"action": a, "words": ["x"]} for a in ("join", "part")]},
        ),
    ],
)
def test_a_bad_request_changes_nothing(server, path, body):
    links = server.seat(rakieta.new_game(2, seed=1), "Ola", "Jan")
    links[0].play("choose 1", "done")
    links[1].play("write 1 cat", "done")
    before = links[0].look()
    reply = post(server, path, body, links[0].headers)
    assert reply.status_code in (400, 422)
    assert 0 < len(reply.json()["message"]) < 300
    assert links[0].look() == before


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("confront", {"round": 0}),
        ("select", {"cards": ["sun"]}),
        ("select", {"laid": {"card": "io", "seat": 1, "place": "inner"}}),
        ("earlier", {"match": 0}),
    ],
)
def test_what_a_table_of_planetaire_does_not_have_is_a_4xx(server, path, body):
    ola = server.seat(planetaire.new_game(1, seed=1), "Ola")[0]
    assert ola.post(path, **body).status_code in (404, 422)


@pytest.mark.parametrize("chunked", [False, True])
def test_a_huge_request_is_refused(server, chunked):
    body = b" " * 300_000
    assert post(server, "tables", iter([body]) if chunked else body).status_code == 413


@pytest.mark.parametrize("path", ["/api/nothing", "/docs", "/%2e%2e/store.py", "/%00"])
def test_only_the_pages_are_served(server, path):
    assert server.http.get(path).status_code == 404
