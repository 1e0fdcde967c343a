"""What a page is told once: the games' options and Planetaire's cards, in its own language."""

from collections.abc import Callable
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from attrs import asdict

import boardrules as br
from boardrules import planetaire, rakieta


def games(say: Callable[[object], str]) -> dict[str, Any]:
    found = {name: _options(br.get_game(name)) for name in ("planetaire", "rakieta")}
    found["rakieta"]["limits"]["rounds"][1] = len(rakieta.builtin_deck("en"))
    found["rakieta"]["marks"] = {mark: say(mark) for mark in rakieta.Mark}
    return found


def _options(game: br.Game[Any, Any, Any, Any, Any]) -> dict[str, Any]:
    hints = get_type_hints(game.rules_type, include_extras=True)
    return {
        "player_counts": list(game.player_counts),
        "rules": asdict(game.rules_type()),
        "limits": {
            name: [bounds.low, bounds.high]
            for name, hint in hints.items()
            if get_origin(hint) is Annotated and isinstance(bounds := get_args(hint)[1], br.Between)
        },
    }


def cards(say: Callable[[object], str]) -> dict[str, Any]:
    suites = planetaire.SUITES.items()
    return {
        "cards": {
            card.id: asdict(card)
            | {"name": say(card), "role": say(card.role), "facts": [*map(say, card.facts)]}
            for card in planetaire.CARDS
        },
        "suites": {planet.id: [moon.id for moon in moons] for planet, moons in suites},
    }
