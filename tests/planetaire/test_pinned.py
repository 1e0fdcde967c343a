"""What a seed means. A change here breaks every record and study that names a seed."""

import hashlib
import random

import pytest

from boardrules import planetaire
from boardrules.planetaire import Rules, new_game
from tests.planetaire.helpers import hand, play

DEALS = {
    (3, 7): [
        "jupiter saturn luna europa iapetus umbriel ariel ida hyakutake",
        "venus charon io rhea triton gaspra halley wild-dactyl wild-phoebe",
        "mercury venus earth neptune pluto luna io larissa wild-chiron",
    ],
    (2, 2**256 - 1): [
        "mars jupiter uranus uranus europa titania titania nereid borrelly",
        "luna phobos charon rhea eros reverse reverse reverse lose-moon",
    ],
    (1, 0): ["venus neptune phobos charon europa triton larissa eros hale-bopp"],
}
# Players, seed and rules; then moves, rounds, scores, winners, the ending and a digest.
GAMES = {
    "two": (
        (2, 7, Rules()),
        (3227, 20, (185, 628), (1,), "grand_tour", "6a9b3e50d1e150fb"),
    ),
    "three": (
        (3, 1, Rules()),
        (5205, 25, (181, 472, 324), (1,), "grand_tour", "dff90968b5c958ca"),
    ),
    "four": (
        (4, 2, Rules()),
        (12153, 41, (-50, 89, 31, -4), (1,), "grand_tour", "a485c182bf101930"),
    ),
    "teams": (
        (4, 3, Rules(teams=True)),
        (7049, 24, (-48, 158, -48, 158), (1, 3), "grand_tour", "6bd3a7deddc91502"),
    ),
    "solitaire": (
        (1, 11, Rules()),
        (151, 1, (0,), (), "stock_exhausted", "32d9dec1d04bbc30"),
    ),
    "debts": (
        (3, 4, Rules(moon_debt=True, hand_size=15)),
        (2964, 16, (333, 114, 167), (0,), "grand_tour", "5151c855613f7744"),
    ),
    "stock only": (
        (2, 5, Rules(draw_from_discard=False, planet_multiplier=3)),
        (8223, 51, (-28, -61), (0,), "grand_tour", "a4247395f655db87"),
    ),
    "caps": (
        (2, 6, Rules(hand_size=5, max_turns=90, max_rounds=4)),
        (802, 4, (186, 97), (1,), "max_rounds", "0cde625b8c710534"),
    ),
}


def lines_of_play(state, depth):
    if not depth:
        return 1
    following = (planetaire.apply(state, move) for move in planetaire.legal_moves(state))
    return sum(lines_of_play(each, depth - 1) for each in following)


def random_game(players, seed, rules):
    # random() is the one method of the generator that Python promises to keep stable.
    chance, digest, count = random.Random(seed).random, hashlib.sha256(), 0
    state = new_game(players, seed=seed, rules=rules)
    while moves := planetaire.legal_moves(state):
        move = moves[int(chance() * len(moves))]
        digest.update(f"{planetaire.to_move(state)} {len(moves)} {move}\n".encode())
        state, count = planetaire.apply(state, move), count + 1
    sheet, outcome = planetaire.scoresheet(state), planetaire.outcome(state)
    digest.update(repr([result.points for result in sheet]).encode())
    ending = outcome.winners, outcome.reason
    return count, len(sheet), planetaire.score(state), *ending, digest.hexdigest()[:16]


def test_pinned_deals():
    for (players, seed), hands in DEALS.items():
        state = new_game(players, seed=seed)
        assert [hand(state, seat) for seat in range(players)] == hands


def test_a_pinned_second_round():
    state = play(new_game(2, seed=7, rules=Rules(max_turns=1)), "draw")
    assert hand(state) == "earth jupiter saturn luna europa iapetus umbriel ariel ida hyakutake"
    state = play(state, "discard earth", "deal")
    assert hand(state) == "jupiter ganymede rhea iapetus dione titania umbriel vesta reverse"


def test_a_pinned_position():
    state = play(planetaire.position(["", ""], seed=7), "draw")
    assert (
        hand(state) == "mercury jupiter saturn europa ariel ariel pallas tempel lose-moon lose-moon"
    )


def test_pinned_move_counts():
    assert [lines_of_play(new_game(2, seed=7), depth) for depth in range(1, 7)] == [
        1,
        13,
        52,
        406,
        2678,
        17800,
    ]


@pytest.mark.parametrize("mode", GAMES)
def test_pinned_games(mode):
    setup, expected = GAMES[mode]
    assert random_game(*setup) == expected
