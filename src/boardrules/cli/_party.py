"""Rakieta at the keyboard: asking for a sheet, and for the table's verdict."""

import csv
import re
from collections.abc import Collection, Iterator

from boardrules import rakieta
from boardrules.core.errors import NotationError
from boardrules.core.phrases import phrase, suggestion
from ._screen import Screen, Turn

_SHEET_HELP = phrase(
    'Type an answer, or Enter to leave the field blank. "write 2 hot dog" changes a field, '
    '"done" hands the sheet in, and "quit" stops.'
)
_CHECK = phrase('Enter or "done" hands the sheet in. "write 2 hot dog" changes a field.')
_MISTYPED_WRITE = re.compile(r"write (\d|roc)")  # "write a book" is an answer


def fill_sheet(turn: Turn) -> Iterator[rakieta.Move]:
    """The seat's moves up to `done`, field by field. Each is played before the next is asked for.

    There is no menu, since the listed moves are the bots' sample answers.
    """
    skipped: set[rakieta.Field] = set()
    turn.screen.show()
    turn.screen.say(_SHEET_HELP)
    while True:
        sheet = dict(zip(rakieta.Field, turn.look().sheet, strict=True))
        blank = next((f for f, text in sheet.items() if not text and f not in skipped), None)
        move = _next_move(turn, blank, sheet)
        if isinstance(move, rakieta.Write) and move.text == sheet[move.field]:
            skipped |= set() if move.text else {move.field}
        elif refusal := turn.game.why_illegal(turn.look(), move):
            turn.screen.refuse(refusal)
            if isinstance(move, rakieta.Done):
                skipped.clear()  # a house rule may want the blanks filled
        else:
            yield move
            if not isinstance(move, rakieta.Write):
                return


def _next_move(
    turn: Turn, blank: rakieta.Field | None, sheet: dict[rakieta.Field, str]
) -> rakieta.Move:
    def read(line: str) -> rakieta.Move | None:
        if line == "?":
            turn.explain(_SHEET_HELP)
            return None
        text = _in_english(line, turn.screen)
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

    voice = turn.screen.voice
    if not blank:
        turn.screen.say(" | ".join(f"{voice(f)}: {text or '-'}" for f, text in sheet.items()))
        turn.screen.say(_CHECK)
    prompt = f"{turn.name}, {voice(blank)}" if blank else turn.name
    return turn.screen.ask(prompt, read, is_free_text=bool(blank))


def _in_english(line: str, screen: Screen) -> str:
    """`line` as move text, if it is `write` or `done` in the table's language."""
    keyword, rest = screen.split(line)
    if keyword == "write":
        return " ".join([keyword, *screen.split(rest)])
    return keyword if screen.means(line, "done") else line


_VERDICT_HELP = phrase(
    'Enter accepts this. Or overrule it: "join cat, kitten", "part kitten", "strike table", '
    '"unstrike table", or "reset" to go back to the judge.'
)
_AMENDMENTS = {
    "join": rakieta.Confront.join,
    "part": rakieta.Confront.part,
    "strike": rakieta.Confront.strike,
    "unstrike": rakieta.Confront.unstrike,
}


