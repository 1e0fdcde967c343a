"""Asks for a Rakieta sheet, field by field. Its listed moves are samples, so it has no menu."""

import re
from collections.abc import Iterator

from boardrules import rakieta
from boardrules.cli._playing.commands import Commands
from boardrules.cli._playing.menu import Turn
from boardrules.core.errors import NotationError
from boardrules.core.phrases import phrase

_HELP = phrase(
    'Type an answer, or Enter to leave the field blank. "write 2 hot dog" changes a field, '
    '"done" hands the sheet in, and "quit" stops.'
)
_CHECK = phrase('Enter or "done" hands the sheet in. "write 2 hot dog" changes a field.')
_MISTYPED_WRITE = re.compile(r"write (\d|roc)")  # "write a book" is an answer


def fill_sheet(turn: Turn) -> Iterator[rakieta.Move]:
    """The seat's moves up to `done`. Each is played before the next is asked for."""
    sheet = dict(zip(rakieta.Field, turn.view.sheet, strict=True))
    skipped: set[rakieta.Field] = set()
    turn.screen.show()
    turn.screen.say(_HELP)
    while True:
        blank = next((f for f, text in sheet.items() if not text and f not in skipped), None)
        move = _next_move(turn, blank, sheet)
        if not isinstance(move, rakieta.Write):
            yield move
            return
        if move.text != sheet[move.field]:
            sheet[move.field] = move.text
            yield move
        elif not move.text:
            skipped.add(move.field)


def _next_move(
    turn: Turn, blank: rakieta.Field | None, sheet: dict[rakieta.Field, str]
) -> rakieta.Move:
    def read(line: str) -> rakieta.Move | None:
        if line == "?":
            turn.screen.say(_HELP)
            return None
        text = _in_english(line, turn.screen.commands)
        try:
            return rakieta.parse_move(text)
        except NotationError:
            if _MISTYPED_WRITE.match(text):
                raise
        if blank:
            return rakieta.Write(blank, line)
        if line not in ("", "1"):
            raise NotationError(_CHECK)
        return rakieta.Done()

    def label(field: rakieta.Field) -> str:
        is_rocket = field is rakieta.Field.ROCKET
        return turn.screen.narrator.voice(phrase("ROCKET")) if is_rocket else field

    if not blank:
        turn.screen.say(" | ".join(f"{label(f)}: {text or '-'}" for f, text in sheet.items()))
        turn.screen.say(_CHECK)
    prompt = f"{turn.name}, {label(blank)}" if blank else turn.name
    move: rakieta.Move = turn.until_legal(prompt, read, is_free_text=bool(blank))
    return move


def _in_english(line: str, commands: Commands) -> str:
    """`line` as move text, if it is `write` or `done` in the table's language."""
    keyword, rest = commands.split(line)
    if keyword == "write":
        return " ".join([keyword, *commands.split(rest)])
    return keyword if commands.means(line, "done") else line
