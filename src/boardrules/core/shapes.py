"""The one walk over annotations: each gives a `Shape`, which loads, dumps and describes its values.

Left alone, cattrs coerces ("false" to True, 1.9 to 1) and trusts that a value is of its
annotated type. Its tagged unions need a `Union` where games have a base class, and put the tag
last. So cattrs takes classes apart and puts them together, and shapes check the parts.
"""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import Enum, Flag
from functools import lru_cache
from typing import Any, Final, NamedTuple, Protocol, TypeAlias

import attrs

from .annotations import (
    SAFE_INTEGERS,
    Seed,
    bounds_of,
    choices_of,
    descriptions,
    entries_of,
    field_types,
    items_of,
    optional_of,
)
from .errors import BoardRulesError, DataError, SetupError
from .game import AnyGame
from .phrases import Phrase, describe, phrase, suggestion
from .shuffle import SEEDS
from .values import Between, FrozenMap, as_int
from .variants import STANDARD, Variant

Schema: TypeAlias = dict[str, Any]

_TAG: Final = "type"
_SEED_PATTERN: Final = "0|[1-9][0-9]{0,77}"
_MOST_CHOICES_LISTED: Final = 12


class Definitions(Protocol):
    """Where a schema keeps the classes that it names."""

    @property
    def is_output(self) -> bool:
        """Whether it describes only what is written, in which no field is ever absent."""

    def refer(self, cls: type, shape: "Shape") -> Schema:
        """A reference to `cls`, whose shape gives the definition."""

    def tell_apart(self, tag: str, options: Mapping[str, Schema]) -> Schema:
        """Any keywords that say which of a union's references each value of `tag` picks."""


class Shape(NamedTuple):
    """How the values of one annotation look in JSON."""

    load: Callable[[Any], Any]
    """The value of some plain data, or a DataError."""
    dump: Callable[[Any], Any]
    """A value as plain data, or a DataError if that would not load as the same value."""
    define: Callable[[Definitions], Schema]
    """Its JSON Schema in full."""
    named: type | None = None

    def schema(self, definitions: Definitions) -> Schema:
        """Its JSON Schema, which for a class is a reference."""
        return definitions.refer(self.named, self) if self.named else self.define(definitions)

    def load_at(self, path: str, data: object) -> Any:
        try:
            return self.load(data)
        except DataError as error:
            raise error.within(path) from None


def shape_of(game: AnyGame | None, hint: object) -> Shape:
    """The shape of `hint`, or a SetupError that names a part which would not come back from JSON.

    `game` has the tags of moves and events.
    """
    return _shape(game, hint, "", ())


@lru_cache(maxsize=32)
def _known_shapes(game: AnyGame | None) -> dict[object, Shape]:
    return {}


def _shape(game: AnyGame | None, hint: object, where: str, within: tuple[object, ...]) -> Shape:
    known = _known_shapes(game)
    return known.get(hint) or known.setdefault(hint, _walk(game, hint, where, within))


def _walk(game: AnyGame | None, hint: Any, where: str, within: tuple[object, ...]) -> Shape:
    """`hint` is found in the field `where`, inside the annotations `within`."""

    def part(inner: object, place: str = where) -> Shape:
        return _shape(game, inner, place, (*within, hint))

    def refusal(advice: str) -> SetupError:
        place = f" in {where}" if where else ""
        return SetupError(f"{hint!r}{place} cannot be saved: {advice}.", code="unsavable")

    if hint in within:
        raise refusal("it contains itself. Keep a tuple of its parts instead")
    if hint in (bool, str):
        return _plain(hint)
    if hint == Seed:
        return _seed()
    if hint is Variant and game:
        return _variant(game.variant)
    if bounds := bounds_of(hint):
        return _whole_number(bounds)
    if choices := choices_of(hint):
        cls = hint if isinstance(hint, type) else None
        if (cls and issubclass(cls, Flag)) or not all(map(_is_name, choices)):
            raise refusal("a choice must be one text, whole number, bool or None")
        return _choice(choices, cls)
    if inner := optional_of(hint):
        return _optional(part(inner))
    if items := items_of(hint):
        return _tuple([part(item) for item in items[0]], any_length=items[1])
    if (entry := entries_of(hint)) and all(type(key) is str for key in choices_of(entry[0]) or [0]):
        return _mapping(*map(part, entry))
    families = {game.move_type: game.move_tags, game.event_type: game.event_tags} if game else {}
    if members := families.get(hint):
        return _family(hint, members, {cls: part(cls) for cls in members.values()})
    if not isinstance(hint, type) or not attrs.has(hint):
        raise refusal(
            "use bool, int, str, enums, literals, tuples, `X | None` and attrs classes of these, "
            "with no type variables"
        )
    try:
        hints = field_types(hint)
    except NameError as error:
        raise refusal(f"its annotations cannot be read ({error})") from error
    tag = {cls: tag for tags in families.values() for tag, cls in tags.items()}.get(hint)
    if tag and _TAG in hints:
        raise refusal(f'its tag needs the key "{_TAG}". Rename that field')
    fields = {name: part(each, f"{hint.__name__}.{name}") for name, each in hints.items()}
    return _class(hint, tag, fields)


