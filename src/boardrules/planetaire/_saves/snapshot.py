"""A state as it is saved: named cards, and nothing that can be worked out from the rest."""

from typing import Annotated

from attrs import field, frozen

from boardrules.core.annotations import Count, Seed
from boardrules.core.hooks import STANDARD, Variant
from boardrules.planetaire._cards import Card
from boardrules.planetaire._model.match import new_match
from boardrules.planetaire._model.piles import cards_in, pile, sorted_pile
from boardrules.planetaire._model.results import RoundResult
from boardrules.planetaire._model.table import Table
from boardrules.planetaire._options import PLAYERS, Rules
from boardrules.planetaire._saves.invariants import check_seating
from boardrules.planetaire._saves.sheet_checks import rebuild
from boardrules.planetaire._state import Direction, Phase, State
from boardrules.planetaire._table import to_places, to_table


@frozen(kw_only=True)
class SavedState:
    players: Annotated[int, PLAYERS]
    rules: Rules = field(factory=Rules)
    seed: Seed
    phase: Phase
    to_move: tuple[Count, ...]
    turn: Count
    direction: Direction
    hands: tuple[tuple[Card, ...], ...]
    known: tuple[tuple[Card, ...], ...]
    tables: tuple[Table, ...]
    stock: tuple[Card, ...]
    discards: tuple[Card, ...]
    reshuffled: tuple[Card, ...]
    debts: tuple[Count, ...]
    just_forfeited: bool
    phantom: tuple[Card, ...]
    removed: tuple[Card, ...]
    scoresheet: tuple[RoundResult, ...]


def save(state: State) -> SavedState:
    match = state._match
    return SavedState(
        players=match.players,
        rules=match.rules,
        seed=match.seed,
        phase=state._phase,
        to_move=state._to_move,
        turn=state._turn,
        direction=state._direction,
        hands=tuple(map(cards_in, state._hands)),
        known=tuple(map(cards_in, state._known)),
        tables=tuple(map(to_table, state._tables)),
        stock=cards_in(state._stock),
        discards=cards_in(state._discards),
        reshuffled=cards_in(state._reshuffled),
        debts=state._debts,
        just_forfeited=state._just_forfeited,
        phantom=cards_in(state._phantom),
        removed=cards_in(match.removed),
        scoresheet=match.scoresheet,
    )


def restore(saved: SavedState, variant: Variant = STANDARD) -> State:
    """The state, which has yet to pass `check_state`."""
    check_seating(saved.players, saved.rules, saved.to_move, saved.tables)
    start = new_match(saved.rules, saved.players, saved.seed, sorted_pile(saved.removed), variant)
    _, match = rebuild(start, saved.scoresheet, saved.phase)
    return State(
        match=match,
        phase=saved.phase,
        to_move=saved.to_move,
        turn=saved.turn,
        direction=saved.direction,
        hands=tuple(map(sorted_pile, saved.hands)),
        known=tuple(map(sorted_pile, saved.known)),
        tables=tuple(to_places(table, saved.rules) for table in saved.tables),
        stock=pile(saved.stock),
        discards=pile(saved.discards),
        reshuffled=sorted_pile(saved.reshuffled),
        phantom=sorted_pile(saved.phantom),
        debts=saved.debts,
        just_forfeited=saved.just_forfeited,
    )
