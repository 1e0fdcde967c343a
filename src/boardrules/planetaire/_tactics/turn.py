"""The greedy player's next move. It reads only what its seat can see."""

from functools import lru_cache
from random import Random

from boardrules.planetaire._model.cards import CARDS, LOSE_MOON, PLANETS, REVERSE, Row
from boardrules.planetaire._model.moves import (
    Deal,
    Discard,
    Draw,
    DrawDiscard,
    Forfeit,
    Lay,
    LaySuite,
    Move,
    Pass,
)
from boardrules.planetaire._model.options import ROW_SIZE
from boardrules.planetaire._model.piles import ALONE, Pile, all_but, cards_in, faces_in, moons_in
from boardrules.planetaire._model.places import Places
from boardrules.planetaire._model.state import DRAW, FORFEIT, PLAY, State
from boardrules.planetaire._rules.draw import discard_barred
from boardrules.planetaire._tactics.aims import aims_of, in_a_hurry, rivals_of
from boardrules.planetaire._tactics.worth import (
    MOON_COUNT,
    NOT_OF,
    NOT_WILDS,
    X,
    deserves_wilds,
    discard_costs,
    worths,
)

_UNSEEN_CARD = 0.07
"""What a card from the stock is worth, and so what the top discard must beat."""
_CHEAP_MOON = 0.12
"""A moon worth less goes out with `lose-moon`, for the sake of an extra draw."""
_GOOD_RETRO_TOUR = 0.6
"""A Retro-Tour gets wilds only if it gains this much of what its zone has to offer."""
_DEADLOCK = 40
"""Turns a player, after which each is probably hoarding what the others need."""
_GIVES_WAY = 0.4
"""The chance of then discarding any card at all."""

_DRAW, _DRAW_DISCARD = Draw(), DrawDiscard()
_NOT_ASTEROIDS, _NOT_COMETS = (all_but(card for card in CARDS if card.row is row) for row in Row)


def next_move(state: State, seat: int, rng: Random) -> Move:
    if state._phase is PLAY:
        return _suite(state, seat) or _single_card(state, seat) or _end_turn(state, seat, rng)
    if state._phase is DRAW:
        return _DRAW_DISCARD if wants_top_discard(state, seat) else _DRAW
    if state._phase is FORFEIT:
        hand = state._hands[seat]
        return Forfeit(CARDS[min(moons_in(hand), key=worths(state, seat, hand).__getitem__)])
    return Deal()


def wants_top_discard(state: State, seat: int, at_least: float = _UNSEEN_CARD) -> bool:
    # In solitaire it is the player's own, and taking it back only feeds the Phantom.
    if discard_barred(state) or state._match.players == 1:
        return False
    top = state._discards[-1]
    hand = state._hands[seat] + ALONE[top]
    if worths(state, seat, hand, only=top)[top] < at_least:
        return False
    worth = worths(state, seat, hand)
    return worth[top] >= at_least and worth[top] > min(worth.values())


def _suite(state: State, seat: int) -> Move | None:
    """The best suite that is ready, or picking up a wild that it needs."""
    hand, table = state._hands[seat], state._tables[seat]
    inner, outer, asteroids, comets = table
    inner_aim, outer_aim = aims_of(state, seat)
    has_x = X in hand
    for zone, aim, other in ((outer, outer_aim, inner_aim), (inner, inner_aim, outer_aim)):
        for planet, gain, is_new in aim.goals if zone.is_open else ():
            if not has_x and planet not in hand:
                continue
            wilds, takes = hand.translate(None, NOT_WILDS), asteroids.takes + comets.takes
            moons = faces_in(moons_in(hand.translate(None, NOT_OF[planet])))
            short = MOON_COUNT[planet] - len(moons)
            if short > len(wilds) + len(takes):
                continue
            if (short or planet not in hand) and not (
                deserves_wilds(gain, other) and (is_new or gain >= _GOOD_RETRO_TOUR * aim.best)
            ):
                continue
            if short > len(wilds):
                return takes[0]
            goes_out = not zone.cards and gaps(table) == 1
            forgone = other.progress + (0 if is_new else aim.progress)
            if not goes_out or _time_to_go_out(state, seat, forgone):
                # Planet X scores more, but is kept for a harder suite while there may be one.
                lead = X if planet not in hand or (has_x and is_new and goes_out) else planet
                return _lay_suite(planet, ALONE[lead] + moons + wilds[:short])
    return None


def _single_card(state: State, seat: int) -> Move | None:
    """A card that leaves the hand or frees a wild. Spare wilds wait in rows, to draw more."""
    hand, table = state._hands[seat], state._tables[seat]
    inner, outer, asteroids, comets = table
    for replace in inner.replaces + outer.replaces:
        if replace.card.index in hand and replace.card.value and replace.wild.index != X:
            return replace
    for row, sieve in ((asteroids, _NOT_ASTEROIDS), (comets, _NOT_COMETS)):
        if cards := hand.translate(None, sieve):
            if not row.is_open:
                if row.takes and cards[0] in NOT_WILDS:
                    return row.takes[0]
            elif gaps(table) > 1 or _time_to_go_out(state, seat, _progress(state, seat)):
                return _lay(cards[0])
    return None


def gaps(table: Places) -> int:
    inner, outer, asteroids, comets = table
    in_rows = 2 * ROW_SIZE - len(asteroids.cards) - len(comets.cards)
    return in_rows + (not inner.cards) + (not outer.cards)


def _progress(state: State, seat: int) -> float:
    inner, outer = aims_of(state, seat)
    return inner.progress + outer.progress


def _time_to_go_out(state: State, seat: int, forgone: float) -> bool:
    """Whether the rivals have more to gain from playing on. In solitaire: is this the last turn?"""
    if state._match.players == 1:
        return not forgone or len(state._stock) <= 1
    theirs = [_progress(state, rival) for rival in rivals_of(seat, state._match)]
    return forgone * len(theirs) <= sum(theirs) or in_a_hurry(state)


def _end_turn(state: State, seat: int, rng: Random) -> Move:
    hand = state._hands[seat]
    if not hand:
        return Pass()
    if state._turn > _DEADLOCK * state._match.players and rng.random() < _GIVES_WAY:
        return _discard(rng.choice(hand))
    if REVERSE.index in hand:
        return _discard(REVERSE.index)
    costs = discard_costs(state, seat)
    if LOSE_MOON.index not in hand:
        return _discard(min(costs, key=costs.__getitem__))
    moon = min(moons_in(hand), key=costs.__getitem__, default=None)
    return _discard(LOSE_MOON.index, moon if moon and costs[moon] < _CHEAP_MOON else None)


# Making a move takes longer than choosing it.


@lru_cache(maxsize=128)
def _discard(card: int, moon: int | None = None) -> Discard:
    return Discard(CARDS[card], None if moon is None else CARDS[moon])


@lru_cache(maxsize=64)
def _lay(card: int) -> Lay:
    return Lay(CARDS[card])


@lru_cache(maxsize=2048)
def _lay_suite(planet: int, cards: Pile) -> LaySuite:
    return LaySuite(PLANETS[planet], cards_in(cards))
