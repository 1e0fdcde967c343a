"""Prints the table of docs/performance.md: `nox -s bench`, or `-- WORD` for the rows with WORD."""

import platform
import sys
import tempfile
import time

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


RATIOS = {
    "OpenSpiel gin_rummy with child / our step": lambda: against(
        peers.openspiel("gin_rummy", in_place=False)
    ),
    "OpenSpiel gin_rummy in place / our step": lambda: against(
        peers.openspiel("gin_rummy", in_place=True)
    ),
    "OpenSpiel crazy_eights with child / our step": lambda: against(
        peers.openspiel("crazy_eights", in_place=False)
    ),
    "OpenSpiel crazy_eights in place / our step": lambda: against(
        peers.openspiel("crazy_eights", in_place=True)
    ),
    "RLCard gin rummy / our step": lambda: against(peers.rlcard_gin_rummy()),
    "0.1.0's Planetaire step / ours": lambda: against_first_release("planetaire", 2),
    "0.1.0's Rakieta step / ours, 10 players": lambda: against_first_release("rakieta", 10),
    "Rakieta step, 100 players / 10": lambda: compare(step(rakieta, 100), step(rakieta, 10), PAIRS),
    "Planetaire observe / step": lambda: against_step(workloads.observing, planetaire, 2),
    "Planetaire resample / step": lambda: against_step(workloads.resampling, planetaire, 2),
    "Rakieta observe / step, 10 players": lambda: against_step(workloads.observing, rakieta, 10),
    "Rakieta resample / step, 10 players": lambda: against_step(workloads.resampling, rakieta, 10),
    "Replaying a record / its first tenth": long_replay,
    "import boardrules / attrs, cattrs": lambda: import_time("boardrules"),
    "import both games / attrs, cattrs": lambda: import_time(
        "boardrules.planetaire, boardrules.rakieta"
    ),
    # Before pgx, since workers are forked and JAX starts threads.
    "simulate on one worker / two (wall time)": two_workers,
    "Planetaire encode_view / step": lambda: against_step(workloads.encoding, planetaire, 2),
    "OpenSpiel gin_rummy with its tensor / ours with our tensor": with_tensors,
    "OpenSpiel crazy_eights in place / batch playout": lambda: against_kernel(
        crazy_eights(), compiled.playouts
    ),
    "OpenSpiel crazy_eights in place / batch step": lambda: against_kernel(
        crazy_eights(), compiled.stepping(1024)
    ),
    "pgx sparrow_mahjong / batch step": lambda: against_kernel(
        peers.pgx_sparrow_mahjong(1024), compiled.stepping(1024)
    ),
    "rollout with resample and greedy / batch rollout from a view": rollouts,
    "simulate with greedy / with swift, in batch": lambda: against_kernel(
        simulating("greedy", 10), simulating("swift", 2000)
    ),
    "batch playouts on one thread / two (wall time)": two_threads,
}
MEMORY = {
    "Memory per retained Planetaire state, 2 players": (planetaire, 2),
    "Memory per retained Planetaire state, 4 players": (planetaire, 4),
    "Memory per retained Rakieta state, 10 players": (rakieta, 10),
}


def main(word=""):
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    print("| What | Median | Quartiles | Microseconds |\n|---|---|---|---|")
    for name in filter(lambda name: word in name, RATIOS):
        ratio = RATIOS[name]()
        costs = " / ".join(f"{cost * 1e6:,.1f}" for cost in ratio.costs)
        spread = f"{ratio.low:.2f} to {ratio.high:.2f}"
        print(f"| {name} | {ratio.median:.2f} | {spread} | {costs} |", flush=True)
    for name in filter(lambda name: word in name, MEMORY):
        print(f"| {name} | {workloads.bytes_per_state(*MEMORY[name]):.0f} bytes | | |")
    if word in "web party":
        costs = ", ".join(f"{cost * 1000:.0f}" for cost in party.seconds_a_sheet())
        print(f"| The web example's CPU for a sheet at a party of 100, by round | {costs} ms | | |")


if __name__ == "__main__":
    main(*sys.argv[1:])
