"""The greedy player's next move, with its reason. It reads only what its seat can see."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from random import Random
from typing import TypeAlias

from boardrules.core.errors import IllegalMove
from boardrules.core.phrases import Phrase, phrase
from ._aims import (
    X,
    aims_of,
    by_benefit,
    deserves_wilds,
    discard_costs,
    in_a_hurry,
    rivals_of,
    worths,
)
from ._cards import CARDS, LOSE_MOON, MOON_WILDS, REVERSE, Row
from ._listing import steals
from ._moves import (
    Deal,
    Discard,
    Draw,
    DrawDiscard,
    Forfeit,
    HouseMove,
    Lay,
    LaySuite,
    Move,
    Pass,
    Replace,
    Take,
)
from ._options import side_of
from ._rules import apply_move, discard_barred
from ._state import DRAW, FORFEIT, PLAY, Reason, State
from ._table import (
    PILE_OF,
    RECIPES,
    SLOT,
    Places,
    faces_in,
    moon_wilds_in,
    moons_in,
    only,
    suite_of,
)
from ._weights import WEIGHTS

Choice: TypeAlias = tuple[Move, Phrase]

_NO_CHOICE = phrase("There is nothing else to do.")
_BEST_ALLOWED = phrase("The usual choice is not allowed, and this is the next best.")
_PUTS_OFF_A_LOSS = phrase(
    "The usual choice would lose the game at once, and this is the next best."
)
_NO_WAY_OUT = phrase("Every move loses the game.")
_HOUSE_MOVE_PAYS = phrase("This house move does more for you than the usual move would.")

_DISCARD_HELPS = phrase("The top discard is of more use than an unseen card is likely to be.")
_DISCARD_IS_NO_HELP = phrase("An unseen card is likely to be of more use than the top discard.")
_LEAST_USEFUL_MOON = phrase("This is the moon that your suites need least.")

_NEW_PLANET = phrase("This adds a new planet to your Tour.")
_FILLS_A_ZONE = phrase("It scores nothing, but you need a suite in this zone to go out.")
_FILLS_A_ROW = phrase("You need this row to go out, and you will draw one more card next turn.")
_SUITE_NEEDS_IT = phrase("The suite of {planet} needs this wild as a moon.")
_WINS_A_WILD = phrase("This brings a wild into your hand for another suite.")
_FREES_A_WILD = phrase("You hold a card that can take its place in the row, which frees the wild.")
_SETS_A_RIVAL_BACK = phrase("You gain a wild, and a rival is one card further from going out.")
_GOES_OUT = phrase("This goes out, and there is too little to gain from playing on.")

_EXTRA_TURN = phrase("This gives you another turn.")
_DRAWS_MORE = phrase("You have little use for this moon, and will draw one more card without it.")
_NO_USE_IN_HAND = phrase("This card belongs in no suite, so it is only of use on the pile.")
_LEAST_USEFUL_CARD = phrase("Of all your cards, this is the one that costs you least to part with.")
_BREAKS_A_DEADLOCK = phrase("The round is stuck, so letting any card go may free it.")

_DRAW, _DRAW_DISCARD = Draw(), DrawDiscard()
_asteroids_in, _comets_in = (only(card for card in CARDS if card.row is row) for row in Row)


def choose_among(state: State, seat: int, moves: Sequence[Move], rng: Random) -> Choice:
    """The best liked of `moves` that does not lose the game on the spot."""
    excuse = None
    for liked, reason in chain(choices(state, seat, rng), _leftovers(state, seat, moves)):
        if liked not in moves:
            excuse = excuse or _BEST_ALLOWED
        elif _loses(state, seat, liked):
            excuse = _PUTS_OFF_A_LOSS
        elif state.variant.extra_moves and (better := _in_place_of(liked, state, moves, rng)):
            return better, _HOUSE_MOVE_PAYS
        else:
            return moves[moves.index(liked)], excuse or reason
    return moves[0], _NO_WAY_OUT


def choices(state: State, seat: int, rng: Random) -> Iterator[Choice]:
    """The standard moves that the seat would like to play, best first."""
    if state._phase is PLAY:
        if state._match.rules.steal_wilds:
            yield from _thefts(state, seat)
        yield from _ready_suites(state, seat)
        yield from _single_cards(state, seat)
        yield from _ends_of_turn(state, seat, rng)
    elif state._phase is DRAW:
        if wants_top_discard(state, seat):
            yield _DRAW_DISCARD, _DISCARD_HELPS
        yield _DRAW, _DISCARD_IS_NO_HELP
    elif state._phase is FORFEIT:
        hand = state._hands[seat]
        for moon in sorted(moons_in(hand), key=worths(state, seat, hand).__getitem__):
            yield Forfeit(CARDS[moon]), _LEAST_USEFUL_MOON
    else:
        yield Deal(), _NO_CHOICE


def _leftovers(state: State, seat: int, moves: Sequence[Move]) -> Iterator[Choice]:
    """Every move, for when no liked one will do. Filling a gap is best, and undoing one worst."""

    def harm(move: Move) -> int:
        if isinstance(move, LaySuite):
            return 2 if move.planet in state._match.tours[seat] else 0
        if isinstance(move, Lay):
            return 2 if move.card in MOON_WILDS else 0
        return 3 if isinstance(move, Take | Replace) else 1

    for move in sorted(moves, key=harm):
        yield move, _BEST_ALLOWED


def _in_place_of(usual: Move, state: State, moves: Sequence[Move], rng: Random) -> Move | None:
    """The best house move, if it stands in for `usual` and does more for the mover."""
    (seat,) = state._to_move
    if isinstance(usual, Lay | LaySuite | Replace | Take) or _gives_way(state, rng):
        return None
    ranked = by_benefit(state, seat, [usual, *(m for m in moves if isinstance(m, HouseMove))])
    best = next(move for move in ranked if not _loses(state, seat, move))
    return None if best is usual else best


def _gives_way(state: State, rng: Random) -> bool:
    is_stuck = state._turn > WEIGHTS.deadlock * state._match.players
    return is_stuck and rng.random() < WEIGHTS.gives_way


def _loses(state: State, seat: int, move: Move) -> bool:
    match = state._match
    if state._phase is not PLAY:
        return False
    goes_out = isinstance(move, Lay | LaySuite) and gaps(state._tables[seat]) == 1
    may_run_out = match.players == 1 and (len(state._stock) <= 1 or isinstance(move, HouseMove))
    if not (goes_out or may_run_out or state._turn + 1 == match.rules.max_turns):
        return False
    outcome = apply_move(state, move, seat)._match.outcome
    return outcome is not None and seat not in outcome.winners


def wants_top_discard(state: State, seat: int, at_least: float = WEIGHTS.unseen_card) -> bool:
    # In solitaire it is the player's own, and taking it back only feeds the Phantom.
    if discard_barred(state) or state._match.players == 1:
        return False
    top = state._discards[-1]
    hand = state._hands[seat] + PILE_OF[top]
    if worths(state, seat, hand, just=top)[top] < at_least:
        return False
    worth = worths(state, seat, hand)
    return worth[top] >= at_least and worth[top] > min(worth.values())


def _thefts(state: State, seat: int) -> Iterator[Choice]:
    """A rival's wild, for a true card or for nothing. Stealing stops when it drags a round out."""
    rivals, table = rivals_of(seat, state._match), state._tables[seat]
    for move in steals(state, seat, state._hands[seat]):
        if move.owner in rivals:
            if isinstance(move, Replace) and move.card not in MOON_WILDS:
                yield move, _WINS_A_WILD
            if isinstance(move, Take) and move.card.row:
                is_needed = table[SLOT[move.card.row]].is_open and gaps(table) == 1
                if is_needed or not in_a_hurry(state):
                    yield move, _SETS_A_RIVAL_BACK


