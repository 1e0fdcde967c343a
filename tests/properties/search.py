"""What the property tests share."""

from hypothesis import HealthCheck, Phase, find, settings

import boardrules as br

_UNSHRUNK = settings(
    max_examples=600,
    derandomize=True,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


def first(strategy, condition):
    """An example that meets `condition`. It raises if the strategy never reaches one."""
    return find(strategy, condition, settings=_UNSHRUNK)


def steps(record):
    """Each `(before, seat, move, after, events)` of a record."""
    before = record.start
    for seat, move in record.moves:
        after, events = br.step(before, move, seat)
        yield before, seat, move, after, events
        before = after


def last_state(record):
    *_, last = br.replay(record)
    return last


def viewers(state):
    """A spectator and the seats, of which a big table's first few stand for the rest."""
    return [None, *range(min(len(br.score(state)), 5))]
