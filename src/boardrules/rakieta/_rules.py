"""The rulebook, from the first card to the verdict. `_scoring.py` says what the answers pay."""

from collections.abc import Callable, Iterable, Sequence
from operator import add
from typing import Any

from attrs import evolve

from boardrules.core import speech
from boardrules.core.annotations import exact_rules
from boardrules.core.events import Outcome
from boardrules.core.shuffle import shuffled
from boardrules.core.values import Stack, put, quick_maker
from boardrules.core.variants import STANDARD, Variant
from ._cards import Card, fault_in, names_on
from ._decks import deck_of
from ._moves import (
    BLANK_SHEET,
    FIELDS,
    Choose,
    Confront,
    Done,
    Join,
    Leave,
    Move,
    Resign,
    Write,
    spelling_of,
)
from ._options import PLAYERS, Rules
from ._refusals import bad_answer, refuse, wrong_phase
from ._scoring import outcome_after, outcome_of_resigning, scored, with_extra_points
from ._state import CHOOSE, CONFRONT, OVER, WRITE, Match, Phase, State

# Before play: a card is drawn for each round, and each round begins with blank sheets.


def first_state(players: int, seed: int, rules: Rules) -> State:
    match = Match(
        rules=exact_rules(rules, Rules, "rakieta"),
        leader=0,
        absent=(),
        resigned=(),
        scoresheet=(),
        scores=(0,) * players,
        hits=(0,) * players,
        outcome=None,
    )
    cards = draw_cards(deck_of(rules), rules.rounds, seed, rules)
    return _begin_round(match, Stack(cards[::-1]), STANDARD)


def draw_cards(deck: Sequence[Card], count: int, seed: int, rules: Rules) -> tuple[Card, ...]:
    """The top of the shuffled deck, once the cards to avoid have gone to the bottom."""
    if not rules.avoid:
        return tuple(shuffled(deck, seed, "cards", first=count))
    avoided = cards_with(rules.avoid, deck)
    return tuple(sorted(shuffled(deck, seed, "cards"), key=avoided.__contains__)[:count])


def cards_with(names: Iterable[str], deck: Iterable[Card]) -> set[Card]:
    """The cards that carry any of these categories."""
    spellings = set(map(spelling_of, names))
    return {card for card in deck if not spellings.isdisjoint(map(spelling_of, names_on(card)))}


def _begin_round(match: Match, cards: Stack[Card], variant: Variant) -> State:
    sheets = (BLANK_SHEET,) * match.players
    return State(match, CHOOSE, (match.leader,), cards, None, sheets, variant)


# Step 1 of a round: the leader picks one of the two categories on the top card.


def choose(state: State, move: Choose, seat: int) -> State:
    """The card is used up, and everyone who is present begins to write."""
    match, category = state._match, state._cards.top.categories[move.number - 1]
    cards = state._cards.popped()
    return State(match, WRITE, match.present, cards, category, state._sheets, state.variant)


# Step 2 of a round: everyone fills in a sheet, at once and in secret, and hands it in.


_new_state = quick_maker(State)


def write(state: State, move: Write, seat: int) -> State:
    """A field may be set or cleared any number of times."""
    if fault := fault_in(move.text):
        raise bad_answer(fault, move.text)
    sheet: Any = put(state._sheets[seat], FIELDS.index(move.field), move.text)
    sheets = put(state._sheets, seat, sheet)
    return _new_state(
        state._match, WRITE, state._to_move, state._cards, state._category, sheets, state.variant
    )


def hand_in(state: State, move: Done, seat: int) -> State:
    return _stop_writing(state, seat)


def _stop_writing(state: State, seat: int) -> State:
    """The seat's sheet counts as it stands. Once no one is writing, all the sheets are open."""
    place = state._to_move.index(seat)
    writers = state._to_move[:place] + state._to_move[place + 1 :]
    phase, to_move = (WRITE, writers) if writers else (CONFRONT, (state._match.leader,))
    return _new_state(
        state._match, phase, to_move, state._cards, state._category, state._sheets, state.variant
    )


# Step 3 of a round: the leader gives the table's verdict, which scores the round and ends it.


