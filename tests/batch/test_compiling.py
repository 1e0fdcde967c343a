"""Numba's cache and settings, tried on small functions so that nothing takes long to compile."""

import os
import subprocess
import sys
from typing import Annotated

import numba
import pytest
from numba.core.caching import CacheImpl, IndexDataCacheFile

from boardrules.kernel import caching, cards, entries
from boardrules.kernel.compiling import Array, Int8, compiled, constant, entry, on_stack, record

SQUARES = constant(n * n for n in range(5))


@record
class Scratch:
    numbers: Annotated[Array[int], 2]


new_scratch = on_stack(Scratch)


@compiled
def square(n: int) -> int:
    scratch = new_scratch()
    scratch.numbers[1] = SQUARES[n]
    return scratch.numbers[1]


def answer(n: int) -> int:
    return square(n) + cards.NONE


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    numba.core.config.reload_config()
    yield tmp_path
    monkeypatch.undo()
    numba.core.config.reload_config()


def is_compiled_afresh():
    """Call `answer` as a new process would."""
    function = entry(answer)
    assert function(3) == 8
    return not function._dispatcher.stats.cache_hits


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc", "*.nb?"])
@pytest.mark.parametrize("damage", [lambda _: b"", lambda old: old[:-40], lambda _: b"\0" * 99])
def test_a_damaged_cache_is_mended(cache, files, damage):
    assert is_compiled_afresh()
    for path in cache.rglob(files):
        path.write_bytes(damage(path.read_bytes()))
    assert [is_compiled_afresh(), is_compiled_afresh()] == [True, False]


def test_a_cache_that_cannot_be_written_to_is_done_without(cache, monkeypatch):
    def fail(*_):
        raise OSError("No space left on device")

    assert is_compiled_afresh()
    next(cache.rglob("*.nbi")).write_bytes(b"")
    monkeypatch.setattr(IndexDataCacheFile, "_open_for_write", fail)
    assert is_compiled_afresh()
    next(cache.rglob("*.nbi")).unlink()
    assert is_compiled_afresh()
    monkeypatch.setattr(CacheImpl, "_locator_classes", [])
    assert is_compiled_afresh()


@record
class Smaller:
    numbers: Annotated[Array[Int8], 2]


@compiled
def cube(n: int) -> int:
    return n * n * n


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        (globals(), "SQUARES", constant([0, 1, 4, 10, 16])),
        (globals(), "square", cube),
        (globals(), "new_scratch", on_stack(Smaller)),
        (vars(cards), "NONE", -2),
        (vars(numba.config), "BOUNDSCHECK", 7),
    ],
    ids=["table", "function", "layout", "attribute", "setting"],
)
def test_the_cache_follows_all_that_a_function_reads(module, name, value, monkeypatch):
    before = caching.edition(answer)
    monkeypatch.setitem(module, name, value)
    assert caching.edition(answer) != before


def test_an_entry_is_not_compiled_again_for_what_it_does_not_read(monkeypatch):
    before = [*map(caching.edition, (entries.play, entries.step))]
    monkeypatch.setattr(entries, "any_action", cube)
    assert caching.edition(entries.play) != before[0]
    assert caching.edition(entries.step) == before[1]


def test_a_value_that_the_cache_cannot_follow_is_refused(monkeypatch):
    monkeypatch.setitem(globals(), "SQUARES", [0, 1, 4])
    with pytest.raises(TypeError, match="would miss"):
        caching.edition(answer)


def printed(program, **settings):
    command = [sys.executable, "-c", program]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | settings)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_a_later_process_loads_the_kernel_from_the_cache(monkeypatch):
    monkeypatch.undo()
    numba.core.config.reload_config()
    program = "from boardrules import batch; batch.new_games('planetaire', 2, seeds=[0])"
    exec(program)
    assert printed(program) == ""


WITHOUT_THE_COMPILER = """
import boardrules as br
from boardrules import batch, kernel
print(kernel.can_run(br.get_game("planetaire")))
try:
    batch.new_games("planetaire", 2, seeds=[0])
except br.SetupError as error:
    print(error.code, "NUMBA_DISABLE_JIT" in str(error))
"""


def test_with_the_compiler_turned_off_the_kernel_says_so():
    assert printed(WITHOUT_THE_COMPILER, NUMBA_DISABLE_JIT="1") == "False\nno_kernel True\n"
