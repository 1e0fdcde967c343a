"""The games that come with the library, and `variant`, which knows their types by their names."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame, E, Game, M, R, S, V, varied
from boardrules.core.phrases import describe, listing
from boardrules.core.registry import SHIPPED, resolve
from boardrules.core.values import FrozenMap
from boardrules.core.variants import HOUSE_MOVE_NAME, Hook, Variant

if TYPE_CHECKING:
    from boardrules import planetaire, rakieta
    from boardrules.planetaire._game import Planetaire
    from boardrules.rakieta._game import Rakieta

SHIPPED.update(planetaire="boardrules.planetaire._game", rakieta="boardrules.rakieta._game")

ExtraPoints: TypeAlias = Callable[[R, tuple[R, ...]], Iterable[int]]
Forbid: TypeAlias = Callable[[V, M], str | None]
Finish: TypeAlias = Callable[[tuple[R, ...]], Iterable[int] | None]

_NAME = re.compile(r"\w([\w .+-]{0,58}[\w.+-])?")
_LONGEST_ABOUT = 2000


@overload
def variant(
    game: Literal["planetaire"],
    name: str,
    *,
    extra_points: ExtraPoints[planetaire.RoundResult] | None = None,
    forbid: Forbid[planetaire.View, planetaire.Move] | None = None,
    finish: Finish[planetaire.RoundResult] | None = None,
    extra_moves: Mapping[
        str, Callable[[planetaire.View, planetaire.Card | None], list[planetaire.Transfer] | None]
    ]
    | None = None,
    about: str = "",
) -> Planetaire: ...
@overload
def variant(
    game: Literal["rakieta"],
    name: str,
    *,
    extra_points: ExtraPoints[rakieta.RoundResult] | None = None,
    forbid: Forbid[rakieta.View, rakieta.Move] | None = None,
    finish: Finish[rakieta.RoundResult] | None = None,
    about: str = "",
) -> Rakieta: ...
@overload
def variant(
    game: Game[S, M, V, E, R],
    name: str,
    *,
    extra_points: ExtraPoints[R] | None = None,
    forbid: Forbid[V, M] | None = None,
    finish: Finish[R] | None = None,
    extra_moves: Mapping[str, Callable[[V, Any], object]] | None = None,
    about: str = "",
) -> Game[S, M, V, E, R]: ...
@overload
def variant(
    game: str,
    name: str,
    *,
    # With `Any` here, one game's hook would pass for another's.
    extra_points: ExtraPoints[object] | None = None,
    forbid: Forbid[object, object] | None = None,
    finish: Finish[object] | None = None,
    extra_moves: Mapping[str, Callable[[object, object], object]] | None = None,
    about: str = "",
) -> AnyGame: ...
def variant(
    game: AnyGame | str,
    name: str,
    *,
    extra_points: Hook | None = None,
    forbid: Hook | None = None,
    finish: Hook | None = None,
    extra_moves: Mapping[str, Hook] | None = None,
    about: str = "",
) -> AnyGame:
    """A new `Game` that plays a standard one with house rules of your own.

    The standard game is untouched, and deals the same cards for the same seed. A hook depends on
    its arguments alone. Make the variant at the top level of the module that has its hooks, so
    that worker processes can find it.

    Args:
        game: The standard game, by name or as its `Game`.
        name: What saves call the variant: up to 60 letters, digits, spaces and `_.+-`.
        extra_points: Called as `(result, earlier)` when a round is scored, with its standard
            result and the results before it. It returns whole points by seat, which are added.
        forbid: Called as `(view, move)` for a move that is otherwise allowed. It returns `None`,
            or the reason for which the move is refused. If it leaves no move, it gives way.
        finish: Called as `(results)` after a round that does not end the game by itself. It
            returns `None`, or the winning seats.
        extra_moves: Planetaire's house moves, each by a name of up to 60 lower-case letters,
            digits and hyphens. Each is called as `(view, card)`, and returns `None` if it is not
            open, or else the list of `Transfer`s that it makes.
        about: The house rules in your own words, for `rules_text`: up to 2,000 characters.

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
    if standard.variant.name:
        raise SetupError(
            f"A variant is made from a standard game, and {standard!r} is not one. "
            "To combine two variants, call both of their hooks."
        )
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise SetupError(
            f"A variant's name is up to 60 letters, digits, spaces and _.+-, not {describe(name)}."
        )
    if name in SHIPPED or name == standard.name:
        raise SetupError(f"{name} is a standard game: give the variant a name of its own.")
    if not isinstance(about, str) or len(about) > _LONGEST_ABOUT:
        raise SetupError(
            f"about is text of up to {_LONGEST_ABOUT:,} characters, not {describe(about)}."
        )
    given = {"extra_points": extra_points, "forbid": forbid, "finish": finish}
    hooks = FrozenMap({role: hook for role, hook in given.items() if hook is not None})
    moves = _house_moves(standard, {} if extra_moves is None else extra_moves)
    if not standard.hooks or not {*hooks, *(["extra_moves"] if moves else [])} <= {*standard.hooks}:
        raise SetupError(f"A variant of {standard.name} can have {listing(standard.hooks)}.")
    for role, hook in (*hooks.items(), *moves.items()):
        if not callable(hook):
            raise SetupError(f"The {role} hook must be a function, not {describe(hook)}.")
    return varied(standard, Variant(name=name[:], about=about, hooks=hooks, extra_moves=moves))


def _house_moves(game: AnyGame, given: Mapping[str, Hook]) -> Mapping[str, Hook]:
    if not isinstance(given, Mapping):
        raise SetupError(f"extra_moves maps names to functions. It is not {describe(given)}.")
    for name in given:
        if not isinstance(name, str) or not HOUSE_MOVE_NAME.fullmatch(name):
            raise SetupError(
                "A house move's name is up to 60 lower-case letters, digits and hyphens, "
                f"not {describe(name)}."
            )
        if name in game.move_tags:
            raise SetupError(f"{name} is a standard move: give the house move a name of its own.")
    return FrozenMap(given)
