"""What the rest of the library asks of the judge's dictionaries."""

import pytest

from boardrules.rakieta import builtin_deck
from boardrules.words import is_word, known_shares


@pytest.mark.parametrize(("language", "other"), [("en", "pl"), ("pl", "en")])
def test_a_deck_is_known_to_its_own_dictionary_alone(language, other):
    shares = known_shares(each.name for card in builtin_deck(language) for each in card.categories)
    assert shares[language] > 0.95
    assert shares[other] < 0.4


def test_neither_dictionary_knows_a_third_language():
    assert max(known_shares(["Blumen", "Obst", "Vögel", "Städte", "Flüsse"]).values()) < 0.3


def test_text_with_no_words_suits_both_dictionaries():
    assert known_shares(["1990", "a-z"]) == {"en": 1.0, "pl": 1.0}


def test_a_word_may_lack_diacritics_but_not_letters():
    assert [is_word(word, "pl") for word in ("żółwiami", "zolwiami", "żłwiami")] == [1, 1, 0]
