"""Step 1 of a round: the leader picks one of the two categories on the top card."""

from boardrules.rakieta._model.state import WRITE, State
from boardrules.rakieta._moves import Choose


def choose(state: State, move: Choose, seat: int) -> State:
    """The card is used up, and everyone who is present begins to write."""
    card, later_cards = state._cards[0], state._cards[1:]
    category = card.categories[move.number - 1]
    return State(state._match, WRITE, state._match.present, later_cards, category, state._sheets)
