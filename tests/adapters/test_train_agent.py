"""The training example, on a tiny budget."""

import re

import numpy as np

from boardrules.adapters.pettingzoo import env
from examples import train_agent


def test_a_little_practice_beats_random_play():
    practice = env("planetaire", 2, train_agent.PRACTICE_RULES)
    practice.reset(seed=0)
    agent = train_agent.Agent(practice, np.random.default_rng(0))
    train_agent.train(practice, agent, batches=30)
    wins = sum(train_agent.play(practice, agent, game % 2)[0] > 0 for game in range(100))
    assert train_agent.wilson_interval(wins, 100)[0] > 0.5


def test_the_script_reports_before_and_after(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["train_agent.py", "--batches", "1", "--games", "1"])
    train_agent.main()
    reports = re.findall(r"(\w+) training: won [01] of 1 .*95% interval", capsys.readouterr().out)
    assert reports == ["Before", "After"]


def test_the_interval_is_wilsons():
    assert np.round(train_agent.wilson_interval(81, 263), 4).tolist() == [0.2553, 0.3662]
