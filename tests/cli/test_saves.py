import json
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

import boardrules as br
from boardrules import planetaire
from boardrules.cli import _saves as _save
from boardrules.cli._options import game_from
from boardrules.cli._saves import Seating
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
    run("play rakieta --deck cards.csv --rule rounds=1 --seat Ola --seat Jan")
    Path("cards.csv").unlink()
    run("play rakieta --resume rakieta.json", "2", "done", "done", "")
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


def test_a_seatings_language_is_read_as_the_option_is():
    run("play planetaire --locale pl")
    seats = Path("planetaire.json.seats")
    text = seats.read_text()
    seats.write_text(text.replace('"pl"', '"PL-pl"'))
    assert "Przy stole" in run("play --resume planetaire.json --no-save").out
    seats.write_text(text.replace('"pl"', '"polski"'))
    assert 'must be "en" or "pl", not "polski"' in error_of("play --resume planetaire.json")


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
    seating = Seating(("Ola", "Jan"), 0)
    slower = _save.Save(path, record, seating, _save.open_save(path))
    run("play --resume planetaire.json", "1", "1")
    with pytest.raises(br.SetupError, match="Another program"):
        slower.add({"seat": 0, "move": {"type": "draw"}}, seating)
    assert len(moves_in(path)) == 2


@pytest.mark.parametrize("winner_moves_first", [True, False])
def test_the_loser_of_a_save_leaves_its_seats_alone(winner_moves_first):
    run("play planetaire --seat Ola --seat Jan")
    path, draw = Path("planetaire.json"), {"seat": 0, "move": {"type": "draw"}}
    opened, ours, theirs = _save.open_save(path), Seating(("Ola", "Jan"), 0), Seating(("X", "Y"), 0)
    winner = _save.Save(path, opened.record, ours, opened)
    loser = _save.Save(path, opened.record, theirs, opened)
    if not winner_moves_first:
        loser.reseat(theirs)
    winner.add(draw, ours)
    with pytest.raises(br.SetupError, match="Another program"):
        loser.add(draw, theirs)
    loser.reseat(theirs)
    assert "for Ola and Jan." in run("play --resume planetaire.json").out


def test_a_full_disk_keeps_the_last_good_save(monkeypatch):
    run("play planetaire", "1")
    real_fsync = os.fsync

    def fsync(descriptor):
        if Path(".planetaire.json.tmp").exists():
            raise OSError(28, "No space left on device")
        real_fsync(descriptor)

    monkeypatch.setattr(os, "fsync", fsync)
    seats = Path("planetaire.json.seats").read_bytes()
    status, _, err = run("play --resume planetaire.json --seat Ewa", "1")
    assert Path("planetaire.json.seats").read_bytes() == seats
    assert (status, err.count("\n")) == (1, 1)
    assert "No space left" in err
    assert moves_in("planetaire.json") == [(0, "draw")]
    assert not [*Path().glob(".*")]


@pytest.mark.parametrize(("answer", "moves"), [("", [(0, "draw")]), ("quit", [])])
def test_at_a_keyboard_a_move_waits_for_room_on_the_disk(answer, moves, monkeypatch):
    run("play planetaire")
    failures = [OSError(28, "No space left on device")]

    def fsync(descriptor):
        if failures:
            raise failures.pop()

    monkeypatch.setattr(os, "fsync", fsync)
    status, out, _ = run("play --resume planetaire.json", "draw", answer, at_keyboard=True)
    assert (status, moves_in("planetaire.json")) == (0, moves)
    assert "No space left" in out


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


def test_of_two_terminals_that_move_at_once_one_is_saved_and_the_other_is_told():
    for attempt in range(12):
        path, seating, together = Path(f"{attempt}.json"), Seating(("Ola", "Jan"), 0), Barrier(2)
        run(f"play planetaire --seat Ola --seat Jan --seed 1 --save {path}", "draw")
        opened = _save.open_save(path)
        saves = [_save.Save(path, opened.record, seating, opened) for _ in range(2)]

        def move_in(save, move, seating=seating, together=together):
            together.wait()
            try:
                save.add({"seat": 0, "move": br.to_data(move)["data"]}, seating)
            except br.SetupError as error:
                return error.code
            return move

        with ThreadPoolExecutor(2) as pool:
            results = [*pool.map(move_in, saves, br.legal_moves(last_state(path))[-2:])]
        results.remove("save_changed")
        assert [move for _, move in saved(path).moves[1:]] == results


