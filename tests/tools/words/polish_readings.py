"""Which readings of a Polish word the grammar allows, but a player is unlikely to mean."""

import re
from collections import defaultdict
from collections.abc import Iterator
from math import inf

from boardrules.words._lexicon import without_diacritics
from tests.tools.words import debian, frequencies, lists
from tests.tools.words.polish_suffixes import Noun
from tests.tools.words.sgjp import Lexeme
from tests.tools.words.vocabulary import Vocabulary

Reading = tuple[str, str]  # A lemma and one of its forms.

# Among this many of the most frequent words, one that never changes is a conjunction or the like.
_GRAMMAR_WORDS = 3000
# A word outnumbers another whose rank is this many times its own.
_FAR_RARER = 5
_UNINFLECTED = re.compile("adv|comp|conj|part|prep")
_SINGULAR_OR_ADVERB = re.compile("subst:sg|adv")
_COMMONEST_ENGLISH = 10  # A size of SCOWL's lists.


def doubt_unlikely_readings(
    words: Vocabulary, lexemes: list[Lexeme], nouns: list[Noun], adjectives: set[str]
) -> None:
    """Apply each rule to what those before it have left. The list of forms overrules them all."""
    kept, noun_lemmas = set(lists.pairs("pl", "forms")), {noun.lemma for noun in nouns}
    uninflected = _headwords(lexemes, _UNINFLECTED)
    singulars = {noun.lemma for noun in nouns if noun.gender != "pl"}
    familiar = words.everyday | frequencies.polish().keys()
    for adverb in lists.words("pl", "adverbs"):
        words.add(adverb, {})
    for rule in (
        _cases_that_are_adverbs(words, noun_lemmas),
        _everyday_nouns(words, noun_lemmas),
        _familiar_words(words, singulars, adjectives),
        _outnumbered_cases(words, noun_lemmas),
        _forms_of_far_rarer_nouns(words, noun_lemmas, adjectives, uninflected),
        _cases_that_are_headwords(words, singulars, _headwords(lexemes, _SINGULAR_OR_ADVERB)),
        _verbs_that_are_adjectives(words, adjectives),
    ):
        for lemma, form in set(rule) - kept:
            if form != lemma:
                del words.forms[lemma][form]
                # A doubt between two rare words is not worth its room.
                if lemma in familiar or form in familiar:
                    words.unlikely[lemma].add(form)


def complete_spellings(words: Vocabulary, nouns: list[Noun]) -> set[str]:
    """The forms that are more likely meant as typed than as an everyday word: was, and not wąs.

    Each is the more frequent of the two, or is one of the commonest English words too. A case of
    an everyday noun is left out: a player who types ciele means cielę, and not ciało.
    """
    ranks, everyday_nouns = frequencies.polish(), words.everyday & {noun.lemma for noun in nouns}
    cases = {form for noun in everyday_nouns for form in words.forms[noun]}
    english = debian.scowl(_COMMONEST_ENGLISH, kind="words")
    twins = defaultdict(list)
    for form in (form for lemma in words.everyday for form in words.forms[lemma]):
        if not form.isascii():
            twins[without_diacritics(form)].append(ranks.get(form, inf))
    return {
        form
        for lemma, forms in words.forms.items()
        for form in filter(twins.__contains__, forms)
        if lemma not in words.everyday and form not in cases
        if form in english or ranks.get(form, inf) < min(twins[form])
    }


def _cases_that_are_adverbs(words: Vocabulary, nouns: set[str]) -> Iterator[Reading]:
    adverbs = set(lists.words("pl", "adverbs"))
    return ((noun, form) for noun in nouns for form in adverbs.intersection(words.forms[noun]))


def _everyday_nouns(words: Vocabulary, nouns: set[str]) -> Iterator[Reading]:
    """An everyday noun is no oblique form of another word, in the plural either (liście, list).

    A rare one may be, but not of a rare word that leads on to a third.
    """
    everyday = words.everyday | {
        form
        for noun in nouns & words.everyday
        for form, listed in words.forms[noun].items()
        if listed
    }
    for lemma, forms in words.forms.items():
        leads_on = lemma not in words.everyday and words.origins.get(lemma)
        for form, listed in forms.items():
            if not listed and (form in everyday or (leads_on and form in nouns)):
                yield lemma, form


