"""Plays STEPS moves over every game, table size and option, checking the state after each.

nox -s soak, or python -m tests.tools.soak STEPS
"""

import argparse
import time
from collections import Counter
from itertools import cycle, islice
from random import Random

import boardrules as br
from boardrules.testing._examples import SKILLS, Driver, Setup, common_counts, made_up_rules

LONGEST_GAME = 5000
MOST_ROUNDS = 40  # checking a score sheet takes longer with each round


def draw_setup(game, rng):
    counts = tuple(game.player_counts)
    players = rng.choice(counts if rng.random() < 0.05 else common_counts(counts))
    rules = made_up_rules(game, players, rng) if rng.random() < 0.75 else game.rules_type()
    return Setup(players, rng.getrandbits(256), rules)


def play(game, rng, most_moves):
    """The number of moves played, and how the game ended."""
    setup = draw_setup(game, rng)
    state, count = setup.start(game), 0
    driver = Driver(game, rng.choice(SKILLS), rng, out_of_turn=True)
    try:
        for _, after in islice(driver.play_on(state), most_moves):
            state, count = after, count + 1
            game.check_state(state)
            if len(game.scoresheet(state)) > MOST_ROUNDS:
                break
    except Exception as error:
        error.add_note(f"After {count} moves of {game.name}'s {setup}.")
        raise
    outcome = game.outcome(state)
    return count, outcome.reason if outcome else "left unfinished"


def main(args=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", type=int)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(args)
    rng, began = Random(options.seed), time.process_time()
    steps, endings = Counter(), Counter()
    for game in cycle(map(br.get_game, br.game_names())):
        if (left := options.steps - steps.total()) <= 0:
            break
        count, ending = play(game, rng, min(left, LONGEST_GAME))
        steps[game.name] += count
        endings[game.name, ending] += 1
    print(f"No fault in {steps.total():,} steps, in {time.process_time() - began:.0f} s of CPU.")
    for name, count in steps.items():
        games = ", ".join(f"{n:,} {why}" for (of, why), n in sorted(endings.items()) if of == name)
        print(f"{name}: {count:,} steps; games: {games}")


if __name__ == "__main__":
    main()
