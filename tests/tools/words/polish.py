"""The Polish vocabulary: SGJP's forms, the links that suffixes make, and the word lists."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from boardrules.words import Reason
from boardrules.words._lexicon import Standing, without_diacritics
from tests.tools.words import debian, frequencies, lists, sgjp
from tests.tools.words.polish_readings import complete_spellings, doubt_unlikely_readings
from tests.tools.words.polish_suffixes import Noun, adjective_diminutives, diminutives, feminines
from tests.tools.words.sgjp import Lexeme
from tests.tools.words.vocabulary import Forms, Vocabulary, listed_origins

_OBSOLETE = re.compile(r"(^|,)(daw|arch|indyw)\.(,|$)")
# Negated and conditional forms, parts of compounds, abbreviations, and what is not a word.
_SKIPPED_TAG = re.compile(r".*:neg$|cond|adja|adjp|pacta|pant|brev|frag|ign|dig|romandig|sym|aglt")
_COMMON_NOUN = {"nazwa_pospolita", "nazwa pospolita"}
_KEPT_NAMES = {"nazwa_geograficzna", "imię", "nazwa_święta", "nazwa_własna_astronomiczna"}
_LONGEST_RHYME = 6
# A longer word is seldom a slip away from another, so the rarest are not worth their room.
_LONGEST_OBSCURE = 9
_CASE_ENDING = re.compile(
    "(owie|owi|ami|ach|ego|emu|ych|ich|ymi|imi|iem|em|om|ów|ej|ym|im|ie|[uęąy])$"
)

_FINITE_VERB = re.compile("fin|praet|impt|imps")
Declension = tuple[tuple[str, bool], ...]


def licence() -> str:
    return "\n\n".join([sgjp.licence(), debian.licence("scowl")])


def vocabulary(lexemes: Iterable[Lexeme]) -> Vocabulary:
    listed = listed_origins("pl")
    words = Vocabulary(everyday={*lists.words("pl", "everyday"), *listed})
    words.everyday.update(origin for origins in listed.values() for origin in origins)
    lexemes = list(lexemes)
    nouns, adjectives = _add_dictionary(words, lexemes)
    _link(words, nouns, adjectives)
    declensions = _declensions(words, nouns)
    _add_missing(words, nouns, declensions)
    words.correct("pl")
    doubt_unlikely_readings(words, lexemes, nouns, adjectives)
    _drop_misspellings(words)
    _add_names(words, declensions)
    words.add_variants(lists.pairs("pl", "variants"), lambda word: _decline_name(word, declensions))
    _add_others(words, lexemes)
    words.complete = complete_spellings(words, nouns)
    for noun in nouns:
        if noun.gender == "m1" and noun.lemma in words.everyday:
            words.add(f"pani {noun.lemma}", {})
            words.origins[f"pani {noun.lemma}"] = {noun.lemma: Reason.FEMININE}
    return words


def _add_dictionary(words: Vocabulary, lexemes: list[Lexeme]) -> tuple[list[Noun], set[str]]:
    """Add the words in use today, and return the common nouns and the adjectives among them."""
    nouns, adjectives, names = [], set(), []
    familiar = words.everyday | frequencies.polish().keys()
    nominatives = {
        form
        for lexeme in lexemes
        if lexeme.names & _COMMON_NOUN
        for form, tag in _current_forms(lexeme)
        if re.match("subst:.*:nom", tag)
    }
    for lexeme in lexemes:
        lemma = lexeme.lemma.casefold()
        tagged = _unlike_nouns(_current_forms(lexeme), nominatives)
        forms = {form: False for form, _ in tagged}
        forms |= {form: True for form, tag in tagged if re.match("(subst|adj):.*:nom", tag)}
        if not forms:
            continue
        if lexeme.names and not lexeme.names & _COMMON_NOUN:
            if lexeme.names & _KEPT_NAMES:
                names.append((lemma, forms))
            continue
        if lexeme.names:
            nouns.extend(_nouns(lemma, tagged))
        elif tagged[0][1].startswith("adj"):
            adjectives.add(lemma)
        elif len(forms) == 1 and tagged[0][1].startswith("adv") and lemma not in familiar:
            continue
        words.add(lemma, forms)
    for lemma, forms in [name for name in names if name[0] not in words.forms]:
        words.add(lemma, forms)
    return nouns, adjectives


def _current_forms(lexeme: Lexeme) -> list[tuple[str, str]]:
    return [
        (form.casefold(), tag)
        for form, tag, labels in lexeme.forms
        if not _SKIPPED_TAG.match(tag) and not _OBSOLETE.search(labels)
    ]


def _unlike_nouns(tagged: list[tuple[str, str]], nominatives: set[str]) -> list[tuple[str, str]]:
    """A verb would join two nouns that look like its forms, so it gives those forms up.

    Działo and dzieje are both forms of dziać. A verb that is itself a noun, like powieść, goes.
    """
    if any(form in nominatives for form, tag in tagged if tag.startswith("inf")):
        return []
    return [(f, tag) for f, tag in tagged if not (f in nominatives and _FINITE_VERB.match(tag))]


def _nouns(lemma: str, tagged: list[tuple[str, str]]) -> Iterator[Noun]:
    """A noun for each gender that the entry has."""
    genitives = defaultdict(set)
    for form, tag in tagged:
        if tag.startswith("subst"):
            _, _, cases, gender, *marks = tag.split(":")
            genitives["pl" if "pt" in marks else gender].update([form] if "gen" in cases else [])
    return (Noun(lemma, gender, frozenset(forms)) for gender, forms in sorted(genitives.items()))


def _link(words: Vocabulary, nouns: list[Noun], adjectives: set[str]) -> None:
    """Link each word to those that a suffix makes of it, if they exist and their gender fits."""
    genders = defaultdict(set)
    for noun in nouns:
        genders[noun.lemma].add(noun.gender)
    for noun in nouns:
        for word in diminutives(noun):
            if any(_may_be_diminutive(gender, noun.gender) for gender in genders.get(word, ())):
                words.origins[word].setdefault(noun.lemma, Reason.DIMINUTIVE)
        for word in feminines(noun):
            if "f" in genders.get(word, ()):
                words.origins[word][noun.lemma] = Reason.FEMININE
    for adjective in adjectives:
        for word in adjectives.intersection(adjective_diminutives(adjective)):
            words.origins[word][adjective] = Reason.DIMINUTIVE
    words.origins.update({word: _likely_origins(word, words) for word in list(words.origins)})


def _likely_origins(word: str, words: Vocabulary) -> dict[str, Reason]:
    origins = words.origins[word]
    # Beside an everyday origin, a rare one is an accident of spelling.
    likely = [origin for origin in origins if origin in words.everyday] or list(origins)
    # A chain goes link by link, so that parting maska from masa parts maseczka too.
    further = {
        start
        for origin in likely
        for start, reason in words.origins.get(origin, {}).items()
        if reason is origins[origin] is Reason.DIMINUTIVE
    }
    return {origin: origins[origin] for origin in likely if origin not in further}


def _may_be_diminutive(gender: str, origin_gender: str) -> bool:
    """A diminutive keeps its gender, and one that names a man comes from a man or an animal."""
    return gender[0] == origin_gender[0] and (gender, origin_gender) != ("m1", "m3")


def _add_missing(words: Vocabulary, nouns: list[Noun], declensions: dict[str, Declension]) -> None:
    """Add what the dictionary lacks, declined like the nouns that rhyme with it."""
    for lemma in words.everyday - words.forms.keys():
        words.add(lemma, _decline(lemma, declensions))
    taken = words.plain_forms()
    # Chomiczek is a small chomik, long before it is a case of chomiczka.
    animals = {noun.lemma for noun in nouns if noun.gender == "m2"}
    cases_of_feminines = {
        (form, origin)
        for feminine, origins in (words.origins | listed_origins("pl")).items()
        for origin, reason in origins.items()
        for form in words.forms.get(feminine, ())
        if reason is Reason.FEMININE and form not in words.forms
        if form.endswith("ek" if origin in animals else "czek")
    }
    for word, reason, origin in _coinages(nouns, words.everyday):
        if without_diacritics(word) not in taken or (word, origin) in cases_of_feminines:
            forms = _decline(word, declensions).items()
            words.add(word, {form: x for form, x in forms if without_diacritics(form) not in taken})
            words.origins[word][origin] = reason


def _coinages(nouns: list[Noun], everyday: set[str]) -> Iterator[tuple[str, Reason, str]]:
    for noun in nouns:
        if noun.lemma in everyday or noun.lemma in frequencies.polish():
            for word in diminutives(noun, plain_only=True):
                # Of a less homely word, only what cannot be a chance run of letters.
                if noun.lemma not in everyday and not word.endswith(("cik", "eczka", "nko")):
                    continue
                if not re.search("[^aąeęioóuy]{3}k.$|eczecz", re.sub("[crs]z", "ż", word)):
                    yield word, Reason.DIMINUTIVE, noun.lemma
        if noun.lemma in everyday or noun.lemma.endswith(("log", "ista", "ysta", "arz", "or")):
            for word in feminines(noun, plain_only=True):
                yield word, Reason.FEMININE, noun.lemma


def _declensions(words: Vocabulary, nouns: list[Noun]) -> dict[str, Declension]:
    """For each ending of a lemma, the commonest set of forms that it takes."""
    counts: dict[str, Counter[Declension]] = defaultdict(Counter)
    for lemma in {noun.lemma for noun in nouns}:
        forms = sorted(words.forms[lemma].items())
        for cut in range(max(1, len(lemma) - _LONGEST_RHYME), len(lemma) - 2):
            if all(form.startswith(lemma[:cut]) for form, _ in forms):
                counts[lemma[cut:]][tuple((form[cut:], listed) for form, listed in forms)] += 1
    return {end: max(sorted(count), key=count.__getitem__) for end, count in counts.items()}


def _decline(lemma: str, declensions: dict[str, Declension]) -> Forms:
    for cut in range(1, len(lemma)):
        if declension := declensions.get(lemma[cut:]):
            return {lemma[:cut] + ending: listed for ending, listed in declension}
    return {}


def _decline_name(name: str, declensions: dict[str, Declension]) -> Forms:
    """A foreign name may rhyme with nothing, and then takes the endings that change no sound."""
    if len(name) < 4 or name[-1] in "eiouy":
        return {}
    stem = name.removesuffix("a")
    plural = "i" if stem.endswith(("k", "g")) else "e" if stem.endswith(("l", "j", "cz")) else "y"
    singular = (
        ("ę", "ą") if name != stem else ("a", "u", "owi", "iem" if plural == "i" else "em", "ów")
    )
    regular = {stem + ending: False for ending in (*singular, "ie", "om", "ami", "ach")}
    return regular | {stem + plural: True} | _decline(name, declensions)


def _add_names(words: Vocabulary, declensions: dict[str, Declension]) -> None:
    taken = words.plain_forms()
    names = [name for name in lists.known("pl") if without_diacritics(name) not in taken]
    taken.update(names)
    for name in names:
        forms = _decline_name(name, declensions).items()
        words.add(name, {form: x for form, x in forms if without_diacritics(form) not in taken})


def _add_others(words: Vocabulary, lexemes: list[Lexeme]) -> None:
    """Add SGJP's other names, what sjp.pl has besides, and English, which players also type."""
    names = {lexeme.lemma for lexeme in lexemes if lexeme.names - {"nazwisko"}}
    sjp = debian.sjp()
    spelt = {word for word in sjp if len(word) <= _LONGEST_OBSCURE}
    obscure = {word for word in spelt if not _looks_inflected(word, spelt)}
    obscure |= debian.scowl(35) | debian.scowl(50, kind="upper|proper-names")
    misspelt = set(lists.words("pl", "misspellings"))
    others = (word for word in names | obscure if word.casefold() not in misspelt)
    words.add_others(others, Standing.OBSCURE)
    words.lift_frequent(set(filter(str.islower, sjp)) - misspelt, frequencies.polish())


def _looks_inflected(word: str, spelt: set[str]) -> bool:
    stem = _CASE_ENDING.sub("", word)
    if stem == word:
        return word[-1] in "aei" and word[:-1] in spelt and f"{word[:-1]}owi" in spelt
    return any(stem + ending in spelt for ending in {"", "a", "o", "y", "i"} - {word[len(stem) :]})


def _drop_misspellings(words: Vocabulary) -> None:
    misspelt = set(lists.words("pl", "misspellings"))
    for forms in words.forms.values():
        for form in misspelt.intersection(forms):
            del forms[form]
