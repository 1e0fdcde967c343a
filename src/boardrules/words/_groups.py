"""Sorting a round's spellings into words, and finding the pairs that the table should settle."""

from collections.abc import Iterator
from itertools import combinations, product

from boardrules.words._pairs import are_one, close_parses, mended
from boardrules.words._phrase import Meaning, Parse, meanings
from boardrules.words._typos import might_be_typo
from boardrules.words._word import share_a_root

Group = tuple[str, ...]
Pair = tuple[str, str]


def groups_of(texts: set[str], language: str) -> dict[str, Group]:
    """Each spelling's group, in which every two members are one word."""
    groups = {text: (text,) for text in texts} | {
        text: group for group in _by_meaning(texts, language) for text in group
    }
    # Typos come last, the likeliest first, and only join groups that agree throughout.
    costs = _typo_costs(groups, language)
    refused: set[tuple[Group, Group]] = set()
    for a, b in sorted(costs, key=lambda pair: (costs[pair], pair)):
        one, other = groups[a], groups[b]
        if one != other and (one, other) not in refused:
            pairs = (_ordered(*pair) for pair in product(one, other))
            if all(pair in costs or are_one(*pair, language) for pair in pairs):
                groups.update(dict.fromkeys(one + other, tuple(sorted(one + other))))
            else:
                refused.add((one, other))
    return groups


def _by_meaning(texts: set[str], language: str) -> Iterator[Group]:
    """An ambiguous spelling joins the meaning that most spellings have, or else the likelier."""
    holders: dict[Meaning, dict[str, list[str]]] = {}
    unlikeliness: dict[Meaning, int] = {}
    for text in texts:
        for rank, (meaning, parse) in enumerate(meanings(text, language).items()):
            holders.setdefault(meaning, {}).setdefault(parse.preposition, []).append(text)
            unlikeliness[meaning] = unlikeliness.get(meaning, 0) + rank

    candidates = []
    for meaning, by_preposition in holders.items():
        for preposition, alike in by_preposition.items():
            # A bare noun can go with any one preposition.
            members = alike + by_preposition.get("", []) if preposition else alike
            if len(members) > 1:
                candidates.append(
                    (-len(members), unlikeliness[meaning], meaning, preposition, members)
                )
    ungrouped = set(texts)
    for *_, members in sorted(candidates):
        group = ungrouped.intersection(members)
        if len(group) > 1:
            ungrouped -= group
            yield tuple(sorted(group))


def _typo_costs(groups: dict[str, Group], language: str) -> dict[Pair, int]:
    costs: dict[Pair, int] = {}
    for a, first, b, second in close_parses(groups, language):
        if groups[a] is not groups[b] and (match := mended(first, second, language)):
            pair = _ordered(a, b)
            costs[pair] = min(match.cost, costs.get(pair, match.cost))
    return costs


def doubts_among(texts: set[str], language: str) -> list[Pair]:
    """Sorted pairs that are kept apart and yet may be one word, one pair for any two groups."""
    groups = groups_of(texts, language)
    doubts = {_ordered(a, b) for a, b in _doubts(groups, language) if groups[a] != groups[b]}
    first_of_each: dict[frozenset[Group], Pair] = {}
    for a, b in sorted(doubts):
        first_of_each.setdefault(frozenset((groups[a], groups[b])), (a, b))
    return list(first_of_each.values())


def _doubts(groups: dict[str, Group], language: str) -> Iterator[Pair]:
    # The same words in any order, which includes matches that a group had no room for.
    holders: dict[Meaning, dict[tuple[Group, str], tuple[str, Parse]]] = {}
    for text in sorted(groups):
        for meaning, parse in meanings(text, language).items():
            by_group = holders.setdefault(_main_words(meaning), {})
            by_group.setdefault((groups[text], parse.preposition), (text, parse))
    for by_group in holders.values():
        for (a, first), (b, second) in combinations(by_group.values(), 2):
            if first.agrees_with(second):
                yield a, b
    for a, first, b, second in close_parses(groups, language, suspect_all=True):
        if groups[a] != groups[b] and (
            mended(first, second, language) or _one_word_is_close(first, second, language)
        ):
            yield a, b


def _main_words(meaning: Meaning) -> Meaning:
    return tuple(
        sorted(root for root in meaning if root.removeprefix("?") not in ("and", "of", "i"))
    )


def _one_word_is_close(first: Parse, second: Parse, language: str) -> bool:
    if first.parts or second.parts or not first.agrees_with(second):
        return False
    pairs = zip(first.words, second.words, strict=True)
    differing = [pair for pair in pairs if not share_a_root(*pair, language)]
    return len(differing) == 1 and might_be_typo(*differing[0], language)


def _ordered(a: str, b: str) -> Pair:
    return (a, b) if a < b else (b, a)
