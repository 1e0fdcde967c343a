"""`boardrules play`: its options, and how a game is begun or taken up again."""

import os
import shlex
from pathlib import Path
from typing import Annotated, Any

import typer

from boardrules.cli._options import (
    DeckOption,
    OptionalGameName,
    PlayersOption,
    RuleOption,
    SeedOption,
    players_from,
    rules_from,
    seed_from,
)
from boardrules.cli._playing.screen import Quit, Screen
from boardrules.cli._playing.session import Session
from boardrules.cli._playing.telling import colours_of
from boardrules.cli._saves.save import Save, load_record, real_path, unused_path, write_atomically
from boardrules.cli._saves.seating import Seating, load_seating, seating_path
from boardrules.core.errors import SetupError
from boardrules.core.play import game_of
from boardrules.core.record import Record
from boardrules.core.registry import game_names, get_game
from boardrules.core.shuffle import derived_seed, random_seed
from boardrules.core.wording.text import listing


def play(
    game: OptionalGameName = None,
    seat: Annotated[
        list[str] | None,
        typer.Option(
            "--seat",
            metavar="WHO",
            help="Who takes the next seat: a person's name, bot:random, bot:greedy or bot:search. "
            "Repeatable. Greedy bots take the rest. Default: one person.",
        ),
    ] = None,
    players: PlayersOption = None,
    rule: RuleOption = None,
    deck: DeckOption = None,
    seed: SeedOption = None,
    save: Annotated[
        Path | None,
        typer.Option("--save", metavar="FILE", help="A new file to save in. Default: GAME.json."),
    ] = None,
    no_save: Annotated[bool, typer.Option("--no-save", help="Write no file.")] = False,
    resume: Annotated[
        Path | None, typer.Option("--resume", metavar="FILE", help="Go on with a saved game.")
    ] = None,
) -> None:
    """Play at this keyboard, with any mix of people and bots."""
    if save and no_save:
        raise SetupError("Give --save or --no-save, not both.")
    if resume:
        fixed = {"--players": players, "--rule": rule or None, "--deck": deck, "--seed": seed}
        if given := [option for option, value in fixed.items() if value is not None]:
            raise SetupError(f"A saved game keeps its own set-up: leave out {listing(given)}.")
        record, seating = _resumed(resume, game, seat)
    elif game is None:
        raise SetupError(f"Name a game ({listing(game_names(), 'or')}), or give --resume FILE.")
    else:
        chosen, secret = get_game(game), seed_from(seed)
        rules = rules_from(chosen, rule, deck)
        if players is None:
            players = max(len(seat or ()), players_from(chosen, None, rules))
        record = Record(chosen.new_game(players, seed=secret, rules=rules))
        seating = Seating.of(seat, players, derived_seed(secret, "bots"))
    path = save or resume or unused_path(game_of(record.start).name)
    _run(record, seating, None if no_save else _begin_saving(path, resume, record, seating))


def _resumed(
    path: Path, expected: str | None, seats: list[str] | None
) -> tuple[Record[Any, Any], Seating]:
    record = load_record(path)
    game = game_of(record.start)
    if expected is not None and get_game(expected) is not game:
        raise SetupError(f'"{path}" is a game of {game.name}, not of {expected}.')
    players = len(game.score(record.start))
    saved = None if seats else load_seating(path, players)
    return record, saved or Seating.of(seats, players, random_seed())


def _begin_saving(
    path: Path, resumed: Path | None, record: Record[Any, Any], seating: Seating
) -> Save:
    is_new = resumed is None or real_path(path) != real_path(resumed)
    if is_new and os.path.lexists(real_path(path)):
        raise SetupError(f'"{path}" exists: go on with it by --resume, or --save to a new file.')
    if not real_path(path).parent.is_dir():
        raise SetupError(f'Cannot save to "{path}": there is no such folder.')
    save = Save(path, record)
    # The seating goes first, so that no kill can leave a save without it.
    write_atomically(seating_path(path), seating.to_json().encode())
    if is_new:
        save.write()
    return save


def _run(record: Record[Any, Any], seating: Seating, save: Save | None) -> None:
    game = game_of(record.start)
    screen = Screen(colours_of(game))
    screen.say(f"{game.name.title()}, for {listing(seating.names)}.", "bold")
    if save:
        screen.say(f"Every move is saved in {save.path}.")
    if seating.people:
        screen.say('Type "?" for help, or "quit" to stop.')
    try:
        Session(record, seating, save, screen).run()
    except (Quit, KeyboardInterrupt) as stop:
        if save:
            command = f"boardrules play --resume {shlex.quote(str(save.path))}"
            screen.show(f"\nThe game is saved. To go on: {command}")
        if not isinstance(stop, Quit):
            raise
