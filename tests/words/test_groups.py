"""Grouping a whole round's words."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from threading import Barrier

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules.words import (
    _judge,
    _lexicon,
    _phrases,
    _typos,
    doubtful_pairs,
    group_words,
    same_word,
)
from tests.tools.words.speed import answers, forget, misspellings_of

# Families that ambiguous forms tie together.
TANGLED = {
    "pl": "rok lata lato latać roczek wino wina winy winko mąki maki kot kotek kotka kotki piec",
    "en": "leaf leaves leave left axe axes axis base bases basis cat kitty kitten kittens",
}


def test_a_family_is_one_sorted_group_and_lone_words_are_left_out():
    words = ["psy", "kotka", "auto", "kot", "piesek", "kotek", "samochód", "kot", ""]
    assert group_words(words, "pl") == (("kot", "kotek", "kotka"), ("piesek", "psy"))


def test_with_no_language_only_kinds_of_apostrophe_are_grouped():
    assert group_words(["cat", "cats", "l’eau", "leau", "l'eau"], None) == (("l'eau", "l’eau"),)


@pytest.mark.parametrize(
    ("language", "one", "ambiguous", "other"),
    [
        ("pl", "rok", "lata", "lato"),
        ("en", "leaf", "leaves", "leave"),
    ],
)
def test_an_ambiguous_form_does_not_chain_two_words(language, one, ambiguous, other):
    assert same_word(one, ambiguous, language)
    assert same_word(ambiguous, other, language)
    (group,) = group_words([one, ambiguous, other], language)
    assert set(group) in ({one, ambiguous}, {ambiguous, other})


def test_an_ambiguous_form_joins_the_meaning_with_more_spellings():
    words = ["rok", "lata", "lato"]
    assert group_words([*words, "roczek"], "pl") == (("lata", "roczek", "rok"),)
    assert group_words([*words, "latko"], "pl") == (("lata", "latko", "lato"),)


@given(st.sampled_from(sorted(TANGLED)), st.data())
def test_groups_are_disjoint_cliques_in_any_order_of_the_words(language, data):
    words = data.draw(st.lists(st.sampled_from(TANGLED[language].split())))
    groups = group_words(words, language)
    assert group_words(data.draw(st.permutations(words)), language) == groups
    members = [word for group in groups for word in group]
    assert len(members) == len(set(members))
    assert all(same_word(*pair, language) for group in groups for pair in combinations(group, 2))
    left_out = combinations(set(words) - set(members), 2)
    assert not any(same_word(*pair, language) for pair in left_out)


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_groups_do_not_depend_on_the_hash_seed(hash_seed):
    words = TANGLED["pl"].split()
    program = f"from boardrules.words import *; print(ascii(group_words({words!a}, 'pl')))"
    printed = subprocess.check_output(
        [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": hash_seed}, text=True
    )
    assert printed.strip() == ascii(group_words(words, "pl"))


def test_each_answer_is_read_once_however_many_pairs_there_are():
    forget()
    group_words(answers("pl")[:400], "pl")
    assert _phrases._meanings.cache_info().misses == 400


def test_threads_that_start_cold_load_each_table_once_and_agree():
    jobs = [(answers(language)[:300], language) for language in ("pl", "en")] * 4
    expected = [group_words(*job) for job in jobs]
    assert all(expected)
    forget(tables=True)
    start = Barrier(len(jobs))

    def judge(job):
        start.wait()
        return group_words(*job)

    with ThreadPoolExecutor(len(jobs)) as threads:
        assert list(threads.map(judge, jobs)) == expected
    assert _lexicon._load.cache_info().misses == 2


def test_the_search_for_slips_visits_each_pair_of_places_once(monkeypatch):
    visits, slips = [], _typos._finger_slips
    monkeypatch.setattr(_typos, "_finger_slips", lambda *at: visits.append(at) or slips(*at))
    _typos._mendings("aeiou" * 5, "uoiea" * 5, "en", 60)
    assert 0 < len(visits) <= 26 * 26


@pytest.mark.parametrize("judge", [group_words, doubtful_pairs])
def test_comparisons_grow_in_step_with_answers_that_are_all_alike(judge, monkeypatch):
    compared, mended = [], _judge._mended
    monkeypatch.setattr(_judge, "_mended", lambda *pair: compared.append(pair) or mended(*pair))
    counts = []
    for size in (60, 240):
        compared.clear()
        assert judge(misspellings_of("elephant", size), "en")
        counts.append(len(compared))
    assert counts[1] < 6 * counts[0]  # Comparing every pair would make it 16 times.


def test_a_slip_finds_its_word_among_many_that_look_alike():
    words = [*answers("en"), "elephant", "elepant", *misspellings_of("elephant", 60)]
    assert any({"elephant", "elepant"} <= set(group) for group in group_words(words, "en"))
