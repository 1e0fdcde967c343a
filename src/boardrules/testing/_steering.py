"""Chooses moves so that play reaches the rare ones, and the endings that chance seldom does."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, Final, TypeAlias

from boardrules.core.game import AnyGame
from boardrules.testing._candidates import by_kind, made_up_moves
from boardrules.testing._faults import expect
from boardrules.testing._values import Maker, leaves

Play: TypeAlias = tuple[int, Any]
"""A seat and its move."""

SKILLS: Final = (0.95, 0.0, 0.6)
"""Shares of moves left to the game's greedy player. Skill ends games; chance finds the corners."""

_FREE_SHARE = 0.2


def choose(game: AnyGame, state: Any, skill: float, rng: Random) -> Play:
    seat = rng.choice(game.to_move(state))
    listed = game.legal_moves(state, seat)
    expect(listed, "stuck", f"Seat {seat} is to move, and has no legal move.")
    if rng.random() < _FREE_SHARE and any(map(game.is_free_move, listed)):
        return seat, _free_move(game, state, seat, listed, rng)
    greedy = game.tactics and game.tactics.greedy
    if greedy and len(listed) > 1 and rng.random() < skill:
        move = greedy(game.observe(state, seat), listed, rng)
        expect(move in listed, "tactics", "The greedy player chose a move that is not listed.")
        return seat, move
    # Choosing the kind first gives one rare move as much chance as ten common ones.
    return seat, rng.choice(rng.choice(by_kind(listed)) if rng.random() < 0.5 else listed)


def play_on(game: AnyGame, state: Any, skill: float, rng: Random) -> Iterator[tuple[Play, Any]]:
    """Each play from `state` to the end, with the state after it."""
    while not game.is_over(state):
        seat, move = choose(game, state, skill, rng)
        state = game.apply(state, move, seat)
        yield (seat, move), state


def _free_move(game: AnyGame, state: Any, seat: int, listed: Sequence[Any], rng: Random) -> Any:
    maker = Maker(rng, [*leaves(tuple(listed))])
    free = [move for move in made_up_moves(game, listed, maker, rng) if game.is_free_move(move)]
    rng.shuffle(free)
    accepted = (move for move in free if game.why_illegal(state, move, seat) is None)
    return next(accepted, rng.choice(listed))
