"""Measures the figures in docs/bots.md: `python -m tests.benchmarks.bot_strength greedy`."""

import argparse
import time
from statistics import fmean, quantiles

from boardrules import bots
from boardrules.planetaire import Rules
from boardrules.simulation import simulate
from tests.bots.test_variants import GOOD, SHORT, ignoring

E, G, R, S, W = "expert", "greedy", "random", "search", "swift"

MODERATE_OPTIONS = [
    {},
    *({"hand_size": size} for size in (5, 15)),
    {"draw_from_discard": False, "moon_debt": True, "planet_multiplier": 0},
    *({"going_out_bonus": bonus} for bonus in (-100, 100)),
    *({"asteroids": size, "comets": size} for size in (0, 3)),
    {"planets_to_win": 5},
    {"copies": {"planet-x": 0}},
    {"copies": {"wild-chiron": 0, "wild-dactyl": 0, "reverse": 8}},
    {"steal_wilds": True},
]

# The game, the lineup with the measured bot first, the rules, and the number of games.
MATCHES = {
    "greedy": [
        ("planetaire", [G, R], {}, 100),
        ("planetaire", [G], {}, 300),
        ("rakieta", [G, R], {}, 1000),
        ("rakieta", [G, R, R, R], {}, 400),
        ("rakieta", [G, R, G, R], {}, 400),
    ],
    "swift": [("planetaire", [W, G], {}, 400)],
    "stalls": [
        ("planetaire", [bot] * players, {"teams": teams, **options}, games)
        for bot, games in [(G, 40), (W, 200)]
        for players, teams in [(2, False), (3, False), (4, False), (4, True)]
        for options in MODERATE_OPTIONS
    ],
    "expert": [("planetaire", [E, W], {}, 1000)],
    "expert-tables": [
        ("planetaire", [E, W, W], {}, 180),
        ("planetaire", [E, W, W, W], {}, 120),
        ("planetaire", [E, W, E, W], {"teams": True}, 80),
    ],
    "expert-options": [("planetaire", [E, W], options, 60) for options in MODERATE_OPTIONS[1:]],
    "expert-search": [("planetaire", [E, S], {}, 140)],
    "search": [("planetaire", [S, G], {}, 140)],
    "search-rakieta": [("rakieta", [S, G], {}, 200), ("rakieta", [S, G, G, G], {}, 200)],
}


def timed(bot, seconds):
    def play(view, moves, rng):
        start = time.process_time()
        move = bot(view, moves, rng)
        seconds.append(time.process_time() - start)
        return move

    return play


def measure(game, lineup, options, games, seed, iterations):
    name, seconds = lineup[0], {each: [] for each in lineup}
    seated = {each: bots.get(game, each) for each in seconds}
    seated[name] = bots.get(game, name, iterations=iterations)
    entries = {each: (each, timed(seated[each], seconds[each])) for each in seconds}
    report = simulate(
        game,
        [entries[each] for each in lineup],
        rules=Rules(**options) if options else None,
        games=games,
        seed=seed,
        workers=1,
    )
    share = report.bots[name].win_share
    print(f"{game}: {' '.join(lineup)} {options or ''}")
    print(f"  {name}'s share of wins: {share.mean:.1%} ({share.low:.1%} to {share.high:.1%})")
    rounds = round(report.rounds.mean * report.games)
    print(f"  {report.games} games, {rounds} rounds, {report.capped_rounds} of them capped")
    for each, moves in seconds.items():
        a_game = sum(moves) / report.games / lineup.count(each)
        slow = quantiles(moves, n=100)[-1]
        print(
            f"  {each}: {a_game:.2f} s a game, {1000 * fmean(moves):.2f} ms a move, "
            f"99th percentile {1000 * slow:.1f} ms",
            flush=True,
        )


def measure_house_moves(games, seed):
    for name, game in GOOD.items():
        lineup = [G, ("ignoring", ignoring(game))]
        report = simulate(game, lineup, rules=SHORT, games=games, seed=seed, workers=1)
        share = report.bots[G].win_share
        print(f"{name}: {share.mean:.1%} ({share.low:.1%} to {share.high:.1%})", flush=True)


def measure_solitaire(games, seed, iterations):
    """Both bots play the same deals, so only those that one of them loses tell them apart."""
    won = {}
    for name, bot in ((E, bots.get("planetaire", E, iterations=iterations)), (W, W)):
        rows = []
        report = simulate(
            "planetaire", [(name, bot)], games=games, seed=seed, workers=1, on_game=rows.append
        )
        won[name], rate = {row.seed for row in rows if row.winners}, report.bots[name].win_rate
        print(f"{name}: {rate.mean:.1%} ({rate.low:.1%} to {rate.high:.1%})")
    print(f"Only expert won {len(won[E] - won[W])} deals, and only swift {len(won[W] - won[E])}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", choices=[*MATCHES, "house", "solitaire"])
    parser.add_argument("--games", type=int, help="for each match, in place of its own number")
    parser.add_argument("--seed", type=int, default=2718)
    parser.add_argument("--iterations", type=int, help="for the first bot, if it searches")
    arguments = parser.parse_args()
    if arguments.matches == "house":
        measure_house_moves(arguments.games or 400, arguments.seed)
    if arguments.matches == "solitaire":
        measure_solitaire(arguments.games or 1000, arguments.seed, arguments.iterations)
    for game, lineup, options, games in MATCHES.get(arguments.matches, []):
        count = arguments.games or games
        measure(game, lineup, options, count, arguments.seed, arguments.iterations)


if __name__ == "__main__":
    main()
