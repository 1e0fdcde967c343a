"""The small words that an answer may have or lack: articles, possessives and prepositions."""

from boardrules.words._lexicon import without_diacritics
from boardrules.words._reason import Reason
from boardrules.words._word import Steps

AND = {"en": "and", "pl": "i"}
ARTICLES = ("a", "an", "the")

_POSSESSIVES = {
    "en": """my your ur his her its our their thier one's ones someone's someones somebody's""",
    "pl": """moj moja moje moi mojego mojej moim moich moimi twoj twoja twoje twoi twojego twojej
        twoim twoich twoimi swoj swoja swoje swoi swojego swojej swoim swoich swoimi nasz nasza
        nasze nasi naszego naszej naszym naszych naszymi wasz wasza wasze waszego waszej waszym
        waszych jego jej ich czyjs czyjas czyjes""",
}
_DROPPED = {
    language: dict.fromkeys(words.split(), Reason.SMALL_WORD)
    for language, words in _POSSESSIVES.items()
}
_DROPPED["en"] |= dict.fromkeys(ARTICLES, Reason.ARTICLE) | {"to": Reason.SMALL_WORD}
# After these, "a" is the letter.
_LETTERED = {"class", "grade", "hepatitis", "type", "vitamin"}

# Between slashes are spellings of one preposition. Those that negate (without, bez) are left out.
_PREPOSITION_LISTS = {
    "en": """about above across after along among/amongst around at before behind below
        beneath beside between by during for from in inside/inside_of into near next_to
        in_front_of of on on_top_of onto outside/outside_of over through/thru to toward/towards
        under underneath with/w""",
    "pl": """dla do ku miedzy/pomiedzy na nad/nade o obok od/ode po pod/pode podczas przed/przede
        przez/przeze przy spod u w/we w_czasie w_trakcie wsrod z/ze za zza""",
}
_PREPOSITIONS = {
    language: {
        tuple(spelling.split("_")): entry
        for entry in entries.split()
        for spelling in entry.split("/")
    }
    for language, entries in _PREPOSITION_LISTS.items()
}
_LONGEST_PREPOSITION = 3


def without_small_words(words: tuple[str, ...], language: str) -> tuple[tuple[str, ...], Steps]:
    """`words` less their articles, possessives and "to", and the steps that drop them.

    The last word always stays, as in "vitamin a".
    """
    kept: list[str] = []
    steps = set()
    for word in words[:-1]:
        reason = _DROPPED[language].get(without_diacritics(word))
        if reason is None or (word == "a" and kept and kept[-1] in _LETTERED):
            kept.append(word)
        else:
            steps.add((reason, f"{len(kept)} {word}"))
    return (*kept, words[-1]), frozenset(steps)


def leading_preposition(words: tuple[str, ...], language: str) -> tuple[str, tuple[str, ...]]:
    """The preposition that `words` begin with, or "" if there is none, and the words after it."""
    for length in range(min(_LONGEST_PREPOSITION, len(words) - 1), 0, -1):
        start = tuple(map(without_diacritics, words[:length]))
        if preposition := _PREPOSITIONS[language].get(start):
            return preposition, words[length:]
    return "", words


def is_preposition(word: str, language: str) -> bool:
    return word in ("bez", "without") or (without_diacritics(word),) in _PREPOSITIONS[language]
