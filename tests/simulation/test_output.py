"""The CSV file and the command."""

import csv
import json

import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.cli import main
from boardrules.simulation import compare, simulate, sweep, tournament
from tests.simulation.houses import SHORT
from tests.simulation.lottery import GAME, high

DECK = "category 1,category 2,samples 1,samples 2\nPets,Rivers,cat,Nile\n"


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, name="simulate"):
        status = main([name, *line.split(), "--workers", "1"])
        return status, *capsys.readouterr()

    return run


def test_a_line_holds_its_row(tmp_path):
    rows, path = [], tmp_path / "rows.csv"
    simulate("planetaire", ["greedy", "random"], games=2, workers=1, csv=path, on_game=rows.append)
    row = rows[1]
    assert read(path)[1] == {
        "deal": "0",
        "seed": str(row.seed),
        "rotation": "1",
        "variant": "0",
        "moves": str(row.moves),
        "rounds": str(row.rounds),
        "capped_rounds": str(row.capped_rounds),
        "capped": "0",
        "reason": "grand_tour",
        **{"bot_0": "random", "score_0": str(row.scores[0]), "won_0": "0"},
        **{"bot_1": "greedy", "score_1": str(row.scores[1]), "won_1": "1"},
    }


def test_a_line_ends_with_the_variant_and_the_options(tmp_path):
    path, rules = tmp_path / "rows.csv", rakieta.Rules(rounds=2, language="pl")
    compare("rakieta", ["random"] * 2, baseline=rules, variant=SHORT, games=1, workers=1, csv=path)
    assert [list(line.items())[-3:] for line in read(path)] == [
        [("game", "rakieta"), ("rule_rounds", "2"), ("language", "pl")],
        [("game", "short"), ("rule_rounds", "5"), ("language", "en")],
    ]


def test_a_deck_is_named_in_a_cell_and_not_written_out(tmp_path):
    path, decks = tmp_path / "rows.csv", [None, *map(rakieta.builtin_deck, ("pl", "en"))]
    found = sweep("rakieta", ["random"] * 2, grid={"deck": decks}, games=1, workers=1, csv=path)
    none, polish, english = (line["deck"] for line in read(path))
    assert (none, polish[:10], english[:10]) == ("", "55 items #", "55 items #")
    assert [row["deck"] for row in found.rows()] == [None, polish, english]
    assert polish != english


@pytest.mark.parametrize("seed", [0, 1, 2**53 + 1, 2**256 - 1])
def test_a_spreadsheet_shows_every_digit_of_a_seed(tmp_path, seed):
    simulate(GAME, [high], games=3, seed=seed, workers=1, csv=tmp_path / "rows.csv")
    assert [len(row["seed"]) <= 11 for row in read(tmp_path / "rows.csv")] == [True] * 3


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@A1", "'@A1"),
        (" =1", "' =1"),
        ("\t=1", r"\t=1"),
        ("a\r\n=1", r"a\r\n=1"),
        ("a;=1", "a;'=1"),
        ('żółw, "v-2"', 'żółw, "v-2"'),
    ],
)
def test_a_name_is_never_a_formula(tmp_path, name, cell):
    simulate(GAME, [(name, high)], games=1, csv=tmp_path / "rows.csv")
    assert read(tmp_path / "rows.csv")[0]["bot_0"] == cell


def test_the_command_prints_the_librarys_report(command):
    report = simulate("rakieta", ["greedy", "random", "greedy"], games=6, seed=4, workers=1)
    line = "rakieta --bots greedy,random --players 3 --games 6 --seed 4"
    assert command(line) == (0, f"{report}\n", "")


