"""Step 1 of a turn: forfeiting a moon, and drawing."""

from boardrules.core.shuffle import shuffled
from boardrules.core.values import put
from boardrules.planetaire._model.cards import CARDS, Card, Kind, of_kind
from boardrules.planetaire._model.moves import Draw, DrawDiscard, Forfeit
from boardrules.planetaire._model.piles import ALONE, MOONS, in_order, pile
from boardrules.planetaire._model.state import DRAW, PLAY, Draft, State
from boardrules.planetaire._rules.hands import pick_up, play_from_hand
from boardrules.planetaire._rules.refusals import refuse
from boardrules.planetaire._rules.rounds import begin_drawing

_ACTIONS = pile(of_kind(Kind.ACTION))


def check_moon(card: Card) -> None:
    if card.index not in MOONS:
        raise refuse("not_a_moon", card=card.id)


def forfeit(state: State, move: Forfeit, seat: int) -> State:
    check_moon(move.card)
    game, moon = Draft(state), ALONE[move.card.index]
    play_from_hand(game, seat, moon)
    game.discards += moon
    if game.debts[seat]:
        game.debts = put(game.debts, seat, game.debts[seat] - 1)
    begin_drawing(game, seat)
    game.just_forfeited = game.phase is DRAW
    return game.finish()


def draw(state: State, move: Draw, seat: int) -> State:
    return _fill_hand(Draft(state), seat)


def draw_discard(state: State, move: DrawDiscard, seat: int) -> State:
    if code := discard_barred(state):
        if code in ("discard_draw_off", "no_discard"):
            raise refuse(code)
        raise refuse(code, card=CARDS[state.discards[-1]].id)
    game = Draft(state)
    pick_up(game, seat, game.discards[-1:])
    game.discards = game.discards[:-1]
    return _fill_hand(game, seat)


def discard_barred(state: State) -> str | None:
    """The code of the rule that bars taking the top discard, if one does."""
    if not state.match.rules.draw_from_discard:
        return "discard_draw_off"
    if not state.discards:
        return "no_discard"
    if state.discards[-1] in _ACTIONS:
        return "discard_is_action"
    return "discard_is_forfeit" if state.just_forfeited else None


def _fill_hand(game: Draft, seat: int) -> State:
    hand = game.hands[seat]
    if needed := game.match.rules.hand_size - len(hand):
        if needed > len(game.stock) and len(game.discards) > 1 and game.match.players > 1:
            _reshuffle(game)
        game.hands = put(game.hands, seat, in_order(hand + game.stock[:needed]))
        game.stock = game.stock[needed:]
    game.phase = PLAY
    game.just_forfeited = False
    return game.finish()


def _reshuffle(game: Draft) -> None:
    """Put all discards but the top one under the stock, whose last cards are about to be drawn."""
    match = game.match
    game.reshuffled = in_order(game.discards[:-1])
    purpose = f"reshuffle {match.round} {game.turn}"
    game.stock += bytes(shuffled(game.reshuffled, match.seed, purpose))
    game.discards = game.discards[-1:]
