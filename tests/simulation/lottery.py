"""A one-move game whose true win rates are known, and bots for it that workers can import.

Each seat picks a number. The deal's ticket, from 0 to 99, says whether seat 0 wins whatever was
picked, or else the highest pick or the lowest. The games of one deal are thus far from independent.
"""

import os
import time
from pathlib import Path
from typing import Annotated

from attrs import evolve, frozen

import boardrules as br
from boardrules.core.shuffle import derived_seed


@frozen(kw_only=True)
class Rules:
    first_wins: Annotated[int, br.Between(0, 100)] = 0
    highest_wins: int = 50
    """With `first_wins`, in tickets of a hundred. On the rest the lowest wins."""


@frozen
class Pick:
    number: int

    def __str__(self):
        return f"pick {self.number}"


@frozen
class State:
    rules: Rules
    players: int
    ticket: int
    picks: tuple[int, ...] = ()


@frozen
class View:
    seat: int
    ticket: int
    rules: Rules
    players: int


def _apply(state, move, seat):
    if move.number not in (0, 1):
        raise br.IllegalMove("Pick 0 or 1.", "out_of_range")
    return evolve(state, picks=(*state.picks, move.number))


def _outcome(state):
    rules, picks = state.rules, state.picks
    if len(picks) < state.players:
        return None
    if state.ticket < rules.first_wins:
        return br.Outcome(winners=(0,), reason="first", capped=False)
    best = max(picks) if state.ticket < rules.first_wins + rules.highest_wins else min(picks)
    winners = tuple(seat for seat, pick in enumerate(picks) if pick == best)
    return br.Outcome(winners=winners, reason="best", capped=False)


GAME = br.Game(
    name="lottery",
    player_counts=range(1, 7),
    rules_type=Rules,
    state_type=State,
    move_type=Pick,
    view_type=View,
    new_game=lambda players, seed, rules: State(rules, players, derived_seed(seed, "") % 100),
    parse_move=lambda text: Pick(int(text.split()[1])),
    to_move=lambda state: (len(state.picks),) if len(state.picks) < state.players else (),
    legal_moves=lambda state, seat: (Pick(0), Pick(1)),
    apply=_apply,
    score=lambda state: (state.ticket,) * state.players,
    outcome=_outcome,
    observe=lambda state, seat: View(seat, state.ticket, state.rules, state.players),
    resample=lambda view, seed: State(view.rules, view.players, view.ticket, (0,) * view.seat),
).bind()

UNLUCKY = 13


def high(view, moves, rng):
    return Pick(1)


def low(view, moves, rng):
    return Pick(0)


def cheat(view, moves, rng):
    return Pick(7 if view.ticket == UNLUCKY else 0)


class Unpicklable(Exception):
    def __init__(self, two, arguments):
        super().__init__(f"{two} {arguments}")


def crash(view, moves, rng):
    if view.ticket == UNLUCKY:
        raise Unpicklable("bad", "luck")
    return Pick(0)


def die(view, moves, rng):
    os._exit(9)


def hang(view, moves, rng):
    if view.ticket == UNLUCKY:
        Path("hung").touch()
        time.sleep(3600)
    return Pick(0)
