"""Where events say that each card came from and went."""

from itertools import groupby

import pytest

import boardrules as br
from boardrules import planetaire
from boardrules.planetaire import Rules, parse_move, position
from tests.planetaire.helpers import NINE_CARDS, laying, play


def second(hand, own=(), other=(), **more):
    """Seat 1 is past its draw."""
    rules = Rules(steal_wilds=True)
    return position(["", hand], tables=[other, own], to_move=1, phase="play", rules=rules, **more)


def journeys(state, text, viewer=1):
    _, events = br.step(state, parse_move(text))
    transfers = [each for event in events for each in event.seen_by(viewer).transfers]
    return "; ".join(
        f"{' '.join(str(each.card or '?') for each in same)}: {where(source)} > {where(target)}"
        for (source, target), same in groupby(transfers, lambda each: (each.source, each.target))
    )


def where(spot):
    return spot.area if spot.seat is None else f"{spot.area} {spot.seat}"


# fmt: off
JOURNEYS = [
    (lambda: position(["", NINE_CARDS], to_move=1, stock="io"), "draw", "io: stock > hand 1"),
    (lambda: position([NINE_CARDS, ""], stock="io"), "draw", "?: stock > hand 0"),
    (lambda: position(["", NINE_CARDS], to_move=1, discards="luna"), "draw discard",
     "luna: discards > hand 1"),
    (lambda: position(["", "io"], to_move=1, phase="forfeit"), "forfeit io",
     "io: hand 1 > discards"),
    (lambda: second("halley"), "lay halley", "halley: hand 1 > comets 1"),
    (lambda: second("lose-moon io"), "discard lose-moon with io",
     "lose-moon io: hand 1 > discards"),
    (lambda: second("pluto charon"), "suite pluto: pluto charon",
     "pluto charon: hand 1 > outer 1"),
    (lambda: second("venus", ["earth luna"]), "suite venus: venus",
     "earth luna: inner 1 > hand 1; venus: hand 1 > inner 1"),
    (lambda: second("venus", ["earth: planet-x luna"]), "suite venus: venus",
     "planet-x luna: inner 1 > hand 1; venus: hand 1 > inner 1"),
    (lambda: second("", ["wild-dactyl"]), "take wild-dactyl", "wild-dactyl: asteroids 1 > hand 1"),
    (lambda: second("", other=["wild-chiron"]), "take wild-chiron from 0",
     "wild-chiron: comets 0 > hand 1"),
    (lambda: second("luna", ["earth wild-chiron"]), "replace inner wild-chiron with luna",
     "luna: hand 1 > inner 1; wild-chiron: inner 1 > hand 1"),
    (lambda: second("pluto", other=["pluto: planet-x charon"]),
     "replace outer planet-x with pluto from 0",
     "pluto: hand 1 > outer 0; planet-x: outer 0 > hand 1"),
]
# fmt: on


@pytest.mark.parametrize(("build", "text", "expected"), JOURNEYS)
def test_the_cards_that_a_move_shifts(build, text, expected):
    assert journeys(build(), text) == expected


def test_a_deal_shows_the_backs_of_the_others_cards():
    ended = play(laying("io", rules=Rules(max_turns=1, hand_size=5)), "discard io")
    own = " ".join(map(str, br.observe(play(ended, "deal"), 1).hand))
    assert journeys(ended, "deal") == f"? ? ? ?: stock > hand 0; {own}: stock > hand 1"


def test_the_phantom_is_dealt_a_hand_and_takes_a_card_each_turn():
    state = position(["io"], phase="play")
    assert journeys(state, "discard io", 0) == "io: hand 0 > discards; ?: stock > phantom"
    ended = play(
        position(["io"], phase="play", rules=Rules(max_turns=1, hand_size=5)), "discard io"
    )
    assert journeys(ended, "deal", None) == "? ? ? ?: stock > hand 0; ? ? ? ?: stock > phantom"


def test_a_reshuffle_moves_the_discards_to_the_stock():
    (transfer,) = planetaire.Reshuffled(cards=(planetaire.card("io"),)).transfers
    assert (str(transfer.card), where(transfer.source), where(transfer.target)) == (
        "io",
        "discards",
        "stock",
    )


def test_a_swap_names_the_planet_only_where_planet_x_stood_for_it():
    def planet(suite):
        return br.step(second("venus", [suite]), parse_move("suite venus: venus"))[1][0].planet

    assert (planet("mercury"), str(planet("mercury: planet-x"))) == (None, "mercury")
    saved_by_0_1_0 = planetaire.PickedUp(seat=0, cards=(planetaire.card("planet-x"),))
    assert where(saved_by_0_1_0.transfers[0].source) == "table 0"


@pytest.mark.parametrize("gone", [0, 1, 2])
def test_no_cards_are_dealt_to_a_seat_that_has_resigned(gone):
    state = position(["io", "luna", "titan"], phase="play", rules=Rules(max_turns=1, hand_size=5))
    ended = br.apply(play(state, "discard io"), planetaire.Resign(), gone)
    others = [f"? ? ? ?: stock > hand {seat}" for seat in range(3) if seat != gone]
    assert journeys(ended, "deal", None) == journeys(ended, "deal", gone) == "; ".join(others)
