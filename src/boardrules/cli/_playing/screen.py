"""The keyboard and the screen. Whatever is shown passes through here, and stays plain text."""

import re
import sys
from collections.abc import Mapping
from contextlib import suppress

from boardrules.core.display.layout import wrap
from boardrules.core.wording.text import printable

_ERASE_SCROLLBACK = "\x1b[3J"
# An aside in brackets counts as one word, so the cards that a hand lacks stay plain.
_WORD = re.compile(r"\(.*?\)|[\w-]+")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


class Quit(Exception):
    """Someone typed `quit`, or the input ended."""


class Screen:
    """`colours` gives words that are always shown in a colour, such as the ids of cards."""

    def __init__(self, colours: Mapping[str, str]) -> None:
        from rich.console import Console  # slow to import, and most commands do without

        self._console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
        self._colours = colours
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
        for word in () if style else _WORD.finditer(lines):
            if colour := self._colours.get(word[0]):
                text.stylize(f"bold {colour}", *word.span())
        self._console.print(text)

    def say(self, sentence: str, style: str = "") -> None:
        self.show("\n".join(wrap(sentence)), style)

    def refuse(self, reason: object) -> None:
        self.say(str(reason), "bold red")

    def ask(self, prompt: str) -> str:
        """A line, less outer white space."""
        while True:
            try:
                line = input(f"{printable(prompt)}> ").removeprefix("\ufeff").strip()
            except EOFError:
                self.show()
                raise Quit from None
            if not (self.is_interactive and sys.stdout.isatty()):
                self.show(printable(line))
            if line.lower() == "quit":
                raise Quit
            if not _STRAY_BYTE.search(line):
                return line
            self.refuse(f"That line is not {sys.stdin.encoding} text: type it again.")

    def pause(self, prompt: str) -> None:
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


def _edit_lines_without_history() -> None:
    """Arrow keys edit the line, and do not bring back another player's answers."""
    with suppress(ImportError):
        import readline

        readline.set_auto_history(False)
