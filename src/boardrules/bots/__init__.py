"""Computer players for any game. A bot is a callable `(view, moves, rng) -> move`."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Final, Protocol, TypeAlias

from boardrules.bots._hints import Hint, hint
from boardrules.bots._players import GreedyBot, RandomBot, SearchBot, SwiftBot
from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame, M
from boardrules.core.kernels import has_kernel
from boardrules.core.phrases import describe, listing, suggestion
from boardrules.core.registry import resolve
from boardrules.core.values import Between

__all__ = ["NAMES", "Bot", "Hint", "get", "hint"]

Bot: TypeAlias = Callable[[Any, Sequence[Any], Random], Any]
"""Given a seat's view and legal moves, returns one of the moves."""

NAMES: Final = ("random", "greedy", "search")
"""The bots that play every game. `"swift"` plays only Planetaire, and needs the `batch` extra."""


class _Chooser(Protocol):
    """A bot, to a type checker: it returns a move of the type that it is offered."""

    def __call__(self, view: Any, moves: Sequence[M], rng: Random) -> M: ...


_PLAYERS: Final[dict[str, Callable[[AnyGame], _Chooser]]] = {
    "random": RandomBot,
    "greedy": GreedyBot,
    "search": SearchBot,
    "swift": SwiftBot,
}
_ITERATIONS = Between(1, 10**9)


def get(game_name: AnyGame | str, bot_name: str, *, iterations: int | None = None) -> _Chooser:
    """The bot called `bot_name`, for a game given by name or as itself.

    It keeps no state, can be pickled, and repeats exactly for a given `rng`. `iterations` is the
    most rollouts that `search` may spend on a move; the default takes about 0.2 s.

    >>> from boardrules import planetaire
    >>> view = planetaire.observe(planetaire.new_game(2, seed=7), 0)
    >>> get("planetaire", "greedy")(view, planetaire.legal_moves(view), Random(0))
    Draw()
    """
    game = resolve(game_name)
    if not isinstance(bot_name, str) or bot_name not in _PLAYERS:
        names = [*NAMES, *["swift"] * has_kernel(game)]
        near = suggestion(bot_name, names) if isinstance(bot_name, str) else ""
        raise SetupError(
            f"There is no bot {describe(bot_name)}: the bots are {listing(names)}.{near}"
        )
    if iterations is None:
        return _PLAYERS[bot_name](game)
    if bot_name != "search":
        raise SetupError(f"Only the search bot takes iterations, not {bot_name}.")
    return SearchBot(game, _ITERATIONS.check(iterations, "iterations"))
