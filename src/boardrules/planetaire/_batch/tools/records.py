"""Types that mean the same to mypy, NumPy and Numba, so that annotations are the only layout."""

import ctypes
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, Protocol, TypeAlias, TypeVar, cast, get_args, get_origin

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic

T = TypeVar("T")


class Array(Protocol[T]):
    """An array, as far as compiled code uses one. Its indexes are not checked there."""

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T]: ...


# All are signed, since Numba makes a float of a signed and an unsigned number together.
Int8: TypeAlias = Annotated[int, ctypes.c_int8]
Int16: TypeAlias = Annotated[int, ctypes.c_int16]
Float32: TypeAlias = Annotated[float, ctypes.c_float]
_PLAIN = {int: ctypes.c_int64, float: ctypes.c_double, bool: ctypes.c_bool}


def record(cls: type[T]) -> type[T]:
    """Make a C structure of a class's annotations. `Annotated[Array[T], 5]` is five of `T`."""
    fields = [(name, _c_type(hint)) for name, hint in cls.__annotations__.items()]
    body = {"_fields_": fields, "__doc__": cls.__doc__, "__module__": cls.__module__}
    return cast(type[T], type(cls.__name__, (ctypes.Structure,), body))


def _c_type(hint: Any) -> Any:
    if get_origin(hint) is not Annotated:
        return _PLAIN.get(hint, hint)
    base, detail = get_args(hint)
    return _c_type(*get_args(base)) * detail if get_origin(base) is Array else detail


def numba_type(hint: Any) -> Any:
    """The type that compiled code gives to an argument or result with this annotation."""
    if hint is None:
        return numba.void
    if hint is range:
        return numba.types.range_state64_type
    dimensions = 0
    while get_origin(hint) is Array:
        (hint,), dimensions = get_args(hint), dimensions + 1
    item = numba.from_dtype(np.dtype(_c_type(hint)))
    return numba.types.Array(item, dimensions, "C") if dimensions else item


def on_stack(cls: type[T]) -> Callable[[], T]:
    """A function that gives compiled code a `cls` full of rubbish, until its caller returns."""

    def allocate(typing: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, _: Any) -> Any:
            with builder.goto_entry_block():
                memory = builder.alloca(context.get_data_type(signature.return_type))
            memory.align = ctypes.alignment(cast(Any, cls))
            return memory

        return numba_type(cls)(), generate

    return cast(Callable[[], T], intrinsic(allocate))


def _wipe(typing: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        cgutils.memset(builder, arguments[0], cgutils.intp_t(record.size), 0)

    return numba.void(record), generate


def _copy(typing: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        cgutils.raw_memcpy(builder, *arguments, cgutils.intp_t(target.size), 1)

    return numba.void(target, target), generate


copy_into: Callable[[T, T], None] = intrinsic(_copy)
"""Make the first record the same as the second, in compiled code."""
wipe: Callable[[object], None] = intrinsic(_wipe)
"""Set every field of a record to zero, in compiled code."""


def constant(values: Iterable[T], dtype: str | None = None) -> Array[T]:
    """A table that is compiled into the code that reads it."""
    return cast(Array[T], np.array(list(values), dtype))


def constant_rows(rows: Iterable[Iterable[T]], dtype: str | None = None) -> Array[Array[T]]:
    return cast(Array[Array[T]], np.array([list(row) for row in rows], dtype))
