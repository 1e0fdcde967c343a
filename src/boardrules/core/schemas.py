"""JSON Schemas of documents, and our classes as pydantic fields. Both come from the same shapes."""

import re
from collections.abc import Mapping
from typing import Any, Final, get_args, get_origin

from attrs import frozen

from . import documents
from .errors import DataError, SetupError
from .events import Outcome
from .game import AnyGame
from .phrases import describe, listing
from .play import game_of
from .record import Record
from .registry import game_names, get_game, resolve
from .shapes import Schema, Shape, object_schema, shape_of


def json_schema(game_name: AnyGame | str, kind: str) -> Schema:
    """The JSON Schema (2020-12) of one kind of a game's documents.

    The kinds are "state", "move", "view", "event", "record", "rules" and "outcome". Both of our
    games also have "result", and Rakieta has "deck".

    >>> json_schema("planetaire", "move")["title"]
    'PlanetaireMoveDocument'
    """
    game = resolve(game_name)
    kinds = documents.kinds_of(game)
    if not isinstance(kind, str) or kind not in kinds:
        raise SetupError(f"The kind must be {listing(kinds, 'or')}, not {describe(kind)}.")
    definitions = _Definitions()
    envelope: dict[str, Schema] = {
        "format": {"const": documents.FORMAT},
        "game": {"const": documents.saved_name(game, kind)},
        "kind": {"const": kind},
        "data": shape_of(game, documents.saved_type(game, kind)).schema(definitions),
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


# Our classes as the types of pydantic fields, and so in FastAPI and its OpenAPI page.
#
# pydantic's core schemas are plain dicts, so nothing here imports it.


_WHOLE_DOCUMENTS: Final = ("state", "record")
"""These are stored and come back later, so they keep the number of their format."""


def core_schema(hint: Any) -> dict[str, object]:
    """pydantic's description of one of our classes, or of `Record[State, Move]`."""
    cls = get_origin(hint) or hint
    game = documents.owner_of(next(iter(get_args(hint)), hint))
    kind = documents.kind_of(game, cls)
    is_whole = kind in _WHOLE_DOCUMENTS

    def is_one(value: object) -> bool:
        if isinstance(value, Record) and game and game_of(value.start).standard is not game:
            return False
        return isinstance(value, cls)

    def load(data: object, info: Any) -> object:
        if is_one(data):
            return data
        if not kind:  # one card of a deck
            return shape_of(game, cls).load(data)
        if not is_whole:
            variant = data.get("variant") if kind == "view" and isinstance(data, dict) else None
            name = variant if variant and game and game.hooks else documents.saved_name(game, kind)
            data = documents.document(name, kind, data)
        context = info.context if isinstance(info.context, Mapping) else {}
        return documents.from_data(data, hint, game=context.get("game"))

    def dump(value: object) -> object:
        if not is_one(value):  # which makes pydantic try a union's next member
            raise DataError(f"Expected a {cls.__name__}, not {describe(value)}.")
        return documents.to_data(value) if is_whole else shape_of(game, cls).dump(value)

    def define(_: object, handler: Any) -> Schema:
        if not kind or not is_whole:
            return shape_of(game, cls).define(_Components(game, handler))
        games = [game] if game else {get_game(name).standard: None for name in game_names()}
        options = [_Components(each, handler).document(kind) for each in games]
        return (
            options[0] if game else {"description": "A saved record of any game.", "anyOf": options}
        )

    return {
        "type": "function-plain",
        "function": {"type": "with-info", "function": load},
        "serialization": {"type": "function-plain", "function": dump},
        "ref": _name(game, cls) + "Document" * is_whole,
        "metadata": {"pydantic_js_functions": [define]},
    }


def _name(game: AnyGame | None, cls: type) -> str:
    """`PlanetaireMove`. pydantic shows the module only if another class has the same name."""
    prefix = "" if cls is Outcome or not game else re.sub(r"[\W_]", "", game.name.title())
    return f"{cls.__module__}.{prefix}{cls.__name__}"


@frozen
class _Components:
    """The definitions of one game's classes, kept by pydantic beside those of the app's models."""

    game: AnyGame | None
    handler: Any

    @property
    def is_output(self) -> bool:
        return bool(self.handler.mode == "serialization")

    def refer(self, cls: type, shape: Shape) -> Schema:
        # pydantic makes a definition only for a part of the schema that it is handed.
        named = {"type": "any", "ref": _name(self.game, cls)}
        reference: Schema = self.handler({"type": "list", "items_schema": named})["items"]
        if not (definition := self.handler.resolve_ref_schema(reference)):
            definition.update(shape.define(self))
        return reference

    def tell_apart(self, tag: str, options: Mapping[str, Schema]) -> Schema:
        mapping = {value: option["$ref"] for value, option in options.items()}
        return {"discriminator": {"propertyName": tag, "mapping": mapping}}

    def document(self, kind: str) -> Schema:
        """A state or record of the game or of any variant. In a request it may be an old one."""
        game = self.game
        assert game
        types = [documents.saved_type(game, kind)]
        if kind == "record" and game.hooks:
            types.append(documents.record_type(game, has_effects=True))
        data = [shape_of(game, each).schema(self) for each in types]
        formats = [*range(1, documents.FORMAT + 1)]
        envelope: dict[str, Schema] = {
            "format": {"enum": formats[-1:] if self.is_output else formats},
            "game": {"type": "string"} if game.hooks else {"const": game.name},
            "kind": {"const": kind},
            "data": {"anyOf": data} if data[1:] else data[0],
        }
        about = f"A saved {kind} of {game.name}. It holds every secret."
        return {"description": about, **object_schema(envelope, [*envelope])}
