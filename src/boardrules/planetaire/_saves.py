"""The saved shape of a state, and what makes one valid."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Annotated

from attrs import evolve, field, fields, frozen

from boardrules.core.annotations import Count, Seed
from boardrules.core.errors import DataError, IllegalMove, SetupError, require, require_one_each
from boardrules.core.events import Outcome
from boardrules.core.phrases import counted
from boardrules.core.variants import EXTRA_POINTS, Variant
from ._cards import CARDS, MOON_WILDS, PLANETS, Card, Row, Zone
from ._events import Dealt
from ._moves import suite_order
from ._options import PLAYERS, REMOVED_IN_SOLITAIRE, TEAM_PLAYERS, Rules, check_players, row_size
from ._rules import check_suite, due_before
from ._scoring import (
    STOCK_EXHAUSTED,
    after_round,
    outcome_of_resigning,
    round_result,
    totals,
    with_extra_points,
    with_resigned,
    worth,
)
from ._state import (
    DEAL,
    DRAW,
    FORFEIT,
    OVER,
    PLAY,
    Direction,
    Match,
    Phase,
    Reason,
    RoundResult,
    ScoreLine,
    State,
    new_match,
    next_round,
)
from ._table import (
    NO_CARDS,
    Pile,
    Places,
    Suite,
    Table,
    cards_in,
    deck_of,
    holds,
    in_order,
    is_full,
    moons_in,
    pile,
    settled,
    sorted_pile,
    to_places,
    to_table,
)
from ._views import View

# All that lasts between rounds is rebuilt from the score sheet. No hook is asked: what a variant
# gave a finished round, and an ending that it declared, stand as they were saved.


MOST_CARRIED_POINTS = 10**9
_SUITES = (Reason.NEW_SUITE, Reason.RETRO_TOUR, Reason.PARTNER_SCORED)
_GIVEN = (Reason.CARRIED_OVER, Reason.VARIANT)
"""The lines whose points do not come from their cards."""


def _rebuild(
    start: Match, sheet: Sequence[RoundResult], phase: Phase, is_scored: bool, said: Outcome | None
) -> tuple[Match, Match]:
    """The match as its latest round was played, and as it is now.

    `is_scored` tells whether the round on the tables has ended, and `said` is the saved outcome.
    """
    before, match = play_through(start, sheet, _check_points)
    resigned = start.resigned
    are_seats = set(match.resigned) <= set(resigned) <= set(range(match.players))
    is_in_order = are_seats and with_resigned(match, resigned).resigned == resigned
    require(is_in_order, "resigned", "Expected each resigned seat and its partner, ascending.")
    if outcome := match.outcome or _ended_by_variant(match, said):
        require(phase is OVER, "phase", "The score sheet shows that the game is over.")
        require(resigned == match.resigned, "resigned", "No one resigns once the game is over.")
        return before, evolve(match, outcome=outcome)
    match = evolve(match, resigned=resigned)
    outcome = outcome_of_resigning(match)
    require(phase is OVER or not outcome, "resigned", "This would have ended the game.")
    if phase is DEAL or (outcome and is_scored):
        require(sheet, "phase", "No round has been scored, so there is none to deal after.")
        return before, evolve(match, outcome=outcome)
    match = next_round(match)
    if phase is OVER:
        problem = "The score sheet shows that the game is not over."
        require(outcome or match.players == 1, "phase", problem)
        return match, evolve(match, outcome=outcome or STOCK_EXHAUSTED)
    return match, match


def _ended_by_variant(match: Match, said: Outcome | None) -> Outcome | None:
    if not said or said.reason != "variant" or not match.scoresheet:
        return None
    winners = tuple(seat for seat in match.playing if seat in said.winners)
    return Outcome(winners=winners, reason="variant", capped=False)


def play_through(
    match: Match, sheet: Sequence[RoundResult], also_check: Callable[[Match, RoundResult], object]
) -> tuple[Match, Match]:
    """The match before the last round of `sheet`, and after it."""
    before = match = evolve(match, resigned=())
    for index, result in enumerate(sheet):
        # Carrying the earlier results through each round would take quadratic time.
        before = evolve(match, round=index, scoresheet=(), resigned=_without_lines(result))
        try:
            require(not match.outcome, "", "The game had ended before this round.")
            _check_follows(before, result)
            is_played_on = {*match.resigned} <= {*before.resigned}
            require(is_played_on and not outcome_of_resigning(before), "lines", "A seat has none.")
            also_check(before, result)
        except DataError as error:
            raise error.within(f"scoresheet[{index}]") from None
        match = after_round(before, result)
    return before, evolve(match, scoresheet=sheet)


def _without_lines(result: RoundResult) -> tuple[int, ...]:
    """The seats that had resigned when the round was scored. Any other has a line for its hand."""
    if any(line.reason is Reason.CARRIED_OVER for line in result.lines):
        return ()
    scored = {line.seat for line in result.lines if line.reason in (Reason.SET, Reason.WENT_OUT)}
    return tuple(seat for seat in range(len(result.points)) if seat not in scored)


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
    """`result` is scored by the match's own rules and deck."""
    for index, line in enumerate(result.lines):
        if line.reason not in _GIVEN:
            due = worth(match, line.reason, line.cards)
            require(line.points == due, f"lines[{index}].points", f"These cards score {due}.")
    check_totals(match, result)
    played = [line for line in result.lines if line.reason not in _GIVEN]
    shown = pile(card for line in played for card in line.cards)
    fit = holds(deck_of(match.rules), shown)
    require(fit, "lines", "These show more copies of a card than there are.")
    extra = [0] * match.players
    for line in result.lines:
        if played and line.reason is Reason.VARIANT and line.seat not in match.resigned:
            extra[line.seat] = max(EXTRA_POINTS.low, min(line.points, EXTRA_POINTS.high))
    expected = with_extra_points(match, _without_extra_points(match, result), extra)
    require(result == expected, "lines", "These are not extra points that a variant can give.")


