"""Compiles functions for the types in their annotations, when they are first needed."""

import hashlib
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from boardrules.planetaire._batch.tools.records import numba_type

F = TypeVar("F", bound=Callable[..., Any])

# The kernel allocates nothing and raises nothing, so it needs neither Numba's runtime nor checks.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_SOURCES = ("_batch", "_encoding", "_model")
"""The kernel's own folder, and those from which its tables of cards and actions are made."""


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

    def read(entry: Traversable) -> None:
        if entry.name.endswith(".py"):
            digest.update(entry.read_bytes())
        elif entry.is_dir() and entry.name != "__pycache__":
            for child in sorted(entry.iterdir(), key=str):
                read(child)

    for folder in _SOURCES:
        read(files("boardrules.planetaire") / folder)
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
