"""Which suites a seat is after. The reasoning and the weights are the greedy bot's."""

from math import hypot
from typing import Annotated, Final

from boardrules.kernel.compiling import compiled
from boardrules.kernel.game import Game, planets_in_order, side_of
from boardrules.planetaire._batch.model.cards import (
    AREA_OF,
    BELONGS_IN,
    INNER,
    OUTER,
    PLANET_COUNT,
    PLANETS,
)
from boardrules.planetaire._batch.tools.bits import each, has
from boardrules.planetaire._batch.tools.records import Array, constant_rows, on_stack, record

_EFFORT = (0.35, 0.35, 0.85, 1.2, 1.0, 1.0, 1.0, 1.0, 0.55)
"""Roughly the rounds that each planet costs, outward from the Sun."""
_LAST_IN_ZONE = (0.85, 0.5)
"""A zone's last planet costs more, since no other will do."""
_ANY_SUITE: Final = (0.1, 0.05)
"""What filling a zone is worth even with a Retro-Tour, where the best new planet is worth 1."""
_ANY_SUITE_IN_A_HURRY: Final = 3.0
_LEAST_GAIN: Final = 0.02
_PATIENCE: Final = 30
"""After this many turns for each player, any way of ending the round will do."""
_LOW_STOCK: Final = 20


def _rounds_needed(tour: int) -> float:
    """The two zones advance together, so the slower one counts most."""
    efforts = [0.0, 0.0]
    for planet in range(PLANET_COUNT):
        efforts[AREA_OF[planet]] += 0 if has(tour, planet) else _EFFORT[planet]
    return hypot(
        *(efforts[zone] and efforts[zone] + _LAST_IN_ZONE[zone] for zone in (INNER, OUTER))
    )


def _gains_by_tour() -> list[list[float]]:
    needed = [_rounds_needed(tour) for tour in range(PLANETS + 1)]
    saved = [
        [needed[tour] - needed[tour | 1 << planet] for planet in range(PLANET_COUNT)]
        for tour in range(PLANETS + 1)
    ]
    return [[gain and gain / max(gains) for gain in gains] for gains in saved]


_GAIN: Final = constant_rows(_gains_by_tour(), "float32")
"""For each Tour, how much nearer each planet brings the Grand Tour, from 0 to 1."""


@record
class Aims:
    goals: int
    """The set of planets worth laying."""
    new: int
    """The set of planets that would advance the Tour."""
    gain: Annotated[Array[float], PLANET_COUNT]
    best: Annotated[Array[float], 2]
    """What each zone still has to offer."""
    progress: Annotated[Array[float], 2]
    """The part of `best` that would advance the Tour."""


new_aims = on_stack(Aims)


@compiled
def in_a_hurry(game: Game) -> bool:
    if game.players == 1:
        return game.stock.size < _LOW_STOCK
    return game.turn > _PATIENCE * game.players


@compiled
def _expected_tour(game: Game, seat: int) -> int:
    """The seat's Tour, with the planets that only its partner has laid."""
    tour = game.seats[seat].tour
    for partner in each(side_of(game, seat) & ~(1 << seat)):
        for zone in range(INNER, OUTER + 1):
            own, theirs = game.seats[seat].table[zone], game.seats[partner].table[zone]
            if theirs.size and not (own.size and own.planet == theirs.planet):
                tour |= 1 << theirs.planet
    return tour


@compiled
def find_aims(game: Game, seat: int, aims: Aims) -> None:
    tour, allowed = _expected_tour(game, seat), planets_in_order(game, seat)
    aims.goals, aims.new = 0, allowed & ~tour
    for planet in range(PLANET_COUNT):
        # In a shorter game the hard planets can be left out, so each is as good as another.
        gain = _GAIN[tour][planet] if game.rules.planets_to_win == PLANET_COUNT else 1.0
        aims.gain[planet] = gain * has(aims.new, planet)
    for zone in range(INNER, OUTER + 1):
        suite = game.seats[seat].table[zone]
        secured = aims.gain[suite.planet] if suite.size else 0.0
        filling = 0.0 if suite.size else _ANY_SUITE[zone] + in_a_hurry(game) * _ANY_SUITE_IN_A_HURRY
        most = 0.0
        for planet in each(BELONGS_IN[zone]):
            most = max(most, aims.gain[planet])
            aims.gain[planet] += filling - secured
            aims.goals |= (aims.gain[planet] > _LEAST_GAIN) << planet & allowed
        aims.progress[zone] = 0.0 if secured else most
        aims.best[zone] = aims.progress[zone] + filling
