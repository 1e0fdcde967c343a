"""Plays one checked game, and shrinks one that failed."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, TypeAlias

from attrs import evolve, frozen

from boardrules.core.game import AnyGame
from boardrules.testing._checks.values import GLOBAL_GENERATOR
from boardrules.testing._faults import Broken, as_broken, expect
from boardrules.testing._making.candidates import Play, has_seat
from boardrules.testing._making.setups import Setup
from boardrules.testing._making.steering import SKILLS, Driver
from boardrules.testing._referee import Referee, Situation

Script: TypeAlias = Callable[[Referee], Iterable[Play]]

_SHRINKING_EFFORT = 16_000
"""In moves. It is a count and not a time, so that a seed always gives the same report."""
_EFFORT_OF_EXAMINING = 50
_FRESH_GAMES = 12
_EXAMINED_WHILE_SHRINKING = 3


@frozen
class Trial:
    """A game as far as it went. `referee` is `None` if it could not start."""

    setup: Setup
    referee: Referee | None
    broken: Broken | None

    @property
    def moves(self) -> Sequence[Play]:
        return self.referee.moves if self.referee else ()


def run_trial(
    game: AnyGame, setup: Setup, script: Script, is_wanted: Callable[[Situation], bool]
) -> Trial:
    referee, outside = None, random.getstate()
    # A known state of the global generator, so that a game which uses it fails the same way again.
    random.seed("boardrules.testing")
    try:
        generator = random.getstate()
        referee = Referee(game, setup.start(game), setup.rules)
        expect(random.getstate() == generator, "purity", GLOBAL_GENERATOR)
        if is_wanted(("start", setup.players)):
            referee.examine()
        for play in script(referee):
            referee.play(play, is_wanted)
        expect(random.getstate() == generator, "purity", GLOBAL_GENERATOR)
    except Exception as error:
        return Trial(setup, referee, as_broken(error))
    finally:
        random.setstate(outside)
    return Trial(setup, referee, None)


def steered(skill: float, rng: Random, most_moves: int | None) -> Script:
    def plays(referee: Referee) -> Iterator[Play]:
        driver = Driver(referee.game, skill, rng)
        while not referee.game.is_over(referee.state):
            yield driver.choose(referee.state)

    return lambda referee: islice(plays(referee), most_moves)


def _following(moves: Sequence[Play]) -> Script:
    """Those of `moves` that are still legal, by whoever is now to move."""

    def plays(referee: Referee) -> Iterator[Play]:
        game = referee.game
        for recorded, move in moves:
            if waiting := game.to_move(referee.state):
                is_any_time = game.is_out_of_turn(move)
                seat = recorded if is_any_time or recorded in waiting else waiting[0]
                if not has_seat(game, referee.state, seat, move):
                    continue
                if game.why_illegal(referee.state, move, seat) is None:
                    yield seat, move
        referee.examine()

    return plays


class Shrinker:
    """Looks for a shorter game, with a simpler setup, that fails the same check."""

    def __init__(self, game: AnyGame, failed: Trial) -> None:
        self._game, self._best = game, failed
        self._effort_left = _SHRINKING_EFFORT

    def shrink(self, simpler: Sequence[Setup]) -> Trial:
        for setup in simpler:
            self._try(setup, _following(self._best.moves))
        # Dropping a move from a card game spoils most later ones, so fresh games often do better.
        for seed in range(_FRESH_GAMES):
            if self._best.moves and self._effort_left > _SHRINKING_EFFORT // 2:
                setups = [*simpler, self._best.setup]
                setup = evolve(setups[seed % len(setups)], seed=seed)
                skill = SKILLS[seed // len(setups) % len(SKILLS)]
                self._try(setup, steered(skill, Random(seed), len(self._best.moves) - 1))
        size = len(self._best.moves)
        while size and self._effort_left > 0:
            if not self._drop_runs(size):
                size = size // 2 if size > 4 else size - 1
        return self._best

    def _drop_runs(self, size: int) -> bool:
        before, place = self._best, 0
        while place + size <= len(moves := self._best.moves) and self._effort_left > 0:
            if not self._try(
                self._best.setup, _following([*moves[:place], *moves[place + size :]])
            ):
                place += size if size > 4 else 1
        return self._best is not before

    def _try(self, setup: Setup, script: Script) -> bool:
        best, examined = self._best, Counter[bool]()
        assert best.broken
        target = _kind(best.referee.situation if best.referee else None)

        def is_wanted(situation: Any) -> bool:
            is_alike = _kind(situation) == target
            examined[is_alike] += 1
            return is_alike and examined[True] <= _EXAMINED_WHILE_SHRINKING

        trial = run_trial(self._game, setup, script, is_wanted)
        slow = 1 + min(examined[True], _EXAMINED_WHILE_SHRINKING)
        self._effort_left -= 1 + len(trial.moves) + slow * _EFFORT_OF_EXAMINING
        is_same = trial.broken and trial.broken.check == best.broken.check
        is_simpler = len(trial.moves) < len(best.moves) + (setup != best.setup)
        if is_same and is_simpler:
            self._best = trial
        return self._best is trial


def _kind(situation: Any) -> Any:
    """A situation whatever the number of players; `None` for the start."""
    return situation[1:] if situation and situation[0] != "start" else None
