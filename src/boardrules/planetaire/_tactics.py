"""How the bots play: greedy's move with its reason, and the rivals that search tries against it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import Final, TypeAlias

from boardrules.core.errors import IllegalMove, SetupError
from boardrules.core.phrases import Phrase, phrase
from boardrules.core.tactics import Tactics
from boardrules.planetaire._aims import (
    X,
    aims_of,
    deserves_wilds,
    discard_costs,
    in_a_hurry,
    rivals_of,
    winning_chance,
    worths,
)
from boardrules.planetaire._cards import CARDS, LOSE_MOON, MOON_WILDS, PLANET_X, REVERSE, Card, Row
from boardrules.planetaire._listing import list_moves, steals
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
from boardrules.planetaire._options import Rules, side_of
from boardrules.planetaire._rules import apply_move, discard_barred
from boardrules.planetaire._scoring import end_round
from boardrules.planetaire._state import DRAW, FORFEIT, PLAY, Draft, Reason, State
from boardrules.planetaire._table import (
    ALONE,
    RECIPES,
    SLOT,
    Places,
    faces_in,
    moon_wilds_in,
    moons_in,
    only,
    suite_of,
)
from boardrules.planetaire._views import View, any_state_for

# Why the greedy player chose its move: one sentence for each branch of its choice.


NO_CHOICE = phrase("There is nothing else to do.")
BEST_ALLOWED = phrase("The usual choice is not allowed, and this is the next best.")

DISCARD_HELPS = phrase("The top discard is of more use than an unseen card is likely to be.")
DISCARD_IS_NO_HELP = phrase("An unseen card is likely to be of more use than the top discard.")
LEAST_USEFUL_MOON = phrase("This is the moon that your suites need least.")

NEW_PLANET = phrase("This adds a new planet to your Tour.")
FILLS_A_ZONE = phrase("It scores nothing, but you need a suite in this zone to go out.")
FILLS_A_ROW = phrase("You need this row to go out, and you will draw one more card next turn.")
SUITE_NEEDS_IT = phrase("The suite of {planet} needs this wild as a moon.")
WINS_A_WILD = phrase("This brings a wild into your hand for another suite.")
FREES_A_WILD = phrase("You hold a card that can take its place in the row, which frees the wild.")
SETS_A_RIVAL_BACK = phrase("You gain a wild, and a rival is one card further from going out.")
GOES_OUT = phrase("This goes out, and there is too little to gain from playing on.")

EXTRA_TURN = phrase("This gives you another turn.")
DRAWS_MORE = phrase("You have little use for this moon, and will draw one more card without it.")
NO_USE_IN_HAND = phrase("This card belongs in no suite, so it is only of use on the pile.")
LEAST_USEFUL_CARD = phrase("Of all your cards, this is the one that costs you least to part with.")
BREAKS_A_DEADLOCK = phrase("The round is stuck, so letting any card go may free it.")


# When a bot ends the round.


_POINTS_FOR_A_PLANET = 300
"""The points that raise the chance of winning about as much as the best new planet does."""


def gaps(table: Places) -> int:
    """How many more suites and single cards would fill the table."""
    inner, outer, asteroids, comets = table
    in_rows = asteroids.size + comets.size - len(asteroids.cards) - len(comets.cards)
    return in_rows + (not inner.cards) + (not outer.cards)


def progress(state: State, seat: int) -> float:
    """What the seat's Tour could still gain from this round."""
    inner, outer = aims_of(state, seat)
    return inner.progress + outer.progress


def time_to_go_out(state: State, seat: int, move: Move, forgone: float) -> bool:
    """Whether the rivals have more to gain from playing on. In solitaire: is this the last turn?"""
    if state._match.players == 1:
        return not forgone or len(state._stock) <= 1
    if in_a_hurry(state):
        return True
    theirs = [progress(state, rival) for rival in rivals_of(seat, state._match)]
    bonus = state._match.rules.going_out_bonus + _lead_from_variant(state, seat, move)
    return (forgone - bonus / _POINTS_FOR_A_PLANET) * len(theirs) <= sum(theirs)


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


