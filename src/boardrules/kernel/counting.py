"""Plays games between `swift` bots, and counts what a play-test asks of them."""

from collections.abc import Sequence
from typing import Annotated, Any, Final

import numpy as np

from boardrules.core.tactics import Counts
from boardrules.planetaire._encoding import own_moves
from boardrules.planetaire._moves import MOVE_TAGS
from boardrules.planetaire._options import PLAYERS
from .cards import (
    DEAL,
    FACES,
    FIRST_PICK_UP,
    KIND,
    LARGEST_SUITE,
    LAY,
    LAY_SUITE,
    NONE,
    PARTS,
    PICK_UP_COUNT,
    REPLACE,
)
from .chance import LUCK_STEP, below, mixed
from .compiling import Array, Int8, compiled, dtype_of, each, entry, has, record
from .game import OVER, Game
from .listing import list_actions, new_listing
from .rules import apply, leaders
from .swift import next_action

_TAG_OF = {cls: tag for tag, cls in MOVE_TAGS.items()}
_TAGS = {KIND[n]: _TAG_OF[type(move)] for n, move in enumerate(own_moves(many_wilds=True))}
"""The type of each kind of action."""
_MOVES_A_CALL: Final = 1_000_000
"""Python hears of Ctrl-C only between calls."""


@record
class _Tally:
    """The fields of `Counts`, and what is needed on the way to them."""

    careless: int
    """The set of seats that play one move in ten at random."""
    played: int
    listed: int
    decisions: int
    moves: Annotated[Array[int], len(_TAGS)]
    rounds_dealt: int
    rounds_gone_out: int
    hands: Annotated[Array[int], PLAYERS.high]
    """The set of faces that each seat was dealt in this round."""
    laid: Annotated[Array[int], FACES]
    dealt: Annotated[Array[int], FACES]
    went_out: Annotated[Array[int], FACES]


def play_counting(
    games: Any, careless: Sequence[int], most_moves: int, most_rounds: int
) -> list[Counts]:
    """Play an array of new games, each to its end or for `most_moves`."""
    tallies: Any = np.zeros(len(games), dtype_of(_Tally))
    tallies["careless"] = careless
    leaders_by_round: Any = np.zeros((len(games), most_rounds), np.int8)
    first = _play(games, 0, most_moves, tallies, leaders_by_round)
    while first < len(games):
        first = _play(games, first, most_moves, tallies, leaders_by_round)
    columns = {name: tallies[name].tolist() for name in tallies.dtype.names}
    columns["moves"] = [{_TAGS[k]: n for k, n in enumerate(own)} for own in columns["moves"]]
    columns["leaders"] = [
        own[:rounds].tobytes()
        for own, rounds in zip(leaders_by_round, games["rounds_scored"], strict=True)
    ]
    return [*map(Counts, *(columns[name] for name in Counts._fields if name in columns))]


@compiled
def _count_deal(game: Game, tally: _Tally) -> None:
    tally.rounds_dealt += 1
    for seat in range(game.players):
        tally.hands[seat] = game.seats[seat].hand.faces
        for card in each(tally.hands[seat]):
            tally.dealt[card] += 1


@compiled
def _count_action(game: Game, action: int, tally: _Tally) -> int:
    """Count an action and the cards that it lays, and give its kind."""
    if action >= game.rules.first_theft:
        action = FIRST_PICK_UP + (action - game.rules.first_theft) % PICK_UP_COUNT
    kind, parts = KIND[action], PARTS[action]
    tally.played += 1
    tally.moves[kind] += 1
    if kind == LAY:
        tally.laid[parts[0]] += 1
    elif kind == REPLACE:
        tally.laid[parts[2]] += 1
    elif kind == LAY_SUITE:
        for slot in range(1, 1 + LARGEST_SUITE):
            if parts[slot] != NONE:
                tally.laid[parts[slot]] += 1
    return kind


@compiled
def _play_move(game: Game, tally: _Tally, leaders_by_round: Array[Int8]) -> None:
    legal = new_listing()
    list_actions(game, legal)
    tally.listed += legal.size
    tally.decisions += legal.size > 1
    game.luck += LUCK_STEP
    luck = mixed(game.luck)
    if has(tally.careless, game.mover) and below(luck, 10) == 0:
        action = legal.actions[below(mixed(luck), legal.size)]
    else:
        action = next_action(game)

    kind, rounds = _count_action(game, action, tally), game.rounds_scored
    apply(game, action)
    if kind == DEAL:
        _count_deal(game, tally)
    elif game.rounds_scored > rounds:
        leaders_by_round[rounds] = leaders(game, 0)
        if game.went_out != NONE:
            tally.rounds_gone_out += 1
            for card in each(tally.hands[game.went_out]):
                tally.went_out[card] += 1


@entry
def _play(
    games: Array[Game],
    first: int,
    most_moves: int,
    tallies: Array[_Tally],
    leaders_by_round: Array[Array[Int8]],
) -> int:
    """Play on from game `first` for a while, and give the game to go on from."""
    budget = _MOVES_A_CALL
    for index in range(first, len(games)):
        game, tally = games[index], tallies[index]
        if tally.rounds_dealt == 0:
            _count_deal(game, tally)
        while game.phase != OVER and tally.played < most_moves:
            _play_move(game, tally, leaders_by_round[index])
            budget -= 1
            if budget == 0:
                return index
    return len(games)
