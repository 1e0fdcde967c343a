"""Checks a score sheet, and rebuilds from it all that lasts between rounds."""

from collections.abc import Callable, Sequence

from attrs import evolve

from boardrules.core.errors import DataError, IllegalMove, require, require_one_each
from boardrules.planetaire._cards import PLANETS
from boardrules.planetaire._model.match import Match, new_match, next_round
from boardrules.planetaire._model.piles import NO_CARDS, deck_of, holds, pile
from boardrules.planetaire._model.results import Reason, RoundResult, ScoreLine
from boardrules.planetaire._moves import suite_order
from boardrules.planetaire._options import PLAYERS, TEAM_PLAYERS, Rules
from boardrules.planetaire._rules.ending import STOCK_EXHAUSTED, after_round
from boardrules.planetaire._rules.suites import check_suite
from boardrules.planetaire._scoring import totals, with_extra_points, worth
from boardrules.planetaire._state import DEAL, OVER, Phase

MOST_CARRIED_POINTS = 10**9
_SUITES = (Reason.NEW_SUITE, Reason.RETRO_TOUR, Reason.PARTNER_SCORED)
_GIVEN = (Reason.CARRIED_OVER, Reason.VARIANT)
"""The lines whose points do not come from their cards."""


def rebuild(start: Match, sheet: Sequence[RoundResult], phase: Phase) -> tuple[Match, Match]:
    """The match as the current round began, and as it is in `phase`."""
    before, match = play_through(start, sheet, _check_points)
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


def play_through(
    match: Match, sheet: Sequence[RoundResult], also_check: Callable[[Match, RoundResult], object]
) -> tuple[Match, Match]:
    """The match before the last round of `sheet`, and after it."""
    before, results = match, tuple(sheet)
    for index, result in enumerate(results):
        # Only a hook reads the earlier results, and copying them for each round is quadratic.
        before = evolve(
            match, round=index, scoresheet=results[:index] if match.variant.hooks else ()
        )
        try:
            require(not match.outcome, "", "The game had ended before this round.")
            _check_follows(before, result)
            also_check(before, result)
        except DataError as error:
            raise error.within(f"scoresheet[{index}]") from None
        match = after_round(before, result)
    return before, evolve(match, scoresheet=results)


def check_result(result: RoundResult) -> None:
    """What holds for a result by itself, whatever the rules."""
    players = len(result.points)
    require(PLAYERS.low <= players <= PLAYERS.high, "points", "A game has one to four seats.")
    _check_lines(result, players)
    seatings = [Rules(), Rules(teams=players == TEAM_PLAYERS)]
    sums = [totals(new_match(rules, players, 0, NO_CARDS), result.lines) for rules in seatings]
    require(result.points in sums, "points", "The lines do not add up to it.")


def _check_lines(result: RoundResult, players: int) -> None:
    for index, line in enumerate(result.lines):
        _check_line(line, players, f"lines[{index}]")
    out = [line.seat for line in result.lines if line.reason is Reason.WENT_OUT]
    claimed = [] if result.went_out is None else [result.went_out]
    require(out == claimed, "went_out", "The lines show otherwise.")
    anyone_set = any(line.reason is Reason.SET for line in result.lines)
    require(result.capped == (anyone_set and not out), "capped", "The lines show otherwise.")


def _check_line(line: ScoreLine, players: int, path: str) -> None:
    require(line.seat < players, f"{path}.seat", "There is no such seat.")
    if line.planet is None or line.reason not in _SUITES:
        is_plain = line.planet is None and line.reason not in _SUITES
        require(is_plain, f"{path}.planet", "A suite's line names its planet, and no other does.")
    else:
        try:
            check_suite(line.planet, line.cards)
        except IllegalMove as refusal:
            raise DataError(str(refusal), f"{path}.cards") from None
        require(line.cards == suite_order(line.cards), f"{path}.cards", "These are out of order.")
    if line.reason is Reason.CARRIED_OVER:
        tour = tuple(planet for planet in PLANETS if planet in line.cards)
        require(line.cards == tour, f"{path}.cards", "A Tour is planets, each once.")
        most = MOST_CARRIED_POINTS if players > 1 else 0
        require(abs(line.points) <= most, f"{path}.points", f"The most allowed here is {most}.")


def _check_follows(match: Match, result: RoundResult) -> None:
    """`result` fits the seats and the Tours of the rounds before it."""
    require_one_each(match.players, points=result.points)
    _check_lines(result, match.players)
    for index, line in enumerate(result.lines):
        path = f"lines[{index}]"
        is_retro = line.planet in match.tours[line.seat]
        require(is_retro == (line.reason is Reason.RETRO_TOUR), path, "The Tour shows otherwise.")
        may_carry = match.round == 0 or line.reason is not Reason.CARRIED_OVER
        require(may_carry, path, "Only a sheet's first entry can carry a score over.")


def _check_points(match: Match, result: RoundResult) -> None:
    """`result` is scored by the match's own rules, deck and variant."""
    for index, line in enumerate(result.lines):
        if line.reason not in _GIVEN:
            due = worth(match, line.reason, line.cards)
            require(line.points == due, f"lines[{index}].points", f"These cards score {due}.")
    check_totals(match, result)
    played = [line for line in result.lines if line.reason not in _GIVEN]
    shown = pile(card for line in played for card in line.cards)
    fit = holds(deck_of(match.rules), shown)
    require(fit, "lines", "These show more copies of a card than there are.")
    lines = tuple(line for line in result.lines if line.reason is not Reason.VARIANT)
    standard = evolve(result, points=totals(match, lines), lines=lines)
    expected = with_extra_points(match, standard) if played else standard
    require(result == expected, "lines", "These are not the extra points that this game gives.")


def check_totals(match: Match, result: RoundResult) -> None:
    add_up = result.points == totals(match, result.lines)
    require(add_up, "points", "The lines do not add up to it.")
