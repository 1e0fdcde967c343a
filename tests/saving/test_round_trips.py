import copy
import json
import pickle
import random

import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.core.documents import KINDS
from tests.saving.samples import MODES, class_of, values, varied

every_mode = pytest.mark.parametrize("mode", MODES)
every_kind = pytest.mark.parametrize("kind", KINDS)


def reordered(data):
    if isinstance(data, dict):
        return {key: reordered(data[key]) for key in reversed(data)}
    return [reordered(item) for item in data] if isinstance(data, list) else data


@every_mode
@every_kind
def test_every_value_comes_back(mode, kind):
    module = MODES[mode][0]
    for value in values(mode)[kind]:
        assert br.from_json(br.to_json(value), class_of(module, kind)) == value


@every_mode
@every_kind
def test_data_is_the_json_as_plain_dicts_and_lists(mode, kind):
    module = MODES[mode][0]
    for value in varied(mode, kind):
        data = br.to_data(value)
        assert repr(data) == repr(json.loads(br.to_json(value)))
        assert {**data, "data": 0} == {
            "format": 2,
            "game": module.GAME.name,
            "kind": kind,
            "data": 0,
        }
        assert br.from_data(data, class_of(module, kind)) == value


@every_mode
@every_kind
def test_values_are_frozen_and_survive_pickle_and_deepcopy(mode, kind):
    for value in varied(mode, kind):
        for twin in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value), copy.copy(value)):
            assert (type(twin), twin, hash(twin)) == (type(value), value, hash(value))
        with pytest.raises(AttributeError):
            value.seat = 0


@every_mode
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_survives_javascript_and_notepad(mode, encoding):
    state = values(mode)["state"][-3]
    as_doubles = json.loads(br.to_json(state), parse_int=lambda digits: int(float(digits)))
    text = json.dumps(reordered(as_doubles), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert br.from_json(text.encode(encoding), type(state)) == state
    assert br.from_json("\ufeff" + text, type(state)) == state


@every_mode
def test_a_loaded_game_goes_on_as_the_original_would(mode):
    state = values(mode)["state"][7]
    loaded, rng = br.from_json(br.to_json(state), type(state)), random.Random(5)
    while moves := br.legal_moves(state):
        assert br.legal_moves(loaded) == moves
        move = rng.choice(moves)
        state, loaded = br.apply(state, move), br.apply(loaded, move)
    assert loaded == state


@pytest.mark.parametrize("module", [planetaire, rakieta])
def test_absent_rules_take_their_defaults(module):
    state = module.new_game(2, seed=1)
    data = br.to_data(state)
    data["data"]["rules"].popitem()
    assert br.from_data(data, module.State) == state
    del data["data"]["rules"]
    assert br.from_data(data, module.State) == state


def test_a_save_names_cards_and_holds_the_seed_as_text():
    data = br.to_data(planetaire.position(["mars io", "ceres"], seed=2**200))["data"]
    assert (data["hands"], data["seed"]) == ([["mars", "io"], ["ceres"]], str(2**200))


def test_a_save_does_not_need_the_built_in_deck_that_it_was_drawn_from():
    data = br.to_data(rakieta.new_game(2, seed=0))
    data["data"]["cards"][0]["categories"][0] = {"name": "Retired", "samples": ["x"]}
    state = br.apply(br.from_data(data, rakieta.State), rakieta.Choose(1))
    assert br.legal_moves(br.observe(state, 0)) == (rakieta.Write(1, "x"), rakieta.Done())


def test_a_refused_answer_can_still_be_sent():
    for text in ("a\nb", "x" * 500, "\ud83d"):
        move = rakieta.Write(1, text)
        assert br.from_json(br.to_json(move).encode(), rakieta.Move) == move


def test_a_subclass_may_be_asked_for():
    text = br.to_json(planetaire.Lay("ceres"))
    assert br.from_json(text, planetaire.Lay) == planetaire.Lay("ceres")
    with pytest.raises(br.DataError, match=r"data\.type"):
        br.from_json(text, planetaire.Take)
