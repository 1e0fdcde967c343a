"""`check_game`, the conformance suite, and `check_record`, which repeats a failure."""

import math
import random
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, count, islice, takewhile
from random import Random
from typing import Any, TypeAlias

from attrs import evolve, frozen

from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.phrases import counted, describe, listing, printable
from boardrules.core.play import game_of
from boardrules.core.record import Record
from boardrules.core.shuffle import check_seed
from boardrules.core.values import Between, FrozenMap
from ._checks import GLOBAL_GENERATOR
from ._examples import (
    SKILLS,
    Driver,
    Play,
    Setup,
    as_state_of,
    can_start,
    common_counts,
    has_seat,
    made_up_rules,
    player_counts,
    testable,
)
from ._faults import Broken, GameFault, Transcript, as_broken, expect
from ._referee import Referee, Situation

_Script: TypeAlias = Callable[[Referee], Iterable[Play]]

_SHRINKING_EFFORT = 16_000
"""In moves. It is a count and not a time, so that a seed always gives the same report."""
_EFFORT_OF_EXAMINING = 50
_FRESH_GAMES = 12
_EXAMINED_WHILE_SHRINKING = 3
_BATCH = 24
"""After this many games a run starts over: it plays whole games, and examines every situation."""
_SHORT_GAME = 400
"""The moves after which a game with no skill is left. Skilled play gets as far in fewer."""
_UNSKILLED_LAP = len(SKILLS) + SKILLS.index(0)
_EXAMINED_AT_RANDOM = 1 / 100
_RESIGNING_AGAIN = 1 / 50
_CROWD = 10
"""With more players than this every check is slower, and so fewer are made."""
_GAMES = Between(1, 10**9)


@frozen(kw_only=True)
class Coverage:
    """How often a run met each thing that the game has, with 0 for those that it never did."""

    moves: Mapping[str, int]
    """The moves played, by their `type` in JSON."""
    events: Mapping[str, int]
    """The events that they caused, likewise."""
    refusals: Mapping[str, int]
    """The moves tried and refused, by `IllegalMove.code`."""
    endings: Mapping[str, int]
    """The games that ended, by `Outcome.reason`."""


@frozen(kw_only=True)
class Report:
    """What a run of `check_game` covered without finding a fault."""

    games: int
    """How many games were played, some of them only in part."""
    moves: int
    """How many moves were played and checked."""
    endings: tuple[str, ...]
    """Each `Outcome.reason` that was reached."""
    unreached: tuple[str, ...]
    """The kinds of move and event that never came up, and so were not checked in play."""
    coverage: Coverage
    """How often each move, event, refusal and ending came up."""

    def __str__(self) -> str:
        return (
            f"No fault in {counted(self.games, 'game')} and {counted(self.moves, 'move')}. "
            f"Endings reached: {listing(self.endings or ['none'])}."
        ) + (f" Never came up: {listing(self.unreached)}." if self.unreached else "")


def check_game(
    game: AnyGame | str,
    players: int | None = None,
    rules: object = None,
    *,
    seed: int = 0,
    games: int = _BATCH,
    seconds: float | None = None,
) -> Report:
    """Play a game or variant, and check every promise that a `Game` makes.

    A fault raises `GameFault`, with the shortest game that could be found to show it.

    Args:
        game: A game or variant, by name or as its `Game`.
        players: How many begin each game. It varies unless given.
        rules: The `Rules` of each game. They vary over all the options unless given.
        seed: The same seed gives the same run.
        games: How many games to play.
        seconds: If given, play goes on for this long and `games` is ignored.

    >>> check_game("rakieta", players=2, games=2).endings
    ('last_round', 'resigned')
    """
    __tracebackhide__ = True  # pytest then shows the game's frames, and not ours
    run = _Run(testable(game), players, rules, check_seed(seed))
    if seconds is None:
        numbers: Iterator[int] = iter(range(_GAMES.check(games, "games")))
    else:
        run.deadline = time.monotonic() + _duration(seconds)
        numbers = takewhile(lambda number: not number or run.has_time(), count())
    for number in numbers:
        trial = run.play(number)
        if trial.broken:
            shrunk = _Shrinker(run.game, trial).shrink(run.simpler_setups())
            fault = _fault_of(run.game, shrunk)
            raise fault from fault.__cause__
    return run.report()


