"""Tells what a move did by comparing the states before and after, so it repeats no rule."""

from collections.abc import Iterator

from boardrules.planetaire import _events as events
from boardrules.planetaire import _moves as moves
from boardrules.planetaire._cards import CARDS, LOSE_MOON
from boardrules.planetaire._events import Event
from boardrules.planetaire._model.piles import Pile, cards_in, in_order, without
from boardrules.planetaire._state import DEAL, FORFEIT, OVER, State
from boardrules.planetaire._table import SLOT


def narrate(before: State, move: moves.Move, seat: int, after: State) -> tuple[Event, ...]:
    return (*_of_move(before, move, seat, after), *_of_ending(before, after))


def _of_move(before: State, move: moves.Move, seat: int, after: State) -> Iterator[Event]:
    match move:
        case moves.Deal():
            hands = tuple(map(cards_in, after._hands))
            yield events.Dealt(
                round=after._match.round,
                dealer=seat,
                hands=hands,
                count=len(hands[0]),
                reveals_hidden=True,
            )
            yield events.TurnBegan(seat=after._to_move[0])
        case moves.Forfeit(card):
            yield events.Forfeited(seat=seat, card=card)
        case moves.Draw():
            yield from _of_drawing(before, seat, after, taken=b"")
        case moves.DrawDiscard():
            yield events.TookDiscard(seat=seat, card=CARDS[before._discards[-1]])
            yield from _of_drawing(before, seat, after, taken=before._discards[-1:])
        case moves.Lay(card):
            assert card.row
            yield events.Laid(seat=seat, card=card, row=card.row)
        case moves.LaySuite(planet, cards):
            assert planet.zone
            if old := before._tables[seat][SLOT[planet.zone]].suite:
                stood_for = None if old.planet in old.cards else old.planet
                yield events.PickedUp(seat=seat, cards=old.cards, planet=stood_for)
            retro = planet in before._match.tours[seat]
            yield events.SuiteLaid(seat=seat, planet=planet, cards=cards, retro=retro)
        case moves.Replace(zone, wild, card, owner):
            yield events.Replaced(seat=seat, zone=zone, wild=wild, card=card, owner=owner)
        case moves.Take(card, owner):
            yield events.PickedUp(seat=seat, cards=(card,), owner=owner)
        case _:
            yield from _of_ending_turn(before, seat, after)


def _of_drawing(before: State, seat: int, after: State, taken: Pile) -> Iterator[Event]:
    drawn = without(after._hands[seat], before._hands[seat] + taken)
    if len(after._discards) < len(before._discards) - len(taken):
        if before._stock:
            yield _drew(seat, before._stock)
        yield events.Reshuffled(cards=cards_in(after._reshuffled))
        drawn = without(drawn, before._stock)
    if drawn or not taken:
        yield _drew(seat, drawn)


def _drew(seat: int, cards: Pile) -> Event:
    faces = cards_in(in_order(cards))
    return events.Drew(seat=seat, count=len(faces), cards=faces, reveals_hidden=bool(faces))


def _of_ending_turn(before: State, seat: int, after: State) -> Iterator[Event]:
    discarded = cards_in(after._discards[len(before._discards) :])
    yield events.Discarded(seat=seat, cards=discarded)
    if after._direction != before._direction:
        yield events.Reversed(direction=after._direction)
    if after._phantom != before._phantom:
        yield events.PhantomDrew()
    if after._phase in (DEAL, OVER):
        return
    (next_seat,) = after._to_move
    yield events.TurnBegan(seat=next_seat)
    # Whether another player holds a moon is news to the mover.
    is_news = next_seat != seat
    if after._phase is FORFEIT:
        yield events.MoonDemanded(seat=next_seat, result="must_forfeit", reveals_hidden=is_news)
    elif after._debts[next_seat]:
        yield events.MoonDemanded(seat=next_seat, result="owed", reveals_hidden=is_news)
    elif discarded == (LOSE_MOON,) and is_news:
        yield events.MoonDemanded(seat=next_seat, result="lapsed", reveals_hidden=True)


def _of_ending(before: State, after: State) -> Iterator[Event]:
    match = after._match
    for result in match.scoresheet[len(before._match.scoresheet) :]:
        if result.went_out is not None:
            yield events.WentOut(seat=result.went_out)
        yield events.RoundScored(round=match.round, result=result, reveals_hidden=match.players > 1)
    if match.outcome:
        yield events.GameEnded(outcome=match.outcome)
