"""The English vocabulary: LemmInflect's forms, the words of SCOWL and WordNet, and the lists."""

import gzip
import re
from collections.abc import Iterator
from importlib.metadata import distribution
from math import inf

from boardrules.words import Reason
from boardrules.words._lexicon import Standing
from tests.tools.words import debian, frequencies, lists
from tests.tools.words.english_variants import variants
from tests.tools.words.vocabulary import COMMON_WORDS, Vocabulary, listed_origins

# A longer word is seldom a slip away from another, so the rarest are not worth their room.
_LONGEST_OBSCURE = 10
_MARKS = {"verb": "v", "adj": "a", "adv": "a"}


def licence() -> str:
    package = distribution("lemminflect")
    own = f"LemmInflect {package.version}\n\n{(package.read_text('LICENSE') or '').strip()}\n"
    return "\n\n".join([own, debian.licence("scowl"), debian.licence("wordnet-base")])


def vocabulary() -> Vocabulary:
    words = Vocabulary()
    men = set(lists.words("en", "men"))
    for lemma, part_of_speech, forms in _dictionary():
        words.add(lemma, dict.fromkeys(forms, False))
        if part_of_speech in _MARKS and lemma in frequencies.english():
            words.parts_of_speech[lemma].add(_MARKS[part_of_speech])
        if part_of_speech == "noun" and lemma.removesuffix("an") + "en" in forms:
            men.add(lemma)
    for man in men:
        if (role := man.removesuffix("man")) and not role.endswith("wo"):
            words.add(man, {f"{role}men": True})
            words.add(f"{role}woman", {f"{role}women": True})
            words.origins[f"{role}woman"][man] = Reason.FEMININE
    for word in listed_origins("en"):
        words.add(word, {_plural(word): True})
    _add_singulars(words)
    words.correct("en")
    _add_variants(words)
    _add_standings(words)
    return words


def _add_singulars(words: Vocabulary) -> None:
    """Give pliers its plier, which people type though no dictionary has it as another word."""
    real = words.plain_forms() | {word.casefold() for word in debian.scowl(60)}
    for lemma, part_of_speech, _ in _dictionary():
        is_plural = part_of_speech == "noun" and re.fullmatch("[a-z]{3,}[^aiosu]s", lemma)
        if is_plural and lemma[:-1] not in real:
            words.add(lemma, {lemma[:-1]: True})


def _add_variants(words: Vocabulary) -> None:
    listed = lists.pairs("en", "variants")
    settled = {word for pair in listed for word in pair}
    found = {word: head for head, word in variants() if word not in settled}
    apart = set(lists.apart("en"))
    inflected = words.plain_forms() - words.forms.keys()
    pairs = [
        (head, word)
        for word, head in found.items()
        # A form follows its lemma.
        if word not in inflected and not (word.endswith("s") and word[:-1] in found)
        if (word, head) not in apart
    ]
    words.add_variants([*listed, *pairs], lambda word: {_plural(word): True})


def _add_standings(words: Vocabulary) -> None:
    ranks = frequencies.english()
    words.everyday = {lemma for lemma in words.forms if ranks.get(lemma, inf) < COMMON_WORDS}
    obscure = debian.scowl(80)
    obscure.update(part for phrase in debian.wordnet_senses() for part in re.split("[_-]", phrase))
    # The judge takes a plural's s off by itself.
    singular = (word for word in obscure if not (word.endswith("s") and word[:-1] in obscure))
    words.add_others((word for word in singular if len(word) <= _LONGEST_OBSCURE), Standing.OBSCURE)
    real = debian.scowl(60, kind="words|upper|proper-names|contractions|abbreviations")
    words.add_others(real, Standing.RARE)

    listed = lists.known("en")
    everyday = {form for lemma in words.everyday for form in words.forms[lemma]}
    usual = (word for word in debian.scowl(50, kind="words") if len(word) <= _LONGEST_OBSCURE)
    words.lift({*usual, *map(_plural, listed)} - everyday, Standing.UNCOMMON)
    # Players list animals, foods and plants, however rare, so a saiga is no slip for a saga.
    nature = (word for word in debian.wordnet_nature() if len(word) <= _LONGEST_OBSCURE)
    words.lift(set(nature) - everyday, Standing.UNCOMMON)
    words.lift(listed, Standing.KNOWN)
    # Subtitles are full of people's names, so a name must be common to count as more than rare.
    names = (word.casefold() for word in real if ranks.get(word.casefold(), inf) < COMMON_WORDS)
    words.lift_frequent({*names, *listed, *filter(str.islower, real), *words.plain_forms()}, ranks)


def _dictionary() -> Iterator[tuple[str, str, list[str]]]:
    """Lemma, part of speech and forms. Names and compounds are left to the judge's own rules."""
    path = distribution("lemminflect").locate_file("lemminflect/resources/infl_lu.csv.gz")
    for line in gzip.decompress(path.read_bytes()).decode().splitlines():
        lemma, part_of_speech, *forms = re.split("[,/]", line)
        if _is_plain(lemma):
            yield lemma, part_of_speech, [form for form in forms if _is_plain(form)]


def _is_plain(word: str) -> bool:
    # Single letters would make "is" the plural of "i".
    return bool(re.fullmatch("[a-z]{2,}", word))


def _plural(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")
