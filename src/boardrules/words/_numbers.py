"""Numbers in one notation, however they were typed: seven as 7, and seventh or 7th as 7th."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boardrules.words._lexicon import without_diacritics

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


def in_digits(words: tuple[str, ...], language: str) -> Iterator[tuple[str, ...]]:
    """The other ways to read `words`, with their numbers in the one notation."""
    found = tuple(_with_names_read(words, language))
    if found != words:
        yield found
    if len(words) > 1:
        # A Roman numeral is read either way (Rocky II, Henry VIII), and so are Polish digits.
        arabic = tuple(_ROMAN_VALUES.get(word, word) for word in found)
        if arabic != found:
            yield arabic
    else:
        arabic = found
    ordinals = tuple(
        f"{digits}th"
        if digits.isdigit() and (word in words if language == "pl" else word != digits)
        else word
        for word, digits in zip(found, arabic, strict=True)
    )
    if ordinals != found:
        yield ordinals


def _with_names_read(words: tuple[str, ...], language: str) -> Iterator[str]:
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
