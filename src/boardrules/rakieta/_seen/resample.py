"""Makes up the cards and sheets that a view does not show."""

from functools import lru_cache

from boardrules.core.shuffle import shuffled
from boardrules.rakieta._cards import Card, names_on
from boardrules.rakieta._decks.builtin import deck_of
from boardrules.rakieta._model.match import Match
from boardrules.rakieta._model.sheets import BLANK_SHEET, FIELDS, Sheet
from boardrules.rakieta._model.state import State
from boardrules.rakieta._options import Rules
from boardrules.rakieta._rules.setup import cards_with, draw_cards
from boardrules.rakieta._views import View

# A lottery of samples by their place in the list, in which the likeliest have the most tickets.
_TICKETS = tuple(place for place in range(24) for _ in range(1 + 12 // (place + 2)))
_TICKETS_DRAWN = 10


def resample_state(view: View, seed: int) -> State:
    match = Match(
        variant=view._variant,
        rules=view.rules,
        leader=view.leader,
        absent=view.absent,
        scoresheet=view.scoresheet,
        scores=view.scores,
        hits=view.hits,
        outcome=view.outcome,
    )
    sheets = view.sheets or tuple(_sheet(view, seat, seed) for seat in range(view.players))
    return State(match, view.phase, view.to_move, _cards(view, seed), view.category, sheets)


def _cards(view: View, seed: int) -> tuple[Card, ...]:
    if view.outcome:
        return ()
    chosen = [result.category for result in view.scoresheet]
    chosen += [view.category.name] if view.category else []
    held = [view.card] if view.card else []
    seen = (*chosen, *(name for card in held for name in names_on(card)))
    hidden = view.rules.rounds - len(chosen) - len(held)
    return (*held, *draw_cards(_cards_without(view.rules, seen), hidden, seed, view.rules))


@lru_cache(maxsize=16)
def _cards_without(rules: Rules, names: tuple[str, ...]) -> tuple[Card, ...]:
    seen = cards_with(names, deck_of(rules))
    return tuple(card for card in deck_of(rules) if card not in seen)


def _sheet(view: View, seat: int, seed: int) -> Sheet:
    if view.sheet and seat == view.seat:
        return view.sheet
    samples = view.category.samples if view.category else ()
    if not samples:
        return BLANK_SHEET
    progress, *places = shuffled(_TICKETS, seed, f"sheet {seat}", first=_TICKETS_DRAWN)
    answers = [*dict.fromkeys([samples[place % len(samples)] for place in places])]
    # A finished sheet is full, unless there is only one sample: then every guess would be alike.
    # Someone who has left may have written any number of answers first.
    is_full = seat not in view.to_move and seat not in view.absent and len(samples) > 1
    filled = len(FIELDS) if is_full else progress % (len(FIELDS) + 1)
    one, two, three, rocket, *_ = *answers[:filled], *BLANK_SHEET
    return one, two, three, rocket
