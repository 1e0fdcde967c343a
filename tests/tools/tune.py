"""Tunes the bots' weights by self-play on the kernel: `python -m tests.tools.tune`.

Each candidate plays the middle of its generation, at every size of table and on the same deals.
The weights are passed at run time, so the kernel is compiled once. The result is compared with
today's weights on fresh seeds, and printed for `planetaire/_weights.py`.
"""

import argparse

import attrs
import numba
import numpy as np
from cmaes import CMA

from boardrules.kernel.arena import Arena
from boardrules.kernel.game import OVER
from boardrules.kernel.rules import apply
from boardrules.kernel.swift import action_in_style, styles_of
from boardrules.planetaire import Rules
from boardrules.planetaire._weights import WEIGHTS

# Some weights keep rounds from stalling or serve other options, and hardly show in a win rate.
FIXED = {"any_suite_in_a_hurry", "least_gain", "point", "patience", "deadlock", "gives_way"}
FIXED |= {"per_round_ahead", "per_point_ahead", "solitaire_risk"}  # Only a search reads these.
TUNED = [name for name in attrs.asdict(WEIGHTS) if name not in FIXED]
CHANCES = {"reach", "next_best_suite", "planet_x_will_do"}

# The players, the rules, and the table's part of the deals.
TABLES = {
    "solitaire": (1, Rules(), 0.2),
    "two": (2, Rules(), 0.4),
    "three": (3, Rules(), 0.15),
    "four": (4, Rules(), 0.1),
    "teams": (4, Rules(teams=True), 0.15),
}
FRESH_SEEDS = 10**9


@numba.njit
def wins(games, styles):
    """Plays the games out, and gives the second style's share of each. Its seat goes round."""
    shares = np.zeros(len(games))
    for index, game in enumerate(games):
        sides = 2 if game.rules.teams else game.players
        own = index % sides
        while game.phase != OVER:
            apply(game, action_in_style(game, styles[int(game.mover % sides == own)]))
        if game.winners >> own & 1:
            shares[index] = 1 / sum([game.winners >> side & 1 for side in range(sides)])
    return shares


def dealt(games, first_seed):
    """For each table, its part of so many new games."""
    for players, rules, part in TABLES.values():
        count = round(games * part)
        arena = Arena(players, rules, count)
        arena.start(range(count), range(first_seed, first_seed + count))
        yield arena.games


def weights_at(point):
    """Each coordinate is the logarithm of a factor on today's weight."""
    changed = {
        name: min(getattr(WEIGHTS, name) * np.exp(x), 1 if name in CHANCES else np.inf)
        for name, x in zip(TUNED, point, strict=True)
    }
    return attrs.evolve(WEIGHTS, **{name: float(f"{x:.2g}") for name, x in changed.items()})


def tune(generations, games):
    optimizer = CMA(np.zeros(len(TUNED)), sigma=0.35, population_size=24, seed=0)
    means = []
    for generation in range(generations):
        tables = list(dealt(games, generation * games))
        rival = styles_of(weights_at(optimizer.mean))
        losses = []
        for _ in range(optimizer.population_size):
            point = optimizer.ask()
            styles = np.concatenate([rival, styles_of(weights_at(point))])
            losses.append((point, -sum(wins(table.copy(), styles).sum() for table in tables)))
        optimizer.tell(losses)
        means.append(optimizer.mean.copy())
        print(generation, *attrs.astuple(weights_at(optimizer.mean)), flush=True)
    # Wins are noisy, so the middle wanders about the best weights.
    return weights_at(np.mean(means[-1 - generations // 4 :], axis=0))


def compare(weights, games):
    for name, table in zip(TABLES, dealt(games, FRESH_SEEDS), strict=True):
        old, new = (wins(table.copy(), styles_of(WEIGHTS, own)) for own in (WEIGHTS, weights))
        margin = 1.96 * np.std(new - old) / np.sqrt(len(table))
        print(f"{name}: from {old.mean():.1%} to {new.mean():.1%}, give or take {margin:.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--games", type=int, default=1500, help="for each candidate")
    arguments = parser.parse_args()
    weights = tune(arguments.generations, arguments.games)
    for name in TUNED:
        print(f"{name}: float = {getattr(weights, name)}")
    compare(weights, 20 * arguments.games)


if __name__ == "__main__":
    main()