def _without_extra_points(match: Match, result: RoundResult) -> RoundResult:
    lines = tuple(line for line in result.lines if line.reason is not Reason.VARIANT)
    return evolve(result, points=totals(match, lines), lines=lines)


def check_totals(match: Match, result: RoundResult) -> None:
    add_up = result.points == totals(match, result.lines)
    require(add_up, "points", "The lines do not add up to it.")


# What is true of every state. A fault is a DataError with the field's name in a save.


def check_state(state: State) -> None:
    match = state._match
    tables = [to_table(places) for places in state._tables]
    _check_seating(match.players, match.rules, state._to_move, tables)
    require_one_each(match.players, hands=state._hands, known=state._known, debts=state._debts)
    _check_cards(state)
    round_ended = state._phase in (DEAL, OVER)
    is_scored = _is_scored(state._tables, state._turn, match.rules)
    phase = state._phase if round_ended else PLAY
    as_played = _checked_match(match, phase, is_scored, is_standard=not state.variant.name)
    require(not {*state._to_move} & {*match.resigned}, "to_move", "This seat has resigned.")
    _check_solitaire(state, tables)
    _check_what_is_fresh(state)
    may_owe = match.rules.moon_debt and match.players > 1 and not round_ended
    require(may_owe or not any(state._debts), "debts", "No moons can be owed in this game now.")
    require(sum(state._debts) <= match.rules.max_turns, "debts", "No round demands so many moons.")
    may_have_forfeited = (
        state._phase is DRAW and match.players > 1 and moons_in(state._discards[-1:])
    )
    require(may_have_forfeited or not state._just_forfeited, "just_forfeited", "No one just did.")
    if round_ended:
        _check_ended_round(state, tables, as_played)
    else:
        _check_turn(state)


def check_view(view: View) -> None:
    _check_seating(view.players, view.rules, view.to_move, view.tables)
    require(view.seat is None or view.seat < view.players, "seat", "There is no such seat.")
    require_one_each(view.players, hand_sizes=view.hand_sizes, known=view.known, debts=view.debts)
    piles = (view.hand, view.discards, view.reshuffled, view.in_play, *view.known)
    most = len(deck_of(view.rules))
    require(max(map(len, piles)) <= most, "", f"No pile has more than {most} cards.")
    for name, unordered in (("reshuffled", [view.reshuffled]), ("known", view.known)):
        require(all(pile(p) == sorted_pile(p) for p in unordered), name, "These are not sorted.")


