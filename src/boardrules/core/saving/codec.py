"""One game's values to plain data and back, on cattrs with strict hooks.

Left alone, cattrs coerces ("false" to True, 1.9 to 1) and tags unions by class name.
"""

import re
from collections.abc import Callable, Mapping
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
    field_types,
    items_of,
    optional_of,
)
from boardrules.core.errors import BoardRulesError, DataError, SetupError
from boardrules.core.game import AnyGame
from boardrules.core.numbers import Between
from boardrules.core.shuffle import SEEDS
from boardrules.core.wording.text import describe, listing, suggestion

Load: TypeAlias = Callable[[Any, Any], Any]
Dump: TypeAlias = Callable[[Any], Any]

TAG = "type"
SEED_PATTERN = "0|[1-9][0-9]{0,77}"
_MOST_CHOICES_LISTED = 12


class Tags:
    """The explicit names that tell a game's move and event classes apart in JSON."""

    def __init__(self, game: AnyGame) -> None:
        families = {game.move_type: game.move_tags, game.event_type: game.event_tags}
        self.families = {base: tags for base, tags in families.items() if tags}
        self.of_class = {cls: tag for tags in self.families.values() for tag, cls in tags.items()}


class Codec:
    def __init__(self, game: AnyGame) -> None:
        self._tags = Tags(game)
        self._converter = converter = Converter()
        converter.register_structure_hook_factory(lambda _: True, self._loader)
        converter.register_unstructure_hook_factory(lambda _: True, self._dumper)
        # cattrs looks for these by class first, where it would find its own lenient hooks.
        loader = lru_cache(maxsize=256)(self._loader)
        for scalar in (int, float, str, Enum):
            converter.register_structure_hook(scalar, lambda data, cls: loader(cls)(data, cls))
        for scalar in (int, str, Enum):
            converter.register_unstructure_hook(scalar, _dump_scalar)

    def load(self, data: object, hint: Any, path: str) -> Any:
        try:
            return self._converter.structure(data, hint)
        except DataError as error:
            raise error.within(path) from None

    def dump(self, value: object, hint: Any) -> Any:
        return self._converter.unstructure(value, hint)

    def _loader(self, hint: Any) -> Load:
        hook = self._converter.get_structure_hook
        if hint in (bool, str):
            return _load_exactly
        if hint == Seed:
            return _load_seed
        if bounds := bounds_of(hint):
            return lambda data, _: _load_int(data, bounds)
        if choices := choices_of(hint):
            return lambda data, _: _load_choice(data, choices)
        if inner := optional_of(hint):
            load = hook(inner)
            return lambda data, _: None if data is None else load(data, inner)
        if shape := items_of(hint):
            return _tuple_loader([(hook(item), item) for item in shape[0]], shape[1])
        if hint in self._tags.families:
            return lambda data, _: self._load_tagged(data, self._tags.families[hint])
        if attrs.has(hint):
            return self._class_loader(hint)
        raise unsupported(hint)

    def _dumper(self, hint: Any) -> Dump:
        hook = self._converter.get_unstructure_hook
        if hint == Seed:
            return str
        if bounds_of(hint):
            return int
        if choices := choices_of(hint):
            return {value: name for name, value in choices.items()}.__getitem__
        if inner := optional_of(hint):
            dump = hook(inner)
            return lambda value: None if value is None else dump(value)
        if shape := items_of(hint):
            dumps = [hook(item) for item in shape[0]]
            if shape[1]:
                return lambda values: list(map(dumps[0], values))
            return lambda values: [dump(item) for dump, item in zip(dumps, values, strict=True)]
        if hint in self._tags.families:
            return self._dump_tagged
        if attrs.has(hint):
            return self._class_dumper(hint)
        raise unsupported(hint)

    def _load_tagged(self, data: object, classes: Mapping[str, type]) -> Any:
        return self._converter.structure(data, _tagged_class(require_object(data), classes))

    def _dump_tagged(self, value: object) -> Any:
        if type(value) not in self._tags.of_class:
            raise DataError(f"Cannot save {describe(value)}: the game has no tag for it.")
        return self._converter.unstructure(value)

    def _class_loader(self, cls: Any) -> Load:
        hints, tag = field_types(cls), self._tags.of_class.get(cls)
        hook = self._converter.get_structure_hook
        attrs.resolve_types(cls)
        overrides: dict[str, Any] = {
            name: override(struct_hook=hook(hint)) for name, hint in hints.items()
        }
        structure = make_dict_structure_fn(cls, self._converter, **overrides)
        required = [field.name for field in attrs.fields(cls) if field.default is attrs.NOTHING]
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
        attrs.resolve_types(cls)
        dump = make_dict_unstructure_fn(cls, self._converter)
        tag = self._tags.of_class.get(cls)
        return (lambda value: {TAG: tag, **dump(value)}) if tag else dump


@lru_cache(maxsize=32)
def codec_for(game: AnyGame) -> Codec:
    return Codec(game)


def unsupported(hint: object) -> SetupError:
    return SetupError(
        f"{hint!r} cannot be saved: use bool, int, str, enums, literals, tuples, "
        "`X | None` and attrs classes of these."
    )


def require_object(data: object) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise _expected("an object", data)
    return data


def require_keys(data: object, required: list[str], allowed: list[str]) -> dict[str, Any]:
    fields = require_object(data)
    for key in fields:
        if key not in allowed:
            raise DataError(f"There is no field {describe(key)}.{_near(key, allowed)}")
    for key in required:
        if key not in fields:
            raise DataError("This field is missing.", key)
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
    return DataError(str(fault)) if isinstance(fault, BoardRulesError | ValueError) else fault


def _tuple_loader(items: list[tuple[Load, Any]], any_length: bool) -> Load:
    # Stops at the first fault, where cattrs would collect millions from a hostile list.
    def load(data: object, _: object) -> tuple[Any, ...]:
        if not isinstance(data, list | tuple):
            raise _expected("a list", data)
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
        raise _expected("true or false" if cls is bool else "text", data)
    return data


def _load_int(data: object, bounds: Between) -> int:
    if type(data) is not int or not bounds.low <= data <= bounds.high:
        raise _expected(str(bounds), data)
    return data


def _load_seed(data: object, _: object) -> int:
    if not isinstance(data, str) or not re.fullmatch(SEED_PATTERN, data) or int(data) >= SEEDS:
        raise _expected("a seed below 2**256, as a string of digits", data)
    return int(data)


def _load_choice(data: object, choices: Mapping[Any, Any]) -> Any:
    if type(data) in (str, int) and data in choices:
        return choices[data]
    few = len(choices) <= _MOST_CHOICES_LISTED
    wanted = listing(map(describe, choices), "or") if few else "a known name"
    raise DataError(f"Expected {wanted}, not {describe(data)}.{_near(data, list(choices))}")


def _dump_scalar(value: Any) -> Any:
    return value.value if isinstance(value, Enum) else value


def _expected(wanted: str, data: object) -> DataError:
    return DataError(f"Expected {wanted}, not {describe(data)}.")


def _near(given: object, names: list[Any]) -> str:
    return suggestion(given, map(str, names)) if isinstance(given, str) else ""
