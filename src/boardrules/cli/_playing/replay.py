"""`boardrules replay`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from boardrules.cli._playing.screen import Screen
from boardrules.cli._playing.telling import Narrator, colours_of
from boardrules.cli._saves.save import load_record
from boardrules.cli._saves.seating import load_seating
from boardrules.core.errors import DataError
from boardrules.core.numbers import Between, check_seat
from boardrules.core.play import game_of
from boardrules.core.wording.speech import seat_names
from boardrules.core.wording.text import counted


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A save, or any record's JSON.")],
    seat: Annotated[
        int | None,
        typer.Option("--seat", metavar="N", help="Watch as this seat, from 0, not as a spectator."),
    ] = None,
    until: Annotated[
        int | None, typer.Option("--until", metavar="N", help="Stop after this many moves.")
    ] = None,
    moves: Annotated[
        bool, typer.Option("--moves", help="Also print each move's text, secret or not.")
    ] = False,
) -> None:
    """Tell a saved game from its start, with the table after each round."""
    record = load_record(file)
    game, state = game_of(record.start), record.start
    players, total = len(game.score(state)), len(record.moves)
    viewer = None if seat is None else check_seat(seat, players)
    shown = total if until is None else Between(0, total).check(until, "--until")
    narrator, screen = Narrator(game, _names(file, players)), Screen(colours_of(game))
    for number, (mover, move) in enumerate(record.moves[:shown], 1):
        before, (state, events) = state, game.step(state, move, mover)
        if moves or game.event_type is None:
            screen.say(f"{number}. {narrator.names[mover]}: {move}", "bold")
        for sentence in narrator.news(mover, events, viewer) if events else ():
            screen.say(sentence)
        if number < shown and narrator.ends_round(before, state):
            screen.show(f"\n{narrator.table(state, viewer)}\n")
    screen.show(f"\n{narrator.table(state, viewer)}\n")
    unfinished = f"The game is not over after {counted(shown, 'move')}."
    screen.say(narrator.ending(state) if game.is_over(state) else unfinished, "bold")


def _names(file: Path, players: int) -> tuple[str, ...]:
    with suppress(DataError):
        if seating := load_seating(file, players):
            return seating.names
    return seat_names(None, players)
