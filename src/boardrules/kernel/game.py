"""One game as a record of fixed size, what follows from it, and its score sheet."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Final, NamedTuple

import attrs

from boardrules.core.shuffle import SEED_BYTES
from boardrules.planetaire._encoding import first_theft
from boardrules.planetaire._options import LARGEST_DECK, PLAYERS, Rules
from boardrules.planetaire._state import Phase
from boardrules.planetaire._table import deck_of
from .cards import (
    AREAS,
    ASTEROIDS,
    BELONGS_IN,
    COMETS,
    FIRST_PICK_UP,
    INNER,
    NONE,
    OUTER,
    PICK_UP_COUNT,
    PLANETS,
    Cards,
    Pile,
    Place,
    add,
    settle,
    was_just_laid,
)
from .compiling import Array, Int8, compiled, each, record

PHASES: Final = tuple(Phase)
FORFEITING, DRAWING, PLAYING, DEALING, OVER = range(len(PHASES))

ENDINGS: Final = ("grand_tour", "max_rounds", "stock_exhausted")
GRAND_TOUR, MAX_ROUNDS, STOCK_EXHAUSTED = range(len(ENDINGS))

AREA_COUNT: Final = len(AREAS)


@record
class Options:
    """The fields of `Rules`, with `copies` as the whole deck."""

    teams: bool
    draw_from_discard: bool
    moon_debt: bool
    steal_wilds: bool
    hand_size: int
    asteroids: int
    comets: int
    max_turns: int
    max_rounds: int
    planets_to_win: int
    planet_multiplier: int
    going_out_bonus: int
    first_theft: int
    """The encoder's first action that picks up from another seat's table."""
    deck: Cards


def options_of(rules: Rules) -> Options:
    options = Options()
    for name in (field.name for field in attrs.fields(Rules) if field.name != "copies"):
        if not hasattr(options, name):
            raise NotImplementedError(f"The batch engine does not know the rule {name}.")
        setattr(options, name, getattr(rules, name))
    options.first_theft = first_theft(rules)
    for card in deck_of(rules):
        add(options.deck, card)
    return options


@record
class Seat:
    hand: Cards
    known: Cards
    """The part of the hand that everyone has seen."""
    table: Annotated[Array[Place], AREA_COUNT]
    debt: int
    tour: int
    """A set of planets."""
    score: int


@record
class Game:
    phase: int
    mover: int
    """NONE once the game is over."""
    players: int
    round: int
    turn: int
    direction: int
    just_forfeited: bool
    scored_by_step: bool
    """Whether the caller's own last move ended a round, where a playout to its end must stop."""
    luck: int
    """The state of the random bot's generator."""
    rules: Options
    seats: Annotated[Array[Seat], PLAYERS.high]
    stock: Pile
    discards: Pile
    reshuffled: Cards
    phantom: Cards
    removed: Cards
    in_play: Cards
    went_out: int
    """In the round last scored, or NONE."""
    rounds_scored: int
    rounds_capped: int
    ending: int
    winners: int
    """A set of seats."""
    tie_break: bool
    """Whether points decided between Tours."""
    sheet_size: int
    """How much of the game's row of the score sheets is used."""
    seed: Annotated[Array[Int8], SEED_BYTES]


@compiled
def seat_after(game: Game, seat: int, places: int) -> int:
    """The seat so many places on, up to once round the table in either direction."""
    seat += places
    return seat + game.players * ((seat < 0) - (seat >= game.players))


@compiled
def side_of(game: Game, seat: int) -> int:
    """The set of seats that share this one's Tour and score, itself among them."""
    return 0b0101 << (seat & 1) if game.rules.teams else 1 << seat


@compiled
def all_but(game: Game, seats: int) -> int:
    """The set of the table's other seats."""
    return (1 << game.players) - 1 & ~seats


@compiled
def room_in_row(game: Game, seat: int, row: int) -> int:
    limit = game.rules.asteroids if row == ASTEROIDS else game.rules.comets
    return limit - game.seats[seat].table[row].size


@compiled
def gaps(game: Game, seat: int) -> int:
    """How many suites and single cards the seat must still lay to go out."""
    table = game.seats[seat].table
    in_rows = room_in_row(game, seat, ASTEROIDS) + room_in_row(game, seat, COMETS)
    return in_rows + (table[INNER].size == 0) + (table[OUTER].size == 0)


@compiled
def settle_table(player: Seat) -> None:
    """Once the turn is over, nothing is fresh."""
    for area in range(AREA_COUNT):
        settle(player.table[area])


@compiled
def planets_in_order(game: Game, seat: int) -> int:
    """The set of planets that may be toured: all, or in solitaire each zone's next and earlier."""
    if game.players > 1:
        return PLANETS
    planets = tour = game.seats[seat].tour
    for zone in range(INNER, OUTER + 1):
        untoured = BELONGS_IN[zone] & ~tour
        planets |= untoured & -untoured
    return planets


@compiled
def open_planets(game: Game, seat: int) -> int:
    """The set of planets whose suites the seat may lay now, given the cards."""
    planets = planets_in_order(game, seat)
    for zone in range(INNER, OUTER + 1):
        if was_just_laid(game.seats[seat].table[zone]):
            planets &= ~BELONGS_IN[zone]
    return planets


@compiled
def from_table(game: Game, pick_up: int, places_on: int) -> int:
    """The action for a take or replace on the table so many seats after the mover's own."""
    if places_on == 0:
        return pick_up
    return game.rules.first_theft + (places_on - 1) * PICK_UP_COUNT + pick_up - FIRST_PICK_UP


@compiled
def tables_in_reach(game: Game) -> int:
    """How many tables the mover may pick up from, beginning with their own."""
    return game.players if game.rules.steal_wilds else 1


# A game's score sheet as bytes: the tables and hands with which each round ended.
#
# The kernel itself needs only the totals. The sheet lets the pure rules itemise a `State`'s rounds.


LONGEST_ROUND: Final = 1 + PLAYERS.high * (2 * AREA_COUNT + 1) + LARGEST_DECK


@compiled
def _write(game: Game, sheet: Array[Int8], number: int) -> None:
    sheet[game.sheet_size] = number
    game.sheet_size += 1


@compiled
def write_round(game: Game, sheet: Array[Int8]) -> None:
    """Add the round just scored. The sheet must have room for `LONGEST_ROUND` more."""
    _write(game, sheet, game.went_out)
    for seat in range(game.players):
        hand, table = game.seats[seat].hand, game.seats[seat].table
        for area in range(AREA_COUNT):
            _write(game, sheet, table[area].planet)
            for slot in range(table[area].size):
                _write(game, sheet, table[area].cards[slot])
            _write(game, sheet, NONE)
        for card in each(hand.faces):
            for _ in range(hand.counts[card]):
                _write(game, sheet, card)
        _write(game, sheet, NONE)


class Round(NamedTuple):
    went_out: int | None
    tables: list[list[tuple[int, bytes]]]
    """For each seat and area, the planet if it is a suite, and the cards."""
    hands: list[bytes]


def read_rounds(game: Game, sheet: list[int]) -> Iterator[Round]:
    numbers = islice(sheet, game.sheet_size)

    def cards() -> bytes:
        return bytes(iter(numbers.__next__, NONE))

    for went_out in numbers:
        ended = Round(None if went_out == NONE else went_out, [], [])
        for _ in range(game.players):
            ended.tables.append([(next(numbers), cards()) for _ in AREAS])
            ended.hands.append(cards())
        yield ended
