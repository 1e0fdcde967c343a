"""Documents that hold words, for a front end."""

import json

import pytest

import boardrules as br
from boardrules import bots, planetaire

VIEW = br.observe(planetaire.position(["mars phobos wild-dactyl venus", "io"], phase="play"), 0)


def written(value, **options):
    document = br.to_data(value, **options)
    assert repr(document) == repr(json.loads(br.to_json(value, **options)))
    return document["game"], document["kind"], document["data"]


def test_an_error_has_its_code_message_and_params():
    refusal = br.why_illegal(planetaire.new_game(2, seed=0), planetaire.Draw(), 1)
    voice = {"locale": "pl", "names": ["Ola", "Jan"]}
    data = {
        "code": "not_your_turn",
        "message": br.say(refusal, **voice),
        "params": {"to_move": [0]},
    }
    assert written(refusal, **voice) == (None, "error", data)
    assert "Ola" in data["message"]
    assert written(br.SetupError("No."))[2] == {"code": "setup", "message": "No.", "params": {}}


def test_a_selection_has_moves_ids_and_its_refusal():
    selection = planetaire.select(VIEW, ["mars", "phobos"])
    refusal = written(selection.refusal)[2]
    data = {"moves": [], "addable": ["wild-dactyl"], "lacks": ["deimos"], "refusal": refusal}
    assert written(selection) == ("planetaire", "selection", data)
    selection = planetaire.select(VIEW, ["venus"])
    assert written(selection)[2]["moves"] == [written(move)[2] for move in selection.moves] != []


def test_a_hint_has_its_move_and_reason():
    hint = bots.hint(VIEW)
    data = {"move": written(hint.move)[2], "reason": br.say(hint.reason, locale="pl")}
    assert written(hint, locale="pl") == ("planetaire", "hint", data)


def test_a_card_has_its_facts():
    earth = planetaire.card("earth")
    game, kind, data = written(earth, locale="pl")
    assert (game, kind, data["id"], data["name"]) == ("planetaire", "card", "earth", "Ziemia")
    assert (data["kind"], data["zone"], data["row"], data["value"]) == ("planet", "inner", None, 3)
    assert [data["role"], *data["facts"]] == [
        br.say(each, locale="pl") for each in (earth.role, *earth.facts)
    ]


def test_they_are_not_loaded():
    with pytest.raises(br.DataError):
        br.from_json(br.to_json(planetaire.card("io")), planetaire.Card)
