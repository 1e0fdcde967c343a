"""`boardrules simulate`."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from boardrules.cli._options import (
    DeckOption,
    GameName,
    PlayersOption,
    RuleOption,
    players_from,
    rules_from,
)
from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.registry import get_game
from boardrules.core.saving.documents import to_json
from boardrules.core.wording.text import counted, printable

_REDRAW_SECONDS = 0.1


def simulate(
    game_name: GameName,
    bots: Annotated[
        str,
        typer.Option(metavar="A,B", help="random, greedy or search, repeated round the table."),
    ] = "greedy",
    players: PlayersOption = None,
    games: Annotated[int, typer.Option(metavar="N", help="Rounded up to whole deals.")] = 100,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same run.")] = 0,
    rule: RuleOption = None,
    deck: DeckOption = None,
    versus: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUE", help="Compare with this rule changed, on the same deals."
        ),
    ] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="Processes to use; by default one a core.")
    ] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row per game.")] = None,
    json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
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

    game = get_game(game_name)
    rule_sets = [rules_from(game, rule, deck)]
    if versus:
        rule_sets.append(rules_from(game, [*(rule or ()), *versus], deck))
    lineup = _lineup(game, bots, players, rule_sets)
    if replay is not None:
        if versus or csv:
            raise SetupError(
                "--replay plays one game, so it takes neither --csv nor --versus. "
                "For a variant's game, give its rules with --rule."
            )
        record = simulation.play_game(
            game, lineup, seed=replay, rotation=rotation or 0, rules=rule_sets[0]
        )
        typer.echo(to_json(record))
        return
    if rotation is not None:
        raise SetupError("--rotation picks a game for --replay. A run plays every rotation.")
    if csv and deck and csv.exists() and csv.samefile(deck):
        raise SetupError("--csv would replace the deck: name another file.")
    run: dict[str, Any] = {"games": games, "seed": seed, "workers": workers, "csv": csv}
    with _progress_bar(csv) as run["on_progress"]:
        result = (
            simulation.compare(game, lineup, baseline=rule_sets[0], variant=rule_sets[1], **run)
            if versus
            else simulation.simulate(game, lineup, rules=rule_sets[0], **run)
        )
    typer.echo(result.to_json(indent=2) if json else str(result))


def _lineup(game: AnyGame, bots: str, players: int | None, rule_sets: Sequence[Any]) -> list[str]:
    names = [name.strip().lower() for name in bots.split(",")]
    seats = max(players_from(game, players, rules) for rules in rule_sets)
    if players is not None and len(names) > players:
        raise SetupError(f"--bots names {len(names)} bots for {counted(players, 'seat')}.")
    return [names[seat % len(names)] for seat in range(max(seats, len(names)))]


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
        disable=not console.is_terminal,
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
        with bar:
            yield advance
    except KeyboardInterrupt:
        kept = f' Their rows are in "{printable(str(csv))}".' if csv and finished else ""
        typer.echo(f"boardrules: Stopped after {counted(finished, 'game')}.{kept}", err=True)
        raise typer.Exit(130) from None
