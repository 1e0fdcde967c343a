"""Reads `NAME=VALUE` as an option of any game's `Rules`, by the option's type annotation."""

import csv
import re
from collections.abc import Mapping
from typing import Any

import attrs

from boardrules.core.annotations import (
    bounds_of,
    choices_of,
    entries_of,
    field_types,
    items_of,
    optional_of,
)
from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.phrases import Phrase, phrase, suggestion
from boardrules.core.saving import json_text

_BOOLS = {"true": True, "yes": True, "on": True, "1": True}
_BOOLS |= {"false": False, "no": False, "off": False, "0": False}
_MOST_CHOICES_LISTED = 12


def options_of(game: AnyGame) -> Mapping[str, Any]:
    """The annotation of each of the game's options."""
    return field_types(game.rules_type) if attrs.has(game.rules_type) else {}


def setting_from(game: AnyGame, text: str) -> tuple[str, Any]:
    """An option's name and value. `copies.io=1` is another way to write `copies=io:1`."""
    hints = options_of(game)
    given, equals, value = text.partition("=")
    name, dot, key = given.strip().partition(".")
    name = name.lower().replace("-", "_")
    if name not in hints or (dot and not entries_of(hints[name])):
        message = (
            phrase("{game} has no rule {name:quoted}: its rules are {rules}.{hint}")
            if hints
            else phrase("{game} has no rule options.")
        )
        raise SetupError(
            message.given(
                game=game.name, name=given, rules=tuple(hints), hint=suggestion(name, hints)
            )
        )
    if not equals and hints[name] is not bool:
        raise SetupError(phrase("The rule {name} needs a value: write {name}=VALUE.", name=name))
    value = f"{key}:{value}" if dot else value
    return name, _value(name, hints[name], value.strip() if equals else "true")


def merged(earlier: Any, later: Any) -> Any:
    """A mapping or a list that is given again grows, unless it is given empty."""
    if later and isinstance(earlier, dict) and isinstance(later, dict):
        return earlier | later
    if later and isinstance(earlier, tuple) and isinstance(later, tuple):
        return earlier + later
    return later


def form_of(hint: Any) -> Phrase | None:
    """What may be written for an option of this type, or `None` if it cannot be written."""
    inner = optional_of(hint)
    none = ("none",) if inner else ()
    hint = inner or hint
    if choices := ("true", "false") if hint is bool else choices_of(hint):
        if len(choices) > _MOST_CHOICES_LISTED:
            return phrase("a known name")
        forms: tuple[object, ...] = tuple(str(choice).lower() for choice in choices)
    elif bounds_of(hint):
        forms = (phrase("a whole number"),)
    elif hint in (float, str):
        forms = (phrase("a number") if hint is float else phrase("text"),)
    elif (entry := entries_of(hint)) and all(map(form_of, entry)):
        forms = (phrase("pairs of NAME:VALUE with commas between them"),)
    elif (item := _item_of(hint)) and form_of(item):
        forms = (phrase("a list with commas between its items"),)
    else:
        return None
    return phrase("{choices:or}", choices=(*forms, *none))


def _item_of(hint: Any) -> Any:
    """The `X` of `tuple[X, ...]`."""
    items, is_any_length = items_of(hint) or ((), False)
    return items[0] if is_any_length else None


def _value(name: str, hint: Any, text: str) -> Any:
    inner, wanted = optional_of(hint), form_of(hint)
    if inner and text.lower() in ("none", "null"):
        return None
    if wanted is None:
        message = (
            phrase("The rule {name} cannot be written as text: use --deck FILE.")
            if name == "deck"
            else phrase("The rule {name} cannot be written as text.")
        )
        raise SetupError(message.given(name=name))
    hint = inner or hint
    choices = _BOOLS if hint is bool else choices_of(hint)
    by_text = {str(key).lower(): choice for key, choice in (choices or {}).items()}
    try:
        if choices:
            return by_text[text.lower()]
        if entry := entries_of(hint):
            return {
                _value(name, entry[0], key): _value(f"{name}.{key}", entry[1], value)
                for key, value in _pairs(text)
            }
        if item := _item_of(hint):
            return tuple(_value(name, item, part) for part in _parts(text))
        return hint(text) if hint in (float, str) else int(text)
    except SetupError:
        raise
    except (KeyError, ValueError, csv.Error):
        message = phrase("{name} must be {wanted}, not {given:quoted}.{hint}")
        near = suggestion(text, by_text)
        raise SetupError(message.given(name=name, wanted=wanted, given=text, hint=near)) from None


def _pairs(text: str) -> list[tuple[str, str]]:
    """From `io:1,luna:0`, or from a JSON object."""
    if text.startswith("{"):
        return [(key, str(value)) for key, value in json_text.read(text).items()]
    halves = (re.split("[:=]", part, maxsplit=1) for part in _parts(text))
    return [(key.strip(), value.strip()) for key, value in halves]


def _parts(text: str) -> list[str]:
    """From `a,"b, c"`, or from a JSON list."""
    if text.startswith("["):
        return [*map(str, json_text.read(text))]
    (parts,) = csv.reader([text], skipinitialspace=True)
    return [part.strip() for part in parts if part.strip()]
