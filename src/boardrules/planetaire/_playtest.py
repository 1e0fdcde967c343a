"""What a play-test needs to know of Planetaire: its caps, its cards, and what a deck rules out."""

from operator import attrgetter
from typing import Final

from boardrules.core.phrases import counted, listing
from boardrules.core.tactics import CardFacts, Playtesting
from ._cards import CARDS, MOON_WILDS, PLANET_OF, PLANET_X, PLANETS, SUITES, Card, Kind, of_kind
from ._moves import Lay, LaySuite, Move, Replace
from ._options import Rules, copies_of, row_size, side_of
from ._state import DRAW, RoundResult, State


def _dealt(state: State) -> list[list[str]]:
    is_new_round = state._turn == 0 and state._phase is DRAW
    return [[CARDS[index].id for index in hand] for hand in state._hands] if is_new_round else []


def _laid(move: Move) -> list[str]:
    if isinstance(move, LaySuite):
        return [card.id for card in move.cards]
    return [move.card.id] if isinstance(move, Lay | Replace) else []


def _barred_planets(players: int, rules: Rules) -> dict[Card, str]:
    """The planets whose suites can never be laid, each with the reason."""
    wilds = sum(copies_of(wild, rules) for wild in MOON_WILDS)
    barred: dict[Card, str] = {}
    for planet, moons in SUITES.items():
        missing = [moon.name for moon in moons if not copies_of(moon, rules)]
        nearer = [each for each in PLANETS[: planet.index] if each.zone is planet.zone]
        if not copies_of(planet, rules) and not copies_of(PLANET_X, rules):
            barred[planet] = f"the deck has no {planet.name} and no {PLANET_X.name}"
        elif len(missing) > wilds:
            lacks = f"{listing(missing, 'or')}, and {counted(wilds, 'moon wild')}"
            barred[planet] = f"the deck has no {lacks}, for the suite of {planet.name}"
        elif players == 1 and nearer and nearer[-1] in barred:
            barred[planet] = f"solitaire must tour {nearer[-1].name} before {planet.name}"
        elif players == 1 and len(nearer) >= rules.planets_to_win:
            barred[planet] = f"solitaire is won before the Tour reaches {planet.name}"
    return barred


def _why_unwinnable(players: int, rules: Rules) -> str | None:
    barred = _barred_planets(players, rules)
    if (within_reach := len(PLANETS) - len(barred)) >= rules.planets_to_win:
        return None
    return (
        f"A Tour needs {counted(rules.planets_to_win, 'planet')} and can have only "
        f"{within_reach}: {'; '.join(barred.values())}."
    )


def _dead(players: int, rules: Rules) -> dict[str, str]:
    barred = _barred_planets(players, rules)
    takes_moons = any(SUITES[planet] for planet in PLANETS if planet not in barred)
    dead = {card: barred[planet] for card, planet in PLANET_OF.items() if planet in barred}
    for card in CARDS:
        if card.row and not row_size(card.row, rules):
            if card not in MOON_WILDS:
                dead[card] = f"a table holds no {card.row}"
            elif not takes_moons:
                dead[card] = f"a table holds no {card.row}, and no suite with moons can be laid"
    in_deck = (card for card in sorted(dead) if copies_of(card, rules))
    return {card.id: f"{card.name} can never be laid: {dead[card]}." for card in in_deck}


_FAMILIES = {
    "Planets": of_kind(Kind.PLANET),
    "Moons": of_kind(Kind.MOON),
    "Asteroids": of_kind(Kind.ASTEROID),
    "Comets": of_kind(Kind.COMET),
    "Wilds": of_kind(Kind.PLANET_WILD, Kind.MOON_WILD),
    "Actions": of_kind(Kind.ACTION),
}

PLAYTESTING: Final[Playtesting[State, Move, RoundResult]] = Playtesting(
    caps=("max_turns", "max_rounds"),
    dealing=("hand_size", "copies"),
    longest_game=10_000,  # A standard game takes 200 to 550.
    side_of=side_of,
    why_unwinnable=_why_unwinnable,
    cards=CardFacts(
        families={name: [card.id for card in cards] for name, cards in _FAMILIES.items()},
        option="copies",
        copies={card.id: card.copies for card in CARDS},
        dealt=_dealt,
        laid=_laid,
        went_out=attrgetter("went_out"),
        dead=_dead,
    ),
)
