"""Which annotations can be saved. The codec and the schemas both ask here first."""

from enum import Flag
from functools import lru_cache
from typing import Any

import attrs

from boardrules.core.annotations import (
    SAFE_INTEGERS,
    Seed,
    bounds_of,
    choices_of,
    entries_of,
    field_types,
    items_of,
    optional_of,
)
from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.variants import Variant

TAG = "type"
SEED_PATTERN = "0|[1-9][0-9]{0,77}"


class Tags:
    """The explicit names that tell a game's move and event classes apart in JSON."""

    def __init__(self, game: AnyGame) -> None:
        families = {game.move_type: game.move_tags, game.event_type: game.event_tags}
        self.families = {base: tags for base, tags in families.items() if tags}
        self.of_class = {cls: tag for tags in self.families.values() for tag, cls in tags.items()}


@lru_cache(maxsize=512)
def check_savable(game: AnyGame, hint: Any) -> None:
    """Refuse, by name, any part of `hint` whose values would not come back from JSON."""
    _check(hint, Tags(game), (), "")


def _check(hint: Any, tags: Tags, within: tuple[Any, ...], where: str) -> None:
    if hint in within:
        raise _unsavable(hint, where, "it contains itself. Keep a tuple of its parts instead")
    if hint in (bool, str, Variant) or hint == Seed or bounds_of(hint):
        return
    if choices := choices_of(hint):
        is_flag = isinstance(hint, type) and issubclass(hint, Flag)
        if is_flag or not all(map(_is_name, choices)):
            raise _unsavable(hint, where, "a choice must be one text, whole number, bool or None")
        return
    for part, place in _parts_of(hint, tags, where):
        _check(part, tags, (*within, hint), place)


def _parts_of(hint: Any, tags: Tags, where: str) -> list[tuple[Any, str]]:
    if inner := optional_of(hint):
        return [(inner, where)]
    if shape := items_of(hint):
        return [(item, where) for item in shape[0]]
    if (entry := entries_of(hint)) and all(type(key) is str for key in choices_of(entry[0]) or [0]):
        return [(entry[1], where)]
    if hint in tags.families:
        return [(cls, where) for cls in tags.families[hint].values()]
    if isinstance(hint, type) and attrs.has(hint):
        try:
            hints = field_types(hint)
        except NameError as error:
            raise _unsavable(hint, where, f"its annotations cannot be read ({error})") from error
        if hint in tags.of_class and TAG in hints:
            raise _unsavable(hint, where, f'its tag needs the key "{TAG}". Rename that field')
        return [(part, f"{hint.__name__}.{name}") for name, part in hints.items()]
    raise _unsavable(
        hint,
        where,
        "use bool, int, str, enums, literals, tuples, `X | None` and attrs classes of these, "
        "with no type variables",
    )


def _is_name(choice: object) -> bool:
    if type(choice) is int:
        return SAFE_INTEGERS.low <= choice <= SAFE_INTEGERS.high
    return choice is None or type(choice) in (str, bool)


def _unsavable(hint: object, where: str, advice: str) -> SetupError:
    place = f" in {where}" if where else ""
    return SetupError(f"{hint!r}{place} cannot be saved: {advice}.", code="unsavable")
