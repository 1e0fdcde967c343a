import re
from pathlib import Path

import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from tests.cli.running import last_state, moves_in, run, saved

TWO_WRITERS = "play rakieta --seat Ola --seat Jan --rule rounds=1"


def verdict_after(*lines, ola=("cat", "car", "hot dog"), jan=("cats", "auto", "a, b")):
    out = run(TWO_WRITERS, "1", *ola, "done", *jan, "done", *lines).out
    return saved("rakieta.json").moves[-1][1], out


@pytest.mark.parametrize(
    ("options", "players"),
    [
        ("planetaire --players 1 --rule max_rounds=2", 1),
        ("planetaire --rule max_rounds=2 --rule max_turns=6", 2),
        ("planetaire --seat A --seat bot:random --seat B --rule teams --rule max_rounds=1", 4),
        ("rakieta --seat bot:greedy --seat A --seat B --rule language=pl --rule rounds=3", 3),
        ("rakieta --seat bot:random --players 12 --rule rounds=1", 12),
    ],
)
def test_a_whole_game_by_menu_numbers(options, players):
    status, out, err = run(f"play {options} --seed 1 --save game.json", *["1"] * 2000)
    end = last_state("game.json")
    assert (status, err) == (0, "")
    assert br.is_over(end)
    assert len(br.score(end)) == players
    assert out.splitlines()[-1].startswith("Game over: ")


def test_numbers_text_and_enter_all_play():
    run("play planetaire --seed 1 --seat A --seat B", "", "2", "DISCARD  Venus")
    assert moves_in("planetaire.json") == [
        (0, "draw"),
        (0, "lay swift-tuttle"),
        (0, "discard venus"),
    ]


def test_the_menu_numbers_every_legal_move():
    out = run("play planetaire --seed 1", "draw").out
    menu = re.findall(r"(\d+)\. ([A-Z].*?)(?= +\d+\. |$)", out.split("Your hand")[-1], re.MULTILINE)
    listed = enumerate(br.legal_moves(last_state("planetaire.json")), 1)
    assert dict(menu) == {str(number): br.say(move) for number, move in listed}


def test_a_refusal_is_explained_and_asked_again():
    lines = ["discard venus", "drat", "0", "9" * 5000, "?", "draw", "lay mars", "quit", "1"]
    status, out, _ = run("play planetaire --seed 1", *lines)
    refusal = br.why_illegal(planetaire.new_game(2, seed=1), planetaire.parse_move(lines[0]))
    assert str(refusal) in out
    assert '"drat" is no move that you can play now.' in out
    assert out.count("not on the menu") == 2
    assert "Type a number" in out
    assert (status, moves_in("planetaire.json")) == (0, [(0, "draw")])


def resumed(state, *lines, options=""):
    Path("game.json").write_text(br.to_json(br.Record(state)))
    out = run(f"play --resume game.json {options}", *lines).out
    return [move for seat, move in moves_in("game.json") if seat == 0], out


def test_loose_words_play_and_several_meanings_are_asked_about():
    state = planetaire.position(["earth ceres halley", "io"], phase="play")
    moves, out = resumed(state, "halley", "3", "", "3", "draw", "ceres", "1")
    assert moves == ["discard earth", "draw", "lay ceres"]
    assert "moves.\n\n  1. Lay Halley\n  2. Discard Halley\nPlayer> 3\nThat number" in out
    assert resumed(state, "nie odrzucaj ziemi", "odrzuć ziemię")[0] == ["discard earth"]


@pytest.mark.parametrize(
    ("hand", "line", "reason"),
    [
        ("mars phobos phobos", "lay mars", "this suite has 1: add Deimos or a moon wild."),
        ("mars wild-dactyl io", "lay mars", "Mars needs 2 moons and this suite has 1"),
        ("phobos io", "lay mars", "You cannot play Mars: it is not in your hand."),
        ("planet-x io", "lay mercury", "You cannot play Mercury: it is not in your hand."),
        ("mars phobos", "lay phobos", "Only an asteroid"),
    ],
)
def test_laying_a_planet_is_refused_as_its_suite_would_be(hand, line, reason):
    moves, out = resumed(planetaire.position([hand, "titan"], phase="play"), line)
    assert moves == []
    assert reason in out


@pytest.mark.parametrize("locale", br.locales())
@pytest.mark.parametrize(
    ("game", "lines"), [(planetaire, []), (rakieta, []), (rakieta, ["1"]), (rakieta, ["1", "done"])]
)
def test_help_is_the_rules_of_this_game(game, lines, locale):
    state = game.new_game(2, seed=0)
    out = resumed(state, *lines, "?", options=f"--locale {locale}")[1]
    assert "".join(br.rules_text(br.observe(state, 0), locale=locale).split()) in "".join(
        out.split()
    )


@pytest.mark.parametrize("line", ["resign", "/resign", "I resign, sorry", "rezygnuję"])
@pytest.mark.parametrize("game", [planetaire, rakieta])
def test_resigning(game, line):
    moves, out = resumed(game.new_game(2, seed=0), line)
    assert moves == ["resign"]
    assert out.endswith("Game over: Greedy wins.\n")


