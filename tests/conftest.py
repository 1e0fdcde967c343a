"""Hypothesis profiles: `quick` by default, or `pytest --hypothesis-profile=thorough`."""

import signal

from hypothesis import HealthCheck, settings

# Whole games are slow examples by Hypothesis's measure, and no test here is timed.
_UNTIMED = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow], print_blob=True)

settings.register_profile("quick", _UNTIMED, max_examples=40, derandomize=True, database=None)
settings.register_profile("thorough", _UNTIMED, max_examples=500, derandomize=False)
settings.load_profile("quick")

# A shell's background job ignores Ctrl-C, and so would the programs that our tests interrupt.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)
