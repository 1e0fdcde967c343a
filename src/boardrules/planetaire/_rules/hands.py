"""Cards entering and leaving a hand in front of everyone."""

from boardrules.core.errors import IllegalMove
from boardrules.core.values import put
from boardrules.planetaire._cards import CARDS
from boardrules.planetaire._model.piles import Pile, in_order, without
from boardrules.planetaire._refusals import refuse
from boardrules.planetaire._state import Draft


def play_from_hand(draft: Draft, seat: int, cards: Pile) -> None:
    hand = draft._hands[seat]
    left = without(hand, cards)
    if len(left) + len(cards) != len(hand):
        raise _not_held(hand, cards)
    draft._hands = put(draft._hands, seat, left)
    # Of two copies, onlookers must assume that the one they knew of has gone.
    known = draft._known[seat]
    if known and (still_known := without(known, cards)) != known:
        draft._known = put(draft._known, seat, still_known)


def pick_up(draft: Draft, seat: int, cards: Pile) -> None:
    draft._hands = put(draft._hands, seat, in_order(draft._hands[seat] + cards))
    draft._known = put(draft._known, seat, in_order(draft._known[seat] + cards))


def _not_held(hand: Pile, cards: Pile) -> IllegalMove:
    lacking = without(cards, hand)[0]
    card = CARDS[lacking]
    if held := hand.count(lacking):
        return refuse("too_few_copies", card=card, needed=cards.count(lacking), held=held)
    return refuse("not_in_hand", card=card)
