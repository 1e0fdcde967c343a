"""The judge's verdicts, on a pair of answers and on a whole round."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache, reduce
from itertools import chain, combinations, compress, groupby, product
from operator import and_
from typing import NamedTuple

from boardrules.core.errors import SetupError
from boardrules.core.phrases import describe
from ._grammar import NEGATIONS
from ._lexicon import Standing, Steps, is_word, readings, share_a_root, standing, unlikely_roots
from ._phrases import NO_ANSWER, Meaning, Parse, meanings, parses
from ._spelling import Reason, spelling, with_plain_apostrophes
from ._typos import ADDED, Typo, might_be_typo, misspelling, typo, typo_keys

_LANGUAGES = ("en", "pl")
_COUNTED_WORD = re.compile(r"[^\W\d_]{3,}")
# A longer phrase is not searched for typos, which keeps a table of long answers quick.
_MOST_WORDS = 8
# Two limits keep the comparisons in step with the number of answers, however alike they all are.
_MOST_NEIGHBOURS = 16  # That one parse is compared with.
_MOST_PAIRS = 64  # That are checked before a typo joins two groups.

_Group = tuple[str, ...]
_Pair = tuple[str, str]
_Parsed = tuple[str, Parse]
_Reasons = tuple[Reason, ...]


class _Match(NamedTuple):
    """Two parses that are one once their typos are mended, and what the typos cost."""

    cost: int
    first: Parse
    second: Parse


def same_word(a: str, b: str, language: str | None) -> bool:
    """Whether two answers count as one word in `language`: "pl", "en", or None for any other.

    The judge hears answers as if they were read aloud. Grammatical forms, feminines, diminutives
    and misspellings are one word. Synonyms are not, and a blank matches nothing. With no language,
    only answers that are spelt alike are one word, whichever apostrophe they have.

    >>> same_word("zerbra", "Zebras", "en"), same_word("beer", "bear", "en")
    (True, False)
    """
    return bool(why_same(a, b, language))


def why_same(a: str, b: str, language: str | None) -> tuple[Reason, ...]:
    """Why two answers count as one word, in the order of `Reason`. Empty if they do not.

    >>> [str(reason) for reason in why_same("z mięsem", "mięso", "pl")]
    ['form', 'preposition']
    """
    language = _checked(language)
    a, b = spelling(a), spelling(b)
    if a == b:
        return (Reason.SPELLING,) if a else ()
    if with_plain_apostrophes(a) == with_plain_apostrophes(b):
        return (Reason.SIGN,)
    if language is None:
        return ()
    return _simplest(_explain(match, language) for match in _matches(a, b, language))


def group_words(spellings: Iterable[str], language: str | None) -> tuple[tuple[str, ...], ...]:
    """The sorted groups of two or more of `spellings` that are one word.

    Every two members of a group are one word, so an ambiguous form cannot chain two words.
    """
    language, texts = _checked(language), set(spellings)
    groups = _groups_of(texts, language).values() if language else _by_apostrophes(texts)
    return tuple(sorted({group for group in groups if len(group) > 1}))


def doubtful_pairs(spellings: Iterable[str], language: str | None) -> tuple[tuple[str, str], ...]:
    """The sorted pairs that `group_words` keeps apart but doubts, one for any two groups."""
    if (language := _checked(language)) is None:
        return ()
    groups = _groups_of(set(spellings), language)
    first_of_each: dict[frozenset[_Group], _Pair] = {}
    for a, b in sorted({_ordered(*pair) for pair in _doubts(groups, language)}):
        if groups[a] != groups[b]:
            first_of_each.setdefault(frozenset((groups[a], groups[b])), (a, b))
    return tuple(first_of_each.values())


def non_answers(spellings: Iterable[str], language: str | None) -> tuple[str, ...]:
    """Those of `spellings` that were typed to say "no answer", sorted."""
    return tuple(sorted(filter(NO_ANSWER.fullmatch, spellings))) if _checked(language) else ()


def known_shares(texts: Iterable[str]) -> dict[str, float]:
    """For "en" and then "pl", the share of the words in `texts` that its dictionary knows.

    A word counts once, and only if it has three letters or more. With no such word both are 1.

    >>> known_shares(["Kwiaty", "Owoce leśne", "Pizza"])
    {'en': 0.25, 'pl': 1.0}
    """
    words = {word for text in texts for word in _COUNTED_WORD.findall(spelling(text))}
    if not words:
        return dict.fromkeys(_LANGUAGES, 1.0)
    return {
        language: sum(is_word(word, language) for word in words) / len(words)
        for language in _LANGUAGES
    }


def _checked(language: object) -> str | None:
    """The language as plain text, since a member of a `str` enum makes a poor file name."""
    if language is None:
        return None
    if isinstance(language, str) and (name := str.__str__(language)) in _LANGUAGES:
        return name
    raise SetupError(f'The language must be "en", "pl" or None, not {describe(language)}.')


def _groups_of(texts: set[str], language: str) -> dict[str, _Group]:
    """Each spelling's group, in which every two members are one word."""
    groups: dict[str, _Group] = {text: (text,) for text in texts}
    groups |= {text: group for group in _by_meaning(texts, language) for text in group}
    # Typos come last, the likeliest first, and only join groups that agree throughout.
    costs = _typo_costs(groups, language)
    for a, b in sorted(costs, key=lambda pair: (costs[pair], pair)):
        one, other = groups[a], groups[b]
        if one != other and len(one) * len(other) <= _MOST_PAIRS:
            pairs = (_ordered(*pair) for pair in product(one, other))
            if all(pair in costs or _matches(*pair, language) for pair in pairs):
                groups.update(dict.fromkeys(one + other, tuple(sorted(one + other))))
    return groups


