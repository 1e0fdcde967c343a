import os
import subprocess
import sys
from pathlib import Path

import pytest

QUICKSTART = Path(__file__).parents[2] / "examples" / "quickstart.py"


@pytest.mark.parametrize(("encoding", "turtle"), [("utf-8", "żółw"), ("ascii", "???w")])
def test_it_plays_both_games_to_a_winner_and_scores_polish(encoding, turtle):
    environment = {**os.environ, "PYTHONIOENCODING": encoding}
    told = subprocess.check_output([sys.executable, QUICKSTART], env=environment).decode()
    assert "The Grand Tour is complete" in told
    assert "That was the last round" in told
    assert told.count("Final score") == 2
    assert "kot = kotek (diminutive)" in told
    assert f"zolw = {turtle} (diacritics)" in told
    assert told.count("\n") < 70


def test_the_whole_games_are_behind_a_flag():
    told = subprocess.check_output([sys.executable, "-X", "utf8", QUICKSTART, "--full"]).decode()
    assert told.count("goes out.") > 3
    assert "more events" not in told
