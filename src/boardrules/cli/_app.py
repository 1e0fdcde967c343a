"""The commands, gathered. Each imports what is slow only once it runs."""

from typing import Annotated

import typer

import boardrules
from boardrules.cli import _research
from boardrules.cli._locale import LocaleOption
from boardrules.cli._play import play
from boardrules.cli._playing.replay import replay
from boardrules.cli._reference import rules, schema

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def _boardrules(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
    locale: LocaleOption = None,
) -> None:
    """Play, replay and study board games."""
    if version:
        typer.echo(f"boardrules {boardrules.__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


app.command()(play)
app.command()(replay)
_research.add_commands(app)
app.command()(rules)
app.command()(schema)
