"""Tables, moves and verdicts through the API."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from tests.web.server import PATIENCE, Client, eventually


def all_at_once(actions):
    barrier = Barrier(len(actions))

    def run(action):
        barrier.wait(PATIENCE)
        return action()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


@pytest.mark.parametrize(
    ("game", "seats", "rules"),
    [
        ("planetaire", 1, {}),
        ("planetaire", 4, {"teams": True, "moon_debt": True, "hand_size": 7}),
        ("rakieta", 3, {"language": "pl", "rounds": 2}),
        ("rakieta", 100, {}),
    ],
)
def test_a_new_table_has_a_link_for_each_person(server, game, seats, rules):
    players = [{"name": f"P{seat}", "bot": seat % 2 == 1, "expert": False} for seat in range(seats)]
    reply = server.http.post("/api/tables", json={"game": game, "players": players, "rules": rules})
    assert reply.status_code == 201
    links = reply.json()
    assert [token is None for token in links["seats"]] == [player["bot"] for player in players]
    for seat, token in [(0, links["seats"][0]), (None, links["spectator"])]:
        seen = Client(server, token).look()
        assert (seen["game"], seen["players"], seen["view"]["seat"]) == (game, players, seat)
        assert rules.items() <= seen["view"]["rules"].items()


def test_fifteen_people_submitting_at_once_all_get_in(server):
    links = server.seat(rakieta.new_game(15, seed=1), *(f"P{seat}" for seat in range(15)))
    links[0].play("choose 1")

    def submission(seat):
        version = links[seat].look()["version"]
        moves = ["write 1 cat", f"write rocket word{seat}", "done"]
        return lambda: links[seat].post("moves", version=version, moves=moves).status_code

    assert all_at_once([submission(seat) for seat in range(15)]) == [200] * 15
    sheets = links[None].look()["view"]["sheets"]
    assert sheets == [["cat", "", "", f"word{seat}"] for seat in range(15)]


def test_a_double_click_plays_once_even_if_the_move_is_legal_twice(server):
    state = planetaire.position(["wild-chiron wild-chiron io", "mars"], phase="play")
    ola = server.seat(state, "Ola", "Jan")[0]

    def click():
        return ola.post("moves", version=0, moves=["lay wild-chiron"]).status_code

    assert sorted(all_at_once([click] * 4)) == [200, 409, 409, 409]
    assert ola.look()["view"]["tables"][0]["comets"] == ["wild-chiron"]
    assert ola.play("lay wild-chiron")["view"]["hand"] == ["io"]


def test_a_sheet_with_a_refused_answer_is_not_played_in_part(server):
    ola = server.seat(rakieta.new_game(2, seed=1), "Ola", "Jan")[0]
    before = ola.play("choose 1")
    reply = ola.post("moves", version=1, moves=["write 1 cat", f"write 2 {'x' * 101}", "done"])
    assert reply.status_code == 422
    assert reply.json()["code"] == "answer_too_long"
    assert reply.json()["params"] == {"length": 101, "limit": 100}
    assert ola.look() == before


def test_every_listed_move_is_offered_with_its_text(server):
    state = br.apply(planetaire.new_game(2, seed=1), planetaire.Draw())
    links = server.seat(state, "Ola", "Jan")
    offered = [planetaire.parse_move(move["notation"]) for move in links[0].look()["moves"]]
    assert offered == list(br.legal_moves(state))
    assert links[1].look()["moves"] == []


def test_a_move_is_pushed_to_the_others(server):
    links = server.seat(planetaire.new_game(2, seed=1), "Ola", "Jan")
    with links[1].socket() as socket:
        assert json.loads(socket.recv(PATIENCE))["events"] == []
        links[0].play("draw")
        assert json.loads(socket.recv(PATIENCE))["events"][0]["sentence"] == "Ola draws 1 card."


@pytest.mark.parametrize(
    "state",
    [
        planetaire.new_game(1, seed=1),
        planetaire.new_game(4, seed=1, rules=planetaire.Rules(teams=True, max_rounds=2)),
        rakieta.new_game(4, seed=1, rules=rakieta.Rules(language="pl")),
    ],
    ids=["solitaire", "teams", "rakieta"],
)
def test_bots_play_to_the_end(server, state):
    watcher = server.seat(state, *(f"Bot {seat}" for seat in range(len(br.score(state)))))[None]
    eventually(lambda: watcher.look()["view"]["outcome"])
    assert watcher.look()["events"][0]["event"]["type"] == "game_ended"


@pytest.mark.parametrize(
    "state",
    [
        planetaire.new_game(3, seed=1, rules=planetaire.Rules(max_rounds=1)),
        rakieta.new_game(3, seed=1),
    ],
    ids=["planetaire", "rakieta"],
)
def test_the_bots_play_on_after_the_only_person_resigns(server, state):
    ola = server.seat(state, "Ola", "Bot 1", "Bot 2")[0]
    ola.post("away", seat=0)
    assert ola.play("resign")["view"]["resigned"] == [0]
    assert 0 not in eventually(lambda: ola.look()["view"]["outcome"])["winners"]
    assert ola.post("rematch", match=0).json()["view"]["to_move"] == [0]


def test_the_expert_is_offered_with_the_batch_extra_and_plays(server):
    pytest.importorskip("numba")
    games = server.http.get("/api/games").json()
    assert (games["planetaire"]["expert"], games["rakieta"]["expert"]) == (True, False)
    players = [{"name": "Halley", "bot": True, "expert": True}, {"name": "Ola"}]
    links = server.http.post("/api/tables", json={"game": "planetaire", "players": players}).json()
    ola = Client(server, links["seats"][1])
    eventually(lambda: ola.look()["view"]["to_move"] == [1], patience=10 * PATIENCE)
    assert ola.sentences()[-1].startswith("Halley draws")


def test_the_leader_amends_the_judges_verdict(server):
    state = rakieta.new_game(2, seed=1, rules=rakieta.Rules(language="pl"))
    links = server.seat(state, "Ola", "Jan")
    links[0].play("choose 1", "write 1 Kwiat", "write 2 auto", "write 3 stół", "done")
    links[1].play("write 1 kwiatek", "write 2 samochód", "write 3 stół", "done")

    def draft(*amendments):
        changes = [{"action": action, "words": words} for action, *words in amendments]
        verdict = links[0].post("amend", round=0, amendments=changes).json()["verdict"]
        by_words = {" ".join(w["text"] for w in g["words"]): g for g in verdict["groups"]}
        return by_words, verdict["notation"]

    groups, _ = draft()
    assert list(groups) == ["auto", "Kwiat kwiatek", "samochód", "stół"]
    assert groups["Kwiat kwiatek"]["reasons"] == ["diminutive"]
    assert groups["stół"]["words"] == [{"text": "stół", "count": 2}]
    assert not draft(("strike", "stół"), ("unstrike", "stół"))[0]["stół"]["struck"]

    groups, move = draft(("part", "Kwiat"), ("join", "auto", "samochód"), ("strike", "stół"))
    assert list(groups) == ["auto samochód", "Kwiat", "kwiatek", "stół"]
    assert groups["auto samochód"]["reasons"] == ["leader"]
    assert groups["stół"]["struck"]
    assert links[1].post("moves", version=4, moves=[move]).json()["code"] == "not_your_turn"
    assert links[0].play(move)["view"]["scores"] == [1, 1]
