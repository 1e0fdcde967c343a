"""One game's values to plain data and back, on cattrs with strict hooks.

Left alone, cattrs coerces ("false" to True, 1.9 to 1) and trusts that a value is of its
annotated type. Its tagged unions need a `Union` where games have a base class, and put the tag
last. So cattrs takes classes apart and puts them together, and our hooks check the parts.
"""

import re
from collections.abc import Callable, Hashable, Mapping
from enum import Enum
from functools import lru_cache
from typing import Any, TypeAlias

import attrs
from cattrs import ClassValidationError, Converter
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from boardrules.core.annotations import (
    Seed,
    bounds_of,
    choices_of,
    entries_of,
    field_types,
    items_of,
    optional_of,
)
from boardrules.core.errors import BoardRulesError, DataError
from boardrules.core.game import AnyGame
from boardrules.core.phrases import Phrase, describe, phrase, suggestion
from boardrules.core.shapes import SEED_PATTERN, TAG, Tags, check_savable
from boardrules.core.shuffle import SEEDS
from boardrules.core.values import Between, FrozenMap, as_int
from boardrules.core.variants import STANDARD, Variant

Load: TypeAlias = Callable[[Any, Any], Any]
Dump: TypeAlias = Callable[[Any], Any]

_MOST_CHOICES_LISTED = 12


class Codec:
    def __init__(self, game: AnyGame) -> None:
        self._game, self._tags = game, Tags(game)
        self._converter = Converter()
        self._loader = lru_cache(maxsize=512)(self._make_loader)
        self._dumper = lru_cache(maxsize=512)(self._make_dumper)

    def load(self, data: object, hint: Any, path: str) -> Any:
        check_savable(self._game, hint)
        try:
            return self._loader(hint)(data, hint)
        except DataError as error:
            raise error.within(path) from None

    def dump(self, value: object, hint: Any) -> Any:
        """`value` as plain data, or a DataError if that would not load as the same value."""
        check_savable(self._game, hint)
        return self._dumper(hint)(value)

    def _make_loader(self, hint: Any) -> Load:
        if hint in (bool, str):
            return lambda data, _: _load_exactly(data, hint)
        if hint == Seed:
            return _load_seed
        if hint is Variant:
            known = {None: STANDARD, self._game.variant.name or None: self._game.variant}
            return lambda data, _: _load_choice(data, known)
        if bounds := bounds_of(hint):
            return lambda data, _: _load_int(data, bounds)
        if choices := choices_of(hint):
            return lambda data, _: _load_choice(data, choices)
        if inner := optional_of(hint):
            load = self._loader(inner)
            return lambda data, _: None if data is None else load(data, inner)
        if shape := items_of(hint):
            return _tuple_loader([(self._loader(item), item) for item in shape[0]], shape[1])
        if entry := entries_of(hint):
            return lambda data, _: self._load_mapping(data, *entry)
        if hint in self._tags.families:
            return lambda data, _: self._load_tagged(data, self._tags.families[hint])
        return self._class_loader(hint)

    def _make_dumper(self, hint: Any) -> Dump:
        if hint in (bool, str):
            return lambda value: value if type(value) is hint else _dump_alike(value, hint)
        if hint == Seed:
            return lambda value: str(_dump_int(value, Between(0, SEEDS - 1)))
        if hint is Variant:
            return lambda variant: variant.name or None
        if bounds := bounds_of(hint):
            return lambda value: _dump_int(value, bounds)
        if choices := choices_of(hint):
            return _choice_dumper(choices)
        if inner := optional_of(hint):
            dump = self._dumper(inner)
            return lambda value: None if value is None else dump(value)
        if shape := items_of(hint):
            return _tuple_dumper([self._dumper(item) for item in shape[0]], shape[1])
        if entry := entries_of(hint):
            key_of, item_of = map(self._dumper, entry)
            return lambda table: {key_of(key): item_of(item) for key, item in table.items()}
        if hint in self._tags.families:
            return self._dump_tagged
        return self._class_dumper(hint)

    def _load_mapping(self, data: object, key_hint: Any, item_hint: Any) -> FrozenMap[Any, Any]:
        entries = require_object(data).items()
        return FrozenMap(
            {self.load(key, key_hint, ""): self.load(item, item_hint, key) for key, item in entries}
        )

    def _load_tagged(self, data: object, classes: Mapping[str, type]) -> Any:
        cls = _tagged_class(require_object(data), classes)
        return self._loader(cls)(data, cls)

    def _dump_tagged(self, value: object) -> Any:
        cls: Any = type(value)
        if cls not in self._tags.of_class:
            raise DataError(f"Cannot save {describe(value)}: the game has no tag for it.")
        return self._dumper(cls)(value)

    def _class_loader(self, cls: Any) -> Load:
        hints, tag = field_types(cls), self._tags.of_class.get(cls)
        overrides = _overrides(cls, lambda hint: override(struct_hook=self._loader(hint)))
        structure = make_dict_structure_fn(cls, self._converter, **overrides)
        required = [name for name in hints if attrs.fields_dict(cls)[name].default is attrs.NOTHING]
        allowed = [*hints, TAG] if tag else list(hints)

        def load(data: object, _: object) -> Any:
            fields = require_keys(data, required, allowed)
            if tag:
                _tagged_class(fields, {tag: cls})
            try:
                return structure(fields, cls)
            except ClassValidationError as faults:
                raise _first_fault(faults) from None

        return load

    def _class_dumper(self, cls: Any) -> Dump:
        overrides = _overrides(cls, lambda hint: override(unstruct_hook=self._dumper(hint)))
        unstructure = make_dict_unstructure_fn(cls, self._converter, **overrides)
        tag = self._tags.of_class.get(cls)
        works_out_fields = not all(field.init for field in attrs.fields(cls))

        def dump(value: Any) -> Any:
            if type(value) is not cls:
                raise _would_change(value, f"exactly a {cls.__name__}")
            if works_out_fields and attrs.evolve(value) != value:
                raise DataError(f"Cannot save {cls.__name__}: an init=False field would be lost.")
            return {TAG: tag, **unstructure(value)} if tag else unstructure(value)

        return dump