def _check_seating(
    players: int, rules: Rules, to_move: Sequence[int], tables: Sequence[Table]
) -> None:
    """What must hold before a state can even be put together."""
    require(players == TEAM_PLAYERS or not rules.teams, "rules.teams", "Teams need four players.")
    try:
        check_players(players, rules)
    except SetupError as error:
        raise DataError(str(error), "rules.copies") from None
    require(all(seat < players for seat in to_move), "to_move", "There is no such seat.")
    require(len(to_move) <= 1, "to_move", "One seat moves at a time.")
    require_one_each(players, tables=tables)
    for seat, table in enumerate(tables):
        _check_zone(Zone.INNER, table.inner, f"tables[{seat}].inner")
        _check_zone(Zone.OUTER, table.outer, f"tables[{seat}].outer")
        for row, cards in zip(Row, (table.asteroids, table.comets), strict=True):
            size = row_size(row, rules)
            fits = len(cards) <= size and all(card.row is row for card in cards)
            require(fits, f"tables[{seat}].{row}", f"This row holds at most {size} {row}.")
        _check_fresh_wilds(table.fresh, table.asteroids + table.comets, f"tables[{seat}].fresh")


def _check_zone(zone: Zone, suite: Suite | None, path: str) -> None:
    if suite is None:
        return
    try:
        require(check_suite(suite.planet, suite.cards) is zone, path, "This is the wrong zone.")
    except IllegalMove as refusal:
        raise DataError(str(refusal), path) from None
    if sorted_pile(suite.fresh) != sorted_pile(suite.cards):
        _check_fresh_wilds(suite.fresh, suite.cards, f"{path}.fresh")


def _check_fresh_wilds(fresh: Sequence[Card], among: Sequence[Card], path: str) -> None:
    are_wilds = all(card in MOON_WILDS for card in fresh)
    require(are_wilds and holds(pile(among), pile(fresh)), path, "These are not wilds lying here.")


def _check_what_is_fresh(state: State) -> None:
    """Only the player who is laying has put cards down, and elsewhere only wilds into suites."""
    for seat, places in enumerate(state._tables):
        inner, outer, asteroids, comets = places
        only_replaced = inner.is_open and outer.is_open and not asteroids.fresh + comets.fresh
        may_be_fresh = state._phase is PLAY and (
            seat in state._to_move or (state._match.rules.steal_wilds and only_replaced)
        )
        require(
            may_be_fresh or settled(places) is places, f"tables[{seat}]", "Nothing here is fresh."
        )


def _check_cards(state: State) -> None:
    laid = [place.cards for table in state._tables for place in table]
    elsewhere = (state._stock, state._discards, state._phantom, state._match.removed)
    cards = b"".join([*state._hands, *laid, *elsewhere])
    deck = deck_of(state._match.rules)
    if in_order(cards) != deck:
        raise _miscounted(state, cards, deck)
    for seat, hand in enumerate(state._hands):
        require(holds(hand, state._known[seat]), f"known[{seat}]", "These are not all in the hand.")
    require(holds(deck, state._reshuffled), "reshuffled", "The deck has fewer of these.")
    is_from_reshuffle = not state._reshuffled or holds(state._reshuffled, state._stock)
    require(is_from_reshuffle, "stock", "After a reshuffle, the stock comes from its cards.")


def _miscounted(state: State, cards: Pile, deck: Pile) -> DataError:
    card = next(card for card in CARDS if cards.count(card.index) != deck.count(card.index))
    holders = [f"hands[{seat}]" for seat, hand in enumerate(state._hands) if card.index in hand]
    holders += ["discards"] if card.index in state._discards else []
    found = counted(cards.count(card.index), "time")
    return DataError(
        f"The card {card} is in the game {found}, and the deck has {deck.count(card.index)}.",
        next(iter(holders), "stock"),
    )


