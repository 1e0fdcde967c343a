"""The arms of an experiment. Each is one way to play a deal: a game, its rules and the bots."""

import hashlib
import json
import math
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from enum import Enum
from functools import partial
from itertools import combinations, cycle, islice, permutations, product
from random import Random
from typing import Any, TypeAlias

import attrs
from attrs import evolve, field, frozen

from boardrules import bots as builtin_bots
from boardrules.bots import Bot
from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame, Game, players_for, rules_for
from boardrules.core.phrases import describe, listing, printable, suggestion
from boardrules.core.registry import resolve
from boardrules.core.values import Between

Entry: TypeAlias = str | Bot | tuple[str, str | Bot]
Cell: TypeAlias = str | int | float | bool | None

_RATED = Between(2, 100)
_MOST_COMBINATIONS = 10_000
_LONGEST_CELL = 1000
_LONGEST_IN_TEXT = 80

# Who plays.


@frozen
class Entrant:
    """A bot under its name in the report. A built-in one travels to workers as text."""

    name: str
    bot: str | Bot
    is_careless: bool = False
    """Whether it plays one move in ten at random."""

    def ready_for(self, game: AnyGame, rules: object = None) -> Bot:
        bot = self.bot
        chooser = builtin_bots.get(game, bot, rules=rules) if isinstance(bot, str) else bot
        return partial(_carelessly, chooser) if self.is_careless else chooser


Lineup: TypeAlias = tuple[Entrant, ...]


def _carelessly(bot: Bot, view: object, moves: Sequence[object], rng: Random) -> object:
    return rng.choice(moves) if rng.randrange(10) == 0 and moves else bot(view, moves, rng)


def lineup_of(game: AnyGame, entries: Sequence[Entry]) -> Lineup:
    """An entrant for each seat. Equal entries are one bot, and no two bots share a name."""
    return _entrants(game, entries, "a bot for each seat", _table_sizes(game), "players")


def repeated(game: AnyGame, entries: Sequence[Entry], players: object) -> Lineup:
    """These bots over and over, until a table of `players` is full."""
    sizes = _table_sizes(game)
    given = _entrants(game, entries, "the bots to seat", Between(1, sizes.high), "players")
    return tuple(islice(cycle(given), sizes.check(players, "players")))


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


def _table_sizes(game: AnyGame) -> Between:
    return Between(min(game.player_counts), max(game.player_counts))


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


# Which options matter to a run, and how a table shows them.


def option_names(game: AnyGame) -> list[str]:
    fields = attrs.fields(game.rules_type) if attrs.has(game.rules_type) else ()
    return [each.name for each in fields if each.init and each.name == each.alias]


def check_option(game: AnyGame, name: object) -> None:
    """Refuse a name that is neither an option nor a key of one, such as `copies.planet-x`."""
    names = option_names(game)
    option, dot, _ = str(name).partition(".") if isinstance(name, str) else ("", "", "")
    if option not in names:
        known = f"its options are {listing(names)}" if names else "it has none"
        hint = suggestion(option, names) if option else ""
        raise SetupError(f"{game.name} has no option {describe(name)}: {known}.{hint}")
    if dot and not isinstance(getattr(game.rules_type(), option), Mapping):
        raise SetupError(f"{option} is not a mapping, so there is no {describe(name)}.")


def with_changes(rules: Any, changes: Mapping[str, object]) -> Any:
    """`rules` with these options changed. A name with a dot changes one key of a mapping."""
    options: dict[str, Any] = {name: value for name, value in changes.items() if "." not in name}
    for name, value in changes.items():
        option, dot, key = name.partition(".")
        if dot:
            options[option] = {**options.get(option, getattr(rules, option)), key: value}
    return evolve(rules, **options) if options else rules


def changed_options(game: AnyGame, rule_sets: Sequence[object]) -> list[str]:
    """The options that any of `rule_sets` moves from their defaults."""
    defaults = game.rules_type()
    return [
        name
        for name in option_names(game)
        if any(getattr(rules, name) != getattr(defaults, name) for rules in rule_sets)
    ]


def options_of(rules: object, names: Iterable[str]) -> dict[str, object]:
    values = ((name, getattr(rules, name)) for name in names)
    return {name: dict(value) if isinstance(value, Mapping) else value for name, value in values}


def as_cell(value: object, longest: int = _LONGEST_CELL) -> Cell:
    """A simple value as it is, and any other as JSON. A long one, like a deck, is only named."""
    plain = _plain(value)
    if not isinstance(plain, dict | list):
        return plain
    text = json.dumps(plain, ensure_ascii=False)
    if len(text) <= longest:
        return text
    return f"{len(plain)} items #{hashlib.sha256(ascii(text).encode()).hexdigest()[:8]}"


def in_brief(value: object) -> str:
    return printable(str(as_cell(value, _LONGEST_IN_TEXT)))


def settings(options: Mapping[str, object]) -> str:
    """`hand_size=8 and teams=True`."""
    return listing(f"{name}={in_brief(value)}" for name, value in options.items())


