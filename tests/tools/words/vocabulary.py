"""What goes into a table, and how the word lists correct it."""

from collections import defaultdict
from dataclasses import dataclass, field
from graphlib import TopologicalSorter

from boardrules.words import Reason
from tests.tools.words import lists

Forms = dict[str, bool]
"""A lemma's forms, each with whether one would list it: a nominative or the lemma itself."""


@dataclass
class Vocabulary:
    forms: dict[str, Forms] = field(default_factory=lambda: defaultdict(dict))
    origins: dict[str, dict[str, Reason]] = field(default_factory=lambda: defaultdict(dict))
    everyday: set[str] = field(default_factory=set)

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
        # Raises on a circle of links, which the judge would follow for ever.
        TopologicalSorter(self.origins).prepare()


def listed_origins(language: str) -> dict[str, dict[str, Reason]]:
    origins: dict[str, dict[str, Reason]] = defaultdict(dict)
    for name, reason in (("diminutives", Reason.DIMINUTIVE), ("feminines", Reason.FEMININE)):
        for origin, word in lists.pairs(language, name):
            origins[word][origin] = reason
    return origins
