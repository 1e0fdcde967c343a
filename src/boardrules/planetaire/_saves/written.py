"""Reads tables as people write them, for `position` and `score_round`."""

from collections.abc import Sequence
from typing import Any

from boardrules.core.errors import SetupError
from boardrules.core.phrases import describe, phrase
from boardrules.planetaire._cards import PLANET_X, Card, Row, Zone, card
from boardrules.planetaire._model.notation import Cards, read_cards
from boardrules.planetaire._model.table import Suite, Table
from boardrules.planetaire._moves import suite_order


def listed(values: object, name: str) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Sequence):
        raise SetupError(f"{name} must be a list, not {describe(values)}.")
    return list(values)


def by_seat(values: object, default: object, players: int, name: str) -> list[Any]:
    entries = [default] * players if values is None else listed(values, name)
    if len(entries) != players:
        raise SetupError(f"{name} needs one entry a seat: {players}, not {len(entries)}.")
    return entries


def groups_of(table: Sequence[Cards]) -> list[tuple[Card | None, Cards]]:
    """Each suite or row, with the planet that is named before a colon if one is."""
    split = [
        g.rpartition(":") if isinstance(g, str) else ("", "", g) for g in listed(table, "A table")
    ]
    return [(card(name) if name else None, cards) for name, _, cards in split]


def read_table(table: Sequence[Cards]) -> Table:
    return table_of([(named, read_cards(cards)) for named, cards in groups_of(table)])


def table_of(groups: Sequence[tuple[Card | None, Sequence[Card]]]) -> Table:
    """The groups in their places. Whether they may lie there is not checked."""
    suites: dict[Zone, Suite] = {}
    singles: list[Card] = []
    for named, group in groups:
        cards = suite_order(group)
        if not named and all(each.row for each in cards):
            singles += cards
            continue
        planet = named or cards[0]
        if planet.zone is None:
            how = phrase(' Name it, as in "venus: planet-x".') if planet is PLANET_X else ""
            message = phrase("The group with {card} is no planet's suite and no row.{hint}")
            raise SetupError(message.given(card=planet, hint=how), code="bad_group")
        if planet.zone in suites:
            message = phrase("A table holds one {zone} suite, so there is no room for {card}.")
            raise SetupError(message.given(zone=planet.zone, card=planet), code="two_suites")
        suites[planet.zone] = Suite(planet=planet, cards=cards, fresh=())
    return Table(
        inner=suites.get(Zone.INNER),
        outer=suites.get(Zone.OUTER),
        asteroids=tuple(sorted(each for each in singles if each.row is Row.ASTEROIDS)),
        comets=tuple(sorted(each for each in singles if each.row is Row.COMETS)),
        fresh=(),
    )
