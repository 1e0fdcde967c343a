"""The studies in examples/, run as a user runs them."""

import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "first_seat.py"


def test_it_prints_a_comparison_for_each_table_and_draws_the_plot(tmp_path):
    command = [sys.executable, EXAMPLE, "--games", "2"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert run.stdout.count("Variant: draw_from_discard=False") == 6
    assert (tmp_path / "first_seat.png").read_bytes().startswith(b"\x89PNG")


def test_the_study_of_stealing_answers_both_questions(tmp_path):
    command = [sys.executable, EXAMPLE.with_name("stealing_wilds.py"), "--games", "4"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert run.stdout.count("Variant: steal_wilds=True") == 6
    assert (tmp_path / "stealing_wilds.png").read_bytes().startswith(b"\x89PNG")