def _ready_suites(state: State, seat: int) -> Iterator[Choice]:
    """Each suite that is ready, or picking up a wild that it needs."""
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
                deserves_wilds(gain, other)
                and (is_new or gain >= WEIGHTS.good_retro_tour * aim.best)
            ):
                continue
            if short > len(wilds):
                yield takes[0], _SUITE_NEEDS_IT.given(planet=recipe.planet)
                continue
            goes_out = not zone.cards and gaps(table) == 1
            forgone = other.progress + (0 if is_new else aim.progress)
            # Planet X scores more, but is kept for a harder suite while there may be one.
            for lead in (X, planet) if is_new and goes_out else (planet, X):
                if lead in hand:
                    move = suite_of(planet, PILE_OF[lead] + moons + wilds[:short])
                    if not goes_out:
                        yield move, _NEW_PLANET if is_new else _FILLS_A_ZONE
                    elif _time_to_go_out(state, seat, move, forgone):
                        yield move, _GOES_OUT


def _single_cards(state: State, seat: int) -> Iterator[Choice]:
    """A card that leaves the hand or frees a wild. Spare wilds wait in rows, to draw more."""
    hand, table = state._hands[seat], state._tables[seat]
    inner, outer, asteroids, comets = table
    for replace in inner.replaces + outer.replaces:
        if replace.card.index in hand and replace.card.value and replace.wild.index != X:
            yield replace, _WINS_A_WILD
    for row, cards in ((asteroids, _asteroids_in(hand)), (comets, _comets_in(hand))):
        for card in cards:
            if not row.is_open:
                if row.takes and CARDS[card] not in MOON_WILDS:
                    yield row.takes[0], _FREES_A_WILD
            elif gaps(table) > 1:
                yield _lay(card), _FILLS_A_ROW
            elif _time_to_go_out(state, seat, _lay(card), _progress(state, seat)):
                yield _lay(card), _GOES_OUT


