"""The judge's verdicts, on a pair of answers and on a whole round."""

from collections.abc import Iterable

from boardrules.core.errors import SetupError
from boardrules.core.phrases import describe
from boardrules.words._decoration import means_no_answer
from boardrules.words._groups import doubts_among, groups_of
from boardrules.words._pairs import reasons_for
from boardrules.words._reason import Reason
from boardrules.words._spelling import spelling

_LANGUAGES = ("en", "pl")


def same_word(a: str, b: str, language: str | None) -> bool:
    """Whether two answers count as one word in `language`: "pl", "en", or None for spelling only.

    The judge hears answers as if they were read aloud. Grammatical forms, feminines, diminutives
    and misspellings are one word. Synonyms are not, and a blank matches nothing.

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
    return reasons_for(a, b, language) if language else ()


def group_words(spellings: Iterable[str], language: str | None) -> tuple[tuple[str, ...], ...]:
    """The sorted groups of two or more of `spellings` that are one word.

    Every two members of a group are one word, so an ambiguous form cannot chain two words.
    """
    language, texts = _checked(language), set(map(spelling, spellings))
    groups = groups_of(texts, language).values() if language else ()
    return tuple(sorted({group for group in groups if len(group) > 1}))


def doubtful_pairs(spellings: Iterable[str], language: str | None) -> tuple[tuple[str, str], ...]:
    """The sorted pairs that `group_words` keeps apart, though they may be one word."""
    language, texts = _checked(language), set(map(spelling, spellings))
    return tuple(doubts_among(texts, language)) if language else ()


def non_answers(spellings: Iterable[str], language: str | None) -> tuple[str, ...]:
    """Those of `spellings` that were typed to say "no answer", sorted."""
    return tuple(sorted(filter(means_no_answer, spellings))) if _checked(language) else ()


def _checked(language: object) -> str | None:
    """The language as plain text, since a member of a `str` enum makes a poor file name."""
    if language is None:
        return None
    if isinstance(language, str) and (name := str.__str__(language)) in _LANGUAGES:
        return name
    raise SetupError(f'The language must be "en", "pl" or None, not {describe(language)}.')
