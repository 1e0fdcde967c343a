"""The diminutives and feminines that Polish suffixes could make of a word, real or not."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Noun(NamedTuple):
    lemma: str
    gender: str  # m1 for men, m2 for animals, m3 for things, f, n, or pl if it has no singular.
    genitives: frozenset[str]  # Singular and plural.


_VOWELS = "aąeęioóuy"
# How a stem's last sound changes before a suffix, the longest first.
_BEFORE_K = {
    "ch": "sz", "dź": "d", "dz": "ż", "k": "cz", "c": "cz", "g": "ż", "ń": "n", "ś": "s", "ź": "z",
    "ść": "st", "ć": "t", "rz": "r",
}  # fmt: skip
_BEFORE_I = {
    "st": "śc", "zd": "źdz", "sł": "śl", "sn": "śn", "ch": "sz", "dź": "dz", "t": "c", "d": "dz",
    "ł": "l", "r": "rz", "k": "cz", "c": "cz", "g": "ż", "ń": "n", "ś": "s", "ź": "z", "ć": "c",
}  # fmt: skip
_HARDENED = {"dzi": "dź", "ci": "ć", "ni": "ń", "si": "ś", "zi": "ź", "i": ""}
# Where an e may come between a stem's last two sounds: wysp, wysepka.
_FINAL_CLUSTER = re.compile(f"(?<=[^{_VOWELS}])([blłmnńprw])$")
_OTHER_VOWEL = {"o": "ó", "ó": "o", "ę": "ą", "ą": "ę"}
# Suffixes that change the stem as k does, and the affectionate ones, which leave it alone.
_SUFFIXES = {
    "m": (("ek", "eczek"), ("uszek", "uś", "unio")),
    "f": (("ka", "eczka"), ("uszka", "usia", "unia", "eńka", "uchna", "ulka")),
    "n": (("ko", "eczko"), ("uszko", "eńko", "unio", "usio")),
    "pl": (("ki", "eczki"), ()),
}
_ADJECTIVE_SUFFIXES = ("utki", "uteńki", "uśki", "usieńki", "uchny", "eńki")


def diminutives(noun: Noun, *, plain_only: bool = False) -> Iterator[str]:
    """With `plain_only`, those that a player might coin on the spot."""
    plain, affectionate = _SUFFIXES[noun.gender.rstrip("123")]
    if noun.gender == "n" and noun.lemma.endswith("ę"):
        yield noun.lemma[:-1] + "ątko"
        return
    if noun.lemma.endswith("enie"):
        yield noun.lemma.removesuffix("enie") + "onko"
    if noun.lemma.endswith("anie"):
        yield noun.lemma.removesuffix("ie") + "ko"
    for stem in _stems(noun):
        for start in _with_either_vowel(_changed(stem, _BEFORE_K)):
            yield from (start + suffix for suffix in plain)
        if not plain_only:
            yield from (stem + suffix for suffix in affectionate)
        if noun.gender.startswith("m"):
            yield _with_i(stem) + "k"
            if stem.endswith("c"):
                yield stem + "yk"
        if noun.gender != "n" and not plain_only:
            yield _with_i(stem) + ("czka" if noun.gender == "f" else "czek")


def feminines(noun: Noun, *, plain_only: bool = False) -> Iterator[str]:
    lemma = noun.lemma
    if not noun.gender.startswith("m") or noun.gender == "m3":
        return
    if lemma.endswith("y"):
        yield lemma[:-1] + "a"
    elif lemma.endswith(("ca", "wiec")):
        yield re.sub("(ca|iec)$", "czyni", lemma)
    elif noun.gender == "m1":
        yield _changed(re.sub("(a|ek|i?ec|(?<=[jń])czyk|(?<=an)in)$", "", lemma), _BEFORE_K) + "ka"
        yield re.sub("a$", "", lemma).replace("ń", "n") + "ka"
    if plain_only:
        return
    if lemma.endswith("ik"):
        yield lemma[:-1] + "ca"
    for stem in _stems(noun):
        yield _with_i(stem) + "ca"
        if noun.gender == "m1":
            yield from (_with_i(stem) + "ni", stem + "owa", _changed(stem, _BEFORE_K) + "ka")


def adjective_diminutives(lemma: str) -> Iterator[str]:
    for stem in {lemma[:-1], re.sub("[oe]?ki$", "", lemma)}:
        soft = _changed(stem, _BEFORE_I)
        # An a or an o may turn to e before the softened sound: biały, bielutki.
        raised = re.sub(f"[ao](?=[^{_VOWELS}]+$)", "e", soft)
        for start in (stem, stem + "i", soft, soft + "i", raised, raised + "i"):
            yield from (start + suffix for suffix in _ADJECTIVE_SUFFIXES)


def _stems(noun: Noun) -> set[str]:
    """The bare stems of the nominative and the genitives: pies and ps, okn and okien."""
    forms = [noun.lemma, *(form for form in noun.genitives if not form.endswith("ów"))]
    stems = {re.sub(f"[{_VOWELS}]$", "", form) for form in forms}
    # A borrowed -ia keeps its sound (historia, historyjka), a native one only softens.
    stems.update(_ending_in_j(stems))
    stems = {_changed(stem, _HARDENED) for stem in stems if len(stem) > 1}
    if not noun.gender.startswith("m"):
        stems |= {_FINAL_CLUSTER.sub(r"e\1", stem) for stem in stems}
    return stems


def _ending_in_j(stems: Iterable[str]) -> list[str]:
    borrowed = [stem[:-1] for stem in stems if re.search("[^aeiouy][ij]$", stem)]
    return [stem + ending for stem in borrowed for ending in ("yj", "ij")]


def _with_i(stem: str) -> str:
    soft = _changed(stem, _BEFORE_I)
    if stem.endswith(("r", "ż", "cz", "sz", "rz", "dz", "c", "k", "g", "ch")):
        return soft + "y"
    return soft.removesuffix("j") + "i"


def _changed(stem: str, changes: dict[str, str]) -> str:
    sound = next((sound for sound in changes if stem.endswith(sound)), "")
    return stem.removesuffix(sound) + changes.get(sound, "")


def _with_either_vowel(stem: str) -> set[str]:
    """głow and głów, ręcz and rącz."""
    return {stem, re.sub(f"[oóęą](?=[^{_VOWELS}]+$)", lambda last: _OTHER_VOWEL[last[0]], stem)}