@lru_cache(maxsize=32)
def codec_for(game: AnyGame) -> Codec:
    return Codec(game)


def _overrides(cls: Any, of_saved: Callable[[Any], Any]) -> dict[str, Any]:
    hints = field_types(cls)
    return {
        field.name: of_saved(hints[field.name]) if field.name in hints else override(omit=True)
        for field in attrs.fields(cls)
    }


def require_object(data: object) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise _expected(phrase("an object"), data)
    return data


def require_keys(data: object, required: list[str], allowed: list[str]) -> dict[str, Any]:
    fields = require_object(data)
    for key in fields:
        if key not in allowed:
            message = phrase("There is no field {given}.{hint}", given=describe(key))
            raise DataError(message.given(hint=_near(key, allowed)), code="unknown_field")
    for key in required:
        if key not in fields:
            raise DataError(phrase("This field is missing."), key, code="missing_field")
    return fields


def _tagged_class(fields: dict[str, Any], classes: Mapping[str, type]) -> Any:
    try:
        return _load_choice(fields.get(TAG), classes)
    except DataError as error:
        raise error.within(TAG) from None


def _first_fault(faults: ClassValidationError) -> BaseException:
    of_fields, of_constructor = faults.group_exceptions()
    if of_fields:
        fault, note = of_fields[0]
        return fault.within(note.name) if isinstance(fault, DataError) else fault
    fault = of_constructor[0]
    if isinstance(fault, BoardRulesError):
        return DataError(phrase("{reason}", reason=fault))
    return DataError(str(fault)) if isinstance(fault, ValueError) else fault


