"""Fits the network of `kernel/instinct.py`: `python -m tests.tools.fit_instinct`.

In each generation one seat plays by the network against `swift`. At each of its choices the
favourite and the others are played out on the true cards, and the network learns by how much their
chances of winning differ. The first generation's network is all zeros, and so plays as `swift`.
"""

import argparse
from pathlib import Path
from random import Random

import jax
import numpy as np
import optax

from boardrules import kernel
from boardrules.kernel.arena import Arena
from boardrules.kernel.chance import LUCK_STEP, below, mixed
from boardrules.kernel.compiling import Array, Float32, compiled, entry
from boardrules.kernel.expert import rollout
from boardrules.kernel.game import OVER, Game
from boardrules.kernel.instinct import (
    FEATURES,
    Choices,
    Network,
    describe,
    favourite,
    new_choices,
    new_features,
    winning_chance,
)
from boardrules.kernel.rules import apply
from boardrules.kernel.swift import next_action
from boardrules.planetaire import Rules

# The players, whether they are in teams, and the table's part of the games.
TABLES = {
    "solitaire": (1, False, 0.12),
    "two": (2, False, 0.62),
    "three": (3, False, 0.1),
    "four": (4, False, 0.07),
    "teams": (4, True, 0.09),
}
# One batch in five changes some of these, so that the network knows more than the standard game.
OPTIONS = {
    "draw_from_discard": [False],
    "moon_debt": [True],
    "steal_wilds": [True],
    "hand_size": [7, 8, 12, 14],
    "planet_multiplier": [0, 3, 30],
    "going_out_bonus": [-50, 25, 100],
    "asteroids": [0, 1, 3],
    "comets": [0, 1, 3],
    "planets_to_win": [2, 4, 6],
    "copies": [{"planet-x": 0}, {"planet-x": 4}, {"wild-chiron": 0, "wild-dactyl": 0}],
}
GAMES_A_BATCH, MOST_EXAMPLES_A_GAME = 50, 500
FRESH_SEEDS = 10**9
FAR_BEHIND = 0.045
"""Only one in eight of the choices rated so far below the favourite is played out."""
SCALE = 10
"""Brings the leads to about the size of an untrained network's answers."""
EXAMPLES_A_STEP, STEPS_A_CALL = 2048, 32


@compiled
def write_features(game: Game, choices: Choices, n: int, row: Array[Float32], start: int) -> None:
    features = new_features()
    describe(game, choices, n, features)
    for place in range(FEATURES):
        row[start + place] = features.values[place]


@entry
def play(
    games: Array[Game], network: Network, examples: Array[Array[Float32]], wins: Array[float]
) -> int:
    """An example is the favourite's features, another choice's, and that one's lead."""
    size, choices = 0, new_choices()
    for index in range(len(games)):
        game = games[index]
        seat = index % game.players
        while game.phase != OVER:
            if game.mover != seat:
                apply(game, next_action(game))
                continue
            best, usual = favourite(game, network, choices), -1.0
            for n in range(choices.size):
                game.luck += LUCK_STEP
                is_close = choices.ratings[n] > choices.ratings[choices.best] - FAR_BEHIND
                is_wanted = n != choices.best and (is_close or below(mixed(game.luck), 8) == 0)
                if is_wanted and size < len(examples):
                    usual = rollout(game, best, network) if usual < 0 else usual
                    row = examples[size]
                    write_features(game, choices, choices.best, row, 0)
                    write_features(game, choices, n, row, FEATURES)
                    row[2 * FEATURES] = rollout(game, choices.actions[n], network) - usual
                    size += 1
            apply(game, best)
        wins[index] = winning_chance(game, seat)
    return size


def played(network, players, rules, seeds, most_examples):
    arena = Arena(players, rules, len(seeds))
    arena.start(range(len(seeds)), seeds)
    examples = np.empty((most_examples, 2 * FEATURES + 1), np.float32)
    wins = np.empty(len(seeds))
    size = play(arena.games, network, examples, wins)
    return examples[:size].astype(np.float16), wins


def gather(network, games, rng):
    for _ in range(games // GAMES_A_BATCH):
        ((players, teams, _),) = rng.choices([*TABLES.values()], [t[2] for t in TABLES.values()])
        changed = rng.sample(sorted(OPTIONS), rng.randint(1, 3)) if rng.random() < 0.2 else []
        rules = Rules(teams=teams, **{name: rng.choice(OPTIONS[name]) for name in changed})
        seeds = [rng.randrange(2**64, 2**128) for _ in range(GAMES_A_BATCH)]
        yield played(network, players, rules, seeds, GAMES_A_BATCH * MOST_EXAMPLES_A_GAME)[0]


def error(layers, examples):
    def rating(features):
        first, second, last = layers
        return jax.nn.relu(jax.nn.relu(features @ first) @ second) @ last

    usual, other, lead = jax.numpy.split(examples.astype("float32"), [FEATURES, 2 * FEATURES], 1)
    return optax.squared_error(rating(other) - rating(usual), SCALE * lead[:, 0]).mean()


def fit(layers, examples, epochs, rng):
    calls = len(examples) // (EXAMPLES_A_STEP * STEPS_A_CALL)
    schedule = optax.cosine_decay_schedule(4e-3, epochs * calls * STEPS_A_CALL, alpha=0.01)
    optimizer = optax.adamw(schedule, weight_decay=0.03)

    def step(state, batch):
        layers, moments = state
        updates, moments = optimizer.update(jax.grad(error)(layers, batch), moments, layers)
        return (optax.apply_updates(layers, updates), moments), None

    advance = jax.jit(lambda state, batches: jax.lax.scan(step, state, batches)[0])
    state = layers, optimizer.init(layers)
    for _ in range(epochs):
        order = rng.permutation(len(examples))[: calls * STEPS_A_CALL * EXAMPLES_A_STEP]
        for chosen in order.reshape(calls, STEPS_A_CALL, EXAMPLES_A_STEP):
            state = advance(state, examples[chosen])
    return state[0]


def network_of(layers):
    first, second, last = layers
    weights = np.concatenate([first, second, last / SCALE], axis=None, dtype=np.float32)
    return Network.from_buffer_copy(weights)


def report(network, games):
    for name, (players, teams, _) in TABLES.items():
        seeds = range(FRESH_SEEDS, FRESH_SEEDS + games)
        wins = played(network, players, Rules(teams=teams), seeds, 0)[1]
        margin = 1.96 * wins.std() / np.sqrt(games)
        print(f"  {name}: {wins.mean():.1%}, give or take {margin:.1%}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[6000, 20_000, 80_000])
    parser.add_argument("--epochs", type=int, default=8)
    arguments = parser.parse_args()
    deals, numbers, network, earlier = Random(0), np.random.default_rng(0), Network(), []
    shapes = map(np.shape, (network.first, network.second, network.last))
    layers = [numbers.standard_normal(shape, np.float32) / shape[0] ** 0.5 for shape in shapes]
    for games in arguments.games:
        latest = [*gather(network, games, deals)]
        examples, earlier = np.concatenate(earlier + latest), latest
        layers = fit(layers, examples, arguments.epochs, numbers)
        network = network_of(layers)
        print(f"Fitted to {len(examples):,} examples. With no search, against swift:")
        report(network, 6000)
    (Path(kernel.__file__).parent / "instinct.bin").write_bytes(network)


if __name__ == "__main__":
    main()
