"""`find_rules`: tries ever stranger options until they break the game, and then shrinks them."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, count
from random import Random
from typing import Any, TypeAlias, cast, get_args

from attrs import evolve

from boardrules.core.annotations import (
    SAFE_INTEGERS,
    bounds_of,
    choices_of,
    field_types,
    optional_of,
)
from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.phrases import describe, listing
from boardrules.core.registry import resolve
from boardrules.core.shuffle import check_seed, derived_seed
from boardrules.core.values import Between
from boardrules.kernel import can_run
from ._arms import check_option, option_names, with_changes
from ._games import runs_on_kernel
from ._playtest import Code, Playtest, plan_for, run_playtest

_Changes: TypeAlias = dict[str, object]
"""New values by the option's name, or for one card by a name like `copies.pluto`."""

_TRIES = Between(1, 10**9)
_GLANCE_GAMES = 200
_GLANCE_EFFORT = 0.025
_CONFIRMATIONS, _CONFIRMATIONS_ON_THE_KERNEL = 5, 15
"""More than one, since shrinking drifts towards rules that show a problem on some deals only."""
_EXTREMES = (
    *(("first_seat_advantage", 1), ("moves", -1)),
    *(("moves", 1), ("capped_rounds", 1), ("ties", 1), ("skill", -1)),
)
"""The metrics in which the search presses on, up or down. The first two lead to unfair seats."""


