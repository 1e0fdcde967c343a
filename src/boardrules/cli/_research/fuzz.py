"""`boardrules fuzz`: the conformance suite, for as long as you like."""

from pathlib import Path
from typing import Annotated

import typer

from boardrules.cli._options import (
    DeckOption,
    GameName,
    PlayersOption,
    RuleOption,
    game_from,
    rules_from,
)
from boardrules.core.documents import to_json
from boardrules.core.errors import SetupError
from boardrules.core.phrases import describe
from boardrules.core.shuffle import check_seed, random_seed
from boardrules.core.wording.text import printable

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