def _plain(cls: type) -> Shape:
    def load(data: object) -> object:
        if type(data) is not cls:
            raise _expected(phrase("true or false") if cls is bool else phrase("text"), data)
        return data

    def dump(value: object) -> object:
        if type(value) is cls:
            return value
        # NumPy's bools and a StrEnum's members stand for plain values.
        plain = value.value if isinstance(value, Enum) else value
        if isinstance(plain, str if cls is str else Hashable) and cls(plain) == value:
            return cls(plain)
        raise _would_change(value, f"a {cls.__name__}")

    return Shape(load, dump, lambda _: {"type": "boolean" if cls is bool else "string"})


def _whole_number(bounds: Between) -> Shape:
    def load(data: object) -> int:
        number = whole(data)
        if type(number) is not int or not bounds.low <= number <= bounds.high:
            raise _expected(bounds, data)
        return number

    def dump(value: object) -> int:
        number = int(value) if isinstance(value, int) else as_int(whole(value))
        if number is None or not bounds.low <= number <= bounds.high:
            raise _would_change(value, str(bounds))
        return number

    schema = {"type": "integer", "minimum": bounds.low, "maximum": bounds.high}
    return Shape(load, dump, lambda _: dict(schema))


def _seed() -> Shape:
    number = _whole_number(Between(0, SEEDS - 1))

    def load(data: object) -> int:
        if not isinstance(data, str) or not re.fullmatch(_SEED_PATTERN, data) or int(data) >= SEEDS:
            raise _expected(phrase("a seed below 2**256, as a string of digits"), data)
        return int(data)

    schema = {"type": "string", "pattern": f"^({_SEED_PATTERN})$"}
    return Shape(load, lambda seed: str(number.dump(seed)), lambda _: dict(schema))


def _choice(choices: Mapping[Any, object], cls: type | None = None) -> Shape:
    names = {choice: name for name, choice in choices.items()}

    def load(data: object) -> object:
        if type(data) is str and data in choices:
            return choices[data]
        # True equals 1, so anything but text must be of the same type too.
        given = whole(data)
        for name, choice in choices.items():
            if type(name) is type(given) and name == given:
                return choice
        few = len(choices) <= _MOST_CHOICES_LISTED
        listed = phrase("{choices:or}", choices=tuple(map(describe, choices)))
        raise _expected(listed if few else phrase("a known name"), data, _near(data, [*choices]))

    def dump(value: object) -> object:
        try:
            return names[value]
        except (KeyError, TypeError):
            raise _would_change(value, "one of its choices") from None

    return Shape(load, dump, lambda _: _about(cls) | {"enum": list(choices)}, cls)


def _variant(own: Variant) -> Shape:
    load = _choice({None: STANDARD, own.name or None: own}).load
    return Shape(load, lambda variant: variant.name or None, _optional(_plain(str)).define)


def _optional(inner: Shape) -> Shape:
    return Shape(
        lambda data: None if data is None else inner.load(data),
        lambda value: None if value is None else inner.dump(value),
        lambda definitions: {"anyOf": [inner.schema(definitions), {"type": "null"}]},
    )


def _tuple(items: Sequence[Shape], any_length: bool) -> Shape:
    # Stops at the first fault, where cattrs would collect millions from a hostile list.
    def load(data: object) -> tuple[object, ...]:
        if not isinstance(data, list | tuple):
            raise _expected(phrase("a list"), data)
        if not any_length and len(data) != len(items):
            raise DataError(f"Expected a list of {len(items)} items, not of {len(data)}.")
        loaded = []
        for index, entry in enumerate(data):
            try:
                loaded.append(items[0 if any_length else index].load(entry))
            except DataError as error:
                raise error.within(f"[{index}]") from None
        return tuple(loaded)

    def dump(values: object) -> list[object]:
        if not isinstance(values, tuple | list):
            raise _would_change(values, "a tuple")
        if any_length:
            return list(map(items[0].dump, values))
        if len(values) != len(items):
            raise _would_change(values, f"a tuple of {len(items)} items")
        return [item.dump(value) for item, value in zip(items, values, strict=True)]

    def define(definitions: Definitions) -> Schema:
        each = [item.schema(definitions) for item in items]
        length = {} if any_length else {"minItems": len(each), "maxItems": len(each)}
        # `items` where it will do, since many generators do not know `prefixItems`.
        are_alike = each and all(schema == each[0] for schema in each)
        contents: Schema = {"items": each[0]} if are_alike else {"prefixItems": each}
        return {"type": "array", **contents, **length}

    return Shape(load, dump, define)


def _mapping(keys: Shape, items: Shape) -> Shape:
    def load(data: object) -> FrozenMap[object, object]:
        entries = require_object(data).items()
        return FrozenMap({keys.load(key): items.load_at(key, item) for key, item in entries})

    return Shape(
        load,
        lambda table: {keys.dump(key): items.dump(item) for key, item in table.items()},
        lambda definitions: {
            "type": "object",
            "propertyNames": keys.schema(definitions),
            "additionalProperties": items.schema(definitions),
        },
    )


