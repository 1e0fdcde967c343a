"""The four experiments. Each plans its games, and adds up their rows a deal at a time."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from os import PathLike
from typing import Any, TypeAlias

from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.phrases import describe
from boardrules.core.registry import resolve
from boardrules.simulation._arms import (
    Arm,
    Entry,
    arms_of_grid,
    arms_of_pairs,
    arms_of_sides,
    field_of,
    lineup_of,
)
from boardrules.simulation._figures import Figures, League, Tally
from boardrules.simulation._games import Plan, Row, csv_rows, plan_of
from boardrules.simulation._reports import Comparison, Report, Sweep, Tournament
from boardrules.simulation._workers import rows_of

OnGame: TypeAlias = Callable[[Row], object]
OnProgress: TypeAlias = Callable[[int, int], object]


def simulate(
    game: AnyGame | str,
    bots: Sequence[Entry],
    *,
    rules: Any = None,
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
        csv: A file to replace with a line for each game, written as the run goes.
        on_game: Called with each game's `Row`, in order and in this process.
        on_progress: Called after each game with the numbers of games played and planned.

    >>> report = simulate("planetaire", ["greedy", "random"], games=4, workers=1)
    >>> report.deals, report.bots["greedy"].win_rate.mean
    (2, 1.0)
    """
    game = resolve(game)
    plan = plan_of(arms_of_grid(game, lineup_of(game, bots), rules, {}), games, seed)
    (report,) = _reports(plan, _deals(plan, workers, executor, csv, on_game, on_progress))
    return report


def compare(
    game: AnyGame | str,
    bots: Sequence[Entry],
    *,
    baseline: Any = None,
    variant: Any,
    rules: Any = None,
    games: int = 100,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    csv: str | PathLike[str] | None = None,
    on_game: OnGame | None = None,
    on_progress: OnProgress | None = None,
) -> Comparison:
    """Play the same deals in two ways, and measure the difference deal by deal.

    `baseline` and `variant` are each the `Rules` by which to play `game`, or a variant of the
    game, by name or as its `Game`. `None` is `game` itself. A side that is not itself a `Rules`
    is played by `rules`. Each side plays `games` games. The rest is as for `simulate`.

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
    with closing(_deals(plan, workers, executor, csv, on_game, on_progress)) as deals:
        for old, new in deals:
            difference.add_difference(after.add(new), before.add(old))
    return Comparison(
        baseline=_report(plan, first, before),
        variant=_report(plan, second, after),
        difference=Figures(**difference.figures()),
    )


def sweep(
    game: AnyGame | str,
    bots: Sequence[Entry],
    *,
    grid: Mapping[str, Iterable[Any]],
    rules: Any = None,
    games: int = 100,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    csv: str | PathLike[str] | None = None,
    on_game: OnGame | None = None,
    on_progress: OnProgress | None = None,
) -> Sweep:
    """Play the same deals under every combination of some options.

    `grid` gives the values to try for each option, and `rules` all the other options. Each
    combination plays `games` games, and all are checked before the first is played. There may be
    up to 10,000 combinations. The rest is as for `simulate`.

    >>> grid = {"rounds": [1, 2], "language": ["en", "pl"]}
    >>> found = sweep("rakieta", ["greedy", "random"], grid=grid, games=4, workers=1)
    >>> [(row["rounds"], row["language"], row["games"]) for row in found.rows()]
    [(1, 'en', 4), (1, 'pl', 4), (2, 'en', 4), (2, 'pl', 4)]
    """
    game = resolve(game)
    plan = plan_of(arms_of_grid(game, lineup_of(game, bots), rules, grid), games, seed)
    reports = _reports(plan, _deals(plan, workers, executor, csv, on_game, on_progress))
    return Sweep(varied=tuple(grid), reports=reports)


def tournament(
    game: AnyGame | str,
    bots: Sequence[Entry],
    *,
    players: int | None = None,
    rules: Any = None,
    games: int = 100,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    csv: str | PathLike[str] | None = None,
    on_game: OnGame | None = None,
    on_progress: OnProgress | None = None,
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
    with closing(_deals(plan, workers, executor, csv, on_game, on_progress)) as deals:
        for deal in deals:
            league.add(row for rows in deal for row in rows)
    return Tournament(
        game=game,
        rules=arms[0].rules,
        players=plan.players,
        seed=plan.seed,
        deals=plan.deals,
        games=plan.deals * league.games_a_deal,
        ratings=league.ratings(),
        head_to_head=league.head_to_head(),
    )


def _deals(
    plan: Plan,
    workers: int | None,
    executor: Executor | None,
    csv: str | PathLike[str] | None,
    on_game: OnGame | None,
    on_progress: OnProgress | None,
) -> Generator[list[list[Row]], None, None]:
    """Each deal's rows, arm by arm, once the file and the listeners have had them."""
    for name, listener in (("on_game", on_game), ("on_progress", on_progress)):
        if listener is not None and not callable(listener):
            raise SetupError(f"{name} must be a function, not {describe(listener)}.")
    planned, rotations = plan.games, plan.rotations
    with ExitStack() as stack:
        rows = stack.enter_context(closing(rows_of(plan, workers, executor)))
        write = None if csv is None else stack.enter_context(csv_rows(csv, plan.arms))
        deal: list[Row] = []
        for played, row in enumerate(rows, 1):
            if write:
                write(row, len(deal) // rotations)
            if on_game is not None:
                on_game(row)
            if on_progress is not None:
                on_progress(played, planned)
            deal.append(row)
            if len(deal) == rotations * len(plan.arms):
                yield [deal[first : first + rotations] for first in range(0, len(deal), rotations)]
                deal = []


def _reports(plan: Plan, deals: Generator[list[list[Row]], None, None]) -> tuple[Report, ...]:
    tallies = [Tally(arm.lineup) for arm in plan.arms]
    with closing(deals):
        for deal in deals:
            for tally, rows in zip(tallies, deal, strict=True):
                tally.add(rows)
    return tuple(_report(plan, arm, tally) for arm, tally in zip(plan.arms, tallies, strict=True))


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
