"""Four players in two teams."""

from boardrules import planetaire
from boardrules.planetaire import Rules, position
from tests.planetaire.helpers import ALL_BUT_A_COMET, all_but, ids, lines, play, public, refusal

TEAMS = Rules(teams=True)


def going_out(tables=((), (), ()), hands=("", "", ""), **more):
    """Seat 0 goes out with Mercury and Jupiter, for 68 points."""
    tables = [ALL_BUT_A_COMET, *tables]
    state = position(["halley", *hands], tables=tables, phase="play", rules=TEAMS, **more)
    return play(state, "lay halley")


def suites(state):
    return [line for line in lines(state) if line[1] in ("new_suite", "partner_scored")]


def test_seats_0_and_2_play_1_and_3_with_one_score_shown_at_both_seats():
    state = going_out([["venus"], ["ida"], ["earth luna"]])
    assert planetaire.scoresheet(state)[-1].points == planetaire.score(state) == (69, 51, 69, 51)


def test_partners_share_one_tour():
    tours = public(going_out([["venus"], ["pluto charon"], ["earth luna"]])).tours
    assert [ids(tour) for tour in tours] == ["mercury jupiter pluto", "venus earth"] * 2


def test_a_planet_that_the_team_has_toured_is_a_retro_tour_for_both():
    state = going_out([[], ["mercury"], []], tours=["mercury", ""] * 2)
    assert [line[0] for line in lines(state) if line[1] == "retro_tour"] == [0, 2]
    assert planetaire.score(state) == (58, 0, 58, 0)


def test_the_partner_of_the_player_who_goes_out_is_set():
    state = going_out(hands=["", "pluto", ""])
    assert (2, "set", "pluto", -9) in lines(state)
    assert planetaire.score(state) == (59, 0, 59, 0)


def test_if_both_lay_the_same_new_planet_only_the_better_suite_scores():
    state = going_out([["earth luna"], ["mercury: planet-x"], ["earth wild-dactyl"]])
    assert suites(state) == [
        (0, "partner_scored", "mercury", 0),
        (0, "new_suite", "jupiter io europa ganymede callisto", 54),
        (1, "new_suite", "earth luna", 31),
        (2, "new_suite", "planet-x", 100),
        (3, "partner_scored", "earth wild-dactyl", 0),
    ]
    assert planetaire.score(state) == (158, 31, 158, 31)


def test_of_two_equal_suites_one_scores():
    assert planetaire.score(going_out([[], ["mercury"], []])) == (68, 0, 68, 0)


def test_an_opponents_suite_of_the_same_planet_scores_too():
    assert planetaire.score(going_out([["mercury"], [], []])) == (68, 10, 68, 10)


def test_partners_win_together_on_planets_that_either_laid():
    state = going_out([["venus"], [], ["pluto charon"]], tours=["", all_but("venus pluto")] * 2)
    assert planetaire.winners(state) == (1, 3)


def test_hands_stay_secret_and_tables_separate():
    tables = [["wild-chiron"], [], ["ceres vesta", "wild-phoebe"], []]
    one, other = (
        position(["ida", "", partner, ""], tables=tables, phase="play", rules=TEAMS)
        for partner in ("io", "luna")
    )
    assert planetaire.observe(one, 0) == planetaire.observe(other, 0)
    assert refusal(play(one, "lay ida"), "take wild-phoebe") == "not_on_table"


def test_without_teams_four_players_score_alone():
    tables = [ALL_BUT_A_COMET, [], ["mercury"], []]
    state = play(position(["halley", "", "", ""], tables=tables, phase="play"), "lay halley")
    assert planetaire.score(state) == (68, 0, 10, 0)
