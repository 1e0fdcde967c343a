"""What a table refuses, and the reply that is made of any failure."""

import sqlite3
from collections.abc import Sequence

import boardrules as br

# The page translates these messages. The library's come translated already.
REFUSALS = {
    "unknown_link": (401, "This link opens no table. It may be incomplete, or the table is gone."),
    "seat_moved": (401, "This seat has gone to another device, so this link no longer works."),
    "claim_refused": (401, "The host has not given you that seat."),
    "not_seated": (403, "Spectators cannot play."),
    "wrong_link": (403, "This link does not allow that."),
    "not_umpire": (403, "Someone else has the last word in this round."),
    "unknown_match": (404, "This table has no such game."),
    "stale": (409, "The game has moved on, so that was not played."),
    "too_late": (409, "The round was scored before your last answers arrived."),
    "no_guest": (409, "Wait for a second player to join."),
    "not_over": (409, "A rematch can begin once this game is over."),
    "name_taken": (409, "Someone at this table has that name already. Choose another."),
    "seat_opened": (
        409,
        "Someone is playing under that name. Choose another, or ask for the seat.",
    ),
    "table_full": (409, "This table is full."),
    "same_names": (422, "Two players have the same name: change one."),
    "unknown_variant": (422, "No such variant is installed."),
    "no_expert": (422, "The expert plays only Planetaire, and needs the library's batch extra."),
    "not_a_person": (422, "No person has that seat."),
    "wrong_game": (422, "That belongs to the other game."),
    "failed": (500, "Something went wrong on our side. Your game is saved."),
    "not_saved": (503, "The game cannot be saved just now. The disk may be full."),
}


class Refusal(br.BoardRulesError):
    """A request that the table refuses, where the rules of the game have nothing to say."""

    def __init__(self, code: str) -> None:
        self.status, message = REFUSALS[code]
        super().__init__(message, code=code)


def error_reply(
    error: Exception, locale: str = "en", names: Sequence[str] | None = None
) -> tuple[int, object]:
    """The status and the body. An unforeseen error's text is kept back, as it may hold a path."""
    if not isinstance(error, br.BoardRulesError):
        error = Refusal("not_saved" if isinstance(error, sqlite3.OperationalError) else "failed")
    if isinstance(error, Refusal):
        return error.status, br.to_data(error)["data"]
    return 422, br.to_data(error, locale=locale, names=names)["data"]
