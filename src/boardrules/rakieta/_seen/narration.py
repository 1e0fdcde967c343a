"""Tells what a move did by reading the state after it, so it repeats no rule."""

from collections.abc import Iterator

from boardrules.rakieta._model.cards import names_on
from boardrules.rakieta._model.moves import Choose, Done, Move, Write
from boardrules.rakieta._model.state import CONFRONT, State
from boardrules.rakieta._seen import events
from boardrules.rakieta._seen.events import Event


def narrate(before: State, move: Move, seat: int, after: State) -> tuple[Event, ...]:
    return tuple(_of_move(move, seat, after))


def _of_move(move: Move, seat: int, after: State) -> Iterator[Event]:
    match move:
        case Choose():
            assert after._category
            yield events.CategoryChosen(seat=seat, category=after._category.name)
        case Write(field, text):
            yield events.Wrote(seat=seat, field=field, text=text)
        case Done():
            yield events.HandedIn(seat=seat)
            if after._phase is CONFRONT:
                yield events.SheetsOpened(sheets=after._sheets, reveals_hidden=True)
        case _:
            yield from _of_verdict(after)


def _of_verdict(after: State) -> Iterator[Event]:
    match = after._match
    result = match.scoresheet[-1]
    for word in result.words:
        yield events.WordRead(word=word)
    yield events.RoundScored(round=len(match.scoresheet) - 1, result=result)
    if outcome := match.outcome:
        yield events.GameEnded(outcome=outcome)
    else:
        yield events.CardDrawn(
            round=match.round,
            leader=match.leader,
            categories=names_on(after._cards[0]),
            reveals_hidden=True,
        )
