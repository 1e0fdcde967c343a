"""Keeping score for a game that is played with the box."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations, product

from attrs import define, frozen

from boardrules.core.annotations import exact_rules
from boardrules.core.errors import BoardRulesError, DataError, SetupError
from boardrules.core.events import Outcome
from boardrules.core.phrases import Phrase, describe, phrase, plural
from boardrules.core.values import check_seat
from ._cards import CARDS, Card, Kind, Row, card, of_kind
from ._moves import Cards, names_in
from ._options import PLAYERS, Rules, check_players, copies_of, row_size
from ._positions import by_seat, groups_of, listed, table_of
from ._refusals import refuse
from ._rules import check_suite, due_before
from ._saves import check_totals, play_through
from ._scoring import outcome_of_resigning, outcome_of_round, round_result, with_resigned
from ._state import Match, RoundResult, new_match
from ._table import NO_CARDS, RECIPES, Table, is_full, to_places

# The cards of a round that was played with the box, whose names may not be ours.


_MOON = "moon"
_KINDS = {
    _MOON: of_kind(Kind.MOON),
    "asteroid": of_kind(Kind.ASTEROID),
    "comet": of_kind(Kind.COMET),
    "wild-asteroid": tuple(c for c in of_kind(Kind.MOON_WILD) if c.row is Row.ASTEROIDS),
    "wild-comet": tuple(c for c in of_kind(Kind.MOON_WILD) if c.row is Row.COMETS),
}
"""The words that stand for any card of a kind. All the cards of one kind score alike."""


@contextmanager
def _at_seat(seat: int) -> Iterator[None]:
    """Name `seat` in any error."""
    try:
        yield
    except BoardRulesError as problem:
        message = phrase("{seat:player}: {problem}", seat=seat, problem=problem)
        error = SetupError(message, code=problem.code)
        error.params = problem.params | error.params
        raise error from None


@define
class _Group:
    """A hand, a suite or a row, while its `kinds` are being given cards."""

    seat: int
    named: Card | None
    cards: list[Card]
    kinds: list[str]

    @property
    def planet(self) -> Card | None:
        return self.named or next((each for each in self.cards if each.zone), None)


class Box:
    """Hands out the cards of one deck, each copy once."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._left = Counter({face: copies_of(face, rules) for face in CARDS})

    def read(
        self, tables: Sequence[Sequence[Cards]], hands: Sequence[Cards]
    ) -> tuple[list[Table], list[tuple[Card, ...]]]:
        """The named cards are taken first, then the moons of suites, and then all others."""
        laid: list[_Group] = []
        held: list[_Group] = []
        for seat, (table, hand) in enumerate(zip(tables, hands, strict=True)):
            with _at_seat(seat):
                laid += [self._group(seat, named, cards) for named, cards in groups_of(table)]
                held.append(self._group(seat, None, hand))
        for recipe in RECIPES:
            self._give_moons(
                [group for group in laid if group.planet is recipe.planet], recipe.moons
            )
        for group in (*laid, *held):
            with _at_seat(group.seat):
                group.cards += [self._take_any(kind) for kind in group.kinds]
        read = []
        for seat in range(len(hands)):
            with _at_seat(seat):
                read.append(table_of([(g.named, g.cards) for g in laid if g.seat == seat]))
        return read, [tuple(sorted(hand.cards)) for hand in held]

    def _group(self, seat: int, named: Card | None, cards: Cards) -> _Group:
        group = _Group(seat, named, [], [])
        for name in names_in(cards):
            if isinstance(name, str) and name.strip().lower() in _KINDS:
                group.kinds.append(name.strip().lower())
            else:
                group.cards.append(self._take(card(name)))
        return group

    def _give_moons(self, suites: list[_Group], moons: tuple[Card, ...]) -> None:
        """Share one planet's moons between its suites, none of which may have a moon twice."""
        if not suites or len(suites) > len({suite.seat for suite in suites}):
            return  # Two on one table are refused later.
        ways = []
        for suite in suites:
            lacking, wanted = (
                [moon for moon in moons if moon not in suite.cards],
                suite.kinds.count(_MOON),
            )
            with _at_seat(suite.seat):
                if wanted > len(lacking):
                    raise SetupError(_too_many_moons(suite, len(moons)), code="suite_too_long")
            ways.append(list(combinations(lacking, wanted)))
        shares = list(product(*ways))
        fitting = (each for each in shares if Counter(sum(each, ())) <= self._left)
        # If none fits, taking the first says which card there are too few of.
        for suite, share in zip(suites, next(fitting, shares[0]), strict=True):
            with _at_seat(suite.seat):
                suite.cards += map(self._take, share)
            suite.kinds = [kind for kind in suite.kinds if kind != _MOON]

    def _take(self, face: Card) -> Card:
        if not self._left[face]:
            message = plural(
                "There are too many of {card}: the deck has {count} copy.",
                "There are too many of {card}: the deck has {count} copies.",
            )
            count = copies_of(face, self._rules)
            raise SetupError(message.given(card=face, count=count), code="too_many_copies")
        self._left[face] -= 1
        return face

    def _take_any(self, kind: str) -> Card:
        for face in _KINDS[kind]:
            if self._left[face]:
                return self._take(face)
        count = sum(copies_of(face, self._rules) for face in _KINDS[kind])
        message = phrase("There are too many of {card:quoted}: the deck has {count}.")
        raise SetupError(message.given(card=kind, count=count), code="too_many_copies")


def _too_many_moons(suite: _Group, needs: int) -> Phrase:
    words = plural(
        "{planet} needs {needs} moon, and this suite has more.",
        "{planet} needs {needs} moons, and this suite has more.",
        "needs",
    )
    return words.given(planet=suite.planet, needs=needs)


# Keeping score for a game that is played with the box.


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
        with _at_seat(seat):
            _check_table(table, match, seat)
    full = [seat for seat, table in enumerate(laid) if is_full(to_places(table, rules))]
    if len(full) > 1:
        message = phrase("Only one player can go out, and {seats:player} have full tables.")
        raise SetupError(message.given(seats=tuple(full)), code="several_went_out")
    return round_result(match, laid, held, next(iter(full), None))


def standings(
    results: Sequence[RoundResult],
    *,
    rules: Rules = Rules(),  # noqa: B008 (immutable)
    resigned: Sequence[int] = (),
) -> Standings:
    """The scores, the Tours and any outcome after `results`. With no results, there are no seats.

    The `resigned` seats cannot win, and if they leave one side, it has won.

    >>> first = score_round([["venus"], ["earth moon"]], ["", ""])
    >>> standings([first], rules=Rules(planets_to_win=1)).outcome.winners
    (1,)
    """
    rules, sheet = exact_rules(rules, Rules, "planetaire"), _results(results)
    if not sheet:
        return Standings(scores=(), tours=(), outcome=None)
    match = _match_after(sheet, PLAYERS.check(len(sheet[0].points), "The number of seats"), rules)
    seats = [check_seat(seat, match.players) for seat in listed(resigned, "resigned")]
    match = with_resigned(match, seats)
    outcome = outcome_of_resigning(match) or outcome_of_round(match)
    return Standings(scores=match.scores, tours=match.tours, outcome=outcome)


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
