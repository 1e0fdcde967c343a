"""The terminal in Polish, with house rules, and with people who come and go."""

from pathlib import Path

import boardrules as br
from tests.cli.running import error_of, last_state, run

PAIR = "play rakieta --seat Ola --seat Jan --rule rounds=1"


def test_a_party_in_polish_with_a_newcomer_and_a_leaver():
    lines = ["1", "kot", "/dolacz Ewa", "gotowe", "/wyjdź Jan", "kotek", "gotowe", ""]
    out = run(f"{PAIR} --locale pl", *lines).out
    assert "Ewa dołącza do gry." in out
    assert "Jedno słowo: kot = kotek (zdrobnienie)" in out
    assert out.endswith("Koniec gry: wygrywają Ola i Ewa.\n")
    assert br.score(last_state("rakieta.json")) == (1, 0, 1)
    assert "Jan odchodzi od stołu." in run("replay rakieta.json").out


def test_a_near_miss_is_offered_to_the_table():
    out = run(PAIR, "1", "desert", "done", "dessert", "done", "yes", "").out
    assert 'are "desert" and "dessert" one word?' in out
    assert br.score(last_state("rakieta.json")) == (1, 1)


def test_a_polish_deck_gets_the_polish_judge():
    Path("talia.csv").write_text("Zwierzęta domowe,Rzeki\n", encoding="utf-8")
    run(f"{PAIR} --deck talia.csv", "1", "kot", "done", "kotek", "done", "")
    assert br.score(last_state("rakieta.json")) == (1, 1)


def test_errors_follow_the_locale():
    assert "Nie ma gry" in error_of("play szachy --locale pl")


def test_mappings_and_hints():
    rules = "--rule copies=planet-x:0,io:3 --rule steal_wilds --rule going_out_bonus=-5"
    out = run(f"play planetaire --seed 1 {rules}", "1", "hint").out
    played = br.observe(last_state("planetaire.json"), 0).rules
    assert (played.copies, played.steal_wilds) == ({"io": 3, "planet-x": 0}, True)
    assert br.say(br.bots.hint(br.observe(last_state("planetaire.json"), 0)))[:40] in out


def test_a_variant_in_a_file_is_played_and_resumed():
    Path("my_house.py").write_text(
        "import boardrules as br\n"
        "HOUSE = br.variant('planetaire', 'mine', forbid=lambda view, move: None)\n"
    )
    out = run("play my_house.py:HOUSE --seed 1", "1").out
    assert out.endswith("boardrules play my_house.py:HOUSE --resume mine.json\n")
    assert "not installed" in error_of("replay mine.json")
    assert run("play my_house.py:HOUSE --resume mine.json", "1").status == 0


def test_the_rules_command_explains_every_option():
    out = run("rules planetaire").out
    assert "steal_wilds: true or false. Default: false.\n    Whether a player may also" in out
