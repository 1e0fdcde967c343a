"""Why cards are not a suite, and which suites solitaire allows."""

from collections.abc import Sequence

from boardrules.planetaire._cards import MOON_WILDS, PLANETS, Card, Zone
from boardrules.planetaire._model.suites import RECIPES
from boardrules.planetaire._refusals import refuse


def check_suite(planet: Card, cards: Sequence[Card]) -> Zone:
    """Refuse `cards` unless they are `planet`'s whole suite, and say where it lies."""
    if planet.zone is None:
        raise refuse("not_a_planet", card=planet)
    recipe = RECIPES[planet.index]
    moons = [card for card in cards if card not in recipe.leads]
    for card in moons:
        if card not in MOON_WILDS:
            if card not in recipe.moons:
                raise refuse("suite_wrong_card", planet=planet, card=card)
            if moons.count(card) > 1:
                raise refuse("suite_repeats_moon", card=card)
    if len(cards) - len(moons) != 1:
        raise refuse("suite_needs_planet", planet=planet, cards=recipe.leads)
    has, needs = len(moons), len(recipe.moons)
    if has < needs:
        missing = recipe.lacking(moons)
        raise refuse("suite_too_short", planet=planet, needs=needs, has=has, missing=missing)
    if has > needs:
        raise refuse("suite_too_long", planet=planet, needs=needs, has=has, extra=has - needs)
    return planet.zone


def due_before(planet: Card, tour: Sequence[Card]) -> Card | None:
    """In solitaire, the planet that must be toured before `planet` may be laid."""
    if planet in tour:
        return None
    due = next(each for each in PLANETS if each.zone is planet.zone and each not in tour)
    return None if due is planet else due
