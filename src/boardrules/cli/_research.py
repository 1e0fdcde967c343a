"""The commands in which only bots play."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial, reduce
from itertools import islice, product
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import typer
from attrs import evolve

from boardrules.cli._options import (
    DeckOption,
    GameName,
    PlayersOption,
    RuleOption,
    game_from,
    merged,
    players_from,
    rules_from,
    setting_from,
)
from boardrules.core.documents import to_json
from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.phrases import counted, describe, printable
from boardrules.core.shuffle import check_seed, random_seed

# What the commands for experiments share: their options, a progress bar and the printing.


SeatsOption: TypeAlias = Annotated[
    str,
    typer.Option(
        "--bots", metavar="A,B", help="random, greedy, search or swift, repeated round the table."
    ),
]
RunSeedOption: TypeAlias = Annotated[
    int, typer.Option("--seed", metavar="N", help="The same seed gives the same run.")
]
WorkersOption: TypeAlias = Annotated[
    int | None, typer.Option("--workers", metavar="N", help="How many; by default one a core.")
]
CsvOption: TypeAlias = Annotated[
    Path | None, typer.Option("--csv", metavar="FILE", help="Write a row for each game.")
]
JsonOption: TypeAlias = Annotated[bool, typer.Option("--json", help="Print the report as JSON.")]

_REDRAW_SECONDS = 0.1


def run(experiment: Callable[..., Any], csv: Path | None, deck: Path | None, json: bool) -> None:
    """Play an experiment that lacks only `csv` and `on_progress`, and print what it found."""
    if csv and deck and csv.exists() and csv.samefile(deck):
        raise SetupError("--csv would replace the deck: name another file.")
    with _progress_bar(csv) as advance:
        result = experiment(csv=csv, on_progress=advance)
    typer.echo(result.to_json(indent=2) if json else str(result))


@contextmanager
def _progress_bar(csv: Path | None) -> Iterator[Callable[[int, int], None]]:
    """A bar on stderr, if that is a terminal. After Ctrl-C it says how far the run got."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    bar = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        auto_refresh=False,  # that would be a thread, and workers may be forked
    )
    task, finished, drawn_at = bar.add_task("Playing", total=None), 0, 0.0

    def advance(played: int, planned: int) -> None:
        nonlocal finished, drawn_at
        finished = played
        if time.monotonic() - drawn_at > _REDRAW_SECONDS:
            drawn_at = time.monotonic()
            bar.update(task, completed=played, total=planned, refresh=True)

    try:
        # Rich 13 prints an empty line even for a bar that is disabled.
        with bar if console.is_terminal else nullcontext():
            yield advance
    except KeyboardInterrupt:
        kept = f' Their rows are in "{printable(str(csv))}".' if csv and finished else ""
        typer.echo(f"boardrules: Stopped after {counted(finished, 'game')}.{kept}", err=True)
        raise typer.Exit(130) from None


# `boardrules simulate`, `sweep` and `tournament`.


def simulate(
    game_name: GameName,
    bots: SeatsOption = "greedy",
    players: PlayersOption = None,
    games: Annotated[int, typer.Option(metavar="N", help="Rounded up to whole deals.")] = 100,
    seed: RunSeedOption = 0,
    rule: RuleOption = None,
    deck: DeckOption = None,
    versus: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUE", help="Compare with this rule changed, on the same deals."
        ),
    ] = None,
    versus_game: Annotated[
        str | None,
        typer.Option(metavar="GAME", help="Compare with this variant, as in house.py:HOUSE."),
    ] = None,
    workers: WorkersOption = None,
    csv: CsvOption = None,
    json: JsonOption = False,
    replay: Annotated[
        int | None,
        typer.Option(metavar="SEED", help="Only print the record of the game with a row's seed."),
    ] = None,
    rotation: Annotated[
        int | None, typer.Option(metavar="N", help="That row's rotation, with --replay.")
    ] = None,
) -> None:
    """Play many games between bots and report who wins."""
    from boardrules import simulation

    game = game_from(game_name)
    if versus and versus_game:
        raise SetupError("Compare one change at a time: give --versus or --versus-game.")
    rules = rules_from(game, rule, deck)
    changed = rules_from(game, [*(rule or ()), *versus], deck) if versus else None
    variant = game_from(versus_game) if versus_game else changed
    lineup = _lineup(game, bots, players, [rules, changed] if versus else [rules])
    if replay is not None:
        if variant is not None or csv:
            raise SetupError(
                "--replay plays one game, so it takes neither --csv nor a comparison. For a game "
                "of the second side, give its rules with --rule, or its variant as GAME."
            )
        record = simulation.play_game(
            game, lineup, seed=replay, rotation=rotation or 0, rules=rules
        )
        typer.echo(to_json(record))
        return
    if rotation is not None:
        raise SetupError("--rotation picks a game for --replay. A run plays every rotation.")
    chosen = (
        simulation.simulate if variant is None else partial(simulation.compare, variant=variant)
    )
    experiment = partial(chosen, game, lineup, rules=rules, games=games, seed=seed, workers=workers)
    run(experiment, csv, deck, json)