# The greedy player's next move, with its reason. It reads only what its seat can see.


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
            return _DRAW_DISCARD, DISCARD_HELPS
        return _DRAW, DISCARD_IS_NO_HELP
    if state._phase is FORFEIT:
        hand = state._hands[seat]
        moon = min(moons_in(hand), key=worths(state, seat, hand).__getitem__)
        return Forfeit(CARDS[moon]), LEAST_USEFUL_MOON
    return Deal(), NO_CHOICE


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

    return min(moves, key=cost), BEST_ALLOWED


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
                return move, WINS_A_WILD
            if isinstance(move, Take) and move.card.row:
                is_needed = table[SLOT[move.card.row]].is_open and gaps(table) == 1
                if is_needed or not in_a_hurry(state):
                    return move, SETS_A_RIVAL_BACK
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
                return takes[0], SUITE_NEEDS_IT.given(planet=recipe.planet)
            goes_out = not zone.cards and gaps(table) == 1
            # Planet X scores more, but is kept for a harder suite while there may be one.
            lead = X if planet not in hand or (has_x and is_new and goes_out) else planet
            move = suite_of(planet, ALONE[lead] + moons + wilds[:short])
            if not goes_out:
                return move, NEW_PLANET if is_new else FILLS_A_ZONE
            if time_to_go_out(state, seat, move, other.progress + (0 if is_new else aim.progress)):
                return move, GOES_OUT
    return None


def _single_card(state: State, seat: int) -> Choice | None:
    """A card that leaves the hand or frees a wild. Spare wilds wait in rows, to draw more."""
    hand, table = state._hands[seat], state._tables[seat]
    inner, outer, asteroids, comets = table
    for replace in inner.replaces + outer.replaces:
        if replace.card.index in hand and replace.card.value and replace.wild.index != X:
            return replace, WINS_A_WILD
    for row, cards in ((asteroids, _asteroids_in(hand)), (comets, _comets_in(hand))):
        if not cards:
            continue
        if not row.is_open:
            if row.takes and CARDS[cards[0]] not in MOON_WILDS:
                return row.takes[0], FREES_A_WILD
        elif gaps(table) > 1:
            return _lay(cards[0]), FILLS_A_ROW
        elif time_to_go_out(state, seat, _lay(cards[0]), progress(state, seat)):
            return _lay(cards[0]), GOES_OUT
    return None


def _end_turn(state: State, seat: int, rng: Random) -> Choice:
    hand = state._hands[seat]
    if not hand:
        return Pass(), NO_CHOICE
    if state._turn > _DEADLOCK * state._match.players and rng.random() < _GIVES_WAY:
        return _discard(rng.choice(hand)), BREAKS_A_DEADLOCK
    if REVERSE.index in hand:
        return _discard(REVERSE.index), EXTRA_TURN
    costs = discard_costs(state, seat)
    if LOSE_MOON.index not in hand:
        return _discard(min(costs, key=costs.__getitem__)), LEAST_USEFUL_CARD
    moon = min(moons_in(hand), key=costs.__getitem__, default=None)
    if moon and costs[moon] < _CHEAP_MOON:
        return _discard(LOSE_MOON.index, moon), DRAWS_MORE
    return _discard(LOSE_MOON.index), NO_USE_IN_HAND


# Making a move takes longer than choosing it.


@lru_cache(maxsize=128)
def _discard(card: int, moon: int | None = None) -> Discard:
    return Discard(CARDS[card], None if moon is None else CARDS[moon])


@lru_cache(maxsize=64)
def _lay(card: int) -> Lay:
    return Lay(CARDS[card])


# The few moves that search tries against greedy's. With none, the move is obvious.


_USELESS, _PRECIOUS = 0.002, 0.4
"""The worths between which taking the top discard is in doubt."""
_CLOSE = 0.05
"""How much more than the cheapest a card may cost and still be tried as the discard."""
_EACH_KIND = 3


def alternatives(state: State, seat: int, moves: Sequence[Move], favourite: Move) -> list[Move]:
    return [move for move in _doubts(state, seat, moves, favourite) if move != favourite]


