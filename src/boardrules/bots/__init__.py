"""Computer players for any game. A bot is a callable `(view, moves, rng) -> move`."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Final, TypeAlias

from boardrules.bots._players import GreedyBot, RandomBot, SearchBot
from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.numbers import Between
from boardrules.core.registry import resolve
from boardrules.core.wording.phrases import describe, suggestion
from boardrules.core.wording.text import listing

__all__ = ["NAMES", "Bot", "get"]

Bot: TypeAlias = Callable[[Any, Sequence[Any], Random], Any]
"""Given a seat's view and legal moves, returns one of the moves."""

NAMES: Final = ("random", "greedy", "search")

_ITERATIONS = Between(1, 10**9)


def get(game_name: AnyGame | str, bot_name: str, *, iterations: int | None = None) -> Bot:
    """The bot called `bot_name`, for a game given by name or as itself.

    It keeps no state, can be pickled, and repeats exactly for a given `rng`. `iterations` is the
    most rollouts that `search` may spend on a move; the default takes about 0.2 s.
    """
    game = resolve(game_name)
    if not isinstance(bot_name, str) or bot_name not in NAMES:
        hint = suggestion(bot_name, NAMES) if isinstance(bot_name, str) else ""
        raise SetupError(
            f"There is no bot {describe(bot_name)}: the bots are {listing(NAMES)}.{hint}"
        )
    if iterations is None:
        return {"random": RandomBot, "greedy": GreedyBot, "search": SearchBot}[bot_name](game)
    if bot_name != "search":
        raise SetupError(f"Only the search bot takes iterations, not {bot_name}.")
    return SearchBot(game, _ITERATIONS.check(iterations, "iterations"))
