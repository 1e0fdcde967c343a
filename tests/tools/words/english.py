"""The English vocabulary: LemmInflect's forms, and the word lists."""

import gzip
import re
from collections.abc import Iterator
from importlib.metadata import distribution

from boardrules.words import Reason
from tests.tools.words import lists
from tests.tools.words.vocabulary import Vocabulary, listed_origins


def licence() -> str:
    package = distribution("lemminflect")
    return f"LemmInflect {package.version}\n\n{(package.read_text('LICENSE') or '').strip()}\n"


def vocabulary() -> Vocabulary:
    words = Vocabulary()
    men = set(lists.words("en", "men"))
    for lemma, part_of_speech, forms in _dictionary():
        words.add(lemma, dict.fromkeys(forms, True))
        if part_of_speech == "noun" and lemma.removesuffix("an") + "en" in forms:
            men.add(lemma)
    for man in men:
        if (role := man.removesuffix("man")) and not role.endswith("wo"):
            words.add(man, {f"{role}men": True})
            words.add(f"{role}woman", {f"{role}women": True})
            words.origins[f"{role}woman"][man] = Reason.FEMININE
    for word in listed_origins("en"):
        words.add(word, {_plural(word): True})
    words.correct("en")
    return words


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
