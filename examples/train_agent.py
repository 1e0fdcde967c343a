"""Trains a small NumPy agent to play whole games of Planetaire, in the vector environment.

It needs the gymnasium and batch extras. The agent learns by REINFORCE against random play. A whole
game is too long to trace a win to its moves, so it is also rewarded for each planet that it tours
before its rival does. It is tested on deals that it has not practised on.
"""

import argparse
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

import boardrules as br
from boardrules import planetaire
from boardrules.adapters.gymnasium import VectorEnv, vector_env

Array: TypeAlias = NDArray[Any]

GAMES_AT_ONCE = 128
STEPS_A_BATCH = 100
DISCOUNT = 0.97
LEARNING_RATE = 0.04
SEEN = ("hand", "top_discard", "tours", "suites")
"""The parts of an observation that the agent looks at."""


def terms_of(move: planetaire.Move) -> set[str]:
    """What a move shares with others, so that playing one rare suite teaches about the rest."""
    if isinstance(move, planetaire.LaySuite):
        return {"suite", f"suite {move.planet}"}
    verb, *words = str(move).split()
    return {verb, *(f"{verb} {word}" for word in words if verb in ("draw", "discard"))}


class Agent:
    """A softmax policy. A move is worth the sum of its terms, each linear in what is seen."""

    def __init__(self, envs: VectorEnv, rng: np.random.Generator) -> None:
        encoder, view = envs.encoder, br.observe(planetaire.new_game(2, seed=0), 0)
        terms = [terms_of(encoder.decode_move(n, view)) for n in range(encoder.action_count)]
        vocabulary = sorted(set().union(*terms))
        self.terms = np.array([[term in own for term in vocabulary] for own in terms], np.float32)
        columns = np.arange(encoder.size)
        self.seen = np.concatenate([columns[encoder.features[name]] for name in SEEN])
        self.weights = np.zeros((len(self.seen) + 1, len(vocabulary)), np.float32)
        self.mean_square = np.zeros_like(self.weights)
        self.rng = rng

    def act(self, observations: Array, masks: Array) -> tuple[Array, Array, Array]:
        """Each row's action, and two arrays that multiply to its log-probability's gradient."""
        inputs = np.pad(observations[:, self.seen], ((0, 0), (0, 1)), constant_values=1)
        # Few actions are legal, so all the rows' legal actions are weighed in one flat list.
        rows, actions = np.divmod(np.flatnonzero(masks.view(bool)), masks.shape[1])
        starts, terms = np.searchsorted(rows, np.arange(len(masks))), self.terms[actions]
        worth = np.einsum("at,at->a", terms, (inputs @ self.weights)[rows])
        odds = np.exp(worth - np.maximum.reduceat(worth, starts)[rows])
        chances = odds / np.add.reduceat(odds, starts)[rows]
        luck = worth + self.rng.gumbel(size=len(worth))
        chosen = np.flatnonzero(luck == np.maximum.reduceat(luck, starts)[rows])
        surprises = terms[chosen] - np.add.reduceat(chances[:, None] * terms, starts)
        return actions[chosen], inputs, surprises

    def learn(self, inputs: Array, surprises: Array, rewards: Array) -> None:
        """Move towards the actions that were followed by more than the usual reward, by RMSProp."""
        returns = rewards.astype(np.float32)
        for step in reversed(range(len(returns) - 1)):
            returns[step] += DISCOUNT * returns[step + 1]
        returns -= returns.mean(axis=1, keepdims=True)
        gradient = np.tensordot(inputs * returns[..., None], surprises, ([0, 1], [0, 1]))
        self.mean_square += 0.05 * (gradient**2 - self.mean_square)
        self.weights += LEARNING_RATE * gradient / (np.sqrt(self.mean_square) + 1)


def lead(envs: VectorEnv, observations: Array) -> Array:
    """How many more planets the learner has toured than its rival."""
    own, rivals = np.split(observations[:, envs.encoder.features["tours"]], 2, axis=1)
    return np.asarray(own.sum(axis=1) - rivals.sum(axis=1))


def train(envs: VectorEnv, agent: Agent, batches: int, seed: int) -> None:
    observations, _ = envs.reset(seed=seed)
    ended = np.zeros(envs.num_envs, bool)
    for _ in range(batches):
        steps = []
        for _ in range(STEPS_A_BATCH):
            actions, inputs, surprises = agent.act(observations, envs.action_masks())
            before, is_playing = lead(envs, observations), ~ended
            observations, wins, ended, _, _ = envs.step(actions)
            rewards = (wins + lead(envs, observations) - before) * is_playing
            steps.append((inputs * is_playing[:, None], surprises, rewards))
        agent.learn(*map(np.array, zip(*steps, strict=True)))


def wilson_interval(wins: int, games: int, z: float = 1.96) -> tuple[float, float]:
    centre = (wins + z**2 / 2) / (games + z**2)
    margin = z * np.sqrt(wins * (games - wins) / games + z**2 / 4) / (games + z**2)
    return max(0.0, centre - margin), min(1.0, centre + margin)


def report(when: str, agent: Agent, opponent: str, games: int) -> None:
    """Print the win rate over the same deals every time, with the seats taken in turn."""
    envs = vector_env("planetaire", games, opponents=opponent)
    observations, _ = envs.reset(seed=2**64)
    results = np.zeros(games)
    while not results.all():
        masks = envs.action_masks()
        observations, rewards, *_ = envs.step(agent.act(observations, masks)[0])
        results = np.where(results == 0, rewards, results)  # Only each row's first game counts.
    wins = int((results > 0).sum())
    low, high = wilson_interval(wins, games)
    interval = f"95% interval {low:.0%} to {high:.0%}"
    print(f"{when}: won {wins} of {games} against {opponent}, {wins / games:.0%} ({interval})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", type=int, default=200, help="how long to practise")
    parser.add_argument("--games", type=int, default=400, help="test games, before and after")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.games < 1 or options.batches < 0 or options.seed < 0:
        parser.error("--games must be at least 1, and --batches and --seed at least 0")

    envs = vector_env("planetaire", GAMES_AT_ONCE, opponents="random")
    agent = Agent(envs, np.random.default_rng(options.seed))
    report("Before training", agent, "random", options.games)
    print(
        f"Practising for {options.batches * STEPS_A_BATCH * GAMES_AT_ONCE:,} moves...", flush=True
    )
    train(envs, agent, options.batches, options.seed)
    for opponent in ("random", "swift"):
        report("After training", agent, opponent, options.games)


if __name__ == "__main__":
    main()
