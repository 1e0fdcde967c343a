"""Measure the judge's size, loading and speed: `python -m tests.tools.words.speed`.

Times are CPU time. Memory is the peak that `tracemalloc` sees while a table loads.
"""

import random
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from statistics import median
from string import ascii_lowercase

from boardrules.rakieta import builtin_deck
from boardrules.words import _lexicon, group_words, spelling
from tests.tools.words.lists import DATA, LANGUAGES

_RUNS = 15
_LONG_WORDS = {"en": "elephant", "pl": "marchewka"}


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


def misspellings_of(word: str, count: int) -> list[str]:
    """Different spellings of one word, each with up to two wrong letters."""
    rng, found = random.Random(0), set[str]()
    while len(found) < count:
        found.add(_mistyped(_mistyped(word, rng), rng))
    return sorted(found)


def _mistyped_phrases(language: str, count: int) -> list[str]:
    """Answers of four words, in fours: one well spelt, and three with a slip in every word."""
    rng = random.Random(0)
    words = [word for word in answers(language) if word.isalpha() and len(word) > 6]
    phrases = [rng.sample(words, 4) for _ in range(count // 4)]
    mistyped = [[_mistyped(word, rng) for word in phrase] for phrase in phrases * 3]
    return list(map(" ".join, phrases + mistyped))


def _mistyped(word: str, rng: random.Random) -> str:
    at = rng.randrange(1, len(word))
    return word[:at] + rng.choice(ascii_lowercase) + word[at + 1 :]


def _milliseconds(work: Callable[[], object], *, tables: bool = False, runs: int = _RUNS) -> str:
    times = []
    for _ in range(runs):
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
    for count in (100, 400):
        for name, worst in (
            ("phrases full of slips", _mistyped_phrases(language, count)),
            ("misspellings of one word", misspellings_of(_LONG_WORDS[language], count)),
        ):
            print(
                f"  {count} {name}:", _milliseconds(partial(group_words, worst, language), runs=1)
            )


if __name__ == "__main__":
    for language in LANGUAGES:
        _report(language)