def _plain(value: Any) -> Cell | dict[str, object] | list[object]:
    if isinstance(value, Enum):
        return _plain(value.value)
    if attrs.has(type(value)):
        return _plain(attrs.asdict(value, recurse=False))
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return value if isinstance(value, str | int | float | None) else str(value)


# The arms of each kind of experiment.


@frozen(kw_only=True, eq=False)
class Arm:
    """A game, its rules and who plays. It is made only once a game is known to start so."""

    game: AnyGame
    rules: object
    lineup: Lineup
    options: dict[str, object] = field(factory=dict)
    """What its rows say of the rules. Every arm of a run names the same options."""
    note: str = ""
    """Tells an error in this arm from one in another."""
    is_variant: bool = False
    is_counted: bool = False
    """Whether its rows carry the `Counts` that a play-test needs."""
    most_moves: int = sys.maxsize
    """The moves after which a counted game is given up."""
    rotations: int = field(init=False)

    @rotations.default
    def _rotations(self) -> int:
        return count_rotations(self.lineup)


def arm_of(game: AnyGame, lineup: Lineup, rules: object) -> Arm:
    rules = _checked(game, lineup, rules)
    options = options_of(rules, changed_options(game, [rules]))
    return Arm(game=game, rules=rules, lineup=lineup, options=options)


def arms_of_sides(
    game: AnyGame, lineup: Lineup, rules: object, sides: Mapping[str, object]
) -> list[Arm]:
    """An arm for each side of a comparison, which is a `Rules`, a variant or `None`."""
    game.new_game(len(lineup), seed=0, rules=rules)
    games, rule_sets = [], []
    for name, side in sides.items():
        games.append(own := resolve(side) if isinstance(side, Game | str) else game)
        if own.state_type is not game.state_type:
            raise SetupError(f"{name} must be a variant of {game.name}, and {own.name} is not.")
        rule_sets.append(
            _checked(own, lineup, rules if isinstance(side, Game | str | None) else side)
        )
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
    game: AnyGame, bots: Sequence[Entry], rules: object, grid: Mapping[str, Iterable[object]]
) -> list[tuple[dict[str, object], Arm | str]]:
    """Each combination, last option changing fastest, with its arm or why it cannot be played."""
    choices = _choices(game, grid)
    lineup = () if "players" in choices else lineup_of(game, bots)
    base = rules_for(game, rules)
    varied = [name.partition(".")[0] for name in choices if name != "players"]
    shown = [*varied, *changed_options(game, [base])]

    def arm_for(chosen: Mapping[str, object]) -> Arm | str:
        changes = {name: value for name, value in chosen.items() if name != "players"}
        try:
            seated = lineup or repeated(game, bots, chosen["players"])
            own = _checked(game, seated, with_changes(base, changes))
        except (ValueError, TypeError) as error:
            named = listing(f"{name}={describe(value)}" for name, value in chosen.items())
            return f"{named or 'The game'} cannot be played. {error}"
        note = f"The options were {settings(chosen)}." if chosen else ""
        return Arm(game=game, rules=own, lineup=seated, options=options_of(own, shown), note=note)

    points = (dict(zip(choices, values, strict=True)) for values in product(*choices.values()))
    return [(chosen, arm_for(chosen)) for chosen in points]


def arms_of_pairs(game: AnyGame, entrants: Lineup, rules: object, players: int | None) -> list[Arm]:
    """An arm for each pair in alternate seats. An odd table needs two, to be fair to both."""
    players = players_for(game, players, rules)
    if players < 2:
        raise SetupError("A tournament needs a table of at least 2 players, not 1.")
    return [
        evolve(
            arm_of(game, tuple(islice(cycle(pair), players)), rules),
            note=f"The pair was {listing(describe(entrant.name) for entrant in pair)}.",
        )
        for pair in (permutations if players % 2 else combinations)(entrants, 2)
    ]


def _checked(game: AnyGame, lineup: Lineup, rules: object) -> object:
    """The rules, or the defaults for `None`, once these bots are known to play by them."""
    game.new_game(len(lineup), seed=0, rules=rules)
    for entrant in lineup:
        entrant.ready_for(game, rules)
    return rules_for(game, rules)


def _choices(game: AnyGame, grid: object) -> dict[str, list[object]]:
    if not isinstance(grid, Mapping):
        raise SetupError(
            'grid must give a list of values for each option, as in {"hand_size": [8, 10]}, '
            f"not {describe(grid)}."
        )
    choices = {}
    for name, values in grid.items():
        if name != "players":
            check_option(game, name)
        choices[name] = _values(name, values)
        if math.prod(map(len, choices.values())) > _MOST_COMBINATIONS:
            raise SetupError(f"A grid may have up to {_MOST_COMBINATIONS:,} combinations.")
    return choices


def _values(name: str, given: object) -> list[object]:
    if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping | Set):
        with suppress(TypeError):  # A NumPy scalar array claims to be iterable.
            if values := list(islice(given, _MOST_COMBINATIONS + 1)):
                return values
    raise SetupError(f'grid["{name}"] must be a list of one or more values, not {describe(given)}.')
