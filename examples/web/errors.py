"""Turns whatever went wrong into a reply of one shape: `message`, `code` and `params`."""

import sqlite3
from collections.abc import Callable
from typing import Any

import boardrules as br

# The page translates these messages. The library's come translated already.
REFUSALS = {
    "unknown_link": (401, "This link opens no table. It may be incomplete, or the table is gone."),
    "not_seated": (403, "Spectators cannot play."),
    "wrong_link": (403, "This link does not allow that."),
    "not_umpire": (403, "Someone else has the last word in this round."),
    "stale": (409, "The game has moved on, so that was not played."),
    "no_guest": (409, "Wait for a second player to join."),
    "not_over": (409, "A rematch can begin once this game is over."),
    "name_taken": (409, "Someone at this table has that name already. Choose another."),
    "table_full": (409, "This table is full."),
    "same_names": (422, "Two players have the same name: change one."),
    "unknown_rule": (422, "This game has no such rule."),
    "not_a_person": (422, "No person has that seat."),
    "wrong_game": (422, "That belongs to the other game."),
    "failed": (500, "Something went wrong on our side. Your game is saved."),
    "not_saved": (503, "The game cannot be saved just now. The disk may be full."),
}


class Refusal(Exception):
    """A request that the table refuses, where the rules of the game have nothing to say."""

    def __init__(self, code: str, detail: str = "") -> None:
        self.code = code
        self.status, message = REFUSALS[code]
        super().__init__(f"{message} {detail}".strip())


def error_reply(error: Exception, say: Callable[[object], str]) -> tuple[int, dict[str, Any]]:
    """The status and the body. An unforeseen error's text is kept back, as it may hold a path."""
    if isinstance(error, br.BoardRulesError):
        return 422, {"message": say(error), "code": error.code, "params": error.params}
    if not isinstance(error, Refusal):
        error = Refusal("not_saved" if isinstance(error, sqlite3.OperationalError) else "failed")
    return error.status, {"message": str(error), "code": error.code, "params": {}}
