"""Shuffles, card for card as in `core/shuffle.py`, and deals unseen cards as `resample` does."""

from typing import Annotated, Final

from boardrules.core.shuffle import SEED_BYTES
from boardrules.planetaire._options import LARGEST_DECK, PLAYERS, REMOVED_IN_SOLITAIRE
from .cards import (
    MOONS,
    Cards,
    Pile,
    add,
    new_cards,
    new_pile,
    pop,
    pull,
    push,
    push_all,
    remove,
    remove_all,
)
from .chance import Sponge, absorb, fair_choice, new_sponge, seal, squeeze
from .compiling import (
    Array,
    Int16,
    compiled,
    constant,
    constant_rows,
    copy_into,
    each,
    has,
    on_stack,
    record,
    wipe,
)
from .game import AREA_COUNT, DRAWING, FORFEITING, Game

_PURPOSES = (
    *(b"removed", b"deal R", b"reshuffle R T"),
    *(b"resample first", b"resample pile", b"resample rest", b"resample"),
)
"""R and T stand for the numbers of the round and the turn."""
TO_REMOVE, TO_DEAL, TO_RESHUFFLE, _FOR_FIRST, _FOR_PILE, _FOR_REST, _FOR_SEED = range(7)
_TEXTS: Final = constant_rows((text.ljust(16, b"\0") for text in _PURPOSES), "int8")
_ROUND, _TURN, _ZERO = b"RT0"
_SEED_PREFIX: Final = constant(b"seed")


@record
class _Lots:
    """For each card of a shuffle in turn, its place among the cards that are left."""

    places: Annotated[Array[Int16], LARGEST_DECK]


_new_lots = on_stack(_Lots)


@compiled
def shuffle(game: Game, cards: Pile, purpose: int, size: int, into: Pile) -> None:
    """Take `size` of `cards` at random, and make a new pile of them with the first on top."""
    lots, attempt = _new_lots(), 0
    while not _draw_lots(game, purpose, attempt, cards.size, size, lots):
        attempt += 1
    into.size = size
    for depth in range(size):
        into.cards[size - 1 - depth] = pull(cards, lots.places[depth])


@compiled
def shuffle_all(game: Game, cards: Cards, purpose: int, into: Pile) -> None:
    in_order = new_pile()
    in_order.size = 0
    push_all(in_order, cards)
    shuffle(game, in_order, purpose, cards.size, into)


@compiled
def deal_from(pile: Pile, hand: Cards, size: int) -> None:
    for _ in range(size):
        add(hand, pop(pile))


@compiled
def _draw_lots(
    game: Game, purpose: int, attempt: int, choices: int, size: int, lots: _Lots
) -> bool:
    """Say whether every word of this attempt was fair."""
    sponge = new_sponge()
    wipe(sponge)
    _absorb_key(sponge, game, purpose)
    for n in range(4):
        absorb(sponge, attempt >> 24 - 8 * n)
    seal(sponge)
    for n in range(size):
        lots.places[n] = fair_choice(squeeze(sponge), choices - n)
        if lots.places[n] < 0:
            return False
    return True


@compiled
def _absorb_key(sponge: Sponge, game: Game, purpose: int) -> None:
    for n in range(SEED_BYTES):
        absorb(sponge, game.seed[n])
    for n in range(16):
        letter = _TEXTS[purpose][n]
        if letter == _ROUND or letter == _TURN:  # noqa: SIM109
            _absorb_digits(sponge, game.round if letter == _ROUND else game.turn)
        elif letter:
            absorb(sponge, letter)


