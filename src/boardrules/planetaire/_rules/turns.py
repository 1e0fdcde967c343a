"""How a turn begins."""

from boardrules.core.values import put
from boardrules.planetaire._model.piles import Pile, moons_in
from boardrules.planetaire._options import Rules
from boardrules.planetaire._rules.ending import lose_solitaire
from boardrules.planetaire._state import DRAW, FORFEIT, ONLY, PLAY, Draft, Phase


def begin_turn(draft: Draft, seat: int, moon_demanded: bool = False) -> None:
    match = draft._match
    if match.players == 1 and not draft._stock:
        lose_solitaire(draft)
        return
    draft._to_move = ONLY[seat]
    if moon_demanded and match.rules.moon_debt:
        draft._debts = put(draft._debts, seat, draft._debts[seat] + 1)
    draft._phase = first_phase(draft._hands[seat], moon_demanded or draft._debts[seat], match.rules)


def first_phase(hand: Pile, moons_due: int, rules: Rules) -> Phase:
    """A moon that is due is forfeited first. Then the player draws, unless their hand is full."""
    if moons_due and moons_in(hand):
        return FORFEIT
    return DRAW if len(hand) < rules.hand_size else PLAY
