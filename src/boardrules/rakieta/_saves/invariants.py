"""What is true of every state. A fault is a DataError with the field's name in a save."""

from collections.abc import Sequence
from functools import lru_cache

from boardrules.core.errors import DataError, require, require_one_each
from boardrules.core.phrases import describe
from boardrules.rakieta._cards import Card, checked_deck
from boardrules.rakieta._model.match import Match
from boardrules.rakieta._model.sheets import BLANK_SHEET, spelling_of
from boardrules.rakieta._model.state import CONFRONT, OVER, WRITE, State
from boardrules.rakieta._saves.score_sheet import (
    as_played,
    blaming,
    check_agrees,
    check_answers,
    check_name,
    rebuild,
)
from boardrules.rakieta._views import View


def check_state(state: State) -> None:
    match = state._match
    _check_match(match)
    require_one_each(match.players, sheets=state._sheets)
    check_answers(state._sheets)
    is_over = match.outcome is not None
    require(is_over == (state._phase is OVER), "phase", "The score sheet shows otherwise.")
    is_chosen = state._phase in (WRITE, CONFRONT)
    require(is_chosen == bool(state._category), "category", "A round has one once it is chosen.")
    is_blank = set(state._sheets) == {BLANK_SHEET}
    require(is_chosen or is_blank, "sheets", "No one writes until a category is chosen.")
    to_come = 0 if is_over else match.rules.rounds - len(match.scoresheet) - is_chosen
    require(
        len(state._cards) == to_come, "cards", f"Expected one for each round to come: {to_come}."
    )
    _check_to_move(state)
    _check_categories(state)


def check_view(view: View) -> None:
    """What must hold before a loaded view is resampled. The state is then checked in full."""
    require(view.seat is None or view.seat < view.players, "seat", "There is no such seat.")
    require_one_each(view.players, scores=view.scores)
    for index, result in enumerate(view.scoresheet):
        try:
            check_name(result.category)
        except DataError as error:
            raise error.within(f"scoresheet[{index}]") from None


def check_deck(deck: Sequence[Card]) -> None:
    with blaming(""):
        checked_deck(deck)


@lru_cache(maxsize=16)  # a match lasts a round, and its sheet can be long
def _check_match(match: Match) -> None:
    due = rebuild(match.rules, match.variant, match.players, map(as_played, match.scoresheet))
    check_agrees(match, due, "scoresheet", "scores", "hits", "outcome")
    holds = _are_among(match.absent, range(match.players))
    require(holds, "absent", "Expected seats of this table, ascending.")
    require(match.leader in match.present, "leader", "The leader is a seat that is present.")
    if match.outcome:
        check_agrees(match, due, "leader")


def _check_to_move(state: State) -> None:
    match = state._match
    if state._phase is WRITE:
        holds = state._to_move and _are_among(state._to_move, match.present)
        require(holds, "to_move", "Expected the seats still writing: one or more, ascending.")
    else:
        due = () if state._phase is OVER else (match.leader,)
        require(state._to_move == due, "to_move", f"Expected {list(due)} in this phase.")


def _are_among(seats: tuple[int, ...], allowed: Sequence[int]) -> bool:
    """Whether `seats` are some of those `allowed`, in ascending order and with no repeat."""
    return seats == tuple(sorted(set(seats).intersection(allowed)))


def _check_categories(state: State) -> None:
    """Each round has a different card. A built-in deck may have changed since it was drawn."""
    played = [result.category for result in state._match.scoresheet]
    names = {
        "scoresheet": played,
        "category": [state._category.name] if state._category else [],
        "cards": [category.name for card in state._cards for category in card.categories],
    }
    seen: set[str] = set()
    for path, its_names in names.items():
        for name in its_names:
            require(spelling_of(name) not in seen, path, f"{describe(name)} is in the game twice.")
            seen.add(spelling_of(name))
    if deck := state._match.rules.deck:
        card_of = {category.name: card for card in deck for category in card.categories}
        require(card_of.keys() >= set(played), "scoresheet", "A category is not in the deck.")
        cards = [card_of[name] for name in played]
        if state._category:
            card = card_of.get(state._category.name)
            require(
                card and state._category in card.categories, "category", "It is not in the deck."
            )
            cards.append(card_of[state._category.name])
        require(set(deck) >= set(state._cards), "cards", "One of these is not in the deck.")
        cards += state._cards
        require(len(set(cards)) == len(cards), "scoresheet", "Each round has a different card.")
