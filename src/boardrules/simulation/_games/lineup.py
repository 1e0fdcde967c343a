"""Who plays: the bots' names, and the ways to seat them."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TypeAlias

from attrs import frozen

from boardrules import bots as builtin_bots
from boardrules.bots import Bot
from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.numbers import Between
from boardrules.core.phrases import describe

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
