"""The options of any game's `Rules`: which ones matter to a run, and how a table holds them."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, TypeAlias

import attrs

from boardrules.core.game import AnyGame
from boardrules.core.wording.text import listing, printable

Cell: TypeAlias = str | int | float | bool | None

_LONGEST_CELL = 1000
_LONGEST_IN_TEXT = 80


def option_names(game: AnyGame) -> list[str]:
    fields = attrs.fields(game.rules_type) if attrs.has(game.rules_type) else ()
    return [field.name for field in fields if field.init and field.name == field.alias]


def changed_options(game: AnyGame, rule_sets: Sequence[Any]) -> list[str]:
    """The options that any of `rule_sets` moves from their defaults."""
    defaults = game.rules_type()
    return [
        name
        for name in option_names(game)
        if any(getattr(rules, name) != getattr(defaults, name) for rules in rule_sets)
    ]


def options_of(rules: Any, names: Iterable[str]) -> dict[str, Any]:
    values = ((name, getattr(rules, name)) for name in names)
    return {name: dict(value) if isinstance(value, Mapping) else value for name, value in values}


def as_cell(value: Any, longest: int = _LONGEST_CELL) -> Cell:
    """A simple value as it is, and any other as JSON. A long one, like a deck, is only named."""
    plain = _plain(value)
    if not isinstance(plain, dict | list):
        cell: Cell = plain
        return cell
    text = json.dumps(plain, ensure_ascii=False)
    if len(text) <= longest:
        return text
    return f"{len(plain)} items #{hashlib.sha256(ascii(text).encode()).hexdigest()[:8]}"


def in_brief(value: Any) -> str:
    return printable(str(as_cell(value, _LONGEST_IN_TEXT)))


def settings(options: Mapping[str, Any]) -> str:
    """`hand_size=8 and teams=True`."""
    return listing(f"{name}={in_brief(value)}" for name, value in options.items())


def _plain(value: Any) -> Any:
    if isinstance(value, Enum):
        return _plain(value.value)
    if attrs.has(type(value)):
        return _plain(attrs.asdict(value, recurse=False))
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return value if isinstance(value, str | int | float | None) else str(value)
