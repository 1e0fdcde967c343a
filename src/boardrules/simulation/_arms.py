"""The arms of an experiment: the different ways in which it plays each deal."""

import hashlib
import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from enum import Enum
from functools import partial
from itertools import combinations, islice, permutations, product
from typing import Any, TypeAlias

import attrs
from attrs import evolve, frozen

from boardrules import bots as builtin_bots
from boardrules.bots import Bot
from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame, Game
from boardrules.core.phrases import describe, listing, printable, suggestion
from boardrules.core.registry import resolve
from boardrules.core.values import Between

# Who plays: the bots' names, and the ways to seat them.


Entry: TypeAlias = str | Bot | tuple[str, str | Bot]

_RATED = Between(2, 100)


@frozen
class Entrant:
    """A bot under its name in the report. A built-in one travels to workers as text."""

    name: str
    bot: str | Bot

    def ready_for(self, game: AnyGame) -> Bot:
        return builtin_bots.get(game, self.bot) if isinstance(self.bot, str) else self.bot


Lineup: TypeAlias = tuple[Entrant, ...]


def lineup_of(game: AnyGame, entries: Sequence[Entry]) -> Lineup:
    """An entrant for each seat. Equal entries are one bot, and no two bots share a name."""
    seats = Between(min(game.player_counts), max(game.player_counts))
    return _entrants(game, entries, "a bot for each seat", seats, "players")


def field_of(game: AnyGame, entries: Sequence[Entry]) -> Lineup:
    """The different bots of a tournament."""
    entrants = _entrants(game, entries, "the bots to rate", _RATED, "The number of bots")
    for name, times in Counter(entrant.name for entrant in entrants).items():
        if times > 1:
            raise SetupError(
                f"The bot {describe(name)} is entered twice. To let it meet itself, give one "
                'entry a label, as in ("again", "greedy").'
            )
    return entrants


def rotated(lineup: Lineup, rotation: int) -> Lineup:
    """The lineup with bot number `rotation` in seat 0, in the same order round the table."""
    return lineup[rotation:] + lineup[:rotation]


def count_rotations(lineup: Lineup) -> int:
    """How many different seatings rotation gives. One more would only repeat a game."""
    return next(step for step in range(1, len(lineup) + 1) if rotated(lineup, step) == lineup)


def _entrants(game: AnyGame, entries: object, wanted: str, sizes: Between, size: str) -> Lineup:
    if isinstance(entries, str | bytes | range) or not isinstance(entries, Sequence):
        raise SetupError(
            f'bots must be a list with {wanted}, as in ["greedy", "random"], '
            f"not {describe(entries)}."
        )
    sizes.check(len(entries), size)
    entrants: list[Entrant] = []
    for seat, entry in enumerate(entries):
        entrant = _entrant(entry, seat, entrants)
        entrant.ready_for(game)
        if (first := entries.index(entry)) < seat:
            entrant = entrants[first]
        if any(other.name == entrant.name and other != entrant for other in entrants):
            raise SetupError(f"Two different bots are called {describe(entrant.name)}.")
        entrants.append(entrant)
    return tuple(entrants)


def _entrant(entry: object, seat: int, earlier: Sequence[Entrant]) -> Entrant:
    match entry:
        case str():
            return Entrant(entry, entry)
        case (str(name), bot) if isinstance(bot, str) or callable(bot):
            return Entrant(name, bot)
        case _ if callable(entry):
            name = _name_of(entry)
            taken = any(other.name == name for other in earlier)
            return Entrant(f"{name} #{seat}" if taken else name, entry)
    raise SetupError(
        f"bots[{seat}] must be a bot's name, a function of (view, moves, rng), or a pair of a "
        f"label and either, not {describe(entry)}."
    )


def _name_of(bot: object) -> str:
    if isinstance(bot, partial):
        return _name_of(bot.func)
    return str(getattr(bot, "__name__", type(bot).__name__))


# The options of any game's `Rules`: which ones matter to a run, and how a table holds them.


Cell: TypeAlias = str | int | float | bool | None

_LONGEST_CELL = 1000
_LONGEST_IN_TEXT = 80


def option_names(game: AnyGame) -> list[str]:
    fields = attrs.fields(game.rules_type) if attrs.has(game.rules_type) else ()
    return [field.name for field in fields if field.init and field.name == field.alias]


def changed_options(game: AnyGame, rule_sets: Sequence[Any]) -> list[str]:
    """The options that any of `rule_sets` moves from their defaults."""
    defaults = game.rules_type()
    return [
        name
        for name in option_names(game)
        if any(getattr(rules, name) != getattr(defaults, name) for rules in rule_sets)
    ]


def options_of(rules: Any, names: Iterable[str]) -> dict[str, Any]:
    values = ((name, getattr(rules, name)) for name in names)
    return {name: dict(value) if isinstance(value, Mapping) else value for name, value in values}


def as_cell(value: Any, longest: int = _LONGEST_CELL) -> Cell:
    """A simple value as it is, and any other as JSON. A long one, like a deck, is only named."""
    plain = _plain(value)
    if not isinstance(plain, dict | list):
        cell: Cell = plain
        return cell
    text = json.dumps(plain, ensure_ascii=False)
    if len(text) <= longest:
        return text
    return f"{len(plain)} items #{hashlib.sha256(ascii(text).encode()).hexdigest()[:8]}"


def in_brief(value: Any) -> str:
    return printable(str(as_cell(value, _LONGEST_IN_TEXT)))


def settings(options: Mapping[str, Any]) -> str:
    """`hand_size=8 and teams=True`."""
    return listing(f"{name}={in_brief(value)}" for name, value in options.items())


def _plain(value: Any) -> Any:
    if isinstance(value, Enum):
        return _plain(value.value)
    if attrs.has(type(value)):
        return _plain(attrs.asdict(value, recurse=False))
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return value if isinstance(value, str | int | float | None) else str(value)


# The arms of an experiment: the different ways in which it plays each deal.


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
