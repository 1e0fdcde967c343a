"""Answers as people type them."""

import pytest

import boardrules as br
from boardrules.rakieta import Reason, judge_sheets, near_misses, spelling, why_same
from tests.words.test_pairs import cases

JOINED = {
    ("en", "typo"): "zerbra/zebra, girafe/giraffe, hot dgo/hot dog, bananna/bananas",
    ("pl", "typo"): "samochdó/samochód, kompuetr/komputer, ogórek kiszny/ogórek kiszony",
    ("pl", "sound"): "rurza/róża, chamak/hamak, ogurki/ogórek, zomb/ząb, rzaba/żaba, zulw/żółw",
    ("en", "variant"): "colour/color, theatre/theater, pyjamas/pajamas",
    ("pl", "variant"): "chipsy/czipsy, ketchup/keczup",
    ("en", "small_word"): "your home/home, to swim/swim, brush your teeth/brush teeth",
    ("en", "article"): "walk the dog/walk a dog",
    ("pl", "preposition"): "z mięsem/mięso, w szafie/szafa",
    ("en", "preposition"): "in the fridge/fridge",
    ("en", "sign"): "fish & chips/fish and chips, don't/dont",
    ("en", "number"): "7 dwarfs/seven dwarfs",
    ("pl", "number"): "3 świnki/trzy świnki",
    ("en", "order"): "ham and cheese/cheese and ham",
    ("pl", "order"): "ogórek kiszony/kiszony ogórek",
    ("pl", "decoration"): "kot 🐱/kot, *kot*/kot, 1. kot/kot, kot :)/kot",
}
APART = {
    ("en", "real words"): "beer/bear, desert/dessert, Iceland/Ireland, Fanta/Santa, pub/pug",
    ("pl", "real words"): "Iran/Irak, lód/lud, morze/może, noz/noga",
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


def test_a_dash_is_struck_and_the_rules_still_count_it_as_typed():
    assert judge_sheets(sheets("-", "—", "cat"), "en").struck == ("-", "—")
    assert spelling("-") == "-"


def test_a_flood_of_accents_is_refused_by_its_length():
    flood = "a" + "\u0301" * 20_000 + "\u0316" * 20_000
    for attempt in (spelling, br.rakieta.Category, lambda text: br.rakieta.Confront(struck=[text])):
        with pytest.raises(br.BoardRulesError, match=r"too long|limit"):
            attempt(flood)
