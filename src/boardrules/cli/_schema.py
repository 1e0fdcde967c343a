"""`boardrules schema`."""

import json
from typing import Annotated

import typer

from boardrules.cli._options import GameName
from boardrules.core.saving.kinds import KINDS
from boardrules.core.saving.schema import json_schema
from boardrules.core.wording.text import listing


def schema(
    game: GameName,
    kind: Annotated[str, typer.Argument(metavar="KIND", help=f"{listing(KINDS, 'or')}.")],
) -> None:
    """Print the JSON Schema of one kind of document."""
    typer.echo(json.dumps(json_schema(game, kind), indent=2))