def _doubts(state: State, seat: int, moves: Sequence[Move], favourite: Move) -> Iterator[Move]:
    if state._phase is DRAW:
        if wants_top_discard(state, seat, _USELESS) != wants_top_discard(state, seat, _PRECIOUS):
            yield from moves
    elif state._phase is FORFEIT:
        yield from _cheapest(state, seat, [move for move in moves if isinstance(move, Forfeit)])
    elif isinstance(favourite, Discard):
        if favourite.card is not REVERSE:
            yield from _cheapest(state, seat, _discards(moves, favourite.card is LOSE_MOON))
        # Before the turn ends: all that greedy has held back.
        yield from _suites(moves)
        yield from [move for move in moves if isinstance(move, Lay)][:1]
        yield from (move for move in moves if isinstance(move, Replace) and move.wild is PLANET_X)
    elif isinstance(favourite, LaySuite) or (
        isinstance(favourite, Lay) and gaps(state._tables[seat]) == 1
    ):
        yield from _suites(moves)
        yield from _cheapest(state, seat, _discards(moves, with_moon=False))[:1]


def _discards(moves: Sequence[Move], with_moon: bool) -> list[Discard]:
    return [move for move in moves if isinstance(move, Discard) and bool(move.moon) == with_moon]


def _cheapest(state: State, seat: int, moves: Sequence[Discard | Forfeit]) -> list[Move]:
    costs = discard_costs(state, seat)

    def cost(move: Discard | Forfeit) -> float:
        return costs[((isinstance(move, Discard) and move.moon) or move.card).index]

    ranked = sorted(moves, key=cost)[: 1 + _EACH_KIND]
    return [move for move in ranked if cost(move) <= cost(ranked[0]) + _CLOSE]


def _suites(moves: Sequence[Move]) -> list[Move]:
    """For each planet and leading card, the first suite listed, which has the fewest wilds."""
    firsts: dict[tuple[Card, Card], Move] = {}
    for move in moves:
        if isinstance(move, LaySuite):
            firsts.setdefault((move.planet, move.cards[0]), move)
    # The outer planets come last, and matter most.
    return list(firsts.values())[-1 - _EACH_KIND :]


# How the bots play: greedy's move, the rivals that search tries against it, and a rollout.


_HORIZON = 200
"""The most moves in a rollout. Nearly every round ends sooner."""
_ROLLOUTS = {1: 500, 2: 600, 3: 400, 4: 250}
"""That take about 0.2 s, by the number of players, with the usual hand."""
_USUAL_HAND = Rules().hand_size


def _greedy(view: View, moves: Sequence[Move], rng: Random) -> Move:
    return _advise(view, moves, rng)[0]


def _advise(view: View, moves: Sequence[Move], rng: Random) -> tuple[Move, Phrase]:
    return choose_among(*_as_state(view), moves, rng)


def _shortlist(view: View, moves: Sequence[Move], rng: Random) -> list[Move]:
    state, seat = _as_state(view)
    favourite, _ = choose_among(state, seat, moves, rng)
    return [favourite, *alternatives(state, seat, moves, favourite)]


def _as_state(view: View) -> tuple[State, int]:
    """Any state that fits `view`, so that one player serves both views and rollouts."""
    if view.seat is None or view.seat not in view.to_move:
        raise SetupError("The bot needs the view of the seat that is to move.")
    return any_state_for(view), view.seat


def _iterations(view: View) -> int:
    # Smaller hands make longer rounds.
    return _ROLLOUTS[view.players] * min(view.rules.hand_size, _USUAL_HAND) // _USUAL_HAND


def _rollout(state: State, move: Move, seat: int, rng: Random) -> float:
    """The seat's chance of winning once everyone has played this round out greedily."""
    match, state = state._match, apply_move(state, move, seat)
    for _ in range(_HORIZON):
        if state._match is not match:
            return winning_chance(state._match, seat)
        (mover,) = state._to_move
        try:
            state = apply_move(state, choose(state, mover, rng)[0], mover)
        except IllegalMove:  # A variant forbids it. Asking about every move would be slow.
            allowed = list_moves(state, mover)
            state = apply_move(state, choose_among(state, mover, allowed, rng)[0], mover)
    cut_short = Draft(state)
    if state._match is match:
        end_round(cut_short, went_out=None)
    return winning_chance(cut_short._match, seat)


TACTICS: Final[Tactics[State, Move, View]] = Tactics(
    greedy=_greedy, advise=_advise, shortlist=_shortlist, rollout=_rollout, iterations=_iterations
)
