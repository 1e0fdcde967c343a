"""Moves as indexes and views as numbers, for learning agents."""

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate, repeat
from types import MappingProxyType
from typing import Any, Final, Generic, SupportsIndex, TypeVar

from attrs import evolve, field, frozen

from .errors import SetupError
from .phrases import counted, describe, phrase
from .speech import Refusals
from .values import as_int

M = TypeVar("M")
V = TypeVar("V")

refuse: Final = Refusals(
    no_such_action=phrase("An action is a whole number from 0 to {last}, not {given}."),
    action_unavailable=phrase("Action {action} stands for no move that can be made now."),
)


def spans(lengths: Mapping[str, int]) -> Mapping[str, slice]:
    """Where each part lies when parts of these lengths are laid end to end."""
    ends = zip(lengths, accumulate(lengths.values()), strict=True)
    return MappingProxyType({name: slice(end - lengths[name], end) for name, end in ends})


@frozen(kw_only=True, eq=False, repr=False)
class Encoder(Generic[M, V]):
    """A game's fixed-size encoding for one number of players and one set of rules.

    Most games can name all their moves beforehand, and use `from_moves`:

        Encoder.from_moves(
            [Take(1), Take(2)],
            features={"stones": 1, "my_turn": 1},
            encode_view=lambda view: [view.stones / 21, view.seat in view.to_move],
            longest_game=21,
        )

    Otherwise pass each function under the name of the method that wraps it. `encode_move` and
    `decode_move` then return `None` when there is no answer. OpenSpiel wants a view's numbers as a
    list, and `view_as_list` may give a quicker way to one.
    """

    action_count: int
    """Indexes run from 0 to one less than this."""
    longest_game: int
    """No game of listed moves has more moves than this."""
    features: Mapping[str, slice] = field(converter=spans)
    """Where each named part lies in the array. It is passed as each part's length."""

    _encode_move: Callable[[M, V], int | None]
    _decode_move: Callable[[int, V], M | None]
    _encode_view: Callable[[V], Iterable[float]]
    _view_as_list: Callable[[V], list[float]] | None = None

    size: int = field(init=False)
    """The length of the array."""

    @size.default
    def _total_length(self) -> int:
        return sum(span.stop - span.start for span in self.features.values())

    @staticmethod
    def from_moves(
        moves: Iterable[M],
        *,
        features: Mapping[str, int],
        encode_view: Callable[[V], Iterable[float]],
        longest_game: int,
    ) -> "Encoder[M, V]":
        """An encoder in which a move's index is its place in `moves`, whatever the view."""
        by_index = tuple(dict.fromkeys(moves))
        by_move = {move: index for index, move in enumerate(by_index)}
        return Encoder(
            action_count=len(by_index),
            longest_game=longest_game,
            features=features,
            encode_move=lambda move, view: by_move.get(move),
            decode_move=lambda index, view: by_index[index],
            encode_view=encode_view,
        )

    def __repr__(self) -> str:
        return f"<Encoder: {self.action_count} actions, {self.size} numbers>"

    def encode_move(self, move: M, view: V) -> int:
        """The index of a move that `legal_moves(view)` lists. No two of those share one."""
        index = self._encode_move(move, view)
        if index is None:
            shown = describe(move if isinstance(move, int) else str(move))
            raise SetupError(f"{shown} has no index: only moves that legal_moves lists have one.")
        return index

    def decode_move(self, index: SupportsIndex, view: V) -> M:
        """The move, legal or not, that `index` stands for. Raises IllegalMove if there is none."""
        number = as_int(index)
        if number is None or not 0 <= number < self.action_count:
            given = describe(index if number is None else number)
            raise refuse("no_such_action", last=self.action_count - 1, given=given)
        move = self._decode_move(number, view)
        if move is None:
            raise refuse("action_unavailable", action=number)
        return move

    def encode_view(self, view: V) -> "array[float]":
        """`size` 32-bit floats, each from -1 to 1. `numpy.asarray` wraps them without a copy."""
        numbers = array("f", self._encode_view(view))
        if len(numbers) != self.size:
            raise SetupError(
                f"The view gave {len(numbers)} numbers, and the features add up to {self.size}."
            )
        return numbers

    def _as_list(self, view: V) -> list[float]:
        return self._view_as_list(view) if self._view_as_list else self.encode_view(view).tolist()

    def _by_index(self, moves: Sequence[M], view: V) -> dict[int, M]:
        """Listed moves by their indexes."""
        found: Any = dict(zip(map(self._encode_move, moves, repeat(view)), moves))  # noqa: B905
        if None in found:
            self.encode_move(found[None], view)
        return found  # type: ignore[no-any-return]


def with_moves(encoder: Encoder[M, V], moves: Sequence[M]) -> Encoder[M, V]:
    """`encoder`, with an index after its own for each of `moves`."""
    first, kinds = encoder.action_count, tuple({type(move) for move in moves})
    indexes = {move: index for index, move in enumerate(moves, first)}

    def encode(move: M, view: V) -> int | None:
        return indexes.get(move) if isinstance(move, kinds) else encoder._encode_move(move, view)

    def decode(index: int, view: V) -> M | None:
        return moves[index - first] if index >= first else encoder._decode_move(index, view)

    return evolve(
        encoder,
        action_count=first + len(moves),
        features={name: span.stop - span.start for name, span in encoder.features.items()},
        encode_move=encode,
        decode_move=decode,
    )


def check_fits(view: Any, first: Any) -> None:
    """Refuse a view that is not of the same game, `players` and `rules` as `first`."""
    if type(view) is not type(first):
        raise SetupError(f"Expected a view of {first.game.name}, not {describe(view)}.")
    if view.players != first.players:
        raise SetupError(
            f"This encoder is for {counted(first.players, 'player')}, not {view.players}."
        )
    if view.rules is not first.rules and view.rules != first.rules:
        raise SetupError("This encoder is for other rules than the view's.")


def seats_from(seat: int | None, players: int) -> tuple[int, ...]:
    """Every seat, the viewer's first, so that one policy can play them all."""
    return (*range(seat or 0, players), *range(seat or 0))
