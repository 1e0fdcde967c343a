"""The other orders in which a phrase's words mean the same.

Most rules give the words in another order. Where only two particular patterns mean the same, as do
"dog walking" and "walk the dog", both give one order with a label in front that no answer has.
"""

from collections.abc import Iterator
from typing import TypeAlias

from boardrules.words._lexicon import Standing, lexicon, without_diacritics
from boardrules.words._small_words import AND, is_preposition
from boardrules.words._word import is_inflected, share_a_root, standing

Words: TypeAlias = tuple[str, ...]

_LONGEST_PHRASE = 6
_CONJUNCTIONS = {"en": (AND["en"], "or"), "pl": (AND["pl"], "lub", "albo")}
_PARTICLES = {"away", "back", "down", "off", "on", "out", "up"}
_KINDS_OF_PLACE = {"hotel", "lake", "mount", "mt", "planet", "river"}
# Each means something else than the same words the other way round.
_POLISH_IDIOMS = {
    ("pan", "mlody"), ("panna", "mloda"), ("stara", "panna"), ("dzien", "dobry"),
    ("zlota", "raczka"), ("bialy", "kruk"), ("lany", "poniedzialek"),
}  # fmt: skip


def other_orders(words: Words, language: str, *, had_small_word: bool) -> Iterator[Words]:
    """`words` have lost their small words, and `had_small_word` says if one followed the first."""
    if 1 < len(words) <= _LONGEST_PHRASE:
        yield from _lists(words, language)
        yield from _polish(words) if language == "pl" else _english(words, had_small_word)


def _lists(words: Words, language: str) -> Iterator[Words]:
    for at, word in enumerate(words[1:-1], 1):
        if word in _CONJUNCTIONS[language]:
            before, after = words[:at], words[at + 1 :]
            yield (*after, word, *before)
            if len(words) > 3:
                # Only the neighbours change places: a ham and cheese sandwich.
                yield (*before[:-1], after[0], word, before[-1], *after[1:])
            return


def _english(words: Words, had_small_word: bool) -> Iterator[Words]:
    first, *middle, last = words
    if middle == ["of"]:
        yield "<owner>", last, first
    elif middle:
        if last in _PARTICLES:
            yield first, last, *middle
        return
    else:
        if first.endswith(("'s", "’s", "s'")):
            yield "<owner>", first, last
        if last.endswith("ing") and is_inflected(last, "en"):
            yield "<activity>", last, first
        # A racing horse is not horse racing, so the second word must be seen to be an object.
        if had_small_word or (is_inflected(last, "en") and not last.endswith("ing")):
            yield "<activity>", first, last
        if _describes(last) or _is_a_name(first, last):
            yield last, first


def _describes(word: str) -> bool:
    """Whether an English word is a participle or an adverb, as in eggs fried or walk slowly."""
    if word.endswith("ly"):
        return len(word) > 5 and any(lexicon("en").entries(word[:-2]))
    return word.endswith("ed") and is_inflected(word, "en")


def _is_a_name(*words: str) -> bool:
    """Whether these are a person's names, or a name with a word such as "lake"."""
    return all(
        word in _KINDS_OF_PLACE
        or (not any(lexicon("en").entries(word)) and standing(word, "en") is Standing.REAL)
        for word in words
    )


def _polish(words: Words) -> Iterator[Words]:
    plain = tuple(map(without_diacritics, words))
    if plain in _POLISH_IDIOMS or plain[::-1] in _POLISH_IDIOMS:
        return
    if is_preposition(words[0], "pl"):
        if len(words) == 3:
            yield words[2], *words[:2]
        return
    if len(words) == 2 and all(map(str.isalpha, words)):
        # Cases carry the sense, so the very same forms may change places, but no others:
        # "brat ojca" is "ojca brat", and not "ojciec brata".
        yield tuple(f"<{word}>" for word in sorted(plain))
    for at in range(len(words) - 1):
        one, other = words[at : at + 2]
        if not (_binds(one) or _binds(other)) and (_is_adjective(one) or _is_adjective(other)):
            yield (*words[:at], other, one, *words[at + 2 :])
    if len(words) == 3 and not any(map(_binds, words)) and all(map(_is_adjective, words[1:])):
        yield (*words[1:], words[0])


def _binds(word: str) -> bool:
    return word == "nie" or word in _CONJUNCTIONS["pl"] or is_preposition(word, "pl")


def _is_adjective(word: str) -> bool:
    """Whether a Polish word declines as adjectives and participles do."""
    for ending in ("ego", "ymi", "imi", "ych", "ich", "ej", "ym", "im", "a", "ą", "e", "i", "y"):
        if word.endswith(ending):
            stem = word.removesuffix(ending).removesuffix("i")
            soft = (
                ending.startswith("i") or word.endswith(f"i{ending}") or stem.endswith(("k", "g"))
            )
            plural = stem + ("imi" if soft else "ymi")
            return standing(plural, "pl") is Standing.REAL and share_a_root(word, plural, "pl")
    return False
