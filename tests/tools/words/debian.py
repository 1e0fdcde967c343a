"""The word lists that come as Debian packages: `apt-get install scowl wordnet-base wpolish`."""

import re
import subprocess
from collections import defaultdict
from functools import cache
from pathlib import Path

_SHARE = Path("/usr/share")
# Those of Debian 12. Another version would give other tables.
_VERSIONS = {"scowl": "2020.12.07-2", "wordnet-base": "1:3.0-37", "wpolish": "20220301-1"}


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
    for part in ("noun", "verb", "adj", "adv"):
        text = (_folder("wordnet-base", "wordnet") / f"data.{part}").read_text(encoding="utf-8")
        for line in text.splitlines():
            if not line.startswith(" "):
                offset, _, _, count, *rest = line.split()
                for word in rest[: 2 * int(count, 16) : 2]:
                    senses[word.partition("(")[0]].add(part + offset)
    return dict(senses)


def sjp() -> set[str]:
    """Every form in the spelling dictionary of sjp.pl."""
    return set((_folder("wpolish", "dict") / "polish").read_text(encoding="utf-8").split())


def _folder(package: str, name: str) -> Path:
    query = ["dpkg-query", "--show", "--showformat=${Version}", package]
    if subprocess.run(query, capture_output=True, text=True).stdout != _VERSIONS[package]:
        raise SystemExit(f"The tables need the Debian package {package}={_VERSIONS[package]}.")
    return _SHARE / name
