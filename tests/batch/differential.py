"""Plays the same games on the kernel and on the pure rules, and compares them at every step.

`nox -s differential` runs ten million steps, and the tests run a few thousand.
"""

import sys
from collections import Counter
from random import Random

import numpy as np

import boardrules as br
from boardrules import batch, bots, planetaire
from boardrules.planetaire import CARDS, Rules

GAMES_AT_ONCE = 6
STEPS_A_GAME = 600

# A test holds this to the fields of `Rules`, so that no option goes untried.
CHOICES = {
    "teams": lambda rng: True,
    "draw_from_discard": lambda rng: False,
    "moon_debt": lambda rng: True,
    "hand_size": lambda rng: rng.randint(5, 15),
    "planet_multiplier": lambda rng: rng.choice([0, 1, 7, 100]),
    "max_turns": lambda rng: rng.choice([1, 3, 12, 60, 100_000]),
    "max_rounds": lambda rng: rng.choice([1, 2, 5, 10_000]),
    "going_out_bonus": lambda rng: rng.choice([-1000, -5, 25, 1000]),
    "asteroids": lambda rng: rng.randint(0, 4),
    "comets": lambda rng: rng.randint(0, 4),
    "planets_to_win": lambda rng: rng.randint(1, 8),
    "copies": lambda rng: {
        card.id: rng.choice([0, 0, 1, 3, 8])
        for card in rng.sample(CARDS, rng.choice([2, 8, 40])) + rng.sample(CARDS[-7:], 3)
    },
    "steal_wilds": lambda rng: True,
}


def any_setup(rng):
    while True:
        options = {name: choose(rng) for name, choose in CHOICES.items() if rng.random() < 0.35}
        players = 4 if options.get("teams") else rng.randint(1, 4)
        try:
            planetaire.new_game(players, seed=0, rules=Rules(**options))
        except br.SetupError:
            continue
        return players, Rules(**options)


def any_position(players, rules, rng):
    """Random cards and a carried-over score, with whatever else `position` accepts."""
    deck = [card for card in CARDS for _ in range(rules.copies.get(card.id, card.copies))]
    while True:
        rng.shuffle(deck)
        sides = [seat % 2 if rules.teams else seat for seat in range(players)]
        tours = [rng.sample(CARDS[:9], rng.randrange(rules.planets_to_win)) for _ in sides]
        scores = [rng.randint(-500, 500) * (players > 1) for _ in sides]
        options = {
            "tours": [tours[side] for side in sides],
            "scores": [scores[side] for side in sides],
            "debts": [rng.randrange(3) * rules.moon_debt for _ in sides],
            "rest": "discards",
            "direction": -1,
            "to_move": rng.randrange(players),
            "turn": rng.randrange(rules.max_turns),
            "phase": rng.choice(["forfeit", "play"]),
        }
        hands = [deck[seat :: players + 2][: rng.randint(0, 5)] for seat in range(players)]
        options = {name: value for name, value in options.items() if rng.random() < 0.6}
        try:
            return planetaire.position(hands, rules=rules, seed=rng.getrandbits(64), **options)
        except br.SetupError:
            continue


def loaded(states, rng):
    games = batch.from_states(states)
    order = rng.sample(range(len(states)), len(states))
    return games[order][np.argsort(order)]


def check_resampling(state, rng, seen):
    view = br.observe(state, rng.choice([None, *range(len(br.score(state)))]))
    seeds = [rng.getrandbits(256), rng.getrandbits(8)]
    games = batch.from_view(view, seeds=seeds)
    assert [games.state(0), games.state(1)] == [br.resample(view, seed=seed) for seed in seeds]
    seen["resampled", view.phase.value] += 1


def compare(players, rules, rng, seen):
    """Play a few games with both engines, and count in `seen` what happened in them.

    They begin with a deal or a position, and now and then the kernel loads them afresh.
    """
    seeds = [rng.getrandbits(rng.choice([8, 256])) for _ in range(GAMES_AT_ONCE)]
    if rng.random() < 0.3:
        states = [any_position(players, rules, rng) for _ in seeds]
        games = loaded(states, rng)
        seen["positions"] += 1
    else:
        states = [planetaire.new_game(players, seed=seed, rules=rules) for seed in seeds]
        games = batch.new_games("planetaire", players, seeds=seeds, rules=rules)
    encoder, swift = games.encoder, bots.get("planetaire", "swift")
    for _ in range(STEPS_A_GAME):
        if rng.random() < 0.02:
            games = loaded(states, rng)
        masks, observations, actions = games.masks(), games.observations(), []
        movers, scores, winners = games.to_move(), games.scores(), games.winners()
        for index, state in enumerate(states):
            where = f"{players} players, {rules}, seed {seeds[index]}"
            seat = next(iter(br.to_move(state)), None)
            view, moves = br.observe(state, seat), br.legal_moves(state)
            legal = sorted(encoder.encode_move(move, view) for move in moves)
            assert np.flatnonzero(masks[index]).tolist() == legal, where
            assert observations[index].tobytes() == encoder.encode_view(view).tobytes(), where
            assert movers[index] == (-1 if seat is None else seat), where
            assert tuple(scores[index]) == br.score(state), where
            assert tuple(np.flatnonzero(winners[index])) == br.winners(state), where
            if rng.random() < 0.02:
                assert games.state(index) == state, where
                check_resampling(state, rng, seen)
            if seat is None:
                actions.append(rng.choice([-1, 0, 10**6]))
                continue
            # Random play alone seldom ends a round, and sensible play misses the odd moves.
            move = (
                swift(view, moves, rng) if index % 3 and rng.random() < 0.8 else rng.choice(moves)
            )
            actions.append(encoder.encode_move(move, view))
            states[index] = br.apply(state, move)
            seen.update(["steps", type(move).__name__, *["theft"] * (" from " in str(move))])
        if (movers == -1).all():
            break
        games.step(actions)
    for index, state in enumerate(states):
        assert br.to_json(games.state(index)) == br.to_json(state)
        if outcome := br.outcome(state):
            assert games._arena.outcomes([index]) == [outcome]
            seen.update([outcome.reason, outcome.tie_break])


def run(steps, seed):
    rng, seen = Random(seed), Counter()
    while seen["steps"] < steps:
        compare(*any_setup(rng), rng, seen)
        seen["setups"] += 1
    return seen


if __name__ == "__main__":
    print("The engines agree:", dict(run(int(sys.argv[1]), seed=1)))
