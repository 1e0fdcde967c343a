"""A play-test's figures against those counted from replays, and the problems that it reports."""

import gc
import json
import subprocess
import sys
import tracemalloc
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, pairwise

import attrs
import pytest

import boardrules as br
from boardrules import bots, planetaire, rakieta
from boardrules.cli import main
from boardrules.planetaire import Rules, Spot, Transfer
from boardrules.simulation import play_game, playtest, simulate
from boardrules.simulation._playtest import plan_for
from tests.simulation import lottery
from tests.simulation.houses import NO_SAMPLES

NO_PLUTO = {"pluto": 0, "planet-x": 0}
NO_INNER = dict.fromkeys(["mercury", "venus", "earth", "mars", "planet-x"], 0)


def run(game="planetaire", players=2, **options):
    return playtest(game, players, **{"workers": 1} | options)


def problems(found):
    return [(problem.code, problem.subject) for problem in found.problems]


def counted_from_replays(players, rules, games):
    """The figures as the manual defines them, from the events of each game's record."""
    rows, total = [], Counter()
    lineup = ["swift"] * players
    simulate("planetaire", lineup, rules=rules, games=games, workers=1, on_game=rows.append)
    tags = {cls: tag for tag, cls in planetaire.State.game.move_tags.items()}
    sides = [{seat % 2, seat % 2 + 2} if rules.teams else {seat} for seat in range(players)]
    for row in rows:
        record = play_game("planetaire", lineup, seed=row.seed, rules=rules)
        state = record.start
        deals = [[br.observe(state, seat).hand for seat in range(players)]]
        for seat, move in record.moves:
            listed = len(br.legal_moves(state, seat))
            total.update({"moves": 1, "listed": listed, "choices": listed > 1, tags[type(move)]: 1})
            state, events = br.step(state, move, seat)
            deals += [event.hands for event in events if isinstance(event, planetaire.Dealt)]
            for transfer in (each for event in events for each in event.transfers):
                is_laid = transfer.target.area in ("inner", "outer", "asteroids", "comets")
                total["laid", transfer.card and transfer.card.id] += is_laid
        sheet, winners = br.scoresheet(state), set(br.winners(state))
        for hands, out in zip(deals, [*(each.went_out for each in sheet), None], strict=False):
            total.update(hands=players, out=out is not None)
            total.update(("dealt", card.id) for hand in hands for card in set(hand))
            total.update(("out", card.id) for card in set(() if out is None else hands[out]))
        by_seat = zip(*(each.points for each in sheet), strict=True)
        scores = zip(*map(accumulate, by_seat), strict=True)
        ahead = [{seat for seat in range(players) if now[seat] == max(now)} for now in scores]
        sole = [seats for seats in ahead if seats in sides]
        total.update(
            rounds=len(sheet),
            capped=sum(each.capped for each in sheet),
            lead_changes=sum(a != b for a, b in pairwise(sole)),
            comebacks=len(sheet) > 1
            and bool(winners)
            and not winners & ahead[(len(sheet) - 1) // 2],
            ties=bool(winners) and winners not in sides,
            first_seat_advantage=(0 in winners) - len(winners) / players,
        )
    return total


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (1, Rules()),
        (2, Rules(planets_to_win=6)),
        (3, Rules(planets_to_win=5, steal_wilds=True, max_turns=20, copies={"wild-dactyl": 6})),
        (4, Rules(planets_to_win=7, teams=True)),
        (3, Rules(max_rounds=2, max_turns=1, planet_multiplier=0, hand_size=5)),
    ],
)
def test_the_kernels_figures_are_those_of_the_replays(players, rules):
    games = 5
    found, total = (
        run(players=players, rules=rules, games=games),
        counted_from_replays(players, rules, games),
    )
    a_game = ["moves", "rounds", "lead_changes", "comebacks", "ties", "first_seat_advantage"]
    expected = {name: total[name] / games for name in a_game} | {
        "branching": total["listed"] / total["moves"],
        "decisions": total["choices"] / total["moves"],
        "capped_rounds": total["capped"] / total["rounds"],
    }
    assert {name: found.metrics[name].mean for name in expected} == pytest.approx(expected)
    assert {name: n.mean for name, n in found.moves.items()} == {
        name: total[name] / games for name in found.moves
    }
    assert sum(n.mean for n in found.moves.values()) == pytest.approx(expected["moves"])
    for name, card in found.cards.items():
        assert card.laid.mean == total["laid", name] / games
        if dealt := total["dealt", name]:
            edge = total["out", name] / dealt - total["out"] / total["hands"]
            assert card.edge.mean == pytest.approx(edge)

    # A function is never played on the kernel. Its careless copies have other luck.
    plain = run(
        players=players, rules=rules, games=games, bot=("swift", bots.get("planetaire", "swift"))
    )
    assert attrs.evolve(plain, metrics=plain.metrics | {"skill": found.metrics["skill"]}) == found


