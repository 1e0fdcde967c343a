"""`variant`: a house rule written as plain functions."""

import re
import sys
from collections.abc import Callable, Iterable
from typing import Any, overload

from boardrules.core.binding import takes_variants, variant_of
from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame, E, Game, M, R, S, V
from boardrules.core.hooks import Variant
from boardrules.core.phrases import describe, listing
from boardrules.core.registry import own_games, resolve

_NAME = re.compile(r"\w([\w .+-]{0,58}[\w.+-])?")


@overload
def variant(
    game: Game[S, M, V, E, R],
    name: str,
    *,
    extra_points: Callable[[R, tuple[R, ...]], Iterable[int]] | None = None,
    forbid: Callable[[V, M], str | None] | None = None,
    finish: Callable[[tuple[R, ...]], Iterable[int] | None] | None = None,
) -> Game[S, M, V, E, R]: ...
@overload
def variant(
    game: str,
    name: str,
    *,
    extra_points: Callable[[Any, Any], Iterable[int]] | None = None,
    forbid: Callable[[Any, Any], str | None] | None = None,
    finish: Callable[[Any], Iterable[int] | None] | None = None,
) -> AnyGame: ...
def variant(
    game: AnyGame | str,
    name: str,
    *,
    extra_points: Callable[[Any, Any], Iterable[int]] | None = None,
    forbid: Callable[[Any, Any], str | None] | None = None,
    finish: Callable[[Any], Iterable[int] | None] | None = None,
) -> AnyGame:
    """A new `Game` that plays Planetaire or Rakieta with house rules of your own.

    The standard game is untouched, and deals the same cards for the same seed. A hook must depend
    on its arguments alone. Make the variant at the top level of a module, so that worker
    processes can find it.

    Args:
        game: The standard game, by name or as its `Game`.
        name: What saves call the variant: up to 60 letters, digits, spaces and `_.+-`.
        extra_points: Called as `(result, earlier)` when a round is scored, with its standard
            result and the results before it. It returns whole points by seat, which are added.
        forbid: Called as `(view, move)` for a move that the standard rules allow. It returns
            `None`, or the reason for which the move is refused. It must leave some move.
        finish: Called as `(results)` after a round that does not end the game by itself. It
            returns `None`, or the winning seats.

    >>> import boardrules as br
    >>> from boardrules import planetaire
    >>> def keep_pluto(view, move):
    ...     if move == planetaire.Discard("pluto"):
    ...         return "Pluto may not be discarded."
    >>> HOUSE = br.variant("planetaire", "house", forbid=keep_pluto)
    >>> HOUSE.new_game(2, seed=7).game is HOUSE
    True
    """
    standard = resolve(game)
    if not takes_variants(standard.state_type) or standard._variant.game:
        raise SetupError(
            f"A variant is made from the standard game of {listing(own_games(), 'or')}, "
            f"and {standard!r} is not one. To combine two variants, call both of their hooks."
        )
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise SetupError(
            f"A variant's name is up to 60 letters, digits, spaces and _.+-, not {describe(name)}."
        )
    if name in own_games():
        raise SetupError(f"{name} is a standard game: give the variant a name of its own.")
    given = {"extra_points": extra_points, "forbid": forbid, "finish": finish}
    hooks = {role: hook for role, hook in given.items() if hook is not None}
    for role, hook in hooks.items():
        if not callable(hook):
            raise SetupError(f"The {role} hook must be a function, not {describe(hook)}.")
    module = sys._getframe(1).f_globals.get("__name__", "")
    made: AnyGame = variant_of(standard, Variant(name=name[:], hooks=hooks, module=module))
    return made
