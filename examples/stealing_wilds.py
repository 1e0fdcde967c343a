"""What does stealing wilds do to the length of a game, and to the better player's edge?

The same deals are played with and without `steal_wilds`. Length is measured between greedy bots.
For the edge, one greedy bot meets careless ones, which play one move in ten at random.

    pip install matplotlib
    python examples/stealing_wilds.py --games 600 --plot stealing_wilds.png
"""

import argparse
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from boardrules import bots, planetaire
from boardrules.simulation import Comparison, Estimate, Figures, compare

TABLES = (2, 3, 4)
STEALING = planetaire.Rules(steal_wilds=True)
GREEDY = bots.get("planetaire", "greedy")


def careless(view: planetaire.View, moves: Sequence[planetaire.Move], rng: Random) -> Any:
    return rng.choice(moves) if rng.random() < 0.1 else GREEDY(view, moves, rng)


def study(others: str | bots.Bot, games: int) -> dict[int, Comparison]:
    results = {}
    for players in TABLES:
        lineup: list[str | bots.Bot] = ["greedy", *[others] * (players - 1)]
        results[players] = compare("planetaire", lineup, variant=STEALING, games=games)
        print(results[players], end="\n\n", flush=True)
    return results


def draw(
    axes: Axes, results: Mapping[int, Comparison], of: Callable[[Figures], Estimate], scale: int = 1
) -> Axes:
    """The change that stealing makes, with the interval of each deal's own difference."""
    for players, result in results.items():
        change = of(result.difference)
        axes.vlines(players, scale * change.low, scale * change.high, colors="#0072b2")
        axes.plot(players, scale * change.mean, "o", color="#0072b2")
    axes.axhline(0, color="grey", linewidth=0.8)
    axes.set(xticks=TABLES, xlabel="Players", xmargin=0.2)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=600, help="for each table and set of rules")
    parser.add_argument("--plot", default="stealing_wilds.png", help="the picture to write")
    options = parser.parse_args()
    equals, unequals = study("greedy", options.games), study(careless, options.games)

    figure = Figure(figsize=(10, 3.6), layout="constrained")
    figure.suptitle("What stealing wilds changes, with 95% confidence intervals")
    left, middle, right = figure.subplots(1, 3)
    draw(left, equals, lambda figures: figures.moves).set(title="Moves in a game")
    draw(middle, equals, lambda figures: figures.rounds).set(title="Rounds in a game")
    draw(right, unequals, lambda figures: figures.bots["greedy"].win_share, 100).set(
        title="The better player's wins (% points)"
    )
    figure.savefig(options.plot, dpi=120)
    print(f"The plot is in {options.plot}.")


if __name__ == "__main__":
    main()
