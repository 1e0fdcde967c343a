"""No bot takes a sure loss while it has another move."""

from random import Random

import pytest

import boardrules as br
from boardrules import bots
from boardrules.planetaire import Rules, new_game, position
from tests.bots.playing import choice

THINKERS = ["greedy", "swift", "search", "expert"]


def loses(state, move):
    after = br.apply(state, move)
    return br.is_over(after) and br.to_move(state)[0] not in br.winners(after)


@pytest.mark.parametrize("name", ["greedy", "swift"])
@pytest.mark.parametrize(
    ("players", "options"),
    [(2, {}), (3, {"steal_wilds": True}), (4, {"teams": True})],
)
def test_nobody_goes_out_into_a_penalty_that_loses_the_game(name, players, options):
    costly = {"planets_to_win": 1, "max_rounds": 1, "going_out_bonus": -1000, **options}
    rules, bot = Rules(max_turns=45 * players, **costly), bots.get("planetaire", name)
    state, rng, declined = new_game(players, seed=1, rules=rules), Random(0), False
    while not br.is_over(state):
        moves = br.legal_moves(state)
        move = bot(br.observe(state, br.to_move(state)[0]), moves, rng)
        if br.observe(state, None).turn + 1 < rules.max_turns:
            assert not loses(state, move)
            declined = declined or any(loses(state, each) for each in moves)
        state = br.apply(state, move)
    assert declined


def last_round(own, rival):
    return position(
        ["encke io", "luna"],
        tables=[["venus", own, "ceres vesta halley"], ["mercury", rival]],
        phase="play",
        turn=70,  # late enough for a bot to be in a hurry
        rules=Rules(max_rounds=1, max_turns=76),
    )


@pytest.mark.parametrize("name", THINKERS)
def test_the_points_decide_whether_going_out_is_a_loss(name):
    pluto, jupiter = "pluto charon", "jupiter io europa ganymede callisto"
    assert choice(name, last_round(pluto, jupiter), iterations=40) == "lay encke"
    assert choice(name, last_round(jupiter, pluto), iterations=40) != "lay encke"


def test_a_hint_says_why_it_does_not_go_out():
    state = last_round("jupiter io europa ganymede callisto", "pluto charon")
    assert "would lose the game" in br.say(bots.hint(br.observe(state, 0)))


@pytest.mark.parametrize("name", THINKERS)
def test_the_last_turn_is_not_ended_while_anything_else_is_left(name):
    state = position(
        ["io", "luna"],
        tables=[["wild-chiron"], ["pluto charon"]],
        phase="play",
        rules=Rules(max_rounds=1, max_turns=1),
    )
    assert choice(name, state, iterations=40) == "take wild-chiron"


def whoever_goes_out_loses(results):
    return [seat for seat in range(2) if seat != results[-1].went_out]


@pytest.mark.parametrize("name", THINKERS)
def test_a_variants_own_ending_counts_too(name):
    game = br.variant("planetaire", "misere", finish=whoever_goes_out_loses)
    table = ["venus", "pluto charon", "ceres vesta halley"]
    state = position(
        ["encke io", "luna"], tables=[table, []], phase="play", rules=Rules(max_turns=6), game=game
    )
    assert choice(name, state, iterations=40) != "lay encke"
