"""How a value finds its `Game`, and how a `Game` is found again after `pickle`.

Most classes simply hold their game. The states and views of the library's own games hold a
`Variant` too, which may name another: a variant, or a copy made with `attrs.evolve`.
"""

import inspect
import sys
from collections.abc import Callable
from importlib import import_module
from types import FunctionType, MethodType
from typing import Any, TypeVar, cast, get_args

from attrs import evolve

from boardrules.core.errors import SetupError
from boardrules.core.hooks import STANDARD, Variant

F = TypeVar("F", bound=Callable[..., Any])


class _GameOf:
    """`State.game` is the standard game, and `state.game` is the one that this state plays."""

    def __get__(self, value: Any, owner: Any) -> Any:
        return (value is not None and value._variant.game) or owner._standard_game


def takes_variants(cls: type) -> bool:
    return hasattr(cls, "_with_variant")


def bind_classes(game: Any, classes: list[Any], parts: list[Any]) -> None:
    """Give `classes` a `game`. `parts`, such as the rules, keep theirs private."""
    for cls in classes:
        if "game" in vars(cls) and _is_built_in(cls.game) and cls.game is not game:
            raise SetupError(
                f"Binding this would change every game of {cls.game.name} in the program. "
                "To change a rule, use an option of Rules or make a boardrules.variant."
            )
    for cls in classes:
        cls.game = game
        if takes_variants(cls):
            cls.game, cls._standard_game = _GameOf(), game
    for cls in parts:
        if hasattr(cls, "__attrs_attrs__") and not _is_built_in(vars(cls).get("_game")):
            cls._game = game


def _is_built_in(game: Any) -> bool:
    return game is not None and takes_variants(game.state_type)


def with_types(method: F, game_type: Any) -> F:
    """A game's method whose signature shows `help` the game's own types, in place of `~S`."""
    function, game = cast(Any, method).__func__, cast(Any, method).__self__
    types = dict(zip(type(game).__parameters__, get_args(game_type), strict=True))

    def filled(hint: Any) -> Any:
        variables = getattr(hint, "__parameters__", ())
        return hint[tuple(map(types.get, variables))] if variables else types.get(hint, hint)

    copy = FunctionType(function.__code__, function.__globals__, argdefs=function.__defaults__)
    copy.__kwdefaults__, copy.__doc__ = function.__kwdefaults__, function.__doc__
    hints = inspect.get_annotations(function)
    copy.__annotations__ = {name: filled(hint) for name, hint in hints.items()}
    return cast(F, MethodType(copy, game))


def unmarked(value: Any) -> Any:
    """A state or view of a copy, as one of the game from which that was copied."""
    if not takes_variants(type(value)) or value.game is value.game._original:
        return value
    original = value.game._original
    return value._with_variant(original._variant if original._variant.name else STANDARD)


def as_original(function: Callable[..., Any], copy: Any) -> Callable[..., Any]:
    """One of a copy's own functions, given states that answer to the original game.

    Such a function usually builds on `boardrules.score` or the like, which would call it again.
    """

    def call(*arguments: Any) -> Any:
        plain = [unmarked(argument) for argument in arguments]
        result = function(*plain)
        was_marked = any(one is not other for one, other in zip(plain, arguments, strict=True))
        if was_marked and takes_variants(type(result)):
            return result._with_variant(copy._variant)
        return result

    return call


def reduce_game(game: Any) -> tuple[Any, ...]:
    """A game is pickled by where it can be found, as a class or a function is."""
    if hasattr(game.state_type, "game") and game.state_type.game is game:
        return getattr, (game.state_type, "game")
    variant = game._variant
    if variant.name and game._original is game:
        homes = [variant.module, *(getattr(h, "__module__", "") for h in variant.hooks.values())]
        for home in homes:
            for name, value in list(getattr(sys.modules.get(home), "__dict__", {}).items()):
                if value is game:
                    return _found, (home, name)
        return _remade, (game.state_type.game, variant.name, dict(variant.hooks))
    if takes_variants(game.state_type):
        raise TypeError(
            f"This copy of {game!r} cannot be pickled. "
            "Make it with boardrules.variant, at the top level of a module."
        )
    raise TypeError(f"Only the bound {game!r} can be pickled: call bind() where it is defined.")


def _found(module: str, name: str) -> Any:
    return getattr(sys.modules.get(module) or import_module(module), name)


def _remade(standard: Any, name: str, hooks: dict[str, Any]) -> Any:
    return variant_of(standard, Variant(name=name, hooks=hooks))


def variant_of(standard: Any, variant: Variant) -> Any:
    """The `Game` whose states carry `variant`. The rules themselves call its hooks."""

    def own_only(function: Callable[..., Any]) -> Callable[..., Any]:
        def call(value: Any, *arguments: object) -> Any:
            if value._variant != variant:
                raise SetupError(
                    f"This is the variant {variant.name}, and that comes from another game, "
                    f"{value.game.name}. Begin with the variant's own new_game."
                )
            return function(value, *arguments)

        return call

    # Every method of Game begins with one of these.
    first = ("to_move", "score", "outcome", "scoresheet", "resample")
    checked = {name: own_only(getattr(standard, f"_{name}")) for name in first}
    return evolve(standard, name=variant.name, variant=variant, original=None, **checked)