def _tuple_loader(items: list[tuple[Load, Any]], any_length: bool) -> Load:
    # Stops at the first fault, where cattrs would collect millions from a hostile list.
    def load(data: object, _: object) -> tuple[Any, ...]:
        if not isinstance(data, list | tuple):
            raise _expected(phrase("a list"), data)
        if not any_length and len(data) != len(items):
            raise DataError(f"Expected a list of {len(items)} items, not of {len(data)}.")
        loaded = []
        for index, entry in enumerate(data):
            load_item, hint = items[0 if any_length else index]
            try:
                loaded.append(load_item(entry, hint))
            except DataError as error:
                raise error.within(f"[{index}]") from None
        return tuple(loaded)

    return load


def _load_exactly(data: object, cls: type) -> object:
    if type(data) is not cls:
        raise _expected(phrase("true or false") if cls is bool else phrase("text"), data)
    return data


def _load_int(data: object, bounds: Between) -> int:
    number = whole(data)
    if type(number) is not int or not bounds.low <= number <= bounds.high:
        raise _expected(bounds, data)
    return number


def whole(data: object) -> object:
    """JSON has one kind of number, so that `1.0` is a whole one."""
    return int(data) if type(data) is float and data.is_integer() else data


def _load_seed(data: object, _: object) -> int:
    if not isinstance(data, str) or not re.fullmatch(SEED_PATTERN, data) or int(data) >= SEEDS:
        raise _expected(phrase("a seed below 2**256, as a string of digits"), data)
    return int(data)


def _load_choice(data: object, choices: Mapping[Any, Any]) -> Any:
    if type(data) is str and data in choices:
        return choices[data]
    # True equals 1, so anything but text must be of the same type too.
    given = whole(data)
    for name, choice in choices.items():
        if type(name) is type(given) and name == given:
            return choice
    few = len(choices) <= _MOST_CHOICES_LISTED
    listed = phrase("{choices:or}", choices=tuple(map(describe, choices)))
    raise _expected(listed if few else phrase("a known name"), data, _near(data, list(choices)))


def _expected(wanted: object, data: object, hint: Phrase | str = "") -> DataError:
    message = phrase("Expected {wanted}, not {given}.{hint}", wanted=wanted, given=describe(data))
    return DataError(message.given(hint=hint), code="wrong_value")


def _near(given: object, names: list[Any]) -> Phrase | str:
    return suggestion(given, map(str, names)) if isinstance(given, str) else ""


def _dump_alike(value: Any, cls: type) -> Any:
    """A value that stands for a plain one, as NumPy's bools and a StrEnum's members do."""
    plain = value.value if isinstance(value, Enum) else value
    if isinstance(plain, str if cls is str else Hashable) and cls(plain) == value:
        return cls(plain)
    raise _would_change(value, f"a {cls.__name__}")


def _dump_int(value: Any, bounds: Between) -> int:
    number = int(value) if isinstance(value, int) else as_int(whole(value))
    if number is None or not bounds.low <= number <= bounds.high:
        raise _would_change(value, str(bounds))
    return number


def _choice_dumper(choices: Mapping[Any, Any]) -> Dump:
    names = {choice: name for name, choice in choices.items()}

    def dump(value: object) -> Any:
        try:
            return names[value]
        except (KeyError, TypeError):
            raise _would_change(value, "one of its choices") from None

    return dump


def _tuple_dumper(items: list[Dump], any_length: bool) -> Dump:
    def dump(values: Any) -> list[Any]:
        if not isinstance(values, tuple | list):
            raise _would_change(values, "a tuple")
        if any_length:
            return list(map(items[0], values))
        if len(values) != len(items):
            raise _would_change(values, f"a tuple of {len(items)} items")
        return [dump_item(item) for dump_item, item in zip(items, values, strict=True)]

    return dump


def _would_change(value: object, wanted: str) -> DataError:
    return DataError(
        f"Cannot save {describe(value)}: its field's annotation asks for {wanted}, "
        "so it would not load again as it is.",
        code="unsavable",
    )
