"""The warning for a move that gives up a laid suite, its points or its planet."""

import pytest

import boardrules as br
from boardrules.planetaire import Rules, gives_up, parse_move, position
from tests.planetaire.helpers import ids

MARS = "mars: planet-x phobos deimos"
MERCURY = "suite mercury: mercury"


def given_up(text, hand, suite, partner=(), toured="", **rules):
    """Seat 0 has laid `suite`, and plays with seat 2."""
    state = position(
        [hand, "", "", ""],
        tables=[[suite], [], partner, []],
        tours=[toured, ""] * 2,
        phase="play",
        rules=Rules(teams=True, **rules),
    )
    return gives_up(br.observe(state, 0), parse_move(text))


# fmt: off
WARNINGS = [
    (lambda: given_up(MERCURY, "mercury", MARS), 102, "mars",
     "You give up your suite of Mars, its 102 points and its place on your Tour."),
    (lambda: given_up(MERCURY, "mercury", "earth luna", planet_multiplier=0), 1, "earth",
     "You give up your suite of Earth, its 1 point and its place on your Tour."),
    (lambda: given_up(MERCURY, "mercury", "venus", planet_multiplier=0), 0, "venus",
     "You give up your suite of Venus and its place on your Tour."),
    (lambda: given_up(MERCURY, "mercury", MARS, toured="mars"), 0, None,
     "Your suite of Mars goes back to your hand. It would score nothing."),
    (lambda: given_up(MERCURY, "mercury", MARS, ["mars phobos wild-dactyl"]), 61, None,
     "You give up your suite of Mars and its 61 points."),
    (lambda: given_up(MERCURY, "mercury", "earth luna", ["earth wild-dactyl"]), 1, None,
     "You give up your suite of Earth and its 1 point."),
    (lambda: given_up("suite pluto: pluto charon", "pluto charon", "pluto: planet-x charon"), 101,
     None, "You give up your suite of Pluto and its 101 points."),
    (lambda: given_up("replace inner planet-x with mars", "mars", MARS), 60, None,
     "Without Planet X, your suite of Mars scores 60 points less."),
    (lambda: given_up("replace outer planet-x with pluto", "pluto", "pluto: planet-x charon",
      planet_multiplier=1), 1, None, "Without Planet X, your suite of Pluto scores 1 point less."),
]
# fmt: on


@pytest.mark.parametrize(("build", "points", "planet", "warning"), WARNINGS)
def test_what_a_move_gives_up(build, points, planet, warning):
    lost = build()
    assert (lost.points, lost.planet and lost.planet.id) == (points, planet)
    assert str(lost) == br.say(lost) == warning


def test_it_shows_the_suite_as_it_lay():
    assert ids(given_up(MERCURY, "mercury", MARS).suite.cards) == "planet-x phobos deimos"


def test_a_move_that_keeps_all_has_no_warning():
    assert given_up(MERCURY, "mercury", "pluto charon") is None
    assert given_up("replace inner planet-x with mars", "mars", MARS, toured="mars") is None


def test_an_illegal_move_is_refused():
    with pytest.raises(br.IllegalMove, match="not in your hand"):
        given_up(MERCURY, "", MARS)