def check_record(
    record: Record[Any, Any], *, game: AnyGame | str | None = None, rules: object = None
) -> None:
    """Replay `record` with the quick checks at every move and all of them at its end.

    Given a `GameFault`'s record, it raises that fault again until the game is mended.

    Args:
        record: The game to check.
        game: Plays the record in place of its own: a mended variant, or the standard game.
        rules: The record's rules, for a game whose views have no `rules` field.

    >>> from boardrules import planetaire
    >>> check_record(Record(planetaire.new_game(2, seed=7), [(0, planetaire.Draw())]))
    """
    __tracebackhide__ = True
    if not isinstance(record, Record):
        raise SetupError(f"Expected a Record, not {describe(record)}.")
    tested = testable(game_of(record.start) if game is None else game)
    start = as_state_of(tested, record.start)
    if rules is not None:
        player_counts(tested, len(tested.score(start)), rules)
    referee = Referee(tested, start, rules)
    try:
        for play in record.moves:
            referee.play(play)
        referee.examine()
    except Exception as error:
        fault = _fault(tested, as_broken(error), "", start, referee.moves)
        raise fault from fault.__cause__


@frozen
class _Trial:
    """A game as far as it went. `referee` is `None` if it could not start."""

    setup: Setup
    referee: Referee | None
    broken: Broken | None

    @property
    def moves(self) -> Sequence[Play]:
        return self.referee.moves if self.referee else ()


def _run_trial(
    game: AnyGame, setup: Setup, script: _Script, is_wanted: Callable[[Situation], bool]
) -> _Trial:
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
        return _Trial(setup, referee, as_broken(error))
    finally:
        random.setstate(outside)
    return _Trial(setup, referee, None)


def _steered(skill: float, rng: Random, most_moves: int | None, resigning: float = 0) -> _Script:
    def plays(referee: Referee) -> Iterator[Play]:
        driver = Driver(referee.game, skill, rng)
        driver.resigning_share = resigning
        while not referee.game.is_over(referee.state):
            yield driver.choose(referee.state)

    return lambda referee: islice(plays(referee), most_moves)


def _following(moves: Sequence[Play]) -> _Script:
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


