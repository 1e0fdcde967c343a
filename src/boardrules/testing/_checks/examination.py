"""The slow checks of one state or one move.

What they try is seeded by the state, so a record that ends there fails again in the same way.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import Any

from boardrules.core.binding import unmarked
from boardrules.core.encoding import Encoder
from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.testing._checks import rules as rule
from boardrules.testing._checks import values as value
from boardrules.testing._checks.secrecy import Watcher
from boardrules.testing._examples import Maker, leaves
from boardrules.testing._faults import Broken, expect, who
from boardrules.testing._making.candidates import (
    Catalogue,
    Play,
    by_kind,
    encoder_of,
    made_up_moves,
    out_of_turn_plays,
)

_SEATS_WATCHED = 4
_LISTED_PER_KIND = 60
_ROUNDS_OF_MADE_UP_MOVES = 3
_REFUSALS_COMPARED = 24
_FREE_MOVES_TRIED = 3
_OTHER_SEEDS = (1, 2, 3)


class Examiner:
    """For the game that begins at `start`. `rules` is `None` if they are unknown."""

    def __init__(self, game: AnyGame, start: Any, rules: Any) -> None:
        self._game, self._start, self._rules = game, start, rules

    def encoder_at(self, state: Any) -> Encoder[Any, Any] | None:
        """The encoder for the table as it is now, since a newcomer may have joined it."""
        return encoder_of(self._game, self._players(state), self._rules)

    @cached_property
    def _catalogue(self) -> Catalogue:
        return Catalogue(self.encoder_at(self._start), self._game.observe(self._start, 0))

    def start(self, state: Any) -> None:
        game, rng = self._game, self._rng(state)
        with value.untouched(state), suppress(SetupError):
            first, again, *others = (
                unmarked(game.new_game(self._players(state), seed=seed, rules=self._rules))
                for seed in (0, 0, *_OTHER_SEEDS)
            )
            expect(first == again, "purity", "The same seed gave two different first states.")
            for watcher in self._watchers(state, rng):
                watcher.check_resample_varies([first, *others])

    def state(self, state: Any) -> None:
        game, rng = self._game, self._rng(state)
        with value.untouched(state):
            rule.check_invariants(game, state)
            rule.check_turn(game, state, self._players(state))
            rule.check_score(game, state, self._players(state))
            watchers = self._watchers(state, rng)
            views = [self._view(state, watcher.seat) for watcher in watchers]
            twins = {watcher.seat: watcher.twin_of(state) for watcher in watchers}
            movers = [seat for seat in game.to_move(state) if seat in twins]
            for seat in movers[:1]:
                self._moves(state, twins[seat], seat, rng)
            for seat, move in out_of_turn_plays(game, state, rng):
                if rule.try_unlisted(game, state, move, seat) is None:
                    self._free_move(state, move, seat)
            value.check_json(game, "state", state)
            view = rng.choice(views)
            with value.untouched(view):
                str(view)
                value.check_json(game, "view", view)

    def move(self, before: Any, play: Play) -> None:
        game, (seat, move), rng = self._game, play, self._rng(before)
        with value.untouched(before):
            after, events = rule.play_listed(game, before, move, seat)
            repeats = game.step(before, move, seat) == (after, events)
            expect(repeats, "purity", f'"{move}" has two different results in one state.')
            value.check_text(game, move)
            value.check_json(game, "move", value.copy_of(move))
            rule.check_outcome_shown(game, after, events)
            watchers = self._watchers(before, rng, seat, *game.to_move(after)[:1])
            for watcher in watchers:
                watcher.check_move(before, play)
            seen = [event.seen_by(watcher.seat) for event in events for watcher in watchers]
            for event in dict.fromkeys(filter(None, [*events, *seen])):
                str(event)
                value.check_json(game, "event", value.copy_of(event))

    def _players(self, state: Any) -> int:
        return len(self._game.score(state))

    def _rng(self, state: Any) -> Random:
        return Random(ascii(self._game.observe(state, 0)))

    def _watchers(self, state: Any, rng: Random, *first: int) -> list[Watcher]:
        """A spectator and a few seats, beginning with those closest to the action."""
        waiting, table = self._game.to_move(state), range(self._players(state))
        anyone = rng.sample(table, min(len(table), _SEATS_WATCHED))
        nearest = [*first, *rng.sample(waiting, min(len(waiting), 1)), *anyone]
        seats = sorted([seat for seat in dict.fromkeys(nearest) if seat in table][:_SEATS_WATCHED])
        return [Watcher(self._game, seat, seats, rng) for seat in (*seats, None)]

    def _view(self, state: Any, seat: int | None) -> Any:
        game = self._game
        view = game.observe(state, seat)
        is_own = type(view) is game.view_type and view.seat == seat
        expect(is_own, "value", f"observe did not give {who(seat)} a view with its own `seat`.")
        repeats = game.observe(state, seat) == view
        expect(repeats, "purity", f"The view of {who(seat)} differs when asked for twice.")
        rule.check_view_agrees(game, state, view)
        return view

    def _moves(self, state: Any, twin: Any, seat: int, rng: Random) -> None:
        game = self._game
        listed, view = game.legal_moves(state, seat), game.observe(state, seat)
        rule.check_listed(game, state, seat, listed)
        for kind in by_kind(listed):
            for move in rng.sample(kind, min(len(kind), _LISTED_PER_KIND)):
                rule.play_listed(game, state, move, seat)
                value.check_text(game, move)
        unlisted = self._unlisted(listed, rng)
        refusals = {move: rule.try_unlisted(game, state, move, seat) for move in unlisted}
        for move in unlisted[:_REFUSALS_COMPARED]:
            _compare_refusals(refusals[move], game.why_illegal(twin, move, seat), move)
        for move in [move for move in unlisted if refusals[move] is None][:_FREE_MOVES_TRIED]:
            self._free_move(state, move, seat)
        if encoder := self.encoder_at(state):
            value.check_numbers(encoder, view)
            value.check_indexes(encoder, view, listed)

    def _free_move(self, state: Any, move: Any, seat: int) -> None:
        after = self._game.apply(state, move, seat)
        try:
            rule.check_invariants(self._game, after)
            value.check_text(self._game, move)
            value.check_json(self._game, "state", after)
        except Broken as broken:
            raise Broken(broken.check, f"If seat {seat} plays {move!r}: {broken}") from None

    def _unlisted(self, listed: Sequence[Any], rng: Random) -> list[Any]:
        maker = Maker(rng, [*leaves(tuple(listed))])
        moves = [*self._catalogue.nearest(listed, rng)]
        for _ in range(_ROUNDS_OF_MADE_UP_MOVES):
            moves += made_up_moves(self._game, listed, maker, rng)
        known = set(listed)
        unlisted = [move for move in dict.fromkeys(moves) if move not in known]
        rng.shuffle(unlisted)
        return unlisted


def _compare_refusals(real: Any, in_twin: Any, move: Any) -> None:
    one, other = (each and (str(each), each.code, each.params) for each in (real, in_twin))
    if one != other:
        problem = f"The answer to {move!r} depends on what its seat cannot see: {one} or {other}."
        raise Broken("refusal_leak", problem)
