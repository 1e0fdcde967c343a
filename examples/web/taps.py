"""What the cards that a player has tapped can do in Planetaire.

`planetaire.select` takes cards by name. A page also knows where each lies, which tells a card in
the hand from its twins on the pile and on the tables.
"""

from collections.abc import Sequence

from attrs import evolve

import boardrules as br
from boardrules import planetaire
from boardrules.planetaire import Card, DrawDiscard, Replace, Selection, Take
from .errors import Refusal


def in_hand(view: planetaire.View, cards: Sequence[Card]) -> Selection:
    """A card that could replace one of several wilds waits for the player to tap the wild."""
    selection = planetaire.select(view, cards)
    swaps = [move for move in selection.moves if isinstance(move, Replace)]
    elsewhere = Take | DrawDiscard | Replace
    moves: list[planetaire.Move] = [
        move for move in selection.moves if not isinstance(move, elsewhere)
    ]
    if len(swaps) == 1 and list(cards) == [swaps[0].card]:
        moves.insert(0, swaps[0])
    if cards and selection.moves and not moves and view.phase is planetaire.Phase.DRAW:
        return _only(view, planetaire.Discard(cards[0]))
    return evolve(selection, moves=tuple(moves))


def on_pile(view: planetaire.View) -> Selection:
    return _only(view, DrawDiscard())


def on_table(
    view: planetaire.View, cards: Sequence[Card], laid: Card, seat: int, place: str
) -> Selection:
    """For the card `laid` in that `place` on `seat`'s table, with some `cards` of the hand."""
    owner = None if seat == view.seat else seat
    suite = {"inner": view.tables[seat].inner, "outer": view.tables[seat].outer}.get(place)
    if laid.kind not in (planetaire.Kind.PLANET_WILD, planetaire.Kind.MOON_WILD):
        return _only(view, Take(laid))  # Whoever has it, the reason is that it is no wild.
    if not suite:
        return _only(view, Take(laid, owner), is_possible=not cards)
    if laid not in suite.cards:
        raise Refusal("stale")
    if cards:
        return _only(view, Replace(place, laid, cards[0], owner), is_possible=len(cards) == 1)
    swaps = [Replace(place, laid, card, owner) for card in dict.fromkeys(view.hand)]
    if legal := [swap for swap in swaps if swap in br.legal_moves(view)]:
        addable = tuple(swap.card for swap in legal)
        return Selection(moves=tuple(legal), addable=addable, lacks=(), refusal=None)
    moons = [moon for moon in planetaire.SUITES[suite.planet] if moon not in suite.cards]
    needed = suite.planet if laid.kind is planetaire.Kind.PLANET_WILD else moons[0]
    selection = _only(view, Replace(place, laid, needed, owner))
    if selection.refusal and selection.refusal.code == "not_in_hand":
        return evolve(selection, lacks=(needed,), refusal=None)
    return selection


def _only(view: planetaire.View, move: planetaire.Move, is_possible: bool = True) -> Selection:
    refusal = br.why_illegal(view, move)
    moves = (move,) if is_possible and not refusal else ()
    return Selection(moves=moves, addable=(), lacks=(), refusal=refusal)
