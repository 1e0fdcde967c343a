"""A seat's view as the encoder's numbers, each as `planetaire/_encoding.py` computes it."""

from typing import Annotated, Final

import numpy as np

from boardrules.planetaire._cards import CARDS
from boardrules.planetaire._encoding import TABLE_COLUMNS, TABLE_SIZE, Features
from boardrules.planetaire._options import LARGEST_DECK
from .cards import (
    AREAS,
    FACES,
    INNER,
    LARGEST_SUITE,
    NONE,
    OUTER,
    PLANET_COUNT,
    Cards,
    Place,
    new_cards,
    top_of,
)
from .compiling import (
    STRETCH,
    Array,
    Float32,
    compiled,
    constant,
    constant_rows,
    each,
    has,
    prefetch,
    record,
    wipe,
)
from .game import AREA_COUNT, Game, seat_after

_COLUMN: Final = constant_rows((TABLE_COLUMNS.get((a, c), NONE) for c in CARDS) for a in AREAS)
_RECIPROCAL: Final = constant((1 / max(n, 1) for n in range(LARGEST_DECK + 1)), "float32")
_PILES_AT: Final[int] = Game.stock.offset  # type: ignore[attr-defined]


@record
class Layout:
    """Where each of the encoder's features begins, and what else it knows of the rules."""

    hand: int
    phase: int
    seat: int
    to_move: int
    starter: int
    direction: int
    round: int
    turn: int
    just_forfeited: int
    stock_size: int
    phantom_size: int
    hand_sizes: int
    debts: int
    scores: int
    winners: int
    tours: int
    suites: int
    tables: int
    fresh: int
    known: int
    top_discard: int
    discards: int
    discard_order: int
    reshuffled: int
    in_play: int
    score_scale: int
    first_copy: Annotated[Array[int], FACES]


def layout_of(features: Features) -> Layout:
    layout = Layout()
    for name, start in features.starts.items():
        setattr(layout, name, start)
    layout.score_scale = features.score_scale
    for card, first in enumerate(features.first_copy):
        layout.first_copy[card] = first
    return layout


@compiled
def observe(game: Game, viewer: int, at: Layout, numbers: Array[Float32]) -> None:
    """Write what `viewer` sees into numbers that are all zero. NONE is a spectator.

    Waiting for memory takes as long as the writing, so the coming rows and games load meanwhile.
    """
    prefetch(numbers, 1, 0)
    if viewer != NONE:
        numbers[at.seat + viewer] = 1
        _write_cards(game, game.seats[viewer].hand, numbers, at.hand)
    numbers[at.phase + game.phase] = 1
    numbers[at.direction] = game.direction
    numbers[at.round] = game.round / game.rules.max_rounds
    numbers[at.turn] = game.turn / game.rules.max_turns
    numbers[at.just_forfeited] = game.just_forfeited
    numbers[at.stock_size] = game.stock.size / game.rules.deck.size
    numbers[at.phantom_size] = game.phantom.size / game.rules.deck.size
    _write_cards(game, game.reshuffled, numbers, at.reshuffled)
    _write_cards(game, game.in_play, numbers, at.in_play)
    prefetch(numbers, 1, STRETCH)
    prefetch(game, 2, _PILES_AT)
    _write_discards(game, at, numbers)
    for order in range(game.players):
        prefetch(numbers, 1, (2 + order) * STRETCH)
        _write_seat(game, seat_after(game, max(viewer, 0), order), order, at, numbers)
    prefetch(game, 2, 0)


@compiled
def _write_cards(game: Game, cards: Cards, numbers: Array[Float32], start: int) -> None:
    """Going through every face is quickest, since the processor then divides several at once."""
    if cards.size:
        for card in range(FACES):
            copies = max(np.float32(game.rules.deck.counts[card]), np.float32(1))
            numbers[start + card] = float(np.float32(cards.counts[card]) / copies)


@compiled
def _write_discards(game: Game, at: Layout, numbers: Array[Float32]) -> None:
    pile, above = game.discards, new_cards()
    wipe(above)
    if pile.size:
        numbers[at.top_discard + top_of(pile)] = 1
    for depth in range(1, pile.size + 1):
        card = pile.cards[pile.size - depth]
        numbers[at.discard_order + at.first_copy[card] + above.counts[card]] = _RECIPROCAL[depth]
        above.counts[card] += 1
    above.size = pile.size
    _write_cards(game, above, numbers, at.discards)


@compiled
def _write_seat(game: Game, seat: int, order: int, at: Layout, numbers: Array[Float32]) -> None:
    player = game.seats[seat]
    numbers[at.to_move + order] = seat == game.mover
    numbers[at.starter + order] = seat == game.round % game.players
    numbers[at.hand_sizes + order] = player.hand.size / game.rules.deck.size
    numbers[at.debts + order] = player.debt / (player.debt + 1)
    numbers[at.scores + order] = player.score / (abs(player.score) + at.score_scale)
    numbers[at.winners + order] = has(game.winners, seat)
    _write_cards(game, player.known, numbers, at.known + order * FACES)
    for planet in each(player.tour):
        numbers[at.tours + order * PLANET_COUNT + planet] = 1
    for zone in range(INNER, OUTER + 1):
        if player.table[zone].size:
            numbers[at.suites + order * PLANET_COUNT + player.table[zone].planet] = 1
    for area in range(AREA_COUNT):
        place, row = player.table[area], order * TABLE_SIZE
        _write_place(game, place, area, (1 << place.size) - 1, numbers, at.tables + row)
        if place.fresh:
            _write_place(game, place, area, place.fresh, numbers, at.fresh + row)


@compiled
def _write_place(
    game: Game, place: Place, area: int, slots: int, numbers: Array[Float32], start: int
) -> None:
    for slot in each(slots):
        card, copies = place.cards[slot], 0
        for other in range(LARGEST_SUITE):
            copies += (place.cards[other] == card) & has(slots, other)
        numbers[start + _COLUMN[area][card]] = copies / game.rules.deck.counts[card]
