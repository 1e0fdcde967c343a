"""Step 1 of a turn: forfeiting a moon, and drawing."""

from boardrules.core.shuffle import shuffled
from boardrules.core.values import put
from boardrules.planetaire._cards import CARDS, Card, Kind, of_kind
from boardrules.planetaire._model.piles import ALONE, MOONS, in_order, pile
from boardrules.planetaire._moves import Draw, DrawDiscard, Forfeit
from boardrules.planetaire._refusals import refuse
from boardrules.planetaire._rules.hands import pick_up, play_from_hand
from boardrules.planetaire._rules.turns import first_phase
from boardrules.planetaire._state import DRAW, PLAY, Draft, State

_ACTIONS = pile(of_kind(Kind.ACTION))


def check_moon(card: Card) -> None:
    if card.index not in MOONS:
        raise refuse("not_a_moon", card=card)


def forfeit(state: State, move: Forfeit, seat: int) -> State:
    check_moon(move.card)
    draft, moon = Draft(state), ALONE[move.card.index]
    play_from_hand(draft, seat, moon)
    draft._discards += moon
    if draft._debts[seat]:
        draft._debts = put(draft._debts, seat, draft._debts[seat] - 1)
    draft._phase = first_phase(draft._hands[seat], 0, draft._match.rules)
    draft._just_forfeited = draft._phase is DRAW
    return draft.finish()


def draw(state: State, move: Draw, seat: int) -> State:
    return _fill_hand(Draft(state), seat)


def draw_discard(state: State, move: DrawDiscard, seat: int) -> State:
    if code := discard_barred(state):
        if code in ("discard_draw_off", "no_discard"):
            raise refuse(code)
        raise refuse(code, card=CARDS[state._discards[-1]])
    draft = Draft(state)
    pick_up(draft, seat, draft._discards[-1:])
    draft._discards = draft._discards[:-1]
    return _fill_hand(draft, seat)


def discard_barred(state: State) -> str | None:
    """The code of the rule that bars taking the top discard, if one does."""
    if not state._match.rules.draw_from_discard:
        return "discard_draw_off"
    if not state._discards:
        return "no_discard"
    if state._discards[-1] in _ACTIONS:
        return "discard_is_action"
    return "discard_is_forfeit" if state._just_forfeited else None


def _fill_hand(draft: Draft, seat: int) -> State:
    hand = draft._hands[seat]
    if needed := draft._match.rules.hand_size - len(hand):
        if needed > len(draft._stock) and len(draft._discards) > 1 and draft._match.players > 1:
            _reshuffle(draft)
        draft._hands = put(draft._hands, seat, in_order(hand + draft._stock[:needed]))
        draft._stock = draft._stock[needed:]
    draft._phase = PLAY
    draft._just_forfeited = False
    return draft.finish()


def _reshuffle(draft: Draft) -> None:
    """Put all discards but the top one under the stock, whose last cards are about to be drawn."""
    match = draft._match
    draft._reshuffled = in_order(draft._discards[:-1])
    purpose = f"reshuffle {match.round} {draft._turn}"
    draft._stock += bytes(shuffled(draft._reshuffled, match.seed, purpose))
    draft._discards = draft._discards[-1:]
