"""The keyboard and the screen. Whatever is shown passes through here, and stays plain text."""

import inspect
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from attrs import frozen

from boardrules import bots
from boardrules.core.drawing import PAGE, cells, wrap
from boardrules.core.errors import BoardRulesError, NotationError
from boardrules.core.events import Event, who_won
from boardrules.core.game import AnyGame
from boardrules.core.interpret import interpret, rules_text, unaccented
from boardrules.core.phrases import Phrase, Voice, in_context, phrase, printable
from boardrules.core.speech import say
from ._options import is_game

_Answer = TypeVar("_Answer")

_LONGEST_WORD = 40
_WORDS = (
    in_context("typed to stop the game", "quit"),
    in_context("typed for help", "help"),
    in_context("typed for a bot's advice", "hint"),
    in_context("typed when someone goes", "leave"),
    in_context("typed when someone comes", "join"),
    in_context("typed to give the game up", "resign"),
    in_context("typed to change a field", "write"),
    in_context("typed to name the fourth field", "rocket"),
    in_context("typed to hand a sheet in", "done"),
    in_context("typed to accept a near miss", "yes"),
    in_context("typed to make answers one word", "join"),
    in_context("typed to take an answer out of its group", "part"),
    in_context("typed to count an answer as blank", "strike"),
    in_context("typed to count an answer again", "unstrike"),
    in_context("typed to go back to the judge's verdict", "reset"),
)


class Narrator:
    """Puts any game's views and events into words."""

    def __init__(self, game: AnyGame, locale: str, names: Sequence[str]) -> None:
        self.game, self.names = game, names
        """The names change when a newcomer joins."""
        self.voice = Voice(locale, lambda seat: self.names[seat])

    def table(self, state: object, viewer: int | None) -> str:
        """The view's own `text`, or else its `str` and the scores."""
        view, scores = self.game.observe(state, viewer), self.game.score(state)
        names = self.names[: len(scores)]
        if callable(text := getattr(view, "text", None)):
            has_locale = "locale" in inspect.signature(text).parameters
            return str(text(names, locale=self.voice.locale) if has_locale else text(names))
        each = [f"{name} {points}" for name, points in zip(names, scores, strict=True)]
        line = phrase("Scores: {scores:commas}", scores=each)
        return "\n".join([str(view), *wrap(self.voice(line))])

    def news(self, mover: int, events: Sequence[Any], viewer: int | None) -> list[str]:
        """What `viewer` learns of a move. Without events, the move itself may be a secret."""
        if self.game.event_type is None:
            return [self.voice(phrase("{seat:player} moves.", seat=mover))]
        seen = (event.seen_by(viewer) for event in events)
        return [
            say(event, locale=self.voice.locale, names=self.names)
            if isinstance(event, Event)
            else str(event)
            for event in seen
            if event is not None
        ]

    def ending(self, state: object) -> Phrase:
        outcome = self.game.outcome(state)
        assert outcome
        return phrase("Game over: {who}.", who=who_won(outcome))

    def ends_round(self, before: object, after: object) -> bool:
        """Whether a round was scored, and another will follow."""
        scored = len(self.game.scoresheet(after)) > len(self.game.scoresheet(before))
        return scored and not self.game.is_over(after)

    def colours(self) -> Mapping[str, str]:
        """Planetaire's cards by name, in colours that can be read on a dark or a light terminal."""
        if not is_game(self.game, "planetaire"):
            return {}
        from boardrules.planetaire import CARDS, Kind

        lighter = {Kind.PLANET_WILD: "#8a7be0", Kind.ACTION: "#7d8799", Kind.ASTEROID: "#a6764b"}
        return {
            name: f"bold {lighter.get(card.kind, card.colour)}"
            for card in CARDS
            for name in (card.id, self.voice(card))
        }


_ERASE_SCROLLBACK = "\x1b[3J"
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


class Quit(Exception):
    """Someone typed `quit`, or the input ended."""


