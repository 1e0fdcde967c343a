"""A game's score sheet as bytes: the tables and hands with which each round ended.

The kernel itself needs only the totals. The sheet lets the pure rules itemise a `State`'s rounds.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Final, NamedTuple

from boardrules.kernel.compiling import compiled
from boardrules.kernel.game import AREA_COUNT, Game
from boardrules.planetaire._batch.model.cards import AREAS, NONE
from boardrules.planetaire._batch.tools.bits import each
from boardrules.planetaire._batch.tools.records import Array, Int8
from boardrules.planetaire._options import LARGEST_DECK, PLAYERS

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
