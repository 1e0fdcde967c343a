import json
import random
from functools import cache

import pytest
from jsonschema import Draft202012Validator

import boardrules as br
from boardrules.core.documents import KINDS
from tests.saving.damage import places
from tests.saving.samples import MODES, varied


@cache
def validator(game, kind):
    return Draft202012Validator(br.json_schema(game, kind))


@pytest.mark.parametrize("game", ["planetaire", "rakieta"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_schema_is_valid_plain_json(game, kind):
    schema = br.json_schema(game, kind)
    Draft202012Validator.check_schema(schema)
    assert repr(json.loads(json.dumps(schema))) == repr(schema)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("kind", [*KINDS, "rules", "result", "outcome"])
def test_documents_fit_their_schema_and_no_other(mode, kind):
    game = MODES[mode][0].GAME.name
    for value in varied(mode, kind):
        document = br.to_data(value)
        validator(game, kind).validate(document)
        assert not validator(game, "event" if kind == "move" else "move").is_valid(document)


@pytest.mark.parametrize("mode", ["capped", "own_deck"])
@pytest.mark.parametrize("kind", ["state", "move", "view", "event"])
def test_a_schema_leaves_no_field_open(mode, kind):
    check, rng = validator(MODES[mode][0].GAME.name, kind), random.Random(0)
    for value in varied(mode, kind)[-2:]:
        document = br.to_data(value)
        for node, key in map(rng.choice, places(document)):
            kept = node[key]
            node[key] = {**kept, "extra": 1} if isinstance(kept, dict) else 0.5
            assert not check.is_valid(document), key
            node[key] = kept


def test_a_schema_knows_the_cards_and_ranges():
    check = validator("planetaire", "state")
    for field, wrong in [("stock", ["marz"]), ("players", 5), ("rules", {"hand_size": 4})]:
        document = br.to_data(varied("two", "state")[0])
        document["data"][field] = wrong
        assert not check.is_valid(document)


@pytest.mark.parametrize(("game", "kind"), [("chess", "state"), ("planetaire", "deck"), (1, [])])
def test_an_unknown_game_or_kind(game, kind):
    with pytest.raises(br.SetupError):
        br.json_schema(game, kind)
