import json

import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.core import json_text
from tests.saving.samples import MODES, class_of, values


def fault(data, cls):
    with pytest.raises(br.DataError) as raised:
        br.from_data(data, cls)
    return raised.value


def edited(value, path, new):
    data = place = br.to_data(value)
    *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for key in parents:
        place = place[key]
    place[last] = new
    return data


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not JSON"),
        ('{"format": 1', "not JSON"),
        (b'{"a": "\xff"}', "not UTF-8"),
        ("[]", "Expected an object"),
        ("{}", "format"),
        ('{"format": 1, "format": 1}', "twice"),
        ('{"format": 3, "anything": 0}', "newer format"),
        ('{"format": true}', "format"),
        ("9" * 5000, "too long"),
        ("[" * 33 + "]" * 33, "nested too deeply"),
        ("[" * 1_000_000, "nested too deeply"),
        ("[" * 32 + "]" * 32, "Expected an object"),
        ('"' + "[" * 99 + '"', "Expected an object"),
        (None, "str or bytes"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_text_that_is_no_document(text, cause):
    with pytest.raises(br.DataError, match=cause):
        br.from_json(text, planetaire.State)


def test_the_size_limit_counts_bytes():
    text = br.to_json(planetaire.Draw())
    assert br.from_json(text.ljust(32 * 2**20), planetaire.Move) == planetaire.Draw()
    for large in (text.ljust(32 * 2**20 + 1), '"' + "ż" * 2**24 + '"'):
        with pytest.raises(br.DataError, match="32 MB"):
            br.from_json(large, planetaire.Move)


def test_what_could_not_be_opened_is_not_written(monkeypatch):
    monkeypatch.setattr(json_text, "MOST_BYTES", 100)
    with pytest.raises(br.DataError, match="too large"):
        br.to_json(planetaire.new_game(2, seed=0))


def test_another_game_or_kind():
    data = br.to_data(planetaire.Draw())
    assert fault(data, rakieta.Move).path == "game"
    assert fault(data, planetaire.State).path == "kind"
    assert fault({**data, "game": "chess"}, br.Record).path == "game"
    assert "cls must be" in str(fault(data, dict))


@pytest.mark.parametrize("value", [None, "draw", (), planetaire.Move(), rakieta.State])
def test_what_is_no_kind_of_document_is_not_saved(value):
    with pytest.raises(br.DataError):
        br.to_json(value)


@pytest.mark.parametrize(
    ("mode", "path", "new", "reported"),
    [
        ("two", "rules.teams", "false", "rules.teams"),
        ("two", "rules.teams", 0, "rules.teams"),
        ("two", "rules.teams", True, "rules.teams"),
        ("two", "rules.hand_size", 9.5, "rules.hand_size"),
        ("two", "rules.hand_size", 16, "rules.hand_size"),
        ("two", "rules.jokers", True, "rules"),
        ("two", "turn", True, "turn"),
        ("two", "turn", 1000, "turn"),
        ("two", "seed", 7, "seed"),
        ("two", "seed", str(2**256), "seed"),
        ("two", "direction", True, "direction"),
        ("two", "hands.0", "mars", "hands[0]"),
        ("two", "hands.1.2", "marz", "hands[1][2]"),
        ("two", "hands", [[]], "hands"),
        ("two", "to_move", [2], "to_move"),
        ("two", "to_move", [], "to_move"),
        ("two", "phase", "over", "phase"),
        ("two", "phase", "deal", "phase"),
        ("two", "debts", [1, 0], "debts"),
        ("two", "just_forfeited", True, "just_forfeited"),
        ("two", "tables.0.comets", ["ceres"], "tables[0].comets"),
        ("own_deck", "sheets.0", "kota", "sheets[0]"),
        ("own_deck", "sheets.0.1", None, "sheets[0][1]"),
        ("own_deck", "sheets.0.1", "x" * 101, "sheets[0][1]"),
        ("own_deck", "sheets.0.1", "kot", "sheets"),
        ("own_deck", "cards", [], "cards"),
        ("own_deck", "cards.0.categories.0.name", "Other", "cards"),
        ("own_deck", "phase", "write", "category"),
        ("own_deck", "to_move", [1], "to_move"),
        ("own_deck", "rules.rounds", 4, "rules"),
        ("own_deck", "rules.language", "de", "rules.language"),
    ],
)
def test_a_damaged_first_state_names_the_field(mode, path, new, reported):
    state = values(mode)["state"][0]
    error = fault(edited(state, f"data.{path}", new), type(state))
    assert error.path == f"data.{reported}"
    assert str(error).startswith(error.path)


def test_a_lost_card_is_named():
    data = br.to_data(planetaire.position(["ceres", "io"], stock="halley"))
    del data["data"]["stock"][0]
    assert "halley is in the game 0 times" in str(fault(data, planetaire.State))


@pytest.mark.parametrize(
    ("mode", "path", "new", "reported"),
    [
        ("two", "scoresheet.0.points.0", 9999, "scoresheet[0].points"),
        ("two", "scoresheet.0.lines.0.points", 9999, "scoresheet[0].lines[0].points"),
        ("two", "rules.max_rounds", 1, "scoresheet[1]"),
        ("two", "rules.max_rounds", 3, "phase"),
        ("solitaire", "rules.teams", True, "rules.teams"),
        ("own_deck", "scoresheet.1.verdict.struck", ["słoń"], "scoresheet[1].verdict"),
        ("own_deck", "scoresheet.0.sheets", [], "scoresheet[0].sheets"),
        ("own_deck", "rules.rounds", 2, "scoresheet[2]"),
    ],
)
def test_a_damaged_score_sheet_names_the_field(mode, path, new, reported):
    state = values(mode)["state"][-1]
    assert fault(edited(state, f"data.{path}", new), type(state)).path == f"data.{reported}"


@pytest.mark.parametrize(
    ("mode", "path", "new"),
    [
        ("two", "scores.0", 5),
        ("two", "stock_size", 500),
        ("two", "hand_sizes.0", 3),
        ("two", "seat", 2),
        ("own_deck", "hits.0", 1),
        ("own_deck", "leader", 1),
        ("own_deck", "seat", 3),
    ],
)
def test_an_impossible_view(mode, path, new):
    view = br.observe(values(mode)["state"][0], 0)
    assert fault(edited(view, f"data.{path}", new), type(view)).path.startswith("data.")


def test_a_record_names_its_illegal_move():
    record = values("two")["record"][-1]
    error = fault(edited(record, "data.moves.2.move", {"type": "deal"}), br.Record)
    assert error.path == "data.moves[2]"
    assert "Move 3 " in str(error)
    assert fault(edited(record, "data.moves.4.seat", 2), br.Record).path == "data.moves[4].seat"


def test_a_record_with_an_illegal_move_is_not_written():
    start = planetaire.new_game(2, seed=0)
    with pytest.raises(br.DataError, match="Move 2 ") as raised:
        br.to_json(br.Record(start, [(0, planetaire.Draw()), (0, planetaire.Deal())]))
    assert raised.value.path == "moves[1]"


@pytest.mark.parametrize("indent", [True, "\t", -1])
def test_an_indent_is_a_number_of_spaces(indent):
    with pytest.raises(br.SetupError, match="indent"):
        br.to_json(planetaire.Draw(), indent=indent)


HAVE_DEFAULTS = {"rules", "resigned", "variant", "outcome", "absent", "leader"}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("kind", ["state", "view", "record"])
def test_each_missing_field_is_named(mode, kind):
    text = br.to_json(values(mode)[kind][0])
    for key in json.loads(text)["data"].keys() - HAVE_DEFAULTS:
        data = json.loads(text)
        del data["data"][key]
        assert fault(data, class_of(MODES[mode][0], kind)).path == f"data.{key}"


def test_a_typed_record_must_be_of_its_game():
    record = values("own_deck")["record"][1]
    data = br.to_data(record)
    assert br.from_data(data, br.Record[rakieta.State, rakieta.Move]) == record
    assert fault(data, br.Record[planetaire.State, planetaire.Move]).path == "game"
