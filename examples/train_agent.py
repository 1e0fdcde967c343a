"""Trains a small NumPy agent to beat random play at Planetaire, through PettingZoo.

It needs the pettingzoo extra. The agent learns by REINFORCE, from wins and losses alone. Its game
is one round of at most 40 turns, short enough to trace a win to its moves. It is tested on deals
that it has not practised on.
"""

import argparse
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

import boardrules as br
from boardrules import planetaire
from boardrules.adapters import pettingzoo

Array: TypeAlias = NDArray[Any]

RULES = planetaire.Rules(max_rounds=1, max_turns=40)
BATCH = 10
# For the weights of the cards in hand, and for the last, which is a term's own worth.
LEARNING_RATES = np.array([0.02] * len(planetaire.CARDS) + [0.1])


def terms_of(move: planetaire.Move) -> set[str]:
    """What a move shares with others, so that playing one rare suite teaches about the rest."""
    if isinstance(move, planetaire.LaySuite):
        return {"suite", f"suite {move.planet}"}
    verb, *words = str(move).split()
    return {verb, *(f"{verb} {word}" for word in words)}


class Agent:
    """A softmax policy. A move is worth the sum of its terms, each linear in the hand."""

    def __init__(self, env: pettingzoo.Env, rng: np.random.Generator) -> None:
        encoder, view = env.encoder, br.observe(env.game_state, 0)
        terms = [terms_of(encoder.decode_move(n, view)) for n in range(encoder.action_count)]
        vocabulary = sorted(set().union(*terms))
        self.terms = np.array([[term in own for term in vocabulary] for own in terms], float)
        self.hand = encoder.features["hand"]
        self.weights = np.zeros((len(vocabulary), len(LEARNING_RATES)))
        self.mean_square = np.ones_like(self.weights)
        self.rng = rng

    def act(self, numbers: Array, actions: Array) -> tuple[int, Array, Array]:
        """An action, and two vectors whose outer product is its log-probability's gradient."""
        inputs, terms = np.append(numbers[self.hand], 1), self.terms[actions]
        worth = terms @ (self.weights @ inputs)
        chances = np.exp(worth - worth.max())
        chances /= chances.sum()
        choice = chances[:-1].cumsum().searchsorted(self.rng.random())
        return actions[choice], terms[choice] - chances @ terms, inputs

    def learn(self, games: list[tuple[float, Array]]) -> None:
        """Move towards the games that went better than the rest, by RMSProp."""
        baseline = np.mean([reward for reward, _ in games])
        gradient = np.sum([(reward - baseline) * played for reward, played in games], axis=0)
        self.mean_square += 0.05 * (gradient**2 - self.mean_square)
        self.weights += LEARNING_RATES * gradient / (np.sqrt(self.mean_square) + 0.1)


def play(env: pettingzoo.Env, agent: Agent, seat: int) -> tuple[float, Array]:
    """One game against random play: the agent's reward, and the gradient of all that it chose."""
    env.reset()
    me = env.possible_agents[seat]
    surprises, inputs = [np.zeros(len(agent.weights))], [np.zeros(len(LEARNING_RATES))]
    while not (env.terminations[me] or env.truncations[me]):
        observation = env.observe(env.agent_selection)
        actions = observation["action_mask"].nonzero()[0]
        if env.agent_selection == me and len(actions) > 1:
            action, surprise, seen = agent.act(observation["observation"], actions)
            surprises.append(surprise)
            inputs.append(seen)
        else:
            action = actions[int(agent.rng.random() * len(actions))]
        env.step(action)
    return env.rewards[me], np.transpose(surprises) @ np.array(inputs)


def train(env: pettingzoo.Env, agent: Agent, batches: int) -> None:
    for _ in range(batches):
        agent.learn([play(env, agent, game % 2) for game in range(BATCH)])


def wilson_interval(wins: int, games: int, z: float = 1.96) -> tuple[float, float]:
    centre = (wins + z**2 / 2) / (games + z**2)
    margin = z * np.sqrt(wins * (games - wins) / games + z**2 / 4) / (games + z**2)
    return max(0.0, centre - margin), min(1.0, centre + margin)


def report(when: str, env: pettingzoo.Env, agent: Agent, games: int, seed: int) -> None:
    """Print the win rate over the same deals every time, with the seats taken in turn."""
    env.reset(seed=seed)
    wins = sum(play(env, agent, game % 2)[0] > 0 for game in range(games))
    low, high = wilson_interval(wins, games)
    interval = f"95% interval {low:.0%} to {high:.0%}"
    print(f"{when}: won {wins} of {games} against random play, {wins / games:.0%} ({interval})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", type=int, default=300, help=f"of {BATCH} practice games")
    parser.add_argument("--games", type=int, default=400, help="test games, before and after")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.games < 1 or options.batches < 0 or options.seed < 0:
        parser.error("--games must be at least 1, and --batches and --seed at least 0")

    practice, test = (pettingzoo.env("planetaire", players=2, rules=RULES) for _ in range(2))
    practice.reset(seed=options.seed + 1)
    agent = Agent(practice, np.random.default_rng(options.seed))

    report("Before training", test, agent, options.games, options.seed)
    print(f"Practising for {options.batches * BATCH} games...", flush=True)
    train(practice, agent, options.batches)
    report("After training", test, agent, options.games, options.seed)


if __name__ == "__main__":
    main()
