import pickle
import random
import subprocess
import sys

import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.testing import GameFault, _conformance, check_game, check_record
from boardrules.testing import _referee as referee
from tests.adapters.modes import NO_SAMPLES
from tests.patching import patched, unpatched
from tests.testing.planted import planted
from tests.testing.toys import HOUSE, NO_BLANKS, race

NEVER_DONE = br.variant(
    "rakieta", "never-done", forbid=lambda view, move: "No." if move == rakieta.Done() else None
)


def fault_of(faulty):
    with faulty as game, pytest.raises(GameFault) as found:
        check_game(game)
    return found.value


def unmet(counts):
    return {name for name, count in counts.items() if not count}


def test_planetaire_passes_with_every_ending_and_refusal_met():
    game, report = br.get_game("planetaire"), check_game("planetaire")
    met = report.coverage
    assert report.endings == ("grand_tour", "max_rounds", "resigned", "stock_exhausted")
    assert (tuple(met.refusals), unmet(met.refusals)) == (game.refusals, {"variant"})
    assert {"house"} <= unmet(met.moves) <= {"house", "pass"}
    assert set(report.unreached) <= {"Pass"}
    assert unmet(met.events) == {"house_move_played", "cards_moved"}
    assert sum(met.moves.values()) == report.moves
    assert met.events["game_ended"] == sum(met.endings.values())
    # Resigning is tried beside the games, and does not cut them short.
    assert 0 < met.moves["resign"] < report.moves / 100


def test_rakieta_passes_with_everything_met():
    report = check_game(br.get_game("rakieta"))
    assert (report.games, report.endings, report.unreached) == (24, ("last_round", "resigned"), ())
    assert unmet(report.coverage.refusals) == {"variant"}


def test_a_game_that_declares_nothing_has_what_was_met():
    report = check_game(race(dice=False, events=True), games=2)
    met = report.coverage
    assert (met.moves, met.events) == ({"add": report.moves}, {"moved": report.moves})
    assert met.endings == {"goal": 2}
    assert met.refusals["too_much"]


def test_house_moves_are_played_and_checked():
    report = check_game(HOUSE, 3, planetaire.Rules(max_rounds=1, max_turns=12), games=3)
    assert report.coverage.moves["house"] == report.coverage.events["house_move_played"] > 0


@pytest.mark.parametrize("game", [NO_BLANKS, NEVER_DONE], ids=lambda game: game.name)
def test_a_variant_may_leave_a_writer_nothing_listed(game):
    rules = rakieta.Rules(rounds=1, language=None, deck=NO_SAMPLES)
    met = check_game(game, 3, rules, games=1).coverage
    assert met.refusals["variant"]
    assert met.endings["last_round" if game is NO_BLANKS else "resigned"]


@pytest.mark.parametrize("samples", [(), ("kot",)])
def test_a_deck_with_few_samples_raises_no_alarm(samples):
    card = rakieta.Card([rakieta.Category(name, samples) for name in "AB"])
    rules = rakieta.Rules(rounds=1, language=None, deck=(card,))
    assert "last_round" in check_game("rakieta", players=2, rules=rules, games=8).endings


@pytest.mark.parametrize("events", [False, True])
@pytest.mark.parametrize("dice", [False, True])
def test_a_game_with_no_secrets_raises_no_alarm(dice, events):
    assert check_game(race(dice=dice, events=events)).endings == ("goal",)


def test_fixed_dice_in_a_resample_are_found():
    game = race(dice=True, events=False)
    true = unpatched(game)
    fixed = patched(game, resample=lambda view, seed: true.resample(view, seed=0))
    assert fault_of(fixed).check == "resample"


def test_a_game_with_no_encoder_must_still_end(monkeypatch):
    monkeypatch.setattr(referee, "LONGEST_ROUND", 200)
    monkeypatch.setattr(_conformance, "_SHRINKING_EFFORT", 0)
    game = race(dice=False, events=False)
    true = unpatched(game)
    passing = patched(game, apply=lambda state, move, seat: true.apply(state, move) and state)
    assert fault_of(passing).check == "endless"


def test_a_game_that_cannot_start_is_a_fault_with_no_record():
    fault = fault_of(patched(race(dice=False, events=False), new_game=lambda *_: 1 / 0))
    assert (fault.check, fault.record) == ("crash", None)
    assert isinstance(fault.__cause__, ZeroDivisionError)


def test_rules_decide_the_players():
    seen = set()
    game = unpatched(br.get_game("planetaire"))

    def observe(state, seat):
        seen.add(len(game.score(state)))
        return game.observe(state, seat)

    rules = planetaire.Rules(teams=True, max_rounds=1, max_turns=2)
    with patched(br.get_game("planetaire"), observe=observe):
        check_game("planetaire", rules=rules, games=4)
    assert seen == {4}


def test_a_fault_shrinks_to_the_fewest_moves_and_players():
    fault = fault_of(planted("rakieta refuses a listed move"))
    assert [str(move).split()[0] for _, move in fault.record.moves] == ["choose", "done", "done"]


def test_the_printed_record_replays_the_fault():
    fault = fault_of(planted("planetaire loses a card"))
    record = br.from_json(str(fault).splitlines()[-1], br.Record)
    assert record == fault.record == pickle.loads(pickle.dumps(fault)).record
    (_, draw), (_, discard) = record.moves
    with planted("planetaire loses a card") as game:
        broken = game.apply(game.apply(record.start, draw), discard)
    with pytest.raises(br.DataError, match="is in the game"):
        game.check_state(broken)
    check_record(record)  # the fault is mended


def test_a_record_survives_a_fault_that_changes_states():
    fault = fault_of(planted("planetaire mutates its input"))
    assert br.observe(fault.record.start, None).turn == 0
    assert len(list(br.replay(fault.record))) == len(fault.record.moves) + 1


def test_a_seed_fixes_the_run_and_the_global_generator_is_left_alone():
    game = race(dice=True, events=True)
    before = random.getstate()
    first, same, other = (check_game(game, seed=seed) for seed in (1, 1, 2))
    assert first == same != other
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"game": "chess"}, "no game"),
        ({"players": 9}, "players must be"),
        ({"players": 2, "rules": planetaire.Rules(teams=True)}, "Teams need"),
        ({"rules": rakieta.Rules()}, "rules must be"),
        ({"seed": -1}, "seed"),
        ({"games": 0}, "games must be"),
        ({"seconds": float("nan")}, "seconds must be"),
    ],
)
def test_bad_arguments_are_no_fault_of_the_game(options, cause):
    with pytest.raises(br.SetupError, match=cause):
        check_game(**{"game": "planetaire", **options})


def test_a_plain_script_leaves_no_files_and_works_without_asserts(tmp_path):
    script = """if True:
        import random
        import boardrules as br
        from boardrules.testing import check_game
        check_game("rakieta", games=1)
        check_game(br.variant("rakieta", "dice", forbid=lambda *_: random.random() and None))
    """
    run = subprocess.run(
        [sys.executable, "-Oc", script], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert "dice fails the purity check" in run.stderr
    assert list(tmp_path.iterdir()) == []
