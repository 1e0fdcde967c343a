"""What a view shows, remembers and hides."""

import copy
import pickle

import attrs
import pytest

from boardrules import planetaire
from boardrules.planetaire import Phase, Rules, Suite, Table, View, observe, position
from tests.planetaire.helpers import ALL_BUT_A_COMET, cards, ids, laying, listed, play, public

NOTHING_LAID = Table(inner=None, outer=None, asteroids=(), comets=(), fresh=())


def known(state):
    return ids(public(state).known[0])


def test_a_view_has_its_own_hand_and_all_that_is_public():
    rules = Rules(moon_debt=True)
    state = position(
        ["io mars", "luna", "reverse"],
        tables=[["earth wild-dactyl", "ceres halley"], [], []],
        discards="ida eros",
        to_move=2,
        turn=5,
        direction=-1,
        debts=[0, 1, 0],
        tours=["venus", "", ""],
        scores=[20, -1, 0],
        rules=rules,
    )
    earth = Suite(planet=planetaire.card("earth"), cards=cards("earth wild-dactyl"), fresh=())
    laid = attrs.evolve(NOTHING_LAID, inner=earth, asteroids=cards("ceres"), comets=cards("halley"))
    expected = View(
        seat=0,
        players=3,
        rules=rules,
        round=1,
        turn=5,
        phase=Phase.DRAW,
        to_move=(2,),
        direction=-1,
        hand=cards("mars io"),
        hand_sizes=(2, 1, 1),
        known=((), (), ()),
        tables=(laid, NOTHING_LAID, NOTHING_LAID),
        discards=cards("ida eros"),
        stock_size=82,
        reshuffled=(),
        debts=(0, 1, 0),
        just_forfeited=False,
        phantom_size=0,
        in_play=(),
        tours=(cards("venus"), (), ()),
        scores=(20, -1, 0),
        scoresheet=planetaire.scoresheet(state),
        outcome=None,
    )
    assert observe(state, 0) == expected
    assert observe(state, 1) == attrs.evolve(expected, seat=1, hand=cards("luna"))
    assert observe(state, None) == attrs.evolve(expected, seat=None, hand=())


@pytest.mark.parametrize("phase", ["forfeit", "draw", "play"])
def test_other_hands_the_stock_and_the_seed_are_hidden(phase):
    one = position(["io", "mars", "ceres"], phase=phase, seed=1)
    other = position(["luna", "mars", "reverse"], phase=phase, seed=2)
    for seat in (1, None):
        assert observe(one, seat) == observe(other, seat)
    assert observe(one, 0) != observe(other, 0)


def test_the_phantoms_cards_and_the_nine_removed_are_hidden():
    assert observe(position(["io"], seed=1), 0) == observe(position(["io"], seed=2), 0)


def test_a_states_repr_tells_no_secret():
    assert repr(laying("io", seed=123456)) == "<planetaire.State: 2 seats, round 0, play>"


def test_cards_that_everyone_saw_enter_a_hand_are_known_and_cards_from_the_stock_are_not():
    laid = ["earth wild-dactyl", "pluto: planet-x charon", "wild-chiron"]
    state = position(["venus pluto", ""], tables=[laid, []], discards="io")
    steps = {
        "draw discard": "io",
        "take wild-chiron": "io wild-chiron",
        "replace outer planet-x with pluto": "io planet-x wild-chiron",
        "suite venus: venus": "earth io planet-x wild-dactyl wild-chiron",
        "lay wild-dactyl": "earth io planet-x wild-chiron",
        "discard earth": "io planet-x wild-chiron",
    }
    for move, seen in steps.items():
        state = play(state, move)
        assert known(state) == seen
    assert public(state).known[1] == ()


def test_when_one_of_two_copies_is_played_the_known_one_counts_as_gone():
    state = play(position(["io", ""], discards="io"), "draw discard")
    assert known(play(state, "discard io")) == ""


def test_the_table_shows_what_must_stay_this_turn():
    state = play(
        laying("earth luna wild-dactyl wild-chiron wild-phoebe ida io", ["pluto wild-cruithne"]),
        "suite earth: earth luna",
        "replace outer wild-cruithne with wild-phoebe",
        "lay wild-chiron",
        "lay wild-dactyl",
        "lay ida",
    )

    def fresh(state):
        laid = public(state).tables[0]
        return [ids(part.fresh) for part in (laid.inner, laid.outer, laid)]

    assert fresh(state) == ["earth luna", "wild-phoebe", "wild-dactyl wild-chiron"]
    assert fresh(play(state, "discard io")) == ["", "", ""]


def test_just_forfeited_lasts_until_the_draw():
    state = play(position(["io mars", ""], phase="forfeit"), "forfeit io")
    assert public(state).just_forfeited is True
    assert public(play(state, "draw")).just_forfeited is False
    assert public(play(state, "draw", "discard mars")).just_forfeited is False


def test_solitaire_remembers_the_cards_on_its_score_sheet_each_as_often_as_one_round_showed_it():
    state = position(["halley io"], tables=[ALL_BUT_A_COMET], tours=["mercury"], phase="play")
    expected = "mercury jupiter io io europa ganymede callisto ceres vesta halley encke"
    assert ids(public(play(state, "lay halley", "deal")).in_play) == expected
    assert public(play(laying("halley", ALL_BUT_A_COMET), "lay halley")).in_play == ()


def test_a_view_lists_its_own_seats_moves():
    state = laying("venus lose-moon io", ["earth wild-dactyl", "wild-chiron"], other="luna")
    assert listed(observe(state, 0)) == listed(state)
    assert listed(observe(state, 1)) == listed(observe(state, None)) == []
    assert planetaire.why_illegal(observe(state, 1), planetaire.Pass()).code == "not_your_turn"


def test_states_moves_views_events_and_rules_are_frozen_values():
    def values():
        move = planetaire.parse_move("suite venus: venus")
        state, events = planetaire.step(laying("venus", ["earth wild-dactyl"]), move)
        return state, move, observe(state, 0), events[0], Rules()

    for value, twin in zip(values(), values(), strict=True):
        assert len({value, twin, copy.deepcopy(value), pickle.loads(pickle.dumps(value))}) == 1
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(value, attrs.fields(type(value))[0].name, None)


def test_of_two_known_copies_one_is_still_known_after_the_other_is_played():
    wilds = ["wild-dactyl wild-dactyl"]
    state = planetaire.position(["io", ""], tables=[wilds, []], phase="play")
    state = play(state, "take wild-dactyl", "take wild-dactyl", "discard wild-dactyl")
    assert ids(public(state).known[0]) == "wild-dactyl"
