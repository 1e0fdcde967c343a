"""`boardrules rules` and `schema`, and all the commands gathered.

Each imports what is slow only once it runs.
"""

import json
from collections.abc import Iterator, Mapping
from typing import Annotated

import typer

import boardrules
from boardrules.core.annotations import SAFE_INTEGERS, bounds_of, descriptions
from boardrules.core.drawing import PAGE, wrap
from boardrules.core.game import AnyGame
from boardrules.core.registry import game_names
from boardrules.core.schemas import json_schema
from . import _research
from ._options import GameName, LocaleOption, OptionalGameName, form_of, game_from, options_of
from ._play import play, replay

_INDENT = "    "


def rules(game: OptionalGameName = None) -> None:
    """Explain a game's options for --rule. With no game, list the games."""
    lines = game_names() if game is None else [*_explained(game_from(game))]
    typer.echo("\n".join(lines) or "This game has no rule options.")


def schema(
    game: GameName,
    kind: Annotated[
        str, typer.Argument(metavar="KIND", help="state, move, view, event, record or rules.")
    ],
) -> None:
    """Print the JSON Schema of one kind of document."""
    typer.echo(json.dumps(json_schema(game_from(game), kind), indent=2))


def _explained(game: AnyGame) -> Iterator[str]:
    rules_type: type = game.rules_type
    defaults, meanings = rules_type(), descriptions(rules_type)
    for name, hint in options_of(game).items():
        bounds = bounds_of(hint)
        form = bounds if bounds and bounds.high < SAFE_INTEGERS.high else form_of(hint)
        default = _as_written(getattr(defaults, name))
        if form:
            yield from wrap(f"{name}: {form}. Default: {default}.")
        else:
            yield "deck: given by --deck FILE." if name == "deck" else f"{name}: set only in code."
        if meaning := meanings.get(name, "").replace("`", ""):
            yield from (_INDENT + line for line in wrap(meaning, PAGE - len(_INDENT)))


def _as_written(value: object) -> str:
    if isinstance(value, Mapping | tuple | str) and not value:
        return "empty"
    is_word = value is None or isinstance(value, bool)
    return str(value).lower() if is_word else str(getattr(value, "value", value))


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
