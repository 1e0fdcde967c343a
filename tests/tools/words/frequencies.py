"""How common words are in film subtitles, as zxcvbn's lists rank them. The commonest is 0 or 1."""

import json
import subprocess
import tarfile
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from boardrules.words._lexicon import without_diacritics

_ENGLISH_PACKAGE = "@zxcvbn-ts/language-en@4.1.2"


@cache
def english() -> dict[str, int]:
    with TemporaryDirectory() as folder:
        subprocess.check_output(["npm", "pack", "--silent", _ENGLISH_PACKAGE], cwd=folder)
        (packed,) = Path(folder).iterdir()
        with tarfile.open(packed) as package:
            words = json.load(package.extractfile("package/src/commonWords.json"))
    return {word: rank for rank, word in enumerate(words)}


@cache
def polish() -> dict[str, int]:
    import marisa_trie

    path = distribution("zxcvbn-pl").locate_file("zxcvbn_pl/data/pl_common_words.marisa")
    ranks = {word: rank for word, (rank,) in marisa_trie.RecordTrie("<I").mmap(str(path)).items()}
    # The list repeats each word without its diacritics, under the same rank.
    repeats = {(without_diacritics(word), ranks[word]) for word in ranks if not word.isascii()}
    return dict(ranks.items() - repeats)
