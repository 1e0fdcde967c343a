"""Building a state from named cards."""

import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.planetaire import Rules, card, position
from tests.planetaire.helpers import (
    ALL_BUT_A_COMET,
    NINE_CARDS,
    PLANETS,
    all_but,
    hand,
    ids,
    lines,
    play,
    public,
    table,
    turn,
)

DEBT = Rules(moon_debt=True)
TEAMS = Rules(teams=True)


def test_the_cards_not_named_go_under_the_stock():
    state = position(["io mars", [card("luna"), "earth"]], stock="vesta ceres", discards="ida eros")
    view = public(state)
    assert (hand(state), hand(state, 1)) == ("mars io", "earth luna")
    assert (view.stock_size, ids(view.discards)) == (86, "ida eros")
    assert br.to_data(state)["data"]["stock"][:2] == ["vesta", "ceres"]
    assert (view.round, view.turn, view.direction, view.known) == (0, 0, 1, ((), ()))
    assert (view.scoresheet, view.debts, view.phantom_size) == ((), (0, 0), 0)


def test_or_under_the_discards():
    view = public(position(["io", ""], stock="ceres", discards="ida", rest="discards"))
    assert (view.stock_size, len(view.discards), view.discards[-1].id) == (1, 90, "ida")


def test_the_seed_orders_the_cards_not_named():
    assert position(["", ""]) == position(["", ""], seed=0)
    assert hand(play(position(["", ""]), "draw")) != hand(play(position(["", ""], seed=1), "draw"))


def test_a_table_is_suites_and_rows_in_any_order_and_none_of_it_is_fresh():
    groups = ["wild-chiron ceres", ["luna", "earth"], "pluto: charon planet-x", "halley", ""]
    laid = table(position([""] * 2, tables=[[], groups]), 1)
    assert [(s.planet.id, ids(s.cards), s.fresh) for s in laid.suites] == [
        ("earth", "earth luna", ()),
        ("pluto", "planet-x charon", ()),
    ]
    assert (ids(laid.asteroids), ids(laid.comets), laid.fresh) == (
        "ceres",
        "halley wild-chiron",
        (),
    )


def test_the_phase_defaults_to_the_start_of_a_turn():
    assert turn(position(["", NINE_CARDS], to_move=1)) == (1, "draw")
    assert turn(position(["", f"{NINE_CARDS} io"], to_move=1)) == (1, "play")
    assert turn(position(["io", ""], debts=[1, 0], rules=DEBT)) == (0, "forfeit")
    assert turn(position(["mars", "io"], debts=[1, 1], rules=DEBT)) == (0, "draw")
    assert turn(position(["", ""], phase=planetaire.Phase.PLAY)) == (0, "play")


def test_tours_and_scores_enter_the_sheet_as_a_first_round():
    state = position(["", ""], tours=["pluto venus", ""], scores=[110, -3])
    assert lines(state) == [(0, "carried_over", "venus pluto", 110), (1, "carried_over", "", -3)]
    assert (public(state).round, planetaire.score(state)) == (1, (110, -3))
    assert [ids(tour) for tour in public(state).tours] == ["venus pluto", ""]


def test_partners_carry_a_score_over_once():
    state = position([""] * 4, scores=[5, 7, 5, 7], tours=["mars", ""] * 2, rules=TEAMS)
    assert planetaire.score(state) == (5, 7, 5, 7)


def test_solitaire_gets_its_phantom_and_nine_removed_which_leave_a_toured_planet_in_play():
    for seed in range(20):
        state = position(["io"], tours=[all_but("pluto")], seed=seed)
        assert (public(state).phantom_size, public(state).stock_size) == (9, 92 - 1 - 9 - 9)


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"hands": "io mars"}, 'hands must be a list, not "io mars"'),
        ({"hands": []}, "The number of hands must be .* 1 to 4"),
        ({"hands": [""] * 5}, "number of hands must be .* 1 to 4"),
        ({"hands": [3, ""]}, "Cards are a list or a string of ids, not 3"),
        ({"hands": ["marz", ""]}, 'Did you mean "mars"'),
        ({"hands": ["ceres", "ceres"]}, "ceres is in the game 2 times, and the deck has 1"),
        ({"hands": ["io", "io"], "stock": "io"}, "io is in the game 3 times"),
        ({"tables": ["venus", ""]}, "A table must be a list"),
        ({"tables": [["mars phobos"], []]}, "Mars needs 2 moons"),
        ({"tables": [["planet-x"], []]}, 'row. Name it, as in "venus: planet-x".$'),
        ({"tables": [["io"], []]}, "no planet's suite and no row.$"),
        ({"tables": [["venus", "mercury"], []]}, "one inner suite"),
        ({"tables": [["ceres vesta", "ida"], []]}, "at most 2 asteroids"),
        ({"tables": [[*ALL_BUT_A_COMET, "halley"], []]}, "would have gone out"),
        ({"rest": "hand"}, 'rest must be stock or discards, not "hand"'),
        ({"to_move": 2}, "no seat 2"),
        ({"phase": "deal"}, "phase must be forfeit or draw or play"),
        ({"phase": "forfeit"}, "holds a moon"),
        ({"hands": [f"{NINE_CARDS} io", ""], "phase": "draw"}, "full hand does not draw"),
        ({"turn": 1000}, "turn must be .* 0 to 999"),
        ({"direction": 0}, "direction must be 1 or -1"),
        ({"direction": True}, "direction must be 1 or -1"),
        ({"debts": [1, 0]}, "No moons can be owed"),
        ({"debts": [-1, 0], "rules": DEBT}, "A debt must be"),
        ({"tours": ["io", ""]}, "A Tour is planets, each once"),
        ({"tours": ["mars mars", ""]}, "A Tour is planets, each once"),
        ({"tours": [PLANETS, ""]}, "game is over"),
        ({"scores": [1.5, 0]}, "A score must be"),
        ({"rules": rakieta.Rules()}, "Rules of planetaire, not .* rakieta.Rules"),
        ({"rules": TEAMS}, "Teams need 4 players"),
        ({"hands": [""] * 4, "rules": TEAMS, "scores": [1, 0, 2, 0]}, "^Partners share"),
        ({"hands": [""], "scores": [1]}, "most allowed here is 0"),
        ({"hands": [""], "tables": [["venus"]]}, "outward from the Sun"),
        ({"hands": [""], "rest": "discards"}, "empty stock"),
        ({"seed": -1}, "seed must be"),
    ],
)
def test_an_impossible_position_names_its_cause(wrong, cause):
    with pytest.raises(br.SetupError, match=cause):
        position(**{"hands": ["", ""], **wrong})


def test_what_is_given_by_seat_is_a_list_with_an_entry_for_each():
    for name in ("tables", "debts", "tours", "scores"):
        with pytest.raises(br.SetupError, match=f"^{name} needs one entry a seat: 2, not 0"):
            position(["", ""], **{name: []})
        with pytest.raises(br.SetupError, match=f"^{name} must be a list, not 3"):
            position(["", ""], **{name: 3})
