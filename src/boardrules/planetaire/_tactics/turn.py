"""The greedy player's next move, with its reason. It reads only what its seat can see."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import TypeAlias

from boardrules.core.phrases import Phrase
from boardrules.planetaire._aims import X, deserves_wilds, discard_costs, worths
from boardrules.planetaire._cards import CARDS, LOSE_MOON, MOON_WILDS, REVERSE, Row
from boardrules.planetaire._listing import steals
from boardrules.planetaire._model.piles import ALONE, faces_in, moon_wilds_in, moons_in, only
from boardrules.planetaire._model.suites import RECIPES, suite_of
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
    Replace,
    Take,
)
from boardrules.planetaire._rules.draw import discard_barred
from boardrules.planetaire._state import DRAW, FORFEIT, PLAY, State
from boardrules.planetaire._table import SLOT
from boardrules.planetaire._tactics import reasons as because
from boardrules.planetaire._tactics.aims import aims_of, in_a_hurry, rivals_of
from boardrules.planetaire._tactics.going_out import gaps, progress, time_to_go_out

Choice: TypeAlias = tuple[Move, Phrase]

_UNSEEN_CARD = 0.07
"""What a card from the stock is worth, and so what the top discard must beat."""
_CHEAP_MOON = 0.12
"""A moon worth less goes out with `lose-moon`, for the sake of an extra draw."""
_GOOD_RETRO_TOUR = 0.6
"""A Retro-Tour gets wilds only if it gains this much of what its zone has to offer."""
_DEADLOCK = 40
"""Once each player has had this many turns, they are probably hoarding what the others need."""
_GIVES_WAY = 0.4
"""The chance of then discarding any card at all."""

_DRAW, _DRAW_DISCARD = Draw(), DrawDiscard()
_asteroids_in, _comets_in = (only(card for card in CARDS if card.row is row) for row in Row)


def choose(state: State, seat: int, rng: Random) -> Choice:
    if state._phase is PLAY:
        return (
            (state._match.rules.steal_wilds and _steal(state, seat))
            or _suite(state, seat)
            or _single_card(state, seat)
            or _end_turn(state, seat, rng)
        )
    if state._phase is DRAW:
        if wants_top_discard(state, seat):
            return _DRAW_DISCARD, because.DISCARD_HELPS
        return _DRAW, because.DISCARD_IS_NO_HELP
    if state._phase is FORFEIT:
        hand = state._hands[seat]
        moon = min(moons_in(hand), key=worths(state, seat, hand).__getitem__)
        return Forfeit(CARDS[moon]), because.LEAST_USEFUL_MOON
    return Deal(), because.NO_CHOICE


def choose_among(state: State, seat: int, moves: Sequence[Move], rng: Random) -> Choice:
    """The same when a variant, or the caller, allows only some of the moves."""
    liked, reason = choose(state, seat, rng)
    if liked in moves:
        return moves[moves.index(liked)], reason
    table, costs = state._tables[seat], discard_costs(state, seat)

    def cost(move: Move) -> float:
        """Filling a gap comes first, then ending the turn, and only then undoing anything."""
        if isinstance(move, LaySuite) and move.planet.zone:
            is_new = move.planet not in state._match.tours[seat]
            return 2 if table[SLOT[move.planet.zone]].cards or not is_new else -2
        if isinstance(move, Lay):
            return -1 if move.card not in MOON_WILDS else 2
        if isinstance(move, Discard | Forfeit):
            return min(costs[move.card.index], 1) + bool(getattr(move, "moon", None)) / 2
        return 3

    return min(moves, key=cost), because.BEST_ALLOWED


def wants_top_discard(state: State, seat: int, at_least: float = _UNSEEN_CARD) -> bool:
    # In solitaire it is the player's own, and taking it back only feeds the Phantom.
    if discard_barred(state) or state._match.players == 1:
        return False
    top = state._discards[-1]
    hand = state._hands[seat] + ALONE[top]
    if worths(state, seat, hand, just=top)[top] < at_least:
        return False
    worth = worths(state, seat, hand)
    return worth[top] >= at_least and worth[top] > min(worth.values())


def _steal(state: State, seat: int) -> Choice | None:
    """A rival's wild, for a true card or for nothing. Stealing stops when it drags a round out."""
    rivals, table = rivals_of(seat, state._match), state._tables[seat]
    for move in steals(state, seat, state._hands[seat]):
        if move.owner in rivals:
            if isinstance(move, Replace) and move.card not in MOON_WILDS:
                return move, because.WINS_A_WILD
            if isinstance(move, Take) and move.card.row:
                is_needed = table[SLOT[move.card.row]].is_open and gaps(table) == 1
                if is_needed or not in_a_hurry(state):
                    return move, because.SETS_A_RIVAL_BACK
    return None


