"""Keeps compiled code on disk, under a name that changes whenever the code would.

Numba's own key covers only the file in which a function stands, and not the functions that it
calls or the tables that are compiled into it. Nor does Numba recover from a damaged cache.
"""

import ctypes
import dis
import hashlib
import logging
import pkgutil
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import get_args

import numba
import numpy as np
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.dispatcher import Dispatcher


def use_cache(dispatcher: Dispatcher) -> None:
    """Give a Numba function a cache, unless there is no folder that can be written to."""
    try:
        dispatcher._cache = _Cache(dispatcher.py_func)
    except (RuntimeError, OSError):
        _explain_wait()


class _Cache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: FunctionType) -> None:
        super().__init__(function)
        # With the edition in the files' names, a write that fails cannot leave old code in use.
        name = f"{function.__name__}-{edition(function)}"
        self._cache_file = IndexDataCacheFile(self.cache_path, name, source_stamp=name)

    def load_overload(self, signature: object, context: object) -> object:
        try:
            code = super().load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything.
            code = None
            self._start_afresh()
        if code is None:
            _explain_wait()
        return code

    def save_overload(self, signature: object, code: object) -> None:
        with suppress(OSError):  # The disk may be full. The next process then compiles again.
            super().save_overload(signature, code)

    def _start_afresh(self) -> None:
        try:
            self.flush()
        except OSError:
            self.disable()


@cache
def _explain_wait() -> None:
    logging.getLogger("boardrules.batch").warning(
        "Compiling the batch engine, which can take half a minute. "
        "Later runs load it from Numba's cache, if that can be written to."
    )


def edition(function: Callable[..., object]) -> str:
    """A digest of a function, of all that it calls and reads, and of what compiles it."""
    compiler = (sys.version, numba.__version__, numba.config.BOUNDSCHECK, numba.config.OPT)
    intrinsics = pkgutil.get_data("boardrules.kernel", "compiling.py")
    parts = (compiler, intrinsics, *_parts(function, set()))
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _parts(value: object, seen: set[object]) -> Iterator[object]:
    """All that Numba may take from a value, as things whose `repr` is whole and never varies."""
    value = getattr(value, "__wrapped__", value)
    if value is None or isinstance(value, int | float | str | bytes | np.number):
        yield value
    elif isinstance(value, np.ndarray):
        yield value.dtype, value.shape, hashlib.sha256(value.tobytes()).digest()
    elif isinstance(value, tuple):
        yield getattr(value, "_fields", None), [[*_parts(item, seen)] for item in value]
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names, *_parts(value.co_consts, seen)
    elif get_args(value):
        yield from _parts(get_args(value), seen)
    elif isinstance(value, FunctionType | BuiltinFunctionType | ModuleType | type):
        yield getattr(value, "__module__", None), value.__name__
        if value not in seen:
            seen.add(value)
            yield from _parts(tuple(_contents(value)), seen)
    else:
        raise TypeError(f"Compiled code reads {value!r}, whose changes the cache would miss.")


def _contents(value: object) -> Iterator[object]:
    """A record's layout, or a function's code and the values outside it that it names."""
    if isinstance(value, type) and issubclass(value, ctypes.Structure):
        yield repr(np.dtype(value))
    elif isinstance(value, FunctionType):
        yield tuple(cell.cell_contents for cell in value.__closure__ or ())
        if value.__module__ != "boardrules.kernel.compiling":  # Its source is in every edition.
            yield value.__code__, value.__defaults__, *value.__annotations__.values()
            yield from _globals_read(value.__code__, value.__globals__)


def _globals_read(code: CodeType, scope: dict[str, object]) -> Iterator[object]:
    value = None
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_GLOBAL":
            yield (value := scope.get(step.argval))
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD") and isinstance(value, ModuleType):
            yield (value := getattr(value, step.argval))
        elif isinstance(step.argval, CodeType):
            yield from _globals_read(step.argval, scope)
        elif step.opname != "EXTENDED_ARG":
            value = None