def find_rules(
    game: AnyGame | str,
    players: int,
    where: Code | Callable[[Playtest], object],
    *,
    vary: Iterable[str] | None = None,
    seed: int = 0,
    tries: int = 800,
) -> Any:
    """Search the options for `Rules` that have a problem, and return them or else `None`.

    What it finds is shrunk until undoing any one change loses the problem, and is confirmed by
    several play-tests on fresh deals. The games are played in this process.

    Args:
        game: A game or variant, by name or as its `Game`.
        players: The seats at the table.
        where: A problem's code, such as `"stalls"`, or a test of a `Playtest`.
        vary: The options that may change, by default all but the caps. One card's copies are named
            like `"copies.pluto"`.
        seed: The same seed gives the same search.
        tries: How many sets of options to draw before giving up.

    >>> def is_short(found):
    ...     return found.metrics["rounds"].mean < 2
    >>> find_rules("rakieta", 2, is_short, vary=["rounds", "match_points"]).rounds
    1
    """
    game, seed = resolve(game), check_seed(seed)
    game.new_game(players, seed=0)
    if not callable(where) and not (isinstance(where, str) and where in get_args(Code)):
        raise SetupError(
            f"where must be a function of a play-test, or one of {listing(get_args(Code), 'or')}, "
            f"not {describe(where)}."
        )
    search = _Search(game, players, where, seed)
    draws = _Draws(game, _choices(game, vary), Random(seed))
    extremes = _EXTREMES[:2] if where == "seat_advantage" else _EXTREMES
    for changes in draws.different(_TRIES.check(tries, "tries")):
        found = search.playtest(changes, is_glance=True)
        if search.shows(found):
            least = _shrunk(changes, search.at_a_glance, len(changes) // 2 or 1)
            if search.in_full(least):
                return with_changes(game.rules_type(), _shrunk(least, search.in_full, 1))
        if found:
            draws.remember(changes, found, extremes)
    return None


class _Search:
    """Says whether some changes give what is sought. Every answer comes from fresh deals."""

    def __init__(
        self, game: AnyGame, players: int, where: Code | Callable[[Playtest], object], seed: int
    ) -> None:
        self._game, self._players, self._where = game, players, where
        self._seeds = (derived_seed(seed, f"deals {n}") for n in count())

    def playtest(self, changes: _Changes, *, is_glance: bool) -> Playtest | None:
        """`None` if the game refuses these rules."""
        games = _GLANCE_GAMES if is_glance else None
        try:
            rules = with_changes(self._game.rules_type(), changes)
            plan = plan_for(self._game, self._players, rules, None, games, next(self._seeds))
        except ValueError:
            return None
        if isinstance(self._where, str):  # No problem depends on the games that measure skill.
            plan = evolve(plan, arms=plan.arms[:1])
        # On the kernel even a full test is limited, since its moves allow hundreds of long games.
        is_limited = is_glance or runs_on_kernel(plan.arms[0])
        rows = None if is_limited else plan.play(range(plan.games))
        return run_playtest(plan, rows, lambda *_: None, effort=_GLANCE_EFFORT if is_glance else 1)

    def shows(self, found: Playtest | None) -> bool:
        if found and isinstance(self._where, str):
            return any(problem.code == self._where for problem in found.problems)
        return bool(found and callable(self._where) and self._where(found))

    def at_a_glance(self, changes: _Changes) -> bool:
        return self.shows(self.playtest(changes, is_glance=True))

    def in_full(self, changes: _Changes) -> bool:
        times = _CONFIRMATIONS_ON_THE_KERNEL if can_run(self._game) else _CONFIRMATIONS
        tests = (self.playtest(changes, is_glance=False) for _ in range(times))
        return all(map(self.shows, tests))


def _shrunk(changes: _Changes, holds: Callable[[_Changes], bool], size: int) -> _Changes:
    """Undo changes, `size` at a time and at last singly, for as long as `holds` stays true."""
    while True:
        names, before = list(changes), changes
        for first in range(0, len(names), size):
            undone = names[first : first + size]
            rest = {name: value for name, value in changes.items() if name not in undone}
            if holds(rest):
                changes = rest
        if size == 1 and changes is before:
            return changes
        size = size // 2 or 1


def _choices(game: AnyGame, vary: Iterable[str] | None) -> dict[str, Sequence[object]]:
    """The values that each option, and each card's number of copies, may take."""
    if isinstance(vary, str) or not isinstance(vary, Iterable | None):
        raise SetupError(f"vary must be a list of the names of options, not {describe(vary)}.")
    defaults, cards = game.rules_type(), game.playtesting.cards
    possible: dict[str, Sequence[object]] = {}
    for name in option_names(game):
        hint = field_types(cast(type, game.rules_type))[name]
        if cards and name == cards.option:
            counts = get_args(hint)[1]
            possible |= {f"{name}.{card}": _values(counts, n) for card, n in cards.copies.items()}
        elif values := _values(hint, getattr(defaults, name)):
            possible[name] = values
    if vary is None:
        return {name: possible[name] for name in possible if name not in game.playtesting.caps}
    wanted = set()
    for given in vary:
        check_option(game, given)
        if not (named := {name for name in possible if given in (name, name.partition(".")[0])}):
            raise SetupError(f"The search cannot make up values for {describe(given)}.")
        wanted |= named
    return {name: values for name, values in possible.items() if name in wanted}


def _values(hint: object, default: object) -> Sequence[object]:
    """An option's values in order. A number with no stated bound stays near its default."""
    hint = optional_of(hint) or hint
    if bounds := bounds_of(hint):
        usual = default if isinstance(default, int) else 0
        reach = abs(usual) + 10
        low = usual - reach if bounds.low == SAFE_INTEGERS.low else bounds.low
        high = usual + reach if bounds.high == SAFE_INTEGERS.high else bounds.high
        return range(low, high + 1)
    return [False, True] if hint is bool else list((choices_of(hint) or {}).values())


class _Draws:
    """Makes up changes: half of them afresh, and half on top of the most extreme so far."""

    def __init__(self, game: AnyGame, choices: Mapping[str, Sequence[object]], rng: Random) -> None:
        defaults, cards = game.rules_type(), game.playtesting.cards
        self._choices, self._rng = choices, rng
        self._options = [name for name in choices if "." not in name]
        self._standard = {name: getattr(defaults, name) for name in self._options}
        self._families: list[list[str]] = []
        self._extremes: dict[tuple[str, int], tuple[float, _Changes]] = {}
        if cards:
            self._standard |= {f"{cards.option}.{card}": n for card, n in cards.copies.items()}
            for family in cards.families.values():
                names = (f"{cards.option}.{card}" for card in family)
                self._families.append([name for name in names if name in choices])

    def different(self, tries: int) -> Iterator[_Changes]:
        """No changes at first, and then those of `tries` draws that are new."""
        seen = set()
        for changes in chain([{}], (self._draw() for _ in range(tries))):
            if (key := frozenset(changes.items())) not in seen:
                seen.add(key)
                yield changes

    def remember(
        self, changes: _Changes, found: Playtest, extremes: Iterable[tuple[str, int]]
    ) -> None:
        for metric, sign in extremes:
            figure = found.metrics[metric]
            at_least = min(sign * figure.low, sign * figure.high)
            reach = at_least if math.isfinite(at_least) else sign * figure.mean
            if reach > self._extremes.get((metric, sign), (-math.inf,))[0]:
                self._extremes[metric, sign] = reach, changes

    def _draw(self) -> _Changes:
        rng, drawn = self._rng, _Changes()
        boldness = rng.random()
        if self._extremes and rng.random() < 0.5:
            drawn |= rng.choice([*self._extremes.values()])[1]
            boldness /= 2
        drawn |= {name: self._value(name) for name in self._options if rng.random() < boldness}
        # One card seldom matters by itself, so much of a family changes, often all in one way.
        for family in self._families:
            if family and rng.random() < boldness:
                share, common = rng.choice([0.2, 0.5, 1]), self._value(family[0])
                is_uniform = rng.random() < 0.7
                for name in family:
                    if rng.random() < share:
                        drawn[name] = common if is_uniform else self._value(name)
        return {name: value for name, value in drawn.items() if value != self._standard[name]}

    def _value(self, name: str) -> object:
        values = self._choices[name]
        # Rules break at their limits.
        return self._rng.choice([values[0], values[-1], self._rng.choice(values)])
