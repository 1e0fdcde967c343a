"""The language in which the kernel is written: records, compiled functions, and sets of bits.

This file and `caching.py` hold all that depends on Numba's internals.
"""

import ctypes
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import (
    Annotated,
    Any,
    ParamSpec,
    Protocol,
    TypeAlias,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

import numba
import numpy as np
from llvmlite.ir import FunctionType, VoidType
from numba import int64, types
from numba.core import cgutils, ir
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.imputils import RefType, iternext_impl
from numba.core.untyped_passes import ReconstructSSA
from numba.extending import intrinsic, lower_builtin, models, register_model
from numpy.typing import NDArray

from .caching import use_cache

T = TypeVar("T")
P = ParamSpec("P")

# Types that mean the same to mypy, NumPy and Numba, so that annotations are the only layout.


class Array(Protocol[T]):
    """An array, as far as compiled code uses one. An index is never negative, nor checked."""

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
    hints = get_type_hints(cls, include_extras=True)
    fields = [(name, _c_type(hint)) for name, hint in hints.items()]
    body: dict[str, object] = {
        "_fields_": fields,
        "__doc__": cls.__doc__,
        "__module__": cls.__module__,
    }
    body["__annotations__"] = hints  # So that another record can extend this one.
    return cast(type[T], type(cls.__name__, (ctypes.Structure,), body))


def _c_type(hint: Any) -> Any:
    if get_origin(hint) is not Annotated:
        return _PLAIN.get(hint, hint)
    base, detail = get_args(hint)
    return _c_type(*get_args(base)) * detail if get_origin(base) is Array else detail


@lru_cache(maxsize=32)
def dtype_of(cls: type) -> np.dtype[np.void]:
    """What an array of these records is made of."""
    return cast(np.dtype[np.void], np.dtype(cls))


def array_of(record: object) -> NDArray[np.void]:
    """An array of one record, in the same memory."""
    cls: type = type(record)
    return np.frombuffer(cast(bytes, record), dtype_of(cls))


def _numba_type(hint: object) -> Any:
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

    def allocate(_: object) -> object:
        def generate(context: Any, builder: Any, signature: Any, _: object) -> object:
            with builder.goto_entry_block():
                memory = builder.alloca(context.get_data_type(signature.return_type))
            memory.align = ctypes.alignment(cast(type[ctypes.Structure], cls))
            return memory

        return _numba_type(cls)(), generate

    return cast(Callable[[], T], intrinsic(allocate))


def _memory_of(context: Any, builder: Any, kind: Any, item: Any) -> tuple[Any, Any]:
    """The address of a row or a record, and its size in bytes."""
    if isinstance(kind, types.Array):
        row = context.make_array(kind)(context, builder, item)
        return row.data, builder.mul(row.nitems, row.itemsize)
    return item, cgutils.intp_t(kind.size)


def _wipe(_: object, item: Any) -> object:
    def generate(context: Any, builder: Any, _: object, arguments: Any) -> None:
        cgutils.memset(builder, *_memory_of(context, builder, item, *arguments), 0)

    return numba.void(item), generate


def _copy(_: object, target: Any, source: object) -> object:
    def generate(_: object, builder: Any, __: object, arguments: Any) -> None:
        cgutils.raw_memcpy(builder, *arguments, cgutils.intp_t(target.size), 1)

    return numba.void(target, target), generate


copy_into: Callable[[T, T], None] = intrinsic(_copy)
"""Make the first record the same as the second, in compiled code."""
wipe: Callable[[object], None] = intrinsic(_wipe)
"""Set all of a row or a record to zero, in compiled code."""


_CACHE_LINE = 64
STRETCH = 12 * _CACHE_LINE
"""About as many bytes as can be on their way from memory without stalling the processor."""


def _prefetch(_: object, item: Any, items_on: object, offset: object) -> object:
    def generate(context: Any, builder: Any, _: object, arguments: Any) -> None:
        given, items_on, offset = arguments
        memory, size = _memory_of(context, builder, item, given)
        start = builder.add(builder.mul(size, items_on), offset)
        first = builder.gep(builder.bitcast(memory, cgutils.voidptr_t), [start])
        kind = FunctionType(VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        fetch = builder.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], kind)
        to_read, near, as_data = map(cgutils.int32_t, (0, 3, 1))
        for line in range(0, STRETCH, _CACHE_LINE):
            address = builder.gep(first, [cgutils.intp_t(line)])
            builder.call(fetch, [address, to_read, near, as_data])

    return numba.void(item, int64, int64), generate


prefetch: Callable[[object, int, int], None] = intrinsic(_prefetch)
"""Begin to load a `STRETCH` of the row or record so many after this one, from this byte of it.

It is only a hint to the processor, so it may reach past the end of an array.
"""


def constant(values: Iterable[T], dtype: str | None = None) -> Array[T]:
    """A table that is compiled into the code that reads it."""
    return cast(Array[T], np.array(list(values), dtype))


def constant_rows(rows: Iterable[Iterable[T]], dtype: str | None = None) -> Array[Array[T]]:
    return cast(Array[Array[T]], np.array([list(row) for row in rows], dtype))


# Compiling: each function for the types in its annotations, when it is first needed.


