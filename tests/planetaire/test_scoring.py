"""Scoring a round."""

from boardrules import planetaire
from boardrules.planetaire import Rules, position
from tests.planetaire.helpers import ALL_BUT_A_COMET, hand, ids, laying, lines, play, public, table


def worked_example(rules=Rules()):  # noqa: B008 (immutable)
    state = position(
        ["neptune wild-chiron", "saturn titan reverse", "planet-x pluto lose-moon wild-phoebe io"],
        tables=[
            ["mars phobos wild-dactyl", "pluto charon", "ceres vesta halley"],
            ["venus: planet-x", "encke"],
            ["earth luna"],
        ],
        tours=["", "", "earth"],
        phase="play",
        rules=rules,
    )
    return play(state, "lay wild-chiron")


def test_the_worked_example_scores_135_92_and_minus_22():
    state = worked_example()
    assert planetaire.scoresheet(state)[-1].points == planetaire.score(state) == (135, 92, -22)


def test_the_worked_example_is_itemised():
    state = worked_example()
    assert lines(state) == [
        (0, "new_suite", "mars phobos wild-dactyl", 41),
        (0, "new_suite", "pluto charon", 91),
        (0, "small_bodies", "ceres vesta halley wild-chiron", 3),
        (0, "went_out", "neptune", 0),
        (1, "new_suite", "planet-x", 100),
        (1, "small_bodies", "encke", 1),
        (1, "set", "saturn titan reverse", -9),
        (2, "retro_tour", "earth luna", 0),
        (2, "set", "pluto io planet-x wild-phoebe lose-moon", -22),
    ]
    named = [(n, line.planet) for n, line in enumerate(planetaire.scoresheet(state)[-1].lines)]
    suites = {n: planet.id for n, planet in named if planet}
    assert suites == {0: "mars", 1: "pluto", 4: "venus", 7: "earth"}


def test_new_planets_join_the_tour_of_set_players_too():
    assert [ids(tour) for tour in public(worked_example()).tours] == [
        "mars pluto",
        "venus",
        "earth",
    ]


def test_planet_multiplier_is_for_planets_and_planet_x_on_the_table_only():
    assert planetaire.score(worked_example(Rules(planet_multiplier=0))) == (5, -8, -22)
    assert planetaire.score(worked_example(Rules(planet_multiplier=100))) == (1305, 992, -22)


def test_a_retro_toured_suite_scores_0_its_moons_and_planet_x_included():
    laid = ["venus", "pluto: planet-x charon", "ceres vesta encke"]
    state = play(laying("halley", laid, tours=["mercury pluto", ""]), "lay halley")
    assert lines(state)[:2] == [
        (0, "new_suite", "venus", 20),
        (0, "retro_tour", "planet-x charon", 0),
    ]
    assert ids(public(state).tours[0]) == "mercury venus pluto"


def test_a_planet_is_new_whatever_other_players_have_toured_or_laid():
    tables = [ALL_BUT_A_COMET, ["mercury"], []]
    state = position(["halley", "", ""], tables=tables, tours=["", "", "mercury"], phase="play")
    assert planetaire.score(play(state, "lay halley")) == (10 + 54 + 4, 10, 0)


def test_only_the_suite_that_lies_there_at_the_end_is_toured():
    state = laying("venus halley", ALL_BUT_A_COMET)
    assert ids(public(play(state, "suite venus: venus", "lay halley")).tours[0]) == "venus jupiter"


def test_any_seat_can_go_out():
    state = position(["io", "halley mars"], tables=[[], ALL_BUT_A_COMET], to_move=1, phase="play")
    (result,) = planetaire.scoresheet(play(state, "lay halley"))
    assert (result.went_out, result.points) == (1, (-1, 68))


def test_score_is_the_total_of_finished_rounds():
    state = laying("halley", ALL_BUT_A_COMET, other="mars", scores=[-100, 7])
    assert planetaire.score(state) == (-100, 7)
    state = play(state, "lay halley")
    assert [result.points for result in planetaire.scoresheet(state)] == [(-100, 7), (68, -4)]
    assert planetaire.score(state) == planetaire.score(play(state, "deal")) == (-32, 3)


def test_tables_and_hands_stay_as_they_ended_and_open_until_the_deal():
    state = worked_example()
    assert [ids(cards) for cards in public(state).known] == [hand(state, n) for n in range(3)]
    assert hand(state, 1) == "saturn titan reverse"
    assert ids(table(state, 1).cards) == "planet-x encke"
    assert table(state).fresh == ()
