"""Checks a score sheet, and rebuilds from it all that lasts between rounds."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from boardrules.core.errors import DataError, IllegalMove, require, require_one_each
from boardrules.planetaire._model.cards import PLANETS
from boardrules.planetaire._model.match import STOCK_EXHAUSTED, Match, after_round, next_round
from boardrules.planetaire._model.moves import suite_order
from boardrules.planetaire._model.piles import DECK, holds, pile
from boardrules.planetaire._model.results import Reason, RoundResult, ScoreLine
from boardrules.planetaire._model.state import DEAL, OVER, Phase
from boardrules.planetaire._rules.scoring import totals, worth
from boardrules.planetaire._rules.suites import check_suite

MOST_CARRIED_POINTS = 10**9
_SUITES = (Reason.NEW_SUITE, Reason.RETRO_TOUR, Reason.PARTNER_SCORED)


def rebuild(start: Match, sheet: Sequence[RoundResult], phase: Phase) -> tuple[Match, Match]:
    """The match as the current round began, and as it is in `phase`."""
    before = match = start
    for before, match in _rounds(start, sheet):  # noqa: B007 (the last pair is wanted)
        pass
    if match.outcome:
        require(phase is OVER, "phase", "The score sheet shows that the game is over.")
        return before, match
    if phase is DEAL:
        require(sheet, "phase", "No round has been scored, so there is none to deal after.")
        return before, match
    match = next_round(match)
    if phase is OVER:
        require(match.players == 1, "phase", "The score sheet shows that the game is not over.")
        return match, evolve(match, outcome=STOCK_EXHAUSTED)
    return match, match


def _rounds(match: Match, sheet: Sequence[RoundResult]) -> Iterator[tuple[Match, Match]]:
    for index, result in enumerate(sheet):
        before = next_round(match)
        try:
            require(not match.outcome, "", "The game had ended before this round.")
            _check_result(before, result)
        except DataError as error:
            raise error.within(f"scoresheet[{index}]") from None
        match = after_round(before, result)
        yield before, match


def _check_result(match: Match, result: RoundResult) -> None:
    require_one_each(match.players, points=result.points)
    for index, line in enumerate(result.lines):
        _check_line(match, line, f"lines[{index}]")
    require(
        result.points == totals(match, result.lines), "points", "The lines do not add up to it."
    )
    out = [line.seat for line in result.lines if line.reason is Reason.WENT_OUT]
    claimed = [] if result.went_out is None else [result.went_out]
    require(out == claimed, "went_out", "The lines show otherwise.")
    anyone_set = any(line.reason is Reason.SET for line in result.lines)
    require(result.capped == (anyone_set and not out), "capped", "The lines show otherwise.")
    played = [line for line in result.lines if line.reason is not Reason.CARRIED_OVER]
    shown = pile(card for line in played for card in line.cards)
    require(holds(DECK, shown), "lines", "These show more copies of a card than there are.")


def _check_line(match: Match, line: ScoreLine, path: str) -> None:
    require(line.seat < match.players, f"{path}.seat", "There is no such seat.")
    if line.planet is None or line.reason not in _SUITES:
        is_plain = line.planet is None and line.reason not in _SUITES
        require(is_plain, f"{path}.planet", "A suite's line names its planet, and no other does.")
    else:
        try:
            check_suite(line.planet, line.cards)
        except IllegalMove as refusal:
            raise DataError(str(refusal), f"{path}.cards") from None
        require(line.cards == suite_order(line.cards), f"{path}.cards", "These are out of order.")
        is_retro = line.planet in match.tours[line.seat]
        require(is_retro == (line.reason is Reason.RETRO_TOUR), path, "The Tour shows otherwise.")
    if line.reason is Reason.CARRIED_OVER:
        require(match.round == 0, path, "Only a sheet's first entry can carry a score over.")
        tour = tuple(planet for planet in PLANETS if planet in line.cards)
        require(line.cards == tour, f"{path}.cards", "A Tour is planets, each once.")
        most = MOST_CARRIED_POINTS if match.players > 1 else 0
        require(abs(line.points) <= most, f"{path}.points", f"The most allowed here is {most}.")
    else:
        due = worth(match, line.reason, line.cards)
        require(line.points == due, f"{path}.points", f"These cards score {due}.")
