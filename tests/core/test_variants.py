"""Variants in code, and the ways of changing a rule that must not go wrong silently."""

import pickle
from random import Random

import attrs
import pytest

import boardrules as br
from boardrules import bots, planetaire, rakieta, testing
from boardrules.simulation import play_game, simulate
from tests.properties.search import last_state

SHORT = planetaire.Rules(max_rounds=2)


def ten_for_going_out(result, earlier):
    return [10 * (seat == result.went_out) for seat in range(len(result.points))]


def keep_your_planets(view, move):
    if isinstance(move, planetaire.Discard) and move.card.zone and len({*view.hand}) > 9:
        return "Planets may not be discarded."
    return "Pluto may not be discarded." if str(move) == "discard pluto" else None


def first_to_three(results):
    table = rakieta.standings(results)
    return table.leaders if max(table.scores) >= 3 else None


HOUSE = br.variant("planetaire", "house", extra_points=ten_for_going_out, forbid=keep_your_planets)
RACE = br.variant(
    "rakieta",
    "race",
    extra_points=lambda result, earlier: [len(earlier)] * len(result.points),
    finish=first_to_three,
)


def played(game, rules=SHORT, players=2):
    return play_game(game, ["greedy"] * players, seed=3, rules=rules)


def test_a_variant_deals_the_same_cards_and_leaves_the_standard_game_alone():
    own, standard = HOUSE.new_game(2, seed=7), planetaire.new_game(2, seed=7)
    assert br.observe(own, 0).hand == br.observe(standard, 0).hand
    assert (own.game, standard.game) == (HOUSE, br.get_game("planetaire"))
    assert own != standard
    assert br.resample(br.observe(own, 0), seed=1).game is HOUSE


@pytest.mark.parametrize(("game", "rules"), [(HOUSE, SHORT), (RACE, None)])
def test_it_is_saved_under_its_own_name_and_pickled_as_itself(game, rules):
    record = played(game, rules)
    end = last_state(record)
    for value in (record, end, br.observe(end, 0)):
        text = br.to_json(value)
        assert br.from_json(text, type(value), game=game) == value
        with pytest.raises(br.DataError, match=game.name):
            br.from_json(text, type(value))
        with pytest.raises(br.DataError, match=game.name):
            br.from_json(text, type(value), game=game.state_type.game)
    assert pickle.loads(pickle.dumps(end)).game is game


@pytest.mark.parametrize("game", [HOUSE, RACE])
def test_it_passes_the_checks_of_any_game(game):
    testing.check_record(played(game, SHORT if game is HOUSE else None))


def test_workers_play_it_as_this_process_does():
    reports = [simulate(HOUSE, ["greedy"] * 2, games=4, rules=SHORT, workers=n) for n in (1, 2)]
    assert reports[0] == reports[1] != simulate("planetaire", ["greedy"] * 2, games=4, rules=SHORT)


@pytest.mark.parametrize(
    ("hook", "function"),
    [
        ("extra_points", lambda result, earlier: [1]),
        ("extra_points", lambda result, earlier: [0.5, 0]),
        ("extra_points", lambda result, earlier: None),
        ("forbid", lambda view, move: True),
        ("forbid", lambda view, move: "Nothing is allowed."),
        ("finish", lambda results: [7]),
        ("finish", lambda results: 0),
    ],
)
def test_nonsense_from_a_hook_names_the_hook(hook, function):
    with pytest.raises(br.SetupError, match=f"{hook} hook"):
        played(br.variant("planetaire", "odd", **{hook: function}))


def test_a_hook_that_raises_keeps_the_cause():
    with pytest.raises(br.SetupError, match="finish hook") as caught:
        played(br.variant("rakieta", "odd", finish=lambda results: 1 / 0), None)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize("how", ["option", "hook"])
def test_the_bots_play_for_the_points(how):
    def costly(result, earlier):
        return [-100 * each for each in ten_for_going_out(result, earlier)]

    def move(name, **more):
        table = ["venus", "pluto charon", "ceres vesta halley"]
        state = planetaire.position(["encke io", "luna"], tables=[table, []], phase="play", **more)
        return str(
            bots.get(state.game, name)(br.observe(state, 0), br.legal_moves(state), Random(0))
        )

    changed = {
        "option": {"rules": planetaire.Rules(going_out_bonus=-1000)},
        "hook": {"game": br.variant("planetaire", "costly", extra_points=costly)},
    }
    for name in ("greedy", "search"):
        assert move(name) == "lay encke" != move(name, **changed[how])


def test_an_evolved_copy_is_followed_and_cannot_rewire_the_standard_game():
    standard = br.get_game("planetaire")
    copy = attrs.evolve(standard, score=lambda state: tuple(n + 1 for n in br.score(state)))
    assert br.score(copy.new_game(2, seed=0)) == (1, 1)
    with pytest.raises(br.SetupError, match=r"boardrules\.variant"):
        copy.bind()
    assert br.score(standard.new_game(2, seed=0)) == (0, 0)


@pytest.mark.parametrize("module", [planetaire, rakieta])
def test_a_subclass_of_rules_is_refused(module):
    @attrs.frozen(kw_only=True)
    class Mine(module.Rules):
        jokers: int = 2

    with pytest.raises(br.SetupError, match="variant"):
        module.new_game(2, seed=0, rules=Mine())
    with pytest.raises(br.BoardRulesError):
        br.to_json(Mine())
