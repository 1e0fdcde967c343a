"""The rules again, compiled by Numba for `boardrules.batch`. The pure rules are the definition.

`arena` is the way in from Python, `entries` has the loops over games, and `rules/` has a file for
each file of the pure `_rules/`. tests/batch holds the two engines together.
"""
