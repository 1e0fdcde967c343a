"""What a seed means, on a deck of our own, since the built-in decks and the judge may improve."""

import hashlib
import random

import pytest

from boardrules import rakieta
from tests.rakieta.helpers import card_of, choosing, deck, play_round

CARD_ORDERS = {
    0: [2, 6, 7, 1, 5, 0, 3, 4],
    7: [1, 3, 4, 2, 0, 6, 7, 5],
    2**256 - 1: [1, 4, 5, 6, 0, 7, 3, 2],
}
# By players and seed: moves, scores, winners and a digest.
GAMES = {
    (2, 0): (41, (2, 2), (0, 1), "36bbc4450e3b74a0"),
    (3, 7): (63, (8, 11, 5), (1,), "270924d6f23e7495"),
    (15, 1): (293, (11, 10, 12, 10, 8, 11, 9, 7, 7, 16, 6, 8, 7, 19, 5), (13,), "ed41e6b83dd232a9"),
}


def card_order(seed):
    state, order = choosing(2, seed=seed, rounds=8), []
    while not rakieta.is_over(state):
        order.append(deck().index(card_of(state)))
        state = play_round(state, "", "")
    return order


def random_game(players, seed):
    # random() is the one method of the generator that Python promises to keep stable.
    chance, digest, count = random.Random(seed).random, hashlib.sha256(), 0
    state = choosing(players, seed=seed)
    while seats := rakieta.to_move(state):
        seat = seats[int(chance() * len(seats))]
        moves = rakieta.legal_moves(state, seat)
        move = moves[int(chance() * len(moves))]
        digest.update(f"{seat} {len(moves)} {move}\n".encode())
        state, count = rakieta.apply(state, move, seat), count + 1
    for result in rakieta.scoresheet(state):
        words = [word.text for word in result.words]
        digest.update(repr((result.category, result.points, result.hits, words)).encode())
    return count, rakieta.score(state), rakieta.winners(state), digest.hexdigest()[:16]


def test_pinned_orders_of_the_cards():
    assert {seed: card_order(seed) for seed in CARD_ORDERS} == CARD_ORDERS


@pytest.mark.parametrize(("players", "seed"), GAMES)
def test_pinned_games(players, seed):
    assert random_game(players, seed) == GAMES[players, seed]
