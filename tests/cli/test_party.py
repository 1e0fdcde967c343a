"""The terminal in Polish, with house rules, and with people who come and go."""

from pathlib import Path

import boardrules as br
from boardrules import planetaire, rakieta
from tests.cli.running import error_of, last_state, moves_in, run, saved
from tests.wording.scenes import HOUSE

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


def test_the_decks_language_wins_over_the_tables():
    Path("talia.csv").write_text("Kwiaty,Owoce\n", encoding="utf-8")
    Path("cards.csv").write_text("Flowers,Fruit\n")
    run(f"{PAIR} --deck talia.csv --save pl.json")
    run(f"{PAIR} --deck cards.csv --locale pl --save en.json")
    for language in ("pl", "en"):
        assert br.observe(last_state(f"{language}.json"), 0).rules.language == language


def test_bots_are_not_seated_on_a_deck_with_no_samples():
    Path("cards.csv").write_text("Pets,Rivers\n")
    assert "sample" in error_of("play rakieta --deck cards.csv --rule rounds=1")
    assert not Path("rakieta.json").exists()
    assert "sample" in run(f"{PAIR} --deck cards.csv", "/join bot:random").out
    assert "sample" in error_of("play --resume rakieta.json --seat Ola")
    assert moves_in("rakieta.json") == []


def forbid_blanks_and_cats(view, move):
    if move == rakieta.Done() and not all(view.sheet):
        return "Fill the sheet."
    return "No cats." if isinstance(move, rakieta.Write) and move.text == "cat" else None


STRICT = br.variant("rakieta", "strict", forbid=forbid_blanks_and_cats)


def test_a_hook_sees_the_sheet_as_it_is_and_a_refusal_asks_again():
    game = f"{__name__}:STRICT"
    lines = ["1", "cat", "dog", "", "cow", "hen", "", "pig", ""]
    status, out, _ = run(f"play {game} --seat Ola --seat Jan", *lines)
    assert (status, out.count("No cats."), out.count("Fill the sheet.")) == (0, 1, 1)
    view = br.observe(last_state("strict.json", STRICT), 0)
    assert (view.sheet, view.to_move) == (("dog", "pig", "cow", "hen"), (1,))


def test_a_bot_that_cannot_satisfy_a_hook_leaves():
    Path("cards.csv").write_text(
        "category 1,category 2,samples 1,samples 2\nPets,Rivers,dog,Nile\n"
    )
    lines = ["1", "dog", "pig", "cow", "hen", "", ""]
    out = run(f"play {__name__}:STRICT --deck cards.csv --rule rounds=1", *lines).out
    assert "Greedy leaves" in out
    assert "Game over" in out


def test_house_moves_are_offered_typed_saved_and_resumed():
    state = planetaire.position(
        ["venus io", "mars"], discards="ceres titan", phase="play", game=HOUSE
    )
    Path("game.json").write_text(br.to_json(br.Record(state)))
    command = "play tests.wording.scenes:HOUSE --resume game.json"
    out = run(f"{command} --seat Ola --seat Jan", "?", "give Venus away").out
    assert 'House move "give": Venus' in out
    assert "You may take the whole pile" in out
    run(command, "take the pile")
    moves = [str(move) for _, move in saved("game.json", HOUSE).moves]
    assert moves == ["house give venus", "house take-pile"]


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
