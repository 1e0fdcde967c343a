"""A round, step by step: choose, write, confront."""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from boardrules.core.errors import IllegalMove
from boardrules.core.shuffle import shuffled
from boardrules.core.values import put
from boardrules.rakieta._model.answers import LONGEST_ANSWER, is_one_line, is_unicode
from boardrules.rakieta._model.cards import Card
from boardrules.rakieta._model.match import Match, after_round, new_match
from boardrules.rakieta._model.moves import Choose, Confront, Done, Move, Write
from boardrules.rakieta._model.options import Rules, deck_of
from boardrules.rakieta._model.sheets import BLANK_SHEET, FIELDS
from boardrules.rakieta._model.state import CHOOSE, CONFRONT, OVER, WRITE, Phase, State
from boardrules.rakieta._rules.refusals import refuse
from boardrules.rakieta._rules.scoring import scored


def first_state(players: int, seed: int, rules: Rules) -> State:
    # The whole deck is shuffled, so that a round's card does not depend on the number of rounds.
    cards = shuffled(deck_of(rules), seed, "cards")[: rules.rounds]
    return _begin_round(new_match(rules, players), tuple(cards))


def _begin_round(match: Match, cards: tuple[Card, ...]) -> State:
    phase, to_move = (CHOOSE, (match.leader,)) if cards else (OVER, ())
    return State(match, phase, to_move, cards, None, (BLANK_SHEET,) * match.players)


def _choose(state: State, move: Choose, seat: int) -> State:
    return evolve(
        state,
        phase=WRITE,
        to_move=tuple(range(state._match.players)),
        cards=state._cards[1:],
        category=state._cards[0].categories[move.number - 1],
    )


def _write(state: State, move: Write, seat: int) -> State:
    answer = move.text
    if len(answer) > LONGEST_ANSWER:
        raise refuse("answer_too_long", length=len(answer), limit=LONGEST_ANSWER)
    if not is_one_line(answer):
        raise refuse("answer_not_one_line")
    if not is_unicode(answer):
        raise refuse("answer_broken")
    sheet: Any = put(state._sheets[seat], FIELDS.index(move.field), answer)
    sheets = put(state._sheets, seat, sheet)
    return State(state._match, WRITE, state._to_move, state._cards, state._category, sheets)


def _hand_in(state: State, move: Done, seat: int) -> State:
    place = state._to_move.index(seat)
    if writing := state._to_move[:place] + state._to_move[place + 1 :]:
        return evolve(state, to_move=writing)
    return evolve(state, phase=CONFRONT, to_move=(state._match.leader,))


def _confront(state: State, verdict: Confront, seat: int) -> State:
    assert state._category
    result = scored(state._category.name, state._sheets, verdict, leader=seat)
    return _begin_round(after_round(state._match, result), state._cards)


_RULES: dict[type, tuple[Phase, Callable[[State, Any, int], State]]] = {
    Choose: (CHOOSE, _choose),
    Write: (WRITE, _write),
    Done: (WRITE, _hand_in),
    Confront: (CONFRONT, _confront),
}

_EXPECTED = {
    CHOOSE: "the leader must first choose a category",
    WRITE: "the players are writing, until everyone is done",
    CONFRONT: "the sheets are in, and the leader must confront them",
}


def wrong_phase(phase: Phase) -> IllegalMove:
    return refuse("wrong_phase", phase=phase.value, expected=_EXPECTED[phase])


def apply_move(state: State, move: Move, seat: int) -> State:
    phase, rule = _RULES[type(move)]
    if state._phase is not phase:
        raise wrong_phase(state._phase)
    return rule(state, move, seat)
