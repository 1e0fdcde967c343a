"""Reads move text."""

from boardrules.core.wording.refusals import not_a_move
from boardrules.planetaire._model.moves import (
    Deal,
    Discard,
    Draw,
    DrawDiscard,
    Forfeit,
    Lay,
    LaySuite,
    Move,
    Pass,
    Replace,
    Take,
)

_FORMS = {
    "draw": '"draw" or "draw discard"',
    "lay": '"lay ceres"',
    "suite": '"suite mars: mars phobos deimos"',
    "replace": '"replace outer wild-dactyl with io"',
    "take": '"take wild-chiron"',
    "discard": '"discard io" or "discard lose-moon with io"',
    "forfeit": '"forfeit io"',
    "pass": '"pass"',
    "deal": '"deal"',
}


def parse_move(text: str) -> Move:
    words = text.lower().replace(":", " : ").split()
    match words:
        case ["draw"]:
            return Draw()
        case ["draw", "discard"]:
            return DrawDiscard()
        case ["lay", card]:
            return Lay(card)
        case ["suite", planet, ":", *cards]:
            return LaySuite(planet, cards)
        case ["replace", zone, wild, "with", card]:
            return Replace(zone, wild, card)
        case ["take", card]:
            return Take(card)
        case ["discard", card]:
            return Discard(card)
        case ["discard", card, "with", moon]:
            return Discard(card, moon)
        case ["forfeit", card]:
            return Forfeit(card)
        case ["pass"]:
            return Pass()
        case ["deal"]:
            return Deal()
    raise not_a_move(text, words[0] if words else "", _FORMS)