def _familiar_words(
    words: Vocabulary, singulars: set[str], adjectives: set[str]
) -> Iterator[Reading]:
    """A familiar word is no form of another.

    That parts wina from wino and lewy from lew, a word such as ale from the names that have it as
    a case, and two letters, which are more often a word of their own, from any noun.
    """
    headwords = words.everyday & (singulars | adjectives)
    uninflected = {
        word
        for word, rank in frequencies.polish().items()
        if rank < _GRAMMAR_WORDS and len(words.forms.get(word, ())) == 1
    }
    for lemma, forms in words.forms.items():
        is_noun = lemma in singulars
        for form, listed in forms.items():
            # A noun such as pomidorowa is still a form of its adjective.
            is_own_word = lemma in words.everyday or form not in adjectives
            is_headword = form in headwords and is_noun and is_own_word
            is_small = form in uninflected or (is_noun and len(form) < 3)
            if is_headword or (is_small and not listed and not form.endswith("ej")):
                yield lemma, form


def _outnumbered_cases(words: Vocabulary, nouns: set[str]) -> Iterator[Reading]:
    """A word that owes its frequency to a verb is no case of a noun.

    Dam outnumbers every form that only dama has, because it is a form of dać too.
    """
    ranks, usage = frequencies.polish(), _Usage(words)
    for form in usage.lemmas.keys() & ranks:
        lemmas = usage.lemmas[form]
        verb = min((usage.best(lemma) for lemma in lemmas if lemma.endswith("ć")), default=inf)
        for noun in nouns.intersection(lemmas):
            is_outnumbered = ranks[form] < usage.best(noun) and not words.forms[noun][form]
            if is_outnumbered and max(ranks[form], verb) < _GRAMMAR_WORDS:
                yield noun, form


def _forms_of_far_rarer_nouns(
    words: Vocabulary, nouns: set[str], adjectives: set[str], uninflected: set[str]
) -> Iterator[Reading]:
    """A form of a very common adjective or pronoun is no form of a far rarer noun: jaka, jak."""
    usage = _Usage(words)
    for rival in adjectives | uninflected:
        if usage.best(rival) >= _GRAMMAR_WORDS:
            continue
        forms = set(words.forms[rival]) if rival in adjectives else {rival}
        for form in forms:
            # A noun such as starsza shares its forms by right.
            for noun in nouns.intersection(usage.lemmas[form]) - forms:
                # Jak is frequent, but not as an animal.
                rank = usage.inflected[noun] if noun in uninflected else usage.best(noun)
                # A player may well mean the plural of an everyday noun.
                is_likely = noun in words.everyday and words.forms[noun][form] and form != rival
                if _FAR_RARER * usage.best(rival) < rank and not is_likely:
                    yield noun, form


def _cases_that_are_headwords(
    words: Vocabulary, nouns: set[str], headwords: set[str]
) -> Iterator[Reading]:
    """Players write headwords, so one is no oblique case of a noun: wat, wata.

    It stays one if nothing but that noun explains its frequency, as with kota and kot.
    """
    ranks, usage = frequencies.polish(), _Usage(words)
    for form in headwords & usage.lemmas.keys():
        for noun in nouns.intersection(usage.lemmas[form]):
            is_explained = usage.best(noun) < _FAR_RARER * ranks.get(form, 0)
            if not words.forms[noun][form] and (usage.inflected[form] < inf or not is_explained):
                yield noun, form


def _verbs_that_are_adjectives(words: Vocabulary, adjectives: set[str]) -> Iterator[Reading]:
    """An adjective in use is no past tense of a verb: czuły, czuć."""
    usage = _Usage(words)
    for adjective in adjectives:
        if adjective.endswith("ły") and usage.inflected[adjective] < inf:
            yield from ((verb, adjective) for verb in usage.lemmas[adjective] if verb.endswith("ć"))


def _headwords(lexemes: list[Lexeme], parts_of_speech: re.Pattern[str]) -> set[str]:
    """The lemmas of these parts of speech that are no names, and have no label such as "rare"."""
    return {
        lexeme.lemma
        for lexeme in lexemes
        for form, tag, labels in lexeme.forms[:1]
        if form.islower() and parts_of_speech.match(tag) and not labels
    }


class _Usage:
    """How frequent each lemma is, by the forms that it shares with no other."""

    def __init__(self, words: Vocabulary) -> None:
        self._ranks = frequencies.polish()
        self.lemmas: dict[str, list[str]] = defaultdict(list)
        for lemma, forms in words.forms.items():
            for form in forms:
                self.lemmas[form].append(lemma)
        self.inflected: dict[str, float] = defaultdict(lambda: inf)
        """The best rank of such a form, other than the lemma itself."""
        for form in self._ranks.keys() & self.lemmas.keys():
            lemma, *others = self.lemmas[form]
            if not others and form != lemma:
                self.inflected[lemma] = min(self.inflected[lemma], self._ranks[form])

    def best(self, lemma: str) -> float:
        return min(self.inflected[lemma], self._ranks.get(lemma, inf))