def sweep(
    game_name: GameName,
    grid: Annotated[
        list[str],
        typer.Option(
            metavar="NAME=A,B",
            help="The values to try for a rule, as in hand_size=8,10 or copies.planet-x=0,2. "
            "Repeatable. A whole mapping or list is one value: repeat the option for the next.",
        ),
    ],
    bots: SeatsOption = "greedy",
    players: PlayersOption = None,
    games: Annotated[int, typer.Option(metavar="N", help="For each combination.")] = 100,
    seed: RunSeedOption = 0,
    rule: RuleOption = None,
    deck: DeckOption = None,
    workers: WorkersOption = None,
    csv: CsvOption = None,
    json: JsonOption = False,
) -> None:
    """Play the same deals under every combination of some rules."""
    from boardrules import simulation

    game = game_from(game_name)
    rules = rules_from(game, rule, deck)
    choices = _grid(game, rules, grid)
    tried = (evolve(rules, **{name: value}) for name in choices for value in choices[name])
    lineup = _lineup(game, bots, players, tried)
    shared: dict[str, Any] = {"rules": rules, "games": games, "seed": seed, "workers": workers}
    run(partial(simulation.sweep, game, lineup, grid=choices, **shared), csv, deck, json)


def tournament(
    game_name: GameName,
    bots: Annotated[
        str, typer.Option(metavar="A,B,C", help="Two or more of random, greedy, search and swift.")
    ] = "random,greedy",
    players: PlayersOption = None,
    games: Annotated[int, typer.Option(metavar="N", help="For each pair.")] = 100,
    seed: RunSeedOption = 0,
    rule: RuleOption = None,
    deck: DeckOption = None,
    workers: WorkersOption = None,
    csv: CsvOption = None,
    json: JsonOption = False,
) -> None:
    """Let every pair of bots play the same deals, and rate them."""
    from boardrules import simulation

    game = game_from(game_name)
    rules = rules_from(game, rule, deck)
    shared: dict[str, Any] = {"rules": rules, "games": games, "seed": seed, "workers": workers}
    experiment = partial(simulation.tournament, game, _names(bots), players=players, **shared)
    run(experiment, csv, deck, json)


def _names(bots: str) -> list[str]:
    return [name.strip().lower() for name in bots.split(",")]


def _lineup(game: AnyGame, bots: str, players: int | None, rule_sets: Iterable[Any]) -> list[str]:
    names = _names(bots)
    seats = max(players_from(game, players, rules) for rules in rule_sets)
    if players is not None and len(names) > players:
        raise SetupError(f"--bots names {len(names)} bots for {counted(players, 'seat')}.")
    return [names[seat % len(names)] for seat in range(max(seats, len(names)))]


def _grid(game: AnyGame, rules: Any, texts: Sequence[str]) -> dict[str, list[Any]]:
    """The values of each option. Each key of a mapping, as in `copies.io`, varies by itself."""
    from boardrules.simulation._arms import MOST_COMBINATIONS

    axes: dict[str, dict[str, list[Any]]] = {}
    for text in texts:
        given, equals, values = text.partition("=")
        name, _, key = given.partition(".")
        is_whole = not key and isinstance(getattr(rules, _option(name), None), Mapping | tuple)
        for part in [values] if is_whole else values.split(","):
            option, value = setting_from(game, given + equals + part)
            axes.setdefault(option, {}).setdefault(key.strip(), []).append(value)
    grid = {}
    for option, by_key in axes.items():
        # One key's values change the mapping that --rule gave. Whole values take its place.
        start = None if "" in by_key else dict(getattr(rules, option) or {})
        combinations = islice(product(*by_key.values()), MOST_COMBINATIONS + 1)
        grid[option] = [reduce(merged, parts, start) for parts in combinations]
    return grid


def _option(name: str) -> str:
    return name.strip().lower().replace("-", "_")


# `boardrules fuzz`: the conformance suite, for as long as you like.


_SHORT_SEEDS = 10**9


def fuzz(
    game: GameName,
    seconds: Annotated[float, typer.Option(metavar="N", help="How long to play.")] = 30,
    players: PlayersOption = None,
    rule: RuleOption = None,
    deck: DeckOption = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Repeat the run that printed this seed.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file for a failing game's record.")
    ] = None,
) -> None:
    """Search a game's rules for faults. Players and rules vary unless you give them."""
    from boardrules.testing import GameFault, check_game

    tested = game_from(game)
    rules = rules_from(tested, rule, deck) if rule or deck else None
    seed = random_seed() % _SHORT_SEEDS if seed is None else check_seed(seed)
    if save and (save.exists() or not save.parent.is_dir()):
        raise SetupError(f"--save needs a new file in a folder that exists: {describe(str(save))}.")
    typer.echo(f"Fuzzing {tested.name} for {seconds:g} s with --seed {seed}")
    try:
        typer.echo(check_game(tested, players, rules, seed=seed, seconds=seconds))
    except GameFault as fault:
        typer.echo(fault)
        if save and fault.record:
            save.write_text(to_json(fault.record), encoding="utf-8")
            typer.echo(f"The record is saved in {printable(str(save))}")
        raise typer.Exit(1) from None


def add_commands(app: typer.Typer) -> None:
    for command in (simulate, sweep, tournament, fuzz):
        app.command()(command)
