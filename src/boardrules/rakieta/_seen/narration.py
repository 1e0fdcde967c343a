"""Tells what a move did by comparing the states before and after it, so it repeats no rule."""

from collections.abc import Iterator

from boardrules.rakieta import _events as events
from boardrules.rakieta._cards import names_on
from boardrules.rakieta._events import Event
from boardrules.rakieta._model.state import CHOOSE, CONFRONT, WRITE, State
from boardrules.rakieta._moves import Choose, Confront, Done, Join, Leave, Move, Write


def narrate(before: State, move: Move, seat: int, after: State) -> tuple[Event, ...]:
    told = tuple(_of_move(before, move, seat, after))
    if before._phase is WRITE and after._phase is CONFRONT:
        return (*told, events.SheetsOpened(sheets=after._sheets, reveals_hidden=True))
    return told


def _of_move(before: State, move: Move, seat: int, after: State) -> Iterator[Event]:
    match move:
        case Write(field, text):
            yield events.Wrote(seat=seat, field=field, text=text)
        case Done():
            yield events.HandedIn(seat=seat)
        case Choose():
            assert after._category
            yield events.CategoryChosen(seat=seat, category=after._category.name)
        case Confront():
            yield from _of_verdict(after)
        case Join():
            yield events.Joined(seat=seat)
        case Leave():
            yield events.Left(seat=seat)
            if seat == before._match.leader:
                card = names_on(after._cards[0]) if after._phase is CHOOSE else None
                leader = after._match.leader
                yield events.LeadPassed(leader=leader, categories=card, reveals_hidden=bool(card))


def _of_verdict(after: State) -> Iterator[Event]:
    match = after._match
    result = match.scoresheet[-1]
    for word in result.words:
        yield events.WordRead(word=word)
    yield events.RoundScored(round=len(match.scoresheet) - 1, result=result)
    if match.outcome:
        yield events.GameEnded(outcome=match.outcome)
    else:
        yield events.CardDrawn(
            round=match.round,
            leader=match.leader,
            categories=names_on(after._cards[0]),
            reveals_hidden=True,
        )
