"""Computer players for any game. A bot is a callable `(view, moves, rng) -> move`."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Final, Protocol, TypeAlias

from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame, M, rules_for
from boardrules.core.phrases import describe, listing, suggestion
from boardrules.core.registry import resolve
from boardrules.core.values import Between
from ._hints import Hint, hint
from ._players import ExpertBot, GreedyBot, RandomBot, SearchBot, SwiftBot

__all__ = ["NAMES", "Bot", "Hint", "get", "hint", "names"]

Bot: TypeAlias = Callable[[Any, Sequence[Any], Random], Any]
"""Given a seat's view and legal moves, returns one of the moves."""

NAMES: Final = ("random", "greedy", "search")
"""The bots that play every game. `names` gives all those of one game."""


class _Chooser(Protocol):
    """A bot, to a type checker: it returns a move of the type that it is offered."""

    def __call__(self, view: object, moves: Sequence[M], rng: Random) -> M: ...


_PLAYERS: Final[dict[str, Callable[[AnyGame], _Chooser]]] = {
    "random": RandomBot,
    "greedy": GreedyBot,
    "search": SearchBot,
    "swift": SwiftBot,
    "expert": ExpertBot,
}
_SEARCHERS: Final = {"search": SearchBot, "expert": ExpertBot}
_ITERATIONS = Between(1, 10**9)


def names(game: AnyGame | str) -> tuple[str, ...]:
    """The bots that play `game`. Those beyond `NAMES` need the `batch` extra.

    >>> names("rakieta")
    ('random', 'greedy', 'search')
    """
    return tuple(_PLAYERS) if resolve(game).standard.kernel else NAMES


def get(
    game_name: AnyGame | str, bot_name: str, *, iterations: int | None = None, rules: object = None
) -> _Chooser:
    """The bot called `bot_name`, for a game given by name or as itself.

    It keeps no state, can be pickled, and repeats exactly for a given `rng`.

    Args:
        game_name: The game.
        bot_name: One of `names(game_name)`.
        iterations: The most rollouts that `search` or `expert` may spend on a move.
        rules: The options of the game in which it is to be seated. If it cannot play by them, it
            is refused now, and not at its first move.

    >>> from boardrules import planetaire
    >>> view = planetaire.observe(planetaire.new_game(2, seed=7), 0)
    >>> get("planetaire", "greedy")(view, planetaire.legal_moves(view), Random(0))
    Draw()
    """
    game = resolve(game_name)
    if not isinstance(bot_name, str) or bot_name not in _PLAYERS:
        known = names(game)
        near = suggestion(bot_name, known) if isinstance(bot_name, str) else ""
        raise SetupError(
            f"There is no bot {describe(bot_name)}: the bots are {listing(known)}.{near}"
        )
    checked = rules_for(game, rules)
    if rules is not None and game.tactics and game.tactics.check_rules:
        game.tactics.check_rules(checked)
    if iterations is None:
        return _PLAYERS[bot_name](game)
    if bot_name not in _SEARCHERS:
        raise SetupError(f"Only the search bot and the expert take iterations, not {bot_name}.")
    return _SEARCHERS[bot_name](game, _ITERATIONS.check(iterations, "iterations"))
