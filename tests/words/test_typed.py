"""Answers as people type them."""

import pytest

import boardrules as br
from boardrules.rakieta import Reason, judge_sheets, near_misses, spelling, why_same
from boardrules.words._grammar import _NUMBERS
from boardrules.words._lexicon import lexicon
from tests.tools.words import lists
from tests.words.test_pairs import cases

JOINED = {
    ("en", "typo"): """zerbra/zebra, girafe/giraffe, hot dgo/hot dog, bananna/bananas, lamma/llama,
        pinguin/penguin""",
    ("en", "sound"): "bever/beaver, gerble/gerbil, lyon/lion, elefant/elephant",
    ("pl", "typo"): """samochdó/samochód, kompuetr/komputer, ogórek kiszny/ogórek kiszony,
        kótych/których, czlowek/człowiek, żołędź/żołądź""",
    ("pl", "sound"): "rurza/róża, chamak/hamak, ogurki/ogórek, zomb/ząb, rzaba/żaba, czeba/trzeba",
    ("en", "variant"): "colour/color, theatre/theater, pyjamas/pajamas, sherbert/sherbet",
    ("pl", "variant"): "chipsy/czipsy, ketchup/keczup",
    ("en", "small_word"): """your home/home, to swim/swim, brush your teeth/brush teeth,
        they hug/hug, because it's cool/cool, im tired/tired, there was traffic/traffic,
        it isn't fair/not fair, they do not care/they don't care, she cries/he cries""",
    ("pl", "small_word"): """bo jest ciemno/ciemno, ona krzyczy/krzyczy, bo były korki/korki,
        oni się śmieją/śmiać się, bo nie ma czasu/nie ma czasu, była burza/burza""",
    ("en", "article"): "walk the dog/walk a dog",
    ("pl", "preposition"): "z mięsem/mięso, w szafie/szafa",
    ("en", "preposition"): "in the fridge/fridge, because of the rain/rain",
    ("en", "sign"): "fish & chips/fish and chips, don't/dont",
    ("en", "number"): "7 dwarfs/seven dwarfs",
    ("pl", "number"): "3 świnki/trzy świnki",
    ("en", "order"): "ham and cheese/cheese and ham",
    ("pl", "order"): "ogórek kiszony/kiszony ogórek",
    ("pl", "decoration"): "kot 🐱/kot, *kot*/kot, 1. kot/kot, kot :)/kot, kot-/kot, AB −/AB-",
}
APART = {
    ("en", "real words"): "beer/bear, desert/dessert, Iceland/Ireland, Fanta/Santa, pub/pug",
    ("pl", "real words"): "Iran/Irak, lód/lud, morze/może, noz/noga",
    ("en", "a nearer word"): """rasberry/cranberry, stek/stew, piza/pita, irland/island,
        chese/chess, bagle/beagle, swetter/setter""",
    ("en", "too many slips"): "sokker/snooker, housand/husband, applayed/applause",
    ("en", "a contraction"): "we'll/well, she’ll/shell, he`ll/hell",
    ("pl", "a nearer word"): """czlowek/zelówka, żołędź/żółć, gura/kura, krona/grono, lodwka/łódka,
        koszla/kosz, telfon/teflon""",
    ("en", "two words run together"): "sealion/stallion, dogfood/dogwood, batray/betray",
    ("en", "rare words"): """serval/several, dhole/hole, loach/roach, Colombia/Columbia,
        takin/taken, potto/potato, massager/massage""",
    ("pl", "rare words"): "hart/chart, grat/grad, sobótka/sobota",
    ("en", "a rare reading"): "rose/rise, cooler/cool, painting/paint",
    ("pl", "a rare reading"): "piec/pięć, wino/wina, lew/lewy, ok/oczy, lecz/leczo, nie/on",
    ("pl", "a common verb"): "mam/mama, dam/dama, macie/mata",
    ("en", "a sign"): "AB-/AB, type O-/type O, 5-/5, grade A*/grade A, <5/5, <5/>5, B-/B+",
    ("pl", "a sign"): "0 Rh-/0 Rh, ARh-/ARh, 4 -/4, 3=/3-, 4--/4, 4--/4-",
    ("en", "a negation"): "they don't hug/hug, it isn't cold/it is cold, they never lie/they lie",
    ("pl", "a negation"): "bo nie jest ciemno/ciemno, on nie chrapie/chrapie",
    ("en", "no sentence"): """i phone/phone, IT department/department, were wolf/wolf, he-man/man,
        she wolf/wolf""",
    ("pl", "no sentence"): "była żona/żona, były mąż/mąż, one direction/direction",
    ("en", "no comparative"): "more money/money, less quiet/quiet",
    ("pl", "prepositions"): "w szafie/za szafą, z cukrem/bez cukru",
    ("en", "prepositions"): "on the bed/under the bed",
    ("en", "order"): "milk chocolate/chocolate milk, race horse/horse race",
    ("en", "numbers"): "7 dwarfs/8 dwarfs, 1984/1948",
    ("pl", "a shared verb"): "powieść/powiedzenie, działo/dzieje, zaraz/zaraza",
}


