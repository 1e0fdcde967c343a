"""Plays games between bots, checking each choice."""

from random import Random

import boardrules as br
from boardrules import bots


def named(game, name, iterations):
    return bots.get(game, name, iterations=iterations if name in ("search", "expert") else None)


def play(game, lineup, seed, rules=None, iterations=None):
    """The last state and the moves' text. `lineup` has a bot, or its name, for each seat."""
    game = br.get_game(game) if isinstance(game, str) else game
    seated = [bot if callable(bot) else named(game, bot, iterations) for bot in lineup]
    state, rng, played = game.new_game(len(lineup), seed=seed, rules=rules), Random(seed), []
    while waiting := game.to_move(state):
        seat = waiting[0]
        moves = game.legal_moves(state, seat)
        move = seated[seat](game.observe(state, seat), moves, rng)
        assert any(move is listed for listed in moves)
        state = game.apply(state, move, seat)
        played.append(str(move))
    return state, played


def win_share(game, lineup, deals, **options):
    """The share of wins that go to the first bot, over every rotation of each deal."""
    shares = []
    for seed in range(deals):
        for turn in range(len(lineup)):
            seated = lineup[turn:] + lineup[:turn]
            state, _ = play(game, seated, seed, **options)
            winners = (br.get_game(game) if isinstance(game, str) else game).winners(state)
            shares.append(sum(seated[seat] == lineup[0] for seat in winners) / (len(winners) or 1))
    return sum(shares) / len(shares)


def choice(name, state, seed=0, iterations=None):
    """The text of the move that a bot makes in `state`."""
    view = br.observe(state, br.to_move(state)[0])
    return str(named(state.game, name, iterations)(view, br.legal_moves(state), Random(seed)))
