"""Every reason for which Rakieta refuses a move. The codes are public and stable."""

from boardrules.core import speech as shared
from boardrules.core.errors import IllegalMove
from boardrules.core.phrases import Phrase, phrase, plural
from ._cards import LONGEST_ANSWER, Fault
from ._state import CHOOSE, CONFRONT, WRITE, Phase, State

refuse = shared.Refusals(
    wrong_phase=phrase("You cannot do that now: {expected}."),
    answer_too_long=phrase(
        "An answer has at most {limit} characters, and this has {length}: shorten it."
    ),
    answer_not_one_line=phrase("An answer is one line: take out the line break."),
    answer_broken=phrase("This answer has half a character, such as a cut emoji: type it again."),
    unknown_word=phrase("No sheet has the answer {word:quoted}: leave it out of the verdict."),
    already_absent=phrase("{seat:player} is already away from the table."),
    last_player=phrase("{seat:player} cannot leave, since no one else is at the table."),
    already_present=phrase("{seat:player} is already at the table."),
    table_full=phrase("No one else can join: all {limit} seats are taken."),
)

MOST_NAMED = 4
"""When more players than this are writing, messages count them instead of naming them."""

_EXPECTED = {
    CHOOSE: phrase("the leader must first choose a category"),
    WRITE: phrase("the players are writing, until everyone is done"),
    CONFRONT: phrase("the sheets are in, and the leader must confront them"),
}
_ONLY_THE_LEADER = {
    CHOOSE: phrase("Only the leader chooses the category: the game is waiting for {who}."),
    CONFRONT: phrase("Only the leader gives the verdict: the game is waiting for {who}."),
}


def wrong_phase(phase: Phase) -> IllegalMove:
    return refuse("wrong_phase", phase=phase, expected=_EXPECTED[phase])


def bad_answer(fault: Fault, answer: str) -> IllegalMove:
    if fault is Fault.TOO_LONG:
        return refuse("answer_too_long", length=len(answer), limit=LONGEST_ANSWER)
    return refuse("answer_not_one_line" if fault is Fault.NOT_ONE_LINE else "answer_broken")


def not_your_turn(state: State, seat: int | None) -> IllegalMove:
    """The refusal for a seat that is not to move, which says why it is not."""
    if seat is None:
        why, message = "spectator", phrase("You are only watching: the game is waiting for {who}.")
    elif seat in state._match.resigned:
        why, message = "resigned", phrase("You have resigned, and take no further part.")
    elif seat in state._match.absent:
        why, message = "absent", phrase("You have left the table: join it again to play on.")
    elif state._phase is WRITE:
        why, message = (
            "handed_in",
            phrase("Your sheet is handed in: the game is waiting for {who}."),
        )
    else:
        why, message = "not_leader", _ONLY_THE_LEADER[state._phase]
    message = message.given(who=_awaited(state._to_move))
    return IllegalMove(message, "not_your_turn", {"to_move": state._to_move, "why": why})


def _awaited(seats: tuple[int, ...]) -> Phrase:
    if len(seats) > MOST_NAMED:
        return plural("{count} other player", "{count} other players", count=len(seats))
    return phrase("{seats:player}", seats=seats)
