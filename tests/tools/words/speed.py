"""Measure the judge's size, loading and speed: `python -m tests.tools.words.speed`.

Times are CPU time. Memory is the peak that `tracemalloc` sees while a table loads.
"""

import random
import sys
import time
import tracemalloc
from collections.abc import Callable
from statistics import median

from boardrules.rakieta import builtin_deck
from boardrules.words import _lexicon, group_words, spelling
from tests.tools.words.lists import DATA, LANGUAGES

_RUNS = 15


def forget(*, tables: bool = False) -> None:
    """Empty the judge's caches."""
    for name, module in list(sys.modules.items()):
        if name.startswith("boardrules.words."):
            for value in vars(module).values():
                if hasattr(value, "cache_clear") and value is not _lexicon._load:
                    value.cache_clear()
    if tables:
        _lexicon._load.cache_clear()


def answers(language: str) -> list[str]:
    """The different samples of the built-in deck, shuffled."""
    categories = [category for card in builtin_deck(language) for category in card.categories]
    found = sorted({spelling(sample) for category in categories for sample in category.samples})
    random.Random(0).shuffle(found)
    return found


def _milliseconds(work: Callable[[], object], *, tables: bool = False) -> str:
    times = []
    for _ in range(_RUNS):
        forget(tables=tables)
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return f"{1000 * median(times):.1f} ms"


def _report(language: str) -> None:
    forget(tables=True)
    tracemalloc.start()
    _lexicon.lexicon(language)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    size = sum(path.stat().st_size for path in (DATA / language).iterdir())
    print(f"{language}: {size / 1e6:.2f} MB of files")
    print(f"  memory: {kept / 1e6:.1f} MB kept, {peak / 1e6:.1f} MB at the peak")
    print("  loading:", _milliseconds(lambda: _lexicon.lexicon(language), tables=True))
    words = answers(language)
    for count in (100, 400, 1200):
        print(
            f"  {count} answers:", _milliseconds(lambda n=count: group_words(words[:n], language))
        )


if __name__ == "__main__":
    for language in LANGUAGES:
        _report(language)