def _ends_of_turn(state: State, seat: int, rng: Random) -> Iterator[Choice]:
    hand = state._hands[seat]
    if not hand:
        yield Pass(), _NO_CHOICE
    elif _gives_way(state, rng):
        yield _discard(rng.choice(hand)), _BREAKS_A_DEADLOCK
    if REVERSE.index in hand:
        yield _discard(REVERSE.index), _EXTRA_TURN
    costs = discard_costs(state, seat)
    if LOSE_MOON.index in hand:
        moon = min(moons_in(hand), key=costs.__getitem__, default=None)
        if moon and costs[moon] < WEIGHTS.cheap_moon:
            yield _discard(LOSE_MOON.index, moon), _DRAWS_MORE
        yield _discard(LOSE_MOON.index), _NO_USE_IN_HAND
    for card in sorted(costs, key=costs.__getitem__):
        yield _discard(card), _LEAST_USEFUL_CARD


# When to end the round.


def gaps(table: Places) -> int:
    """How many more suites and single cards would fill the table."""
    inner, outer, asteroids, comets = table
    in_rows = asteroids.size + comets.size - len(asteroids.cards) - len(comets.cards)
    return in_rows + (not inner.cards) + (not outer.cards)


def _progress(state: State, seat: int) -> float:
    """What the seat's Tour could still gain from this round."""
    inner, outer = aims_of(state, seat)
    return inner.progress + outer.progress


def _time_to_go_out(state: State, seat: int, move: Move, forgone: float) -> bool:
    """Whether the rivals have more to gain from playing on. In solitaire: is this the last turn?"""
    if state._match.players == 1:
        return not forgone or len(state._stock) <= 1
    if in_a_hurry(state):
        return True
    theirs = [_progress(state, rival) for rival in rivals_of(seat, state._match)]
    bonus = state._match.rules.going_out_bonus + _lead_from_variant(state, seat, move)
    return (forgone - bonus * WEIGHTS.point) * len(theirs) <= sum(theirs)


def _lead_from_variant(state: State, seat: int, move: Move) -> float:
    """The extra points that `move` would win for the seat's side, less an average rival's."""
    match = state._match
    if "extra_points" not in state.variant.hooks:
        return 0
    try:
        result = apply_move(state, move, seat)._match.scoresheet[-1]
    except IllegalMove:
        return 0
    extra = {line.seat: line.points for line in result.lines if line.reason is Reason.VARIANT}
    by_side = [
        sum(extra.get(s, 0) for s in side_of(each, match.rules)) for each in range(match.players)
    ]
    rivals = rivals_of(seat, match)
    return by_side[seat] - sum(by_side[rival] for rival in rivals) / len(rivals)


# Making a move takes longer than choosing it.


@lru_cache(maxsize=128)
def _discard(card: int, moon: int | None = None) -> Discard:
    return Discard(CARDS[card], None if moon is None else CARDS[moon])


@lru_cache(maxsize=64)
def _lay(card: int) -> Lay:
    return Lay(CARDS[card])
