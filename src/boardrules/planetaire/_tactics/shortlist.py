"""The few moves that search tries against greedy's. With none, the move is obvious."""

from collections.abc import Iterator, Sequence

from boardrules.planetaire._aims import discard_costs
from boardrules.planetaire._cards import LOSE_MOON, PLANET_X, REVERSE, Card
from boardrules.planetaire._moves import Discard, Forfeit, Lay, LaySuite, Move, Replace
from boardrules.planetaire._state import DRAW, FORFEIT, State
from boardrules.planetaire._tactics.going_out import gaps
from boardrules.planetaire._tactics.turn import wants_top_discard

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
