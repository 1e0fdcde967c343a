"""Reading the word lists from which the tables are built."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

import boardrules.words

LANGUAGES = ("pl", "en")
DATA = Path(boardrules.words.__file__).with_name("data")


def words(language: str, name: str) -> list[str]:
    """The words of a list that holds nothing else."""
    return [word for line in _lines(language, name) for word in line.split()]


def known(language: str) -> list[str]:
    """The names and words that are listed only so that they are not taken for typos."""
    return sorted({*words("both", "names"), *words(language, "words")})


def pairs(language: str, name: str) -> list[tuple[str, str]]:
    """The head and each word of lines such as `kot: kotek kociak`."""
    split = (line.split(":") for line in _lines(language, name))
    return [(head, word) for head, rest in split for word in rest.split()]


def apart(language: str) -> list[tuple[str, str]]:
    """Each word and its look-alike, from entries such as `cukierek/cukier`."""
    split = (entry.split("/") for entry in words(language, "apart"))
    return [(word, other) for word, *others in split for other in others]


def digest(language: str) -> str:
    """Changes with anything in a language's lists but their comments."""
    paths = sorted([*(DATA / language).glob("*.txt"), *(DATA / "both").glob("*.txt")])
    text = "\n".join(
        f"{path.stem} {line}" for path in paths for line in _lines(path.parent.name, path.stem)
    )
    return hashlib.sha256(text.encode()).hexdigest()


def _lines(language: str, name: str) -> Iterator[str]:
    text = (DATA / language / f"{name}.txt").read_text(encoding="utf-8")
    return (line for line in text.splitlines() if line and not line.startswith("#"))
