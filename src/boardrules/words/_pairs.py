"""Why two spellings are one word, and which pairs among many may differ by typos."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from boardrules.words._lexicon import Standing
from boardrules.words._phrase import Parse, meanings, parses
from boardrules.words._reason import Reason
from boardrules.words._typos import Typo, misspelling, typo, typo_keys
from boardrules.words._word import Steps, readings, share_a_root, standing

Reasons = tuple[Reason, ...]

# A longer phrase is not searched for typos, which keeps a table of long answers quick.
_MOST_WORDS = 8


class Match(NamedTuple):
    """Two parses that are one once their typos are mended, and what the typos cost."""

    cost: int
    first: Parse
    second: Parse


def reasons_for(a: str, b: str, language: str) -> Reasons:
    """The simplest explanation of how two different spellings are one word, if there is one."""
    matches = list(exact_matches(a, b, language)) or _matches_with_typos(a, b, language)
    return _simplest(_explain(match, language) for match in matches)


def are_one(a: str, b: str, language: str) -> bool:
    return any(exact_matches(a, b, language)) or any(_matches_with_typos(a, b, language))


def exact_matches(a: str, b: str, language: str) -> Iterator[Match]:
    first, second = meanings(a, language), meanings(b, language)
    for meaning in first.keys() & second:
        if first[meaning].agrees_with(second[meaning]):
            yield Match(0, first[meaning], second[meaning])


def _matches_with_typos(a: str, b: str, language: str) -> Iterator[Match]:
    for first in parses(a, language):
        for second in parses(b, language):
            if match := mended(first, second, language):
                yield match


def mended(first: Parse, second: Parse, language: str) -> Match | None:
    """The two parses with their typos mended, if they have some and that makes them one."""
    if not len(first.words) == len(second.words) <= _MOST_WORDS or not first.agrees_with(second):
        return None
    cost, steps, words, other_words = 0, set(), list(first.words), list(second.words)
    for at, (word, other) in enumerate(zip(first.words, second.words, strict=True)):
        if word != other and not share_a_root(word, other, language):
            if first.parts or second.parts:
                found = _run_together_typo(first, second, language)
            else:
                found = typo(word, other, language)
            if found is None:
                return None
            cost, words[at], other_words[at] = cost + found.cost, found.first, found.second
            steps |= {(reason, "mended") for reason in found.reasons}
    if not steps:
        return None
    first = first._replace(words=tuple(words), steps=first.steps | steps)
    return Match(cost, first, second._replace(words=tuple(other_words)))


def _run_together_typo(first: Parse, second: Parse, language: str) -> Typo | None:
    """A typo between a phrase and one word, as in hot dog and hotdgo, or ice craem and icecream."""
    if first.parts and second.parts:
        return None
    (word,), (other,) = first.words, second.words
    if typo_keys(word, language).isdisjoint(typo_keys(other, language)):
        return None
    for typed, meant in ((first, second), (second, first)):
        if _is_misspelt(typed, language) and not _is_misspelt(meant, language):
            found = misspelling(typed.words[0], meant.words[0], language)
            # A whole word more or less is no slip.
            if found and len(found.reasons) == 1 and found.cost <= 10:
                both = (found.first, found.second)
                return Typo(found.cost, found.reasons, *(both if typed is first else both[::-1]))
    return None


def _is_misspelt(parse: Parse, language: str) -> bool:
    words = parse.parts or parse.words
    return any(standing(word, language) is Standing.UNKNOWN for word in words) and (
        standing(parse.words[0], language) is not Standing.REAL
    )


def close_parses(
    texts: Collection[str], language: str, *, suspect_all: bool = False
) -> Iterator[tuple[str, Parse, str, Parse]]:
    """Pairs of answers, each with a parse, that may differ by typos alone. No such pair is missed.

    One of each pair holds something that is not a word, unless `suspect_all` is set.
    """
    if not suspect_all and not any(_may_be_mistyped(text, language) for text in texts):
        return
    parsed = [
        (text, parse)
        for text in texts
        for parse in parses(text, language)
        if len(parse.words) <= _MOST_WORDS
    ]
    suspects = [
        index
        for index, (_, parse) in enumerate(parsed)
        if suspect_all or _is_suspect(parse, language)
    ]
    lengths = {len(parsed[index][1].words) for index in suspects}
    holders: dict[tuple[int, int], dict[str, list[int]]] = {}
    for index, (_, parse) in enumerate(parsed):
        if len(parse.words) in lengths:
            for at, word in enumerate(parse.words):
                by_key = holders.setdefault((len(parse.words), at), {})
                for key in _keys(word, language):
                    by_key.setdefault(key, []).append(index)
    done: set[int] = set()
    for index in suspects:
        text, parse = parsed[index]
        done.add(index)
        alike = [
            set().union(*map(holders[len(parse.words), at].__getitem__, _keys(word, language)))
            for at, word in enumerate(parse.words)
        ]
        for other_text, other in map(parsed.__getitem__, set.intersection(*alike) - done):
            if other_text != text:
                yield text, parse, other_text, other


@lru_cache(maxsize=8192)
def _may_be_mistyped(text: str, language: str) -> bool:
    return any(_is_suspect(parse, language) for parse in parses(text, language))


def _is_suspect(parse: Parse, language: str) -> bool:
    return any(
        standing(word, language) is not Standing.REAL and typo_keys(word, language)
        for word in parse.parts or parse.words
    ) or (bool(parse.parts) and _is_misspelt(parse, language))


def _keys(word: str, language: str) -> Iterable[str]:
    return (*typo_keys(word, language), *readings(word, language))


def _explain(match: Match, language: str) -> Reasons:
    """The reasons for the steps that only one of two parses takes to reach their common roots."""
    reasons = set(_differences(match.first.steps, match.second.steps))
    for word, other in zip(match.first.words, match.second.words, strict=True):
        roots, other_roots = readings(word, language), readings(other, language)
        reasons.update(
            _simplest(
                _differences(way, other_way)
                for root in roots.keys() & other_roots
                for way in roots[root]
                for other_way in other_roots[root]
            )
        )
    # Answers can take the same steps and still differ, but only in their gaps.
    return _in_order(reasons) or (Reason.SPACING,)


def _differences(steps: Steps, other_steps: Steps) -> Reasons:
    return _in_order({reason for reason, _ in steps ^ other_steps})


def _in_order(reasons: set[Reason]) -> Reasons:
    return tuple(reason for reason in Reason if reason in reasons)


def _simplest(explanations: Iterable[Reasons]) -> Reasons:
    # Ties go by the alphabet, which calls kotka the feminine of kot before a form of anything.
    return min(explanations, key=lambda reasons: (len(reasons), reasons), default=())
