"""Reads the type annotations from which settings checks, JSON and schemas are all derived."""

import ast
import inspect
import re
import sys
from collections.abc import Mapping
from enum import Enum
from functools import lru_cache
from itertools import pairwise
from types import MappingProxyType, NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    TypeAlias,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

import attrs

from .errors import SetupError
from .phrases import describe, phrase
from .values import Between

T = TypeVar("T")

Seed: TypeAlias = Annotated[int, "seed"]
"""A seed. JSON holds it as a string, because JavaScript rounds large numbers."""

SAFE_INTEGERS = Between(1 - 2**53, 2**53 - 1)
Count: TypeAlias = Annotated[int, Between(0, SAFE_INTEGERS.high)]


@attrs.frozen
class OneOf:
    """In `Annotated[str, OneOf(ids)]`, the texts that are allowed."""

    texts: tuple[str, ...]


@lru_cache(maxsize=256)
def field_types(cls: type) -> Mapping[str, Any]:
    """The annotation of each field that is given to an attrs class, and so is saved."""
    hints = get_type_hints(cls, include_extras=True)
    fields = [field for field in attrs.fields(cls) if field.init]
    return MappingProxyType({field.name: hints.get(field.name, field.type) for field in fields})


@lru_cache(maxsize=256)
def descriptions(cls: type) -> Mapping[str, str]:
    """What the docstrings say of each field, and under "" the first paragraph of the class's own.

    A field's is the string below it, or its entry in the class's "Attributes:".
    """
    doc = inspect.cleandoc(vars(cls).get("__doc__") or "")
    found = {"": doc.partition("\n\n")[0]}
    for base in reversed(cls.__mro__):
        found |= _strings_below_fields(base.__module__).get(base.__name__.lstrip("_"), {})
    found |= re.findall(r"^    (\w+): (.+(?:\n {8}.+)*)", doc.partition("Attributes:")[2], re.M)
    return MappingProxyType({name: " ".join(text.split()) for name, text in found.items()})


@lru_cache(maxsize=32)
def _strings_below_fields(module: str) -> dict[str, dict[str, str]]:
    """By class and field. Python keeps them only in the source, which may not be at hand."""
    try:
        statements = ast.parse(inspect.getsource(sys.modules[module])).body
    except (KeyError, OSError, TypeError):
        return {}
    found: dict[str, dict[str, str]] = {}
    for cls in (each for each in statements if isinstance(each, ast.ClassDef)):
        for pair in pairwise(cls.body):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    found.setdefault(cls.name.lstrip("_"), {})[name] = text
    return found


def pydantic_field(cls: type[T]) -> type[T]:
    """Lets a class that `to_data` writes be the type of a pydantic field."""

    def core_schema(hint: object, handler: object) -> object:
        from . import schemas  # which needs the modules that import this one

        return schemas.core_schema(hint)

    cls.__get_pydantic_core_schema__ = staticmethod(core_schema)  # type: ignore[attr-defined]
    return cls


def bounds_of(hint: object) -> Between | None:
    """The range of `int` or of `Annotated[int, Between(...)]`."""
    if hint is int:
        return SAFE_INTEGERS
    notes = get_args(hint)[1:] if get_origin(hint) is Annotated else ()
    return next((note for note in notes if isinstance(note, Between)), None)


def choices_of(hint: object) -> Mapping[Any, Any] | None:
    """Each value of a Literal, an Enum or a class with a `by_id` table, by its name in JSON."""
    if get_origin(hint) is Literal:
        return {value: value for value in get_args(hint)}
    if isinstance(hint, type) and issubclass(hint, Enum):
        return {member.value: member for member in hint}
    if get_origin(hint) is Annotated and isinstance(allowed := get_args(hint)[1], OneOf):
        return {text: text for text in allowed.texts}
    return getattr(hint, "by_id", None)


def optional_of(hint: object) -> Any:
    """The `X` of `X | None`."""
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else ()
    others = [option for option in options if option is not NoneType]
    return others[0] if len(options) == 2 and len(others) == 1 else None


def items_of(hint: object) -> tuple[tuple[Any, ...], bool] | None:
    """A tuple's item types, and whether it is `tuple[X, ...]`, of any length."""
    if get_origin(hint) is not tuple:
        return None
    items = get_args(hint)
    return (items[:1], True) if items[1:] == (...,) else (items, False)


def entries_of(hint: object) -> tuple[Any, ...] | None:
    """The types of the keys and the values of a `Mapping`."""
    return get_args(hint) if get_origin(hint) is Mapping else None


def check_settings(rules: object) -> None:
    """Refuse a bool or int field with a wrong value. Call it from `__attrs_post_init__`."""
    cls: type = type(rules)
    for name, hint in field_types(cls).items():
        value = getattr(rules, name)
        if hint is bool and not isinstance(value, bool):
            message = phrase("{name} must be True or False, not {given}.")
            raise SetupError(message.given(name=name, given=describe(value)), code="not_a_bool")
        if bounds := bounds_of(hint):
            # Stored again, so that a NumPy integer becomes a plain one.
            object.__setattr__(rules, name, bounds.check(value, name))


def exact_rules(rules: object, cls: type[T], game_name: str) -> T:
    """`rules`, if it is exactly a `cls`."""
    if type(rules) is cls:
        return rules
    if not isinstance(rules, cls):
        raise SetupError(f"rules must be the Rules of {game_name}, not {describe(rules)}.")
    raise SetupError(
        f"{type(rules).__name__} is a subclass of Rules, and the game would neither play nor save "
        "what it changes. Use an option of Rules, or make a boardrules.variant."
    )
