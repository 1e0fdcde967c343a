import os
from pathlib import Path

import pytest

import boardrules as br
from boardrules import planetaire
from boardrules.cli._saves import save as _save
from tests.cli.running import error_of, last_state, moves_in, run, saved

MIXED = "play planetaire --seat bot:random --seat Ola --seed 3"


def test_the_save_is_the_librarys_own_record():
    run("play rakieta --seed 5", "2", 'żółw "]}}')
    record = saved("rakieta.json")
    assert record.start == br.get_game("rakieta").new_game(2, seed=5)
    assert moves_in("rakieta.json") == [(0, "choose 2"), (0, 'write 1 żółw "]}}')]


def test_a_resumed_game_goes_on_as_if_it_had_not_stopped():
    run(f"{MIXED} --save whole.json", *["1"] * 30)
    out = run(f"{MIXED} --save parts.json", *["1"] * 11).out
    assert out.endswith("To go on: boardrules play --resume parts.json\n")
    out = run("play --resume parts.json", *["1"] * 19).out
    assert "for Random and Ola." in out
    assert [seat for seat, _ in moves_in("parts.json")].count(1) == 30
    assert saved("parts.json") == saved("whole.json")


def test_a_resumed_game_needs_no_deck_file():
    Path("cards.csv").write_text("Pets,Rivers\n")
    run("play rakieta --deck cards.csv --rule rounds=1")
    Path("cards.csv").unlink()
    run("play rakieta --resume rakieta.json", "2", "done", "")
    assert br.scoresheet(last_state("rakieta.json"))[0].category == "Rivers"


def test_any_record_can_be_resumed_and_reseated():
    Path("mine.json").write_text(br.to_json(br.Record(planetaire.new_game(3, seed=0))))
    assert "for Player, Greedy 1 and Greedy 2." in run("play --resume mine.json").out
    run("play --resume mine.json --seat Ola --seat Jan")
    assert "for Ola, Jan and Greedy." in run("play --resume mine.json").out


@pytest.mark.parametrize(
    "text", ["", "[]", '{"seats": ["A"], "seed": "1"}', '{"seats": [1, 2], "seed": "1"}']
)
def test_a_damaged_seating_can_be_replaced(text):
    run("play planetaire")
    Path("planetaire.json.seats").write_text(text)
    assert "--seat" in error_of("play --resume planetaire.json")
    assert run("replay planetaire.json").status == 0
    assert run("play --resume planetaire.json --seat Ola").status == 0


def test_no_file_is_overwritten():
    run(MIXED, "1")
    run("play rakieta")
    before = Path("planetaire.json").read_bytes()
    assert "planetaire-2.json" in run(MIXED).out
    for path in ("planetaire.json", "nowhere/../planetaire.json"):
        assert "exists" in error_of(f"{MIXED} --save {path}")
        assert "exists" in error_of(f"play --resume rakieta.json --save {path}")
    assert "not of rakieta" in error_of("play rakieta --resume planetaire.json")
    run("play --resume planetaire.json --save branch.json", "1")
    run("play --resume planetaire.json --no-save", "1")
    assert Path("planetaire.json").read_bytes() == before
    assert len(moves_in("branch.json")) > len(moves_in("planetaire.json"))


def test_no_save_writes_nothing():
    assert "saved" not in run(f"{MIXED} --no-save", "1").out
    assert not [*Path().iterdir()]


def test_a_save_that_another_game_has_written_is_left_alone():
    run("play planetaire")
    path, record = Path("planetaire.json"), saved("planetaire.json")
    slower = _save.Save(path, record)
    run("play --resume planetaire.json", "1", "1")
    with pytest.raises(br.SetupError, match="Another program"):
        slower.add(0, planetaire.Draw())
    assert len(moves_in(path)) == 2


def test_a_full_disk_keeps_the_last_good_save(monkeypatch):
    run("play planetaire", "1")
    real_fsync = os.fsync

    def fsync(descriptor):
        if Path(".planetaire.json.tmp").exists():
            raise OSError(28, "No space left on device")
        real_fsync(descriptor)

    monkeypatch.setattr(os, "fsync", fsync)
    status, _, err = run("play --resume planetaire.json", "1")
    assert (status, err.count("\n")) == (1, 1)
    assert "No space left" in err
    assert moves_in("planetaire.json") == [(0, "draw")]
    assert not [*Path().glob(".*")]


def test_a_save_never_grows_past_what_can_be_opened(monkeypatch):
    monkeypatch.setattr(_save, "MOST_BYTES", 3000)
    assert "is full" in error_of("play planetaire --seat bot:random")
    assert moves_in("planetaire.json")


@pytest.mark.parametrize("command", ["replay", "play --resume"])
def test_a_damaged_save_is_refused_and_kept(command):
    run("play planetaire --seed 1", "draw", "discard venus")
    damaged = Path("planetaire.json").read_text().replace('"card": "venus"', '"card": "pluto"')
    Path("planetaire.json").write_text(damaged)
    assert "Move 2" in error_of(f"{command} planetaire.json")
    assert Path("planetaire.json").read_text() == damaged


def test_replay_tells_the_game_to_a_spectator_or_a_seat():
    run("play rakieta --seat Ola --seat Jan --rule rounds=1", "1", "cat", "done", "cat", "done", "")
    out = run("replay rakieta.json").out
    assert 'Ola reads "cat": 1 point to Ola and Jan.' in out
    assert out.endswith("Game over: Ola and Jan win.\n")
    early = "replay rakieta.json --until 2"
    assert run(early).out.endswith("not over after 2 moves.\n")
    assert '"cat"' not in run(early).out + run(f"{early} --seat 1").out
    assert 'Ola writes "cat"' in run(f"{early} --seat 0").out
    assert "2. Ola: write 1 cat" in run(f"{early} --moves").out
    assert "no seat 2" in error_of(f"{early} --seat 2")
    assert "from 0 to 6" in error_of("replay rakieta.json --until 7")
