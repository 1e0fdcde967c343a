"""`simulate` and `compare`: rows stream from the workers to the tallies, a deal at a time."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from os import PathLike
from typing import Any, TypeAlias

from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.wording.phrases import describe
from boardrules.simulation._figures.report import Comparison, Figures, Report
from boardrules.simulation._figures.tally import Tally
from boardrules.simulation._games.lineup import Entry
from boardrules.simulation._games.plan import Plan, plan_of
from boardrules.simulation._games.rows import Row, csv_rows
from boardrules.simulation._workers.placing import rows_of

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
    """Play `games` games, rounded up to whole deals, rotating the seats over each deal.

    `bots` has an entry for each seat: a built-in bot's name, a function of `(view, moves, rng)`,
    or a pair of a label and either. Games are played by `workers` local processes, one a core by
    default, or on `executor`, where `workers` says how many to keep busy. The result is the same.

    After each game, in order and in this process, its row is added to the file `csv` and given
    to `on_game`, and `on_progress` is given the numbers of games played and planned.
    """
    plan = plan_of(game, bots, [rules], games, seed)
    tally = Tally(plan)
    with closing(_deals(plan, workers, executor, csv, on_game, on_progress)) as deals:
        for rows in deals:
            tally.add(rows)
    return _report(plan, plan.rule_sets[0], tally)


def compare(
    game: AnyGame | str,
    bots: Sequence[Entry],
    *,
    baseline: Any = None,
    variant: Any,
    games: int = 100,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    csv: str | PathLike[str] | None = None,
    on_game: OnGame | None = None,
    on_progress: OnProgress | None = None,
) -> Comparison:
    """`simulate` under each of two `Rules`, on the same deals, with their paired differences."""
    plan = plan_of(game, bots, [baseline, variant], games, seed)
    before, after, difference = Tally(plan), Tally(plan), Tally(plan, of_differences=True)
    with closing(_deals(plan, workers, executor, csv, on_game, on_progress)) as deals:
        for rows in deals:
            old, new = rows[: plan.rotations], rows[plan.rotations :]
            before.add(old)
            after.add(new)
            difference.add(new, less=old)
    return Comparison(
        baseline=_report(plan, plan.rule_sets[0], before),
        variant=_report(plan, plan.rule_sets[1], after),
        difference=Figures(**difference.figures()),
    )


def _deals(
    plan: Plan,
    workers: int | None,
    executor: Executor | None,
    csv: str | PathLike[str] | None,
    on_game: OnGame | None,
    on_progress: OnProgress | None,
) -> Generator[list[Row], None, None]:
    """Each deal's rows, once whoever listens has been told of them."""
    for name, listener in (("on_game", on_game), ("on_progress", on_progress)):
        if listener is not None and not callable(listener):
            raise SetupError(f"{name} must be a function, not {describe(listener)}.")
    with ExitStack() as stack:
        rows = stack.enter_context(closing(rows_of(plan, workers, executor)))
        write = None if csv is None else stack.enter_context(csv_rows(csv, len(plan.lineup)))
        deal: list[Row] = []
        for played, row in enumerate(rows, 1):
            if write:
                write(row)
            if on_game is not None:
                on_game(row)
            if on_progress is not None:
                on_progress(played, plan.games)
            deal.append(row)
            if len(deal) == plan.games // plan.deals:
                yield deal
                deal = []


def _report(plan: Plan, rules: Any, tally: Tally) -> Report:
    return Report(
        game=plan.game,
        rules=rules,
        lineup=tuple(entrant.name for entrant in plan.lineup),
        seed=plan.seed,
        deals=plan.deals,
        games=plan.deals * plan.rotations,
        **tally.figures(),
    )
