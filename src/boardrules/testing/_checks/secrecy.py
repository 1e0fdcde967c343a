"""Finds leaks, and resamplers that cheat, with no knowledge of what a game's secrets are.

Two states that give a seat the same view are twins: whatever differs between them is secret from
that seat. After a move in both, the seat's views and events must agree on whether they still are.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from random import Random
from typing import Any

from attrs import frozen

from boardrules.core.game import AnyGame
from boardrules.testing._checks.rules import check_invariants, play_listed
from boardrules.testing._checks.values import copy_of
from boardrules.testing._faults import Broken, difference, expect, who
from boardrules.testing._making.candidates import Play

_TRIES_FOR_A_TWIN = 6
_TWINS_TO_CONFIRM = 32
_FEWEST_TO_CONFIRM = 8
_SEEDS_TO_VARY = 256
_OTHER_MOVES = 2


@frozen
class _Branch:
    """One way that a move may have gone, for all that the watching seat knew."""

    state: Any
    events: tuple[Any, ...]
    view: Any
    seen: tuple[Any, ...]


@frozen
class Watcher:
    """The checks from one `seat`'s side. `others` are the seats whose secrets are looked at."""

    game: AnyGame
    seat: int | None
    others: Sequence[int]
    rng: Random

    def twin_of(self, state: Any) -> Any:
        """A resampled state, checked against the view that it came from."""
        game, seat, seed = self.game, self.seat, self.rng.getrandbits(64)
        view = game.observe(state, seat)
        twin = game.resample(view, seed=seed)
        how = f"Resampled from the view of {who(seat)} with seed {seed}"
        check_invariants(game, twin, "resample", f"{how}. ")
        if (again := game.observe(twin, seat)) != view:
            raise Broken("resample", f"{how}, that view changes: {difference(again, view)}.")
        same_moves = game.legal_moves(twin, seat) == game.legal_moves(state, seat)
        expect(same_moves, "resample", f"{how}, that seat has other legal moves.")
        is_pure = game.resample(copy_of(view), seed=seed) == twin
        expect(is_pure, "resample", f"{how}, an equal view gives another state.")
        return twin

    def check_move(self, before: Any, play: Play) -> None:
        real = self._branch(before, play)
        twins = list(islice(self._twin_branches(before, play, 2), 2))
        for twin in twins:
            self._check_view(
                real, twin, "in a state that differs only in what that seat cannot see"
            )
            if twin.view == real.view and twin.seen != real.seen:
                self._confirm_event_leak(before, play, real, twin)
        self.check_resample_varies([twin.state for twin in twins])
        if play[0] != self.seat and play[0] in self.game.to_move(before):
            self._check_secret_moves(before, play)

    def check_resample_varies(self, states: Sequence[Any]) -> None:
        """Where two of `states` prove that a view hides something, seeds must vary it."""
        game = self.game
        for one, other in combinations(states, 2):
            view = game.observe(one, self.seat)
            if one == other or game.observe(other, self.seat) != view:
                continue
            for seat in self.others:
                if game.observe(one, seat) != game.observe(other, seat):
                    views = (game.observe(twin, seat) for twin in self._resamples(view))
                    self._expect_variety(views, f"what seat {seat} sees")
            if self._next_view(one) != self._next_view(other):
                self._expect_variety(self._resamples(view), "what comes next")

    def _branch(self, state: Any, play: Play) -> _Branch:
        after, events = play_listed(self.game, state, play[1], play[0])
        seen = tuple(filter(None, (event.seen_by(self.seat) for event in events)))
        return _Branch(after, events, self.game.observe(after, self.seat), seen)

    def _twin_branches(self, before: Any, play: Play, wanted: int) -> Iterator[_Branch]:
        game, (mover, move) = self.game, play
        for twin in islice(
            self._resamples(game.observe(before, self.seat)), wanted * _TRIES_FOR_A_TWIN
        ):
            if game.why_illegal(twin, move, mover) is None:
                yield self._branch(twin, play)

    def _resamples(self, view: Any) -> Iterator[Any]:
        for _ in range(_SEEDS_TO_VARY):
            yield self.game.resample(view, seed=self.rng.getrandbits(64))

    def _check_view(self, one: _Branch, other: _Branch, how: str) -> None:
        """A view may gain only what events tell its seat, until the end shows all."""
        is_told = self.game.event_type is not None and not self.game.is_over(one.state)
        if is_told and one.seen == other.seen and one.view != other.view:
            raise Broken(
                "view_leak",
                f"The view of {who(self.seat)} shows a secret. The last move {how} gives that seat "
                f"the same events and another view: {difference(one.view, other.view)}.",
            )

    def _confirm_event_leak(self, before: Any, play: Play, real: _Branch, twin: _Branch) -> None:
        # Views can agree by chance, as after dice of 2 + 5 and 3 + 4. With a leak they always do.
        more = list(islice(self._twin_branches(before, play, _TWINS_TO_CONFIRM), _TWINS_TO_CONFIRM))
        if len(more) >= _FEWEST_TO_CONFIRM and all(each.view == real.view for each in more):
            raise self._event_leak(real, twin)

    def _event_leak(self, one: _Branch, other: _Branch) -> Broken:
        return Broken(
            "event_leak",
            f"The events for {who(self.seat)} show what its view does not: in two games that look "
            f"the same to it, events{difference(one.seen, other.seen).removeprefix('it')}.",
        )

    def _check_secret_moves(self, before: Any, play: Play) -> None:
        """Moves that a seat's view cannot tell apart must not be told apart by its events."""
        mover, move = play
        alike = [each for each in self.game.legal_moves(before, mover) if type(each) is type(move)]
        moves = self.rng.sample(alike, min(len(alike), _OTHER_MOVES))
        branches = [self._branch(before, (mover, each)) for each in moves]
        for one, other in combinations(branches, 2):
            if one.events != other.events:
                self._check_view(one, other, f'as "{moves[0]}" or as "{moves[1]}"')
            is_secret = one.view == other.view and one.seen != other.seen
            if is_secret and self._differ_for(mover, one.state, other.state):
                raise self._event_leak(one, other)
        self.check_resample_varies([branch.state for branch in branches])

    def _differ_for(self, seat: int, one: Any, other: Any) -> bool:
        return bool(self.game.observe(one, seat) != self.game.observe(other, seat))

    def _next_view(self, state: Any) -> Any:
        """What the seat sees after its own first legal move, if it has one."""
        moves = self.game.legal_moves(state, self.seat)
        return self.seat is not None and moves and self._branch(state, (self.seat, moves[0])).view

    def _expect_variety(self, values: Iterator[Any], what: str) -> None:
        first = next(values)
        expect(
            any(value != first for value in values),
            "resample",
            f"The view of {who(self.seat)} does not settle {what}, yet {_SEEDS_TO_VARY} seeds all "
            "resample it alike: resample ignores its seed, or returns the truth.",
        )