@lru_cache(maxsize=16)  # a match lasts a round, and its sheet can be long
def _checked_match(match: Match, phase: Phase, is_scored: bool, *, is_standard: bool) -> Match:
    """The match as its latest round was played, if all else in it follows from its sheet."""
    start = new_match(match.rules, match.players, match.seed, match.removed)
    start = evolve(start, resigned=match.resigned)
    as_played, now = _rebuild(start, match.scoresheet, phase, is_scored, match.outcome)
    for name in (each.name.removeprefix("_") for each in fields(Match)):
        agrees = getattr(now, name) == getattr(match, name)
        require(agrees, name, "This does not agree with the score sheet.")
    if is_standard:
        problem = "The standard game has no house rule to give this."
        require(not match.outcome or match.outcome.reason != "variant", "outcome", problem)
        for index, result in enumerate(match.scoresheet):
            has_extra = any(line.reason is Reason.VARIANT for line in result.lines)
            require(not has_extra, f"scoresheet[{index}].lines", problem)
    return as_played


def _is_scored(tables: Sequence[Places], turn: int, rules: Rules) -> bool:
    return turn == rules.max_turns or any(map(is_full, tables))


def _check_solitaire(state: State, tables: Sequence[Table]) -> None:
    match = state._match
    if match.players > 1:
        require(not match.removed, "removed", "Only solitaire removes cards.")
        require(not state._phantom, "phantom", "Only solitaire has a Phantom.")
        return
    require(len(match.removed) == REMOVED_IN_SOLITAIRE, "removed", "Solitaire removes nine cards.")
    are_apart = holds(deck_of(match.rules), match.removed + match.in_play)
    require(are_apart, "removed", "One of these was in play.")
    require(not state._reshuffled, "reshuffled", "Solitaire never reshuffles.")
    require(
        state._stock or state._phase is not DRAW, "stock", "No turn begins with an empty stock."
    )
    require(state._phase is not FORFEIT, "phase", "No one forfeits in solitaire.")
    in_turn = not any(due_before(suite.planet, match.tours[0]) for suite in tables[0].suites)
    require(in_turn, "tables[0]", "Solitaire tours the planets outward from the Sun.")


def _check_turn(state: State) -> None:
    rules = state._match.rules
    require(state._to_move, "to_move", "Someone must be to move.")
    require(state._turn < rules.max_turns, "turn", "The round would have ended at max_turns.")
    require(not any(map(is_full, state._tables)), "tables", "A full table would have gone out.")
    (seat,) = state._to_move
    hand, path = state._hands[seat], f"hands[{seat}]"
    if state._phase is FORFEIT:
        require(moons_in(hand), path, "A player who must forfeit holds a moon.")
        require(state._debts[seat] or not rules.moon_debt, "debts", "The moon is owed until paid.")
    if state._phase is DRAW:
        require(len(hand) < rules.hand_size, path, "A player with a full hand does not draw.")
        must_pay = state._debts[seat] and moons_in(hand) and not state._just_forfeited
        require(not must_pay, path, "A player who owes a moon and holds one forfeits it first.")


def _check_ended_round(state: State, tables: Sequence[Table], as_played: Match) -> None:
    match = state._match
    dealer = (match.opener,) if state._phase is DEAL else ()
    require(state._to_move == dealer, "to_move", "After a round, only the next dealer may move.")
    require(state._known == state._hands, "known", "After a round, all hands are open.")
    full = [seat for seat, places in enumerate(state._tables) if is_full(places)]
    capped = state._turn == match.rules.max_turns
    require(state._turn <= match.rules.max_turns, "turn", "No round passes max_turns.")
    if match.outcome == STOCK_EXHAUSTED:
        require(not (state._stock or full or capped), "phase", "This solitaire is not lost.")
        return
    if match.round == len(match.scoresheet):  # A resignation broke the round off.
        return
    require(len(full) == (not capped), "tables", "A round ends by one going out, or at max_turns.")
    hands = [cards_in(hand) for hand in state._hands]
    scored = round_result(as_played, tables, hands, next(iter(full), None))
    written = _without_extra_points(match, match.scoresheet[-1])
    require(scored == written, "scoresheet", "Its last round is not the one shown.")


