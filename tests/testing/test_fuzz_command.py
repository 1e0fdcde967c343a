import pytest

import boardrules as br
from boardrules import rakieta, testing
from boardrules.cli import main
from tests.testing.planted import planted


def test_a_sound_game_passes(capsys):
    assert (
        main(["fuzz", "rakieta", "--seconds", "0.2", "--players", "3", "--rule", "rounds=1"]) == 0
    )
    out = capsys.readouterr().out
    assert "--seed" in out
    assert "No fault in" in out


def test_a_fault_is_printed_and_saved(capsys, tmp_path):
    path = tmp_path / "fault.json"
    with planted("rakieta loses a card"):
        assert main(["fuzz", "rakieta", "--seed", "1", "--save", str(path)]) == 1
    assert "rakieta fails the invariant check" in capsys.readouterr().out
    assert str(br.from_json(path.read_bytes(), br.Record).moves[-1][1]) == "done"


def test_a_record_that_would_not_load_is_told_and_leaves_no_file(capsys, tmp_path, monkeypatch):
    def fail(*_, **__):
        record = br.Record(rakieta.new_game(2, seed=0), [(0, rakieta.Done())])
        raise testing.GameFault("It is broken.", "purity", record)

    monkeypatch.setattr(testing, "check_game", fail)
    assert main(["fuzz", "rakieta", "--save", str(tmp_path / "fault.json")]) == 1
    said = capsys.readouterr()
    assert "It is broken." in said.out
    assert "Move 1 (Seat 0: done) is illegal" in said.err
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["chess"], "no game"),
        (["rakieta", "--seconds", "0"], "seconds must be"),
        (["planetaire", "--players", "2", "--rule", "teams"], "Teams need"),
        (["rakieta", "--save", __file__], "needs a new file"),
    ],
)
def test_bad_options_are_one_line(args, cause, capsys):
    assert main(["fuzz", *args]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
