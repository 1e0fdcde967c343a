"""The generated tables: that they say what the readable lists say, and how they ship."""

import gzip
import subprocess
import sys
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules.words import same_word
from boardrules.words._lexicon import Entry, Lexicon, SortedRows, Standing, lexicon
from tests.tools.words import lists
from tests.tools.words.speed import forget
from tests.tools.words.table import write_table
from tests.tools.words.vocabulary import Vocabulary, listed_origins

each_language = pytest.mark.parametrize("language", lists.LANGUAGES)


@each_language
def test_the_table_was_built_from_these_lists(language):
    table = gzip.decompress((lists.DATA / language / "table.gz").read_bytes())
    assert table.rpartition(b"\n")[2].decode() == lists.digest(language), "run `nox -s words`"


@each_language
def test_listed_diminutives_and_feminines_have_the_listed_origins_only(language):
    listed = listed_origins(language)
    origins = lexicon(language).origins
    stored = {word: {to: why for why, to in origins(word) if why != "variant"} for word in listed}
    assert stored == listed


@each_language
@pytest.mark.parametrize("name", ["forms", "diminutives", "feminines"])
def test_listed_pairs_are_joined(language, name):
    pairs = lists.pairs(language, name)
    assert pairs
    assert [pair for pair in pairs if not same_word(*pair, language)] == []


@each_language
def test_a_listed_look_alike_is_neither_a_form_of_its_double_nor_derived_from_it(language):
    table = lexicon(language)
    for word, other in lists.apart(language):
        lemmas = {entry.lemma for entry in table.entries(word) if entry.form == word}
        assert word in lemmas
        assert other not in lemmas.union(origin for _, origin in table.origins(word)), word


def test_everyday_words_are_read_as_themselves():
    for word in lists.words("pl", "everyday"):
        assert Entry(Standing.COMMON, word, word) in lexicon("pl").entries(word)


def test_the_data_leaves_the_wheel_under_4_mb():
    assert sum(path.stat().st_size for path in lists.DATA.glob("*/*")) <= 3_400_000


def test_both_tables_load_in_under_60_mb():
    forget(tables=True)
    tracemalloc.start()
    try:
        for language in lists.LANGUAGES:
            lexicon(language)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 1_000_000 < peak < 60_000_000


def test_a_table_is_loaded_on_first_use_with_no_other_package():
    program = """
import sys
sys.modules["morfeusz2"] = sys.modules["lemminflect"] = None
from boardrules.words import _lexicon, same_word
loaded = lambda: _lexicon._load.cache_info().currsize
print(loaded(), same_word("kot", "koty", "pl"), loaded())
"""
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"0", b"True", b"1"]


@pytest.mark.parametrize(
    ("file", "terms"),
    [
        ("pl/LICENSE", "Redistribution and use in source and binary forms"),
        ("pl/NOTICE", "ODC-BY"),
        ("en/NOTICE", "ODC-BY"),
        ("en/LICENSE", "The MIT License"),
        ("en/NOTICE", "Use of the SPECIALIST NLP Tools"),
    ],
)
def test_each_sources_licence_lies_beside_its_table(file, terms):
    assert terms in (lists.DATA / file).read_text(encoding="utf-8")


_WORDS = st.text("aąlłz", min_size=1, max_size=6)


@given(st.dictionaries(_WORDS, st.sets(_WORDS, max_size=4), min_size=1), _WORDS)
def test_a_written_table_holds_exactly_its_forms(forms, probe):
    words = Vocabulary()
    for lemma in forms:
        words.add(lemma, dict.fromkeys(forms[lemma], True))
    table = Lexicon(write_table(words, "digest"))
    for word in {probe, *forms}.union(*forms.values()):
        found = {entry.lemma for entry in table.entries(word) if entry.form == word}
        assert found == {lemma for lemma in forms if word in words.forms[lemma]}


@given(st.lists(st.tuples(st.text("ab", min_size=1, max_size=4), st.integers(0, 700)), min_size=1))
def test_rows_are_found_across_landmarks(sizes):
    rows = sorted([key.encode(), b"x" * size] for key, size in sizes)
    indexed = SortedRows(b"\n".join(b"\t".join(row) for row in rows))
    for key in {b"a", b"bb", b"c", *(key for key, _ in rows)}:
        started = any(row[0].startswith(key) for row in rows)
        assert indexed.find(key) == ([row for row in rows if row[0] == key] if started else None)