# A state as it is saved, with its cards by name.


@frozen(kw_only=True)
class SavedState:
    """A game of Planetaire, with all its secrets."""

    players: Annotated[int, PLAYERS]
    rules: Rules = field(factory=Rules)
    seed: Seed
    phase: Phase
    to_move: tuple[Count, ...]
    turn: Count
    direction: Direction
    hands: tuple[tuple[Card, ...], ...]
    known: tuple[tuple[Card, ...], ...]
    tables: tuple[Table, ...]
    stock: tuple[Card, ...]
    discards: tuple[Card, ...]
    reshuffled: tuple[Card, ...]
    debts: tuple[Count, ...]
    just_forfeited: bool
    phantom: tuple[Card, ...]
    removed: tuple[Card, ...]
    scoresheet: tuple[RoundResult, ...]
    resigned: tuple[Count, ...] = ()
    outcome: Outcome | None = None


def save(state: State) -> SavedState:
    match = state._match
    return SavedState(
        players=match.players,
        rules=match.rules,
        seed=match.seed,
        phase=state._phase,
        to_move=state._to_move,
        turn=state._turn,
        direction=state._direction,
        hands=tuple(map(cards_in, state._hands)),
        known=tuple(map(cards_in, state._known)),
        tables=tuple(map(to_table, state._tables)),
        stock=cards_in(state._stock),
        discards=cards_in(state._discards),
        reshuffled=cards_in(state._reshuffled),
        debts=state._debts,
        just_forfeited=state._just_forfeited,
        phantom=cards_in(state._phantom),
        removed=cards_in(match.removed),
        scoresheet=match.scoresheet,
        resigned=match.resigned,
        outcome=match.outcome,
    )


def restore(saved: SavedState) -> State:
    """The state, which has yet to pass `check_state`."""
    _check_seating(saved.players, saved.rules, saved.to_move, saved.tables)
    tables = tuple(to_places(table, saved.rules) for table in saved.tables)
    start = new_match(saved.rules, saved.players, saved.seed, sorted_pile(saved.removed))
    is_scored = _is_scored(tables, saved.turn, saved.rules)
    start = evolve(start, resigned=saved.resigned)
    _, match = _rebuild(start, saved.scoresheet, saved.phase, is_scored, saved.outcome)
    agrees = saved.outcome in (None, match.outcome)
    require(agrees, "outcome", "This does not agree with the score sheet.")
    return State(
        match=match,
        phase=saved.phase,
        to_move=saved.to_move,
        turn=saved.turn,
        direction=saved.direction,
        hands=tuple(map(sorted_pile, saved.hands)),
        known=tuple(map(sorted_pile, saved.known)),
        tables=tables,
        stock=pile(saved.stock),
        discards=pile(saved.discards),
        reshuffled=sorted_pile(saved.reshuffled),
        phantom=sorted_pile(saved.phantom),
        debts=saved.debts,
        just_forfeited=saved.just_forfeited,
    )


def from_format_1(loaded: object, variant: Variant) -> object:
    """Format 1 saved no state's outcome. In 0.1.0 it had no tie-break and no size of a deal."""
    match loaded:
        case SavedState(phase=Phase.OVER, scoresheet=sheet) if sheet and variant.name:
            outcome = _outcome_of_sheet(loaded) or variant.finish(sheet)
            return evolve(loaded, outcome=outcome)
        case View(outcome=Outcome(tie_break=None) as outcome):
            if (due := _outcome_of_sheet(loaded)) and evolve(due, tie_break=None) == outcome:
                return evolve(loaded, outcome=due)
        case Dealt(hands=hands):
            return evolve(loaded, count=next((len(hand) for hand in hands if hand), loaded.count))
    return loaded


def _outcome_of_sheet(game: SavedState | View) -> Outcome | None:
    _check_seating(game.players, game.rules, game.to_move, game.tables)
    start = new_match(game.rules, game.players, 0, NO_CARDS)
    return play_through(start, game.scoresheet, _check_points)[1].outcome
