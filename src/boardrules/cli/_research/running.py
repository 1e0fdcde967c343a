"""What the commands for experiments share: their options, a progress bar and the printing."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import typer

from boardrules.core.errors import SetupError
from boardrules.core.wording.text import counted, printable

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
