"""The bots under house rules."""

from random import Random

import pytest

import boardrules as br
from boardrules import bots
from boardrules.planetaire import (
    Discard,
    HouseMove,
    LaySuite,
    Resign,
    Rules,
    Spot,
    Transfer,
    new_game,
    position,
)
from tests.bots.playing import choice, named, play, win_share
from tests.planetaire.house_moves import give, take_pile

STOCK, DISCARDS = Spot("stock"), Spot("discards")
SHORT = Rules(planets_to_win=3)


def action_card(receiver):
    """Lose-moon now deals five cards, to the player or to the next."""

    def windfall(view, card):
        if view.phase == "play" and card is not None and card.id == "lose-moon":
            hand = Spot("hand", (view.seat + receiver) % view.players)
            played = Transfer(card, Spot("hand", view.seat), DISCARDS)
            return [played, *[Transfer(None, STOCK, hand)] * 5]
        return None

    return {"extra_moves": {"windfall": windfall}, "forbid": keep_lose_moon}


def keep_lose_moon(view, move):
    return "Play it." if isinstance(move, Discard) and move.card.id == "lose-moon" else None


def skip_draw(view, card):
    return [] if view.phase == "draw" and card is None else None


def donate_wild(view, card):
    return give(view, card) if card and card.id.startswith(("wild", "planet-x")) else None


def lowest_wins(results):
    if len(results) < 2:
        return None
    totals = [sum(points) for points in zip(*(result.points for result in results), strict=True)]
    return [seat for seat, total in enumerate(totals) if total == min(totals)]


GOOD = {
    "take-pile": br.variant("planetaire", "take-pile", extra_moves={"take-pile": take_pile}),
    "give": br.variant("planetaire", "give", extra_moves={"give": give}),
    "windfall": br.variant("planetaire", "windfall", **action_card(receiver=0)),
}


def ignoring(game, name="greedy", **options):
    bot = bots.get(game, name, **options)

    def choose(view, moves, rng):
        return bot(view, [move for move in moves if not isinstance(move, HouseMove)] or moves, rng)

    return choose


@pytest.mark.parametrize("name", ["give", "windfall"])
def test_greedy_beats_a_copy_that_ignores_a_good_house_move(name):
    game = GOOD[name]
    assert win_share(game, ["greedy", ignoring(game)], deals=15, rules=SHORT) > 0.55


@pytest.mark.parametrize("name", ["greedy", "swift", "search", "expert"])
@pytest.mark.parametrize(
    ("pile", "move"),
    [
        ("saturn luna titan ariel", "house take-pile"),
        ("umbriel luna triton nereid reverse ariel", "draw"),
    ],
)
def test_the_pile_is_taken_for_a_suite_and_not_for_rubbish(name, pile, move):
    hand = "rhea dione iapetus io europa charon charon phobos phobos"
    state = position([hand, "oberon"], discards=pile, game=GOOD["take-pile"])
    assert choice(name, state, iterations=12) == move


def test_a_hint_gives_rubbish_to_a_rival_and_keeps_what_the_rival_needs():
    tours = ["mercury venus earth mars uranus neptune", "mercury venus earth mars uranus"]
    state = position(["uranus neptune", "luna"], tours=tours, phase="play", game=GOOD["give"])
    hint = bots.hint(br.observe(state, 0))
    assert str(hint.move) == "house give uranus"
    assert "house move does more" in br.say(hint)


@pytest.mark.parametrize("players", [1, 2, 4])
def test_a_bad_house_move_is_left_alone(players):
    game = br.variant("planetaire", "bad", extra_moves={"skip": skip_draw, "donate": donate_wild})
    assert (
        play(game, ["greedy"] * players, 0, SHORT)[1]
        == (play("planetaire", ["greedy"] * players, 0, SHORT)[1])
    )


def test_an_action_card_that_helps_the_rival_is_kept():
    game = br.variant("planetaire", "present", **action_card(receiver=1))
    state = position(["lose-moon io io", "luna"], phase="play", game=game)
    assert choice("greedy", state) == "discard io"


@pytest.mark.parametrize("name", GOOD)
def test_rounds_end_when_everyone_uses_a_house_move(name):
    lineup = ["greedy", "swift", "greedy"]
    state, _ = play(GOOD[name], lineup, 0, Rules(planets_to_win=5))
    assert not any(result.capped for result in br.scoresheet(state))


def no_wilds_in_suites(view, move):
    has_wild = isinstance(move, LaySuite) and any(each.id.startswith("wild") for each in move.cards)
    return "Moons only." if has_wild and move.planet.id != "saturn" else None


def keep_planets(view, move):
    return "Keep it." if isinstance(move, Discard) and move.card.zone else None


def outer_first(view, move):
    is_early = isinstance(move, LaySuite) and move.planet.zone == "inner"
    return "Outer first." if is_early and not view.tables[view.seat].outer else None


@pytest.mark.parametrize("forbid", [no_wilds_in_suites, keep_planets, outer_first, keep_lose_moon])
def test_greedy_finds_another_way_when_its_plan_is_forbidden(forbid):
    game = br.variant("planetaire", "strict", forbid=forbid)
    state, _ = play(game, ["greedy"] * 2, 0, SHORT)
    assert not any(result.capped for result in br.scoresheet(state))


def test_search_plays_for_the_lowest_score_in_rakieta():
    game = br.variant("rakieta", "lowest", finish=lowest_wins)
    assert win_share(game, ["search", "greedy", "greedy"], deals=2, iterations=100) > 0.8


def test_search_plays_for_the_lowest_score_in_planetaire():
    game = br.variant("planetaire", "lowest", finish=lowest_wins)
    rules = Rules(max_turns=2)
    assert win_share(game, ["search", "greedy"], deals=4, rules=rules, iterations=60) > 0.7


@pytest.mark.parametrize("name", bots.names("planetaire"))
def test_bots_play_on_when_a_seat_resigns(name):
    bot, rng = named("planetaire", name, iterations=3), Random(0)
    state = br.apply(new_game(3, seed=0, rules=SHORT), Resign(), 1)
    while waiting := br.to_move(state):
        state = br.apply(state, bot(br.observe(state, waiting[0]), br.legal_moves(state), rng))
    assert br.outcome(state).reason == "grand_tour"
    assert br.observe(state, None).resigned == (1,)
