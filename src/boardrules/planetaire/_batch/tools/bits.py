"""Small sets as the bits of an int, and the processor's instructions for them.

`each`, `lowest`, `count` and `rotated` exist only in compiled code.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from numba import int64, types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model

from boardrules.kernel.compiling import compiled


def set_of(members: Iterable[int]) -> int:
    """The set with these members, from 0 to 63."""
    bits = sum({1 << member for member in members})
    return bits - (bits >> 63 << 64)


@compiled
def has(bits: int, member: int) -> bool:
    return bits >> member & 1 == 1


def _lowest(typing: Any, bits: Any) -> Any:
    return int64(int64), lambda _, builder, __, given: builder.cttz(*given, cgutils.false_bit)


def _count(typing: Any, bits: Any) -> Any:
    return int64(int64), lambda _, builder, __, given: builder.ctpop(*given)


def _rotated(typing: Any, bits: Any, by: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word, left = arguments
        right = builder.and_(builder.neg(left), left.type(63))
        return builder.or_(builder.shl(word, left), builder.lshr(word, right))

    return int64(int64, int64), generate


lowest: Callable[[int], int] = intrinsic(_lowest)
"""The least member of a set that is not empty."""
count: Callable[[int], int] = intrinsic(_count)
"""How many members a set has."""
rotated: Callable[[int, int], int] = intrinsic(_rotated)
"""A word turned left by 0 to 63 bits."""


class _Members(types.SimpleIteratorType):  # type: ignore[misc]
    """Numba's type for a loop over a set. Its value points to the members still to come."""


@register_model(_Members)
class _MembersModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, members: Any) -> None:
        super().__init__(manager, members, cgutils.intp_t.as_pointer())


def _each(typing: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once_value(builder, *arguments)

    return _Members("members", int64)(int64), generate


def _next_member(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    rest = builder.load(*arguments)
    result.set_valid(cgutils.is_true(builder, rest))
    result.yield_(builder.cttz(rest, cgutils.false_bit))
    builder.store(builder.and_(rest, builder.sub(rest, rest.type(1))), *arguments)


lower_builtin("iternext", _Members)(iternext_impl(RefType.UNTRACKED)(_next_member))

each: Callable[[int], Iterator[int]] = intrinsic(_each)
"""A set's members in ascending order, for a `for` loop."""
