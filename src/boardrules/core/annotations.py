"""Reads the type annotations from which settings checks, JSON and schemas are all derived."""

from collections.abc import Mapping
from enum import Enum
from functools import lru_cache
from types import MappingProxyType, NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin, get_type_hints

import attrs

from boardrules.core.errors import SetupError
from boardrules.core.numbers import Between
from boardrules.core.wording.text import describe

Seed: TypeAlias = Annotated[int, "seed"]
"""A seed. JSON holds it as a string, because JavaScript rounds large numbers."""

SAFE_INTEGERS = Between(1 - 2**53, 2**53 - 1)
Count: TypeAlias = Annotated[int, Between(0, SAFE_INTEGERS.high)]


@lru_cache(maxsize=256)
def field_types(cls: type) -> Mapping[str, Any]:
    """The annotation of each field of an attrs class."""
    hints = get_type_hints(cls, include_extras=True)
    return MappingProxyType({field.name: hints[field.name] for field in attrs.fields(cls)})


def bounds_of(hint: Any) -> Between | None:
    """The range of `int` or of `Annotated[int, Between(...)]`."""
    if hint is int:
        return SAFE_INTEGERS
    notes = get_args(hint)[1:] if get_origin(hint) is Annotated else ()
    return next((note for note in notes if isinstance(note, Between)), None)


def choices_of(hint: Any) -> Mapping[Any, Any] | None:
    """Each value of a Literal, an Enum or a class with a `by_id` table, by its name in JSON."""
    if get_origin(hint) is Literal:
        return {value: value for value in get_args(hint)}
    if isinstance(hint, type) and issubclass(hint, Enum):
        return {member.value: member for member in hint}
    return getattr(hint, "by_id", None)


def optional_of(hint: Any) -> Any | None:
    """The `X` of `X | None`."""
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else ()
    others = [option for option in options if option is not NoneType]
    return others[0] if len(options) == 2 and len(others) == 1 else None


def items_of(hint: Any) -> tuple[tuple[Any, ...], bool] | None:
    """A tuple's item types, and whether it is `tuple[X, ...]`, of any length."""
    if get_origin(hint) is not tuple:
        return None
    items = get_args(hint)
    return (items[:1], True) if items[1:] == (...,) else (items, False)


def check_settings(rules: object) -> None:
    """Refuse a bool or int field with a wrong value. Call it from `__attrs_post_init__`."""
    cls: type = type(rules)
    for name, hint in field_types(cls).items():
        value = getattr(rules, name)
        if hint is bool and not isinstance(value, bool):
            raise SetupError(f"{name} must be True or False, not {describe(value)}.")
        if bounds := bounds_of(hint):
            # Stored again, so that a NumPy integer becomes a plain one.
            object.__setattr__(rules, name, bounds.check(value, name))
