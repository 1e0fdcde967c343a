"""The players, seed and rules with which a test begins a game."""

from contextlib import suppress
from random import Random
from typing import Any

import attrs
from attrs import frozen

from boardrules.core.annotations import bounds_of
from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.registry import resolve
from boardrules.testing._examples import Maker, Unmakeable, arguments, build

_TRIES = 8
_COMMON_COUNTS = 4


@frozen
class Setup:
    players: int
    seed: int
    rules: Any

    def start(self, game: AnyGame) -> Any:
        return game.new_game(self.players, seed=self.seed, rules=self.rules)

    def __str__(self) -> str:
        return f"new_game({self.players}, seed={self.seed}, rules={self.rules!r})"


def testable(game: AnyGame | str) -> AnyGame:
    """The game, once we know that its states can be put in a record."""
    found = resolve(game)
    if not hasattr(found.state_type, "game"):
        raise SetupError(f"Call bind() on {found!r} where it is defined, before testing it.")
    return found


def can_start(game: AnyGame, players: int, rules: Any) -> bool:
    try:
        game.new_game(players, seed=0, rules=rules)
    except SetupError:
        return False
    except Exception:
        return True  # a crash is a fault, which playing the game will report
    return True


def player_counts(game: AnyGame, players: int | None, rules: Any) -> tuple[int, ...]:
    """`players`, or every count that `rules` allow. The game's own SetupError if there is none."""
    asked = game.player_counts if players is None else [players]
    if rules is None and players is None:
        return tuple(asked)
    counts = tuple(count for count in asked if can_start(game, count, rules))
    if not counts:
        game.new_game(asked[0], seed=0, rules=rules)
    return counts


def common_counts(counts: tuple[int, ...]) -> tuple[int, ...]:
    """The smallest few, which show most faults in the least time."""
    return counts[:_COMMON_COUNTS]


def made_up_rules(
    game: AnyGame, players: int | None, rng: Random, *, lowest: int | None = None
) -> Any:
    """Valid rules in which about half of the options leave their defaults.

    `lowest` counts round the numeric options to one that takes its least value, as a cap must if
    a short game is to reach it.
    """
    cls, maker = game.rules_type, Maker(rng)
    # A bare int or str does not say which values the game is meant to cope with.
    options = arguments(cls).items() if attrs.has(cls) else ()
    hints = {name: hint for name, hint in options if hint not in (int, str)}
    values: dict[str, Any] = {}

    def keep_if_valid(name: str, value: Any) -> None:
        with suppress(Unmakeable):
            rules = build(cls, {**values, name: value})
            if players is None or can_start(game, players, rules):
                values[name] = value

    lows = [(name, bounds.low) for name, hint in hints.items() if (bounds := bounds_of(hint))]
    # One turn in each round is left free, so that a game's only option is not always least.
    if lowest is not None and (turn := lowest % (len(lows) + 1)) < len(lows):
        keep_if_valid(*lows[turn])
    # Several times over, since an option may be valid only beside another.
    for name in [name for name in hints if rng.randint(0, 1)] * _TRIES:
        if name not in values:
            with suppress(Unmakeable):
                keep_if_valid(name, maker.value(hints[name]))
    return build(cls, values) if values else cls()
