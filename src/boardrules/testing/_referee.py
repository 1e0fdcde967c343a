"""Follows one game move by move, with the quick checks at each and the slow ones when asked."""

import random
from collections.abc import Callable
from typing import Any, Final, TypeAlias

from boardrules.core.binding import unmarked
from boardrules.core.game import AnyGame
from boardrules.core.record import seats_for
from boardrules.testing._checks import rules as rule
from boardrules.testing._checks.examination import Examiner
from boardrules.testing._checks.values import GLOBAL_GENERATOR, check_indexes, hash_of
from boardrules.testing._faults import expect
from boardrules.testing._making.candidates import Play, may_be_unlisted

Situation: TypeAlias = tuple[Any, ...] | None
"""What a move was and led to, roughly. The slow checks go to situations not met before."""

LONGEST_ROUND: Final = 20_000
LONGEST_GAME: Final = 1_000_000


class Referee:
    """Holds the game that begins at `start`. Its views name the `rules` if the caller does not."""

    def __init__(self, game: AnyGame, start: Any, rules: Any = None) -> None:
        # A copy made with `attrs.evolve` would hand its functions a copy of each of its own states,
        # which would hide one that changes its input. It plays the original's states just as well.
        start = unmarked(start)
        self.game, self.start, self.state = game, start, start
        self.moves: list[Play] = []
        self.events: tuple[Any, ...] = ()
        self.situation: Situation = None
        self._players = len(game.score(start))
        self._rules = getattr(game.observe(start, None), "rules", None) if rules is None else rules
        self._examiner = Examiner(game, start, self._rules)
        self._before = start
        self._round_began = 0
        self._all_listed = True
        self._visited: set[Any] = set()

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
        fingerprint, generator = hash_of(before), random.getstate()
        after, self.events = rule.play_listed(game, before, move, seat)
        self.moves.append(play)
        self._before, self.state = before, after
        expect(hash_of(before) == fingerprint, "purity", "The last move changed its input state.")
        expect(random.getstate() == generator, "purity", GLOBAL_GENERATOR)
        if not is_listed and not may_be_unlisted(game, move):
            raise rule.not_listed(move, seat)
        if listed and (encoder := self._examiner.encoder_at(before)):
            check_indexes(encoder, game.observe(before, seat), listed)
        self._players = seats_for(game, self._players, seat, move)
        rule.check_invariants(game, after)
        rule.check_turn(game, after, self._players)
        self._check_progress(is_listed)
        self.situation = self._situation(move, is_listed)
        if is_wanted and is_wanted(self.situation):
            self.examine()

    def _situation(self, move: Any, is_listed: bool) -> Situation:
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
            rule.check_score(game, self.state, self._players)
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
