"""What goes into a table, and how the word lists correct it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from graphlib import TopologicalSorter

from boardrules.words import Reason
from boardrules.words._lexicon import Standing, without_diacritics
from tests.tools.words import lists

Forms = dict[str, bool]
"""A lemma's forms, each with whether one would list it: a nominative or the lemma itself."""

COMMON_WORDS = 10_000
"""This many of the most frequent words are common."""


@dataclass
class Vocabulary:
    forms: dict[str, Forms] = field(default_factory=lambda: defaultdict(dict))
    origins: dict[str, dict[str, Reason]] = field(default_factory=lambda: defaultdict(dict))
    everyday: set[str] = field(default_factory=set)
    unlikely: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """A lemma's forms that are more likely other words, and so only near misses for it."""
    complete: set[str] = field(default_factory=set)
    """Forms that are never taken for another word typed without diacritics."""
    standings: dict[str, Standing] = field(default_factory=dict)
    parts_of_speech: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def add(self, lemma: str, forms: Forms) -> None:
        known = self.forms[lemma]
        for form, listed in (forms | {lemma: True}).items():
            known[form] = listed or known.get(form, False)

    def correct(self, language: str) -> None:
        """Let the lists overrule the dictionary and the rules."""
        for lemma, form in lists.pairs(language, "forms"):
            self.add(lemma, {form: True})
        listed = listed_origins(language)
        for word, origins in listed.items():
            for origin in origins:
                self.add(origin, {})
                self.origins[origin].pop(word, None)
            self.add(word, {})
        for word, other in lists.apart(language):
            self.add(word, {})
            self.origins[word].pop(other, None)
            self.forms.get(other, {}).pop(word, None)
        self.origins.update(listed)

    def add_variants(
        self, pairs: Iterable[tuple[str, str]], decline: Callable[[str], Forms]
    ) -> None:
        """Link the second of each pair to the first, adding whichever the dictionary lacks."""
        pairs = list(pairs)
        wanted, lemmas = {word for pair in pairs for word in pair}, defaultdict(list)
        for lemma, forms in self.forms.items():
            for form in wanted.intersection(forms):
                lemmas[form].append(lemma)
        taken = self.plain_forms()
        for head, word in pairs:
            for new in (head, word):
                if new not in lemmas:
                    forms = decline(new).items()
                    self.add(new, {form: listed for form, listed in forms if form not in taken})
            origins = [head] if head in self.forms else lemmas[head]
            if word not in origins and not set(origins) & set(lemmas.get(word, ())):
                self.add(word, {})
                for origin in origins:
                    self.origins[origin].pop(word, None)
                    self.origins[word][origin] = Reason.VARIANT
        # Raises on a circle of links, which the judge would follow for ever.
        TopologicalSorter(self.origins).prepare()

    def add_others(self, words: Iterable[str], standing: Standing) -> None:
        """Record those of `words` that have no entry, so that they are not taken for typos."""
        taken = self.plain_forms()
        self.lift({_key(word) for word in words} - taken, standing)

    def lift(self, words: Iterable[str], standing: Standing) -> None:
        """Give `words` at least this standing."""
        for key in map(_key, words):
            if key.isascii() and key.isalpha():
                self.standings[key] = max(standing, self.standings.get(key, standing))

    def lift_frequent(self, words: Iterable[str], ranks: Mapping[str, int]) -> None:
        """Lift those of `words` that have a rank, unless their entries give them as much."""
        ranked = [word for word in words if word in ranks and word not in self.everyday]
        self.lift(ranked, Standing.KNOWN)
        self.lift((word for word in ranked if ranks[word] < COMMON_WORDS), Standing.COMMON)

    def plain_forms(self) -> set[str]:
        return {without_diacritics(form) for forms in self.forms.values() for form in forms}


def _key(word: str) -> str:
    return without_diacritics(word.casefold()).replace("'", "")


def listed_origins(language: str) -> dict[str, dict[str, Reason]]:
    origins: dict[str, dict[str, Reason]] = defaultdict(dict)
    for name, reason in (("diminutives", Reason.DIMINUTIVE), ("feminines", Reason.FEMININE)):
        for origin, word in lists.pairs(language, name):
            origins[word][origin] = reason
    return origins
