"""Writing a table in the format that `boardrules.words._lexicon` reads."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from boardrules.words._lexicon import SHORTEST_STEM, Familiarity, without_diacritics
from tests.tools.words.vocabulary import Forms, Vocabulary


def write_table(vocabulary: Vocabulary, digest: str) -> bytes:
    stems = [
        (stem, endings, familiarity, lemma)
        for lemma, forms in vocabulary.forms.items()
        for familiarity, alike in _by_familiarity(forms, lemma in vocabulary.everyday).items()
        for stem, endings in _stems(alike)
    ]
    uses = Counter(endings for _, endings, _, _ in stems)
    ending_sets = sorted(uses, key=lambda endings: (-uses[endings], endings))
    position = {endings: at for at, endings in enumerate(ending_sets)}
    sections = [
        ending_sets,
        sorted(_stem_row(stem, position[endings], *rest) for stem, endings, *rest in stems),
        sorted(
            f"{lemma}\t{reason}\t{origin}"
            for lemma, origins in vocabulary.origins.items()
            for origin, reason in origins.items()
        ),
        sorted(f"{word}\t{standing:d}" for word, standing in vocabulary.others.items()),
        [digest],
    ]
    return "\n\n".join("\n".join(rows) for rows in sections).encode()


def _by_familiarity(forms: Forms, everyday: bool) -> dict[Familiarity, list[str]]:
    if not everyday:
        return {Familiarity.RARE: list(forms)}
    found = defaultdict(list)
    for form, listed in forms.items():
        found[Familiarity.EVERYDAY if listed else Familiarity.INFLECTED].append(form)
    return found


def _stems(forms: list[str]) -> Iterator[tuple[str, str]]:
    """Stems and their endings. Forms that start differently (rok, lata) get a stem each."""
    by_start = defaultdict(list)
    for form in sorted(forms):
        by_start[form[:SHORTEST_STEM]].append(form)
    for alike in by_start.values():
        stem = _common_start(alike)
        yield stem, _endings_row(form[len(stem) :] for form in alike)


def _endings_row(endings: Iterable[str]) -> str:
    by_plain = defaultdict(list)
    for ending in endings:
        by_plain[without_diacritics(ending)].append(ending)
    return "".join("\t" + ":".join([plain, *spelt]) for plain, spelt in by_plain.items())


def _stem_row(stem: str, endings: int, familiarity: Familiarity, lemma: str) -> str:
    plain, kept = without_diacritics(stem), len(_common_start([stem, lemma]))
    fields = (plain, "" if stem == plain else stem, endings, familiarity, len(stem) - kept)
    return "\t".join([*map(str, fields), lemma[kept:]])


def _common_start(words: list[str]) -> str:
    first, last = min(words), max(words)
    while not last.startswith(first):
        first = first[:-1]
    return first
