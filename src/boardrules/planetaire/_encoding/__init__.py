"""Moves as indexes and views as numbers."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import Final

from boardrules.core.encoding import Encoder
from boardrules.planetaire._encoding.views import Features
from boardrules.planetaire._model.cards import (
    CARDS,
    LOSE_MOON,
    MOON_WILDS,
    PLANET_X,
    SUITES,
    Kind,
    of_kind,
)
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
from boardrules.planetaire._model.options import Rules
from boardrules.planetaire._model.suites import replacements
from boardrules.planetaire._seen.view import View

# What is put down stays for the turn, so a turn has at most a forfeit, a draw and a discard,
# 8 wilds replaced, 2 suites, 4 wilds taken and 4 cards laid.
_LONGEST_TURN = 21


def _encoder(players: int, rules: Rules | None = None) -> Encoder[Move, View]:
    first = View.game.observe(View.game.new_game(players, seed=0, rules=rules), None)
    features = Features(first)
    return Encoder.from_moves(
        _actions(),
        features=features.lengths,
        encode_view=features.of,
        longest_game=first.rules.max_rounds * (first.rules.max_turns * _LONGEST_TURN + 1),
    )


@lru_cache(maxsize=1)
def _actions() -> tuple[Move, ...]:
    return tuple(dict.fromkeys(_every_move()))


def _every_move() -> Iterator[Move]:
    """Each move that can ever be legal, some twice. Trained agents depend on the order."""
    moons = of_kind(Kind.MOON, Kind.MOON_WILD)
    yield from (Draw(), DrawDiscard(), Pass(), Deal())
    yield from map(Discard, CARDS)
    yield from (Discard(LOSE_MOON, moon) for moon in moons)
    yield from map(Forfeit, moons)
    yield from (Lay(card) for card in CARDS if card.row)
    yield from map(Take, MOON_WILDS)
    for planet, needed in SUITES.items():
        assert planet.zone
        for wild in (PLANET_X, *(MOON_WILDS if needed else ())):
            yield from (Replace(planet.zone, wild, card) for card in replacements(planet, (), wild))
    wilds = [wild for wild in MOON_WILDS for _ in range(wild.copies)]
    for planet, needed in SUITES.items():
        fillings = dict.fromkeys(combinations([*needed, *wilds], len(needed)))
        for lead in (planet, PLANET_X):
            yield from (LaySuite(planet, (lead, *filling)) for filling in fillings)


ENCODER: Final = _encoder