def test_the_kernels_careless_bot_errs_as_often_as_the_ordinary_one():
    def takes_back(bot, games):
        """`swift` never takes back its own discard in solitaire, so every such move is an error."""
        plan = plan_for(planetaire.State.game, 1, Rules(max_rounds=1), bot, games, 0)
        moves = Counter()
        for row in attrs.evolve(plan, arms=plan.arms[1:]).play(range(games)):
            moves.update(row.counts.moves)
        return moves["draw_discard"] / (moves["draw"] + moves["draw_discard"])

    ordinary = takes_back(("swift", bots.get("planetaire", "swift")), 150)
    assert takes_back("swift", 2000) == pytest.approx(ordinary, abs=0.012)
    assert ordinary == pytest.approx(0.04, abs=0.012)  # half of one in ten, when it is allowed


def test_skill_is_the_careful_bots_share_less_a_fair_one():
    # A careless bot picks 0 once in twenty games, and then loses or wins by the deal's ticket.
    def skill(highest_wins):
        rules = lottery.Rules(highest_wins=highest_wins)
        return run(lottery.GAME, rules=rules, bot=lottery.high, games=2000).metrics["skill"].mean

    assert [skill(100), skill(0)] == pytest.approx([0.025, -0.025], abs=0.008)


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_standard_game_has_no_problems_and_rewards_skill(players):
    found = run(players=players, games=300)
    assert (found.problems, found.games, found.bot) == ((), 300, "swift")
    assert found.metrics["skill"].low > 0
    assert sum(found.lengths.values()) == 300
    for seed in range(12):
        assert run(players=players, games=1 + seed % 8, seed=seed).problems == ()


@pytest.mark.parametrize("players", [2, 5, 30])
def test_nor_has_rakieta(players):
    found = run("rakieta", players, games=3)
    assert (found.problems, found.cards, found.metrics["rounds"].mean) == ((), {}, 5)


def test_a_fair_seat_is_never_blamed_for_a_lucky_run():
    rules = lottery.Rules(first_wins=100)
    for games in (1, 8, 14):
        assert run(lottery.GAME, rules=rules, games=games).problems == ()
    assert problems(run(lottery.GAME, rules=rules, games=20)) == [("seat_advantage", 0)]
    # Seat 0 wins 57%, which is beyond doubt but not ten points.
    assert (
        run(lottery.GAME, rules=lottery.Rules(first_wins=14), bot=lottery.high, games=1500).problems
        == ()
    )


def test_a_teams_share_is_half():
    found = run(players=4, rules=Rules(teams=True), games=200)
    assert (found.problems, found.wins[0]) == ((), found.wins[2])
    assert found.wins[0].mean + found.wins[1].mean == pytest.approx(1)


