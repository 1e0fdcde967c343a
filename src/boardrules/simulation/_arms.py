"""The arms of an experiment: the different ways in which it plays each deal."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import combinations, islice, permutations, product
from typing import Any

from attrs import evolve, frozen

from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame, Game
from boardrules.core.phrases import describe, suggestion
from boardrules.core.registry import resolve
from boardrules.core.wording.text import listing
from boardrules.simulation._games.lineup import Lineup
from boardrules.simulation._games.options import changed_options, option_names, options_of, settings

MOST_COMBINATIONS = 10_000


@frozen(kw_only=True)
class Arm:
    """A game, its rules and who plays. It is made only once a game is known to start so."""

    game: AnyGame
    rules: Any
    lineup: Lineup
    options: dict[str, Any]
    """What its rows say of the rules. Every arm of a run names the same options."""
    note: str = ""
    """Tells an error in this arm from one in another."""
    is_variant: bool = False


def arms_of_sides(game: AnyGame, lineup: Lineup, rules: Any, sides: Mapping[str, Any]) -> list[Arm]:
    """An arm for each side of a comparison, which is a `Rules`, a variant or `None`."""
    _checked(game, len(lineup), rules)
    games, rule_sets = [], []
    for name, side in sides.items():
        is_game = isinstance(side, Game | str)
        games.append(own := resolve(side) if is_game else game)
        if own.state_type is not game.state_type:
            raise SetupError(f"{name} must be a variant of {game.name}, and {own.name} is not.")
        rule_sets.append(_checked(own, len(lineup), rules if is_game or side is None else side))
        for entrant in lineup:
            entrant.ready_for(own)
    shown = changed_options(game, rule_sets)
    return [
        Arm(
            game=own,
            rules=own_rules,
            lineup=lineup,
            options=options_of(own_rules, shown),
            note=f"The rules were the {name}.",
            is_variant=name == "variant",
        )
        for name, own, own_rules in zip(sides, games, rule_sets, strict=True)
    ]


def arms_of_grid(
    game: AnyGame, lineup: Lineup, rules: Any, grid: Mapping[str, Iterable[Any]]
) -> list[Arm]:
    """An arm for each combination, with the last option changing fastest."""
    choices = _choices(game, grid)
    # The grid may be what makes `rules` suit this table, so only their type is checked here.
    base = rules if isinstance(rules, game.rules_type) else _checked(game, len(lineup), rules)
    shown = dict.fromkeys([*choices, *changed_options(game, [base])])
    arms = []
    for values in product(*choices.values()):
        chosen = dict(zip(choices, values, strict=True))
        with _blaming(chosen):
            own = _checked(game, len(lineup), evolve(base, **chosen) if chosen else base)
        options = options_of(own, shown)
        note = f"The options were {settings(options_of(own, chosen))}." if chosen else ""
        arms.append(Arm(game=game, rules=own, lineup=lineup, options=options, note=note))
    return arms


def arms_of_pairs(game: AnyGame, entrants: Lineup, rules: Any, players: int | None) -> list[Arm]:
    """An arm for each pair in alternate seats. An odd table needs two, to be fair to both."""
    players = _smallest_table(game, rules) if players is None else players
    rules = _checked(game, players, rules)
    if players < 2:
        raise SetupError("A tournament needs a table of at least 2 players, not 1.")
    options = options_of(rules, changed_options(game, [rules]))
    return [
        Arm(
            game=game,
            rules=rules,
            lineup=tuple(pair[seat % 2] for seat in range(players)),
            options=options,
            note=f"The pair was {listing(describe(entrant.name) for entrant in pair)}.",
        )
        for pair in (permutations if players % 2 else combinations)(entrants, 2)
    ]


def _checked(game: AnyGame, players: int, rules: Any) -> Any:
    game.new_game(players, seed=0, rules=rules)
    return game.rules_type() if rules is None else rules


def _smallest_table(game: AnyGame, rules: Any) -> int:
    counts = [count for count in game.player_counts if count > 1] or [1]
    for count in counts:
        with suppress(SetupError):
            _checked(game, count, rules)
            return count
    return counts[0]


def _choices(game: AnyGame, grid: object) -> dict[str, Sequence[Any]]:
    if not isinstance(grid, Mapping):
        raise SetupError(
            'grid must give a list of values for each option, as in {"hand_size": [8, 10]}, '
            f"not {describe(grid)}."
        )
    names, choices = option_names(game), dict[str, Sequence[Any]]()
    for name, values in grid.items():
        if name not in names:
            hint = suggestion(name, names) if isinstance(name, str) else ""
            known = f"its options are {listing(names)}" if names else "it has none"
            raise SetupError(f"{game.name} has no option {describe(name)}: {known}.{hint}")
        choices[name] = _values(name, values)
        if math.prod(map(len, choices.values())) > MOST_COMBINATIONS:
            raise SetupError(f"A grid may have up to {MOST_COMBINATIONS:,} combinations.")
    return choices


def _values(name: str, given: Any) -> list[Any]:
    if not isinstance(given, str | bytes | Mapping | set | frozenset):
        with suppress(TypeError):
            if values := list(islice(given, MOST_COMBINATIONS + 1)):
                return values
    raise SetupError(f'grid["{name}"] must be a list of one or more values, not {describe(given)}.')


@contextmanager
def _blaming(chosen: Mapping[str, Any]) -> Iterator[None]:
    """Say which combination the rules refuse."""
    try:
        yield
    except (ValueError, TypeError) as error:
        if not chosen:
            raise
        named = (f"{name}={describe(value)}" for name, value in chosen.items())
        raise SetupError(f"The grid's {listing(named)} cannot be played. {error}") from error
