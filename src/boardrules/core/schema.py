"""JSON Schemas, derived from the same annotations as the JSON itself."""

from typing import Any, TypeAlias

import attrs

from boardrules.core.annotations import (
    Seed,
    bounds_of,
    choices_of,
    entries_of,
    field_types,
    items_of,
    optional_of,
)
from boardrules.core.documents import FORMAT, kinds_of, saved_name, saved_type
from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.phrases import describe, listing
from boardrules.core.registry import resolve
from boardrules.core.shapes import SEED_PATTERN, TAG, Tags, check_savable
from boardrules.core.variants import Variant

Schema: TypeAlias = dict[str, Any]


def json_schema(game_name: AnyGame | str, kind: str) -> Schema:
    """The JSON Schema (2020-12) of one kind of a game's documents.

    The kinds are "state", "move", "view", "event", "record" and "rules". Both of our games also
    have "result", and Rakieta has "deck".

    >>> json_schema("planetaire", "move")["title"]
    'PlanetaireMoveDocument'
    """
    game = resolve(game_name)
    kinds = kinds_of(game)
    if not isinstance(kind, str) or kind not in kinds:
        raise SetupError(f"The kind must be {listing(kinds, 'or')}, not {describe(kind)}.")
    check_savable(game, saved_type(game, kind))
    writer = _SchemaWriter(game)
    envelope: dict[str, Schema] = {
        "format": {"const": FORMAT},
        "game": {"const": saved_name(game, kind)},
        "kind": {"const": kind},
        "data": writer.schema(saved_type(game, kind)),
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"{game.name.title()}{kind.title()}Document",
        **_object(envelope, list(envelope)),
        "$defs": writer.definitions,
    }


def _object(properties: dict[str, Schema], required: list[str]) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


class _SchemaWriter:
    def __init__(self, game: AnyGame) -> None:
        self._tags = Tags(game)
        self._names: dict[type, str] = {}
        self.definitions: dict[str, Schema] = {}

    def schema(self, hint: Any) -> Schema:
        if hint in (bool, str):
            return {"type": "boolean" if hint is bool else "string"}
        if hint == Seed:
            return {"type": "string", "pattern": f"^({SEED_PATTERN})$"}
        if hint is Variant:
            return self.schema(str | None)
        if bounds := bounds_of(hint):
            return {"type": "integer", "minimum": bounds.low, "maximum": bounds.high}
        if inner := optional_of(hint):
            return {"anyOf": [self.schema(inner), {"type": "null"}]}
        if shape := items_of(hint):
            return self._array([self.schema(item) for item in shape[0]], shape[1])
        if entry := entries_of(hint):
            keys, items = map(self.schema, entry)
            return {"type": "object", "propertyNames": keys, "additionalProperties": items}
        return self._reference(hint) if isinstance(hint, type) else self._definition(hint)

    def _array(self, items: list[Schema], any_length: bool) -> Schema:
        length = {} if any_length else {"minItems": len(items), "maxItems": len(items)}
        # `items` where it will do, since many generators do not know `prefixItems`.
        alike = all(item == items[0] for item in items)
        return {
            "type": "array",
            **({"items": items[0]} if alike else {"prefixItems": items}),
        } | length

    def _reference(self, cls: type) -> Schema:
        if cls not in self._names:
            name = cls.__name__
            while name in self._names.values():
                name += "_"
            self._names[cls] = name
            self.definitions[name] = self._definition(cls)
        return {"$ref": f"#/$defs/{self._names[cls]}"}

    def _definition(self, hint: Any) -> Schema:
        if choices := choices_of(hint):
            return {"enum": list(choices)}
        if hint in self._tags.families:
            return {"oneOf": [self.schema(cls) for cls in self._tags.families[hint].values()]}
        tag = {TAG: {"const": self._tags.of_class[hint]}} if hint in self._tags.of_class else {}
        properties = {name: self.schema(each) for name, each in field_types(hint).items()}
        fields = attrs.fields_dict(hint)
        required = [name for name in properties if fields[name].default is attrs.NOTHING]
        return _object(tag | properties, [*tag, *required])
