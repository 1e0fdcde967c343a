"""Step 3 of a turn: discarding, and what the action cards do."""

from boardrules.core.values import put
from boardrules.planetaire._cards import LOSE_MOON, REVERSE, Card
from boardrules.planetaire._model.piles import ALONE, in_order
from boardrules.planetaire._moves import Discard, Pass
from boardrules.planetaire._refusals import refuse
from boardrules.planetaire._rules.draw import check_moon
from boardrules.planetaire._rules.ending import end_round
from boardrules.planetaire._rules.hands import play_from_hand
from boardrules.planetaire._rules.turns import begin_turn
from boardrules.planetaire._state import Draft, State
from boardrules.planetaire._table import settled


def discard(state: State, move: Discard, seat: int) -> State:
    cards = ALONE[move.card.index]
    if move.moon:
        if move.card is not LOSE_MOON:
            raise refuse("only_lose_moon_takes_moon", card=move.card, lose_moon=LOSE_MOON)
        check_moon(move.moon)
        cards += ALONE[move.moon.index]
    draft = Draft(state)
    play_from_hand(draft, seat, cards)
    draft._discards += cards
    return _end_turn(draft, seat, move.moon or move.card)


def pass_(state: State, move: Pass, seat: int) -> State:
    if state._hands[seat]:
        raise refuse("hand_not_empty")
    return _end_turn(Draft(state), seat, None)


def _end_turn(draft: Draft, seat: int, on_top: Card | None) -> State:
    match, table = draft._match, draft._tables[seat]
    if match.rules.steal_wilds:
        draft._tables = tuple(map(settled, draft._tables))
    elif (at_rest := settled(table)) is not table:
        draft._tables = put(draft._tables, seat, at_rest)
    draft._turn += 1
    if draft._turn == match.rules.max_turns:
        end_round(draft, went_out=None)
    elif on_top is REVERSE:
        draft._direction = -1 if draft._direction == 1 else 1
        begin_turn(draft, seat)
    elif match.players == 1:
        draft._phantom = in_order(draft._phantom + draft._stock[:1])
        draft._stock = draft._stock[1:]
        begin_turn(draft, seat)
    else:
        begin_turn(draft, (seat + draft._direction) % match.players, on_top is LOSE_MOON)
    return draft.finish()