def _by_apostrophes(texts: set[str]) -> Iterator[_Group]:
    ordered = sorted(sorted(texts), key=with_plain_apostrophes)
    return (tuple(group) for _, group in groupby(ordered, with_plain_apostrophes))


def _by_meaning(texts: set[str], language: str) -> Iterator[_Group]:
    """An ambiguous spelling joins the meaning that most spellings have, or else the likelier."""
    holders: dict[Meaning, list[tuple[str, str, int]]] = {}
    for text in texts:
        for rank, (meaning, parse) in enumerate(meanings(text, language).items()):
            holders.setdefault(meaning, []).append((text, parse.preposition, rank))

    candidates = []
    for meaning, alike in holders.items():
        if len(alike) > 1:
            unlikeliness = sum(rank for _, _, rank in alike)
            for preposition in {own for _, own, _ in alike}:
                # A bare noun can go with any one preposition.
                members = [text for text, own, _ in alike if own in (preposition, "")]
                candidates.append((-len(members), unlikeliness, meaning, preposition, members))
    ungrouped = set(texts)
    for *_, members in sorted(candidates):
        group = ungrouped.intersection(members)
        if len(group) > 1:
            ungrouped -= group
            yield tuple(sorted(group))


def _typo_costs(groups: dict[str, _Group], language: str) -> dict[_Pair, int]:
    costs: dict[_Pair, int] = {}
    suspects = {(text, parse) for text in groups for parse in _suspect_parses(text, language)}
    for (a, first), (b, second) in _close_parses(suspects, groups, language):
        if groups[a] is not groups[b] and (match := _mended(first, second, language)):
            pair = _ordered(a, b)
            costs[pair] = min(match.cost, costs.get(pair, match.cost))
    return costs


def _doubts(groups: dict[str, _Group], language: str) -> Iterator[_Pair]:
    # The same words in any order, which includes matches that a group had no room for.
    holders: dict[Meaning, dict[tuple[_Group, str], _Parsed]] = {}
    for text in sorted(groups):
        for meaning, parse in meanings(text, language).items():
            by_group = holders.setdefault(_main_words(meaning), {})
            by_group.setdefault((groups[text], parse.preposition), (text, parse))
    for words, alike in holders.items():
        pairs = list(combinations(alike.values(), 2))
        # One word more may only spell out the same answer: pomidorowa, zupa pomidorowa.
        for at, word in enumerate(words):
            if word.removeprefix("?") not in NEGATIONS:
                shorter = holders.get(words[:at] + words[at + 1 :], {})
                pairs += product(alike.values(), shorter.values())
        for text, parse in alike.values():
            for meaning in _unlikely_meanings(parse, language):
                pairs += product([(text, parse)], holders.get(_main_words(meaning), {}).values())
        yield from ((a, b) for (a, first), (b, second) in pairs if first.agrees_with(second))
    everything = {(text, parse) for text in groups for parse in parses(text, language)}
    for (a, first), (b, second) in _close_parses(everything, groups, language):
        if groups[a] != groups[b] and (
            _mended(first, second, language) or _one_word_is_close(first, second, language)
        ):
            yield a, b


def _unlikely_meanings(parse: Parse, language: str) -> Iterator[Meaning]:
    """What `parse` means if one word has a reading that the judge does not trust."""
    likeliest = [next(iter(readings(word, language))) for word in parse.words]
    for at, word in enumerate(parse.words):
        for root in unlikely_roots(word, language):
            yield (*likeliest[:at], root, *likeliest[at + 1 :])


