import json
import sys
from enum import Enum
from pathlib import Path

import pytest
from attrs import frozen

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.cli._options import rules_from
from boardrules.core.game import players_for
from tests.cli.running import error_of, run
from tests.patching import patched

PLANETAIRE, RAKIETA = br.get_game("planetaire"), br.get_game("rakieta")


def test_version():
    assert run("--version") == (0, f"boardrules {br.__version__}\n", "")


@pytest.mark.parametrize("args", ["", "--help", "play --help", "replay --help", "schema --help"])
def test_help(args):
    status, out, _ = run(args)
    assert (status, out[:17]) == (0, "Usage: boardrules")


def test_schema():
    assert json.loads(run("schema rakieta view").out) == br.json_schema("rakieta", "view")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("dance", "No such command"),
        ("--colour", "No such option"),
        ("schema rakieta", "KIND"),
        ("schema rakieta sheet", 'not "sheet"'),
        ("play", "Name a game"),
        ("play planetare", 'Did you mean "planetaire"?'),
        ("play planetaire --players two", "--players"),
        ("play planetaire --players 5", "from 1 to 4"),
        ("play planetaire --seed -1", "seed"),
        ("play planetaire --players 3 --rule teams=true", "Teams need 4"),
        ("play planetaire --rule team=true", 'Did you mean "teams"?'),
        ("play planetaire --rule teams=maybe", "true or false"),
        ("play planetaire --rule hand_size", "needs a value"),
        ("play planetaire --rule hand_size=1.5", "whole number"),
        ("play planetaire --rule hand_size=99", "from 5 to 15"),
        ("play planetaire --deck cards.csv", "planetaire does not use"),
        ("play planetaire --players 1 --seat A --seat B", "has 1 seat"),
        ("play planetaire --seat bot:clever", "bot:greedy, bot:search, bot:swift or bot:expert"),
        ("play planetaire --seat greedy", "bot:greedy"),
        ("play planetaire --seat=", "a person's name"),
        ("play planetaire --save a.json --no-save", "not both"),
        ("play planetaire --save nowhere/a.json", "Cannot save"),
        ("play rakieta --rule language=de", "en, pl or none"),
        ("play rakieta --rule deck=cards.csv", "use --deck"),
        ("play rakieta --deck cards.csv", "cards.csv"),
        ("play --resume a.json", "a.json"),
        ("play --resume a.json --seed 0", "leave out --seed"),
        ("replay .", '"."'),
        (["replay", "two\nlines\x1b[2J"], "two\\nlines\\x1b[2J"),
    ],
)
def test_an_error_is_one_line_and_writes_nothing(args, cause):
    assert cause in error_of(args)
    assert not [*Path().iterdir()]


@pytest.mark.parametrize("package", ["typer", "rich"])
def test_a_missing_extra_is_named(package, monkeypatch):
    monkeypatch.setitem(sys.modules, package, None)
    assert "boardrules[cli]" in error_of("--version")


def test_every_planetaire_rule_can_be_set():
    settings = "teams draw-from-discard=no MOON_DEBT=True hand_size=9 hand_size=7"
    settings += " planet_multiplier=0 max_turns=50 max_rounds=2"
    rules = rules_from(PLANETAIRE, settings.split())
    assert rules == planetaire.Rules(
        teams=True,
        draw_from_discard=False,
        moon_debt=True,
        hand_size=7,
        planet_multiplier=0,
        max_turns=50,
        max_rounds=2,
    )
    assert players_for(PLANETAIRE, None, rules) == 4
    assert players_for(PLANETAIRE, None, planetaire.Rules()) == 2


def test_every_rakieta_rule_can_be_set():
    Path("cards.csv").write_text("Pets,Rivers\n")
    rules = rules_from(RAKIETA, ["language=none", "rounds=1"], Path("cards.csv"))
    assert rules == rakieta.Rules(rounds=1, language=None, deck=[rakieta.Card(("Pets", "Rivers"))])


def test_another_games_rules_are_read_from_their_annotations():
    Board = Enum("Board", {"SMALL": "small", "LARGE": "large"})

    @frozen
    class Rules:
        board: Board = Board.SMALL
        limit: int | None = 3
        title: str = ""

    with patched(PLANETAIRE, rules_type=Rules):
        rules = rules_from(PLANETAIRE, ["board=Large", "limit=none", "title=a=b"])
    assert rules == Rules(Board.LARGE, None, "a=b")


@pytest.mark.parametrize("setting", ['avoid=Pets,"Rivers, long"', 'avoid=["Pets", "Rivers, long"]'])
def test_a_list_is_written_with_commas_or_as_json(setting):
    assert rules_from(RAKIETA, [setting]).avoid == ("Pets", "Rivers, long")


def test_a_list_or_a_mapping_that_is_given_again_grows_unless_it_is_empty():
    assert rules_from(RAKIETA, ["avoid=A", "avoid=", "avoid=B", "avoid=C"]).avoid == ("B", "C")
    copies = rules_from(PLANETAIRE, ['copies={"io": 3}', "copies.luna=1"]).copies
    assert copies == {"io": 3, "luna": 1}
