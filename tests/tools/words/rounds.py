"""How often a table would overrule the judge: `python -m tests.tools.words.rounds FILE LANGUAGE`.

Each line of the file holds what people answered to one question, with | between answers that are
different words, = between those that are one, and ~ where a table could go either way. An answer
that several people gave ends in * and their number: `dog*43=a dog*3~one dog|snake`.
"""

import argparse
from collections import Counter
from itertools import combinations
from pathlib import Path
from random import Random
from typing import NamedTuple

from boardrules.rakieta import judge_sheets, spelling

_TABLE_SIZES = (6, 8, 10)
_ROUNDS_OF_EACH_SIZE = 30


class Answer(NamedTuple):
    text: str
    word: str
    """Shared by the answers that are surely one word."""
    family: str
    """Shared by those that may be."""


def _answers(line: str) -> list[Answer]:
    found = []
    for family in line.split("|"):
        for word in family.split("~"):
            for text, _, count in (entry.partition("*") for entry in word.split("=")):
                found += [Answer(spelling(text), word, family)] * int(count or 1)
    return found


def _sheet(answers: list[Answer], rng: Random) -> list[Answer]:
    by_family: dict[str, Answer] = {}
    while len(by_family) < 4:
        answer = rng.choice(answers)
        by_family.setdefault(answer.family, answer)
    return list(by_family.values())


def _faults(sheets: list[list[Answer]], language: str) -> set[tuple[str, str, str]]:
    verdict = judge_sheets([[answer.text for answer in sheet] for sheet in sheets], language)
    joined = {pair for group in verdict.same for pair in combinations(sorted(group), 2)}
    faults = set()
    for a, b in combinations(sorted({answer for sheet in sheets for answer in sheet}), 2):
        if (a.text, b.text) in joined:
            if a.family != b.family:
                faults.add(("false join", a.text, b.text))
        elif a.family == b.family:
            faults.add(("miss" if a.word == b.word else "debatable", a.text, b.text))
    return faults


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("language", choices=("en", "pl"))
    parser.add_argument("--errors", action="store_true", help="list the pairs judged wrongly")
    options = parser.parse_args(arguments)
    rng = Random(0)
    rounds = [
        _faults([_sheet(answers, rng) for _ in range(players)], options.language)
        for answers in map(_answers, options.file.read_text(encoding="utf-8").splitlines())
        for players in _TABLE_SIZES * _ROUNDS_OF_EACH_SIZE
    ]
    print(len(rounds), "rounds, with")
    for kinds in ({"false join"}, {"false join", "miss"}, {"false join", "miss", "debatable"}):
        hit = sum(any(kind in kinds for kind, _, _ in faults) for faults in rounds)
        print(f"  {' or '.join(sorted(kinds))}: {hit / len(rounds):.1%}")
    if options.errors:
        for fault, count in Counter(fault for faults in rounds for fault in faults).most_common():
            print(count, *fault, sep=", ")


if __name__ == "__main__":
    main()
