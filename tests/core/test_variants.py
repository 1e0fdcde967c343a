"""Variants in code, and the ways of changing a rule that must not go wrong silently."""

import copy
import pickle
from random import Random

import attrs
import pytest

import boardrules as br
from boardrules import bots, planetaire, rakieta, testing
from boardrules.simulation import play_game, simulate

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


def last_state(record):
    *_, state = br.replay(record)
    return state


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


def bonus(points):
    return lambda result, earlier: [0, points]


@pytest.mark.parametrize(("name", "rules"), [("planetaire", SHORT), ("rakieta", None)])
def test_a_record_never_replays_into_another_game(name, rules):
    ten, fifty = (br.variant(name, "bonus", extra_points=bonus(n)) for n in (10, 50))
    ending = br.variant(name, "bonus", extra_points=bonus(10), finish=lambda results: [0])
    record = played(ten, rules)
    text = br.to_json(record)
    assert br.from_json(text, br.Record, game=ten) == record
    first = next(n for n, state in enumerate(br.replay(record)) if br.scoresheet(state)) - 1
    for changed, part in ((fifty, "scores"), (ending, "outcome")):
        with pytest.raises(br.DataError) as caught:
            br.from_json(text, br.Record, game=changed)
        assert caught.value.code == "variant_changed"
        assert caught.value.path == f"data.moves[{first}].effect.{part}"


@pytest.mark.parametrize(("name", "rules"), [("planetaire", SHORT), ("rakieta", None)])
def test_a_states_finished_rounds_stand_and_todays_hooks_play_the_rest(name, rules):
    ten, fifty = (br.variant(name, "bonus", extra_points=bonus(n)) for n in (10, 50))
    record = played(ten, rules)
    done, state = next((n, s) for n, s in enumerate(br.replay(record)) if br.scoresheet(s))
    loaded = br.from_json(br.to_json(state), type(state), game=fifty)
    assert (loaded.game, br.scoresheet(loaded)) == (fifty, br.scoresheet(state))
    end, saved_end = last_state(br.Record(loaded, record.moves[done:])), last_state(record)
    assert br.score(end)[1] - br.score(saved_end)[1] == 40 * (len(br.scoresheet(end)) - 1)


@pytest.mark.parametrize(("name", "rules"), [("planetaire", SHORT), ("rakieta", None)])
@pytest.mark.parametrize("today", [lambda results: [0], lambda results: None])
def test_a_finished_game_keeps_its_outcome(name, rules, today):
    end = last_state(played(br.variant(name, "quick", finish=lambda results: [1]), rules))
    changed = br.variant(name, "quick", finish=today)
    for value in (end, br.observe(end, 0)):
        loaded = br.from_json(br.to_json(value), type(value), game=changed)
        assert br.to_json(loaded) == br.to_json(value)
    assert br.winners(br.from_json(br.to_json(end), type(end), game=changed)) == (1,)


@pytest.mark.parametrize(("name", "rules"), [("planetaire", SHORT), ("rakieta", None)])
@pytest.mark.parametrize("hook", [{"extra_points": bonus(10)}, {"finish": lambda results: [1]}])
def test_what_a_hook_did_cannot_be_passed_off_as_the_standard_game(name, rules, hook):
    end = last_state(played(br.variant(name, "house", **hook), rules))
    with pytest.raises(br.DataError, match="no house rule"):
        br.from_data(br.to_data(end) | {"game": name}, type(end))


def test_a_hook_that_forbids_every_move_gives_way():
    start = planetaire.position(["pluto ceres", "io"], phase="play", game=HOUSE)
    state = br.apply(start, planetaire.Lay("ceres"))
    assert br.why_illegal(start, planetaire.Discard("pluto")).code == "variant"
    assert br.legal_moves(state) == (planetaire.Discard("pluto"),)
    assert br.to_move(br.apply(state, planetaire.Discard("pluto"))) == (1,)


@pytest.mark.parametrize(("name", "rules"), [("planetaire", SHORT), ("rakieta", None)])
def test_forbidding_everything_leaves_the_standard_game(name, rules):
    strict = br.variant(name, "strict", forbid=lambda view, move: "No.")
    record = played(br.get_game(name), rules)
    states = br.replay(br.Record(strict.new_game(2, seed=3, rules=rules), record.moves))
    start = strict.standard.new_game(2, seed=3, rules=rules)
    for own, standard in zip(states, br.replay(br.Record(start, record.moves)), strict=True):
        assert br.legal_moves(own) == br.legal_moves(standard)


def test_a_variant_that_is_not_at_the_top_level_is_pickled_by_its_hooks():
    game = br.variant("planetaire", "local", forbid=keep_your_planets, about="Keep them.")
    state = game.new_game(2, seed=0)
    again = pickle.loads(pickle.dumps(state))
    assert again == state == copy.deepcopy(state)
    assert game.legal_moves(again) == br.legal_moves(state)


def test_a_variant_refuses_the_states_of_another_game():
    with pytest.raises(br.SetupError, match="comes from another game"):
        HOUSE.legal_moves(planetaire.new_game(2, seed=0))


@pytest.mark.parametrize("game", [br.get_game("planetaire"), br.get_game("rakieta"), HOUSE])
def test_a_bound_game_cannot_be_copied(game):
    with pytest.raises(br.SetupError, match=r"boardrules\.variant"):
        attrs.evolve(game, name="mine", score=lambda state: (1, 1))
    assert br.score(game.new_game(2, seed=0)) == (0, 0)


@pytest.mark.parametrize("module", [planetaire, rakieta])
@pytest.mark.parametrize("fields", [{}, {"jokers": attrs.field(default=2)}])
def test_a_subclass_of_rules_is_refused(module, fields):
    mine = attrs.make_class("Mine", fields, (module.Rules,), frozen=True, kw_only=True)()
    with pytest.raises(br.SetupError, match="variant"):
        module.new_game(2, seed=0, rules=mine)
    with pytest.raises(br.BoardRulesError):
        br.to_json(mine)
