"""Moves as indexes. Trained agents depend on the order, so an option only ever appends to it."""

from collections.abc import Iterator
from functools import lru_cache

from attrs import evolve

from boardrules.planetaire._cards import CARDS, LOSE_MOON, MOON_WILDS, PLANET_X, Kind, of_kind
from boardrules.planetaire._model.piles import Pile, deck_of, sorted_pile
from boardrules.planetaire._model.suites import RECIPES, replacements, suites_from
from boardrules.planetaire._moves import (
    Deal,
    Discard,
    Draw,
    DrawDiscard,
    Forfeit,
    Lay,
    Move,
    Pass,
    Replace,
    Take,
)
from boardrules.planetaire._options import Rules, copies_of
from boardrules.planetaire._views import View

_MOST_MET = 8192


class Actions:
    """The moves on one's own table, and then with `steal_wilds` the pick-ups from each other's.

    The other tables are counted from the viewer's, as they are in a view's numbers.
    """

    def __init__(self, players: int, rules: Rules) -> None:
        self._players = players
        self._own = own_moves(_has_many_wilds(rules))
        self._indexes = {move: index for index, move in enumerate(self._own)}
        self._met: dict[int, tuple[int, Move]] = {}
        """Indexes by a move's identity, which is much quicker to hash. The rules list the same
        objects again and again, and keeping each one here stops its id from being reused."""
        self._others = players - 1 if rules.steal_wilds else 0
        self.count = len(self._own) + self._others * len(pick_ups())

    def encode(self, move: Move, view: View) -> int | None:
        if met := self._met.get(id(move)):
            return met[0]
        if isinstance(move, Move) and (index := self._indexes.get(move)) is not None:
            if len(self._met) >= _MOST_MET:
                self._met.clear()
            self._met[id(move)] = index, move
            return index
        if not isinstance(move, Replace | Take) or move.owner is None:
            return None
        other = (move.owner - (view.seat or 0) - 1) % self._players
        pick_up = _pick_up_numbers().get(evolve(move, owner=None))
        if pick_up is None or other >= self._others or move.owner >= self._players:
            return None
        return len(self._own) + other * len(pick_ups()) + pick_up

    def decode(self, index: int, view: View) -> Move:
        if index < len(self._own):
            return self._own[index]
        other, pick_up = divmod(index - len(self._own), len(pick_ups()))
        return evolve(pick_ups()[pick_up], owner=((view.seat or 0) + other + 1) % self._players)


def first_theft(rules: Rules) -> int:
    return len(own_moves(_has_many_wilds(rules)))


def _has_many_wilds(rules: Rules) -> bool:
    return any(copies_of(wild, rules) > wild.copies for wild in MOON_WILDS)


@lru_cache(maxsize=2)
def own_moves(many_wilds: bool) -> tuple[Move, ...]:
    """With `many_wilds`, the suites that need more of one wild than the box has come last."""
    moons = of_kind(Kind.MOON, Kind.MOON_WILD)
    moves: list[Move] = [Draw(), DrawDiscard(), Pass(), Deal(), *map(Discard, CARDS)]
    moves += [Discard(LOSE_MOON, moon) for moon in moons]
    moves += map(Forfeit, moons)
    moves += [Lay(card) for card in CARDS if card.row]
    moves += pick_ups()
    moves += _suites(deck_of(Rules()))
    if many_wilds:
        moves += _suites(sorted_pile(CARDS * max(len(recipe.moons) for recipe in RECIPES)))
    return tuple(dict.fromkeys(moves))


@lru_cache(maxsize=1)
def pick_ups() -> tuple[Replace | Take, ...]:
    replaces = (
        Replace(recipe.planet.zone, wild, card)
        for recipe in RECIPES
        if recipe.planet.zone
        for wild in (PLANET_X, *(MOON_WILDS if recipe.moons else ()))
        for card in replacements(recipe.planet, (), wild)
    )
    return (*map(Take, MOON_WILDS), *dict.fromkeys(replaces))


@lru_cache(maxsize=1)
def _pick_up_numbers() -> dict[Move, int]:
    return {move: number for number, move in enumerate(pick_ups())}


def _suites(deck: Pile) -> Iterator[Move]:
    for recipe in RECIPES:
        yield from suites_from(recipe.planet.index, recipe.usable_in(deck))
