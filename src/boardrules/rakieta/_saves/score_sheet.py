"""Scores saved rounds again, so that no document's points have to be trusted."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from boardrules.core.errors import DataError, IllegalMove, SetupError, require, require_one_each
from boardrules.core.hooks import Variant
from boardrules.core.phrases import phrase
from boardrules.rakieta._cards import checked_name
from boardrules.rakieta._model.answers import checked_text, fault_in
from boardrules.rakieta._model.match import Match
from boardrules.rakieta._model.sheets import Sheet
from boardrules.rakieta._moves import Confront
from boardrules.rakieta._options import PLAYERS, Rules
from boardrules.rakieta._rules.ending import outcome_after, standings
from boardrules.rakieta._scoring import plus, scored, with_extra_points
from boardrules.rakieta._state import Mark, RoundResult

Played: TypeAlias = tuple[str, Sequence[Sheet], Confront, int]
"""What happened in a round: its category, sheets, verdict and leader."""


def as_played(result: RoundResult) -> Played:
    return result.category, result.sheets, result.verdict, result.leader


def rebuild(rules: Rules, variant: Variant, players: int, rounds: Iterable[Played]) -> Match:
    """The match after these rounds, with the leader that it has if no one comes or goes."""
    results: list[RoundResult] = []
    outcome, seats = None, PLAYERS.low
    for index, played in enumerate(rounds):
        category, sheets, _, _ = played
        try:
            require(not outcome, "", "The game had ended before this round.")
            check_name(category)
            problem = f"Expected one entry a seat: from {seats} to {players}, not {len(sheets)}."
            require(seats <= len(sheets) <= players, "sheets", problem)
            result = _scored(played, rules)
        except DataError as error:
            raise error.within(f"scoresheet[{index}]") from None
        results.append(with_extra_points(result, results, variant))
        outcome, seats = outcome_after(results, rules, variant), len(sheets)
    table = standings(results)
    newcomers = (0,) * (players - len(table.scores))
    require(not outcome or not newcomers, "players", "No one can join a game that has ended.")
    return Match(
        variant=variant,
        rules=rules,
        leader=results[-1].leader if outcome else usual_leader(len(results), players),
        absent=(),
        scoresheet=tuple(results),
        scores=table.scores + newcomers,
        hits=table.hits + newcomers,
        outcome=outcome,
    )


def usual_leader(round_index: int, players: int) -> int:
    """Who leads a round if no one has come or gone. A save names only other leaders."""
    return round_index % players


def check_result(result: RoundResult) -> None:
    """A result that is saved alone must be what some options make of its sheets and verdict."""
    if result.category:
        check_name(result.category)
    with blaming("answers"):
        players = PLAYERS.check(len(result.answers), "The number of sheets")
        due = _scored(as_played(result), _options_shown_by(result))
    if result.extra_points:
        require_one_each(players, extra_points=result.extra_points)
        due = plus(due, result.extra_points)
    check_agrees(result, due, "answers", "points", "hits", "words")


def check_agrees(found: object, due: object, *fields: str) -> None:
    for name in fields:
        agrees = getattr(found, name) == getattr(due, name)
        require(agrees, name, "This does not agree with the sheets and verdicts.")


def check_name(name: str) -> None:
    with blaming("category"):
        require(checked_name(name) == name, "category", "This has white space around it.")


def check_answers(sheets: Sequence[Sheet]) -> None:
    for seat, sheet in enumerate(sheets):
        for place, answer in enumerate(sheet):
            if fault_in(answer) or answer != answer.strip():
                path = f"sheets[{seat}][{place}]"
                with blaming(path):
                    checked_text(answer, phrase("This answer"))
                raise DataError("This answer is not trimmed.", path)


@contextmanager
def blaming(path: str) -> Iterator[None]:
    """Turns a value's own complaint into a fault of the document, in the field at `path`."""
    try:
        yield
    except (SetupError, IllegalMove) as error:
        raise DataError(phrase("{reason}", reason=error), path) from None


def _scored(played: Played, rules: Rules) -> RoundResult:
    category, sheets, verdict, leader = played
    check_answers(sheets)
    require(leader < len(sheets), "leader", "There is no such seat.")
    with blaming("verdict"):
        return scored(category, sheets, verdict, leader, rules)


def _options_shown_by(result: RoundResult) -> Rules:
    paid = {answer.mark: answer.points for sheet in result.answers for answer in sheet}
    marks_of_words = ({answer.mark for answer in word.answers} for word in result.words)
    return Rules(
        match_points=paid.get(Mark.MATCH, 0),
        rocket_points=paid.get(Mark.HIT, 0),
        shared_rockets={Mark.HIT} in marks_of_words,
    )
