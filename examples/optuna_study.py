"""Can Planetaire for four be made shorter, and stay fair and skilful?

This play-tests the published game, lets Optuna look for better options, and then checks the best
of them on deals that the search never saw. It needs the `batch` extra:

    pip install optuna
    python examples/optuna_study.py
"""

import argparse

import optuna

from boardrules import planetaire
from boardrules.simulation import Playtest, playtest

PLAYERS = 4
SEARCH_SEED, FRESH_SEED = 0, 1
SHOWN = ("moves", "rounds", "first_seat_advantage", "skill", "comebacks", "capped_rounds")


def rules_of(trial: optuna.trial.BaseTrial) -> planetaire.Rules:
    return planetaire.Rules(
        hand_size=trial.suggest_int("hand_size", 8, 14),
        asteroids=trial.suggest_int("asteroids", 1, 3),
        comets=trial.suggest_int("comets", 1, 3),
        planets_to_win=trial.suggest_int("planets_to_win", 4, 9),
        going_out_bonus=trial.suggest_int("going_out_bonus", 0, 100, step=25),
        steal_wilds=trial.suggest_categorical("steal_wilds", [False, True]),
        copies={"planet-x": trial.suggest_int("planet-x", 0, 4)},
    )


def cost(found: Playtest, published: Playtest) -> float:
    """The length, as a share of the published game's, and 0.1 a point of lost skill or fairness."""
    mean = {name: figure.mean for name, figure in found.metrics.items()}
    length = mean["moves"] / published.metrics["moves"].mean
    unfairness = max(abs(mean["first_seat_advantage"]) - 0.02, 0)
    lost_skill = max(published.metrics["skill"].mean - mean["skill"], 0)
    return length + 10 * (unfairness + lost_skill) + len(found.problems)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--trials", type=int, default=60, help="how many sets of options to try")
    parser.add_argument(
        "--games", type=int, default=1000, help="for each, and 8 times that to confirm"
    )
    options = parser.parse_args()

    def test(rules: planetaire.Rules, games: int, seed: int) -> Playtest:
        return playtest("planetaire", PLAYERS, rules=rules, games=games, seed=seed)

    published = test(planetaire.Rules(), 8 * options.games, FRESH_SEED)
    print(*published.problems or ["The published game has no problems."], sep="\n")

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=0))
    study.optimize(
        lambda trial: cost(test(rules_of(trial), options.games, SEARCH_SEED), published),
        n_trials=options.trials,
    )

    # The best of many trials was partly lucky, so only fresh deals say how good it is.
    best = test(rules_of(study.best_trial), 8 * options.games, FRESH_SEED)
    print(f"Best of {options.trials} trials: {study.best_params}")
    confirmed = cost(best, published)
    print(f"Its cost was {study.best_value:.2f} in the search, and {confirmed:.2f} on fresh deals.")
    print(*best.problems or ["It has no problems."], sep="\n")
    print(f"\n{'':22}{'Published':28}Best")
    for name in SHOWN:
        cells = (
            f"{e.mean:.3f} [{e.low:.3f}, {e.high:.3f}]"
            for e in (published.metrics[name], best.metrics[name])
        )
        print(f"{name:22}" + "".join(cell.ljust(28) for cell in cells).rstrip())


if __name__ == "__main__":
    main()
