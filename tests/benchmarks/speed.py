"""Prints the tables of docs/performance.md: `nox -s bench`, or `-- WORD` for rows with WORD."""

import platform
import sys
import tempfile
import time
from importlib.metadata import version

from boardrules import planetaire, rakieta
from boardrules.simulation import simulate
from tests.benchmarks import compiled, party, peers, workloads
from tests.benchmarks.timing import compare, timed

PAIRS = 15
FIRST_RELEASE = "96b4750"


def step(module=planetaire, players=2):
    return timed(workloads.random_play(module, players))


def against(peer):
    return compare(timed(peer), step(), PAIRS)


def against_step(workload, module, players):
    return compare(timed(workload(module, players)), step(module, players), PAIRS)


def against_first_release(game, players):
    with (
        workloads.step_of_commit(FIRST_RELEASE, game, players) as then,
        workloads.step_of_commit(None, game, players) as now,
    ):
        return compare(then, now, PAIRS)


def rollouts():
    views = workloads.views_of_sensible_play()
    return against_kernel(workloads.rollouts(views), compiled.rollouts(views))


def long_replay():
    start = planetaire.new_game(2, seed=1)
    long = workloads.random_record(start)
    short = workloads.random_record(start, len(long.moves) // 10)
    return compare(
        timed(workloads.replaying(long, 3)), timed(workloads.replaying(short, 30)), PAIRS
    )


def import_time(modules):
    with tempfile.TemporaryDirectory() as bytecode:
        ours, base = (workloads.importing(each, bytecode) for each in (modules, "attrs, cattrs"))
        return compare(ours, base, PAIRS)


def against_kernel(peer, ours):
    return compare(timed(peer), timed(ours), PAIRS)


def crazy_eights():
    return peers.openspiel("crazy_eights", in_place=True)


def with_tensors():
    import boardrules.adapters.openspiel  # noqa: F401  # registers our games

    theirs, ours = (
        timed(peers.openspiel(name, in_place=True, with_tensor=True))
        for name in ("gin_rummy", "boardrules_planetaire")
    )
    return compare(theirs, ours, PAIRS)


def simulating(bot, games):
    def run(number):
        return simulate("planetaire", [bot] * 2, games=games, seed=number, workers=1).games

    return run


def two_threads():
    one, two = (timed(compiled.on_threads(count), clock=time.perf_counter) for count in (1, 2))
    return compare(one, two, PAIRS)


def two_workers():
    def on(workers):
        def run(number):
            simulate("planetaire", ["greedy", "greedy"], games=200, seed=number, workers=workers)
            return 1

        return timed(run, clock=time.perf_counter)

    return compare(on(1), on(2), pairs=7)


def against_openspiel(name, *, in_place):
    return against(peers.openspiel(name, in_place=in_place))


def bytes_kept(module, players):
    return f"{workloads.bytes_per_state(module, players):.0f}"


def milliseconds_a_sheet():
    return ", ".join(f"{cost * 1000:.0f}" for cost in party.seconds_a_sheet())


ORDINARY = {
    "Two-player Planetaire, times as fast as OpenSpiel's `gin_rummy` with `child`": lambda: (
        against_openspiel("gin_rummy", in_place=False)
    ),
    "Against `gin_rummy` stepped in place": lambda: against_openspiel("gin_rummy", in_place=True),
    "Against OpenSpiel's `crazy_eights` with `child`": lambda: against_openspiel(
        "crazy_eights", in_place=False
    ),
    "Against `crazy_eights` stepped in place": lambda: against(crazy_eights()),
    "Against RLCard's gin rummy": lambda: against(peers.rlcard_gin_rummy()),
    "Against release 0.1.0": lambda: against_first_release("planetaire", 2),
    "Ten-player Rakieta, against release 0.1.0": lambda: against_first_release("rakieta", 10),
    "Our OpenSpiel game with its tensor, against `gin_rummy` with its own": with_tensors,
    "A Rakieta step with 100 players, in steps with 10": lambda: compare(
        step(rakieta, 100), step(rakieta, 10), PAIRS
    ),
    "`observe` in Planetaire, in steps": lambda: against_step(workloads.observing, planetaire, 2),
    "`observe` in ten-player Rakieta": lambda: against_step(workloads.observing, rakieta, 10),
    "`encode_view` in Planetaire": lambda: against_step(workloads.encoding, planetaire, 2),
    "`resample` in Planetaire": lambda: against_step(workloads.resampling, planetaire, 2),
    "`resample` in ten-player Rakieta": lambda: against_step(workloads.resampling, rakieta, 10),
    "Replaying a record, in replays of its first tenth": long_replay,
    "`import boardrules`, in imports of attrs and cattrs": lambda: import_time("boardrules"),
    "Importing both games too": lambda: import_time("boardrules.planetaire, boardrules.rakieta"),
    "`simulate` on two workers, times as fast as on one": two_workers,
}
BATCH = {
    "Random playouts, against `crazy_eights` in place": lambda: against_kernel(
        crazy_eights(), compiled.playouts
    ),
    "Playouts on two threads, against one": two_threads,
    "Rollouts from a view to the end of the round, against `resample` and `greedy`": rollouts,
    "Games simulated with `swift`, against games with `greedy`": lambda: against_kernel(
        simulating("greedy", 10), simulating("swift", 2000)
    ),
    "Steps with masks and observations for 1,024 games, against `crazy_eights`": lambda: (
        against_kernel(crazy_eights(), compiled.stepping(1024))
    ),
    # After anything that forks workers, since JAX starts threads.
    "Those steps, against pgx's `sparrow_mahjong` on the CPU": lambda: against_kernel(
        peers.pgx_sparrow_mahjong(1024), compiled.stepping(1024)
    ),
}
AMOUNTS = {
    "Bytes for each state kept, in Planetaire for two": lambda: bytes_kept(planetaire, 2),
    "In Planetaire for four": lambda: bytes_kept(planetaire, 4),
    "In Rakieta for ten": lambda: bytes_kept(rakieta, 10),
    "The browser example's ms for a sheet at a table of 100, by round": milliseconds_a_sheet,
    "Seconds to compile a batch's methods, and to load them from the cache": lambda: " and ".join(
        f"{seconds:.1f}" for seconds in compiled.seconds_to_begin()
    ),
}


def figure(number):
    return f"{number:,.{2 if number < 3 else 1 if number < 100 else 0}f}"


def cells(measured):
    if isinstance(measured, str):
        return measured
    costs = " and ".join(figure(cost * 1e6) for cost in measured.costs)
    return (
        f"{figure(measured.median)} | {figure(measured.low)} to {figure(measured.high)} | {costs}"
    )


def main(word=""):
    used = (f"{name} {version(name)}" for name in ("numba", "open-spiel", "pgx", "rlcard"))
    print(f"Python {platform.python_version()} on {platform.machine()}", *used, sep=", ")
    ratio = ["Median", "Quartiles", "Microseconds"]
    for headings, rows in (
        (["The ordinary functions", *ratio], ORDINARY),
        (["The batch engine, times as fast", *ratio], BATCH),
        (["Other costs", "Amount"], AMOUNTS),
    ):
        print(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
        for name, measure in rows.items():
            if word in name:
                print(f"| {name} | {cells(measure())} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
