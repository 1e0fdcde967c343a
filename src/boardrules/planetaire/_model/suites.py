"""What a suite is made of. The rules, the bots and the encoder all ask here."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import Final

from attrs import frozen

from boardrules.planetaire._cards import MOON_WILDS, PLANET_X, SUITES, Card
from boardrules.planetaire._model.piles import Pile, Sieve, cards_in, faces_in, moon_wilds_in, only
from boardrules.planetaire._moves import LaySuite


@frozen(kw_only=True, eq=False)
class Recipe:
    """A suite is one of its `leads`, and for each of its `moons` that moon or any moon wild."""

    planet: Card
    leads: tuple[Card, ...]
    moons: tuple[Card, ...]
    size: int
    usable_in: Sieve
    """The cards of a pile that could be part of this suite."""
    own_cards_in: Sieve
    """The same without the wilds."""
    moons_in: Sieve

    def lacking(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        return tuple(moon for moon in self.moons if moon not in cards)


def _recipe(planet: Card, moons: tuple[Card, ...]) -> Recipe:
    leads = (planet, PLANET_X)
    return Recipe(
        planet=planet,
        leads=leads,
        moons=moons,
        size=1 + len(moons),
        usable_in=only([*leads, *moons, *(MOON_WILDS if moons else ())]),
        own_cards_in=only([planet, *moons]),
        moons_in=only(moons),
    )


RECIPES: Final = tuple(_recipe(planet, moons) for planet, moons in SUITES.items())
"""Each planet's, at the planet's index."""


@lru_cache(maxsize=8192)
def suites_from(planet: int, cards: Pile) -> tuple[LaySuite, ...]:
    """Every suite of `planet` that can be made from the sorted `cards`, in a fixed order."""
    recipe = RECIPES[planet]
    moons = faces_in(recipe.moons_in(cards)) + moon_wilds_in(cards)
    fillings = dict.fromkeys(combinations(moons, len(recipe.moons)))
    leads = [lead.index for lead in recipe.leads if lead.index in cards]
    return tuple([suite_of(planet, bytes([lead, *rest])) for lead in leads for rest in fillings])


@lru_cache(maxsize=4096)
def suite_of(planet: int, cards: Pile) -> LaySuite:
    return LaySuite(RECIPES[planet].planet, cards_in(cards))


def replacements(planet: Card, cards: Sequence[Card], wild: Card) -> tuple[Card, ...]:
    """The cards that may take `wild`'s place in a laid suite."""
    if wild is PLANET_X:
        return (planet,)
    lacking = RECIPES[planet.index].lacking(cards)
    return (*lacking, *(other for other in MOON_WILDS if other is not wild))
