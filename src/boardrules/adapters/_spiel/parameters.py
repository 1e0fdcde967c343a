"""A game's `Rules` as OpenSpiel's parameters, which are bools, integers and text.

They must survive a trip through `name(key=value,...)`, so any value but a flag, a number or a
plain word travels as percent-encoded JSON.
"""

import re
from collections.abc import Mapping
from typing import Any, TypeAlias
from urllib.parse import quote, unquote

from boardrules.core.annotations import exact_rules, field_types, optional_of
from boardrules.core.codec import codec_for
from boardrules.core.errors import DataError, SetupError
from boardrules.core.game import AnyGame
from boardrules.core.saving import json_text

Parameters: TypeAlias = dict[str, bool | int | str]

_NONE = "none"
_JSON = "json:"
_PLAIN_WORD = re.compile("(?!(none|true|false)$)[a-z_]+")


def to_parameters(game: AnyGame, rules: Any) -> Parameters:
    """Every option, since OpenSpiel accepts only the parameters that were registered."""
    cls: type = game.rules_type
    rules = exact_rules(rules, cls, game.name)
    parameters: Parameters = {}
    for name, hint in field_types(cls).items():
        value = codec_for(game).dump(getattr(rules, name), hint)
        is_number = isinstance(value, int) and not optional_of(hint)
        parameters[name] = value if is_number else _text(value)
    return parameters


def to_rules(game: AnyGame, parameters: Mapping[str, Any]) -> Any:
    try:
        data = {name: _value(name, given) for name, given in parameters.items()}
        return codec_for(game).load(data, game.rules_type, "")
    except DataError as error:
        hint = "To pass a Rules instead, use boardrules.adapters.openspiel.load."
        raise SetupError(f"Bad parameters for {game.name}. {error} {hint}") from None


def _text(value: object) -> str:
    if value is None:
        return _NONE
    if isinstance(value, str) and _PLAIN_WORD.fullmatch(value):
        return value
    return _JSON + quote(json_text.write(value, None), safe="")


def _value(name: str, given: object) -> object:
    if isinstance(given, str) and given.startswith(_JSON):
        try:
            return json_text.read(unquote(given.removeprefix(_JSON)))
        except DataError as error:
            raise error.within(name) from None
    return None if given == _NONE else given