@pytest.mark.parametrize(("language", "reason", "a", "b"), cases(JOINED))
def test_joined(language, reason, a, b):
    assert Reason(reason) in why_same(a, b, language) == why_same(b, a, language)


@pytest.mark.parametrize(("language", "kind", "a", "b"), cases(APART))
def test_apart(language, kind, a, b):
    assert why_same(a, b, language) == ()


def sheets(*answers):
    return [[answer, "", "", ""] for answer in answers]


def test_a_bare_noun_does_not_chain_two_prepositions():
    written = sheets("w szafie", "za szafą", "szafa")
    (group,) = judge_sheets(written, "pl").same
    assert (len(group), "szafa" in group) == (2, True)
    assert near_misses(written, "pl")


def test_what_it_doubts_is_offered_and_what_it_joins_is_not():
    written = sheets("beer", "bear", "zebra", "zerbra", "piano")
    assert near_misses(written, "en") == (("bear", "beer"),)
    assert near_misses(written, None) == ()


@pytest.mark.parametrize(
    ("language", "a", "b"),
    [
        ("pl", "pomidorowa", "zupa pomidorowa"),
        ("pl", "barszcz", "barszcz czerwony"),
        ("pl", "paczki", "pączek"),
        ("pl", "piec", "pięć"),
        ("pl", "wina", "wino"),
        ("en", "strict", "they are very strict"),
        ("en", "bath", "take a bath"),
        ("en", "stek", "stew"),
        ("en", "bagle", "beagle"),
        ("en", "saga", "saiga"),
        ("en", "snooker", "sokker"),
        ("en", "she wolf", "wolf"),
        ("pl", "teflon", "telfon"),
    ],
)
def test_a_doubtful_pair_is_a_near_miss(language, a, b):
    assert near_misses(sheets(a, b), language) == ((a, b),)


POLISH_DOUBTS = {
    ("an adverb",): "czasem/czas, przypadkiem/przypadek",
    ("a place",): "kreta/kret, radom/rada, bytom/byt",
    ("a headword",): "wat/wata, polano/polana, genom/gen, tatami/tata, romantyka/romantyk",
    ("a far commoner word",): "jaka/jak, stary/star",
    ("an adjective",): "czuły/czuć, przyszły/przyjść",
    ("no diacritic is missing",): "was/wąs, plot/płot, gesty/gęsty, spod/spód",
    ("a slip for either of two",): "zapa/zapas, zapa/zapał, przyoda/przygoda, muzka/muszka",
    ("a slip that does not sound right",): "faka/foka, poma/puma, ziema/zima",
    ("in a phrase",): "piękna kreta/piękny kret",
}


@pytest.mark.parametrize(("kind", "a", "b"), cases(POLISH_DOUBTS))
def test_an_unlikely_polish_reading_is_a_near_miss_and_no_join(kind, a, b):
    assert why_same(a, b, "pl") == ()
    assert [set(pair) for pair in near_misses(sheets(a, b), "pl")] == [{a, b}]


@pytest.mark.parametrize(
    "pair",
    [
        "kota/kot", "września/wrzesień", "roboty/robot", "gęsi/gęś", "krety/kret", "czuła/czuły",
        "dab/dąb", "ciele/cielę", "zmija/żmija", "ziema/ziemia", "siadka/siatka", "lekaz/lekarz",
    ],
)  # fmt: skip
def test_a_likely_polish_reading_is_joined_though_another_word_looks_the_same(pair):
    assert why_same(*pair.split("/"), "pl")


def test_a_negation_is_no_near_miss():
    assert near_misses(sheets("cold", "not cold"), "en") == ()
    assert near_misses(sheets("cukier", "bez cukru"), "pl") == ()


def test_no_everyday_word_is_read_as_a_number_that_lacks_its_diacritics():
    for word in _NUMBERS["pl"].keys() & lists.words("pl", "everyday"):
        for entry in lexicon("pl").entries(word):
            assert Reason.NUMBER not in why_same(word, entry.form, "pl")


def test_a_dash_is_struck_and_the_rules_still_count_it_as_typed():
    assert judge_sheets(sheets("-", "—", "cat"), "en").struck == ("-", "—")
    assert spelling("-") == "-"


def test_a_flood_of_accents_is_refused_by_its_length():
    flood = "a" + "\u0301" * 20_000 + "\u0316" * 20_000
    for attempt in (spelling, br.rakieta.Category, lambda text: br.rakieta.Confront(struck=[text])):
        with pytest.raises(br.BoardRulesError, match=r"too long|limit"):
            attempt(flood)
