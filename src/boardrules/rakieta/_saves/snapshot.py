"""A state as it is saved: what was drawn, written and ruled, and nothing that follows from it."""

from itertools import count
from typing import Annotated

from attrs import evolve, field, frozen

from boardrules.core.annotations import ADDED, Count
from boardrules.core.hooks import STANDARD, Variant
from boardrules.rakieta._cards import Card, Category
from boardrules.rakieta._model.sheets import Sheet
from boardrules.rakieta._model.state import Phase, State
from boardrules.rakieta._moves import Confront
from boardrules.rakieta._options import PLAYERS, Rules
from boardrules.rakieta._saves.score_sheet import Played, rebuild, usual_leader
from boardrules.rakieta._state import RoundResult


@frozen(kw_only=True)
class SavedRound:
    category: str
    sheets: tuple[Sheet, ...]
    verdict: Confront
    leader: Count | None = field(default=None, metadata=ADDED)
    """Given only if leaving or joining changed whose turn it was to lead."""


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
    leader: Count | None = field(default=None, metadata=ADDED)
    """Given only if leaving or joining changed whose turn it is to lead."""
    absent: tuple[Count, ...] = field(default=(), metadata=ADDED)


def save(state: State) -> SavedState:
    match = state._match
    return SavedState(
        players=match.players,
        rules=match.rules,
        phase=state._phase,
        to_move=state._to_move,
        cards=state._cards,
        category=state._category,
        sheets=state._sheets,
        scoresheet=tuple(map(_saved_round, count(), match.scoresheet)),
        leader=_if_unusual(match.leader, match.round, match.players),
        absent=match.absent,
    )


def restore(saved: SavedState, variant: Variant = STANDARD) -> State:
    """The state, which has yet to pass `check_state`."""
    match = rebuild(saved.rules, variant, saved.players, map(_played, count(), saved.scoresheet))
    leader = match.leader if saved.leader is None else saved.leader
    match = evolve(match, leader=leader, absent=saved.absent)
    return State(match, saved.phase, saved.to_move, saved.cards, saved.category, saved.sheets)


def _saved_round(index: int, result: RoundResult) -> SavedRound:
    return SavedRound(
        category=result.category,
        sheets=result.sheets,
        verdict=result.verdict,
        leader=_if_unusual(result.leader, index, len(result.points)),
    )


def _played(index: int, saved: SavedRound) -> Played:
    usual = usual_leader(index, len(saved.sheets) or 1)
    leader = usual if saved.leader is None else saved.leader
    return saved.category, saved.sheets, saved.verdict, leader


def _if_unusual(leader: int, round_index: int, players: int) -> int | None:
    return None if leader == usual_leader(round_index, players) else leader
