"""Who plays: the bots' names, and the ways to seat them."""

from collections.abc import Sequence
from functools import partial
from typing import TypeAlias

from attrs import frozen

from boardrules import bots as builtin_bots
from boardrules.bots import Bot
from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.wording.phrases import describe

Entry: TypeAlias = str | Bot | tuple[str, str | Bot]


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
    if isinstance(entries, str) or not isinstance(entries, Sequence):
        raise SetupError(
            'bots must be a list with a bot for each seat, as in ["greedy", "random"], '
            f"not {describe(entries)}."
        )
    entrants: list[Entrant] = []
    for seat, entry in enumerate(entries):
        first = entries.index(entry)
        entrant = entrants[first] if first < seat else _entrant(entry, seat, entrants)
        if any(other.name == entrant.name and other != entrant for other in entrants):
            raise SetupError(f"Two different bots are called {describe(entrant.name)}.")
        entrant.ready_for(game)
        entrants.append(entrant)
    return tuple(entrants)


def rotated(lineup: Lineup, rotation: int) -> Lineup:
    """The lineup with bot number `rotation` in seat 0, in the same order round the table."""
    return lineup[rotation:] + lineup[:rotation]


def count_rotations(lineup: Lineup) -> int:
    """How many different seatings rotation gives. One more would only repeat a game."""
    return next(step for step in range(1, len(lineup) + 1) if rotated(lineup, step) == lineup)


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