def _family(base: type, members: Mapping[str, type], shapes: Mapping[type, Shape]) -> Shape:
    """A game's moves or events, which their tags tell apart."""
    tags = _choice(members)

    def load(data: object) -> object:
        return shapes[tags.load_at(_TAG, require_object(data).get(_TAG))].load(data)

    def dump(value: object) -> object:
        if type(value) not in shapes:
            raise DataError(f"Cannot save {describe(value)}: the game has no tag for it.")
        return shapes[type(value)].dump(value)

    def define(definitions: Definitions) -> Schema:
        options = {tag: shapes[cls].schema(definitions) for tag, cls in members.items()}
        return _about(base) | {"oneOf": [*options.values()]} | definitions.tell_apart(_TAG, options)

    return Shape(load, dump, define, base)


def _class(cls: Any, tag: str | None, fields: Mapping[str, Shape]) -> Shape:
    from cattrs import ClassValidationError, gen  # slow to import, and only JSON needs it

    def through(shape: Shape) -> Any:
        return gen.override(struct_hook=lambda data, _: shape.load(data), unstruct_hook=shape.dump)

    declared = attrs.fields_dict(cls)
    omit: Any = gen.override(omit=True)
    hooks = {name: through(fields[name]) if name in fields else omit for name in declared}
    structure = gen.make_dict_structure_fn(cls, _converter(), **hooks)
    unstructure = gen.make_dict_unstructure_fn(cls, _converter(), **hooks)
    required = [name for name in fields if declared[name].default is attrs.NOTHING]
    allowed, own_tag = [*fields, _TAG] if tag else [*fields], _choice({tag: tag})
    works_out_fields = not all(field.init for field in declared.values())

    def load(data: object) -> object:
        given = require_keys(data, required, allowed)
        if tag:
            own_tag.load_at(_TAG, given.get(_TAG))
        try:
            return structure(given, cls)
        except ClassValidationError as faults:
            of_fields, of_constructor = faults.group_exceptions()
        fault, note = of_fields[0] if of_fields else (of_constructor[0], None)
        if note:
            raise fault.within(note.name) if isinstance(fault, DataError) else fault
        if isinstance(fault, BoardRulesError):
            raise DataError(phrase("{reason}", reason=fault))
        raise DataError(str(fault)) if isinstance(fault, ValueError) else fault

    def dump(value: Any) -> object:
        if type(value) is not cls:
            raise _would_change(value, f"exactly a {cls.__name__}")
        if works_out_fields and attrs.evolve(value) != value:
            raise DataError(f"Cannot save {cls.__name__}: an init=False field would be lost.")
        return {_TAG: tag, **unstructure(value)} if tag else unstructure(value)

    def define(definitions: Definitions) -> Schema:
        tagged = {_TAG: {"const": tag}} if tag else {}
        properties = {
            name: shape.schema(definitions) | _about(cls, name) for name, shape in fields.items()
        }
        present = fields if definitions.is_output else required
        return _about(cls) | object_schema(tagged | properties, [*tagged, *present])

    return Shape(load, dump, define, cls)


@lru_cache(maxsize=1)
def _converter() -> Any:
    from cattrs import Converter

    return Converter()


def object_schema(properties: Mapping[str, Schema], required: Sequence[str]) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


def require_object(data: object) -> dict[str, object]:
    if not isinstance(data, dict):
        raise _expected(phrase("an object"), data)
    return data


def require_keys(
    data: object, required: Sequence[str], allowed: Sequence[str]
) -> dict[str, object]:
    fields = require_object(data)
    for key in fields:
        if key not in allowed:
            message = phrase("There is no field {given}.{hint}", given=describe(key))
            raise DataError(message.given(hint=_near(key, allowed)), code="unknown_field")
    for key in required:
        if key not in fields:
            raise DataError(phrase("This field is missing."), key, code="missing_field")
    return fields


def whole(data: object) -> object:
    """JSON has one kind of number, so that `1.0` is a whole one."""
    return int(data) if type(data) is float and data.is_integer() else data


def _is_name(choice: object) -> bool:
    if type(choice) is int:
        return SAFE_INTEGERS.low <= choice <= SAFE_INTEGERS.high
    return choice is None or type(choice) in (str, bool)


def _about(cls: type | None, field: str = "") -> Schema:
    text = descriptions(cls).get(field) if cls else None
    return {"description": text} if text else {}


def _expected(wanted: object, data: object, hint: Phrase | str = "") -> DataError:
    message = phrase("Expected {wanted}, not {given}.{hint}", wanted=wanted, given=describe(data))
    return DataError(message.given(hint=hint), code="wrong_value")


def _near(given: object, names: Sequence[object]) -> Phrase | str:
    return suggestion(given, map(str, names)) if isinstance(given, str) else ""


def _would_change(value: object, wanted: str) -> DataError:
    return DataError(
        f"Cannot save {describe(value)}: its field's annotation asks for {wanted}, "
        "so it would not load again as it is.",
        code="unsavable",
    )
