"""The greedy player's next move. It reads only what its seat can see."""

from boardrules.planetaire._cards import CARDS, LOSE_MOON, PLANETS, REVERSE, Row
from boardrules.planetaire._draw import discard_barred
from boardrules.planetaire._moves import (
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
from boardrules.planetaire._piles import MOONS, Pile, all_but, cards_in, in_order, moons_in
from boardrules.planetaire._state import DRAW, FORFEIT, PLAY, State
from boardrules.planetaire._tactics_worth import (
    K,
    MOON_COUNT,
    NOT_OF,
    NOT_WILDS,
    X,
    Aims,
    aims_of,
    better_than,
    keep_worths,
    wants_body,
    _holding,
)

_DRAW, _DRAW_DISCARD = Draw(), DrawDiscard()
_DISCARD = tuple(map(Discard, CARDS))
_LAY = tuple(map(Lay, CARDS))
_NOT_FOR = [all_but(card for card in CARDS if card.row is row) for row in Row]


def next_move(state: State, seat: int) -> Move:
    hand, aims = state.hands[seat], aims_of(state, seat)
    if state.phase is PLAY:
        return _lay(state, seat, hand, aims) or _discard(state, seat, hand, aims)
    if state.phase is DRAW:
        if discard_barred(state) or state.match.players == 1 or state.discards[-1] in hand:
            return _DRAW
        worths = keep_worths(state, seat, in_order(hand + state.discards[-1:]), aims)
        top = worths[state.discards[-1]]
        return _DRAW_DISCARD if top > K["take"] and top > min(worths.values()) else _DRAW
    if state.phase is FORFEIT:
        return Forfeit(
            CARDS[min(moons_in(hand), key=keep_worths(state, seat, hand, aims).__getitem__)]
        )
    return Deal()


def _lay(state: State, seat: int, hand: Pile, aims: Aims) -> Move | None:
    inner, outer, asteroids, comets = state.tables[seat]
    gaps = (not inner.cards) + (not outer.cards) + 4 - len(asteroids.cards) - len(comets.cards)
    wilds = hand.translate(None, NOT_WILDS)
    takes = asteroids.takes + comets.takes
    best_outer = aims.outer[0][1] * 0.8
    settled = outer.planet is not None and dict(aims.outer)[outer.planet.index] >= best_outer
    for place, goals in ((outer, aims.outer), (inner, aims.inner)):
        if not place.is_open:
            continue
        for planet, gain in better_than(goals, place.planet):
            good = gain >= best_outer or (place is outer and planet in aims.new)
            free = good or (settled and place is inner)
            if planet not in hand and not (free and X in hand):
                continue
            _, moons, _ = _holding(planet, hand.translate(None, NOT_OF[planet]))
            short = MOON_COUNT[planet] - len(moons)
            if short > (len(wilds) + len(takes) if free else 0):
                continue
            if gaps == 1 and not place.cards and not (good or settled):
                continue
            if short > len(wilds):
                return takes[0]
            use_x = planet not in hand or (X in hand and free and planet in aims.new)
            return LaySuite(
                PLANETS[planet], cards_in(bytes([X if use_x else planet]) + moons + wilds[:short])
            )
    for replace in inner.replaces + outer.replaces:
        if (
            replace.card.index in hand
            and replace.card.index in NOT_WILDS
            and replace.wild.index != X
        ):
            return replace
    for row, sieve in zip((asteroids, comets), _NOT_FOR):
        if cards := hand.translate(None, sieve):
            if not row.is_open:
                if row.takes and cards[0] in NOT_WILDS:
                    return row.takes[0]
            elif gaps > 1 or settled:
                return _LAY[cards[0]]
    return None


def _discard(state: State, seat: int, hand: Pile, aims: Aims) -> Move:
    if not hand:
        return Pass()
    if REVERSE.index in hand:
        return _DISCARD[REVERSE.index]
    worths = keep_worths(state, seat, hand, aims)
    if LOSE_MOON.index in hand:
        moon = min(moons_in(hand), key=worths.__getitem__, default=None)
        if moon is not None and worths[moon] < K["lose"]:
            return Discard(LOSE_MOON, CARDS[moon])
        return _DISCARD[LOSE_MOON.index]
    return _DISCARD[min(worths, key=worths.__getitem__)]
