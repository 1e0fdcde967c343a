"""Reads move text."""

from boardrules.core.errors import DataError, NotationError
from boardrules.core.phrases import describe, phrase, suggestion
from boardrules.core.saving import json_text
from boardrules.core.wording.refusals import not_a_move
from boardrules.rakieta._moves import Choose, Confront, Done, Join, Leave, Move, Write

_FORMS = {
    "choose": phrase('"choose 1" or "choose 2"'),
    "write": phrase('"write 1 cat", "write rocket hot dog" or, to clear a field, "write 2"'),
    "done": '"done"',
    "confront": 'confront {"same": [["cat", "kitten"]], "strike": ["table"]}',
    "leave": '"leave"',
    "join": '"join"',
}
_VERDICT_KEYS = ("same", "strike")


def parse_move(text: str) -> Move:
    head, brace, tail = text.partition("{")
    if head.strip().lower() == "confront":
        return _verdict(brace + tail) if brace else Confront()
    keyword, *rest = text.split(maxsplit=2) or [""]
    match keyword.lower(), *rest:
        case "choose", "1" | "2" as number:
            return Choose(int(number))
        case "write", field, *answer:
            return Write(field, "".join(answer))
        case ("done",):
            return Done()
        case ("leave",):
            return Leave()
        case ("join",):
            return Join()
    raise not_a_move(text, keyword.lower(), _FORMS)


def _verdict(text: str) -> Confront:
    try:
        keys = json_text.read(text.strip())
    except DataError as error:
        message = phrase("{reason} Write a verdict like {form}.", form=_FORMS["confront"])
        raise NotationError(message.given(reason=error), code="bad_verdict") from None
    for key in keys:
        if key not in _VERDICT_KEYS:
            message = phrase('A verdict has "same" and "strike", not {given}.{hint}')
            hint = suggestion(key, _VERDICT_KEYS)
            raise NotationError(message.given(given=describe(key), hint=hint), code="bad_verdict")
    return Confront(keys.get("same", ()), keys.get("strike", ()))
