"""The commands in which only bots play: the experiments, the play-test and the fuzzer."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import typer
from attrs import evolve

from boardrules.core.documents import to_json
from boardrules.core.errors import SetupError, needs_extra
from boardrules.core.game import AnyGame, players_for
from boardrules.core.phrases import counted, describe, printable
from boardrules.core.shuffle import check_seed, random_seed
from ._options import (
    DeckOption,
    GameName,
    PlayersOption,
    RuleOption,
    game_from,
    rules_from,
    setting_from,
)

if TYPE_CHECKING:
    from boardrules.simulation import Comparison, Playtest, Report, Sweep, Tournament

SeatsOption: TypeAlias = Annotated[
    str,
    typer.Option(
        "--bots",
        metavar="A,B",
        help="random, greedy, search, swift or expert, repeated round the table.",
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
_SHORT_SEEDS = 10**9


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
    run = simulation.simulate if variant is None else partial(simulation.compare, variant=variant)
    _show(partial(run, game, lineup, rules=rules, games=games, seed=seed), workers, csv, json)


def sweep(
    game_name: GameName,
    grid: Annotated[
        list[str],
        typer.Option(
            metavar="NAME=A,B",
            help="The values to try for a rule, as in hand_size=8,10, copies.planet-x=0,2 or "
            "players=2,3. Repeatable. A whole mapping or list is one value: repeat the option "
            "for the next.",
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
    if "players" not in choices:
        lineup = _lineup(game, bots, players, _tried(rules, choices))
    elif players is None:
        lineup = _names(bots)
    else:
        raise SetupError("The grid varies the players, so leave out --players.")
    run = partial(simulation.sweep, game, lineup, grid=choices)
    _show(partial(run, rules=rules, games=games, seed=seed), workers, csv, json)


def tournament(
    game_name: GameName,
    bots: Annotated[
        str,
        typer.Option(
            metavar="A,B,C", help="Two or more of random, greedy, search, swift and expert."
        ),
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
    run = partial(
        simulation.tournament, game, _names(bots), players=players, games=games, seed=seed
    )
    _show(partial(run, rules=rules_from(game, rule, deck)), workers, csv, json)


def playtest(
    game_name: GameName,
    players: PlayersOption = None,
    bot: Annotated[
        str | None, typer.Option(metavar="NAME", help="By default the fastest sensible one.")
    ] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="By default 1,000 for swift, and else 100.")
    ] = None,
    seed: RunSeedOption = 0,
    rule: RuleOption = None,
    deck: DeckOption = None,
    workers: WorkersOption = None,
    json: JsonOption = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the charts, as PNG, SVG or PDF.")
    ] = None,
) -> None:
    """Measure how a set of rules plays, and report what is wrong with it."""
    from boardrules import simulation

    game = game_from(game_name)
    rules = rules_from(game, rule, deck)
    if plot:
        with needs_extra("plot"):
            from . import _playtest_chart
        _playtest_chart.check_path(plot)
    run = partial(simulation.playtest, game, players_for(game, players, rules), rules=rules)
    with _progress_bar(None) as advance:
        name = bot and bot.strip().lower()
        found = run(bot=name, games=games, seed=seed, workers=workers, on_progress=advance)
    _print(found, json)
    if plot:
        _playtest_chart.save(found, plot)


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
            text = to_json(fault.record)  # First, so that a refusal leaves no empty file.
            with save.open("x", encoding="utf-8") as file:  # One may have appeared meanwhile.
                file.write(text)
            typer.echo(f"The record is saved in {printable(str(save))}")
        raise typer.Exit(1) from None


def add_commands(app: typer.Typer) -> None:
    for command in (simulate, sweep, tournament, playtest, fuzz):
        app.command()(command)


def _show(
    experiment: Callable[..., "Report | Comparison | Sweep | Tournament"],
    workers: int | None,
    csv: Path | None,
    json: bool,
) -> None:
    with _progress_bar(csv) as advance:
        result = experiment(workers=workers, csv=csv, on_progress=advance)
    _print(result, json)


def _print(result: "Report | Comparison | Sweep | Tournament | Playtest", json: bool) -> None:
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


def _names(bots: str) -> list[str]:
    return [name.strip().lower() for name in bots.split(",")]


def _lineup(
    game: AnyGame, bots: str, players: int | None, rule_sets: Iterable[object]
) -> list[str]:
    """The bots, repeated round a table that is large enough for all of `rule_sets`."""
    names = _names(bots)
    seats = players or max(players_for(game, None, rules) for rules in rule_sets)
    if players is not None:
        players_for(game, players, None)
        if len(names) > players:
            raise SetupError(f"--bots names {len(names)} bots for {counted(players, 'seat')}.")
    return [names[seat % len(names)] for seat in range(max(seats, len(names)))]


def _tried(rules: Any, grid: Mapping[str, Sequence[object]]) -> Iterator[object]:
    """`rules`, and each change of one option, such as `teams`, that may need a larger table."""
    yield rules
    for name, values in grid.items():
        for value in values:
            if isinstance(value, bool):
                yield evolve(rules, **{name: value})


def _grid(game: AnyGame, rules: object, texts: Sequence[str]) -> dict[str, list[object]]:
    """The values of each option, of each key such as `copies.io`, and of `players`."""
    grid: dict[str, list[object]] = {}
    for text in texts:
        given, equals, values = text.partition("=")
        name = given.strip().lower().replace("-", "_")
        is_whole = isinstance(getattr(rules, name, None), Mapping | tuple)
        for part in [values] if is_whole else values.split(","):
            if name == "players":
                grid.setdefault(name, []).append(_seats(part))
                continue
            option, value = setting_from(game, given + equals + part)
            if "." in name and isinstance(value, Mapping):
                for key, item in value.items():
                    grid.setdefault(f"{option}.{key}", []).append(item)
            else:
                grid.setdefault(option, []).append(value)
    return grid


def _seats(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise SetupError(f"players must be a whole number, not {describe(text)}.") from None
