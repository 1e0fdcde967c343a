"""Turns a refusal's code and values into an `IllegalMove` with its message."""

from collections.abc import Mapping
from string import Formatter
from types import MappingProxyType
from typing import Any

from boardrules.core.errors import IllegalMove, Param
from boardrules.core.wording.text import counted, describe, listing


class _Wording(Formatter):
    """Adds `{word:quoted}`, `{planet:title}`, `{cards:and}`, `{cards:or}` and `{count:#noun}`."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "quoted":
            return describe(value)
        if format_spec == "title":
            return str(value).title()
        if format_spec in ("and", "or"):
            return listing(value, format_spec)
        if format_spec.startswith("#"):
            return counted(value, format_spec[1:])
        return format(value, format_spec)


class Refusals:
    """A table of message templates by code: `raise refuse("row_full", row="comets")`."""

    def __init__(self, **messages: str) -> None:
        self.messages: Mapping[str, str] = MappingProxyType(messages)

    def __call__(self, code: str, /, **params: Param) -> IllegalMove:
        return IllegalMove(_Wording().format(self.messages[code], **params), code, params)


refuse = Refusals(
    game_over="The game is over: no more moves can be made.",
    not_your_turn="It is not your turn: the game is waiting for seat {to_move:and}.",
    not_a_move="This is not a move of {game}: it is {given}. Use its legal_moves or parse_move.",
)
