"""A variant's hooks, as the rules call them. Every state and view carries one `Variant`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Final, TypeVar

from attrs import evolve, field, frozen

from boardrules.core.errors import SetupError
from boardrules.core.outcome import Outcome
from boardrules.core.phrases import describe, phrase
from boardrules.core.speech import refuse
from boardrules.core.values import Between, check_seat

M = TypeVar("M")
T = TypeVar("T")

EXTRA_POINTS: Final = Between(-(10**9), 10**9)
"""What a hook may give a seat in one round. Totals then stay exact in JSON."""


@frozen(kw_only=True, repr=False)
class Variant:
    """The hooks by which a state is played. The standard game has none."""

    name: str = ""
    hooks: Mapping[str, Callable[..., Any]] = field(factory=dict, hash=False)
    module: str = field(default="", eq=False)
    """Where the variant was made, and so where `pickle` looks for it."""
    game: Any = field(default=None, eq=False)
    """The `Game` that its states answer to, unless that is the standard one."""
    forbids: bool = field(eq=False)
    """Whether moves must pass `check_move`. The rules look here first, since a view costs time."""

    @forbids.default
    def _has_forbid(self) -> bool:
        return "forbid" in self.hooks

    def __repr__(self) -> str:
        return f"<variant {self.name}>" if self.name else "<standard>"

    def __reduce__(self) -> str | tuple[Any, ...]:
        # A copy made with `attrs.evolve` cannot be pickled, so its states become the original's.
        return (getattr, (self.game._original, "_variant")) if self.name else (Variant, ())

    def extra_points(self, result: Any, earlier: Sequence[Any]) -> tuple[int, ...]:
        """The points that each seat gains beyond the standard `result`."""
        players = len(result.points)
        if "extra_points" not in self.hooks:
            return (0,) * players
        return self._ask("extra_points", lambda given: _points(given, players), result, earlier)

    def finish(self, results: Sequence[Any]) -> Outcome | None:
        """The outcome, if the variant ends a game that the standard rules would go on with."""
        if "finish" not in self.hooks:
            return None
        return self._ask("finish", lambda given: _outcome(given, len(results[-1].points)), results)

    def check_move(self, view: Any, move: object) -> None:
        """Refuse a move, which the standard rules allow, if the variant forbids it."""
        if reason := self._ask("forbid", _reason, self._for_hook(view), move):
            raise refuse("variant", reason=reason)

    def allowed(self, view: Any, moves: Iterable[M]) -> tuple[M, ...]:
        """Those of the standard `moves` that the variant does not forbid."""
        view = self._for_hook(view)
        if kept := tuple(move for move in moves if not self._ask("forbid", _reason, view, move)):
            return kept
        raise self._fault("forbid", f"It forbids every move of seat {view.seat}: leave one.")

    def _for_hook(self, view: Any) -> Any:
        """`forbid` may ask its view for the legal moves. It gets the standard ones, not a loop."""
        return view._with_variant(evolve(self, forbids=False))

    def _ask(self, hook: str, checked: Callable[[Any], T], *arguments: object) -> T:
        try:
            return checked(self.hooks[hook](*arguments))
        except Exception as error:
            kind = "" if isinstance(error, SetupError) else f"{type(error).__name__}: "
            raise self._fault(hook, f"{kind}{error}") from error

    def _fault(self, hook: str, problem: str) -> SetupError:
        message = phrase("The {hook} hook of the variant {variant:quoted} failed. {problem}")
        return SetupError(
            message.given(hook=hook, variant=self.name, problem=problem), code="bad_hook"
        )


STANDARD: Final = Variant()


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


def _outcome(given: object, players: int) -> Outcome | None:
    if given is None:
        return None
    seats = {check_seat(seat, players) for seat in _listed(given, "None or the winning seats")}
    return Outcome(winners=tuple(sorted(seats)), reason="variant", capped=False)


def _reason(given: object) -> str | None:
    if given is None or (isinstance(given, str) and given.strip()):
        return given
    raise SetupError(f"It must return None or the reason as text, not {describe(given)}.")
