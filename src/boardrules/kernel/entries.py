"""The loops over games, which Python calls. They trust their arguments' shapes and indexes."""

from typing import Final

from boardrules.core.shuffle import SEED_BYTES
from .cards import NONE
from .chance import LUCK_STEP, mixed
from .compiling import Array, Float32, Int8, compiled, copy_into, entry, wipe
from .dealing import deal_unseen
from .game import DEALING, LONGEST_ROUND, OVER, Game, Options, write_round
from .listing import any_action, is_legal, list_actions, new_listing
from .observation import Layout, observe
from .rules import apply, begin_game
from .swift import next_action

BOTS: Final = ("random", "swift")
RANDOM, SWIFT = range(len(BOTS))

_MOVES_A_CALL: Final = 1_000_000
"""Python hears of Ctrl-C only between calls."""


@entry
def start(
    games: Array[Game],
    indexes: Array[int],
    seeds: Array[Array[Int8]],
    players: int,
    rules: Options,
) -> None:
    for n in range(len(indexes)):
        game = games[indexes[n]]
        wipe(game)
        game.players = players
        copy_into(game.rules, rules)
        _set_seed(game, seeds[n])
        begin_game(game)


@entry
def resample(games: Array[Game], seen: Game, viewer: int, seeds: Array[Array[Int8]]) -> None:
    for index in range(len(games)):
        copy_into(games[index], seen)
        _set_seed(games[index], seeds[index])
        deal_unseen(games[index], viewer)


@compiled
def _set_seed(game: Game, seed: Array[Int8]) -> None:
    for place in range(SEED_BYTES):
        game.seed[place] = seed[place]
        game.luck = game.luck << 8 | seed[place] & 0xFF


@entry
def write_masks(games: Array[Game], masks: Array[Array[Int8]]) -> None:
    legal = new_listing()
    for index in range(len(games)):
        wipe(masks[index])
        list_actions(games[index], legal)
        for n in range(legal.size):
            masks[index][legal.actions[n]] = 1


@entry
def write_observations(
    games: Array[Game], viewers: Array[int], layout: Layout, rows: Array[Array[Float32]]
) -> None:
    for index in range(len(games)):
        wipe(rows[index])
        observe(games[index], viewers[index], layout, rows[index])


@entry
def find_refused(games: Array[Game], actions: Array[int], refused: Array[bool]) -> None:
    for index in range(len(games)):
        refused[index] = games[index].phase != OVER and not is_legal(games[index], actions[index])


@compiled
def play_move(game: Game, action: int, sheet: Array[Int8]) -> bool:
    """Play a legal action, and say whether the score sheet still has room for a round."""
    rounds = game.rounds_scored
    apply(game, action)
    if game.rounds_scored > rounds:
        write_round(game, sheet)
    return game.sheet_size + LONGEST_ROUND <= len(sheet)


@entry
def step(games: Array[Game], actions: Array[int], sheets: Array[Array[Int8]]) -> bool:
    """Play each game's action, which is legal or NONE, and say whether the sheets have room."""
    has_room = True
    for index in range(len(games)):
        game = games[index]
        if game.phase != OVER and actions[index] != NONE:
            has_room &= play_move(game, actions[index], sheets[index])
            game.scored_by_step = game.phase == DEALING
    return has_room


@entry
def play(
    games: Array[Game],
    first: int,
    bots: Array[Array[Int8]],
    last_rounds: Array[int],
    sheets: Array[Array[Int8]],
    moves: Array[int],
) -> int:
    """Play on from game `first` while the mover has a bot, and give the game to go on from.

    A game stops once it has scored as many rounds as its entry in `last_rounds`. The call ends
    early after many moves, and when that game's score sheet needs more room.
    """
    budget = _MOVES_A_CALL
    for index in range(first, len(games)):
        game = games[index]
        game.scored_by_step = False
        while game.phase != OVER and game.rounds_scored < last_rounds[index]:
            bot = bots[index][game.mover]
            if bot == NONE:
                break
            if bot == SWIFT:
                action = next_action(game)
            else:
                game.luck += LUCK_STEP
                action = any_action(game, mixed(game.luck))
            moves[index] += 1
            budget -= 1
            if not play_move(game, action, sheets[index]) or budget == 0:
                return index
    return len(games)


@entry
def swift_action(game: Game) -> int:
    return next_action(game)
