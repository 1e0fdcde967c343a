"""The word lists that come as Debian packages: `apt-get install scowl wordnet-base wpolish`."""

import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

_SHARE = Path("/usr/share")
# Those of Debian 12. Another version would give other tables.
_VERSIONS = {"scowl": "2020.12.07-2", "wordnet-base": "1:3.0-37", "wpolish": "20220301-1"}
_NATURE = {"05", "13", "20"}  # noun.animal, noun.food and noun.plant.


def licence(package: str) -> str:
    text = (_folder(package, "doc") / package / "copyright").read_text(encoding="utf-8")
    return f"{package} {_VERSIONS[package]}\n\n{text.strip()}\n"


def scowl(size: int, dialect: str = ".*", kind: str = "words|upper|proper-names") -> set[str]:
    """SCOWL's words up to a `size`: 35 is a small dictionary, 60 a large one, and 80 a huge one."""
    found = set()
    for path in _folder("scowl", "dict/scowl").iterdir():
        match = re.fullmatch(rf"(?:{dialect})-(?:{kind})\.(\d+)", path.name)
        if match and int(match[1]) <= size:
            found.update(path.read_text(encoding="utf-8").split())
    return {word for word in found if not word.endswith("'s")}


@cache
def wordnet_senses() -> dict[str, set[str]]:
    """The senses of each of WordNet's words and phrases, with their capitals."""
    senses = defaultdict(set)
    for sense, _, words in _wordnet():
        for word in words:
            senses[word].add(sense)
    return dict(senses)


def wordnet_nature() -> set[str]:
    """The main name of each of WordNet's animals, foods and plants, unless it has a capital."""
    return {name for _, topic, (name, *_) in _wordnet() if topic in _NATURE and name.islower()}


def _wordnet() -> Iterator[tuple[str, str, list[str]]]:
    """Each sense, the number of its topic, and its words."""
    for part in ("noun", "verb", "adj", "adv"):
        text = (_folder("wordnet-base", "wordnet") / f"data.{part}").read_text(encoding="utf-8")
        for line in text.splitlines():
            if not line.startswith(" "):
                offset, topic, _, count, *rest = line.split()
                words = [word.partition("(")[0] for word in rest[: 2 * int(count, 16) : 2]]
                yield part + offset, topic, words


def sjp() -> set[str]:
    """Every form in the spelling dictionary of sjp.pl."""
    return set((_folder("wpolish", "dict") / "polish").read_text(encoding="utf-8").split())


def _folder(package: str, name: str) -> Path:
    query = ["dpkg-query", "--show", "--showformat=${Version}", package]
    if subprocess.run(query, capture_output=True, text=True).stdout != _VERSIONS[package]:
        raise SystemExit(f"The tables need the Debian package {package}={_VERSIONS[package]}.")
    return _SHARE / name
