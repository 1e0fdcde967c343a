"""Our types as the fields of pydantic's models, and FastAPI's page about them."""

import re
from functools import cache

import pytest
from jsonschema import Draft202012Validator
from pydantic import BaseModel, TypeAdapter, ValidationError

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.core import registry
from boardrules.simulation import play_game
from tests.saving import variants
from tests.saving.service import TYPES, client, samples, sent
from tests.saving.variants import HOUSE


@cache
def page():
    return client().get("/openapi.json").json()


def validator(name, side):
    route = page()["paths"][f"/{name}"]["post"]
    body = route["requestBody"] if side == "request" else route["responses"]["200"]
    schema = body["content"]["application/json"]["schema"]
    return Draft202012Validator(schema | {"components": page()["components"]})


@pytest.mark.parametrize("name", TYPES)
def test_a_value_goes_there_and_back_as_the_page_says(name):
    adapter, found = TypeAdapter(TYPES[name]), samples(name)
    for value in found:
        assert adapter.validate_json(adapter.dump_json(value)) == value
        assert adapter.validate_python(value) is value
    for body in map(sent, (found[0], found[len(found) // 2])):
        assert client().post(f"/{name}", json=body).json() == body
        validator(name, "request").validate(body)
        validator(name, "reply").validate(body)


@pytest.mark.parametrize("name", TYPES)
@pytest.mark.parametrize("junk", [None, "draw", [], {"variant": [1]}, {"type": "fly"}])
def test_junk_is_a_422_and_does_not_fit_the_page(name, junk):
    assert client().post(f"/{name}", json={"value": junk}).status_code == 422
    assert not validator(name, "request").is_valid({"value": junk})


def test_a_request_may_leave_out_the_options_that_a_reply_always_has():
    body = {"value": {"teams": True}}
    reply = client().post("/planetaire_rules", json=body).json()
    assert reply == sent(planetaire.Rules(teams=True))
    assert validator("planetaire_rules", "request").is_valid(body)
    assert not validator("planetaire_rules", "reply").is_valid(body)


def test_the_page_has_plain_names_descriptions_and_discriminators():
    schemas = page()["components"]["schemas"]
    ours = {name: each for name, each in schemas.items() if not re.search("Holds|Validation", name)}
    for name in ours:
        assert re.fullmatch(r"(Planetaire|Rakieta|Outcome|Record)[A-Za-z]*(-Input|-Output)?", name)
    assert [name for name, each in ours.items() if "description" not in each] == []
    for name, field in [("PlanetaireView", "stock_size"), ("RakietaRules", "rocket_points")]:
        assert ours[f"{name}-Output"]["properties"][field]["description"]
    moves = ours["PlanetaireMove-Input"]["discriminator"]
    assert (moves["propertyName"], {*moves["mapping"]}) == ("type", {*planetaire.GAME.move_tags})
    for tag, reference in moves["mapping"].items():
        assert ours[reference.split("/")[-1]]["properties"]["type"]["const"] == tag


def test_a_variants_view_never_comes_back_as_the_standard_games(monkeypatch):
    adapter, view = TypeAdapter(planetaire.View), br.observe(HOUSE.new_game(2, seed=1), 0)
    data = adapter.dump_python(view)
    assert data["variant"] == HOUSE.name
    with pytest.raises(ValidationError, match=HOUSE.name):
        adapter.validate_python(data)
    assert adapter.validate_python(data, context={"game": HOUSE}).game is HOUSE
    monkeypatch.setitem(registry.SHIPPED, HOUSE.name, variants.__name__)
    monkeypatch.setattr(variants, "GAME", HOUSE, raising=False)
    monkeypatch.setattr("boardrules.core.documents.SHIPPED", {})
    assert adapter.validate_python(data) == view


def test_a_variants_state_and_record_fit_the_page():
    record = play_game(HOUSE, ["greedy"] * 2, seed=0, rules=planetaire.Rules(max_rounds=1))
    for kind, value in [("state", record.start), ("record", record)]:
        validator(f"planetaire_{kind}", "reply").validate(sent(value))
        adapter = TypeAdapter(TYPES[f"planetaire_{kind}"])
        assert adapter.validate_json(adapter.dump_json(value), context={"game": HOUSE}) == value


def test_unions_lists_defaults_and_decks():
    class Turn(BaseModel):
        views: list[planetaire.View | rakieta.View]
        move: planetaire.Lay | None = None
        rules: planetaire.Rules = planetaire.Rules(hand_size=7)
        deck: tuple[rakieta.Card, ...] = ()

    views = [br.observe(game.new_game(2, seed=0), 0) for game in (rakieta, planetaire)]
    for turn in (
        Turn(views=views, deck=rakieta.builtin_deck("pl")[:2]),
        Turn(views=[], move=planetaire.Lay("ceres")),
    ):
        assert Turn.model_validate_json(turn.model_dump_json()) == turn
        Draft202012Validator(Turn.model_json_schema()).validate(turn.model_dump(mode="json"))
    with pytest.raises(ValidationError):
        Turn(views=[], move={"type": "draw"})


def test_a_typed_record_is_of_its_own_game():
    with pytest.raises(ValidationError):
        TypeAdapter(TYPES["rakieta_record"]).validate_python(samples("planetaire_record")[0])
