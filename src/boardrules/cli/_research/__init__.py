"""The commands in which only bots play."""

import typer

from boardrules.cli._research import experiments, fuzz


def add_commands(app: typer.Typer) -> None:
    for command in (experiments.simulate, experiments.sweep, experiments.tournament, fuzz.fuzz):
        app.command()(command)