def _suite(state: State, seat: int) -> Choice | None:
    """The best suite that is ready, or picking up a wild that it needs."""
    hand, table = state._hands[seat], state._tables[seat]
    inner, outer, asteroids, comets = table
    inner_aim, outer_aim = aims_of(state, seat)
    has_x = X in hand
    for zone, aim, other in ((outer, outer_aim, inner_aim), (inner, inner_aim, outer_aim)):
        for planet, gain, is_new in aim.goals if zone.is_open else ():
            if not has_x and planet not in hand:
                continue
            recipe, takes = RECIPES[planet], asteroids.takes + comets.takes
            moons, wilds = faces_in(recipe.moons_in(hand)), moon_wilds_in(hand)
            short = len(recipe.moons) - len(moons)
            if short > len(wilds) + len(takes):
                continue
            if (short or planet not in hand) and not (
                deserves_wilds(gain, other) and (is_new or gain >= _GOOD_RETRO_TOUR * aim.best)
            ):
                continue
            if short > len(wilds):
                return takes[0], because.SUITE_NEEDS_IT.given(planet=recipe.planet)
            goes_out = not zone.cards and gaps(table) == 1
            # Planet X scores more, but is kept for a harder suite while there may be one.
            lead = X if planet not in hand or (has_x and is_new and goes_out) else planet
            move = suite_of(planet, ALONE[lead] + moons + wilds[:short])
            if not goes_out:
                return move, because.NEW_PLANET if is_new else because.FILLS_A_ZONE
            if time_to_go_out(state, seat, move, other.progress + (0 if is_new else aim.progress)):
                return move, because.GOES_OUT
    return None


def _single_card(state: State, seat: int) -> Choice | None:
    """A card that leaves the hand or frees a wild. Spare wilds wait in rows, to draw more."""
    hand, table = state._hands[seat], state._tables[seat]
    inner, outer, asteroids, comets = table
    for replace in inner.replaces + outer.replaces:
        if replace.card.index in hand and replace.card.value and replace.wild.index != X:
            return replace, because.WINS_A_WILD
    for row, cards in ((asteroids, _asteroids_in(hand)), (comets, _comets_in(hand))):
        if not cards:
            continue
        if not row.is_open:
            if row.takes and CARDS[cards[0]] not in MOON_WILDS:
                return row.takes[0], because.FREES_A_WILD
        elif gaps(table) > 1:
            return _lay(cards[0]), because.FILLS_A_ROW
        elif time_to_go_out(state, seat, _lay(cards[0]), progress(state, seat)):
            return _lay(cards[0]), because.GOES_OUT
    return None


def _end_turn(state: State, seat: int, rng: Random) -> Choice:
    hand = state._hands[seat]
    if not hand:
        return Pass(), because.NO_CHOICE
    if state._turn > _DEADLOCK * state._match.players and rng.random() < _GIVES_WAY:
        return _discard(rng.choice(hand)), because.BREAKS_A_DEADLOCK
    if REVERSE.index in hand:
        return _discard(REVERSE.index), because.EXTRA_TURN
    costs = discard_costs(state, seat)
    if LOSE_MOON.index not in hand:
        return _discard(min(costs, key=costs.__getitem__)), because.LEAST_USEFUL_CARD
    moon = min(moons_in(hand), key=costs.__getitem__, default=None)
    if moon and costs[moon] < _CHEAP_MOON:
        return _discard(LOSE_MOON.index, moon), because.DRAWS_MORE
    return _discard(LOSE_MOON.index), because.NO_USE_IN_HAND


# Making a move takes longer than choosing it.


@lru_cache(maxsize=128)
def _discard(card: int, moon: int | None = None) -> Discard:
    return Discard(CARDS[card], None if moon is None else CARDS[moon])


@lru_cache(maxsize=64)
def _lay(card: int) -> Lay:
    return Lay(CARDS[card])
