"""What makes a suite, and what may stand in for its wilds."""

from collections.abc import Sequence

from boardrules.planetaire._model.cards import MOON_WILDS, PLANET_X, PLANETS, SUITES, Card, Zone
from boardrules.planetaire._rules.refusals import refuse


def check_suite(planet: Card, cards: Sequence[Card]) -> Zone:
    """Refuse `cards` unless they are `planet`'s whole suite, and say where it lies."""
    if planet.zone is None:
        raise refuse("not_a_planet", card=planet)
    needed = SUITES[planet]
    moons = [card for card in cards if card is not planet and card is not PLANET_X]
    for card in moons:
        if card not in MOON_WILDS:
            if card not in needed:
                raise refuse("suite_wrong_card", planet=planet, card=card)
            if moons.count(card) > 1:
                raise refuse("suite_repeats_moon", card=card)
    if len(cards) - len(moons) != 1:
        raise refuse("suite_needs_planet", planet=planet, cards=(planet, PLANET_X))
    has, needs = len(moons), len(needed)
    if has < needs:
        missing = tuple(moon for moon in needed if moon not in moons)
        raise refuse("suite_too_short", planet=planet, needs=needs, has=has, missing=missing)
    if has > needs:
        raise refuse("suite_too_long", planet=planet, needs=needs, has=has, extra=has - needs)
    return planet.zone


def replacements(planet: Card, cards: Sequence[Card], wild: Card) -> tuple[Card, ...]:
    """The cards that may take `wild`'s place in a laid suite."""
    if wild is PLANET_X:
        return (planet,)
    lacking = [moon for moon in SUITES[planet] if moon not in cards]
    return (*lacking, *(other for other in MOON_WILDS if other is not wild))


def due_before(planet: Card, tour: Sequence[Card]) -> Card | None:
    """In solitaire, the planet that must be toured before `planet` may be laid."""
    if planet in tour:
        return None
    due = next(each for each in PLANETS if each.zone is planet.zone and each not in tour)
    return None if due is planet else due