@pytest.mark.parametrize("game", ["planetaire --rule max_rounds=2", "rakieta --rule rounds=2"])
def test_the_rest_play_on_after_a_resignation(game):
    seats = "--seat Ola --seat Jan --players 4 --seed 1 --save game.json"
    out = run(f"play {game} {seats}", "/resign Jan", "/resign Jan", "1", "resign").out
    assert br.observe(last_state("game.json"), None).resigned == (0, 1)
    assert "resigned" in out.rpartition("Ola resigns")[2]
    assert out.splitlines()[-1].startswith("Game over: Greedy")
    assert run("replay game.json").status == 0


def test_the_default_seed_is_secret():
    run("play planetaire")
    run("play planetaire")
    assert saved("planetaire.json").start != saved("planetaire-2.json").start


def test_a_bots_draws_are_not_named():
    out = run("play planetaire --seed 1 --seat bot:random --seat Ola").out
    assert "Random draws 1 card." in out


def test_a_person_sees_the_score_sheet_when_a_bot_deals():
    args = "play planetaire --seed 1 --seat bot:greedy --seat Ola --rule max_turns=1"
    out = run(args).out
    assert out.index("Set, in hand") < out.index("Greedy deals round 2.")


def test_a_sheet_is_written_field_by_field():
    fields = ["x" * 101, "cat", "", "write 9 no", "write a book", "7"]
    out = run("play rakieta", "1", *fields, "write 2 done", "cow", "").out
    writes = ["write 1 cat", "write 3 write a book", "write rocket 7", "write 2 done"]
    own = [move for seat, move in moves_in("rakieta.json") if seat == 0]
    assert own == ["choose 1", *writes, "done"]
    assert "at most 100 characters" in out
    assert "The fields are 1, 2, 3 and rocket" in out


def test_people_are_not_shown_samples():
    Path("cards.csv").write_text("category 1,category 2,samples 1,samples 2\nPets,Rivers,zzz,zzz\n")
    lines = ["?", "1", "?", "write", "", "", "", "?", "2", "", "done", "?", "join zz", ""]
    out = run(f"{TWO_WRITERS} --deck cards.csv", *lines).out
    assert "Game over" in out
    assert "zzz" not in out


def test_the_judge_gives_its_reasons():
    verdict, out = verdict_after("")
    assert "One word: cat = cats (another form of the word)" in out
    assert verdict == rakieta.Confront([["cat", "cats"]])


@pytest.mark.parametrize(
    ("lines", "same", "struck"),
    [
        (["join car auto"], [["cat", "cats"], ["auto", "car"]], []),
        (["part cats", "JOIN Hot Dog, car"], [["car", "hot dog"]], []),
        (["part cat", 'join "a, b", car', "strike a, b"], [["a, b", "car"]], ["a, b"]),
        (["strike cat, auto", "unstrike cats"], [["cat", "cats"]], ["auto"]),
        (["part cat", "strike car", "reset"], [["cat", "cats"]], []),
        (['confront {"strike": ["car"]}'], [], ["car"]),
    ],
)
def test_the_table_overrules_the_judge(lines, same, struck):
    assert verdict_after(*lines, "")[0] == rakieta.Confront(same, struck)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("join car, autto", 'No sheet has the answer "autto". Did you mean "auto"?'),
        ("join car", "two or more"),
        ("strike", "needs an answer"),
        ("part car", "changes nothing"),
        ("stirke car", 'Did you mean "strike"?'),
        ('confront {"strike": ["bus"]}', 'No sheet has the answer "bus"'),
    ],
)
def test_a_bad_amendment_is_explained(line, cause):
    verdict, out = verdict_after(line, "")
    assert cause in " ".join(out.split())
    assert verdict == rakieta.Confront([["cat", "cats"]])


def test_people_overrule_the_judge_when_a_bot_leads():
    run(
        "play rakieta --seat bot:greedy --seat Ola --rule rounds=1", "zzz", "done", "strike zzz", ""
    )
    seat, verdict = saved("rakieta.json").moves[-1]
    assert (seat, verdict.struck) == (0, ("zzz",))


@pytest.mark.parametrize("colour", ["", "1"])
def test_names_and_answers_are_never_markup_or_escapes(colour, monkeypatch):
    if colour:
        monkeypatch.setenv("FORCE_COLOR", colour)
    args = ["play", "rakieta", "--seat", "[/]\x1b]0;x\x07", "--rule", "rounds=1"]
    out = run(args, "1", "[red]:cat:", "\x1b[9m\x9b", "done", "strike [/b]", "").out
    for shown in (out, run("replay rakieta.json --moves").out):
        assert "[/]\\x1b]0;x\\x07" in shown
        assert '"[red]:cat:"' in shown
        assert not re.search("[\x07\x9b]|\x1b(?!\\[(0|1|1;31)m)", shown)
        assert ("\x1b[1m" in shown) == bool(colour)