@register_pass(mutates_CFG=False, analysis_only=False)
class _UnsignedIndexes(FunctionPass):  # type: ignore[misc]
    """Otherwise Numba tests every index for being negative, which takes a seventh of the time."""

    _name = "boardrules_unsigned_indexes"

    def __init__(self) -> None:  # Numba declares it abstract.
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        state.locals = {}
        for block in state.func_ir.blocks.values():
            lines, block.body = block.body, []
            for line in lines:
                access = line.value if isinstance(line, ir.Assign) else line
                if isinstance(access, ir.SetItem) or getattr(access, "op", None) == "getitem":
                    unsigned = block.scope.redefine("$unsigned", line.loc)
                    block.append(ir.Assign(access.index, unsigned, line.loc))
                    access.index, state.locals[unsigned.name] = unsigned, types.uintp
                block.append(line)
        return True


class _Compiler(CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[object]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.add_pass_after(_UnsignedIndexes, ReconstructSSA)
        pipeline.finalize()
        return [pipeline]


# The kernel allocates nothing and raises nothing, so it needs neither Numba's runtime nor checks.
_OPTIONS = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "pipeline_class": _Compiler,
}


class _Compiled:
    def __init__(self, function: Callable[..., object]) -> None:
        self.__wrapped__ = function

    def __call__(self, *arguments: object) -> object:
        return self.__wrapped__(*arguments)

    @cached_property
    def _numba_type_(self) -> object:
        # Numba asks for this when it compiles a caller, so never if the caller is in the cache.
        compile_now = numba.njit(_signature(self.__wrapped__), no_cpython_wrapper=True, **_OPTIONS)
        self._dispatcher = compile_now(self.__wrapped__)
        return numba.typeof(self._dispatcher)


class _Entry:
    def __init__(self, function: Callable[..., object]) -> None:
        self.__wrapped__ = function

    def __call__(self, *arguments: object) -> object:
        return self._dispatcher(*map(_passed, arguments))

    @cached_property
    def _dispatcher(self) -> Callable[..., object]:
        dispatcher = numba.njit(nogil=True, **_OPTIONS)(self.__wrapped__)
        use_cache(dispatcher)
        dispatcher.compile(_signature(self.__wrapped__))
        dispatcher.disable_compile()
        return cast(Callable[..., object], dispatcher)


def compiled(function: Callable[P, T]) -> Callable[P, T]:
    """A function that compiled code calls. Called from Python, it runs as Python."""
    return cast(Callable[P, T], _Compiled(function))


def entry(function: Callable[..., T]) -> Callable[..., T]:
    """A function that Python calls, and that releases the GIL. It may change a record in place.

    Its first call loads it from the cache, or compiles it with all that it calls. Numba checks
    that each NumPy array is of the type in its annotation.
    """
    return cast(Callable[..., T], _Entry(function))


def _signature(function: Callable[..., object]) -> object:
    *arguments, result = map(_numba_type, function.__annotations__.values())
    return result(*arguments)


def _passed(argument: object) -> object:
    """Numba takes a record as NumPy's view of the same memory."""
    return array_of(argument)[0] if isinstance(argument, ctypes.Structure) else argument


# Small sets as the bits of an int, and the processor's instructions for them.
#
# `each`, `lowest`, `nth`, `count` and `rotated` exist only in compiled code.


def set_of(members: Iterable[int]) -> int:
    """The set with these members, from 0 to 63."""
    bits = sum({1 << member for member in members})
    return bits - (bits >> 63 << 64)


@compiled
def has(bits: int, member: int) -> bool:
    return bits >> member & 1 == 1


@compiled
def nth(bits: int, n: int) -> int:
    """The member that has `n` smaller ones, found by halving so that nothing branches."""
    member = 0
    for width in (32, 16, 8, 4, 2, 1):
        member += width * (count(bits & (1 << member + width) - 1) <= n)
    return member


def _lowest(_: object, bits: object) -> object:
    return int64(int64), lambda _, builder, __, given: builder.cttz(*given, cgutils.false_bit)


def _count(_: object, bits: object) -> object:
    return int64(int64), lambda _, builder, __, given: builder.ctpop(*given)


def _rotated(_: object, bits: object, by: object) -> object:
    def generate(_: object, builder: Any, __: object, arguments: Any) -> object:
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
    def __init__(self, manager: object, members: object) -> None:
        super().__init__(manager, members, cgutils.intp_t.as_pointer())


def _each(_: object, bits: object) -> object:
    def generate(_: object, builder: Any, __: object, arguments: Any) -> object:
        return cgutils.alloca_once_value(builder, *arguments)

    return _Members("members", int64)(int64), generate


def _next_member(_: object, builder: Any, __: object, arguments: Any, result: Any) -> None:
    rest = builder.load(*arguments)
    result.set_valid(cgutils.is_true(builder, rest))
    result.yield_(builder.cttz(rest, cgutils.false_bit))
    builder.store(builder.and_(rest, builder.sub(rest, rest.type(1))), *arguments)


lower_builtin("iternext", _Members)(iternext_impl(RefType.UNTRACKED)(_next_member))

each: Callable[[int], Iterator[int]] = intrinsic(_each)
"""A set's members in ascending order, for a `for` loop."""
