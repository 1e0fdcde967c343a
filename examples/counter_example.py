"""Searches Planetaire for a counter-example to "whoever goes out scores most in the round".

Run it with the `testing` extra: python examples/counter_example.py
"""

from hypothesis import Phase, find, settings

from boardrules import planetaire, testing


def disproves_the_claim(state: planetaire.State) -> bool:
    result = planetaire.scoresheet(state)[-1]
    return result.went_out is not None and result.points[result.went_out] < max(result.points)


def main() -> None:
    after_a_round = testing.states("planetaire", players=2, rules=planetaire.Rules(), phase="deal")
    seeded = settings(derandomize=True, database=None, phases=[Phase.generate, Phase.shrink])
    result = planetaire.scoresheet(find(after_a_round, disproves_the_claim, settings=seeded))[-1]

    print('"Whoever goes out scores most in the round" is false.')
    for seat, points in enumerate(result.points):
        print(f"\nSeat {seat} {'went out' if seat == result.went_out else 'is Set'}: {points}")
        for line in result.lines:
            if line.seat == seat:
                print(f"{line.points:+6}  {line.reason:<13} {' '.join(map(str, line.cards))}")


if __name__ == "__main__":
    main()