class Debate:
    """Shows the table what the judge proposes and what it doubts, and lets the table decide.

    It lasts for one round's verdict, while people come and go.
    """

    def __init__(self, view: rakieta.View) -> None:
        self._proposal = self._verdict = rakieta.propose(view)
        self._language = view.rules.language
        self._doubts = dict(enumerate(rakieta.near_misses(view.sheets, self._language), 1))
        self._written = {rakieta.spelling(text) for sheet in view.sheets for text in sheet} - {""}

    def settle(self, turn: Turn) -> rakieta.Move:
        def read(line: str) -> rakieta.Move | None:
            keyword, rest = turn.screen.split(line)
            if line in ("", "1"):
                return turn.checked(self._verdict)
            if keyword.startswith("confront"):
                return turn.checked(rakieta.parse_move(line))
            if line == "?" or keyword == "help":
                turn.explain(_VERDICT_HELP)
            else:
                self._verdict = self._amended(keyword, rest, typed=line.split()[0])
                self._show(turn)
            return None

        self._show(turn)
        return turn.screen.ask(phrase("Verdict"), read, is_free_text=True)

    def _amended(self, keyword: str, rest: str, typed: str) -> rakieta.Confront:
        if keyword == "reset":
            return self._proposal
        if keyword == "yes":
            return rakieta.Confront((*self._verdict.same, *self._taken(rest)), self._verdict.struck)
        if keyword not in _AMENDMENTS:
            near = suggestion(keyword, _AMENDMENTS)
            raise NotationError(phrase("{help}{hint}", help=_VERDICT_HELP, hint=near))
        words = {*_words(rest, self._written)}
        if keyword == "join" and len(words) < 2:
            message = phrase(
                "{command:quoted} needs two or more different answers from the sheets."
            )
            raise NotationError(message.given(command=typed))
        if not words:
            message = phrase("{command:quoted} needs an answer from the sheets.")
            raise NotationError(message.given(command=typed))
        amended = _AMENDMENTS[keyword](self._verdict, *words)
        if amended == self._verdict:
            raise NotationError(
                phrase("That changes nothing. Equal spellings are always one word.")
                if keyword == "part"
                else phrase("That changes nothing.")
            )
        return amended

    def _open_doubts(self) -> dict[str, tuple[str, str]]:
        """The near misses that are still apart. Each keeps its number."""
        first_of = {word: group[0] for group in self._verdict.same for word in group}
        return {
            str(number): (one, other)
            for number, (one, other) in self._doubts.items()
            if first_of.get(one, one) != first_of.get(other, other)
        }

    def _taken(self, text: str) -> list[tuple[str, str]]:
        doubts = self._open_doubts()
        if not doubts:
            raise NotationError(phrase("There is no near miss to settle."))
        numbers = text.replace(",", " ").split() or ([*doubts] if len(doubts) == 1 else [])
        if not numbers or not doubts.keys() >= {*numbers}:
            message = phrase("Give the number of a near miss: {numbers:or}.", numbers=[*doubts])
            raise NotationError(message)
        return [doubts[number] for number in numbers]

    def _show(self, turn: Turn) -> None:
        screen, verdict = turn.screen, self._verdict
        screen.show(f"\n{_preview(turn, verdict)}\n")
        for first, *others in (sorted(group, key=len) for group in verdict.same):
            for other in others:
                why = rakieta.why_same(first, other, self._language) or phrase("the table says so")
                message = phrase("One word: {first} = {other} ({why})")
                screen.say(message.given(first=first, other=other, why=why))
        if not verdict.same:
            screen.say(phrase("Only equal spellings match."))
        if verdict.struck:
            screen.say(phrase("Struck: {words:commas}", words=verdict.struck))
        doubts = self._open_doubts()
        for number, (one, other) in doubts.items():
            message = phrase("Near miss {number}: are {one:quoted} and {other:quoted} one word?")
            screen.say(message.given(number=number, one=one, other=other), "bold")
        if doubts:
            message = phrase('A near miss stays apart unless you join it, as with "yes {number}".')
            screen.say(message.given(number=next(iter(doubts))))
        screen.say(_VERDICT_HELP)


def _preview(turn: Turn, verdict: rakieta.Confront) -> str:
    """The round as the game itself would score it, with all its options and house rules."""
    game, narrator = turn.game, turn.screen.narrator
    state = game.resample(turn.look(), seed=0)
    if refusal := game.why_illegal(state, verdict):
        return f"{narrator.table(state, None)}\n\n{narrator.voice(refusal)}"
    result: rakieta.RoundResult = game.scoresheet(game.apply(state, verdict))[-1]
    return result.text(narrator.names, locale=narrator.voice.locale)


def _words(text: str, written: Collection[str]) -> Iterator[str]:
    """The answers named in `text`, between commas or, if they are single words, spaces."""
    try:
        (parts,) = csv.reader([text], skipinitialspace=True)
    except csv.Error:
        parts = [text]
    for part in [text] if rakieta.spelling(text) in written else parts:
        whole, split = rakieta.spelling(part), [*map(rakieta.spelling, part.split())]
        if whole in written:
            yield whole
        elif unknown := [word for word in split if word not in written]:
            missing = whole if len(unknown) == len(split) else unknown[0]
            message = phrase("No sheet has the answer {word:quoted}.{hint}", word=missing)
            raise NotationError(message.given(hint=suggestion(missing, sorted(written))))
        else:
            yield from split
