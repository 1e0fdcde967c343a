"""An answer's spelling, as the rules page defines it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules.words import spelling


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        pytest.param("ŻÓŁW", "żółw", id="case is folded and diacritics stay"),
        pytest.param("Straße", "strasse", id="folding is more than lowering"),
        pytest.param("z\u0307o\u0301łw", "żółw", id="accents are composed"),
        pytest.param("ｋｏｔ ﬁ", "kot fi", id="compatibility forms are replaced"),
        pytest.param("\ufeffk\u200bo\xadt\u202e\ufe0f", "kot", id="invisibles are dropped"),
        pytest.param("z\u200b\u0307", "ż", id="an invisible does not block composing"),
        pytest.param(" hot \t\xa0 dog ", "hot dog", id="white space is collapsed"),
        pytest.param("„ 'Kot?!' ”…", "kot", id="quotes and punctuation are trimmed"),
        pytest.param("St. John's", "st. john's", id="inner punctuation stays"),
        pytest.param("(-5)", "(-5)", id="other symbols stay"),
    ],
)
def test_spelling(answer, expected):
    assert spelling(answer) == expected


@pytest.mark.parametrize("mark", ".,;:!?…\"'„”«»‘’")
def test_each_mark_is_trimmed_from_both_ends(mark):
    assert spelling(f"{mark}kot{mark}") == "kot"


def test_c_and_its_relatives_are_three_spellings():
    assert [spelling(name) for name in ("C", "C++", "C#")] == ["c", "c++", "c#"]


@pytest.mark.parametrize("blank", ["", "  ", "...", "\u200b", '"?"', "\u3164"])
def test_a_blank_has_an_empty_spelling(blank):
    assert spelling(blank) == ""


@given(st.text())
def test_a_spelling_is_its_own_spelling(answer):
    assert spelling(spelling(answer)) == spelling(answer)
