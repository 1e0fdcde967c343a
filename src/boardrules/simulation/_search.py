"""`find_rules`: draws sets of options at random until one is broken, and then shrinks it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from random import Random
from typing import Any, TypeAlias, cast, get_args

from attrs import evolve, frozen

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
from boardrules.simulation._arms import check_option, option_names, with_changes
from boardrules.simulation._playtest import Code, Playtest, plan_for, run_playtest

_Changes: TypeAlias = dict[str, object]
"""New values by the option's name, or for one card by a name like `copies.pluto`."""

_TRIES = Between(1, 10**9)
_GLANCE_GAMES = 200
_GLANCE_EFFORT = 0.025
_MOST_SHRINKS = 5
"""After so many finds that only just meet the test, the first of them will do."""


def find_rules(
    game: AnyGame | str,
    players: int,
    where: Code | Callable[[Playtest], object],
    *,
    vary: Iterable[str] | None = None,
    seed: int = 0,
    tries: int = 400,
) -> Any:
    """The `Rules` nearest the defaults that a search finds to have a problem, or else `None`.

    What it finds is shrunk until undoing any one change loses the problem, and is then confirmed by
    a full play-test on fresh deals. The games are played in this process.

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
    search = _Search(game, players, where, (derived_seed(seed, f"deals {n}") for n in count()))
    marginal: list[_Changes] = []
    for changes in _draws(game, _choices(game, vary), _TRIES.check(tries, "tries"), Random(seed)):
        if not search.at_a_glance(changes):
            continue
        least = _shrunk(changes, search.at_a_glance, len(changes) // 2 or 1)
        if not search.in_full(least):
            continue
        least = _shrunk(least, search.in_full, 1)
        if not search.in_full(least):
            continue
        # Shrinking drifts towards rules that barely qualify, which other deals may not confirm.
        if search.at_a_glance(least):
            return with_changes(game.rules_type(), least)
        marginal.append(least)
        if len(marginal) == _MOST_SHRINKS:
            break
    return with_changes(game.rules_type(), marginal[0]) if marginal else None


@frozen
class _Search:
    """Says whether some changes give what is sought. Every answer comes from fresh deals."""

    game: AnyGame
    players: int
    where: Code | Callable[[Playtest], object]
    seeds: Iterator[int]

    def at_a_glance(self, changes: _Changes) -> bool:
        return self._holds(changes, is_glance=True)

    def in_full(self, changes: _Changes) -> bool:
        return self._holds(changes, is_glance=False)

    def _holds(self, changes: _Changes, is_glance: bool) -> bool:
        games = _GLANCE_GAMES if is_glance else None
        try:
            rules = with_changes(self.game.rules_type(), changes)
            plan = plan_for(self.game, self.players, rules, None, games, next(self.seeds))
        except ValueError:
            if not changes:
                raise
            return False
        if isinstance(self.where, str):  # No problem depends on the games that measure skill.
            plan = evolve(plan, arms=plan.arms[:1])
        rows = None if is_glance else plan.play(range(plan.games))
        found = run_playtest(plan, rows, lambda *_: None, effort=_GLANCE_EFFORT if is_glance else 1)
        if isinstance(self.where, str):
            return any(problem.code == self.where for problem in found.problems)
        return bool(self.where(found))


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


def _draws(
    game: AnyGame, choices: Mapping[str, Sequence[object]], tries: int, rng: Random
) -> Iterator[_Changes]:
    """The defaults, and then different sets of changes, from a few to nearly everything."""
    defaults, cards = game.rules_type(), game.playtesting.cards
    options = {name: getattr(defaults, name) for name in choices if "." not in name}
    standard, families = dict(options), []
    if cards:
        standard |= {f"{cards.option}.{card}": copies for card, copies in cards.copies.items()}
        for family in cards.families.values():
            families.append(
                [name for card in family if (name := f"{cards.option}.{card}") in choices]
            )

    def value_for(name: str) -> object:
        values = choices[name]
        return rng.choice([values[0], values[-1], rng.choice(values)])  # Rules break at extremes.

    yield {}
    seen = {"{}"}
    for _ in range(tries):
        boldness = rng.random()
        drawn = {name: value_for(name) for name in options if rng.random() < boldness}
        # One card seldom matters by itself, so much of a family changes, often all in one way.
        for family in filter(None, families):
            if rng.random() < boldness:
                reach, shared = rng.choice([0.2, 0.5, 1]), value_for(family[0])
                is_uniform = rng.random() < 0.7
                for name in family:
                    if rng.random() < reach:
                        drawn[name] = shared if is_uniform else value_for(name)
        changes = {name: value for name, value in drawn.items() if value != standard[name]}
        if repr(changes) not in seen:
            seen.add(repr(changes))
            yield changes
