"""The canonical form of a verdict's words."""

from collections.abc import Iterable, Mapping

from boardrules.core.errors import NotationError
from boardrules.core.wording.phrases import describe
from boardrules.words import spelling


def sorted_spellings(words: Iterable[str]) -> tuple[str, ...]:
    _check_list(words, "words")
    spellings = set()
    for word in words:
        if not isinstance(word, str):
            raise NotationError(f"A verdict's words are text, not {describe(word)}.")
        spellings.add(spelling(word))
    return tuple(sorted(spellings))


def merged_groups(groups: Iterable[Iterable[str]]) -> tuple[tuple[str, ...], ...]:
    """Sorted groups of spellings, in which groups that share a word have become one."""
    _check_list(groups, "groups of words")
    group_of: dict[str, list[str]] = {}
    for words in map(sorted_spellings, groups):
        joined: list[str] = []
        for word in words:
            other = group_of.setdefault(word, [word])
            if other is not joined:
                # Moving the smaller keeps a long chain of groups quick.
                other, joined = sorted((other, joined), key=len)
                joined += other
                group_of.update(dict.fromkeys(other, joined))
    distinct = {id(group): group for group in group_of.values()}
    return tuple(sorted(tuple(sorted(group)) for group in distinct.values()))


def _check_list(items: object, wanted: str) -> None:
    if isinstance(items, str | Mapping) or not isinstance(items, Iterable):
        raise NotationError(f"A verdict needs a list of {wanted} here, not {describe(items)}.")
