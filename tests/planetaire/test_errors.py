"""The errors for bad cards, options, positions and rounds played with the box."""

import pytest

import boardrules as br
from boardrules import planetaire, rakieta
from boardrules.planetaire import Rules, Take, parse_move, position, score_round, standings

FULL = ["mars moon wild-asteroid", "pluto moon", "asteroid asteroid", "comet wild-comet"]


def deck_of(size, **rules):
    """Rules with the first `size` cards of a deck that has eight of each face."""
    counts = (min(8, max(0, size - 8 * place)) for place in range(len(planetaire.CARDS)))
    return Rules(copies=dict(zip(planetaire.CARDS, counts, strict=True)), **rules)


def second_seat(table, hand="", **rules):
    return score_round([[], table], ["", hand], rules=Rules(**rules))


def venus():
    return second_seat(["venus"])


# fmt: off
ERRORS = [
    (lambda: planetaire.card("marz"), "unknown_card",
     {"hint": ' Did you mean "mars"?', "given": "marz"},
     'There is no card "marz". Did you mean "mars"?'),
    (lambda: parse_move("replace outr planet-x with mars"), "unknown_zone",
     {"given": '"outr"', "hint": ' Did you mean "outer"?'},
     'A zone is inner or outer, not "outr". Did you mean "outer"?'),
    (lambda: parse_move("take planet-x from Ola"), "bad_owner", {"given": '"ola"'},
     'A table is named by the number of its seat, not by "ola".'),
    (lambda: parse_move("take planet-x from 1234567890"), "bad_owner", {"given": '"1234567890"'},
     'A table is named by the number of its seat, not by "1234567890".'),
    (lambda: Take("planet-x", -1), "bad_owner", {"given": "-1"},
     "A table is named by the number of its seat, not by -1."),
    (lambda: Take("planet-x", 2**53), "bad_owner", {"given": "9007199254740992"},
     "A table is named by the number of its seat, not by 9007199254740992."),
    (lambda: Rules(copies=3), "setup", {},
     'copies maps ids to counts, as in {"planet-x": 0}. It is not 3.'),
    (lambda: Rules(copies={"marz": 1}), "unknown_card",
     {"reason": 'There is no card "marz". Did you mean "mars"?'},
     'There is no card "marz". Did you mean "mars"?'),
    (lambda: Rules(copies={"mars": 9}), "out_of_range",
     {"name": "The number of copies of Mars", "low": 0, "high": 8, "given": "9"},
     "The number of copies of Mars must be a whole number from 0 to 8, not 9."),
    (lambda: deck_of(201), "deck_too_large", {"most": 200, "size": 201},
     "A deck has at most 200 cards, and this one would have 201."),
    (lambda: planetaire.new_game(3, seed=0, rules=Rules(teams=True)), "bad_players",
     {"needed": 4, "given": 3}, "Teams need 4 players, not 3."),
    (lambda: planetaire.new_game(1, seed=0, rules=deck_of(27)), "deck_too_small",
     {"size": 27, "needed": 28},
     "The deck is too small: it has 27 cards, and this deal needs 28."),
    (lambda: planetaire.new_game(2, seed=0, rules=deck_of(18)), "deck_too_small",
     {"size": 18, "needed": 19},
     "The deck is too small: it has 18 cards, and this deal needs 19."),
    (lambda: planetaire.new_game(3, seed=0, rules=deck_of(27)), "deck_too_small",
     {"size": 27, "needed": 28},
     "The deck is too small: it has 27 cards, and this deal needs 28."),
    (lambda: position([["io"] * 201]), "setup", {}, "No pile has more than 200 cards."),
    (lambda: position(["", ""], game="house"), "setup", {},
     'game must be a variant of planetaire, not "house".'),
    (lambda: position(["", ""], game=br.get_game("rakieta")), "setup", {},
     "game must be a variant of planetaire, not a value of type Game."),
    (lambda: second_seat([], "marz"), "unknown_card",
     {"hint": ' Did you mean "mars"?', "given": "marz", "seat": 1,
      "problem": 'There is no card "marz". Did you mean "mars"?'},
     'Seat 1: There is no card "marz". Did you mean "mars"?'),
    (lambda: second_seat([], "pluto pluto", copies={"pluto": 1}), "too_many_copies",
     {"card": "pluto", "count": 1, "seat": 1,
      "problem": "There are too many of Pluto: the deck has 1 copy."},
     "Seat 1: There are too many of Pluto: the deck has 1 copy."),
    (lambda: second_seat([], "pluto", copies={"pluto": 0}), "too_many_copies",
     {"card": "pluto", "count": 0, "seat": 1,
      "problem": "There are too many of Pluto: the deck has 0 copies."},
     "Seat 1: There are too many of Pluto: the deck has 0 copies."),
    (lambda: second_seat([], ["wild-comet"] * 9), "too_many_copies",
     {"card": "wild-comet", "count": 4, "seat": 1,
      "problem": 'There are too many of "wild-comet": the deck has 4.'},
     'Seat 1: There are too many of "wild-comet": the deck has 4.'),
    (lambda: second_seat(["earth moon moon"]), "suite_too_long",
     {"planet": "earth", "needs": 1, "seat": 1,
      "problem": "Earth needs 1 moon, and this suite has more."},
     "Seat 1: Earth needs 1 moon, and this suite has more."),
    (lambda: second_seat(["mars moon moon moon"]), "suite_too_long",
     {"planet": "mars", "needs": 2, "seat": 1,
      "problem": "Mars needs 2 moons, and this suite has more."},
     "Seat 1: Mars needs 2 moons, and this suite has more."),
    (lambda: second_seat(["pluto moon"], "charon", copies={"charon": 1}), "too_many_copies",
     {"card": "charon", "count": 1, "seat": 1,
      "problem": "There are too many of Charon: the deck has 1 copy."},
     "Seat 1: There are too many of Charon: the deck has 1 copy."),
    (lambda: second_seat(["planet-x"]), "bad_group",
     {"card": "planet-x", "hint": ' Name it, as in "venus: planet-x".', "seat": 1,
      "problem": 'The group with Planet X is no planet\'s suite and no row. '
                 'Name it, as in "venus: planet-x".'},
     "Seat 1: The group with Planet X is no planet's suite and no row. Name it, as in "
     '"venus: planet-x".'),
    (lambda: second_seat(["earth moon", "earth moon"], copies={"luna": 1}), "two_suites",
     {"zone": "inner", "card": "earth", "seat": 1,
      "problem": "A table holds one inner suite, so there is no room for Earth."},
     "Seat 1: A table holds one inner suite, so there is no room for Earth."),
    (lambda: second_seat(["ceres vesta ida"]), "row_full",
     {"row": "asteroids", "limit": 2, "card": "ida", "seat": 1,
      "problem": "You already have 2 asteroids: there is no room for Ida."},
     "Seat 1: You already have 2 asteroids: there is no room for Ida."),
    (lambda: second_seat(["encke halley"], comets=1), "row_full",
     {"row": "comets", "limit": 1, "card": "encke", "seat": 1,
      "problem": "You already have 1 comet: there is no room for Encke."},
     "Seat 1: You already have 1 comet: there is no room for Encke."),
    (lambda: score_round([["pluto moon"]], [""]), "suite_out_of_order",
     {"planet": "pluto", "next": "jupiter", "seat": 0,
      "problem": "Solitaire tours outward from the Sun: lay Jupiter before Pluto."},
     "Seat 0: Solitaire tours outward from the Sun: lay Jupiter before Pluto."),
    (lambda: score_round([FULL, FULL], ["", ""]), "several_went_out", {"seats": (0, 1)},
     "Only one player can go out, and Seat 0 and Seat 1 have full tables."),
    (lambda: score_round([[]], ["", ""]), "setup", {}, "tables needs one entry a seat: 2, not 1."),
    (lambda: score_round([], []), "out_of_range",
     {"name": "The number of hands", "low": 1, "high": 4, "given": "0"},
     "The number of hands must be a whole number from 1 to 4, not 0."),
    (lambda: score_round([[]], [""], rules=rakieta.Rules()), "setup", {},
     "rules must be the Rules of planetaire, not a value of type rakieta.Rules."),
    (lambda: score_round([[], []], ["", ""], earlier=[venus()], rules=Rules(planets_to_win=1)),
     "game_over", {}, "The game is over: no more rounds can be scored."),
    (lambda: standings([], rules=rakieta.Rules()), "setup", {},
     "rules must be the Rules of planetaire, not a value of type rakieta.Rules."),
    (lambda: standings(venus()), "setup", {},
     "The results must be a list, not a value of type planetaire.RoundResult."),
    (lambda: standings([7]), "setup", {}, "Expected a RoundResult of planetaire, not 7."),
    (lambda: standings([planetaire.RoundResult(points=(), went_out=None, capped=True, lines=())]),
     "out_of_range", {"name": "The number of seats", "low": 1, "high": 4, "given": "0"},
     "The number of seats must be a whole number from 1 to 4, not 0."),
    (lambda: standings([venus(), venus()]), "bad_results", {},
     'These results are not the rounds of one game by these rules. scoresheet[1].lines[1]: '
     'The Tour shows otherwise. Score each round with the same rules=, and with the rounds '
     'before it as earlier=.'),
]
# fmt: on


@pytest.mark.parametrize(("attempt", "code", "params", "message"), ERRORS)
def test_an_error_has_its_code_its_params_and_its_message(attempt, code, params, message):
    with pytest.raises(br.BoardRulesError) as caught:
        attempt()
    assert (caught.value.code, caught.value.params, str(caught.value)) == (code, params, message)


def test_the_limits_themselves_are_allowed():
    assert len(br.observe(planetaire.new_game(2, seed=0, rules=deck_of(200)), 0).hand) == 9
    assert br.observe(planetaire.new_game(2, seed=0, rules=deck_of(19)), 0).stock_size == 1
    assert len(br.observe(position([[*deck(200)], ""], rules=deck_of(200)), 0).hand) == 200
    assert parse_move("take planet-x from 123456789").owner == 123456789
    assert Take("planet-x", 2**53 - 1).owner == 2**53 - 1


def deck(size):
    return (planetaire.CARDS[place // 8] for place in range(size))


def test_a_long_name_is_cut_in_the_params():
    with pytest.raises(br.NotationError) as caught:
        planetaire.card("x" * 500)
    assert caught.value.params["given"] == "x" * 100
