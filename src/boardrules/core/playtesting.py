"""What a game tells a play-test about itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from attrs import frozen

S = TypeVar("S")
M = TypeVar("M")
R = TypeVar("R")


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
    house_move_type: type | None = None
    """The class of a variant's extra moves, each of which has a `name`."""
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
