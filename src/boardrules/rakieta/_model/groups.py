"""The canonical form of a verdict's words."""

from collections.abc import Iterable, Mapping

from boardrules.core.errors import NotationError
from boardrules.core.phrases import Phrase, describe, phrase
from boardrules.rakieta._model.answers import LONGEST_SPELLING
from boardrules.words import spelling


def sorted_spellings(words: Iterable[str]) -> tuple[str, ...]:
    _check_list(words, phrase("A verdict needs a list of words here, not {given}."))
    return tuple(sorted({_spelling(word) for word in words}))


def merged_groups(groups: Iterable[Iterable[str]]) -> tuple[tuple[str, ...], ...]:
    """Sorted groups of spellings, in which groups that share a word have become one."""
    _check_list(groups, phrase("A verdict needs a list of groups of words here, not {given}."))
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


def _spelling(word: object) -> str:
    if not isinstance(word, str):
        message = phrase("A verdict's words are text, not {given}.", given=describe(word))
        raise NotationError(message, code="bad_verdict")
    if len(word) > LONGEST_SPELLING:
        message = phrase("The verdict names {given}, which is too long to be anyone's answer.")
        raise NotationError(
            message.given(given=describe(word), length=len(word), limit=LONGEST_SPELLING),
            code="word_too_long",
        )
    return spelling(str.strip(word))


def _check_list(items: object, complaint: Phrase) -> None:
    if isinstance(items, str | Mapping) or not isinstance(items, Iterable):
        raise NotationError(complaint.given(given=describe(items)), code="bad_verdict")
