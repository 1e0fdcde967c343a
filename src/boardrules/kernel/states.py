"""From the kernel's record to a `State`, and from a `View` to as much of a record as it shows."""

from collections.abc import Iterable

from attrs import evolve

from boardrules.kernel.cards import AREAS, NONE, Cards, Place, add, faces_of, push, put
from boardrules.kernel.cards import Pile as KernelPile
from boardrules.kernel.compiling import has
from boardrules.kernel.game import OVER, PHASES, STOCK_EXHAUSTED, Game, Options, Seat, read_rounds
from boardrules.planetaire import _scoring as ending
from boardrules.planetaire._cards import CARDS, Card, Zone
from boardrules.planetaire._options import Rules, row_size
from boardrules.planetaire._scoring import round_result
from boardrules.planetaire._state import Match, State, new_match, next_round
from boardrules.planetaire._table import (
    ALONE,
    NO_CARDS,
    Pile,
    Places,
    cards_in,
    in_order,
    place,
    suite_place,
    to_table,
)
from boardrules.planetaire._views import View


def state_of(game: Game, rules: Rules, sheet: list[int]) -> State:
    seats = [game.seats[seat] for seat in range(game.players)]
    return State(
        match=_match(game, rules, sheet),
        phase=PHASES[game.phase],
        to_move=() if game.mover == NONE else (game.mover,),
        turn=game.turn,
        direction=1 if game.direction == 1 else -1,
        hands=tuple(_sorted(seat.hand) for seat in seats),
        known=tuple(_sorted(seat.known) for seat in seats),
        tables=tuple(_table(_laid(seat), rules) for seat in seats),
        stock=_bottom_first(game.stock)[::-1],
        discards=_bottom_first(game.discards),
        reshuffled=_sorted(game.reshuffled),
        phantom=_sorted(game.phantom),
        debts=tuple(seat.debt for seat in seats),
        just_forfeited=game.just_forfeited,
    )


def _match(game: Game, rules: Rules, sheet: list[int]) -> Match:
    """The pure rules score each finished round again, line by line."""
    match = new_match(rules, game.players, int.from_bytes(game.seed), _sorted(game.removed))
    for went_out, tables, hands in read_rounds(game, sheet):
        match = next_round(match)
        laid = [_table(((*area, NO_CARDS) for area in table), rules) for table in tables]
        result = round_result(match, [*map(to_table, laid)], [*map(cards_in, hands)], went_out)
        match = ending.after_round(match, result)
    if game.phase == OVER and game.ending == STOCK_EXHAUSTED:
        match = evolve(match, outcome=ending.STOCK_EXHAUSTED)
    return evolve(match, round=game.round)


def _sorted(cards: Cards) -> Pile:
    return b"".join(map(bytes.__mul__, ALONE, cards.counts))


def _bottom_first(pile: KernelPile) -> Pile:
    return bytes(pile.cards)[: pile.size]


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


def seen_by_mover(view: View, rules: Options) -> Game:
    """What swift reads of a game. The other hands and the stock's cards are left blank."""
    game = Game()
    game.rules, game.players, game.phase = rules, view.players, PHASES.index(view.phase)
    game.mover, game.turn, game.direction = view.to_move[0], view.turn, view.direction
    game.just_forfeited, game.stock.size = view.just_forfeited, view.stock_size
    for card in view.hand:
        add(game.seats[game.mover].hand, card.index)
    for card in view.discards:
        push(game.discards, card.index)
    for seat, table in enumerate(view.tables):
        player = game.seats[seat]
        player.tour = faces_of(view.tours[seat])
        for card in view.known[seat]:
            add(player.known, card.index)
        inner, outer, asteroids, comets = player.table
        for zone, suite in ((inner, table.inner), (outer, table.outer)):
            if suite:
                zone.planet = suite.planet.index
                _fill(zone, suite.cards, suite.fresh)
        _fill(asteroids, table.asteroids, table.fresh)
        _fill(comets, table.comets, table.fresh)
    return game


def _fill(area: Place, cards: tuple[Card, ...], fresh: tuple[Card, ...]) -> None:
    for slot, card in enumerate(cards):
        put(area, slot, card.index, cards[:slot].count(card) < fresh.count(card))
