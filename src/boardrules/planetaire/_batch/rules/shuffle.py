"""The library's shuffle, card for card as in `core/shuffle.py`."""

from typing import Final

from boardrules.core.shuffle import SEED_BYTES
from boardrules.kernel.chance import Sponge, absorb, fair_choice, new_sponge, seal, squeeze
from boardrules.kernel.compiling import compiled
from boardrules.kernel.game import Game
from boardrules.planetaire._batch.model.piles import Cards, Pile, pull, push
from boardrules.planetaire._batch.tools.bits import each
from boardrules.planetaire._batch.tools.records import constant_rows, on_stack, wipe

_PURPOSES = (b"removed", b"deal R", b"reshuffle R T")
TO_REMOVE, TO_DEAL, TO_RESHUFFLE = range(len(_PURPOSES))
_TEXTS: Final = constant_rows(text.ljust(16, b"\0") for text in _PURPOSES)
_ROUND, _TURN, _ZERO = b"RT0"

_new_pile = on_stack(Pile)


@compiled
def _absorb_digits(sponge: Sponge, number: int) -> None:
    unit = 1
    while unit * 10 <= number:
        unit *= 10
    while unit:
        absorb(sponge, _ZERO + number // unit % 10)
        unit //= 10


@compiled
def _begin_stream(sponge: Sponge, game: Game, purpose: int, attempt: int) -> None:
    wipe(sponge)
    for n in range(SEED_BYTES):
        absorb(sponge, game.seed[n])
    for n in range(16):
        letter = _TEXTS[purpose][n]
        if letter == _ROUND or letter == _TURN:  # noqa: SIM109
            _absorb_digits(sponge, game.round if letter == _ROUND else game.turn)
        elif letter:
            absorb(sponge, letter)
    for n in range(4):
        absorb(sponge, attempt >> 24 - 8 * n)
    seal(sponge)


@compiled
def _draw_lots(game: Game, cards: Cards, purpose: int, attempt: int, size: int) -> bool:
    """Make the stock of `size` of `cards`, or say that a word of this attempt was unfair."""
    sponge, pool = new_sponge(), _new_pile()
    _begin_stream(sponge, game, purpose, attempt)
    pool.size = 0
    for card in each(cards.faces):
        for _ in range(cards.counts[card]):
            push(pool, card)
    game.stock.size = size
    for depth in range(size):
        chosen = fair_choice(squeeze(sponge), pool.size)
        if chosen < 0:
            return False
        game.stock.cards[size - 1 - depth] = pull(pool, chosen)
    return True


@compiled
def shuffle_into_stock(game: Game, cards: Cards, purpose: int, size: int) -> None:
    """Replace the stock with the first `size` of the shuffled `cards`, the first on top."""
    attempt = 0
    while not _draw_lots(game, cards, purpose, attempt, size):
        attempt += 1
