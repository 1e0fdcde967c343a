"""How much is Planetaire's first seat worth, and what does `draw_from_discard` change?

Greedy bots play the same deals with and without the rule, at each size of table. A different
seat starts each round, so games of one round show what starting is worth before it evens out.

    pip install matplotlib
    python examples/first_seat.py --games 200 --plot first_seat.png
"""

import argparse
from collections.abc import Callable, Mapping
from typing import TypeAlias

from attrs import evolve
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from boardrules import planetaire
from boardrules.simulation import Comparison, Estimate, Figures, compare

Results: TypeAlias = Mapping[int, Comparison]

TABLES = (2, 3, 4)
SERIES = {
    "draw_from_discard=True (default)": ("#0072b2", "o", -0.12),
    "draw_from_discard=False": ("#d55e00", "s", 0.12),
}


def study(rules: planetaire.Rules, games: int) -> Results:
    variant = evolve(rules, draw_from_discard=False)
    results = {}
    for players in TABLES:
        bots = ["greedy"] * players
        results[players] = compare("planetaire", bots, baseline=rules, variant=variant, games=games)
        print(results[players], end="\n\n", flush=True)
    return results


def first_seat(figures: Figures) -> Estimate:
    assert figures.first_seat_advantage, "only solitaire has none"
    return figures.first_seat_advantage


def plot(one_round: Results, whole_game: Results) -> Figure:
    figure = Figure(figsize=(10, 4), layout="constrained")
    figure.suptitle("Planetaire between greedy bots, with 95% confidence intervals")
    left, middle, right = figure.subplots(1, 3)
    middle.sharey(left)
    above = "Win rate above average (% points)"
    draw(left, one_round, first_seat, 100).set(title="First seat in one round", ylabel=above)
    draw(middle, whole_game, first_seat, 100).set(title="First seat in a game", ylabel=above)
    draw(right, whole_game, lambda figures: figures.moves, 1).set(
        title="Length of a game", ylabel="Moves"
    )
    figure.legend(*right.get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


def draw(axes: Axes, results: Results, measure: Callable[[Figures], Estimate], scale: int) -> Axes:
    for players, result in results.items():
        for label, report in zip(SERIES, (result.baseline, result.variant), strict=True):
            colour, marker, shift = SERIES[label]
            found, x = measure(report), players + shift
            axes.vlines(x, scale * found.low, scale * found.high, colors=colour)
            legend = label if players == TABLES[0] else None
            axes.plot(x, scale * found.mean, marker, color=colour, label=legend)
    axes.axhline(0, color="grey", linewidth=0.8)
    axes.set(xticks=TABLES, xlabel="Players", xmargin=0.12)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=200, help="for each table and set of rules")
    parser.add_argument("--plot", default="first_seat.png", help="the picture to write")
    options = parser.parse_args()
    # One round is quick to play, so it gets more deals.
    one_round = study(planetaire.Rules(max_rounds=1), 2 * options.games)
    whole_game = study(planetaire.Rules(), options.games)
    plot(one_round, whole_game).savefig(options.plot, dpi=120)
    print(f"The plot is in {options.plot}.")


if __name__ == "__main__":
    main()
