"""The judge's floor on pairs that it was never tuned on, and the tool that measures it."""

from pathlib import Path

import pytest

from boardrules.words import same_word
from tests.tools.words import measure, rounds

HELD_OUT = Path(__file__).with_name("heldout")


@pytest.mark.parametrize(
    ("name", "least_precision", "least_recall"),
    [("pl", 0.98, 0.99), ("en", 0.98, 0.99), ("hard-pl", 0.96, 0.95), ("hard-en", 0.96, 0.92)],
)
def test_the_held_out_pairs_meet_their_floors(name, least_precision, least_recall):
    path = HELD_OUT / f"{name}.tsv"
    pairs, language = measure.read_pairs(path), measure.language_of(path)
    joined = [pair.same for pair in pairs if same_word(pair.a, pair.b, language)]
    # Totals only, so that a failure shows no pair to tune on.
    precision, recall = sum(joined) / len(joined), sum(joined) / sum(pair.same for pair in pairs)
    assert precision >= least_precision
    assert recall >= least_recall


def test_measuring_counts_both_kinds_of_error(tmp_path, capsys):
    rows = ["a b label", "cat cats same", "car auto same", "up down same", "dog dogs different"]
    file = tmp_path / "en.tsv"
    file.write_text("\n".join(rows).replace(" ", "\t"), encoding="utf-8")
    measure.main([str(file), "--errors"])
    printed = capsys.readouterr().out
    assert "precision 50.0% (1/2; 9.5% to 90.5%)" in printed
    assert "recall 33.3% (1/3; 6.1% to 79.2%)" in printed
    assert "wrong: dog, dogs (different)" in printed


@pytest.mark.parametrize(
    ("answers", "shares"),
    [
        ("cat*3=cats|dog|pig|hen", ["0.0%", "0.0%", "0.0%"]),
        ("cat|cats|dog|pig", ["100.0%", "100.0%", "100.0%"]),
        ("car=auto|bus=coach|ship=boat|jet=plane", ["0.0%", "100.0%", "100.0%"]),
        ("car~auto|bus~coach|ship~boat|jet~plane", ["0.0%", "0.0%", "100.0%"]),
    ],
)
def test_overruled_rounds_are_counted_by_their_fault(answers, shares, tmp_path, capsys):
    file = tmp_path / "answers.txt"
    file.write_text(answers, encoding="utf-8")
    rounds.main([str(file), "en"])
    assert [word for word in capsys.readouterr().out.split() if "%" in word] == shares
