"""Asks a person for a move of any game: by its number in a menu, or as text."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import frozen

from boardrules.cli._playing.screen import Screen
from boardrules.core.display.layout import PAGE, cells
from boardrules.core.errors import IllegalMove, NotationError
from boardrules.core.game import AnyGame
from boardrules.core.wording.text import printable

_HELP = (
    'Type a number from the menu, or a move as text. Enter plays the only move. "quit" stops, '
    "as do Ctrl-C and Ctrl-D."
)


@frozen
class Turn:
    """A seat that is to move, and the means to ask it."""

    game: AnyGame
    view: Any
    names: Sequence[str]
    screen: Screen

    @property
    def name(self) -> str:
        seat: int = self.view.seat
        return self.names[seat]

    def until_legal(self, prompt: str, help_text: str, read: Callable[[str], Any]) -> Any:
        """Ask until `read` makes a legal move of a line. It returns `None` to ask again."""
        while True:
            line = self.screen.ask(prompt)
            if line == "?":
                self.screen.say(help_text)
                continue
            try:
                if (move := read(line)) is None:
                    continue
                if refusal := self.game.why_illegal(self.view, move):
                    raise refusal
                return move
            except (IllegalMove, NotationError) as error:
                self.screen.refuse(error)


def pick_move(turn: Turn) -> Any:
    moves = turn.game.legal_moves(turn.view)
    texts = [printable(str(move)) for move in moves]
    # Where a move is itself a number, a second numbering would only mislead.
    is_numbered = not any(text.isdecimal() for text in texts)
    by_number = {str(n): move for n, move in enumerate(moves, 1)} if is_numbered else {}
    entries = [f"{n:>3}. {text}" if is_numbered else f"  {text}" for n, text in enumerate(texts, 1)]
    turn.screen.show(f"\n{_in_columns(entries)}")

    def read(line: str) -> Any:
        if not line and len(moves) == 1:
            return moves[0]
        if line.lower() in ("", "help"):
            return turn.screen.say(_HELP)
        number = line.removesuffix(".")
        if not (is_numbered and number.isdecimal()):
            return turn.game.parse_move(line)
        if number not in by_number:
            numbers = f"1 to {len(moves)}" if len(moves) > 1 else "only 1"
            raise NotationError(f"That number is not on the menu, which has {numbers}.")
        return by_number[number]

    return turn.until_legal(turn.name, _HELP, read)


def _in_columns(entries: Sequence[str]) -> str:
    """Down and then across, in as many columns as fit."""
    for rows in range(min(len(entries), 4), len(entries) + 1):
        columns = [entries[start : start + rows] for start in range(0, len(entries), rows)]
        widths = [max(map(cells, column)) + 1 for column in columns]
        if sum(widths) <= PAGE:
            break
    lines = [""] * rows
    for column, width in zip(columns, widths, strict=True):
        for row, entry in enumerate(column):
            lines[row] += entry + " " * (width - cells(entry))
    return "\n".join(line.rstrip() for line in lines)
