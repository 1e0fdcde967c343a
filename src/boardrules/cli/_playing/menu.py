"""Asks a person for a move of any game: by its number in a menu, or as text."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import frozen

from boardrules import bots
from boardrules.cli._screen import Screen
from boardrules.core.display.layout import PAGE, cells, wrap
from boardrules.core.errors import BoardRulesError, NotationError
from boardrules.core.game import AnyGame
from boardrules.core.phrases import phrase

_HELP = phrase(
    "Type a number from the menu, or a move's text as it is shown below. Enter plays the only "
    'move. "hint" asks a bot for advice. "quit" stops, as do Ctrl-C and Ctrl-D.'
)
_NUMBER_WIDTH = len("123. ")


@frozen
class Turn:
    """A seat that is to move, and the means to ask it."""

    game: AnyGame
    view: Any
    screen: Screen

    @property
    def name(self) -> str:
        return self.screen.narrator.voice.player(self.view.seat)

    def until_legal(
        self, prompt: object, read: Callable[[str], Any], *, is_free_text: bool = False
    ) -> Any:
        """Ask until `read` makes a legal move of a line. It returns `None` to ask again."""
        while True:
            line = self.screen.ask(prompt, is_free_text=is_free_text)
            try:
                if (move := read(line)) is None:
                    continue
                if refusal := self.game.why_illegal(self.view, move):
                    raise refusal
                return move
            except BoardRulesError as error:
                self.screen.refuse(error)


def pick_move(turn: Turn) -> Any:
    screen, moves = turn.screen, turn.game.legal_moves(turn.view)
    labels = [screen.narrator.label(move) for move in moves]
    by_label = {label.lower(): move for label, move in zip(labels, moves, strict=True)}
    # Where a move is itself a number, a second numbering would only mislead.
    is_numbered = not any(label.isdecimal() for label in labels)
    by_number = {str(n): move for n, move in enumerate(moves, 1)} if is_numbered else {}
    screen.show(f"\n{_menu(labels, is_numbered)}")

    def read(line: str) -> Any:
        if not line and len(moves) == 1:
            return moves[0]
        if line in ("", "?") or screen.commands.means(line, "help"):
            screen.say(_HELP)
            return screen.show(_menu([*map(str, moves)], is_numbered))
        if screen.commands.means(line, "hint"):
            return screen.say(bots.hint(turn.view))
        number = line.removesuffix(".")
        if not (is_numbered and number.isdecimal()):
            return _named(turn.game, line, by_label)
        if number not in by_number:
            message = (
                phrase("That number is not on the menu, which has 1 to {last}.", last=len(moves))
                if len(moves) > 1
                else phrase("That number is not on the menu, which has only 1.")
            )
            raise NotationError(message)
        return by_number[number]

    return turn.until_legal(turn.name, read)


def _named(game: AnyGame, line: str, by_label: dict[str, Any]) -> Any:
    """The move whose text is `line`, or else the one that the menu shows in those words."""
    try:
        return game.parse_move(line)
    except NotationError:
        if line.lower() in by_label:
            return by_label[line.lower()]
        raise


def _menu(labels: Sequence[str], is_numbered: bool) -> str:
    entries = []
    for number, label in enumerate(labels, 1):
        first, *rest = wrap(label, PAGE - _NUMBER_WIDTH - 1)
        entries.append(f"{number:>3}. {first}" if is_numbered else f"  {first}")
        entries += [" " * _NUMBER_WIDTH + line for line in rest]
    return _in_columns(entries) if entries else ""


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