@compiled
def _absorb_digits(sponge: Sponge, number: int) -> None:
    unit = 1
    while unit * 10 <= number:
        unit *= 10
    while unit:
        absorb(sponge, _ZERO + number // unit % 10)
        unit //= 10


# The cards that a seat cannot see.


@record
class _Unseen:
    """One pile may take only some of them: a reshuffled stock, or solitaire's removed cards."""

    pile_size: int
    hand_sizes: Annotated[Array[int], PLAYERS.high]
    allowed: Cards
    barred: Cards


_new_unseen = on_stack(_Unseen)
_ALLOWED: Final = 64
"""Added to a card's number, so that the cards that the pile may take are known after a shuffle."""


@compiled
def deal_unseen(game: Game, viewer: int) -> None:
    """Make the game what `resample` gives for the viewer's view, with `game.seed` as its seed.

    It reads only the sizes of the hidden piles. The game gets a new seed, so the next call deals
    other cards. NONE is a spectator.
    """
    unseen, pile, rest = _new_unseen(), new_pile(), new_pile()
    for seat in range(game.players):
        player = game.seats[seat]
        unseen.hand_sizes[seat] = player.hand.size
        if seat != viewer:
            copy_into(player.hand, player.known)
    _find_unseen(game, unseen)
    if game.phase == FORFEITING and not game.seats[game.mover].hand.faces & MOONS:
        _deal_to_mover(game, unseen, 1, MOONS)
    elif game.phase == DRAWING and game.seats[game.mover].debt and not game.just_forfeited:
        # A player who owes a moon, and was not asked for it, holds none.
        hidden = unseen.hand_sizes[game.mover] - game.seats[game.mover].hand.size
        _deal_to_mover(game, unseen, hidden, ~MOONS)
    _split(game, unseen, pile, rest)
    for seat in range(game.players):
        hand = game.seats[seat].hand
        deal_from(rest, hand, unseen.hand_sizes[seat] - hand.size)
    if game.players == 1:
        taken = game.phantom.size
        wipe(game.phantom)
        deal_from(rest, game.phantom, taken)
        wipe(game.removed)
        deal_from(pile, game.removed, pile.size)
    copy_into(game.stock, rest if game.players == 1 else pile)
    _derive_seed(game)


@compiled
def _find_unseen(game: Game, unseen: _Unseen) -> None:
    copy_into(unseen.allowed, game.rules.deck)
    for place in range(game.discards.size):
        remove(unseen.allowed, game.discards.cards[place])
    for seat in range(game.players):
        player = game.seats[seat]
        remove_all(unseen.allowed, player.hand)
        for area in range(AREA_COUNT):
            for slot in range(player.table[area].size):
                remove(unseen.allowed, player.table[area].cards[slot])
    unseen.pile_size = REMOVED_IN_SOLITAIRE if game.players == 1 else game.stock.size
    source = new_cards()
    copy_into(source, game.reshuffled if game.reshuffled.size else game.rules.deck)
    remove_all(source, game.in_play)
    copy_into(unseen.barred, unseen.allowed)
    remove_all(unseen.barred, source)
    remove_all(unseen.allowed, unseen.barred)


@compiled
def _deal_to_mover(game: Game, unseen: _Unseen, size: int, faces: int) -> None:
    """Deal `size` cards with these faces, chosen so that enough are left for the pile."""
    in_order, cards, hand = new_pile(), new_pile(), game.seats[game.mover].hand
    in_order.size = 0
    push_all(in_order, unseen.barred)
    for card in each(unseen.allowed.faces):
        for _ in range(unseen.allowed.counts[card]):
            push(in_order, card + _ALLOWED)
    shuffle(game, in_order, _FOR_FIRST, in_order.size, cards)
    while size and cards.size:
        is_allowed, card = divmod(pop(cards), _ALLOWED)
        if has(faces, card) and (not is_allowed or unseen.allowed.size > unseen.pile_size):
            remove(unseen.allowed if is_allowed else unseen.barred, card)
            add(hand, card)
            size -= 1


@compiled
def _split(game: Game, unseen: _Unseen, pile: Pile, rest: Pile) -> None:
    """Make the pile and one of all the other cards, both shuffled."""
    shuffle_all(game, unseen.allowed, _FOR_PILE, rest)
    pile.size = unseen.pile_size
    for depth in range(pile.size):
        pile.cards[pile.size - 1 - depth] = pop(rest)
    if unseen.barred.size:
        others = new_pile()
        others.size = 0
        while rest.size:
            push(others, pop(rest))
        push_all(others, unseen.barred)
        shuffle(game, others, _FOR_REST, others.size, rest)


@compiled
def _derive_seed(game: Game) -> None:
    sponge = new_sponge()
    wipe(sponge)
    for n in range(len(_SEED_PREFIX)):
        absorb(sponge, _SEED_PREFIX[n])
    _absorb_key(sponge, game, _FOR_SEED)
    seal(sponge)
    for start in range(0, SEED_BYTES, 8):
        word = squeeze(sponge)
        for n in range(8):
            game.seed[start + n] = word >> 8 * n
