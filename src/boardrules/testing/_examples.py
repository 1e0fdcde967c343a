"""Makes up values from type annotations.

The choices come from a `random.Random`, so `check_game` and the strategies share one generator:
Hypothesis supplies a `Random` whose choices shrink.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, Final
from warnings import catch_warnings

import attrs

from boardrules.core.annotations import (
    bounds_of,
    choices_of,
    entries_of,
    field_types,
    items_of,
    optional_of,
)
from boardrules.core.numbers import Between
from boardrules.core.values import FrozenMap

WORDS: Final = (
    *("kot", "pies", "Kot", "kotek", "koty", "żółw", "zolw", "cat", "cats", "the cat", "hot dog"),
    *("hot-dog", " kot! ", "", "?", "C++", "ß", "ｋｏｔ", "ko\u200bt", "🚀", "<b>x</b>"),
    *('{"a": \\', "=1+1", "a  b", "x" * 100),
)
"""Few enough that they often match, and with the things that people type to break software."""

_BAD_TEXTS = ("x" * 101, "two\nlines", "\ud83d")
_WIDEST_SPAN = 128
_FARTHEST_END = 1000
_LONGEST_TUPLE = 5


class Unmakeable(Exception):
    """The annotation is not one that we know, or its class refused what was made up for it."""


def leaves(value: Any) -> Iterator[Any]:
    """The numbers, texts, cards and other simple values inside `value`."""
    cls: type = type(value)
    if isinstance(value, tuple):
        for item in value:
            yield from leaves(item)
    elif attrs.has(cls) and not hasattr(cls, "by_id"):
        yield from leaves(attrs.astuple(value, recurse=False))
    elif value is not None:
        yield value


class Maker:
    """Makes values, about half of whose parts are taken from `familiar` ones where those fit."""

    def __init__(self, rng: Random, familiar: Sequence[Any] = ()) -> None:
        self._rng = rng
        self._familiar: dict[type, list[Any]] = {}
        for value in dict.fromkeys(familiar):
            self._familiar.setdefault(type(value), []).append(value)

    def value(self, hint: Any) -> Any:
        rng = self._rng
        if hint is bool:
            return rng.choice((False, True))
        if hint is str:
            return rng.choice(self._known(str) or WORDS + _BAD_TEXTS)
        if bounds := bounds_of(hint):
            return self._number(bounds)
        if choices := choices_of(hint):
            return rng.choice(self._known(hint) or list(choices.values()))
        if inner := optional_of(hint):
            return self.value(inner) if rng.randint(0, 1) else None
        if shape := items_of(hint):
            items = shape[0] * rng.randint(0, _LONGEST_TUPLE) if shape[1] else shape[0]
            return tuple(map(self.value, items))
        if entry := entries_of(hint):
            pairs = [tuple(map(self.value, entry)) for _ in range(rng.randint(0, _LONGEST_TUPLE))]
            return FrozenMap(dict(pairs))
        if attrs.has(hint):
            return build(hint, {name: self.value(part) for name, part in arguments(hint).items()})
        raise Unmakeable

    def altered(self, value: Any) -> Any:
        """An attrs value with one field made up afresh."""
        cls: type = type(value)
        if not attrs.has(cls) or not (hints := arguments(cls)):
            raise Unmakeable
        kept = {each.alias: getattr(value, each.name) for each in attrs.fields(cls) if each.init}
        name = self._rng.choice(list(hints))
        return build(cls, {**kept, name: self.value(hints[name])})

    def _known(self, cls: Any) -> Sequence[Any]:
        known = self._familiar.get(cls, ())
        return known if known and self._rng.randint(0, 1) else ()

    def _number(self, bounds: Between) -> int:
        rng = self._rng
        if known := self._known(int):
            number: int = rng.choice(known) + rng.randint(-1, 1)
            return min(max(number, bounds.low), bounds.high)
        # Rules break at small numbers and at a range's ends. A huge cap would only take long.
        low = bounds.low if bounds.low > -_WIDEST_SPAN else min(-1, bounds.high)
        span = min(bounds.high - low, _WIDEST_SPAN)
        near = [low + rng.randint(0, span >> shift) for shift in (4, 2, 0)]
        ends = [end for end in (bounds.low, bounds.high) if abs(end) <= _FARTHEST_END]
        return rng.choice([*dict.fromkeys([low, low + span, *ends]), *near])


def arguments(cls: type) -> dict[str, Any]:
    """The annotation of each argument of an attrs class."""
    hints = field_types(cls)
    return {each.alias: hints[each.name] for each in attrs.fields(cls) if each.init}


def build(cls: type, values: dict[str, Any]) -> Any:
    try:
        # A warning is advice for a person, who did not choose these values.
        with catch_warnings(action="ignore", category=UserWarning):
            return cls(**values)
    except ValueError:
        raise Unmakeable from None
