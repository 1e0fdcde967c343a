"""The training example, on a tiny budget."""

import re

import numpy as np

from examples import train_agent


def test_a_little_practice_beats_random_play(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["train_agent.py", "--batches", "12", "--games", "60"])
    train_agent.main()
    before, after, _ = re.findall(r"95% interval (\d+)% to (\d+)%", capsys.readouterr().out)
    assert int(before[0]) < 50 < int(before[1])
    assert int(after[0]) > 50


def test_the_interval_is_wilsons():
    assert np.round(train_agent.wilson_interval(81, 263), 4).tolist() == [0.2553, 0.3662]
