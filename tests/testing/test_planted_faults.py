"""`check_game` can fail: it finds each planted fault, and its record shows the fault again."""

import pytest

from boardrules.testing import GameFault, _trials, check_game, check_record
from tests.testing.planted import PLANTED


@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_fault_is_found_and_repeats(name, monkeypatch):
    monkeypatch.setattr(_trials, "_SHRINKING_EFFORT", 0)  # most of the time, and tested elsewhere
    make, checks = PLANTED[name]
    with pytest.raises(GameFault) as found:
        # One table size gets to the short games with odd rules sooner.
        check_game(make(), players=4 if "reshuffle" in name or "cap" in name else None)
    assert found.value.check in checks, found.value
    with pytest.raises(GameFault) as again:
        check_record(found.value.record, game=make())
    assert again.value.check == found.value.check
