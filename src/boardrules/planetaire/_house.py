"""House moves: asks a variant which are open, and checks the transfers that they would make.

Everything here is decided from the mover's view, so what is legal never depends on a secret.
"""

from collections.abc import Iterator

from attrs import evolve

from boardrules.core.errors import NotationError, SetupError
from boardrules.core.phrases import describe
from boardrules.core.values import as_int
from boardrules.core.variants import with_variant
from ._cards import CARDS, card
from ._moves import HouseMove
from ._refusals import refuse
from ._table import DISCARDS, STOCK, Spot, Transfer
from ._views import View


def every_house_move(name: str) -> tuple[HouseMove, ...]:
    return tuple(HouseMove(name, each) for each in (None, *CARDS))


def open_house_moves(view: View) -> Iterator[HouseMove]:
    asked = _without_house_moves(view)
    for name in view.variant.extra_moves:
        for each in (None, *dict.fromkeys(view.hand)):
            move = HouseMove(name, each)
            if _ask(view, asked, move) is not None:
                yield move


def transfers_of(view: View, move: HouseMove) -> list[Transfer]:
    """What `move` would do, with `None` for a card from the stock. Refuses one that is not open."""
    if move.name not in view.variant.extra_moves:
        raise refuse("no_house_move", name=move.name, names=tuple(view.variant.extra_moves))
    if move.card and move.card not in view.hand:
        raise refuse("not_in_hand", card=move.card)
    transfers = _ask(view, _without_house_moves(view), move)
    if transfers is None:
        raise refuse("no_house_move", name=move.name, names=tuple(view.variant.extra_moves))
    return transfers


def _without_house_moves(view: View) -> View:
    """A house move may ask its view for the legal moves, which must not call it again."""
    return with_variant(view, evolve(view.variant, extra_moves={}))


def _ask(view: View, asked: View, move: HouseMove) -> list[Transfer] | None:
    transfers = view.variant.extra_move(move.name, lambda it: _checked(it, view), asked, move.card)
    if transfers and any(each.target.seat in view.resigned for each in transfers):
        return None
    return transfers


def _checked(given: object, view: View) -> list[Transfer] | None:
    if given is None:
        return None
    if not isinstance(given, list):
        raise SetupError(f"It must return None or a list of transfers, not {describe(given)}.")
    transfers = [_well_formed(each, view) for each in given]
    in_sight = {Spot("hand", view.seat): [*view.hand], DISCARDS: [*view.discards]}
    has_drawn = False
    for each in transfers:
        if each.source == STOCK:
            has_drawn = True
            continue
        if each.source == DISCARDS and has_drawn:
            raise SetupError("Transfers from the discards come before any from the stock.")
        if each.card not in in_sight[each.source]:
            raise SetupError(f"There is no {each.card} to take from the {each.source.area}.")
        in_sight[each.source].remove(each.card)
        in_sight.setdefault(each.target, []).append(each.card)
    return transfers


def _well_formed(given: object, view: View) -> Transfer:
    if not isinstance(given, Transfer):
        raise SetupError(f"Its list must hold transfers, not {describe(given)}.")
    source, target = _spot(given.source), _spot(given.target)
    if source not in (Spot("hand", view.seat), DISCARDS, STOCK):
        raise SetupError(f"A source is the mover's hand, the discards or the stock, not {source}.")
    if target != DISCARDS and (target.area != "hand" or target.seat not in range(view.players)):
        raise SetupError(f"A target is the discards or a seat's hand, not {target}.")
    if (given.card is None) != (source == STOCK):
        raise SetupError("A transfer from the stock has None for its card, and no other does.")
    try:
        return Transfer(None if given.card is None else card(given.card), source, target)
    except NotationError as error:
        raise SetupError(str(error)) from None


def _spot(given: object) -> Spot:
    if not isinstance(given, Spot) or (given.seat is not None and as_int(given.seat) is None):
        raise SetupError(f"A transfer goes from a Spot to a Spot, and {given!r:.60} is not one.")
    return Spot(given.area, as_int(given.seat))
