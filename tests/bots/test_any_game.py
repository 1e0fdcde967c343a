"""The bots on a game that gives them no tactics, or only some."""

from random import Random

import pytest
from attrs import evolve, frozen

import boardrules as br
from boardrules import bots
from tests.bots.playing import win_share


@frozen
class Heap:
    """Nim: take one to three stones, and whoever takes the last wins. It is its own view."""

    stones: int
    mover: int
    seat: int | None = None


def nim(tactics=None, score=lambda heap: (0, 0)):
    return br.Game(
        name="nim",
        player_counts=range(2, 3),
        rules_type=object,
        state_type=Heap,
        move_type=int,
        view_type=Heap,
        new_game=lambda players, seed, rules: Heap(9 + seed % 4, 0),
        parse_move=int,
        to_move=lambda heap: (heap.mover,) if heap.stones else (),
        legal_moves=lambda heap, seat: (1, 2, 3)[: heap.stones],
        apply=lambda heap, taken, seat: Heap(heap.stones - taken, 1 - seat),
        score=score,
        outcome=lambda heap: (
            None if heap.stones else br.Outcome(winners=(1 - heap.mover,), reason="", capped=False)
        ),
        observe=lambda heap, seat: evolve(heap, seat=seat),
        resample=lambda view, seed: evolve(view, seat=None),
        tactics=tactics,
    )


def taken(game, name, stones, seed=0, **options):
    return bots.get(game, name, **options)(Heap(stones, 0, 0), (1, 2, 3), Random(seed))


def test_greedy_sees_a_win_one_move_ahead_and_otherwise_varies():
    assert {taken(nim(), "greedy", 3, seed) for seed in range(20)} == {3}
    assert {taken(nim(), "greedy", 9, seed) for seed in range(20)} == {1, 2, 3}


def test_search_sees_further():
    assert [taken(nim(), "search", stones) for stones in (5, 6, 7)] == [1, 2, 3]
    assert win_share(nim(), ["search", "greedy"], deals=12) > 0.7


@pytest.mark.parametrize("iterations", [1, 2, 3, 50, 1000])
def test_search_keeps_to_its_budget(iterations):
    spent = []

    def rollout(heap, move, seat, rng):
        spent.append(move)
        return move * (len(spent) // 3 % 2 - 0.5)  # too noisy for any move to drop out

    taken(nim(br.Tactics(rollout=rollout)), "search", 9, iterations=iterations)
    assert iterations - 3 < len(spent) <= iterations


def test_every_candidate_gets_the_same_luck_and_a_tie_goes_to_greedy():
    luck = {1: [], 2: [], 3: []}

    def rollout(heap, move, seat, rng):
        luck[move].append(rng.random())
        return luck[move][-1]

    game = nim(br.Tactics(greedy=lambda view, moves, rng: 2, rollout=rollout))
    assert taken(game, "search", 9) == 2
    assert luck[1] == luck[2] == luck[3]
    assert len(set(luck[1])) > 1


def test_a_shortlist_of_one_is_played_without_a_rollout():
    tactics = br.Tactics(shortlist=lambda view, moves, rng: [3], rollout=pytest.fail)
    assert taken(nim(tactics), "search", 5) == 3


def test_generic_greedy_plays_for_points():
    scoring = nim(score=lambda heap: (heap.stones % 7, 0))
    assert [taken(scoring, "greedy", stones) for stones in (7, 8, 9)] == [1, 2, 3]
