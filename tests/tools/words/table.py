"""Writing a table in the format that `boardrules.words._lexicon` reads."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from boardrules.words._lexicon import SHORTEST_STEM, Standing, without_diacritics
from tests.tools.words.vocabulary import Vocabulary


def write_table(vocabulary: Vocabulary, digest: str) -> bytes:
    stems = [
        (stem, endings, standing, lemma)
        for lemma in vocabulary.forms
        for standing, alike in _by_standing(lemma, vocabulary).items()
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
        sorted(_standing_rows(vocabulary)),
        [digest],
    ]
    return "\n\n".join("\n".join(rows) for rows in sections).encode()


def _standing_rows(vocabulary: Vocabulary) -> Iterator[str]:
    for word in vocabulary.standings.keys() | vocabulary.parts_of_speech.keys():
        parts = "".join(sorted(vocabulary.parts_of_speech.get(word, ())))
        yield f"{word}\t{vocabulary.standings.get(word, 0):d}{parts}"


def _by_standing(lemma: str, vocabulary: Vocabulary) -> dict[Standing, list[str]]:
    everyday, found = lemma in vocabulary.everyday, defaultdict(list)
    for form, listed in vocabulary.forms[lemma].items():
        if form in vocabulary.complete or (everyday and listed):
            found[Standing.COMMON].append(form)
        else:
            found[Standing.UNCOMMON if everyday else Standing.RARE].append(form)
    found[Standing.UNKNOWN].extend(vocabulary.unlikely.get(lemma, ()))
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


def _stem_row(stem: str, endings: int, standing: Standing, lemma: str) -> str:
    plain, kept = without_diacritics(stem), len(_common_start([stem, lemma]))
    fields = (plain, "" if stem == plain else stem, endings, standing, len(stem) - kept)
    return "\t".join([*map(str, fields), lemma[kept:]])


def _common_start(words: list[str]) -> str:
    first, last = min(words), max(words)
    while not last.startswith(first):
        first = first[:-1]
    return first
