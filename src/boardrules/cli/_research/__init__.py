"""The commands in which only bots play."""

import typer

from boardrules.cli._research import fuzz, simulate


def add_commands(app: typer.Typer) -> None:
    app.command()(simulate.simulate)
    app.command()(fuzz.fuzz)
