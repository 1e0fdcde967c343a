"""`boardrules play` and `boardrules replay`."""

import os
import shlex
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated

import typer
from attrs import evolve

from boardrules.core.errors import DataError, SetupError
from boardrules.core.game import players_for
from boardrules.core.phrases import SOURCE_LOCALE, Voice, phrase, plural
from boardrules.core.play import game_of
from boardrules.core.record import Record
from boardrules.core.registry import game_names
from boardrules.core.shuffle import check_seed, derived_seed, random_seed
from boardrules.core.values import Between, check_seat
from ._options import (
    DeckOption,
    LocaleOption,
    OptionalGameName,
    PlayersOption,
    RuleOption,
    SeedOption,
    game_from,
    is_game,
    rules_from,
    settle_locale,
)
from ._saves import AnyRecord, Opened, Save, Seating, open_save
from ._screen import Narrator, Quit, Screen
from ._session import Session


def play(
    context: typer.Context,
    game: OptionalGameName = None,
    seat: Annotated[
        list[str] | None,
        typer.Option(
            "--seat",
            metavar="WHO",
            help="Who takes the next seat: a person's name, bot:random, bot:greedy or bot:search, "
            "or in Planetaire bot:swift or bot:expert, the strongest. "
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
    locale: LocaleOption = None,
) -> None:
    """Play at this keyboard, with any mix of people and bots."""
    if save and no_save:
        raise SetupError(phrase("Give --save or --no-save, not both."))
    own_game = game if game and ":" in game else None
    opened = seating = None
    if resume:
        fixed = {"--players": players, "--rule": rule or None, "--deck": deck, "--seed": seed}
        if given := [option for option, value in fixed.items() if value is not None]:
            message = phrase("A saved game keeps its own set-up: leave out {options}.")
            raise SetupError(message.given(options=given))
        opened = open_save(resume, game_from(own_game) if own_game else None)
        if game and game_from(game) is not opened.game:
            message = phrase('"{file}" is a game of {game}, not of {expected}.', file=resume)
            raise SetupError(message.given(game=opened.game.name, expected=game))
        record, players, bots_seed = opened.record, opened.players, random_seed()
        seating = None if seat else _saved_seating(opened, context)
    elif game is None:
        message = phrase("Name a game ({games:or}), or give --resume FILE.", games=game_names())
        raise SetupError(message)
    else:
        chosen, secret = game_from(game), random_seed() if seed is None else check_seed(seed)
        rules = rules_from(chosen, rule, deck, settle_locale(context, SOURCE_LOCALE))
        if players is None:
            players = max(len(seat or ()), players_for(chosen, None, rules))
        record = Record(chosen.new_game(players, seed=secret, rules=rules))
        bots_seed = derived_seed(secret, "bots")
    if seating is None:
        locale = settle_locale(context, SOURCE_LOCALE)
        seating = Seating.of(game_of(record.start), seat, players, bots_seed, locale)
        seating.check_bots(record.start)
    kept = None if no_save else _begin_saving(save or resume, record, seating, opened)
    _run(record, seating, kept, own_game)


def _saved_seating(opened: Opened, context: typer.Context) -> Seating | None:
    """The table speaks the language that it spoke before, unless `--locale` names another."""
    saved = opened.seating()
    return saved and evolve(saved, locale=settle_locale(context, saved.locale))


def _begin_saving(
    path: Path | None, record: AnyRecord, seating: Seating, opened: Opened | None
) -> Save:
    """At `path`, or else at `GAME.json`, `GAME-2.json` and so on, whichever is free."""
    stem, numbers = game_of(record.start).name, count(2)
    free = Path(f"{stem}.json")
    while not path:
        try:
            if not os.path.lexists(free):
                return Save(free, record, seating)
        except SetupError as error:
            if error.code != "save_exists":  # another terminal may have just taken it
                raise
        free = Path(f"{stem}-{next(numbers)}.json")
    return Save(path, record, seating, opened)


def _run(record: AnyRecord, seating: Seating, save: Save | None, own_game: str | None) -> None:
    game = game_of(record.start)
    screen = Screen(Narrator(game, seating.locale, seating.names))
    screen.say(phrase("{game}, for {names}.", game=game.name.title(), names=seating.names), "bold")
    if save:
        screen.say(phrase("Every move is saved in {file}.", file=save.path))
    if seating.people:
        screen.say(phrase('Type "?" for the rules and for help, or "quit" to stop.'))
    if seating.people and is_game(game, "rakieta"):
        screen.say(
            phrase('When people come or go, type "/join Ewa" or "/leave Jan" at any prompt.')
        )
    try:
        Session(record, seating, save, screen).run()
    except (Quit, KeyboardInterrupt) as stop:
        if save:
            save.reseat(seating)
            words = filter(None, ["boardrules", "play", own_game, "--resume", str(save.path)])
            message = phrase("The game is saved. To go on: {command}", command=shlex.join(words))
            screen.show(f"\n{screen.voice(message)}")
        if not isinstance(stop, Quit):
            raise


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
    seating = None
    with suppress(DataError):
        seating = _saved_seating(opened, context)
    locale = settle_locale(context, SOURCE_LOCALE)
    names = seating.names if seating else [*map(Voice(locale).player, range(opened.players))]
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
