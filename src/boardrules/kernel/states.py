"""From the kernel's record to a `State`, and from a `State` or a `View` to a record."""

from collections.abc import Iterable
from functools import lru_cache

from attrs import evolve

from boardrules.core.shuffle import SEED_BYTES
from boardrules.planetaire import _scoring as ending
from boardrules.planetaire._cards import CARDS, Card, Zone
from boardrules.planetaire._options import Rules, row_size
from boardrules.planetaire._scoring import round_result
from boardrules.planetaire._state import Match, State, next_round
from boardrules.planetaire._table import (
    NO_CARDS,
    Pile,
    Places,
    cards_in,
    in_order,
    pile,
    place,
    suite_place,
    to_table,
)
from boardrules.planetaire._views import View, view_of
from .cards import AREAS, NONE, Cards, Place, add, faces_of, push, put
from .cards import Pile as KernelPile
from .compiling import has, set_of
from .game import ENDINGS, OVER, PHASES, STOCK_EXHAUSTED, Game, Options, Seat, read_rounds


def state_of(game: Game, earlier: Match, sheet: list[int]) -> State:
    """`earlier` has the rounds scored before the game was loaded, and `sheet` the rest."""
    seats = [game.seats[seat] for seat in range(game.players)]
    return State(
        match=_match(game, earlier, sheet),
        phase=PHASES[game.phase],
        to_move=() if game.mover == NONE else (game.mover,),
        turn=game.turn,
        direction=1 if game.direction == 1 else -1,
        hands=tuple(_sorted(seat.hand) for seat in seats),
        known=tuple(_sorted(seat.known) for seat in seats),
        tables=tuple(_table(_laid(seat), earlier.rules) for seat in seats),
        stock=_bottom_first(game.stock)[::-1],
        discards=_bottom_first(game.discards),
        reshuffled=_sorted(game.reshuffled),
        phantom=_sorted(game.phantom),
        debts=tuple(seat.debt for seat in seats),
        just_forfeited=game.just_forfeited,
    )


def _match(game: Game, earlier: Match, sheet: list[int]) -> Match:
    """The pure rules score each finished round again, line by line."""
    match = evolve(earlier, seed=int.from_bytes(game.seed), removed=_sorted(game.removed))
    for went_out, tables, hands in read_rounds(game, sheet):
        match = next_round(match)
        laid = [_table(((*area, NO_CARDS) for area in table), match.rules) for table in tables]
        result = round_result(match, [*map(to_table, laid)], [*map(cards_in, hands)], went_out)
        match = ending.after_round(match, result)
    if game.phase == OVER and game.ending == STOCK_EXHAUSTED:
        match = evolve(match, outcome=ending.STOCK_EXHAUSTED)
    return evolve(match, round=game.round)


def _sorted(cards: Cards) -> Pile:
    return b"".join(bytes([card]) * copies for card, copies in enumerate(cards.counts) if copies)


def _bottom_first(stacked: KernelPile) -> Pile:
    return bytes(stacked.cards)[: stacked.size]


def _laid(seat: Seat) -> Iterable[tuple[int, Pile, Pile]]:
    for area in seat.table:
        cards = bytes(area.cards)[: area.size]
        yield area.planet, cards, bytes(c for slot, c in enumerate(cards) if has(area.fresh, slot))


def _table(areas: Iterable[tuple[int, Pile, Pile]], rules: Rules) -> Places:
    """`areas` are the planet, cards and fresh cards of each zone and row."""
    return tuple(
        suite_place(area, CARDS[planet] if cards else None, in_order(cards), in_order(fresh))
        if isinstance(area, Zone)
        else place(area, row_size(area, rules), None, in_order(cards), in_order(fresh))
        for area, (planet, cards, fresh) in zip(AREAS, areas, strict=True)
    )


def record_of(state: State, rules: Options) -> Game:
    game, match = seen_in(view_of(state, None), rules), state._match
    for seat, hand in enumerate(state._hands):
        game.seats[seat].hand = _counted(hand)
    game.phantom, game.removed = _counted(state._phantom), _counted(match.removed)
    game.stock = _stacked(state._stock[::-1])
    set_seed(game, match.seed)
    return game


def set_seed(game: Game, seed: int) -> None:
    for n, byte in enumerate(seed.to_bytes(SEED_BYTES)):
        game.seed[n] = byte
    game.luck = seed


def seen_in(view: View, rules: Options) -> Game:
    """As much of a game as a view shows. A hidden hand or pile has its size, and no other cards."""
    game = Game()
    game.rules, game.players, game.phase = rules, view.players, PHASES.index(view.phase)
    game.mover = view.to_move[0] if view.to_move else NONE
    game.round, game.turn, game.direction = view.round, view.turn, view.direction
    game.just_forfeited = view.just_forfeited
    game.stock.size, game.phantom.size = view.stock_size, view.phantom_size
    game.discards = _stacked(pile(view.discards))
    game.reshuffled, game.in_play = _counted(pile(view.reshuffled)), _counted(pile(view.in_play))
    game.rounds_scored = len(view.scoresheet)
    game.rounds_capped = sum(result.capped for result in view.scoresheet)
    if view.outcome and view.outcome.reason in ENDINGS:
        game.ending, game.winners = ENDINGS.index(view.outcome.reason), set_of(view.outcome.winners)
        game.tie_break = bool(view.outcome.tie_break)
    for seat, table in enumerate(view.tables):
        player = game.seats[seat]
        player.tour, player.score = faces_of(view.tours[seat]), view.scores[seat]
        player.debt, player.known = view.debts[seat], _counted(pile(view.known[seat]))
        player.hand = _counted(pile(view.hand)) if seat == view.seat else player.known
        player.hand.size = view.hand_sizes[seat]
        inner, outer, asteroids, comets = player.table
        for zone, suite in ((inner, table.inner), (outer, table.outer)):
            if suite:
                zone.planet = suite.planet.index
                _fill(zone, suite.cards, suite.fresh)
        _fill(asteroids, table.asteroids, table.fresh)
        _fill(comets, table.comets, table.fresh)
    return game


@lru_cache(maxsize=256)  # Assigning a record copies it, and most piles recur from move to move.
def _counted(cards: Pile) -> Cards:
    counted = Cards()
    for card in cards:
        add(counted, card)
    return counted


def _stacked(bottom_first: Pile) -> KernelPile:
    stacked = KernelPile()
    for card in bottom_first:
        push(stacked, card)
    return stacked


def _fill(area: Place, cards: tuple[Card, ...], fresh: tuple[Card, ...]) -> None:
    for slot, card in enumerate(cards):
        put(area, slot, card.index, cards[:slot].count(card) < fresh.count(card))
