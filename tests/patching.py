"""Changes a real game for the length of a test, since a bound game cannot be copied."""

from contextlib import contextmanager

from attrs import fields

import boardrules as br

_STORED_AS = {field.alias: field.name for field in fields(br.Game)}


@contextmanager
def patched(game, **members):
    """`game` itself, with these arguments of `Game` replaced until the block ends."""
    before = {alias: getattr(game, _STORED_AS[alias]) for alias in members}
    _set(game, members)
    try:
        yield game
    finally:
        _set(game, before)


def unpatched(game):
    """A stand-in that keeps the game's true functions, for a replacement to build on."""
    stand_in = object.__new__(br.Game)
    _set(stand_in, {alias: getattr(game, name) for alias, name in _STORED_AS.items()})
    return stand_in


def _set(game, members):
    for alias, member in members.items():
        object.__setattr__(game, _STORED_AS[alias], member)
