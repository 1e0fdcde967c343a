"""The keyboard and the screen. Whatever is shown passes through here, and stays plain text."""

import re
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress

from boardrules.cli._playing.commands import Commands
from boardrules.cli._playing.telling import Narrator
from boardrules.core.display.layout import wrap
from boardrules.core.errors import BoardRulesError
from boardrules.core.phrases import phrase
from boardrules.core.wording.text import printable

_ERASE_SCROLLBACK = "\x1b[3J"
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


class Quit(Exception):
    """Someone typed `quit`, or the input ended."""


class Screen:
    def __init__(self, narrator: Narrator) -> None:
        from rich.console import Console  # slow to import, and most commands do without

        self.narrator = narrator
        self.commands = Commands(narrator.locale)
        self.overhear: Callable[[str, bool], None] = lambda line, is_free_text: None
        """Is given each line before whoever asked for it, and raises if it is meant for itself."""
        self._console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
        self._colours = narrator.colours()
        self._coloured = _any_of(self._colours)
        self.is_interactive = sys.stdin.isatty()
        if self.is_interactive and sys.stdout.isatty():
            _edit_lines_without_history()

    def show(self, block: str = "", style: str = "") -> None:
        """Lines that are already laid out."""
        lines = "\n".join(map(printable, block.split("\n")))
        if not self._console.is_terminal:
            print(lines, flush=True)
            return
        text = self._console.render_str(lines, style=style)
        for word in () if style else self._coloured.finditer(lines):
            if colour := self._colours.get(word[0]):
                text.stylize(f"bold {colour}", *word.span())
        self._console.print(text)

    def say(self, words: object, style: str = "") -> None:
        """Text, a phrase or an error, in the table's language and wrapped to the page."""
        self.show("\n".join(wrap(self.narrator.voice(words))), style)

    def refuse(self, reason: object) -> None:
        self.say(reason, "bold red")

    def ask(self, prompt: object, *, is_free_text: bool = False) -> str:
        """A line, less outer white space."""
        while True:
            try:
                line = input(f"{self.narrator.voice(prompt)}> ").removeprefix("\ufeff").strip()
            except EOFError:
                self.show()
                raise Quit from None
            if not (self.is_interactive and sys.stdout.isatty()):
                self.show(printable(line))
            if self.commands.means(line, "quit"):
                raise Quit
            if _STRAY_BYTE.search(line):
                message = phrase("That line is not {encoding} text: type it again.")
                self.refuse(message.given(encoding=sys.stdin.encoding))
                continue
            try:
                self.overhear(line, is_free_text)
            except BoardRulesError as error:
                self.refuse(error)
            else:
                return line

    def pause(self, prompt: object) -> None:
        """Wait for Enter, unless the input is a script, whose every line is meant as a move."""
        if self.is_interactive:
            self.ask(prompt)

    def clear(self) -> None:
        """Leave nothing to read, or to scroll back to."""
        if self._console.is_terminal and not self._console.is_dumb_terminal:
            self._console.clear()
            if not self._console.legacy_windows:
                print(_ERASE_SCROLLBACK, end="", flush=True)
        elif self.is_interactive:
            self.show("\n" * 2 * self._console.height)


def _any_of(names: Mapping[str, str]) -> re.Pattern[str]:
    """An aside in brackets is matched whole, so the cards that a hand lacks stay plain."""
    longest_first = sorted(names, key=len, reverse=True)
    return re.compile("|".join([r"\(.*?\)", *(rf"\b{re.escape(n)}\b" for n in longest_first)]))


def _edit_lines_without_history() -> None:
    """Arrow keys edit the line, and do not bring back another player's answers."""
    with suppress(ImportError):
        import readline

        readline.set_auto_history(False)