@pytest.mark.parametrize(
    ("players", "rules", "expected"),
    [
        (2, Rules(copies=NO_PLUTO), [("unwinnable", None), ("dead_card", "charon")]),
        (2, Rules(copies=NO_PLUTO, max_rounds=2), [("unwinnable", None), ("dead_card", "charon")]),
        (2, Rules(copies=NO_PLUTO, planets_to_win=8), [("dead_card", "charon")]),
        (1, Rules(copies=NO_PLUTO), [("unwinnable", None), ("dead_card", "charon")]),
        (2, Rules(max_rounds=1), []),
        (1, Rules(max_rounds=1), []),
        (2, Rules(max_turns=5), [("stalls", None)]),
        (4, Rules(asteroids=4, comets=4), [("stalls", None)]),
    ],
)
def test_problems(players, rules, expected):
    found = run(players=players, rules=rules, games=40)
    assert (problems(found), found.games <= 40) == (expected, True)


def test_a_poor_bot_does_not_make_the_rules_unwinnable():
    found = run(players=1, bot="random", games=5)
    assert (found.wins[0].mean, found.problems) == (0, ())


def test_rules_that_never_end_are_given_up_whatever_the_caps():
    progress = []
    rules = Rules(copies=NO_INNER, max_turns=100_000, max_rounds=10_000)
    found = run(rules=rules, games=10**6, on_progress=lambda *both: progress.append(both))
    assert problems(found)[:2] == [("unwinnable", None), ("stalls", None)]
    assert (found.games, found.gave_up, progress[-1]) == (1, True, (1, 1))
    assert "no Mercury and no Planet X" in str(found.problems[0])


def test_so_are_a_variants():
    house = br.variant("planetaire", "plain", extra_points=lambda result, earlier: (0, 1))
    found = run(house, rules=Rules(copies=NO_PLUTO))
    assert (problems(found)[0], found.metrics["moves"].mean) == (("unwinnable", None), 2500)


def test_a_variants_own_ending_may_win_what_no_tour_can():
    house = br.variant("planetaire", "short", finish=lambda results: [len(results) % 2])
    assert problems(run(house, rules=Rules(copies=NO_PLUTO), games=2)) == [("dead_card", "charon")]
    house = br.variant("rakieta", "nobody", finish=lambda results: [])
    assert problems(run(house, games=2)) == [("unwinnable", None)]


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (2, Rules(asteroids=0, copies={"wild-dactyl": 0, "wild-cruithne": 0})),
        (2, Rules(planets_to_win=8, copies=dict.fromkeys(["saturn", "planet-x"], 0))),
        (1, Rules(planets_to_win=3)),
        (1, Rules(planets_to_win=5, copies={"venus": 0, "planet-x": 0, "pluto": 0})),
    ],
)
def test_the_dead_cards_are_those_that_are_never_laid(players, rules):
    found = run(players=players, rules=rules, games=200)
    in_deck = [c for c in planetaire.CARDS if rules.copies.get(c.id) != 0 and c.kind != "action"]
    never_laid = {card.id for card in in_deck if not found.cards[card.id].laid.mean}
    dead = {card for code, card in problems(found) if code == "dead_card"}
    # In solitaire a Tour's two halves advance together, so it may end before a card's turn.
    assert dead
    assert dead == never_laid if players > 1 else dead <= never_laid


def test_a_card_that_a_house_rule_bans_is_dead():
    def no_ceres(view, move):
        return "Not Ceres." if str(move) == "lay ceres" else None

    house = br.variant("planetaire", "ban", forbid=no_ceres)
    assert problems(run(house, games=1)) == []
    assert problems(run(house, games=8)) == [("dead_card", "ceres")]


def test_a_ban_on_every_suite_cannot_be_won():
    def no_suites(view, move):
        return "No suites." if str(move).startswith("suite") else None

    found = run(br.variant("planetaire", "ban", forbid=no_suites))
    assert problems(found)[:2] == [("unwinnable", None), ("stalls", None)]


def test_a_house_move_is_counted_under_its_name():
    def top(view, card):
        if view.phase == "draw" and card is None:
            return [Transfer(None, Spot("stock"), Spot("hand", view.seat))]
        return None

    def keen(view, moves, rng):
        return moves[-1] if view.phase == "draw" else moves[0]

    house = br.variant("planetaire", "house", extra_moves={"top": top, "never": lambda *_: None})
    found = run(house, rules=Rules(max_rounds=1, max_turns=3), bot=keen, games=2)
    assert (found.moves["top"].mean > 0, found.moves["never"].mean) == (True, 0)
    assert "house" not in found.moves
    assert [each for each in problems(found) if each[0] != "stalls"] == [("unused_move", "never")]