class Screen:
    def __init__(self, narrator: Narrator) -> None:
        from rich.console import Console  # slow to import, and most commands do without

        self.narrator, self.voice = narrator, narrator.voice
        self._english = {unaccented(self.voice(word)): str(word) for word in _WORDS}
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
        if not style:
            text.highlight_regex(self._coloured, self._colours.get)
        self._console.print(text)

    def say(self, words: object, style: str = "") -> None:
        """Text, a phrase or an error, in the table's language and wrapped to the page."""
        self.show("\n".join(wrap(self.voice(words))), style)

    def refuse(self, reason: object) -> None:
        self.say(reason, "bold red")

    def split(self, line: str) -> tuple[str, str]:
        """The first word of `line`, in English if it is one of our commands, and the rest."""
        word, rest, *_ = *line.split(maxsplit=1), "", ""
        if len(word) > _LONGEST_WORD:
            return word, rest
        return self._english.get(unaccented(word), word.lower()), rest

    def means(self, line: str, command: str) -> bool:
        return self.split(line) == (command, "")

    def ask(
        self, prompt: object, read: Callable[[str], _Answer | None], *, is_free_text: bool = False
    ) -> _Answer:
        """Ask until `read` makes something of a line. It returns `None` or raises to ask again."""
        while True:
            try:
                line = self._line(prompt)
                self.overhear(line, is_free_text)
                if (answer := read(line)) is not None:
                    return answer
            except BoardRulesError as error:
                self.refuse(error)

    def _line(self, prompt: object) -> str:
        try:
            line = input(f"{self.voice(prompt)}> ").removeprefix("\ufeff").strip()
        except EOFError:
            self.show()
            raise Quit from None
        if not (self.is_interactive and sys.stdout.isatty()):
            self.show(printable(line))
        if self.means(line, "quit"):
            raise Quit
        if _STRAY_BYTE.search(line):
            message = phrase("That line is not {encoding} text: type it again.")
            raise NotationError(message.given(encoding=sys.stdin.encoding))
        return line

    def pause(self, prompt: object) -> None:
        """Wait for Enter, unless the input is a script, whose every line is meant as a move."""
        if self.is_interactive:
            self.ask(prompt, str)

    def confirm(self, question: object) -> bool:
        """Whether the answer is "yes". A script is not asked."""
        return not self.is_interactive or self.means(self.ask(question, str), "yes")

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


# Asking a person for a move of any game.

_HELP = phrase(
    "Type a number from the menu, or say your move in your own words. Enter plays the only move. "
    '"hint" asks a bot for advice. "quit" stops, as do Ctrl-C and Ctrl-D.'
)
_NUMBER_WIDTH = len("123. ")


@frozen
class Turn:
    """A seat that is to move, and the means to ask it."""

    game: AnyGame
    look: Callable[[], Any]
    """Gives the seat's view as it is now."""
    screen: Screen

    @property
    def name(self) -> str:
        return self.screen.voice.player(self.look().seat)

    def checked(self, move: _Answer) -> _Answer:
        if refusal := self.game.why_illegal(self.look(), move):
            raise refusal
        return move

    def explain(self, keys: Phrase) -> None:
        """Show the rules, and then what can be typed at this prompt."""
        rules = rules_text(self.look(), locale=self.screen.voice.locale)
        for line in ("", *rules.split("\n"), "", keys):
            self.screen.say(line)


def pick_move(turn: Turn) -> object:
    """By its number in a menu, or in words. Words with several meanings get a menu of those."""
    screen, view = turn.screen, turn.look()
    offered = moves = turn.game.legal_moves(view)
    # Where a move is itself a number, a second numbering would only mislead.
    is_numbered = not any(str(move).isdecimal() for move in moves)

    def offer(choices: tuple[object, ...]) -> None:
        nonlocal offered
        offered = choices
        screen.show(f"\n{_menu([*map(screen.voice, choices)], is_numbered)}")

    def read(line: str) -> object:
        if not line and len(moves) == 1:
            return moves[0]
        if not line:
            offer(moves)
        elif line == "?" or screen.means(line, "help"):
            turn.explain(_HELP)
            offer(moves)
        elif screen.means(line, "hint"):
            screen.say(bots.hint(view))
        elif is_numbered and (number := line.removesuffix(".")).isdecimal():
            return _numbered(offered, number)
        elif len(meant := interpret(view, line, names=screen.narrator.names)) > 1:
            screen.say(phrase("Which do you mean? Enter goes back to all your moves."), "bold")
            offer(meant)
        else:
            return meant[0] if meant else turn.checked(_parsed(turn, line))
        return None

    offer(moves)
    return screen.ask(turn.name, read)


def _numbered(moves: Sequence[object], number: str) -> object:
    by_number = {str(place): move for place, move in enumerate(moves, 1)}
    if number not in by_number:
        raise NotationError(
            phrase("That number is not on the menu, which has 1 to {last}.", last=len(moves))
            if len(moves) > 1
            else phrase("That number is not on the menu, which has only 1.")
        )
    return by_number[number]


def _parsed(turn: Turn, line: str) -> object:
    """Where loose words are welcome, advice on how to write a move would be beside the point."""
    try:
        move = turn.game.parse_move(line)
    except NotationError as error:
        if turn.game.interpret is None or error.code not in ("unknown_move", "bad_form"):
            raise
        message = phrase('{text:quoted} is no move that you can play now. Type "?" for help.')
        raise NotationError(message.given(text=line)) from None
    return _as_suite(move, turn.look().hand) if is_game(turn.game, "planetaire") else move


def _as_suite(move: object, hand: Sequence[Any]) -> object:
    """The suite that "lay mars" asks for, so that its refusal says what the hand lacks."""
    from boardrules.planetaire import SUITES, Kind, Lay, LaySuite

    if not isinstance(move, Lay) or move.card not in SUITES:
        return move
    planet, moons = move.card, SUITES[move.card]
    # A planet that is not held is the first thing to mention.
    held = [moon for moon in moons if moon in hand or planet not in hand]
    held += [card for card in hand if card.kind is Kind.MOON_WILD]
    return LaySuite(planet, [planet, *held[: len(moons)]])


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
