"""When one word is a misspelling of another.

The dictionary is not searched for what was meant. A word is only ever mended towards another
answer, and only if it is not a word itself, so beer and bear stay apart.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from boardrules.words._lexicon import (
    Standing,
    share_a_root,
    spellings,
    standing,
    without_diacritics,
)
from boardrules.words._spelling import Reason

_BY_EAR = 3
_DOUBLED = 4  # A letter doubled, or a double letter typed once.
_BORROWED = 4  # A foreign spelling for a Polish one, or the other way round.
_SWAPPED = 7
_NEAR = 8  # The next key, or one vowel for another.
_LEFT_OUT = 9
_ADDED = 10
_FAR = 12
_FAR_AT_THE_START = 14  # More often a rhyme than a slip.

_KEYBOARD = ("1234567890", "qwertyuiop", "asdfghjkl;", "zxcvbnm")
_VOWELS = "aeiouyąęó"
# Each entry is a set of spellings of one sound.
_POLISH_SOUNDS = """ó/u rz/ż ch/h ą/om/on/oł ą/o ę/en/em ę/e ę/eń ą/oń ś/si ć/ci ń/ni ź/zi ż/ź ł/u
    ii/ji/i j/i ij/i ji/i trz/cz/tsz drz/dż dż/cz ts/c dz/c ds/c sk/zk ck/dzk ść/źć łk/k"""
_POLISH_VOICING = "b/p d/t g/k w/f z/s ż/sz rz/sz ź/ś dź/ć"
_BORROWED_SOUNDS = """ch/cz/tch sh/sz/ch c/k/ck/cc/q x/ks x/gz v/w w/ł j/dż g/dż j/ż ee/i
    ea/i ie/i oo/u ou/u ph/f qu/kw qu/k y/j y/i ai/ej/ay/ey a/ej i/aj y/aj th/t zz/c gh/g ow/oł
    ow/ał ou/ał gn/ni s/sz ce/s ge/dż le/el"""
_ENGLISH_SOUNDS = """ph/f/gh c/k/ck/ch/q c/s/sc s/z ee/ea/ie/ei y/ie/ey/ee/i oo/u/ou/ew ou/ow
    oa/o/ow ti/si/sh/ci sh/ch j/g/dg x/ks/cks/cs qu/kw wh/w kn/n wr/r mb/m gh/g rh/r tch/ch ps/s
    le/el/al er/ur/ir er/or/ar ai/ay/ei ight/ite ough/o au/aw ah/a ua/wa"""
# An ending is at most this long, and a word's stem is at least this long.
_ENDING = 3


class _Slip(NamedTuple):
    """At `start`, the typed text has `typed` where it should have `meant`."""

    cost: int
    reason: Reason
    start: int
    typed: str
    meant: str

    def mend(self, text: str) -> str:
        return text[: self.start] + self.meant + text[self.start + len(self.typed) :]


class _Mending(NamedTuple):
    """What some typed text becomes without its `slips`."""

    cost: int
    word: str
    slips: tuple[_Slip, ...]


class _Rule(NamedTuple):
    typed: str
    meant: str
    cost: int
    reason: Reason
    is_voicing: bool = False


def _rules(*tables: tuple[str, int, Reason]) -> dict[str, list[_Rule]]:
    """Rules by the first letters of their two sides. What is typed may also lack diacritics."""
    found: dict[str, list[_Rule]] = {}
    for table, cost, reason in tables:
        for alike in (entry.split("/") for entry in table.split()):
            for meant in alike:
                others = [other for other in alike if other != meant]
                for typed in sorted({*others, *map(without_diacritics, others)} - {meant}):
                    rule = _Rule(typed, meant, cost, reason, table is _POLISH_VOICING)
                    found.setdefault(typed[0] + meant[0], []).append(rule)
    return found


_RULES = {
    "en": _rules((_ENGLISH_SOUNDS, _BY_EAR + 2, Reason.SOUND)),
    "pl": _rules(
        (_POLISH_SOUNDS, _BY_EAR, Reason.SOUND),
        (_POLISH_VOICING, _BY_EAR, Reason.SOUND),
        (_BORROWED_SOUNDS, _BORROWED, Reason.VARIANT),
    ),
}
_PLACES = {
    key: (row, at + row / 3) for row, keys in enumerate(_KEYBOARD) for at, key in enumerate(keys)
}
_NEXT_KEYS = {
    key + other
    for key, (row, at) in _PLACES.items()
    for other, (other_row, other_at) in _PLACES.items()
    if abs(row - other_row) <= 1 and abs(at - other_at) < 1.1
}
_NEAR_LETTERS = _NEXT_KEYS | {vowel + other for vowel in _VOWELS for other in _VOWELS}

_DIGRAPHS = re.compile("rz|cz|sz|dz|ph|(?<=[aeo])[mn](?![aeiouy])")
_DIGRAPH_SOUNDS = {"rz": "s", "cz": "k", "sz": "s", "dz": "k", "ph": "f"}
_SOUNDS = str.maketrans("uyjcqgxvwzbdm", "oiikkkkffsptn", "h'")
_REPEATS = re.compile(r"(.)\1+")
_OUTLINE = 5


def _outlines(word: str) -> set[str]:
    """Keys for how a word begins. Words that sound alike there, but for a slip, share one."""
    plain = _DIGRAPHS.sub(lambda found: _DIGRAPH_SOUNDS.get(found[0], ""), without_diacritics(word))
    head = _REPEATS.sub(lambda found: found[1], plain.translate(_SOUNDS))[:_OUTLINE]
    # The letters as they stand count too, since a slip can make a digraph or break one.
    heads = {head, without_diacritics(word[:_OUTLINE]).upper()}
    return {start[:at] + start[at + 1 :] for start in heads for at in range(_OUTLINE)}


def _mendings(typed: str, meant: str, language: str, budget: int) -> list[_Mending]:
    """The ways to mend `typed` at a cost of up to `budget`, the cheapest first.

    Each gives `meant`, or its stem with the ending that was typed, which may not be a word.
    """
    found: list[_Mending] = []
    rules, plain = _RULES[language], without_diacritics(meant)

    def search(at: int, to: int, cost: int, slips: tuple[_Slip, ...]) -> None:
        start = at
        while at < len(typed) and to < len(meant) and typed[at] in (meant[to], plain[to]):
            at, to = at + 1, to + 1
        if at == len(typed) and to == len(meant):
            found.append(_Mending(cost, meant, slips))
            return
        if slips and cost <= _FAR and to >= max(_ENDING, len(meant) - _ENDING):
            found.append(_Mending(cost, meant[:to] + typed[at:], slips))
        if cost + _BY_EAR > budget:
            return
        # Two spellings of a sound may begin with the same letter, as ch and cz do.
        for back in range(1 + (at > start)):
            here, there = at - back, to - back
            for rule in rules.get(typed[here : here + 1] + meant[there : there + 1], ()):
                if cost + rule.cost <= budget and _fits(rule, typed, here, meant, there):
                    slip = _Slip(rule.cost, rule.reason, here, rule.typed, rule.meant)
                    after = here + len(rule.typed), there + len(rule.meant)
                    search(*after, cost + rule.cost, (*slips, slip))
        for price, wrong, right in _finger_slips(typed, at, meant, to):
            if cost + price <= budget:
                slip = _Slip(price, Reason.TYPO, at, wrong, right)
                search(at + len(wrong), to + len(right), cost + price, (*slips, slip))

    search(0, 0, 0, ())
    return sorted(found)


def _fits(rule: _Rule, typed: str, at: int, meant: str, to: int) -> bool:
    if not (typed.startswith(rule.typed, at) and meant.startswith(rule.meant, to)):
        return False
    # Before a vowel a consonant keeps its voice, unless it follows another consonant.
    after = meant[to + len(rule.meant) :][:1]
    return not (rule.is_voicing and after and after in _VOWELS and meant[:to][-1:] in _VOWELS)


def _finger_slips(typed: str, at: int, meant: str, to: int) -> Iterator[tuple[int, str, str]]:
    """The cost, the typed letters and the meant letters of each slip that could be here."""
    wrong, right = typed[at : at + 1], meant[to : to + 1]
    key, right_key = without_diacritics(wrong), without_diacritics(right)
    if wrong:
        before, after = typed[at - 1 : at], typed[at + 1 : at + 2]
        is_near = key + before in _NEXT_KEYS or key + after in _NEXT_KEYS
        yield _DOUBLED if wrong == before else _NEAR if is_near else _ADDED, wrong, ""
    if right:
        yield _DOUBLED if right == meant[to - 1 : to] else _LEFT_OUT, "", right
    if wrong and right:
        far = _FAR if to else _FAR_AT_THE_START
        near = _NEAR if key + right_key in _NEAR_LETTERS else far
        yield _BY_EAR if key == right_key else near, wrong, right
        two, right_two = typed[at : at + 2], meant[to : to + 2]
        if len(two) == 2 and without_diacritics(two[::-1]) == without_diacritics(right_two):
            yield _SWAPPED, two, right_two


# What the slips may cost in a word of each length: one likely slip in a word of three letters, any
# one slip in a word of six, and two from seven on.
_BUDGETS = (0, 0, _BY_EAR, _NEAR, 12, 13, 16, 19, 20, 21, 22, 26)
_SOUNDS_THE_SAME = 6
# How much further a doubt reaches than a verdict.
_DOUBT = 6
# Letters, of which an inner one may have been missed for the key beside it. Numbers have no typos.
_MENDABLE = re.compile(r"[^\W\d_](?:[^\W\d_]|'){1,24}|[^\W\d_]{1,12}[\d;][^\W\d_]{2,12}")
_HELD_KEY = re.compile(r"(.)\1{2,}")
_LIKELIEST_SLIPS = {
    "en": (),
    "pl": (("u", "ó"), ("ó", "u"), ("rz", "ż"), ("ż", "rz"), ("ch", "h"), ("h", "ch")),
}


class Typo(NamedTuple):
    """How to read two words as one: as the mended words `first` and `second`."""

    cost: int
    reasons: frozenset[Reason]
    first: str
    second: str


@lru_cache(maxsize=4096)
def typo_keys(word: str, language: str) -> frozenset[str]:
    """Two words can be a slip apart only if they share one of these."""
    if not _MENDABLE.fullmatch(word):
        return frozenset()
    return frozenset().union(*map(_outlines, {text[:8] for text in spellings(word, language)}))


@lru_cache(maxsize=4096)
def typo(first: str, second: str, language: str) -> Typo | None:
    """How two words with no root in common are one, if either or both are misspelt."""
    if (standing(first, language), first) > (standing(second, language), second):
        turned = typo(second, first, language)
        return turned and turned._replace(first=turned.second, second=turned.first)
    if standing(first, language) is Standing.REAL:
        return None
    if typo_keys(first, language).isdisjoint(typo_keys(second, language)):
        return None
    if standing(second, language) is Standing.UNKNOWN:
        return _between_unknown_words(first, second, language)
    return misspelling(first, second, language)


def misspelling(typed: str, meant: str, language: str) -> Typo | None:
    """How `typed`, which is no real word, is a misspelling of `meant` or of one of its forms."""
    if standing(typed, language) is Standing.OBSCURE:
        if standing(meant, language) is Standing.OBSCURE:
            return None
        most = _SOUNDS_THE_SAME
    else:
        most = _BUDGETS[-1]
    typed = _HELD_KEY.sub(r"\1\1", typed)
    found = [
        mending
        for form in spellings(meant, language)
        for mending in _mendings(typed, form, language, min(most, _budget(typed, form)))
    ]
    for mending in sorted(found):
        if share_a_root(mending.word, meant, language):
            if _has_likelier_meaning(typed, mending, language):
                return None
            return Typo(mending.cost, _reasons(mending), mending.word, meant)
    return None


def might_be_typo(first: str, second: str, language: str) -> bool:
    """Whether two words are close enough to ask the table, though they may both be words."""
    if typo_keys(first, language).isdisjoint(typo_keys(second, language)):
        return False
    typed, meant = sorted((first, second), key=lambda word: (standing(word, language), word))
    shortest = min(len(typed), len(meant))
    if standing(typed, language) is not Standing.REAL:
        budget = _budget(typed, meant) + _DOUBT
    else:
        budget = _SOUNDS_THE_SAME if shortest < 4 else _NEAR if shortest < 5 else _ADDED
    return _whole(typed, meant, language, budget) is not None


def _budget(typed: str, meant: str) -> int:
    return _BUDGETS[min(len(meant), len(typed) + 1, len(_BUDGETS) - 1)]


def _whole(typed: str, meant: str, language: str, budget: int) -> _Mending | None:
    found = _mendings(typed, meant, language, budget)
    return next((mending for mending in found if mending.word == meant), None)


def _reasons(mending: _Mending) -> frozenset[Reason]:
    return frozenset(slip.reason for slip in mending.slips) or frozenset({Reason.TYPO})


def _has_likelier_meaning(typed: str, mending: _Mending, language: str) -> bool:
    """Whether `typed` is nearer to another word: gura is góra and not kura, Icelnad not Ireland."""
    return mending.cost > _SOUNDS_THE_SAME and any(
        standing(rival, language) is Standing.REAL
        and not share_a_root(rival, mending.word, language)
        for rival in _nearer_spellings(typed, mending, language)
    )


def _nearer_spellings(typed: str, mending: _Mending, language: str) -> Iterator[str]:
    if len(mending.slips) > 1:
        # An unlikely slip explains a word no better than two likely ones do.
        yield from (slip.mend(typed) for slip in mending.slips if slip.cost + 7 <= mending.cost)
    for doubled in re.finditer(r"(.)\1", typed):
        yield typed[: doubled.start()] + typed[doubled.start() + 1 :]
    for wrong, right in _LIKELIEST_SLIPS[language]:
        if wrong in typed:
            yield typed.replace(wrong, right, 1)


def _between_unknown_words(first: str, second: str, language: str) -> Typo | None:
    """Two misspellings of one word, or two spellings of a name that the dictionary lacks."""
    length = min(len(first), len(second))
    mending = _whole(first, second, language, 2 * min(_budget(first, second), _ADDED))
    if mending is None:
        return None
    if mending.cost <= (_ADDED if length > 6 else _SWAPPED if length > 4 else 0):
        return Typo(mending.cost, _reasons(mending), second, second)
    for word in (slip.mend(first) for slip in mending.slips):
        if standing(word, language) is Standing.REAL:
            one, other = misspelling(first, word, language), misspelling(second, word, language)
            if one and other:
                return Typo(one.cost + other.cost, one.reasons | other.reasons, word, word)
    return None
