"""The two house moves from which tests make their variants."""

from boardrules.planetaire import Spot, Transfer


def own(view):
    return Spot("hand", view.seat)


def take_pile(view, card):
    if view.phase == "draw" and card is None and len(view.discards) > 1:
        return [Transfer(each, Spot("discards"), own(view)) for each in view.discards]
    return None


def give(view, card):
    if view.phase == "play" and card is not None:
        return [Transfer(card, own(view), Spot("hand", (view.seat + 1) % view.players))]
    return None
