"""What a game tells the tools about itself: how to play it well, and how to play-test it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, Final, Generic, NamedTuple, TypeVar

from attrs import frozen

from .events import Outcome

S = TypeVar("S")
M = TypeVar("M")
V = TypeVar("V")
R = TypeVar("R")

_ROUNDS_FORESEEN: Final = 30


@frozen(kw_only=True)
class Tactics(Generic[S, M, V]):
    """A game's knowledge of good play. The bots have a generic stand-in for each part left out.

    Every function must depend on its arguments alone.
    """

    greedy: Callable[[V, Sequence[M], Random], M] | None = None
    """`(view, moves, rng)`: a sensible one of two or more moves, found quickly."""
    advise: Callable[[V, Sequence[M], Random], tuple[M, object]] | None = None
    """`(view, moves, rng)`: the move that `greedy` gives, and the reason for it, as text."""
    shortlist: Callable[[V, Sequence[M], Random], Sequence[M]] | None = None
    """`(view, moves, rng)`: the moves worth searching, favourite first. One alone is played."""
    rollout: Callable[[S, M, int, Random], float] | None = None
    """`(state, move, seat, rng)`: plays on from `move`, and says how well `seat` did."""
    iterations: Callable[[V], int] | None = None
    """`(view)`: how many rollouts take about 0.2 s."""
    check_rules: Callable[[Any], object] | None = None
    """`(rules)`: raises a SetupError if bots cannot play by them. A view must then have `rules`."""


def foreseen_outcome(
    outcome_after: Callable[[tuple[R, ...]], Outcome | None], results: Sequence[R]
) -> Outcome | None:
    """How the game would end if every later round went like the last, unless that is far off.

    A rollout learns from this what counts as winning in a variant that has its own ending.
    """
    futures = ((*results, *[results[-1]] * more) for more in range(_ROUNDS_FORESEEN))
    return next(filter(None, map(outcome_after, futures)), None)


@frozen(kw_only=True)
class CardFacts(Generic[S, M, R]):
    """How to follow a game's cards, which are named by their ids."""

    families: Mapping[str, Sequence[str]]
    """Every card, under the name of its kind."""
    option: str
    """The option that maps ids to numbers of copies."""
    copies: Mapping[str, int]
    """How many of each card there are if that option does not say."""
    dealt: Callable[[S], Sequence[Iterable[str]]]
    """`(state)`: each seat's hand if a round has just been dealt, and otherwise nothing."""
    laid: Callable[[M], Iterable[str]]
    """`(move)`: the cards that it puts on a table."""
    went_out: Callable[[R], int | None]
    """`(result)`: the seat that ended that round, if one did."""
    dead: Callable[[int, Any], Mapping[str, str]]
    """`(players, rules)`: the deck's cards that can never be laid, each with a sentence why."""


@frozen(kw_only=True)
class Playtesting(Generic[S, M, R]):
    """What `simulation` cannot work out from a game's functions. Every part may be left out."""

    caps: tuple[str, ...] = ()
    """The options that only limit how long a game may last."""
    dealing: tuple[str, ...] = ()
    """The options that change which cards a seed deals."""
    longest_game: int = 200_000
    """The moves after which a play-test takes a game between sensible bots for endless."""
    side_of: Callable[[int, Any], tuple[int, ...]] = lambda seat, rules: (seat,)
    """`(seat, rules)`: the seats that win or lose with this one, itself among them."""
    why_unwinnable: Callable[[int, Any], str | None] = lambda players, rules: None
    """`(players, rules)`: a sentence that proves that only a cap can end the game, if any does."""
    cards: CardFacts[S, M, R] | None = None
    """For a game in which cards are dealt and laid."""


class Counts(NamedTuple):
    """What happened in one game, as counted by a kernel or from its moves."""

    listed: int
    """The legal moves at each move of the game, added up."""
    decisions: int
    """The moves at which there was a choice."""
    moves: Mapping[str, int]
    """How often each type of move was played."""
    leaders: Sequence[int]
    """After each round, the seats with the most points, as the bits of a number."""
    rounds_dealt: int
    rounds_gone_out: int
    laid: Sequence[int]
    """For each card in the order of `CardFacts.copies`, how often it was laid."""
    dealt: Sequence[int]
    """In how many hands each card was dealt."""
    went_out: Sequence[int]
    """How many of those hands went out."""
    forbidden: Sequence[str] = ()
    """Each card that a variant kept off the table, once for each round in which it did."""
