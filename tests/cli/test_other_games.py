"""A game from another package, found by its entry point."""

import importlib
import re
import sys
from pathlib import Path

import pytest

import boardrules as br
from tests.cli.running import last_state, moves_in, run
from tests.patching import patched

EXAMPLE = Path(__file__).parents[2] / "examples" / "third_game"


@pytest.fixture
def elbow_room(tmp_path, monkeypatch):
    """A fresh copy of the example's module, installed for one test."""
    info = tmp_path / "elbow_room-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: elbow_room\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[boardrules.games]\nelbow_room = elbow_room:GAME\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.syspath_prepend(EXAMPLE)
    monkeypatch.delitem(sys.modules, "elbow_room", raising=False)
    yield importlib.import_module("elbow_room")
    del sys.modules["elbow_room"]


def test_it_is_played_resumed_and_replayed(elbow_room):
    out = run("play elbow_room --players 3 --rule tricks=2 --seed 1", "play 99", "1").out
    assert 'Write a move like "play 7"' in out
    assert re.search(r"Player plays \d+ and draws \d+", out)
    assert not re.search(r"Greedy \d plays \d+ and draws \d+", out)
    run("play --resume elbow_room.json", "1")
    end = last_state("elbow_room.json")
    assert br.is_over(end)
    assert f"Scores: Player {br.score(end)[0]}, Greedy 1 " in run("replay elbow_room.json").out


def test_with_no_events_and_numbers_for_moves(elbow_room):
    elbow_room.Play.__str__ = lambda move: str(move.card)
    changes = {"events": lambda *_: (), "parse_move": lambda text: elbow_room.Play(int(text))}
    highest = br.legal_moves(elbow_room.GAME.new_game(2, seed=1))[-1]
    with patched(elbow_room.GAME, event_type=None, **changes):
        out = run("play elbow_room --seed 1", highest).out
        assert moves_in("elbow_room.json")[0] == (0, str(highest))
        assert "1. " not in out.split("Scores")[1]
        assert "Greedy moves." in out
        assert f"1. Player: {highest}" in run("replay elbow_room.json").out


def test_its_move_text_is_interpreted_and_shown_with_no_work(elbow_room):
    view = br.observe(elbow_room.GAME.new_game(2, seed=1), 0)
    move = br.legal_moves(view)[0]
    for text in (br.say(move, locale="pl"), f" Play  {move.card}! "):
        assert br.interpret(view, text) == (move,)
    for text in (f"don't {move}", f"{move}?", f"play {min({*range(1, 5)} - {*view.hand})}"):
        assert br.interpret(view, text) == ()
    assert f"A move is written like {move}, " in br.rules_text(view)
