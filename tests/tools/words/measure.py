"""Measure the judge on labelled pairs: `python -m tests.tools.words.measure FILE.tsv ...`.

A file has the columns a, b, label (same or different) and kind, and pl or en in its name.
"""

import argparse
import csv
import hashlib
import re
from collections import Counter
from math import sqrt
from pathlib import Path
from typing import NamedTuple

from boardrules.core.phrases import printable
from boardrules.words import same_word

_Z_95 = 1.96
_HALVES = ("tuning", "held-out")


class Pair(NamedTuple):
    a: str
    b: str
    same: bool
    kind: str

    @property
    def half(self) -> str:
        key = "\t".join(sorted((self.a, self.b)))
        return _HALVES[hashlib.sha256(key.encode()).digest()[0] % 2]


def read_pairs(path: Path) -> list[Pair]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for line, row in enumerate(rows, 2):
        if row.get("label") not in ("same", "different") or not (row.get("a") and row.get("b")):
            raise ValueError(f"line {line} needs a, b and a label of same or different")
    return [Pair(row["a"], row["b"], row["label"] == "same", row.get("kind") or "") for row in rows]


def language_of(path: Path) -> str:
    named = {"pl", "en"}.intersection(re.split(r"[\W_]", path.stem))
    if len(named) != 1:
        raise ValueError("the name must hold either pl or en, as in pl.tsv")
    return named.pop()


def share(hits: int, total: int) -> str:
    """A percentage with its counts and its 95% Wilson interval."""
    if not total:
        return "undefined (0/0)"
    centre = hits + _Z_95**2 / 2
    spread = _Z_95 * sqrt(hits * (total - hits) / total + _Z_95**2 / 4)
    low, high = ((centre + sign * spread) / (total + _Z_95**2) for sign in (-1, 1))
    return f"{hits / total:.1%} ({hits}/{total}; {abs(low):.1%} to {high:.1%})"


def report(pairs: list[Pair], language: str, show_errors: bool) -> list[str]:
    wrong = [pair for pair in pairs if same_word(pair.a, pair.b, language) != pair.same]
    same, missed = sum(pair.same for pair in pairs), sum(pair.same for pair in wrong)
    found = same - missed
    lines = [
        f"{len(pairs)} pairs, {len(pairs) - same} of them different",
        f"precision {share(found, found + len(wrong) - missed)}",
        f"recall {share(found, same)}",
    ]
    totals, errors = (Counter(map(_heading, some)) for some in (pairs, wrong))
    lines += [f"{kind}: {errors[kind]} wrong of {totals[kind]}" for kind in sorted(totals)]
    if show_errors:
        lines += [f"wrong: {pair.a}, {pair.b} ({_heading(pair)})" for pair in wrong]
    return lines


def _heading(pair: Pair) -> str:
    return f"{'same' if pair.same else 'different'} {pair.kind}".strip()


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--half", choices=_HALVES, help="use one half of the pairs, split by hash")
    parser.add_argument("--errors", action="store_true", help="list the pairs judged wrongly")
    options = parser.parse_args(arguments)
    for path in options.files:
        try:
            language, pairs = language_of(path), read_pairs(path)
        except (OSError, ValueError) as error:
            parser.error(f"{path}: {error}")
        chosen = [pair for pair in pairs if options.half in (None, pair.half)]
        print(path.name, *map(printable, report(chosen, language, options.errors)), sep="\n  ")


if __name__ == "__main__":
    main()
