"""Immutable values and whole numbers: checking, changing, making and printing them."""

import operator
from collections.abc import Iterable
from threading import Lock
from typing import Any, Generic, NoReturn, TypeVar, cast

import attrs
from attrs import frozen

from .errors import SetupError
from .phrases import Phrase, describe, phrase

K = TypeVar("K")
T = TypeVar("T")


def as_int(value: object) -> int | None:
    """`value` as a plain int if it is a whole number (NumPy's are, a bool is not)."""
    if isinstance(value, bool):
        return None
    try:
        return int(operator.index(value))  # type: ignore[arg-type]
    except TypeError:
        return None


@frozen
class Between:
    """An inclusive range. In `Annotated[int, Between(5, 15)]` it bounds a setting or JSON field."""

    low: int
    """The least number allowed."""
    high: int
    """The greatest."""

    def __str__(self) -> str:
        return str(self._phrase())

    def _phrase(self) -> Phrase:
        return phrase("a whole number from {low} to {high}", low=self.low, high=self.high)

    def check(self, value: object, name: str | Phrase) -> int:
        """`value` as an int, or a SetupError about `name`."""
        number = as_int(value)
        if number is None or not self.low <= number <= self.high:
            message = phrase("{name} must be a whole number from {low} to {high}, not {given}.")
            raise SetupError(
                message.given(name=name, low=self.low, high=self.high, given=describe(value)),
                code="out_of_range",
            )
        return number


def check_seat(seat: object, players: int) -> int:
    number = as_int(seat)
    if number is not None and 0 <= number < players:
        return number
    if number is None:
        problem = phrase("A seat is an int, not {given}", given=describe(seat))
    elif number.bit_length() < 64:
        problem = phrase("There is no seat {seat}", seat=number)
    else:
        problem = phrase("There is no such seat")
    one, many = (
        phrase("{problem}: the only seat is 0."),
        phrase("{problem}: the seats are 0 to {last}."),
    )
    message = (many if players > 1 else one).given(problem=problem, last=players - 1)
    raise SetupError(message, code="no_such_seat")


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """`items` with `item` at `index`."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)


class FrozenMap(dict[K, T]):
    """A dict that a frozen value can hold: it can be hashed, and not changed."""

    __slots__ = ()

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("This mapping cannot be changed.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenMap, (dict(self),)


class Stack(Generic[T]):
    """A tuple that grows or shrinks at its end, and shares its items with its other lengths.

    A game that keeps its score sheet in one does not copy the sheet for each state that is kept.
    """

    __slots__ = ("_length", "_longest")
    _growing = Lock()

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._longest = [tuple(items)]
        self._length = len(self._longest[0])

    @property
    def items(self) -> tuple[T, ...]:
        return self._longest[0][: self._length]

    @property
    def top(self) -> T:
        return self._longest[0][self._length - 1]

    def pushed(self, item: T) -> "Stack[T]":
        items = (*self.items, item)
        with self._growing:
            if len(self._longest[0]) > self._length:  # Play has already gone another way.
                return Stack(items)
            self._longest[0] = items
        return self._of_length(self._length + 1)

    def popped(self) -> "Stack[T]":
        return self._of_length(self._length - 1)

    def _of_length(self, length: int) -> "Stack[T]":
        other: Stack[T] = object.__new__(Stack)
        other._longest, other._length = self._longest, length
        return other

    def __len__(self) -> int:
        return self._length

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Stack) and self.items == other.items

    def __hash__(self) -> int:
        return hash(self.items)

    def __reduce__(self) -> tuple[object, ...]:
        return Stack, (self.items,)


def stacked(items: Stack[Any] | Iterable[Any]) -> Stack[Any]:
    return items if isinstance(items, Stack) else Stack(items)


def quick_maker(cls: type[T]) -> type[T]:
    """A quicker constructor for a frozen class with many fields. It needs every field.

    A frozen class pays for a call to set each field. This fills a mutable subclass, which then
    becomes a `cls`. It would skip converters and checks, so it refuses a class that has any.
    """
    fields = attrs.fields(cast(Any, cls))
    has_steps = hasattr(cls, "__attrs_post_init__") or hasattr(cls, "__attrs_pre_init__")
    if has_steps or any(field.converter or field.validator for field in fields):
        raise TypeError(f"{cls.__name__} converts or checks its fields: call its own constructor.")

    def become_frozen(draft: Any) -> None:
        draft.__class__ = cls

    finish = {"__attrs_post_init__": become_frozen}
    names = [field.name for field in fields]
    plain = attrs.make_class(cls.__name__, names, class_body=finish, eq=False, repr=False)
    mutable = {
        "__slots__": (),
        "__init__": vars(plain)["__init__"],
        "__setattr__": object.__setattr__,
        "__delattr__": object.__delattr__,
    }
    return cast(type[T], type(cls.__name__, (cls,), mutable | finish))


def public(base: type[T]) -> type[T]:
    """A game's `_Move` or `_Event` under its public name.

    To a type checker that name is the union of the subclasses, so a `match` can be exhaustive.
    """
    base.__name__ = base.__qualname__ = base.__name__.removeprefix("_")
    return base


def print_repr(value: object, printer: Any, is_cycle: bool) -> None:
    """A `_repr_pretty_` that keeps to the repr. Hypothesis would print the value field by field."""
    printer.text(repr(value))
