"""The Polish and English decks that ship with the library."""

import csv
from importlib import resources
from itertools import combinations

import pytest

from boardrules.core.errors import SetupError
from boardrules.rakieta import builtin_deck, load_deck
from boardrules.words import same_word, spelling


@pytest.fixture(params=["en", "pl"])
def language(request):
    return request.param


@pytest.fixture
def categories(language):
    return [category for card in builtin_deck(language) for category in card.categories]


@pytest.fixture
def file(language):
    with resources.as_file(resources.files("boardrules.rakieta") / f"data/{language}.csv") as path:
        yield path


def test_55_cards_carry_110_different_categories(language, categories):
    assert len(builtin_deck(language)) == 55
    assert len({spelling(category.name) for category in categories}) == 110


def test_every_category_has_at_least_15_samples(categories):
    assert [category.name for category in categories if len(category.samples) < 15] == []


def test_no_two_samples_of_a_category_are_the_same_word(language, categories):
    joined = [
        (category.name, first, second)
        for category in categories
        for first, second in combinations(category.samples, 2)
        if same_word(first, second, language)
    ]
    assert joined == []


def test_no_sample_in_the_file_is_dropped_as_a_repeat(file, categories):
    with file.open(encoding="utf-8", newline="") as stream:
        written = [row[f"samples {side}"] for row in csv.DictReader(stream) for side in (1, 2)]
    assert ["|".join(category.samples) for category in categories] == written


def test_the_files_are_in_the_format_of_a_users_deck(language, file):
    assert load_deck(file) == builtin_deck(language)


def test_polish_letters_survive_loading():
    pets = builtin_deck("pl")[0].categories[0]
    assert pets.name == "Zwierzęta domowe"
    assert "żółw" in pets.samples


@pytest.mark.parametrize("unknown", ["de", "../pl", "", None, ["en"]])
def test_other_languages_have_no_deck(unknown):
    with pytest.raises(SetupError, match='"en" and "pl"'):
        builtin_deck(unknown)
