"""When one word is a misspelling of another.

Each slip that turns a word into what was typed has a cost, for how unlikely it is. A word is only
ever mended towards another answer, and only if the dictionary has no word that explains it better.
The better known it is itself, the less is mended, so beer and bear stay apart.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from string import ascii_lowercase
from typing import NamedTuple

from ._lexicon import (
    Standing,
    has_forms,
    lexicon,
    listed_standing,
    share_a_root,
    spellings,
    standing,
    without_diacritics,
)
from ._spelling import Reason

_BY_EAR = 3
_DOUBLED = 4  # A letter doubled, or a double letter typed once.
_BORROWED = 4  # A foreign spelling for a Polish one, or the other way round.
_UNSTRESSED = 5  # One English vowel for another, where all sound alike.
_SILENT = 6  # An English letter that is hardly heard, added or left out.
_SWAPPED = 7
_LEFT_OUT = 7
_TWICE_REMOVED = 7  # Misspelt by ear and then typed without diacritics: z for ż for sz.
_NEAR = 9  # The next key, or one vowel for another.
_BRUSHED = 10  # The next key, pressed as well.
ADDED = 11
_FAR = 12
_AT_THE_START = 3  # On top of the rest, since another first letter is more often a rhyme.
_NO_SPACE = 8  # Between two words, which then are no slip for a third.
_ANOTHER_FORM = 2  # The slip is in another form of the answer than the one that was written.
# What counts against a word as the one that was meant, by its standing.
_RARITY = (11, 11, 11, 5, 2, 0)
# What the slips may cost in a word of each length: one likely slip in a word of three letters, any
# one slip in a word of four, and two likely ones from seven on.
_BUDGETS = (0, 0, _BY_EAR, _NEAR, 12, 12, 12, 14, 15, 18, 21)
_DOUBT = 8  # How much further a doubt reaches than a verdict.

# Letters, of which an inner one may have been missed for the key beside it. Numbers have no typos.
_MENDABLE = re.compile(r"[^\W\d_](?:[^\W\d_]|'){1,24}|[^\W\d_]{1,12}[\d;][^\W\d_]{2,12}")
_HELD_KEY = re.compile(r"(.)\1{2,}")
_LATER_VOWEL = re.compile("(?<=...)[aeiouy].")
_FAINT_LETTER = re.compile("(?<=..)e$|(?<=[^cpst])h")
_KEYBOARD = ("1234567890", "qwertyuiop", "asdfghjkl;", "zxcvbnm")
_VOWELS = "aeiouyąęó"
_SONOROUS = re.compile(f"[{_VOWELS}jlmn]|r(?!z)")
# Each entry is a set of spellings of one sound.
_POLISH_SOUNDS = """ó/u rz/ż ch/h ą/om/on ą/oł ą/o ę/en/em ę/e ę/eń ą/oń ś/si ć/ci ń/ni ź/zi ż/ź
    ł/u ii/ji/i j/i ij/i ji/i trz/cz/tsz drz/dż dż/cz ts/c dz/c ds/c sk/zk ck/dzk ść/źć łk/k"""
_POLISH_VOICING = "b/p d/t g/k w/f z/s ż/sz rz/sz ź/ś dź/ć"
_BORROWED_SOUNDS = """ch/cz/tch sh/sz/ch c/k/ck/cc/q x/ks x/gz v/w w/ł j/dż g/dż j/ż ee/i
    ea/i oo/u ou/u ph/f qu/kw qu/k y/j y/i ai/ej/ay/ey a/ej i/aj y/aj th/t zz/c gh/g ow/oł
    ow/ał ou/ał gn/ni s/sz ce/s ge/dż le/el"""
_ENGLISH_SOUNDS = """ph/f ugh/ff c/k/ck/cc/q ch/k cha/ca cho/co chr/cr ce/se/sce ci/si/sci cy/sy s/z
    ee/ea/ie/ei e/ea y/ie/ey/ee y/i oo/u/ou/ew ou/ow oa/o/ow tio/sio/sho/cio tia/sia/sha/cia sh/ch
    ge/je/dge gi/ji x/ks/cks/cs qu/kw wh/w kn/n wr/r mb/m gh/g rh/r tch/ch/dge ps/s le/el/al/il/ol
    er/ur/ir er/or/ar ai/ay/ei ight/ite ough/o au/aw/o ah/a ua/wa ny/gn lle/l tte/t ain/ane"""
# An ending is at most this long, and a word's stem is at least this long.
_ENDING = 3


class Typo(NamedTuple):
    """How to read two words as one: as the mended words `first` and `second`."""

    cost: int
    reasons: tuple[Reason, ...]
    first: str
    second: str


class _Mending(NamedTuple):
    """The word that some typed text becomes without its slips."""

    cost: int
    word: str
    reasons: tuple[Reason, ...]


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
                    price = cost if typed in others else _TWICE_REMOVED
                    rule = _Rule(typed, meant, price, reason, table is _POLISH_VOICING)
                    found.setdefault(without_diacritics(typed[0] + meant[0]), []).append(rule)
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

_DIGRAPHS = re.compile("[td]?rz|cz|sz|dz|ph|(?<=[aeo])[mn](?![aeiouy])")
_DIGRAPH_SOUNDS = {"rz": "s", "trz": "k", "drz": "k", "cz": "k", "sz": "s", "dz": "k", "ph": "f"}
_SOUNDS = str.maketrans("uyjcqgxvwzbdm", "oiikkkkffsptn", "h'")
_REPEATS = re.compile(r"(.)\1+")
_OUTLINE = 5


def _outlines(word: str) -> set[str]:
    """Keys for how a word begins. Words that sound alike there, but for a slip, share one."""
    plain = _DIGRAPHS.sub(lambda found: _DIGRAPH_SOUNDS.get(found[0], ""), without_diacritics(word))
    head = _REPEATS.sub(lambda found: found[1], plain.translate(_SOUNDS))[:_OUTLINE]
    # The letters as they stand count too, in any order, since a slip can make or break a digraph.
    heads = {head, "".join(sorted(without_diacritics(word[:_OUTLINE]).upper()))}
    return {start[:at] + start[at + 1 :] for start in heads for at in range(_OUTLINE)}


def _mendings(typed: str, meant: str, language: str, budget: int) -> list[_Mending]:
    """The ways to mend `typed` at a cost of up to `budget`, the cheapest first.

    Each gives `meant`, or its stem with the ending that was typed, which may not be a word.
    """
    found: list[_Mending] = []
    plain_typed, plain = without_diacritics(typed), without_diacritics(meant)
    # The cheapest way to each pair of places is followed, and no other.
    pending: list[tuple[int, int, int, tuple[Reason, ...]]] = [(0, 0, 0, ())]
    reached = set()
    while pending:
        cost, start, to, reasons = heappop(pending)
        if (start, to) in reached:
            continue
        reached.add((at := start, to))
        while at < len(typed) and to < len(meant) and typed[at] in (meant[to], plain[to]):
            at, to = at + 1, to + 1
        if at == len(typed) and to == len(meant):
            return [*found, _Mending(cost, meant, reasons)]
        if reasons and cost <= _FAR and to >= max(_ENDING, len(meant) - _ENDING):
            found.append(_Mending(cost, meant[:to] + typed[at:], reasons))
        # Two spellings of a sound may begin with the same letter, as ch and cz do.
        for here, there in ((at, to), (at - 1, to - 1))[: 1 + (at > start)]:
            first_letters = plain_typed[here : here + 1] + plain[there : there + 1]
            for rule in _RULES[language].get(first_letters, ()):
                if cost + rule.cost <= budget and _fits(rule, typed, here, meant, there):
                    after = here + len(rule.typed), there + len(rule.meant)
                    heappush(pending, (cost + rule.cost, *after, (*reasons, rule.reason)))
        for price, wrong, right in _finger_slips(typed, at, meant, to, language):
            if cost + price <= budget:
                reason = Reason.SOUND if price in (_UNSTRESSED, _SILENT) else Reason.TYPO
                after = at + len(wrong), to + len(right)
                heappush(pending, (cost + price, *after, (*reasons, reason)))
    return found


def _fits(rule: _Rule, typed: str, at: int, meant: str, to: int) -> bool:
    if not (typed.startswith(rule.typed, at) and meant.startswith(rule.meant, to)):
        return False
    # Before a vowel or a sonorant a consonant keeps its voice, unless it follows a consonant.
    after = to + len(rule.meant)
    return not (rule.is_voicing and _SONOROUS.match(meant, after) and meant[:to][-1:] in _VOWELS)


def _finger_slips(
    typed: str, at: int, meant: str, to: int, language: str
) -> Iterator[tuple[int, str, str]]:
    """The cost, the typed letters and the meant letters of each slip that could be here."""
    wrong, right = typed[at : at + 1], meant[to : to + 1]
    key, right_key = without_diacritics(wrong), without_diacritics(right)
    extra = 0 if to else _AT_THE_START
    if wrong:
        before, after = typed[at - 1 : at], typed[at + 1 : at + 2]
        is_near = key + before in _NEXT_KEYS or key + after in _NEXT_KEYS
        yield _stray(typed, at, language) or extra + (_BRUSHED if is_near else ADDED), wrong, ""
    if right:
        yield _stray(meant, to, language) or extra + _LEFT_OUT, "", right
    if wrong and right:
        if key == right_key:
            yield _BY_EAR, wrong, right
        elif language == "en" and key in _VOWELS and _LATER_VOWEL.match(meant, to):
            yield _UNSTRESSED, wrong, right
        else:
            yield extra + (_NEAR if key + right_key in _NEAR_LETTERS else _FAR), wrong, right
        two, right_two = typed[at : at + 2], meant[to : to + 2]
        if len(two) == 2 and without_diacritics(two[::-1]) == without_diacritics(right_two):
            yield _SWAPPED, two, right_two


def _stray(word: str, at: int, language: str) -> int | None:
    """What it costs that only `word` has this letter, if the ear would not miss it."""
    if word[at] == word[at - 1 : at]:
        return _DOUBLED
    return _SILENT if language == "en" and _FAINT_LETTER.match(word, at) else None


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
    if typo_keys(first, language).isdisjoint(typo_keys(second, language)):
        return None
    if standing(second, language) is Standing.UNKNOWN:
        return _between_unknown_words(first, second, language)
    return misspelling(first, second, language)


@lru_cache(maxsize=4096)
def misspelling(typed: str, meant: str, language: str) -> Typo | None:
    """How `typed` is a misspelling of `meant` or of one of its forms, and of nothing likelier."""
    if not (most := _most_to_mend(typed, meant, language)):
        return None
    typed = _HELD_KEY.sub(r"\1\1", typed)
    found = [
        (mending.cost + _ANOTHER_FORM * (mending.word != meant), mending)
        for form in spellings(meant, language)
        for mending in _mendings(typed, form, language, min(most, _budget(typed, form)))
        if mending.word == form or listed_standing(mending.word, language)
        if share_a_root(mending.word, meant, language)
    ]
    if not found:
        return None
    cost, mending = min(found)
    if _has_likelier_meaning(typed, meant, cost, language):
        return None
    return Typo(cost, mending.reasons or (Reason.TYPO,), mending.word, meant)


def _most_to_mend(typed: str, meant: str, language: str) -> int:
    """The most that slips may cost, by how surely each of the two is a word."""
    match standing(typed, language), standing(meant, language):
        case Standing.UNKNOWN, _:
            return _BUDGETS[-1]
        case Standing.OBSCURE, better if better > Standing.OBSCURE:
            return min(len(typed) + 2, _NEAR)  # Short words are a slip apart by chance.
        case Standing.RARE, better if better > Standing.RARE and has_forms(meant, language):
            return _UNSTRESSED if language == "en" else _BY_EAR
    return 0


def _has_likelier_meaning(typed: str, meant: str, cost: int, language: str) -> bool:
    """Whether `typed` is nearer to another word: stek is steak and not stew, gura is not kura."""
    bar = cost + _RARITY[standing(meant, language)] // 2
    return any(
        (rival_cost < bar or (rival_cost == bar and _wins_a_tie(rival, language)))
        and not share_a_root(rival, meant, language)
        # Lama is no rival to llama.
        and not _whole(rival, meant, language, _DOUBLED)
        for rival_cost, rival in _explanations(typed, language)
    )


def _wins_a_tie(rival: str, language: str) -> bool:
    """A Polish slip that is as near to two common words is neither: zapa for zapas or zapał."""
    return language == "pl" and listed_standing(rival, language) is Standing.COMMON


@lru_cache(maxsize=4096)
def _explanations(typed: str, language: str) -> tuple[tuple[int, str], ...]:
    """The words a slip from `typed`, and two that it runs together, each by how unlikely it is."""
    table, found = lexicon(language), []
    # A letter is so often doubled by ear that this may come on top: swetter is sweater.
    texts = map(without_diacritics, {typed, _REPEATS.sub(r"\1", typed)})
    for letters in sorted({near for text in texts for near in _a_slip_away(text, language)}):
        forms = {entry.form for entry in table.entries(letters)}
        for word in forms or ([letters] if table.notes(letters)[0] >= Standing.RARE else []):
            if mending := _whole(typed, word, language, _FAR):
                found.append((mending.cost + _RARITY[listed_standing(word, language)], word))
    for cut in range(3, len(typed) - 2):
        rarer = min(listed_standing(part, language) for part in (typed[:cut], typed[cut:]))
        if rarer > Standing.RARE:
            found.append((_NO_SPACE + _RARITY[rarer], f"{typed[:cut]} {typed[cut:]}"))
    return tuple(sorted(found))


def _a_slip_away(text: str, language: str) -> set[str]:
    found = set()
    for at in range(len(text) + 1):
        head, tail = text[:at], text[at:]
        found |= {head + tail[1:], head + tail[1::-1] + tail[2:]}
        for letter in ascii_lowercase:
            found.add(head + letter + tail)
            if tail[:1] + letter in _NEAR_LETTERS:
                found.add(head + letter + tail[1:])
            for rule in _RULES[language].get(tail[:1] + letter, ()):
                if tail.startswith(rule.typed):
                    found.add(head + without_diacritics(rule.meant) + tail[len(rule.typed) :])
    return found - {""}


def _between_unknown_words(first: str, second: str, language: str) -> Typo | None:
    """Two misspellings of one word, or two spellings of a name that the dictionary lacks."""
    mending = _whole(first, second, language, 2 * min(_budget(first, second), ADDED))
    if mending is None:
        return None
    likeliest = [found[0] for word in (first, second) if (found := _explanations(word, language))]
    for _, word in sorted(likeliest):
        one, other = misspelling(first, word, language), misspelling(second, word, language)
        if one and other:
            return Typo(one.cost + other.cost, one.reasons + other.reasons, word, word)
    length = min(len(first), len(second))
    most = ADDED if length > 6 else _SWAPPED if length > 4 else 0
    if mending.cost > min([most, *(cost for cost, _ in likeliest)]):
        return None
    return Typo(mending.cost, mending.reasons or (Reason.TYPO,), second, second)


def might_be_typo(first: str, second: str, language: str) -> bool:
    """Whether two words are close enough to ask the table, though they may both be words."""
    if typo_keys(first, language).isdisjoint(typo_keys(second, language)):
        return False
    # With other diacritics, paczki would be a form of pączek.
    for word, other in ((first, second), (second, first)):
        if any(share_a_root(e.form, other, language) for e in lexicon(language).entries(word)):
            return True
    typed, meant = sorted((first, second), key=lambda word: (standing(word, language), word))
    shortest, longest = sorted((len(typed), len(meant)))
    if standing(typed, language) < Standing.RARE:
        budget = _budget(typed, meant) + _DOUBT
    else:
        budget = _SILENT if shortest < 4 else _NEAR if longest < 5 else ADDED
    return _whole(typed, meant, language, budget) is not None


def _budget(typed: str, meant: str) -> int:
    return _BUDGETS[min(len(meant), len(typed) + 1, len(_BUDGETS) - 1)]


def _whole(typed: str, meant: str, language: str, budget: int) -> _Mending | None:
    found = _mendings(typed, meant, language, budget)
    return next((mending for mending in found if mending.word == meant), None)
