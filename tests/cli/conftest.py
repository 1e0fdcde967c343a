from random import Random

import pytest

from boardrules.cli import _play as play


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def _with_repeatable_secret_seeds(monkeypatch):
    rng = Random(0)
    monkeypatch.setattr(play, "random_seed", lambda: rng.getrandbits(256))