def test_json_is_alone_on_stdout_and_the_bar_is_on_stderr(command, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    status, out, err = command("rakieta --games 3 --rule rounds=2 --versus language=pl --json")
    baseline, variant = rakieta.Rules(rounds=2), rakieta.Rules(rounds=2, language="pl")
    both = compare(
        "rakieta", ["greedy"] * 2, baseline=baseline, variant=variant, games=3, workers=1
    )
    assert (status, json.loads(out)) == (0, json.loads(both.to_json()))
    assert "1/6" in err


def test_the_sweep_command(command):
    grid = {"rounds": [1, 2], "language": ["pl"]}
    found = sweep("rakieta", ["greedy"] * 2, grid=grid, games=2, workers=1)
    line = "rakieta --grid rounds=1,2 --grid language=pl --games 2"
    assert command(line, "sweep") == (0, f"{found}\n", "")
    assert json.loads(command(f"{line} --json", "sweep")[1]) == json.loads(found.to_json())


def test_the_tournament_command(command, tmp_path):
    found = tournament("rakieta", ["random", "greedy"], players=4, games=4, workers=1)
    line = "rakieta --players 4 --games 4 --csv rows.csv"
    assert command(line, "tournament") == (0, f"{found}\n", "")
    assert len(read(tmp_path / "rows.csv")) == 4


def test_the_command_compares_with_a_variant(command):
    both = compare("rakieta", ["greedy"] * 2, variant=SHORT, games=2, workers=1)
    line = "rakieta --games 2 --versus-game tests.simulation.houses:SHORT"
    assert command(line) == (0, f"{both}\n", "")
    assert "Variant: short, with the defaults" in str(both)


def test_two_bots_in_teams_become_two_pairs(command):
    _, out, _ = command(
        "planetaire --bots greedy,random --rule teams --rule max_rounds=1 --games 1 --json"
    )
    assert json.loads(out)["lineup"] == ["greedy", "random"] * 2


def test_the_command_replays_a_row(command, tmp_path):
    command("rakieta --bots greedy,random --games 4 --csv rows.csv")
    row = read(tmp_path / "rows.csv")[3]
    _, out, _ = command(f"rakieta --bots greedy,random --replay {row['seed']} --rotation 1")
    *_, end = br.replay(br.from_json(out, br.Record))
    assert br.score(end) == (int(row["score_0"]), int(row["score_1"]))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("planetaire --bots clever", "no bot"),
        ("planetaire --bots random,random,random --players 2", "3 bots for 2 seats"),
        ("planetaire --games 0", "games must be"),
        ("planetaire --versus hands=3", "no rule"),
        ("planetaire --csv missing/rows.csv", "Cannot write"),
        ("planetaire --rotation 1", "--replay"),
        ("planetaire --replay 1 --versus moon_debt", "--rule"),
        ("rakieta --rule rounds=1 --deck deck.csv --csv deck.csv", "not the CSV of an earlier run"),
    ],
)
def test_an_error_is_one_line(command, tmp_path, line, words):
    (tmp_path / "deck.csv").write_text(DECK)
    status, out, err = command(line)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert words in err


@pytest.mark.parametrize("held", [b'{"format": 2}', b"deal,seed\n1,2\n", b"\xff\xfe\0"])
@pytest.mark.parametrize("line", ["simulate", "sweep --grid rounds=1", "tournament"])
def test_only_an_earlier_runs_file_is_replaced(command, tmp_path, line, held):
    name, _, options = line.partition(" ")
    (tmp_path / "mine.csv").write_bytes(held)
    status, _, err = command(f"rakieta --games 1 --csv mine.csv {options}", name)
    assert (status, (tmp_path / "mine.csv").read_bytes()) == (1, held)
    assert "not the CSV of an earlier run" in err


def test_an_empty_file_and_then_an_earlier_runs_are_replaced(tmp_path):
    path = tmp_path / "rows.csv"
    path.touch()
    for games in (3, 2):
        simulate(GAME, [high], games=games, workers=1, csv=path)
        assert len(read(path)) == games


def test_the_sweep_command_varies_a_card_and_the_players(command, tmp_path):
    grid = {"copies.planet-x": [0, 2], "players": [2, 3], "teams": [False, True]}
    rules = planetaire.Rules(max_rounds=1, max_turns=4, copies={"io": 1})
    found = sweep("planetaire", ["greedy"], grid=grid, rules=rules, games=2, workers=1)
    line = (
        "planetaire --grid copies.planet-x=0,2 --grid players=2,3 --grid teams=no,yes --games 2 "
        "--rule max_rounds=1 --rule max_turns=4 --rule copies.io=1 --csv rows.csv"
    )
    assert command(line, "sweep") == (0, f"{found}\n", "")
    assert 'max_rounds=1 and copies={"io": 1}' in str(found)
    lines = read(tmp_path / "rows.csv")
    assert [each["bot_2"] for each in lines] == [""] * 4 + ["greedy"] * 4
    assert {each["max_turns"] for each in lines} == {"4"}
