"""JSON Schemas of documents, from the same shapes as the JSON itself."""

from collections.abc import Mapping

from boardrules.core.documents import FORMAT, kinds_of, saved_name, saved_type
from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.phrases import describe, listing
from boardrules.core.registry import resolve
from boardrules.core.shapes import Schema, Shape, object_schema, shape_of


def json_schema(game_name: AnyGame | str, kind: str) -> Schema:
    """The JSON Schema (2020-12) of one kind of a game's documents.

    The kinds are "state", "move", "view", "event", "record", "rules" and "outcome". Both of our
    games also have "result", and Rakieta has "deck".

    >>> json_schema("planetaire", "move")["title"]
    'PlanetaireMoveDocument'
    """
    game = resolve(game_name)
    kinds = kinds_of(game)
    if not isinstance(kind, str) or kind not in kinds:
        raise SetupError(f"The kind must be {listing(kinds, 'or')}, not {describe(kind)}.")
    definitions = _Definitions()
    envelope: dict[str, Schema] = {
        "format": {"const": FORMAT},
        "game": {"const": saved_name(game, kind)},
        "kind": {"const": kind},
        "data": shape_of(game, saved_type(game, kind)).schema(definitions),
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"{game.name.title()}{kind.title()}Document",
        **object_schema(envelope, list(envelope)),
        "$defs": definitions.by_name,
    }


class _Definitions:
    is_output = False

    def __init__(self) -> None:
        self._names: dict[type, str] = {}
        self.by_name: dict[str, Schema] = {}

    def refer(self, cls: type, shape: Shape) -> Schema:
        if cls not in self._names:
            name = cls.__name__
            while name in self._names.values():
                name += "_"
            self._names[cls] = name
            self.by_name[name] = shape.define(self)
        return {"$ref": f"#/$defs/{self._names[cls]}"}

    def tell_apart(self, tag: str, options: Mapping[str, Schema]) -> Schema:
        return {}  # a strict validator refuses OpenAPI's `discriminator`
