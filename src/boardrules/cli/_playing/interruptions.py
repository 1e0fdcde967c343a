"""Moves out of turn, such as `/leave Jan` and `/join Ewa`, which may be typed at any prompt."""

from collections.abc import Sequence
from typing import Any

from boardrules.cli._playing.commands import Commands
from boardrules.cli._saves.seating import Seating
from boardrules.core.errors import NotationError
from boardrules.core.game import AnyGame
from boardrules.core.phrases import phrase, suggestion


class Interruption(Exception):
    """Someone moves out of turn, so the question that was being asked is dropped."""

    def __init__(self, seat: int, move: Any, seating: Seating) -> None:
        self.seat, self.move = seat, move
        self.seating = seating
        """The seating afterwards, with any newcomer."""


def absent_from(game: AnyGame, state: Any) -> Sequence[int]:
    """The seats that have left, in a game whose views tell of them."""
    return getattr(game.observe(state, None), "absent", ())


def interruption_in(
    line: str,
    commands: Commands,
    game: AnyGame,
    state: Any,
    seating: Seating,
    *,
    asked: int | None,
    is_free_text: bool,
) -> Interruption | None:
    """The move out of turn that `line` is, if it is one. With no name, it is that of `asked`.

    The slash may be left out, except before a stranger's name where any text is an answer.
    """
    word, who = commands.split(line.removeprefix("/"))
    try:
        move = game.parse_move(word)
    except ValueError:
        return None
    if not game.is_out_of_turn(move):
        return None
    names = [name.lower() for name in seating.names]
    if not who:
        candidates = absent_from(game, state) if game.is_joining(move) else [asked]
        seat = candidates[0] if len(candidates) == 1 else None
        if seat is None:
            raise NotationError(phrase('Say who, as in "{command} Ola".', command=line))
    elif who.lower() in names:
        seat = seating.names.index(who) if who in seating.names else names.index(who.lower())
    elif is_free_text and not line.startswith("/"):
        return None
    elif game.is_joining(move):
        seat, seating = len(names), seating.with_newcomer(game, who)
    else:
        message = phrase("No player is called {name:quoted}.{hint}", name=who)
        raise NotationError(message.given(hint=suggestion(who, seating.names)))
    if refusal := game.why_illegal(state, move, seat):
        raise refusal
    return Interruption(seat, move, seating)
