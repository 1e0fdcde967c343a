"""Follows one game move by move, with the quick checks at each and the slow ones when asked."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import Any, Final, TypeAlias

from boardrules.core.encoding import Encoder
from boardrules.core.errors import IllegalMove, SetupError
from boardrules.core.game import AnyGame
from boardrules.core.phrases import locales
from boardrules.core.record import seats_for
from . import _checks as checks
from ._checks import GLOBAL_GENERATOR, Watcher
from ._examples import (
    Catalogue,
    Play,
    by_kind,
    encoder_of,
    listed_for,
    made_up_moves,
    may_be_unlisted,
    out_of_turn_plays,
)
from ._faults import Broken, expect, who

Situation: TypeAlias = tuple[object, ...] | None
"""What a move was and led to, roughly. The slow checks go to situations not met before."""

LONGEST_ROUND: Final = 20_000
LONGEST_GAME: Final = 1_000_000

_SEATS_WATCHED = 4
_LISTED_PER_KIND = 60
_ROUNDS_OF_MADE_UP_MOVES = 3
_REFUSALS_COMPARED = 24
_FREE_MOVES_TRIED = 3
_OTHER_SEEDS = (1, 2, 3)


class _Examiner:
    """The slow checks of a state or a move. `rules` is `None` if they are unknown.

    What they try is seeded by the state, so a record that ends there fails again in the same way.
    """

    def __init__(self, game: AnyGame, start: object, rules: object) -> None:
        self._game, self._start, self._rules = game, start, rules
        self.refusals = Counter[str]()

    def encoder_at(self, state: object) -> Encoder[object, object] | None:
        """The encoder for the table as it is now, since a newcomer may have joined it."""
        return encoder_of(self._game, self._players(state), self._rules)

    @cached_property
    def _catalogue(self) -> Catalogue:
        return Catalogue(self.encoder_at(self._start), self._game.observe(self._start, 0))

    def start(self, state: object) -> None:
        game, rng = self._game, self._rng(state)
        with checks.untouched(state), suppress(SetupError):
            first, again, *others = (
                game.new_game(self._players(state), seed=seed, rules=self._rules)
                for seed in (0, 0, *_OTHER_SEEDS)
            )
            expect(first == again, "purity", "The same seed gave two different first states.")
            for watcher in self._watchers(state, rng):
                watcher.check_resample_varies([first, *others])

    def state(self, state: object) -> None:
        game, rng = self._game, self._rng(state)
        with checks.untouched(state):
            checks.check_invariants(game, state)
            checks.check_turn(game, state, self._players(state))
            checks.check_score(game, state, self._players(state))
            watchers = self._watchers(state, rng)
            views = [self._view(state, watcher.seat) for watcher in watchers]
            twins = {watcher.seat: watcher.twin_of(state) for watcher in watchers}
            movers = [seat for seat in game.to_move(state) if seat in twins]
            for seat in movers[:1]:
                self._moves(state, twins[seat], seat, rng)
            self._out_of_turn(state, rng)
            checks.check_json(game, "state", state)
            view = rng.choice(views)
            with checks.untouched(view):
                str(view)
                checks.check_json(game, "view", view)

    def move(self, before: object, play: Play) -> None:
        game, (seat, move), rng = self._game, play, self._rng(before)
        with checks.untouched(before):
            after, events = checks.play_listed(game, before, move, seat)
            repeats = game.step(before, move, seat) == (after, events)
            expect(repeats, "purity", f'"{move}" has two different results in one state.')
            checks.check_text(game, move)
            checks.check_json(game, "move", checks.copy_of(move))
            checks.check_outcome_shown(game, after, events)
            watchers = self._watchers(before, rng, seat, *game.to_move(after)[:1])
            for watcher in watchers:
                watcher.check_move(before, play)
            seen = [event.seen_by(watcher.seat) for event in events for watcher in watchers]
            for event in dict.fromkeys(filter(None, [*events, *seen])):
                str(event)
                checks.check_json(game, "event", checks.copy_of(event))

    def _players(self, state: object) -> int:
        return len(self._game.score(state))

    def _rng(self, state: object) -> Random:
        return Random(ascii(self._game.observe(state, 0)))

    def _watchers(self, state: object, rng: Random, *first: int) -> list[Watcher]:
        """A spectator and a few seats, beginning with those closest to the action."""
        waiting, table = self._game.to_move(state), range(self._players(state))
        anyone = rng.sample(table, min(len(table), _SEATS_WATCHED))
        nearest = [*first, *rng.sample(waiting, min(len(waiting), 1)), *anyone]
        seats = sorted([seat for seat in dict.fromkeys(nearest) if seat in table][:_SEATS_WATCHED])
        return [Watcher(self._game, seat, seats, rng) for seat in (*seats, None)]

    def _view(self, state: object, seat: int | None) -> object:
        game = self._game
        view = game.observe(state, seat)
        is_own = type(view) is game.view_type and view.seat == seat
        expect(is_own, "value", f"observe did not give {who(seat)} a view with its own `seat`.")
        repeats = game.observe(state, seat) == view
        expect(repeats, "purity", f"The view of {who(seat)} differs when asked for twice.")
        checks.check_view_agrees(game, state, view)
        return view

    def _moves(self, state: object, twin: object, seat: int, rng: Random) -> None:
        game = self._game
        listed, view = listed_for(game, state, seat), game.observe(state, seat)
        checks.check_listed(game, state, seat, listed)
        for kind in by_kind(listed):
            for move in rng.sample(kind, min(len(kind), _LISTED_PER_KIND)):
                checks.play_listed(game, state, move, seat)
                checks.check_text(game, move)
            checks.check_label(game, view, rng.choice(kind), rng.choice(locales()))
        unlisted = self._unlisted(listed, rng)
        refusals = {move: self._refusal(state, move, seat) for move in unlisted}
        for move in unlisted[:_REFUSALS_COMPARED]:
            _compare_refusals(refusals[move], game.why_illegal(twin, move, seat), move)
        for move in [move for move in unlisted if refusals[move] is None][:_FREE_MOVES_TRIED]:
            self._free_move(state, move, seat)
        if encoder := self.encoder_at(state):
            checks.check_numbers(encoder, view)
            checks.check_indexes(encoder, view, listed)

    def _out_of_turn(self, state: object, rng: Random) -> None:
        """Try the moves that are open at any time, and what no game may accept."""
        game = self._game
        plays = out_of_turn_plays(game, state, rng)
        accepted = {move: seat for seat, move in plays if not self._refusal(state, move, seat)}
        for move, seat in accepted.items():
            self._free_move(state, move, seat)
            self._count(game.why_illegal(state, move))  # as an app that forgets the seat
        waiting = game.to_move(state)
        idle = [seat for seat in range(self._players(state)) if seat not in waiting]
        for move in game.legal_moves(state)[:1] or made_up_moves(game, (), rng):
            self._count(game.why_illegal(state, move, rng.choice(idle) if idle else None))
        self._count(game.why_illegal(state, "no move"))

    def _refusal(self, state: object, move: object, seat: int) -> IllegalMove | None:
        return self._count(checks.try_unlisted(self._game, state, move, seat))

    def _count(self, refusal: IllegalMove | None) -> IllegalMove | None:
        if refusal:
            self.refusals[refusal.code] += 1
        return refusal

    def _free_move(self, state: object, move: object, seat: int) -> None:
        after = self._game.apply(state, move, seat)
        try:
            checks.check_invariants(self._game, after)
            checks.check_turn(self._game, after, self._players(after))
            checks.check_text(self._game, move)
            checks.check_json(self._game, "state", after)
        except Broken as broken:
            raise Broken(broken.check, f"If seat {seat} plays {move!r}: {broken}") from None

    def _unlisted(self, listed: Sequence[object], rng: Random) -> list[object]:
        nearest = [*self._catalogue.nearest(listed, rng)]
        made_up = made_up_moves(self._game, listed, rng, _ROUNDS_OF_MADE_UP_MOVES)
        moves = [*nearest, *made_up, *made_up_moves(self._game, nearest, rng)]
        known = set(listed)
        unlisted = [move for move in dict.fromkeys(moves) if move not in known]
        rng.shuffle(unlisted)
        return unlisted


def _compare_refusals(real: IllegalMove | None, in_twin: IllegalMove | None, move: object) -> None:
    one, other = (each and (str(each), each.code, each.params) for each in (real, in_twin))
    if one != other:
        problem = f"The answer to {move!r} depends on what its seat cannot see: {one} or {other}."
        raise Broken("refusal_leak", problem)


class Referee:
    """Holds the game that begins at `start`. Its views name the `rules` if the caller does not."""

    def __init__(self, game: AnyGame, start: Any, rules: object = None) -> None:
        self.game, self.start, self.state = game, start, start
        self.moves: list[Play] = []
        self.events: tuple[object, ...] = ()
        self.situation: Situation = None
        self._players = len(game.score(start))
        self._rules = getattr(game.observe(start, None), "rules", None) if rules is None else rules
        self._examiner = _Examiner(game, start, self._rules)
        self.refusals = self._examiner.refusals
        """How often the slow checks have met each code."""
        self._before = start
        self._round_began = 0
        self._all_listed = True
        self._visited: set[object] = set()

    def examine(self) -> None:
        """The slow checks of the latest move and state."""
        if self.moves:
            self._examiner.move(self._before, self.moves[-1])
        self._examiner.state(self.state)
        if not self.moves:
            self._examiner.start(self.state)

    def play(self, play: Play, is_wanted: Callable[[Situation], bool] | None = None) -> None:
        """Make a move that should be legal, and examine it if its situation `is_wanted`."""
        game, before, (seat, move) = self.game, self.state, play
        listed = game.legal_moves(before, seat) if seat < self._players else ()
        is_listed = move in listed
        fingerprint, generator = checks.hash_of(before), random.getstate()
        after, self.events = checks.play_listed(game, before, move, seat)
        self.moves.append(play)
        self._before, self.state = before, after
        expect(
            checks.hash_of(before) == fingerprint,
            "purity",
            "The last move changed its input state.",
        )
        expect(random.getstate() == generator, "purity", GLOBAL_GENERATOR)
        if not is_listed and not may_be_unlisted(game, move):
            raise checks.not_listed(move, seat)
        if listed and (encoder := self._examiner.encoder_at(before)):
            checks.check_indexes(encoder, game.observe(before, seat), listed)
        self._players = seats_for(game, self._players, seat, move)
        checks.check_invariants(game, after)
        checks.check_turn(game, after, self._players)
        self._check_progress(is_listed)
        self.situation = self._situation(move, is_listed)
        if is_wanted and is_wanted(self.situation):
            self.examine()

    def _situation(self, move: object, is_listed: bool) -> Situation:
        outcome = self.game.outcome(self.state)
        return (
            min(self._players, 3),
            type(move),
            is_listed,
            frozenset(map(type, self.events)),
            frozenset(map(type, self.game.legal_moves(self.state)[:1])),
            outcome and (outcome.reason, min(len(outcome.winners), 2)),
        )

    def _check_progress(self, is_listed: bool) -> None:
        game, count = self.game, len(self.moves)
        was, now = game.scoresheet(self._before), game.scoresheet(self.state)
        if now is not was and now != was:
            expect(now[: len(was)] == was, "score", "The last move rewrote a finished round.")
            checks.check_score(game, self.state, self._players)
            self._round_began = count
            self._visited.clear()
        goes_on = count - self._round_began >= LONGEST_ROUND or count >= LONGEST_GAME
        expect(not goes_on, "endless", "Play goes on and on, and the game does not end.")
        self._all_listed &= is_listed
        # Only a game with an encoder promises a bound. Others may loop, if play gets out in time.
        if self._all_listed and (encoder := self._examiner.encoder_at(self.start)):
            self._visited.add(self._before)
            is_new = self.state not in self._visited
            expect(is_new, "endless", "The game is back in an earlier state, so it need never end.")
            is_in_time = count <= encoder.longest_game
            expect(is_in_time, "endless", "The game has run past its encoder's longest_game.")
