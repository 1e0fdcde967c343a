"""A variant's hooks, and the checked ways in which a game's rules call them."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Final, Protocol, TypeAlias, TypeVar

from attrs import evolve, field, frozen

from .errors import SetupError
from .events import Outcome
from .phrases import describe, phrase
from .speech import refuse
from .values import Between, FrozenMap, check_seat

if TYPE_CHECKING:
    from .game import AnyGame

M = TypeVar("M")
T = TypeVar("T")
Hook: TypeAlias = Callable[..., object]

EXTRA_POINTS: Final = Between(-(10**9), 10**9)
"""What a hook may give a seat in one round. Totals then stay exact in JSON."""
HOUSE_MOVE_NAME: Final = re.compile("[a-z0-9-]{1,60}")


class Scored(Protocol):
    """A round's result, as far as the hooks need to know it."""

    @property
    def points(self) -> tuple[int, ...]: ...


@frozen(kw_only=True, repr=False)
class Variant:
    """The house rules by which a state is played. `Variant()` is the standard game, with none.

    `boardrules.variant` makes one, and each of its states and views carries it as `variant`. The
    methods are for a game's rules. Each calls a hook, if there is one, and checks its answer.
    """

    name: str = ""
    """What saves call it. The standard game's is empty."""
    about: str = ""
    """Its rules in its author's words."""
    hooks: Mapping[str, Hook] = field(default=FrozenMap(), hash=False)
    """Those of `extra_points`, `forbid` and `finish` that it has."""
    extra_moves: Mapping[str, Hook] = field(default=FrozenMap(), hash=False)
    """The function of each of its house moves, by name."""
    game: "AnyGame | None" = field(default=None, eq=False)
    """The variant as a `Game`."""
    changes_moves: bool = field(init=False, eq=False)
    """Whether it forbids or adds moves. Rules can look here first, to save making a view."""

    @changes_moves.default
    def _has_hooks_on_moves(self) -> bool:
        return "forbid" in self.hooks or bool(self.extra_moves)

    def __repr__(self) -> str:
        return f"<variant {self.name}>" if self.name else "<standard>"

    def __reduce__(self) -> tuple[object, ...]:
        return (getattr, (self.game, "variant")) if self.game else (Variant, ())

    def __deepcopy__(self, memo: object) -> "Variant":
        return self

    def extra_points(
        self, result: Scored, earlier: Sequence[Scored], resigned: Collection[int] = ()
    ) -> tuple[int, ...]:
        """The points that each seat gains beyond the standard `result`."""
        players = len(result.points)
        if "extra_points" not in self.hooks:
            return (0,) * players
        given = self._ask("extra_points", lambda it: _points(it, players), result, earlier)
        return tuple(0 if seat in resigned else points for seat, points in enumerate(given))

    def finish(self, results: Sequence[Scored], resigned: Collection[int] = ()) -> Outcome | None:
        """The outcome, if the variant ends a game that the standard rules would go on with."""
        if "finish" not in self.hooks:
            return None
        seats = self._ask("finish", lambda it: _seats(it, len(results[-1].points)), results)
        if seats is None:
            return None
        winners = tuple(seat for seat in seats if seat not in resigned)
        return Outcome(winners=winners, reason="variant", capped=False)

    def allowed(
        self, view: object, moves: Iterable[M], unlisted: Iterable[M] = ()
    ) -> tuple[M, ...]:
        """Those of `moves` that `forbid` lets the view's seat play.

        A house rule never strands a player. If it forbids all of these, and all the `unlisted`
        moves with which the player might go on, it gives way and all are allowed.
        """
        moves = tuple(moves)
        if "forbid" not in self.hooks:
            return moves
        view = self._without_forbid(view)
        kept = tuple(move for move in moves if not self._objection(view, move))
        return kept if kept or self._allows_any(view, unlisted) else moves

    def check_move(self, view: object, move: M, unlisted: Iterable[M] = ()) -> None:
        """Refuse a move that the standard rules allow, if `forbid` does and has not given way."""
        if "forbid" not in self.hooks:
            return
        assert self.game
        view = self._without_forbid(view)
        if reason := self._objection(view, move):
            listed = self.game.legal_moves(view)
            if not listed or self._allows_any(view, (*listed, *unlisted)):
                raise refuse("variant", reason=reason)

    def extra_move(self, name: str, checked: Callable[[object], T], *arguments: object) -> T:
        """What `checked` makes of a house move's answer. It raises SetupError for a bad one."""
        return self._call(f"extra_moves[{name}]", self.extra_moves[name], checked, arguments)

    def _without_forbid(self, view: object) -> object:
        """`forbid` may ask its view for the legal moves, which must not call it again."""
        hooks = {role: hook for role, hook in self.hooks.items() if role != "forbid"}
        return with_variant(view, evolve(self, hooks=hooks))

    def _objection(self, view: object, move: object) -> str | None:
        return self._ask("forbid", _reason, view, move)

    def _allows_any(self, view: object, moves: Iterable[object]) -> bool:
        return any(not self._objection(view, move) for move in moves)

    def _ask(self, role: str, checked: Callable[[object], T], *arguments: object) -> T:
        return self._call(role, self.hooks[role], checked, arguments)

    def _call(
        self, role: str, hook: Hook, checked: Callable[[object], T], arguments: Iterable[object]
    ) -> T:
        try:
            return checked(hook(*arguments))
        except Exception as error:
            kind = "" if isinstance(error, SetupError) else f"{type(error).__name__}: "
            message = phrase("The {hook} hook of the variant {variant:quoted} failed. {problem}")
            raise SetupError(
                message.given(hook=role, variant=self.name, problem=f"{kind}{error}"),
                code="bad_hook",
            ) from error


STANDARD: Final = Variant()


def with_variant(value: T, variant: Variant) -> T:
    """A state or view, as one that is played by `variant`."""
    return evolve(value, variant=variant)  # type: ignore[misc]


def _listed(given: object, wanted: str) -> list[object]:
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        raise SetupError(f"It must return {wanted}, not {describe(given)}.")
    return list(given)


def _points(given: object, players: int) -> tuple[int, ...]:
    wanted = f"a list of {players} whole numbers, one for each seat"
    points = _listed(given, wanted)
    if isinstance(given, set | frozenset):
        raise SetupError(f"It must return {wanted}, not a set.")
    if len(points) != players:
        raise SetupError(f"It must return {wanted}, and it gave {len(points)}.")
    return tuple(EXTRA_POINTS.check(each, "Each seat's points") for each in points)


def _seats(given: object, players: int) -> list[int] | None:
    if given is None:
        return None
    seats = _listed(given, "None or the winning seats")
    return sorted({check_seat(seat, players) for seat in seats})


def _reason(given: object) -> str | None:
    if given is None or (isinstance(given, str) and given.strip()):
        return given
    raise SetupError(f"It must return None or the reason as text, not {describe(given)}.")
