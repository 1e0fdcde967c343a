"""Hypothesis profiles: `quick` by default, or `pytest --hypothesis-profile=thorough`."""

from hypothesis import HealthCheck, settings

# Whole games are slow examples by Hypothesis's measure, and no test here is timed.
_UNTIMED = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow], print_blob=True)

settings.register_profile("quick", _UNTIMED, max_examples=40, derandomize=True, database=None)
settings.register_profile("thorough", _UNTIMED, max_examples=500, derandomize=False)
settings.load_profile("quick")
