"""Keeping score for a game that is played with the box."""

from collections.abc import Sequence

from attrs import frozen

from boardrules.core.annotations import exact_rules
from boardrules.core.errors import DataError, SetupError
from boardrules.core.outcome import Outcome
from boardrules.core.phrases import describe, phrase
from boardrules.planetaire._cards import Card, Row
from boardrules.planetaire._model.match import Match, new_match
from boardrules.planetaire._model.notation import Cards
from boardrules.planetaire._model.piles import NO_CARDS
from boardrules.planetaire._model.results import RoundResult
from boardrules.planetaire._model.table import Table
from boardrules.planetaire._options import PLAYERS, Rules, check_players, row_size
from boardrules.planetaire._refusals import refuse
from boardrules.planetaire._rules.suites import check_suite, due_before
from boardrules.planetaire._saves.box import Box, at_seat
from boardrules.planetaire._saves.sheet_checks import check_totals, play_through
from boardrules.planetaire._saves.written import by_seat, listed
from boardrules.planetaire._scoring import round_result
from boardrules.planetaire._table import is_full, to_places


@frozen(kw_only=True)
class Standings:
    """How a game stands after some rounds."""

    scores: tuple[int, ...]
    """Each seat's total."""
    tours: tuple[tuple[Card, ...], ...]
    """The planets that each seat has toured, outward from the Sun."""
    outcome: Outcome | None
    """Who won, if those rounds end the game."""


def score_round(
    tables: Sequence[Sequence[Cards]],
    hands: Sequence[Cards],
    *,
    earlier: Sequence[RoundResult] = (),
    rules: Rules = Rules(),  # noqa: B008 (immutable)
) -> RoundResult:
    """The result that the engine would give for a round that ended with these cards.

    Whoever has a full table went out. If nobody has, all are Set. Besides ids, the words `moon`,
    `asteroid`, `comet`, `wild-asteroid` and `wild-comet` stand for any card of that kind. An
    impossible table raises a `SetupError` that names the seat and the card.

    Args:
        tables: For each seat, a list of its suites and rows, as for `position`.
        hands: The cards left in each hand.
        earlier: The results of the rounds before, which say what each seat has toured.
        rules: The game's options.

    >>> full = ["earth moon", "pluto: planet-x moon", "asteroid asteroid", "comet wild-comet"]
    >>> score_round([full, ["venus"]], ["", "saturn moon"]).points
    (135, 13)
    """
    rules = exact_rules(rules, Rules, "planetaire")
    players = PLAYERS.check(len(listed(hands, "hands")), "The number of hands")
    match = _match_after(earlier, players, rules)
    if match.outcome:
        raise SetupError(
            phrase("The game is over: no more rounds can be scored."), code="game_over"
        )
    laid, held = Box(rules).read(by_seat(tables, (), players, "tables"), hands)
    for seat, table in enumerate(laid):
        with at_seat(seat):
            _check_table(table, match, seat)
    full = [seat for seat, table in enumerate(laid) if is_full(to_places(table, rules))]
    if len(full) > 1:
        message = phrase("Only one player can go out, and {seats:player} have full tables.")
        raise SetupError(message.given(seats=tuple(full)), code="several_went_out")
    return round_result(match, laid, held, next(iter(full), None))


def standings(results: Sequence[RoundResult], *, rules: Rules = Rules()) -> Standings:  # noqa: B008
    """The scores, the Tours and any outcome after `results`. With no results, there are no seats.

    >>> first = score_round([["venus"], ["earth moon"]], ["", ""])
    >>> standings([first], rules=Rules(planets_to_win=1)).outcome.winners
    (1,)
    """
    rules, sheet = exact_rules(rules, Rules, "planetaire"), _results(results)
    if not sheet:
        return Standings(scores=(), tours=(), outcome=None)
    match = _match_after(sheet, PLAYERS.check(len(sheet[0].points), "The number of seats"), rules)
    return Standings(scores=match.scores, tours=match.tours, outcome=match.outcome)


def _results(given: Sequence[RoundResult]) -> list[RoundResult]:
    results = listed(given, "The results")
    for result in results:
        if not isinstance(result, RoundResult):
            raise SetupError(f"Expected a RoundResult of planetaire, not {describe(result)}.")
    return results


def _match_after(results: Sequence[RoundResult], players: int, rules: Rules) -> Match:
    check_players(players, rules)
    try:
        return play_through(
            new_match(rules, players, 0, NO_CARDS), _results(results), check_totals
        )[1]
    except DataError as error:
        raise SetupError(
            f"These results are not the rounds of one game by these rules. {error} "
            "Score each round with the same rules=, and with the rounds before it as earlier=.",
            code="bad_results",
        ) from None


def _check_table(table: Table, match: Match, seat: int) -> None:
    for suite in table.suites:
        check_suite(suite.planet, suite.cards)
        if match.players == 1 and (due := due_before(suite.planet, match.tours[seat])):
            raise refuse("suite_out_of_order", planet=suite.planet, next=due)
    for row, cards in zip(Row, (table.asteroids, table.comets), strict=True):
        if len(cards) > (limit := row_size(row, match.rules)):
            raise refuse("row_full", row=row, limit=limit, card=cards[-1])
