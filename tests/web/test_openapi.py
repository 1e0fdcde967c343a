"""The server's OpenAPI document is true of real requests and replies."""

import json

import pytest
from jsonschema import Draft202012Validator

from boardrules import planetaire
from tests.web.server import Client


@pytest.fixture(scope="module")
def document(server):
    return server.http.get("/openapi.json").raise_for_status().json()


def test_every_route_takes_and_gives_what_the_document_says(server, document):
    tried = set()

    def check(value, described):
        schema = described["content"]["application/json"]["schema"]
        Draft202012Validator(schema | {"components": document["components"]}).validate(value)

    def ask(token, route, refused=False, **body):
        ((method, described),) = document["paths"][f"/api/{route}"].items()
        headers = Client(server, token or "none").headers
        reply = server.http.request(method, f"/api/{route}", headers=headers, json=body or None)
        assert reply.is_error == refused, reply.text
        if body:
            check(body, described["requestBody"])
        check(
            reply.json(), described["responses"]["default" if refused else str(reply.status_code)]
        )
        tried.add(f"/api/{route}")
        return reply.json()

    ask(None, "games")
    ask(None, "cards")
    ask(None, "table", refused=True)
    ask(None, "tables", refused=True, game="planetaire", players=[], rules={"teams": True})

    tables = [["mars: planet-x phobos deimos", "pluto charon", "ceres vesta encke"], []]
    state = planetaire.position(["mercury halley saturn", "io"], tables=tables, phase="play")
    ola = server.seat(state, "Ola", "Jan")[0].token
    assert ask(ola, "select", cards=["mercury"])["offers"][0]["warning"]
    assert ask(ola, "select", cards=["saturn", "halley"])["refusal"]
    ask(ola, "hint")
    ask(ola, "rules")
    ask(ola, "table")
    assert ask(ola, "moves", version=0, moves=["lay halley"])["view"]["scoresheet"]

    party = {"game": "rakieta", "players": [{"name": "Ola"}], "invite": True}
    links = ask(None, "tables", **party, rules={"rounds": 1})
    ola, jan = links["seats"][0], ask(links["invite"], "join", name="Jan", key="j" * 16)["token"]
    claimant = ask(links["invite"], "join", name="Jan", key="c" * 16, claim=True)["token"]
    ask(links["owner"], "admit", code=ask(claimant, "table")["claim"], agree=False)
    ask(ola, "moves", version=0, moves=["choose 1", "write 1 desert", "write 2 cats", "done"])
    ask(jan, "draft", match=0, round=0, answers=["dessert", "cat"])
    assert ask(ola, "away", seat=1)["verdict"]["groups"]
    ask(ola, "amend", round=0, amendments=[{"action": "strike", "words": ["desert"]}])
    ask(jan, "back")
    assert ask(ola, "confront", round=0)["ending"]
    ask(ola, "rematch", match=0)
    ask(ola, "earlier", match=0)
    ask(links["owner"], "remove")
    assert tried == set(document["paths"])


def test_the_librarys_types_are_described_under_their_games_names(document):
    schemas = document["components"]["schemas"]
    assert "hand_sizes" in schemas["PlanetaireView"]["properties"]
    assert "leader" in schemas["RakietaView"]["properties"]
    assert "discriminator" in json.dumps(schemas["PlanetaireMove"])
