"""What the kernel is built with: records, compiled functions, and sets of bits."""

import ctypes
import hashlib
import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from importlib.resources import files
from typing import Annotated, Any, Protocol, TypeAlias, TypeVar, cast, get_args, get_origin

import numba
import numpy as np
from numba import int64, types
from numba.core import cgutils, event
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model

# Types that mean the same to mypy, NumPy and Numba, so that annotations are the only layout.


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


# Compiles functions for the types in their annotations, when they are first needed.


F = TypeVar("F", bound=Callable[..., Any])

# The kernel allocates nothing and raises nothing, so it needs neither Numba's runtime nor checks.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_SOURCES = ("boardrules.kernel", "boardrules.planetaire")
"""The kernel's own package, and the one from which its tables of cards and actions are made."""


class _Compiled:
    """A function that other compiled functions call. Called from Python, it runs as Python."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def __call__(self, *arguments: Any) -> Any:
        return self._function(*arguments)

    @cached_property
    def _numba_type_(self) -> Any:
        # Numba asks for this when it compiles a caller, so never if the caller is in the cache.
        compile_now = numba.njit(_signature(self._function), no_cpython_wrapper=True, **_OPTIONS)
        self._dispatcher = compile_now(self._function)
        return numba.typeof(self._dispatcher)


def compiled(function: F) -> F:
    return cast(F, _Compiled(function))


class Entries:
    """The functions by which Python enters the kernel. They release the GIL, and are cached."""

    def __init__(self) -> None:
        self._waiting: list[Any] = []
        self._lock = threading.Lock()

    def add(self, function: F) -> F:
        """A decorator. Call `prepare` before the function that it returns."""
        self._waiting.append(numba.njit(nogil=True, **_OPTIONS)(function))
        return cast(F, self._waiting[-1])

    def prepare(self) -> None:
        """Load every entry from the cache, or compile it."""
        with self._lock:
            if not self._waiting:
                return
            edition = _edition()
            with event.install_listener("numba:compile", _Notice(self._waiting)):
                while self._waiting:
                    _load(self._waiting[-1], edition)
                    self._waiting.pop()


def _load(entry: Any, edition: str) -> None:
    # Numba notices a change in the entry's own file only, but names its cache after the function.
    entry.py_func.__qualname__ = f"{entry.py_func.__name__}_{edition}"
    with suppress(RuntimeError):  # No folder can be written to, so each process compiles.
        entry.enable_caching()
    entry.compile(_signature(entry.py_func))
    entry.disable_compile()


def _signature(function: Callable[..., Any]) -> Any:
    *arguments, result = map(numba_type, function.__annotations__.values())
    return result(*arguments)


def _edition() -> str:
    """A name that changes whenever the compiled code would."""
    digest = hashlib.sha256(f"bounds checked: {numba.config.BOUNDSCHECK}".encode())
    for package in _SOURCES:
        for entry in sorted(files(package).iterdir(), key=str):
            if entry.name.endswith(".py"):
                digest.update(entry.read_bytes())
    return digest.hexdigest()[:16]


class _Notice(event.Listener):  # type: ignore[misc]
    """Explains the wait, once, when an entry is not in the cache."""

    def __init__(self, entries: list[Any]) -> None:
        self._entries = tuple(entries)

    def on_start(self, compilation: Any) -> None:
        if compilation.data["dispatcher"] in self._entries:
            self._entries = ()
            logging.getLogger("boardrules.batch").warning(
                "Compiling the batch engine, which takes about 20 seconds. "
                "Later runs load it from Numba's cache."
            )

    def on_end(self, compilation: Any) -> None:
        pass


# Small sets as the bits of an int, and the processor's instructions for them.
#
# `each`, `lowest`, `count` and `rotated` exist only in compiled code.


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
