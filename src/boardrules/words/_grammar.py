"""What may change in a phrase while its meaning stays: small words, numbers and word order."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from ._lexicon import (
    Steps,
    can_be,
    has_forms,
    is_inflected,
    is_word,
    share_a_root,
    without_diacritics,
)
from ._spelling import Reason

Words: TypeAlias = tuple[str, ...]

AND = {"en": "and", "pl": "i"}
ARTICLES = ("a", "an", "the")
NEGATIONS = ("not", "no", "never", "don't", "dont", "without", "nie", "bez", "nigdy")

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
_DROPPED["pl"] |= dict.fromkeys(("bardziej", "najbardziej"), Reason.FORM)
# After these, "a" is the letter.
_LETTERED = {"class", "grade", "hepatitis", "type", "vitamin"}

# Between slashes are spellings of one preposition. Those that negate (without, bez) are left out.
_PREPOSITION_LISTS = {
    "en": """about above across after along among/amongst around at before behind below
        beneath beside between by during for from in inside/inside_of into near next_to
        in_front_of of on on_top_of onto outside/outside_of over through/thru to toward/towards
        under underneath with/w because_of/due_to""",
    "pl": """dla do ku miedzy/pomiedzy na nad/nade o obok od/ode po pod/pode podczas przed/przede
        przez/przeze przy spod u w/we w_czasie w_trakcie wsrod z/ze z_powodu za zza""",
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

# What comes before the point of a sentence: "because", a pronoun and "is", in any of their forms.
_OPENINGS = {
    "en": re.compile(
        r"((because|bc|cuz|coz|when) (?!of )|(cause|cos|since|if) (?=i|t?he|she|we|you)"
        r"|for (?=being ))?"
        r"((i am|i'?m|(i|you|we|they)'?ve|(you|they)'?re|we're|(s?he|it|that|there)'?s) "
        r"|((i|you|s?he|it|we|they|there|that|this|to) )?(is|are|was|were|be|being) "
        r"|(?P<pronoun>i|you|s?he|it|we|they) )?((do|does|did) (?=not ))?"
    ),
    "pl": re.compile(
        r"((bo|poniewaz|gdyz|dlatego,? ze|kiedy|gdy|(jak|ze)(?= jest| sa )) )?"
        r"((?P<pronoun>ja|ty|on[aeio]?|my|wy|to) )?"
        r"((jest(em|es|esmy)?|sa|byc|bedzie|beda|byl([aioy]|[ae]m|ismy)?) )?"
    ),
}
_NEGATED_VERB = re.compile(r"\b(is|are|was|were|do|does|did)n'?t\b")
# Here "była" and "były" mean "former".
_FORMER = re.compile(r"byla (zona|dziewczyna|narzeczona|\w+([lrtn]ka|owa))$|byly \w*[^eiy]$")


def without_small_words(words: Words, language: str) -> tuple[Words, Steps]:
    """`words` less their articles, possessives, "to" and "more", and the steps that drop them.

    The last word always stays, as in "vitamin a".
    """
    kept: list[str] = []
    steps = set()
    for word, after in pairwise(words):
        reason = _DROPPED[language].get(without_diacritics(word))
        if word in ("more", "most") and language == "en" and can_be(after, "a"):
            reason = Reason.FORM
        if reason is None or (word == "a" and kept and kept[-1] in _LETTERED):
            kept.append(word)
        else:
            steps.add((reason, f"{len(kept)} {word}"))
    return (*kept, words[-1]), frozenset(steps)


def without_opening(text: str, language: str) -> str:
    """The point of `text`, if it is a sentence: "cold" of "because it's cold". A "not" stays."""
    spelt_out = _NEGATED_VERB.sub(r"\1 not", text)
    plain = without_diacritics(spelt_out)
    opening = _OPENINGS[language].match(plain)
    assert opening  # All of it is optional.
    point = spelt_out[opening.end() :]
    first = point.partition(" ")[0]
    # "My little pony" is no Polish sentence, and "i phone" or "IT department" no English one.
    if language == "pl":
        is_sentence = not _FORMER.match(plain) and (is_word(first, "pl") or not opening["pronoun"])
    elif opening["pronoun"] and first not in NEGATIONS and "'" not in first:
        # "She wolfs" would be a sentence, and "she wolf" is not.
        is_bare = opening["pronoun"] in ("he", "she", "it") and not is_inflected(point, "en")
        fits = can_be(first, "a" if is_bare and point == first else "va")
        is_sentence = fits and not is_word(opening["pronoun"] + first, "en")
    else:
        is_sentence = not opening[0] or not is_word(opening[0].strip() + first, "en")
    return point if point and is_sentence else text


def leading_preposition(words: Words, language: str) -> tuple[str, Words]:
    """The preposition that `words` begin with, or "" if there is none, and the words after it."""
    for length in range(min(_LONGEST_PREPOSITION, len(words) - 1), 0, -1):
        start = tuple(map(without_diacritics, words[:length]))
        if preposition := _PREPOSITIONS[language].get(start):
            return preposition, words[length:]
    return "", words


def _is_preposition(word: str, language: str) -> bool:
    return word in ("bez", "without") or (without_diacritics(word),) in _PREPOSITIONS[language]


# Numbers, in one notation however they were typed: seven as 7, and seventh or 7th as 7th.

_VALUES = (*range(20), *range(20, 100, 10), *range(100, 1000, 100))
_ENGLISH = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty
    ninety hundred"""
