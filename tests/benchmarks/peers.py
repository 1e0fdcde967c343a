"""Random play in other libraries. Each function plays whole games and counts players' steps."""

import random

import pyspiel
import rlcard

STEPS = 3000


def openspiel(name, *, in_place, with_tensor=False):
    game = pyspiel.load_game(name)

    def play(number):
        rng, steps = random.Random(number), 0
        while steps < STEPS:
            state = game.new_initial_state()
            while not state.is_terminal():
                # A chance step is timed and not counted. Cards are equally likely, so the
                # cheap legal_actions will do in place of chance_outcomes.
                is_decision = not state.is_chance_node()
                steps += is_decision
                if with_tensor and is_decision:
                    state.observation_tensor()
                action = rng.choice(state.legal_actions())
                if in_place or not is_decision:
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


def pgx_sparrow_mahjong(count):
    """Random legal actions with resets, all in one compiled scan. Each step makes observations."""
    import jax
    import pgx
    from pgx.experimental import act_randomly, auto_reset

    env, length = pgx.make("sparrow_mahjong"), 8
    step = jax.vmap(auto_reset(env.step, env.init))

    def advance(state, key):
        choosing, dealing = jax.random.split(key)
        actions = act_randomly(choosing, state.legal_action_mask)
        return step(state, actions, jax.random.split(dealing, count)), None

    run = jax.jit(lambda state, key: jax.lax.scan(advance, state, jax.random.split(key, length))[0])
    state = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.PRNGKey(0), count))

    def play(number):
        nonlocal state
        state = jax.block_until_ready(run(state, jax.random.PRNGKey(number)))
        return count * length

    return play