def test_ones_own_bot_may_play_a_deck_that_ours_cannot():
    found = run("rakieta", rules=NO_SAMPLES, bot=lambda view, moves, rng: moves[0], games=2)
    assert (found.metrics["ties"].mean, found.problems) == (1, ())


def test_the_result_is_the_same_anywhere():
    here = run(games=60)
    with ThreadPoolExecutor(2) as pool:
        assert run(games=60, workers=2, executor=pool) == here == run(games=60, workers=2)


def test_memory_does_not_grow_with_the_games():
    held = []

    def weigh(played, planned):
        if played in (200, 200 + 4 * 128):  # the same place in two batches
            gc.collect()
            held.append(tracemalloc.get_traced_memory()[0])

    rules = Rules(planets_to_win=2)
    run(rules=rules, games=1)
    tracemalloc.start()
    try:
        run(rules=rules, games=768, on_progress=weigh)
    finally:
        tracemalloc.stop()
    assert held[1] - held[0] < 100 * 4 * 128  # One game's counts take over 1,000 bytes.


def test_another_packages_game_is_measured_without_numba():
    program = (
        "import sys; sys.modules['numba'] = None; sys.path.append('examples/third_game')\n"
        "import elbow_room; from boardrules.simulation import playtest\n"
        "found = playtest(elbow_room.GAME, 3, games=20, workers=1)\n"
        "print(found.moves['play'].mean, found.metrics['lead_changes'].mean > 0, found.problems)\n"
        "print(playtest('planetaire', 2, games=1).bot)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "9.0 True ()\ngreedy\n", done.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"players": 5}, "players must be"),
        ({"bot": "gredy"}, "no bot"),
        ({"rules": rakieta.Rules()}, "rules must be"),
        ({"games": 0}, "games must be"),
        ({"workers": 0}, "workers must be"),
        ({"on_progress": 1}, "on_progress must be a function"),
    ],
)
def test_a_bad_argument_is_named(arguments, words):
    with pytest.raises(br.SetupError, match=words):
        run(**arguments)


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: (main(["playtest", *line.split(), "--workers", "1"]), *capsys.readouterr())


def test_the_command_prints_the_report_or_its_json(command):
    found = run(players=3, rules=Rules(comets=0), games=9, seed=4)
    line = "planetaire --players 3 --rule comets=0 --games 9 --seed 4"
    assert command(line) == (0, f"{found}\n", "")
    data = json.loads(command(f"{line} --json")[1], parse_constant=pytest.fail)
    assert (data["kind"], data["problems"][0]["subject"]) == ("playtest", "halley")
    assert data["cards"]["io"]["laid"]["mean"] == found.cards["io"].laid.mean


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("planetaire --plot a.png", b"\x89PNG"),
        ("rakieta --plot a.svg", b"<?xml"),
        ("rakieta --plot a.PDF", b"%PDF"),
    ],
)
def test_a_chart_may_replace_only_an_earlier_chart(command, tmp_path, line, start):
    from boardrules.cli._playtest_chart import check_path

    path = tmp_path / line.split()[-1]
    path.write_bytes(start + b" of my own")
    status, out, err = command(line)
    assert (status, out, path.read_bytes()) == (1, "", start + b" of my own")
    assert "not the chart of an earlier run" in err
    path.unlink()
    assert command(f"{line} --games 2")[0] == 0
    assert path.read_bytes().startswith(start)
    check_path(path)


@pytest.mark.parametrize(
    ("name", "words"), [("a.json", "must end in"), ("no/a.png", "no such folder")]
)
def test_a_chart_that_cannot_be_written_is_refused_before_any_game(command, name, words):
    status, out, err = command(f"rakieta --plot {name}")
    assert (status, out, words in err) == (1, "", True)
