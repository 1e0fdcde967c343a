"""The judge's verdicts, on a pair of answers and on a whole round."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from boardrules.core.errors import SetupError
from boardrules.core.wording.phrases import describe
from boardrules.words._phrase import Meaning, Parse, meanings
from boardrules.words._reason import Reason
from boardrules.words._spelling import spelling
from boardrules.words._word import Steps

_LANGUAGES = ("en", "pl", None)
# Twice the longest answer. Longer text matches by spelling only, and stays out of the caches.
_LONGEST = 200


def same_word(a: str, b: str, language: str | None) -> bool:
    """Whether two answers count as one word in `language`: "pl", "en", or None for spelling only.

    Grammatical forms, feminines and diminutives do. Synonyms do not, and a blank matches nothing.
    """
    return bool(why_same(a, b, language))


def why_same(a: str, b: str, language: str | None) -> tuple[Reason, ...]:
    """Why two answers count as one word, in the order of `Reason`. Empty if they do not."""
    _check_language(language)
    a, b = spelling(_checked(a)), spelling(_checked(b))
    if a == b:
        return (Reason.SPELLING,) if a else ()
    first, second = _meanings(a, language), _meanings(b, language)
    explanations = (
        _explain(meaning, first[meaning], second[meaning]) for meaning in first.keys() & second
    )
    return _simplest(explanations)


def group_words(spellings: Iterable[str], language: str | None) -> tuple[tuple[str, ...], ...]:
    """The sorted groups of two or more of `spellings` that are one word.

    All the members of a group share one meaning, so an ambiguous form cannot chain two words.
    It joins the meaning that the most spellings have or, in a tie, the likelier one.
    """
    _check_language(language)
    ungrouped = {_checked(text) for text in spellings}
    holders: dict[Meaning, list[str]] = {}
    unlikeliness: Counter[Meaning] = Counter()
    for text in ungrouped:
        for rank, meaning in enumerate(_meanings(text, language)):
            holders.setdefault(meaning, []).append(text)
            unlikeliness[meaning] += rank

    shared = [meaning for meaning, texts in holders.items() if len(texts) > 1]
    shared.sort(key=lambda meaning: (-len(holders[meaning]), unlikeliness[meaning], meaning))
    groups = []
    for meaning in shared:
        group = ungrouped.intersection(holders[meaning])
        if len(group) > 1:
            ungrouped -= group
            groups.append(tuple(sorted(group)))
    return tuple(sorted(groups))


def _meanings(text: str, language: str | None) -> Mapping[Meaning, Parse]:
    if language is None or not 0 < len(text) <= _LONGEST:
        return {}
    return meanings(text, language)


def _explain(meaning: Meaning, first: Parse, second: Parse) -> tuple[Reason, ...]:
    """The reasons for the steps that only one of two parses takes to reach `meaning`."""
    reasons = set(_differences(first.steps, second.steps))
    for root, one, other in zip(meaning, first.words, second.words, strict=True):
        reasons.update(_simplest(_every_difference(one[root], other[root])))
    return _in_order(reasons)


def _every_difference(
    ways: Iterable[Steps], other_ways: Iterable[Steps]
) -> Iterator[tuple[Reason, ...]]:
    return (_differences(way, other) for way in ways for other in other_ways)


def _differences(steps: Steps, other_steps: Steps) -> tuple[Reason, ...]:
    return _in_order({reason for reason, _ in steps ^ other_steps})


def _in_order(reasons: set[Reason]) -> tuple[Reason, ...]:
    return tuple(reason for reason in Reason if reason in reasons)


def _simplest(explanations: Iterable[tuple[Reason, ...]]) -> tuple[Reason, ...]:
    # Ties go by the alphabet, which calls kotka the feminine of kot before a form of anything.
    return min(explanations, key=lambda reasons: (len(reasons), reasons), default=())


def _check_language(language: object) -> None:
    if not isinstance(language, str | None) or language not in _LANGUAGES:
        raise SetupError(f'The language must be "en", "pl" or None, not {describe(language)}.')


def _checked(word: object) -> str:
    if not isinstance(word, str):
        raise SetupError(f"A word must be text, not {describe(word)}.")
    return word