class _Shrinker:
    """Looks for a shorter game, with a simpler setup, that fails the same check."""

    def __init__(self, game: AnyGame, failed: _Trial) -> None:
        self._game, self._best = game, failed
        self._effort_left = _SHRINKING_EFFORT

    def shrink(self, simpler: Sequence[Setup]) -> _Trial:
        for setup in simpler:
            self._try(setup, _following(self._best.moves))
        # Dropping a move from a card game spoils most later ones, so fresh games often do better.
        for seed in range(_FRESH_GAMES):
            if self._best.moves and self._effort_left > _SHRINKING_EFFORT // 2:
                setups = [*simpler, self._best.setup]
                setup = evolve(setups[seed % len(setups)], seed=seed)
                skill = SKILLS[seed // len(setups) % len(SKILLS)]
                self._try(setup, _steered(skill, Random(seed), len(self._best.moves) - 1))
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

    def _try(self, setup: Setup, script: _Script) -> bool:
        best, examined = self._best, Counter[bool]()
        assert best.broken
        target = _kind(best.referee.situation if best.referee else None)

        def is_wanted(situation: Situation) -> bool:
            is_alike = _kind(situation) == target
            examined[is_alike] += 1
            return is_alike and examined[True] <= _EXAMINED_WHILE_SHRINKING

        trial = _run_trial(self._game, setup, script, is_wanted)
        slow = 1 + min(examined[True], _EXAMINED_WHILE_SHRINKING)
        self._effort_left -= 1 + len(trial.moves) + slow * _EFFORT_OF_EXAMINING
        is_same = trial.broken and trial.broken.check == best.broken.check
        is_simpler = len(trial.moves) < len(best.moves) + (setup != best.setup)
        if is_same and is_simpler:
            self._best = trial
        return self._best is trial


def _kind(situation: Situation) -> Situation:
    """A situation whatever the number of players; `None` for the start."""
    return situation[1:] if situation and situation[0] != "start" else None


class _Run:
    """Decides which games to play and which of their moves to examine."""

    def __init__(self, game: AnyGame, players: int | None, rules: object, seed: int) -> None:
        self.game, self.deadline = game, math.inf
        self._counts, self._rules = player_counts(game, players, rules), rules
        self._rng = Random(seed)
        self._met = Counter[Situation]()
        self._classes = Counter[type]()
        self._refusals = Counter(dict.fromkeys(game.refusals, 0))
        self._endings = Counter(dict.fromkeys(game.endings, 0))
        self._games = self._moves = 0

    def has_time(self) -> bool:
        return time.monotonic() < self.deadline

    def play(self, number: int) -> _Trial:
        place, common = number % _BATCH, common_counts(self._counts)
        lap = place // len(common)
        players = common[place % len(common)]
        if place >= _BATCH - 2:
            players = self._counts[-1] if place % 2 else self._rng.choice(self._counts)
        if not place:
            self._met.clear()
        # The first lap plays whole games by the usual rules. The rest try options, and stop early.
        rules = self._rules
        if rules is None:
            rules = self.game.rules_type()
            # Options can put an ending out of reach, so one lap goes without while any is unmet.
            is_usual = not lap or (lap == _UNSKILLED_LAP and not all(self._endings.values()))
            if not is_usual or not can_start(self.game, players, rules):
                rules = made_up_rules(self.game, players, self._rng, lowest=number)
        setup = Setup(players, self._rng.getrandbits(32), rules)
        share, skill = min(1, _CROWD / players), SKILLS[lap % len(SKILLS)]
        most_moves = int(_SHORT_GAME * share / (1 + skill)) if lap else None
        self._games += 1
        trial = self._trial(setup, share, (), _steered(skill, self._rng, most_moves))
        if trial.broken or not trial.moves or self.game.resignation is None or (place + lap) % 2:
            return trial
        # Every second game is begun again for seats to resign in, which leaves the first whole.
        longest = int(_SHORT_GAME * share)
        beginning = trial.moves[: self._rng.randrange(min(len(trial.moves), longest + 1))]
        first = _steered(skill, self._rng, 1, resigning=1)
        rest = _steered(max(SKILLS), self._rng, longest // 4, _RESIGNING_AGAIN)
        return self._trial(setup, 0, beginning, lambda it: chain(first(it), rest(it)))

    def simpler_setups(self) -> list[Setup]:
        rules = self.game.rules_type() if self._rules is None else self._rules
        counts = [each for each in self._counts[:2] if can_start(self.game, each, rules)]
        return [Setup(players, 0, rules) for players in counts]

    def report(self) -> Report:
        game = self.game
        settled = self._classes.keys() | (() if game.variant.extra_moves else game.house_types)
        kinds = [*game.move_tags.values(), *game.event_tags.values()]
        return Report(
            games=self._games,
            moves=self._moves,
            endings=tuple(sorted(+self._endings)),
            unreached=tuple(cls.__name__ for cls in kinds if cls not in settled),
            coverage=Coverage(
                moves=self._by_tag(game.move_tags, game.move_type),
                events=self._by_tag(game.event_tags, game.event_type),
                refusals=FrozenMap(self._refusals),
                endings=FrozenMap(self._endings),
            ),
        )

    def _by_tag(self, tags: Mapping[str, type], only: type | None) -> Mapping[str, int]:
        """A game with only one class of move or event has no tags, and goes by the class's name."""
        classes = tags or ({only.__name__.lower(): only} if only else {})
        return FrozenMap({tag: self._classes[cls] for tag, cls in classes.items()})

    def _is_wanted(self, share: float, situation: Situation) -> bool:
        self._met[situation] += 1
        return self._met[situation] == 1 or self._rng.random() < share * _EXAMINED_AT_RANDOM

    def _trial(self, setup: Setup, share: float, known: Sequence[Play], script: _Script) -> _Trial:
        """Repeat the `known` plays and then follow `script`, counting what that meets."""

        def plays(referee: Referee) -> Iterator[Play]:
            yield from known
            for play in takewhile(lambda _: self.has_time(), script(referee)):
                yield play
                self._moves += 1
                self._classes.update(map(type, (play[1], *referee.events)))
            self._refusals.update(referee.refusals)
            if outcome := self.game.outcome(referee.state):
                self._endings[outcome.reason] += 1

        return _run_trial(self.game, setup, plays, partial(self._is_wanted, share))


def _duration(seconds: object) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not 0 < seconds < 1e9:
        raise SetupError(f"seconds must be a number above 0, not {describe(seconds)}.")
    return seconds


def _fault_of(game: AnyGame, trial: _Trial) -> GameFault:
    assert trial.broken
    # Made again, since the fault may be that play changed the first one.
    start = trial.setup.start(game) if trial.referee else None
    return _fault(game, trial.broken, f"It began with {trial.setup}.", start, trial.moves)


def _fault(
    game: AnyGame, broken: Broken, began: str, start: Any, moves: Sequence[Play]
) -> GameFault:
    lines = [printable(f"{game.name} fails the {broken.check} check. {broken}"), printable(began)]
    lines += [] if start is None else [repr(Transcript(start, moves))]
    record: Record[Any, Any] | None = None if start is None else Record(start, moves)
    fault = GameFault("\n".join(filter(None, lines)), broken.check, record)
    fault.__cause__ = broken.__cause__
    return fault
