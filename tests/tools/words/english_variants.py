"""Finding the English words that have two spellings, such as colour and color."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from math import inf

from tests.tools.words import debian, frequencies
from tests.tools.words.vocabulary import listed_origins

# Applied in order, these make the spellings of a word alike. They make other words alike too.
_LEVELLING = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        ("ph", "f"), ("ae|oe", "e"), ("ou", "o"), ("z", "s"), ("ck|c|k|que$", "k"),
        ("(?<=en)k(?=e)", "s"), ("(?<=[bgktv])re", "er"), ("(?<=og)ue", ""), ("(?<=[gr])h", ""),
        ("ey$|ie$|y", "i"), (r"(.)\1", r"\1"), ("e(?=able|ment|ing)", ""), ("(?<=.{5})e$", ""),
    )
]  # fmt: skip


def variants() -> Iterator[tuple[str, str]]:
    """Each word with another spelling of it, the American or commoner one first."""
    american = debian.scowl(70, "american", "words")
    british = debian.scowl(70, "british|british_z", "words") - american
    standard = debian.scowl(60, "english|american", "words")
    senses = debian.wordnet_senses()
    alike = defaultdict(list)
    for word in sorted(american | british | debian.scowl(70, kind="words")):
        alike[_levelled(word)].append(word)
    for words in alike.values():
        for word in words:
            for head in words:
                is_dialect = word in british and head in american
                # WordNet gives the spellings of a word the same senses.
                is_rarer = head in standard and word not in standard
                if is_dialect or (is_rarer and senses.get(word, {""}) <= senses.get(head, set())):
                    yield head, word
                    break
    yield from _near_synonyms(senses)


def _near_synonyms(senses: dict[str, set[str]]) -> Iterator[tuple[str, str]]:
    """Words a letter apart, with the very same senses, the commoner first: sherbet and sherbert."""
    ranks, derived = frequencies.english(), listed_origins("en")
    synonyms = defaultdict(list)
    for word in sorted(senses, key=lambda word: (ranks.get(word, inf), word)):
        if re.fullmatch("[a-z]{5,}", word) and word not in derived:
            for sense in senses[word]:
                synonyms[sense].append(word)
    for _, words in sorted(synonyms.items()):
        for head, word in combinations(words, 2):
            is_near = head[0] == word[0] and not _shortened(head).isdisjoint(_shortened(word))
            if is_near and head in ranks and senses[word] == senses[head]:
                yield head, word


def _shortened(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}


def _levelled(word: str) -> str:
    for pattern, plain in _LEVELLING:
        word = pattern.sub(plain, word)
    return word
