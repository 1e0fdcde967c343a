"""A state as it is saved: what was drawn, written and ruled, and nothing that follows from it."""

from typing import Annotated

from attrs import field, frozen

from boardrules.core.annotations import Count
from boardrules.core.hooks import STANDARD, Variant
from boardrules.rakieta._model.cards import Card, Category
from boardrules.rakieta._model.moves import Confront
from boardrules.rakieta._model.options import PLAYERS, Rules
from boardrules.rakieta._model.sheets import Sheet
from boardrules.rakieta._model.state import Phase, State
from boardrules.rakieta._saves.invariants import rebuild


@frozen(kw_only=True)
class SavedRound:
    category: str
    sheets: tuple[Sheet, ...]
    verdict: Confront


@frozen(kw_only=True)
class SavedState:
    players: Annotated[int, PLAYERS]
    rules: Rules = field(factory=Rules)
    phase: Phase
    to_move: tuple[Count, ...]
    cards: tuple[Card, ...]
    category: Category | None
    sheets: tuple[Sheet, ...]
    scoresheet: tuple[SavedRound, ...]


def save(state: State) -> SavedState:
    return SavedState(
        players=state._match.players,
        rules=state._match.rules,
        phase=state._phase,
        to_move=state._to_move,
        cards=state._cards,
        category=state._category,
        sheets=state._sheets,
        scoresheet=tuple(
            SavedRound(category=result.category, sheets=result.sheets, verdict=result.verdict)
            for result in state._match.scoresheet
        ),
    )


def restore(saved: SavedState, variant: Variant = STANDARD) -> State:
    """The state, which has yet to pass `check_state`."""
    rounds = ((each.category, each.sheets, each.verdict) for each in saved.scoresheet)
    match = rebuild(saved.rules, saved.players, rounds, variant)
    return State(match, saved.phase, saved.to_move, saved.cards, saved.category, saved.sheets)