def confront(state: State, verdict: Confront, seat: int) -> State:
    """Unless that ends the game, the next present seat leads a new round."""
    assert state._category
    match, variant = state._match, state.variant
    result = scored(state._category.name, state._sheets, verdict, seat, match.rules)
    result = with_extra_points(result, match, variant)
    scoresheet = match._scoresheet.pushed(result)
    outcome = outcome_after(scoresheet.items, match.rules, match.resigned)
    outcome = outcome or variant.finish(scoresheet.items, match.resigned)
    match = evolve(
        match,
        leader=seat if outcome else match.present_after(seat),
        scoresheet=scoresheet,
        scores=tuple(map(add, match.scores, result.points)),
        hits=tuple(map(add, match.hits, result.hits)),
    )
    return (
        _ended(match, outcome, variant) if outcome else _begin_round(match, state._cards, variant)
    )


def _ended(match: Match, outcome: Outcome, variant: Variant) -> State:
    sheets = (BLANK_SHEET,) * match.players
    return State(evolve(match, outcome=outcome), OVER, (), Stack(), None, sheets, variant)


# Players leave, join and resign at any time, in or out of turn. The rulebook has no such moves.


def leave(state: State, move: Leave, seat: int) -> State:
    """The seat keeps its points and its sheet, and is no longer waited for."""
    match = state._match
    if seat in match.absent:
        raise refuse("already_absent", seat=seat)
    if match.present == (seat,):
        raise refuse("last_player", seat=seat)
    leader = match.present_after(seat) if seat == match.leader else match.leader
    match = evolve(match, leader=leader, absent=tuple(sorted((*match.absent, seat))))
    if state._phase is not WRITE:
        return evolve(state, match=match, to_move=(leader,))
    state = evolve(state, match=match)
    return _stop_writing(state, seat) if seat in state._to_move else state


def join(state: State, move: Join, seat: int) -> State:
    """The seat writes at once if the others are writing, and otherwise when they next do."""
    state = with_seat(state, seat)
    match = state._match
    _check_playing(match, seat)
    if seat not in match.absent:
        raise refuse("already_present", seat=seat)
    match = evolve(match, absent=tuple(other for other in match.absent if other != seat))
    if state._phase is not WRITE:
        return evolve(state, match=match)
    return evolve(state, match=match, to_move=tuple(sorted((*state._to_move, seat))))


def resign(state: State, move: Resign, seat: int) -> State:
    """The seat leaves for good, and cannot win. If only one other has not resigned, it wins."""
    match = state._match
    _check_playing(match, seat)
    resigned = tuple(sorted((*match.resigned, seat)))
    if outcome := outcome_of_resigning(match.players, resigned):
        match = evolve(match, resigned=resigned, absent=tuple(sorted({*match.absent, seat})))
        return _ended(match, outcome, state.variant)
    if seat not in match.absent:
        state = leave(state, Leave(), seat)
    return evolve(state, match=evolve(state._match, resigned=resigned))


def _check_playing(match: Match, seat: int) -> None:
    if seat in match.resigned:
        raise speech.refuse("already_resigned", seat=seat)


def with_seat(state: State, seat: int) -> State:
    """If `seat` is a newcomer's, it is added to the table as an absent seat with no points."""
    match = state._match
    if seat < match.players:
        return state
    if match.players == PLAYERS.high:
        raise refuse("table_full", limit=PLAYERS.high)
    match = evolve(
        match, absent=(*match.absent, seat), scores=(*match.scores, 0), hits=(*match.hits, 0)
    )
    return evolve(state, match=match, sheets=(*state._sheets, BLANK_SHEET))


# Each move has its rule, and the phases in which it may be played.


_ANY_PHASE = (CHOOSE, WRITE, CONFRONT)
_STEPS: dict[type, tuple[tuple[Phase, ...], Callable[[State, Any, int], State]]] = {
    Choose: ((CHOOSE,), choose),
    Write: ((WRITE,), write),
    Done: ((WRITE,), hand_in),
    Confront: ((CONFRONT,), confront),
    Leave: (_ANY_PHASE, leave),
    Join: (_ANY_PHASE, join),
    Resign: (_ANY_PHASE, resign),
}


def apply_standard(state: State, move: Move, seat: int) -> State:
    """The state after `move`, whether or not a variant would forbid it."""
    phases, rule = _STEPS[type(move)]
    if state._phase not in phases:
        raise wrong_phase(state._phase)
    return rule(state, move, seat)
