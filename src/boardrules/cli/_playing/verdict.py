"""Shows the table what Rakieta's judge proposes, and lets it overrule."""

import csv
from collections.abc import Collection, Iterator

from attrs import evolve

from boardrules import rakieta
from boardrules.cli._playing.menu import Turn
from boardrules.core.errors import NotationError
from boardrules.core.wording.phrases import describe, suggestion
from boardrules.core.wording.text import listing

_HELP = (
    'Enter accepts this. Or overrule it: "join cat, kitten", "part kitten", "strike table", '
    '"unstrike table", or "reset" to go back to the judge.'
)
_AMENDMENTS = {
    "join": rakieta.Confront.join,
    "part": rakieta.Confront.part,
    "strike": rakieta.Confront.strike,
    "unstrike": rakieta.Confront.unstrike,
}


def agree_verdict(turn: Turn) -> rakieta.Move:
    view: rakieta.View = turn.view
    written = {rakieta.spelling(text) for sheet in view.sheets for text in sheet} - {""}
    verdict = rakieta.propose(view)

    def read(line: str) -> rakieta.Move | None:
        nonlocal verdict
        keyword, _, rest = " ".join(line.split()).partition(" ")
        keyword = keyword.lower()
        if line in ("", "1"):
            return verdict
        if keyword.startswith("confront"):
            return rakieta.parse_move(line)
        if keyword == "reset":
            verdict = rakieta.propose(view)
        elif keyword in _AMENDMENTS:
            verdict = _amended(verdict, keyword, [*_words(rest, written)])
        else:
            raise NotationError(f"{_HELP}{suggestion(keyword, _AMENDMENTS)}")
        _show(turn, verdict)
        return None

    _show(turn, verdict)
    move: rakieta.Move = turn.until_legal("Verdict", _HELP, read)
    return move


def _amended(verdict: rakieta.Confront, keyword: str, words: list[str]) -> rakieta.Confront:
    if len(set(words)) < (2 if keyword == "join" else 1):
        wanted = "two or more different answers" if keyword == "join" else "an answer"
        raise NotationError(f'"{keyword}" needs {wanted} from the sheets.')
    amended = _AMENDMENTS[keyword](verdict, *words)
    if amended == verdict:
        why = " Equal spellings are always one word." if keyword == "part" else ""
        raise NotationError(f"That changes nothing.{why}")
    return amended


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
            hint = suggestion(missing, sorted(written))
            raise NotationError(f"No sheet has the answer {describe(missing)}.{hint}")
        else:
            yield from split


def _show(turn: Turn, verdict: rakieta.Confront) -> None:
    view: rakieta.View = turn.view
    assert view.category
    result = rakieta.score_round(view.sheets, verdict, leader=view.leader)
    turn.screen.show(f"\n{evolve(result, category=view.category.name).text(turn.names)}\n")
    for first, *others in (sorted(group, key=len) for group in verdict.same):
        for other in others:
            reasons = rakieta.why_same(first, other, view.rules.language)
            why = listing(reasons) if reasons else "the table says so"
            turn.screen.say(f"One word: {first} = {other} ({why})")
    if not verdict.same:
        turn.screen.say("Only equal spellings match.")
    if verdict.struck:
        turn.screen.say(f"Struck: {', '.join(verdict.struck)}")
    turn.screen.say(_HELP)
