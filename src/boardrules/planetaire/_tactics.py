"""What the bots know of Planetaire: greedy's move, the few that search tries, and a rollout."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from random import Random
from typing import Final

from boardrules.core.errors import IllegalMove, SetupError
from boardrules.core.phrases import Phrase
from boardrules.core.tactics import Tactics, foreseen_outcome
from ._aims import by_benefit, discard_costs, winning_chance
from ._cards import LOSE_MOON, PLANET_X, REVERSE, Card
from ._greedy import choices, choose_among, gaps, wants_top_discard
from ._listing import list_moves
from ._moves import (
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
)
from ._options import Rules, side_of
from ._rules import apply_move
from ._scoring import end_round
from ._state import DRAW, FORFEIT, State, draft_of
from ._views import View, any_state_for

_USELESS, _PRECIOUS = 0.002, 0.4
"""The worths between which taking the top discard is in doubt."""
_CLOSE = 0.05
"""How much more than the cheapest a card may cost and still be tried as the discard."""
_EACH_KIND = 3

_HORIZON = 200
"""The most moves in a rollout. Nearly every round ends sooner."""
_ROLLOUTS = {1: 500, 2: 600, 3: 400, 4: 250}
"""That take about 0.2 s, by the number of players, with the usual hand."""
_USUAL_HAND = Rules().hand_size
_SLOWED_BY_HOUSE_MOVES = 5


def _greedy(view: View, moves: Sequence[Move], rng: Random) -> Move:
    return _advise(view, moves, rng)[0]


def _advise(view: View, moves: Sequence[Move], rng: Random) -> tuple[Move, Phrase]:
    return choose_among(*_as_state(view), moves, rng)


def _as_state(view: View) -> tuple[State, int]:
    """Any state that fits `view`, so that one player serves both views and rollouts."""
    if view.seat is None or view.seat not in view.to_move:
        raise SetupError("The bot needs the view of the seat that is to move.")
    return any_state_for(view), view.seat


# The few moves that search tries against greedy's. With none, the move is obvious.


def _shortlist(view: View, moves: Sequence[Move], rng: Random) -> list[Move]:
    state, seat = _as_state(view)
    favourite, _ = choose_among(state, seat, moves, rng)
    others = [*_doubts(state, seat, moves, favourite)]
    house_moves = [move for move in moves if isinstance(move, HouseMove)]
    if house_moves and isinstance(favourite, Draw | DrawDiscard | Discard | Pass | HouseMove):
        others += by_benefit(state, seat, house_moves)[:_EACH_KIND]
    if "finish" in state.variant.hooks:  # Greedy cannot know what wins.
        others += [*_suites(moves), *(move for move in moves if not isinstance(move, LaySuite))]
    return list(dict.fromkeys([favourite, *others]))


def _doubts(state: State, seat: int, moves: Sequence[Move], favourite: Move) -> Iterator[Move]:
    if isinstance(favourite, HouseMove):
        yield from islice((move for move, _ in choices(state, seat, Random(0)) if move in moves), 2)
    elif state._phase is DRAW:
        if wants_top_discard(state, seat, _USELESS) != wants_top_discard(state, seat, _PRECIOUS):
            yield from (move for move in moves if not isinstance(move, HouseMove))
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


# Playing a round out.


def _iterations(view: View) -> int:
    # Smaller hands make longer rounds.
    usual = _ROLLOUTS[view.players] * min(view.rules.hand_size, _USUAL_HAND) // _USUAL_HAND
    return usual // _SLOWED_BY_HOUSE_MOVES if view.variant.extra_moves else usual


def _rollout(state: State, move: Move, seat: int, rng: Random) -> float:
    """The seat's chance of winning once everyone has played this round out greedily."""
    match, state = state._match, apply_move(state, move, seat)
    for _ in range(_HORIZON):
        if state._match is not match:
            return _prospects(state, seat)
        state = _after_greedy_move(state, rng)
    cut_short = draft_of(state)
    if state._match is match:
        end_round(cut_short, went_out=None)
    return _prospects(cut_short.finish(), seat)


def _after_greedy_move(state: State, rng: Random) -> State:
    """Listing the moves is slow, so greedy's first thought is tried without them."""
    (mover,) = state._to_move
    if not state.variant.extra_moves:
        with suppress(IllegalMove):  # A variant may forbid it.
            after = apply_move(state, next(choices(state, mover, rng))[0], mover)
            if not after._match.outcome or mover in after._match.outcome.winners:
                return after
    move, _ = choose_among(state, mover, list_moves(state, mover), rng)
    return apply_move(state, move, mover)


def _prospects(state: State, seat: int) -> float:
    """Between rounds: the seat's chance by the variant's own ending, if that is in sight."""
    match, outcome = state._match, state._match.outcome
    if not outcome and "finish" in state.variant.hooks:
        ending = partial(state.variant.finish, resigned=match.resigned)
        outcome = foreseen_outcome(ending, match.scoresheet)
    if not outcome:
        return winning_chance(match, seat)
    winners = outcome.winners
    return len(side_of(seat, match.rules)) / len(winners) if seat in winners else 0.0


TACTICS: Final[Tactics[State, Move, View]] = Tactics(
    greedy=_greedy, advise=_advise, shortlist=_shortlist, rollout=_rollout, iterations=_iterations
)
