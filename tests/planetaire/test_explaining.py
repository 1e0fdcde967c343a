"""What a front end asks instead of repeating the rules."""

import pytest

import boardrules as br
from boardrules import planetaire
from boardrules.planetaire import gives_up, parse_move, position, select
from tests.planetaire.helpers import cards, ids, laying, play

MARS = ["mars: planet-x phobos deimos"]


def chosen(state, touched, seat=0):
    return select(br.observe(state, seat), touched)


def test_a_suite_is_built_card_by_card():
    state = laying("jupiter io europa ganymede wild-chiron luna")
    begun = chosen(state, "jupiter io europa")
    assert (begun.moves, ids(begun.lacks)) == ((), "ganymede callisto")
    assert (ids(begun.addable), begun.refusal.code) == ("ganymede wild-chiron", "suite_too_short")
    (suite,) = chosen(state, "wild-chiron io jupiter europa ganymede").moves
    assert str(suite) == "suite jupiter: jupiter io europa ganymede wild-chiron"


@pytest.mark.parametrize(
    ("build", "touched", "code"),
    [
        (lambda: position(["io", "luna"], to_move=1), "io", "not_your_turn"),
        (lambda: position(["io", "luna"]), "io", "wrong_phase"),
        (lambda: position(["io", ""], discards="reverse"), "reverse", "discard_is_action"),
        (lambda: position(["io mars", ""], phase="forfeit"), "mars", "not_a_moon"),
        (lambda: play(laying("wild-chiron"), "lay wild-chiron"), "wild-chiron", "wild_just_laid"),
        (lambda: position(["saturn"], phase="play"), "saturn", "suite_out_of_order"),
        (lambda: laying("ida", ["ceres vesta"]), "ida", "row_full"),
        (lambda: laying("mars io"), "mars io", "suite_wrong_card"),
        (lambda: laying("ida halley"), "ida halley", "no_such_move"),
        (lambda: laying("mars", MARS), "planet-x", "choose_replacement"),
        (lambda: laying("", MARS), "phobos", "not_a_wild"),
    ],
)
def test_a_touch_that_does_nothing_has_a_reason(build, touched, code):
    assert chosen(build(), touched).refusal.code == code


def given_up(state, text):
    return gives_up(br.observe(state, 0), parse_move(text))


def test_a_swap_gives_up_the_suite_its_points_and_its_planet():
    lost = given_up(laying("mercury", MARS), "suite mercury: mercury")
    assert (ids(lost.suite.cards), lost.points, lost.planet) == (
        "planet-x phobos deimos",
        102,
        *cards("mars"),
    )


def test_a_retro_tour_costs_nothing_to_swap_and_planet_x_costs_its_points():
    toured = laying("mercury", MARS, tours=["mars", ""])
    assert "would score nothing" in br.say(given_up(toured, "suite mercury: mercury"))
    lost = given_up(laying("mars", MARS), "replace inner planet-x with mars")
    assert (lost.points, lost.planet) == (60, None)
    assert given_up(laying("mercury"), "suite mercury: mercury") is None
    with pytest.raises(br.IllegalMove):
        given_up(laying(""), "suite mercury: mercury")


def test_others_see_only_the_backs_of_drawn_cards():
    _, (drew,) = br.step(planetaire.new_game(2, seed=7), planetaire.Draw())
    assert [each.card for each in drew.seen_by(1).transfers] == [None]
    assert [each.card for each in drew.seen_by(0).transfers] == [*drew.cards]


def test_every_card_says_what_it_does():
    roles = {card.id: br.say(card.role) for card in planetaire.CARDS}
    assert "another turn" in roles["reverse"]
    assert "give up a moon" in roles["lose-moon"]
    assert "Jupiter" in roles["io"]
