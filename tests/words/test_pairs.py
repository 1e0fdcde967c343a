"""The judge's verdict on two answers, and its reasons."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules.core.errors import SetupError
from boardrules.words import Reason, group_words, same_word, spelling, why_same

# Under each language and list of reasons, the pairs that are joined for exactly those reasons.
JOINED = {
    ("pl", "spelling"): "Kot!/kot, blorf/BLORF",
    ("pl", "form"): """cukierek/cukierki, pies/psami, człowiek/ludzie, rok/lata, ręka/ręce,
        dziecko/dzieci, tydzień/tygodnie, iść/szedł, dobry/lepszy, czerwony/czerwone,
        pływać/pływanie, świnka morska/świnki morskie, blorf/blorfy, blorfka/blorfki,
        bardziej cichy/cichy, dzik/dziki""",
    ("pl", "diminutive"): """kwiat/kwiatek, ręka/rączka, noga/nóżka, mucha/muszka, okno/okienko,
        słońce/słoneczko, kwiat/kwiatuszek, kotek/koteczek, piesek/psiak, mama/mamusia,
        papuga/papużka, mały/malutki, cicho/cichutko, Katarzyna/Kasia, żyrafa/żyrafka,
        sok jabłkowy/soczek jabłkowy, chomik/chomiczek, skrót/skrócik""",
    ("pl", "feminine"): """nauczyciel/nauczycielka, kot/kotka, lew/lwica, król/królowa,
        uczeń/uczennica, sprzedawca/sprzedawczyni, psycholog/psycholożka, Polak/Polka,
        doktor/pani doktor, gimnastyk/gimnastyczka, szef kuchni/szefowa kuchni""",
    ("pl", "form diminutive"): "kwiat/kwiatki, psy/piesek, oczy/oczko, biały miś/białe misiaczki",
    ("pl", "form feminine"): "nauczyciele/nauczycielka, lew/lwice",
    ("pl", "diacritics"): "żółw/zolw, żółw/żolw, żona/zona, łódź podwodna/lodz podwodna",
    ("pl", "form diminutive diacritics"): "żaba/zabki",
    ("pl", "spacing"): "ping-pong/ping pong, e-mail/email",
    ("en", "form"): """cat/cats, mouse/mice, knife/knives, person/people, cactus/cacti, swim/swam,
        hike/hiking, good/better, plier/pliers, more quiet/quiet,
        googling/google, dog's/dog, teddy bear/teddy bears, blorf/blorfs,
        mother-in-law/mothers-in-law""",
    ("en", "diminutive"): "dog/doggy, pig/piglet, goose/gosling, book/booklet, mom/mommy",
    ("en", "feminine"): "actor/actress, hero/heroine, widower/widow, fireman/firewoman",
    ("en", "form diminutive"): "duck/ducklings",
    ("en", "form feminine"): "waiter/waitresses",
    ("en", "diacritics"): "café/cafe",
    ("en", "sign"): "o’clock/o'clock, McDonald´s/McDonald's, dogs´/dogs, Levi`s/Levi‘s",
    ("pl", "sign"): "Harry´ego/Harry'ego",
    ("en", "spacing"): "hot dog/hot-dog, hot dog/hotdog, ice–cream/icecream",
    ("en", "article"): "the moon/moon, a dog/the dog",
    ("en", "form spacing article"): "an ice cream/ice-creams",
    (None, "spelling"): "Hund/hund",
    (None, "sign"): "l’eau/l'eau, l´eau/l`eau, dell′arte/dellʼarte, ´t/'t",
}
APART = {
    ("pl", "synonyms"): "samochód/auto, lekarz/doktor, mama/matka, ziemniak/kartofel",
    ("pl", "two roots"): "brat/siostra, kogut/kura, krowa/cielę",
    ("pl", "false diminutives"): """ksiądz/książka, cukier/cukierek, król/królik, woda/wódka,
        komin/kominek, stół/stołek, żelazo/żelazko, szyna/szynka""",
    ("pl", "diminutives of false ones"): "cukier/cukiereczek, szyna/szyneczka, masa/maseczka",
    ("pl", "false feminines"): "marynarz/marynarka, kierownik/kierownica, drukarz/drukarka",
    ("pl", "false forms"): "muzyk/muzyka, bez/beza, list/liście, ton/tona, bokser/bokserki",
    ("pl", "real words"): "sad/sąd, laska/łaska, los/łoś, skala/skała, cześć/część, paczki/pączki",
    ("pl", "unknown words"): "blorf/blorfek, blorf/blorfka",
    ("pl", "phrases"): "biały miś/miś, biały miś/czarny miś, the kot/kot",
    ("en", "synonyms"): "car/automobile, sofa/couch, child/kid",
    ("en", "two roots"): "king/queen, dog/puppy, cow/calf",
    ("en", "look-alikes"): """bull/bullet, cook/cookie, new/news, even/evening, mat/mattress,
        corn/corner, teach/teacher, bra/brass""",
    ("en", "unknown words"): "blorf/blorfie, blorf/blorfess",
    ("en", "phrases"): "hot dog/dog, a corn/acorn, vitamin a/vitamin",
    ("en", "symbols"): "C/C++, -5/5, 1-2/12",
    ("en", "another language"): "kot/koty",
    (
        None,
        "anything but spelling",
    ): "cat/cats, żółw/zolw, hot dog/hot-dog, the moon/moon, l'eau/leau",
}
LANGUAGES = st.sampled_from(["pl", "en", None])
ANSWERS = st.text() | st.text("aeksty ął-:'´\ud800", max_size=12)


def cases(table):
    return [
        (*key, *pair.strip().split("/"))
        for key, pairs in table.items()
        for pair in pairs.split(",")
    ]


@pytest.mark.parametrize(("language", "reasons", "a", "b"), cases(JOINED))
def test_joined(language, reasons, a, b):
    expected = tuple(map(Reason, reasons.split()))
    assert why_same(a, b, language) == why_same(b, a, language) == expected
    assert same_word(a, b, language) is True


@pytest.mark.parametrize(("language", "kind", "a", "b"), cases(APART))
def test_apart(language, kind, a, b):
    assert why_same(a, b, language) == ()
    assert same_word(a, b, language) is False


@pytest.mark.parametrize("language", ["pl", "en", None])
def test_a_blank_matches_nothing(language):
    assert not same_word("", "", language)
    assert not same_word("...", " ", language)


def test_a_phrase_of_many_ambiguous_words_is_judged():
    assert same_word("lata " * 18 + "kot", "lata " * 18 + "kot", "pl")
    assert same_word("kot " + "lata " * 18, "koty " + "lata " * 18, "pl")
    assert same_word("lata " * 18 + "kot", "lata " * 18 + "koty", "pl")


def test_text_far_longer_than_an_answer_matches_by_spelling_only():
    assert same_word("cat " * 5000, "CAT " * 5000, "en")
    assert not same_word("cat " * 5000, "cats " * 5000, "en")


@given(ANSWERS, ANSWERS, LANGUAGES)
def test_any_text_gets_one_verdict_either_way_round(a, b, language):
    assert why_same(a, b, language) == why_same(b, a, language)
    assert same_word(a, a, language) == bool(spelling(a))
    if spelling(a) != spelling(b):
        grouped = group_words([spelling(a), spelling(b)], language)
        assert bool(grouped) == same_word(a, b, language)


@pytest.mark.parametrize("language", ["de", "PL", "", "../pl", 1, ["pl"]])
def test_an_unknown_language_is_refused(language):
    with pytest.raises(SetupError, match='"en", "pl" or None'):
        same_word("kot", "kot", language)
    with pytest.raises(SetupError, match='"en", "pl" or None'):
        group_words([], language)


@pytest.mark.parametrize("word", [None, 5, b"kot", ["kot"]])
def test_a_word_must_be_text(word):
    with pytest.raises(SetupError, match="must be text"):
        same_word("kot", word, "pl")