_ENGLISH_ORDINALS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth
    eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth
    twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth hundredth"""
# Without diacritics, and with the cases and genders of a number between slashes.
_POLISH = """zero jeden/jedna/jedno/jednej/jednego/jednym dwa/dwie/dwaj/dwoje/dwoch/dwu/dwoma/dwiema
    trzy/trzej/troje/trzech/trzema cztery/czterej/czworo/czterech/czterema piec/pieciu/piecioro
    szesc/szesciu siedem/siedmiu osiem/osmiu dziewiec/dziewieciu dziesiec/dziesieciu
    jedenascie/jedenastu dwanascie/dwunastu trzynascie/trzynastu czternascie/czternastu
    pietnascie/pietnastu szesnascie/szesnastu siedemnascie/siedemnastu osiemnascie/osiemnastu
    dziewietnascie/dziewietnastu dwadziescia/dwudziestu trzydziesci/trzydziestu
    czterdziesci/czterdziestu piecdziesiat/piecdziesieciu szescdziesiat/szescdziesieciu
    siedemdziesiat/siedemdziesieciu osiemdziesiat/osiemdziesieciu
    dziewiecdziesiat/dziewiecdziesieciu sto/stu dwiescie trzysta czterysta piecset szescset
    siedemset osiemset dziewiecset"""
_POLISH_ORDINAL_STEMS = """zerow pierwsz drug/drugi trzec/trzeci czwart piat szost siodm osm
    dziewiat dziesiat jedenast dwunast trzynast czternast pietnast szesnast siedemnast osiemnast
    dziewietnast dwudziest trzydziest czterdziest piecdziesiat szescdziesiat siedemdziesiat
    osiemdziesiat dziewiecdziesiat setn"""
_ADJECTIVE_ENDINGS = ("y", "i", "a", "e", "ego", "ej", "ym", "m")
_ROMAN = "ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx xxi"
_ORDINAL = re.compile(r"([0-9]+)(?:st|nd|rd|th)")
# What Polish adds to the digits of an ordinal: 3-go maja.
_ORDINAL_ENDINGS = {"go", "ego", "szy", "sza", "gi", "ga", "ci", "cia", "ty", "ta", "te", "my"}


class _Number(NamedTuple):
    value: int
    is_ordinal: bool = False


def _named(
    names: str, endings: Sequence[str] = ("",), *, ordinal: bool = False
) -> dict[str, _Number]:
    return {
        stem + ending: _Number(value, ordinal)
        for value, stems in zip(_VALUES, names.split(), strict=False)
        for stem in stems.split("/")
        for ending in endings
    }


_NUMBERS = {
    "en": _named(_ENGLISH)
    | _named(_ENGLISH_ORDINALS, ordinal=True)
    | {"thousand": _Number(1000), "million": _Number(10**6)},
    "pl": _named(_POLISH_ORDINAL_STEMS, _ADJECTIVE_ENDINGS, ordinal=True)
    | _named(_POLISH)
    | dict.fromkeys(("tysiac", "tysiace", "tysiecy"), _Number(1000))
    | dict.fromkeys(("milion", "miliony", "milionow"), _Number(10**6)),
}
_ROMAN_VALUES = {numeral: str(value) for value, numeral in enumerate(_ROMAN.split(), 2)}


def in_digits(words: Words, language: str) -> Iterator[Words]:
    """The other ways to read `words`, with their numbers in the one notation."""
    if words == ("piec",):  # The only number that, without its diacritics, is an everyday word.
        return
    found = tuple(_with_names_read(words, language))
    if found != words:
        yield found
    # In a phrase, a Roman numeral is read either way (Rocky II, Henry VIII), as are Polish digits.
    arabic = tuple(_ROMAN_VALUES.get(word, word) for word in found) if len(words) > 1 else found
    if arabic != found:
        yield arabic
    ordinals = tuple(
        f"{digits}th"
        if digits.isdigit() and (word in words if language == "pl" else word != digits)
        else word
        for word, digits in zip(found, arabic, strict=True)
    )
    if ordinals != found:
        yield ordinals


def _with_names_read(words: Words, language: str) -> Iterator[str]:
    names = _NUMBERS[language]
    run: list[_Number] = []
    for before, word, after in zip(("", *words), words, (*words[1:], ""), strict=False):
        number = names.get(without_diacritics(word))
        if word == "and" and run and run[-1].value >= 100 and after in names:
            continue
        if run and not (number and _continues(run[-1].value, number.value)):
            yield _written(run)
            run = []
        if number:
            run.append(number)
        elif ordinal := _ORDINAL.fullmatch(word):
            yield f"{ordinal[1]}th"
        elif word.isdigit() and after in _ORDINAL_ENDINGS:
            yield f"{word}th"
        elif not (before.isdigit() and word in _ORDINAL_ENDINGS):
            yield word
    if run:
        yield _written(run)


def _continues(before: int, value: int) -> bool:
    """Twenty-one and two hundred are one number each, while "one two" is two numbers."""
    multiplies = value in (100, 1000, 10**6) and 0 < before < value
    return multiplies or (before >= 20 and 0 < value < 10 ** (len(str(before)) - 1))


def _written(run: list[_Number]) -> str:
    total = 0
    for value, _ in run:
        smaller = total % value if value in (100, 1000, 10**6) else 0
        total += smaller * (value - 1) if smaller else value
    return f"{total}th" if run[-1].is_ordinal else str(total)


# Word order. Where only two patterns mean the same, as do "dog walking" and "walk the dog", both
# give one order, with a label in front that no answer has.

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
        if first.endswith(("'s", "s'")):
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
        return len(word) > 5 and has_forms(word[:-2], "en")
    return word.endswith("ed") and is_inflected(word, "en")


def _is_a_name(*words: str) -> bool:
    """Whether these are a person's names, or a name with a word such as "lake"."""
    return all(
        word in _KINDS_OF_PLACE or (not has_forms(word, "en") and is_word(word, "en"))
        for word in words
    )


def _polish(words: Words) -> Iterator[Words]:
    plain = tuple(map(without_diacritics, words))
    if plain in _POLISH_IDIOMS or plain[::-1] in _POLISH_IDIOMS:
        return
    if _is_preposition(words[0], "pl"):
        if len(words) == 3:
            yield words[2], *words[:2]
        return
    if plain[0] == "sie":
        yield words[1], words[0], *words[2:]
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
    return word == "nie" or word in _CONJUNCTIONS["pl"] or _is_preposition(word, "pl")


def _is_adjective(word: str) -> bool:
    """Whether a Polish word declines as adjectives and participles do."""
    for ending in ("ego", "ymi", "imi", "ych", "ich", "ej", "ym", "im", "a", "ą", "e", "i", "y"):
        if word.endswith(ending):
            stem = word.removesuffix(ending).removesuffix("i")
            soft = (
                ending.startswith("i") or word.endswith(f"i{ending}") or stem.endswith(("k", "g"))
            )
            plural = stem + ("imi" if soft else "ymi")
            return is_word(plural, "pl") and share_a_root(word, plural, "pl")
    return False
