"""`simulate`, `compare`, `sweep` and `tournament`: each plans its games and adds up their rows."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from itertools import count, islice
from os import PathLike
from typing import TypeAlias, TypedDict, Unpack

from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.phrases import describe
from boardrules.core.registry import resolve
from ._arms import (
    Arm,
    Entry,
    arm_of,
    arms_of_grid,
    arms_of_pairs,
    arms_of_sides,
    field_of,
    lineup_of,
)
from ._figures import Figures, League, Tally
from ._games import Plan, plan_of
from ._reports import Comparison, Report, Sweep, Tournament
from ._rows import Row, csv_rows
from ._workers import rows_of

OnGame: TypeAlias = Callable[[Row], object]
OnProgress: TypeAlias = Callable[[int, int], object]


class RunOptions(TypedDict, total=False):
    """The arguments of `simulate` that say where games are played, and who hears of them."""

    workers: int | None
    executor: Executor | None
    csv: str | PathLike[str] | None
    on_game: OnGame | None
    on_progress: OnProgress | None


def simulate(
    game: AnyGame | str,
    bots: Sequence[Entry],
    *,
    rules: object = None,
    games: int = 100,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    csv: str | PathLike[str] | None = None,
    on_game: OnGame | None = None,
    on_progress: OnProgress | None = None,
) -> Report:
    """Play many games between bots, and report who wins and how long it takes.

    Each deal is played once in every rotation of the seats. The result is the same for any
    `workers` or `executor`. If every bot is `"swift"`, the games run on the compiled kernel.

    Args:
        game: A game or variant, by name or as its `Game`.
        bots: An entry for each seat: a built-in bot's name, a function of `(view, moves, rng)`,
            or a pair of a label and either.
        rules: The game's `Rules`, if not the defaults.
        games: How many games to play, rounded up to whole deals.
        seed: Decides the deals and the bots' luck. A longer run begins with the same games.
        workers: How many local workers play, by default one a core. With 1, games are played in
            this process. With an `executor`, it says how many of its workers to keep busy.
        executor: Any `concurrent.futures.Executor`, such as a cluster's. It is left open.
        csv: A new file, or an earlier run's, for a line about each game as the run goes.
        on_game: Called with each game's `Row`, in order and in this process.
        on_progress: Called after each game with the numbers of games played and planned.

    >>> report = simulate("planetaire", ["greedy", "random"], games=4, workers=1)
    >>> report.deals, report.bots["greedy"].win_rate.mean
    (2, 1.0)
    """
    game = resolve(game)
    plan = plan_of([arm_of(game, lineup_of(game, bots), rules)], games, seed)
    run = RunOptions(
        workers=workers, executor=executor, csv=csv, on_game=on_game, on_progress=on_progress
    )
    (report,) = _reports([plan], run).values()
    return report


def compare(
    game: AnyGame | str,
    bots: Sequence[Entry],
    *,
    baseline: object = None,
    variant: object,
    rules: object = None,
    games: int = 100,
    seed: int = 0,
    **run: Unpack[RunOptions],
) -> Comparison:
    """Play the same deals in two ways, and measure the difference deal by deal.

    `baseline` and `variant` are each the `Rules` by which to play `game`, or a variant of the
    game, by name or as its `Game`. `None` is `game` itself. A side that is not itself a `Rules`
    is played by `rules`. Each side plays `games` games. The rest is as for `simulate`.
    If the sides differ in what is dealt, as with another deck, the result's `paired` is false.

    >>> import boardrules as br
    >>> short = br.variant("rakieta", "short", finish=lambda results: [0])
    >>> both = compare("rakieta", ["greedy", "greedy"], variant=short, games=3, workers=1)
    >>> both.difference.rounds.mean
    -4.0
    """
    game = resolve(game)
    sides = {"baseline": baseline, "variant": variant}
    plan = plan_of(arms_of_sides(game, lineup_of(game, bots), rules, sides), games, seed)
    first, second = plan.arms
    before, after = Tally(first.lineup), Tally(second.lineup)
    difference = Tally(first.lineup, of_differences=True)
    with closing(_deals([plan], **run)) as deals:
        for deal in deals:
            difference.add_difference(after.add(deal[second]), before.add(deal[first]))
    return Comparison(
        baseline=_report(plan, first, before),
        variant=_report(plan, second, after),
        difference=Figures(**difference.figures()),
    )


def sweep(
    game: AnyGame | str,
    bots: Sequence[Entry],
    *,
    grid: Mapping[str, Iterable[object]],
    rules: object = None,
    games: int = 100,
    seed: int = 0,
    **run: Unpack[RunOptions],
) -> Sweep:
    """Play the same deals under every combination of some options.

    `grid` gives the values to try for each option, and `rules` all the other options. It may name
    one key of a mapping, as in `"copies.planet-x"`. It may name `"players"` too, and `bots` is
    then repeated round each table. Each of up to 10,000 combinations plays `games` games. One
    that the rules refuse is listed in the result's `skipped`. The rest is as for `simulate`.

    >>> grid = {"rounds": [1, 2], "language": ["en", "pl"]}
    >>> found = sweep("rakieta", ["greedy", "random"], grid=grid, games=4, workers=1)
    >>> [(row["rounds"], row["language"], row["games"]) for row in found.rows()]
    [(1, 'en', 4), (1, 'pl', 4), (2, 'en', 4), (2, 'pl', 4)]
    """
    game = resolve(game)
    points = arms_of_grid(game, bots, rules, grid)
    chosen = {arm: values for values, arm in points if isinstance(arm, Arm)}
    skipped = tuple(reason for _, reason in points if isinstance(reason, str))
    if not chosen:
        raise SetupError(skipped[0])
    # Each size of table has its own number of rotations, and so of deals.
    plans = [
        plan_of([arm for arm in chosen if len(arm.lineup) == players], games, seed)
        for players in dict.fromkeys(len(arm.lineup) for arm in chosen)
    ]
    reports = _reports(plans, run)
    return Sweep(
        varied=tuple(grid),
        combinations=tuple(chosen.values()),
        reports=tuple(reports[arm] for arm in chosen),
        skipped=skipped,
    )


def tournament(
    game: AnyGame | str,
    bots: Sequence[Entry],
    *,
    players: int | None = None,
    rules: object = None,
    games: int = 100,
    seed: int = 0,
    **run: Unpack[RunOptions],
) -> Tournament:
    """Let every pair of bots play the same deals, and rate them all on Elo's scale.

    `bots` lists 2 to 100 different bots, and each pair plays `games` games. `players` is the size
    of the table, by default the smallest above one that the rules allow. A pair takes alternate
    seats, and at an odd table they take turns to have the extra one. The rest is as for `simulate`.

    >>> found = tournament("planetaire", ["random", "greedy"], games=6, workers=1)
    >>> list(found.ratings)
    ['greedy', 'random']
    >>> found.head_to_head["greedy", "random"].mean
    1.0
    """
    game = resolve(game)
    entrants = field_of(game, bots)
    arms = arms_of_pairs(game, entrants, rules, players)
    league = League([entrant.name for entrant in entrants], arms[0].lineup)
    plan = plan_of(arms, games, seed, games_a_deal=league.games_a_deal)
    with closing(_deals([plan], **run)) as deals:
        for deal in deals:
            league.add(row for rows in deal.values() for row in rows)
    return Tournament(
        game=game,
        rules=arms[0].rules,
        players=len(arms[0].lineup),
        seed=plan.seed,
        deals=plan.deals,
        games=plan.deals * league.games_a_deal,
        ratings=league.ratings(),
        head_to_head=league.head_to_head(),
    )


def _deals(
    plans: Sequence[Plan],
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    csv: str | PathLike[str] | None = None,
    on_game: OnGame | None = None,
    on_progress: OnProgress | None = None,
) -> Generator[dict[Arm, list[Row]], None, None]:
    """Each deal's rows in each arm, once the file and the listeners have had them."""
    on_game = listener(on_game, "on_game")
    on_progress = listener(on_progress, "on_progress")
    sources = [rows_of(plan, workers, executor) for plan in plans]
    played, planned = count(1), sum(plan.games for plan in plans)
    with csv_rows(csv, [arm for plan in plans for arm in plan.arms]) as write:

        def announced(row: Row, arm: Arm) -> Row:
            write(row, arm)
            on_game(row)
            on_progress(next(played), planned)
            return row

        for plan, rows in zip(plans, sources, strict=True):
            with closing(rows):
                for _ in range(plan.deals):
                    yield {
                        arm: [announced(row, arm) for row in islice(rows, plan.rotations)]
                        for arm in plan.arms
                    }


def listener(function: Callable[..., object] | None, name: str) -> Callable[..., object]:
    """The caller's function, or for `None` one that does nothing."""
    if function is not None and not callable(function):
        raise SetupError(f"{name} must be a function, not {describe(function)}.")
    return (lambda *_: None) if function is None else function


def _reports(plans: Sequence[Plan], run: RunOptions) -> dict[Arm, Report]:
    tallies = {arm: Tally(arm.lineup) for plan in plans for arm in plan.arms}
    with closing(_deals(plans, **run)) as deals:
        for deal in deals:
            for arm, rows in deal.items():
                tallies[arm].add(rows)
    return {arm: _report(plan, arm, tallies[arm]) for plan in plans for arm in plan.arms}


def _report(plan: Plan, arm: Arm, tally: Tally) -> Report:
    return Report(
        game=arm.game,
        rules=arm.rules,
        lineup=tuple(entrant.name for entrant in arm.lineup),
        seed=plan.seed,
        deals=plan.deals,
        games=plan.deals * plan.rotations,
        **tally.figures(),
    )
