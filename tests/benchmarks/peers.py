"""Random play in other libraries. Each function plays whole games and counts players' steps."""

import random

import pyspiel
import rlcard

STEPS = 3000


def openspiel(name, *, in_place):
    game = pyspiel.load_game(name)

    def play(number):
        rng, steps = random.Random(number), 0
        while steps < STEPS:
            state = game.new_initial_state()
            while not state.is_terminal():
                # A chance step is timed and not counted. Cards are equally likely, so the
                # cheap legal_actions will do in place of chance_outcomes.
                steps += not state.is_chance_node()
                action = rng.choice(state.legal_actions())
                if in_place:
                    state.apply_action(action)
                else:
                    state = state.child(action)
        return steps

    return play


def rlcard_gin_rummy():
    """The bare game, since the environment also encodes an observation at every step."""
    env = rlcard.make("gin-rummy")

    def play(number):
        rng, steps = random.Random(number), 0
        env.seed(number)
        game = env.game
        while steps < STEPS:
            game.init_game()
            while not game.is_over():
                game.step(rng.choice(game.judge.get_legal_actions()))
                steps += 1
        return steps

    return play
