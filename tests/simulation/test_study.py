"""The study in examples/, run as a user runs it."""

import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "optuna_study.py"


def test_it_confirms_its_best_rules_on_fresh_deals():
    command = [sys.executable, EXAMPLE, "--trials", "2", "--games", "2"]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    assert run.stdout.startswith("The published game has no problems.\nBest of 2 trials")
    assert "on fresh deals" in run.stdout