def test_a_save_keeps_its_permissions():
    run("play planetaire --seed 1", "1")
    for file in Path().iterdir():
        file.chmod(0o600)
    run("play --resume planetaire.json --seat Ola", *["1"] * 40)
    assert {file.stat().st_mode & 0o777 for file in Path().iterdir()} == {0o600}


def test_a_save_is_tried_again_while_a_scanner_holds_the_file(monkeypatch):
    run("play planetaire --seed 1")
    real, refusals = os.replace, [PermissionError(13, "Access is denied")] * 2

    def replace(*paths):
        if refusals:
            raise refusals.pop()
        real(*paths)

    monkeypatch.setattr(os, "replace", replace)
    assert run("play --resume planetaire.json", "draw").status == 0
    assert (refusals, moves_in("planetaire.json")) == ([], [(0, "draw")])


def test_the_bytes_written_grow_in_line_with_the_game(monkeypatch):
    written = []
    real = _save._write_at

    def counted(path, offset, content):
        written.append(len(content))
        real(path, offset, content)

    monkeypatch.setattr(_save, "_write_at", counted)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    run("play planetaire --seat bot:random --seat bot:random --seed 1 --rule max_rounds=8")
    assert len(moves_in("planetaire.json")) > 400
    assert sum(written) < 5 * Path("planetaire.json").stat().st_size


# What was typed to 0.1.0, which then saved the "played-on" files.
TYPED_NEXT = {"planetaire": ["1"] * 8, "rakieta": ["pies", "chomik", "", "", "1"]}


@pytest.mark.parametrize("name", TYPED_NEXT)
def test_what_0_1_0_saved_is_replayed_and_played_on(name):
    shutil.copytree(Path(__file__).with_name("saved_by_0_1_0"), ".", dirs_exist_ok=True)
    assert "Game over" in run(f"replay {name}-finished.json").out
    saved_moves = moves_in(f"{name}.json")
    assert run(f"play --resume {name}.json", *TYPED_NEXT[name]).status == 0
    now, then = moves_in(f"{name}.json"), moves_in(f"{name}-played-on.json")
    # The bots may play otherwise today, so the games agree until one of them moves.
    seats = json.loads(Path(f"{name}.json.seats").read_bytes())["seats"]
    people = [seat for seat, who in enumerate(seats) if not who.startswith("bot:")]
    until = next((n for n in range(len(saved_moves), len(then)) if then[n][0] not in people), None)
    assert len(now[:until]) > len(saved_moves)
    assert now[:until] == then[:until]


# The game's name, and the moves and scores that 0.2.0 had reached.
SAVED_BY_0_2_0 = {
    "options": ("planetaire", 14, (75, -38, 75, -38), "Ola, Michał, Jan and Ewa"),
    "pluto": ("frozen_house.py:PLUTO", 44, (114, 136), "Ola and Greedy"),
    "party": ("rakieta", 11, (1, 0, 1), "Ola, Jan i Ewa"),
    "no-samples": ("rakieta", 2, (0, 0), "Player and Greedy"),
    "leader": ("frozen_house.py:LEADER", 16, (3, 0), "Ola and Random"),
}


@pytest.mark.parametrize("name", SAVED_BY_0_2_0)
def test_what_0_2_0_saved_is_replayed_and_played_on(name, monkeypatch):
    shutil.copytree(Path(__file__).with_name("saved_by_0_2_0"), ".", dirs_exist_ok=True)
    monkeypatch.delitem(sys.modules, "frozen_house", raising=False)
    monkeypatch.setattr(sys, "path", [*sys.path])
    game, moves, scores, names = SAVED_BY_0_2_0[name]
    path = Path(f"{name}.json")
    old = _save.open_save(path, game_from(game)).record
    assert (len(old.moves), br.score([*br.replay(old)][-1])) == (moves, scores)
    assert run(f"replay {path} --game {game}").status == 0

    assert f"{names}." in run(f"play {game} --resume {path}", "1", "1").out
    assert run(f"play {game} --resume {path}", *["1"] * 200).status == 0
    new = _save.open_save(path, game_from(game)).record
    assert json.loads(path.read_bytes()) == br.to_data(new)
    assert (new.start, new.moves[:moves]) == (old.start, old.moves)
    assert br.is_over([*br.replay(new)][-1])