def _main_words(meaning: Meaning) -> Meaning:
    return tuple(sorted(root for root in meaning if root.lstrip("?") not in ("and", "of", "i")))


def _one_word_is_close(first: Parse, second: Parse, language: str) -> bool:
    if first.parts or second.parts or not first.agrees_with(second):
        return False
    pairs = zip(first.words, second.words, strict=True)
    differing = [pair for pair in pairs if not share_a_root(*pair, language)]
    return len(differing) == 1 and might_be_typo(*differing[0], language)


def _ordered(a: str, b: str) -> _Pair:
    return (a, b) if a < b else (b, a)


def _matches(a: str, b: str, language: str) -> list[_Match]:
    """The ways in which two spellings are one word, with typos only if there is no other."""
    first, second = meanings(a, language), meanings(b, language)
    shared = ((first[meaning], second[meaning]) for meaning in first.keys() & second)
    if exact := [_Match(0, one, other) for one, other in shared if one.agrees_with(other)]:
        return exact
    pairs = product(parses(a, language), parses(b, language))
    return [match for one, other in pairs if (match := _mended(one, other, language))]


def _mended(first: Parse, second: Parse, language: str) -> _Match | None:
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
    return _Match(cost, first, second._replace(words=tuple(other_words)))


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
            if found and len(set(found.reasons)) == 1 and found.cost <= ADDED:
                both = (found.first, found.second)
                return Typo(found.cost, found.reasons, *(both if typed is first else both[::-1]))
    return None


def _is_misspelt(parse: Parse, language: str) -> bool:
    lowest = min(standing(word, language) for word in parse.parts or parse.words)
    return lowest is Standing.UNKNOWN and not is_word(parse.words[0], language)


def _close_parses(
    suspects: Collection[_Parsed], texts: Iterable[str], language: str
) -> Iterator[tuple[_Parsed, _Parsed]]:
    """Each suspect with the parses of other answers that may differ from it by typos alone."""
    if not suspects:
        return
    starts = {key for _, parse in suspects for key in _keys(parse.words[0], language)}
    parsed = [
        (text, parse)
        for text in sorted(texts)
        for parse in parses(text, language)
        if len(parse.words) <= _MOST_WORDS
        and not starts.isdisjoint(_keys(parse.words[0], language))
    ]
    holders: dict[tuple[int, int, str], list[int]] = {}
    for index, (_, parse) in enumerate(parsed):
        for at, word in enumerate(parse.words):
            for key in _keys(word, language):
                holders.setdefault((len(parse.words), at, key), []).append(index)
    is_suspect = [each in suspects for each in parsed]
    pairs = set()
    for index, (_, parse) in compress(enumerate(parsed), is_suspect):
        shared_keys = [
            Counter(chain(*(holders[len(parse.words), at, key] for key in _keys(word, language))))
            for at, word in enumerate(parse.words)
        ]
        # Well-spelt answers come first, and then those with most in common.
        ranked = (
            (is_suspect[other], -count, other) for other, count in reduce(and_, shared_keys).items()
        )
        pairs |= {(min(index, n), max(index, n)) for *_, n in sorted(ranked)[:_MOST_NEIGHBOURS]}
    yield from ((parsed[a], parsed[b]) for a, b in pairs if parsed[a][0] != parsed[b][0])


@lru_cache(maxsize=4096)
def _suspect_parses(text: str, language: str) -> tuple[Parse, ...]:
    """The parses in which a word may be a slip. What stands in angle brackets cannot be."""
    return tuple(
        parse
        for parse in parses(text, language)
        if any(
            not word.startswith("<") and standing(word, language) <= Standing.RARE
            for word in parse.parts or parse.words
        )
    )


@lru_cache(maxsize=4096)
def _keys(word: str, language: str) -> frozenset[str]:
    return typo_keys(word, language).union(readings(word, language))


def _explain(match: _Match, language: str) -> _Reasons:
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
    return tuple(reason for reason in Reason if reason in reasons) or (Reason.SPACING,)


def _differences(steps: Steps, other_steps: Steps) -> _Reasons:
    return tuple(sorted({reason for reason, _ in steps ^ other_steps}))


def _simplest(explanations: Iterable[_Reasons]) -> _Reasons:
    # Ties go by the alphabet, which calls kotka the feminine of kot before a form of anything.
    return min(explanations, key=lambda reasons: (len(reasons), reasons), default=())
