"""Which answers have one spelling, and so are always the same word."""

from boardrules.rakieta import score_round, spelling


def match(one, other):
    return score_round([[one, "", "", ""], [other, "", "", ""]]).points == (1, 1)


def test_case_is_folded():
    assert match("ŻÓŁW", "żółw")
    assert match("Straße", "STRASSE")


def test_unicode_variants_are_one_by_nfkc():
    assert match("z\u0307aba", "żaba")
    assert match("ｋｏｔ", "kot")
    assert match("ﬁlm", "film")


def test_invisible_characters_are_dropped():
    for invisible in "\xad\u200b\u200d\u200e\u2060\ufe0f\ufeff":
        assert match(f"k{invisible}ot", "kot")


def test_white_space_is_collapsed_but_not_dropped():
    assert match("hot \t\xa0dog", "hot dog")
    assert not match("hot dog", "hotdog")


def test_quotes_apostrophes_and_sentence_punctuation_are_trimmed_from_both_ends():
    for mark in ".,;:!?…\"'„”“‘’«»":
        assert match(f"{mark}kot{mark}", "kot")
    assert match('" kot! " ?', "kot")
    assert not match("don't", "dont")


def test_diacritics_and_other_symbols_stay():
    assert not match("łaska", "laska")
    assert [spelling(text) for text in ("C", "C++", "C#", "(c)")] == ["c", "c++", "c#", "(c)"]


def test_an_answer_whose_spelling_is_empty_is_blank():
    for blank in ("", "?", "…", "\u200b", '" "'):
        assert not match(blank, blank)
