"""`boardrules replay`."""

from pathlib import Path
from typing import Annotated

import typer

from boardrules.cli._locale import LocaleOption, settle_locale
from boardrules.cli._options import game_from
from boardrules.cli._playing.telling import Narrator
from boardrules.cli._saves.save import open_save
from boardrules.cli._saves.seating import load_seating
from boardrules.cli._screen import Screen
from boardrules.core.errors import DataError
from boardrules.core.numbers import Between, check_seat
from boardrules.core.phrases import Voice, plural
from boardrules.core.wording.catalogues import SOURCE_LOCALE

_UNFINISHED = plural(
    "The game is not over after {count} move.", "The game is not over after {count} moves."
)


def replay(
    context: typer.Context,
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
    game_name: Annotated[
        str | None,
        typer.Option(
            "--game",
            metavar="GAME",
            help="Where its variant is, as in house.py:HOUSE, if not installed.",
        ),
    ] = None,
    locale: LocaleOption = None,
) -> None:
    """Tell a saved game from its start, with the table after each round."""
    opened = open_save(file, game_from(game_name) if game_name else None)
    game, state, played = opened.game, opened.record.start, opened.record.moves
    try:
        seating = load_seating(file, game, opened.players)
    except DataError:
        seating = None
    locale = settle_locale(context, seating.locale if seating else SOURCE_LOCALE)
    names = (
        seating.speaking(locale).names
        if seating
        else [*map(Voice(locale).player, range(opened.players))]
    )
    viewer = None if seat is None else check_seat(seat, opened.players)
    shown = len(played) if until is None else Between(0, len(played)).check(until, "--until")
    narrator = Narrator(game, locale, names)
    screen = Screen(narrator)

    def show_table() -> None:
        has_joined = viewer is not None and viewer < len(game.score(state))
        screen.show(f"\n{narrator.table(state, viewer if has_joined else None)}\n")

    for number, (mover, move) in enumerate(played[:shown], 1):
        before, (state, events) = state, game.step(state, move, mover)
        if moves or game.event_type is None:
            screen.say(f"{number}. {names[mover]}: {move}", "bold")
        for sentence in narrator.news(mover, events, viewer) if events else ():
            screen.say(sentence)
        if number < shown and narrator.ends_round(before, state):
            show_table()
    show_table()
    is_over = game.is_over(state)
    screen.say(narrator.ending(state) if is_over else _UNFINISHED.given(count=shown), "bold")
