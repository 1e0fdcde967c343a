"""Step 3 of a turn: discarding, and what the action cards do."""

from boardrules.core.values import put
from boardrules.planetaire._model.cards import LOSE_MOON, REVERSE, Card
from boardrules.planetaire._model.moves import Discard, Pass
from boardrules.planetaire._model.piles import ALONE, in_order
from boardrules.planetaire._model.places import settled
from boardrules.planetaire._model.state import Draft, State
from boardrules.planetaire._rules.draw import check_moon
from boardrules.planetaire._rules.hands import play_from_hand
from boardrules.planetaire._rules.refusals import refuse
from boardrules.planetaire._rules.rounds import begin_turn, end_round


def discard(state: State, move: Discard, seat: int) -> State:
    cards = ALONE[move.card.index]
    if move.moon:
        if move.card is not LOSE_MOON:
            raise refuse("only_lose_moon_takes_moon", card=move.card.id)
        check_moon(move.moon)
        cards += ALONE[move.moon.index]
    game = Draft(state)
    play_from_hand(game, seat, cards)
    game.discards += cards
    return _end_turn(game, seat, move.moon or move.card)


def pass_(state: State, move: Pass, seat: int) -> State:
    if state.hands[seat]:
        raise refuse("hand_not_empty")
    return _end_turn(Draft(state), seat, None)


def _end_turn(game: Draft, seat: int, on_top: Card | None) -> State:
    match, table = game.match, game.tables[seat]
    if (at_rest := settled(table)) is not table:
        game.tables = put(game.tables, seat, at_rest)
    game.turn += 1
    if game.turn == match.rules.max_turns:
        end_round(game, went_out=None)
    elif on_top is REVERSE:
        game.direction = -1 if game.direction == 1 else 1
        begin_turn(game, seat)
    elif match.players == 1:
        game.phantom = in_order(game.phantom + game.stock[:1])
        game.stock = game.stock[1:]
        begin_turn(game, seat)
    else:
        begin_turn(game, (seat + game.direction) % match.players, on_top is LOSE_MOON)
    return game.finish()
