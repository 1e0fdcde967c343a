"""The slips that turn a word into what was typed, each with a cost for how unlikely it is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from boardrules.words._lexicon import without_diacritics
from boardrules.words._reason import Reason

BY_EAR = 3
DOUBLED = 4  # A letter doubled, or a double letter typed once.
BORROWED = 4  # A foreign spelling for a Polish one, or the other way round.
SWAPPED = 7
NEAR = 8  # The next key, or one vowel for another.
LEFT_OUT = 9
ADDED = 10
FAR = 12
FAR_AT_THE_START = 14  # More often a rhyme than a slip.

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


class Slip(NamedTuple):
    """At `start`, the typed text has `typed` where it should have `meant`."""

    cost: int
    reason: Reason
    start: int
    typed: str
    meant: str

    def mend(self, text: str) -> str:
        return text[: self.start] + self.meant + text[self.start + len(self.typed) :]


class Mending(NamedTuple):
    """What some typed text becomes without its `slips`."""

    cost: int
    word: str
    slips: tuple[Slip, ...]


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
        for spellings in (entry.split("/") for entry in table.split()):
            for meant in spellings:
                others = [other for other in spellings if other != meant]
                for typed in sorted({*others, *map(without_diacritics, others)} - {meant}):
                    rule = _Rule(typed, meant, cost, reason, table is _POLISH_VOICING)
                    found.setdefault(typed[0] + meant[0], []).append(rule)
    return found


_RULES = {
    "en": _rules((_ENGLISH_SOUNDS, BY_EAR + 2, Reason.SOUND)),
    "pl": _rules(
        (_POLISH_SOUNDS, BY_EAR, Reason.SOUND),
        (_POLISH_VOICING, BY_EAR, Reason.SOUND),
        (_BORROWED_SOUNDS, BORROWED, Reason.VARIANT),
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


def outlines(word: str) -> set[str]:
    """Keys for how a word begins. Words that sound alike there, but for a slip, share one."""
    plain = _DIGRAPHS.sub(lambda found: _DIGRAPH_SOUNDS.get(found[0], ""), without_diacritics(word))
    head = _REPEATS.sub(lambda found: found[1], plain.translate(_SOUNDS))[:_OUTLINE]
    # The letters as they stand count too, since a slip can make a digraph or break one.
    heads = {head, without_diacritics(word[:_OUTLINE]).upper()}
    return {start[:at] + start[at + 1 :] for start in heads for at in range(_OUTLINE)}


def mendings(typed: str, meant: str, language: str, budget: int) -> list[Mending]:
    """The ways to mend `typed` at a cost of up to `budget`, the cheapest first.

    Each gives `meant`, or its stem with the ending that was typed, which may not be a word.
    """
    found: list[Mending] = []
    rules, plain = _RULES[language], without_diacritics(meant)

    def search(at: int, to: int, cost: int, slips: tuple[Slip, ...]) -> None:
        start = at
        while at < len(typed) and to < len(meant) and typed[at] in (meant[to], plain[to]):
            at, to = at + 1, to + 1
        if at == len(typed) and to == len(meant):
            found.append(Mending(cost, meant, slips))
            return
        if slips and cost <= FAR and to >= max(_ENDING, len(meant) - _ENDING):
            found.append(Mending(cost, meant[:to] + typed[at:], slips))
        if cost + BY_EAR > budget:
            return
        # Two spellings of a sound may begin with the same letter, as ch and cz do.
        for back in range(1 + (at > start)):
            here, there = at - back, to - back
            for rule in rules.get(typed[here : here + 1] + meant[there : there + 1], ()):
                if cost + rule.cost <= budget and _fits(rule, typed, here, meant, there):
                    slip = Slip(rule.cost, rule.reason, here, rule.typed, rule.meant)
                    after = here + len(rule.typed), there + len(rule.meant)
                    search(*after, cost + rule.cost, (*slips, slip))
        for price, wrong, right in _finger_slips(typed, at, meant, to):
            if cost + price <= budget:
                slip = Slip(price, Reason.TYPO, at, wrong, right)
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
        yield DOUBLED if wrong == before else NEAR if is_near else ADDED, wrong, ""
    if right:
        yield DOUBLED if right == meant[to - 1 : to] else LEFT_OUT, "", right
    if wrong and right:
        far = FAR if to else FAR_AT_THE_START
        near = NEAR if key + right_key in _NEAR_LETTERS else far
        yield BY_EAR if key == right_key else near, wrong, right
        two, right_two = typed[at : at + 2], meant[to : to + 2]
        if len(two) == 2 and without_diacritics(two[::-1]) == without_diacritics(right_two):
            yield SWAPPED, two, right_two
