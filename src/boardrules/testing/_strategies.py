"""Hypothesis strategies for any game. States come from play, so every one of them is reachable."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from random import Random
from typing import Any, ClassVar, TypeAlias

from hypothesis import assume, note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from boardrules.core.annotations import choices_of, field_types
from boardrules.core.errors import SetupError
from boardrules.core.game import FIRST_TO_MOVE, AnyGame, Seat
from boardrules.core.phrases import describe, listing
from boardrules.core.play import game_of
from boardrules.core.record import Record
from boardrules.core.shuffle import SEEDS
from boardrules.core.values import Between
from ._examples import (
    SKILLS,
    WORDS,
    Driver,
    Play,
    Setup,
    as_state_of,
    can_start,
    common_counts,
    made_up_moves,
    made_up_rules,
    may_be_unlisted,
    player_counts,
    testable,
)
from ._faults import Transcript
from ._referee import Referee

Players: TypeAlias = int | st.SearchStrategy[int] | None

_LONGEST_SEARCH = 4000
_LONGEST_PREFIX = 400
_LATE_MOVES = 150
_LONGEST_ANSWER = 100
_PLAYERS = Between(1, 10_000)
_PLAY_SEEDS = st.integers(0, 2**32 - 1)


def seeds() -> st.SearchStrategy[int]:
    """Any seed, from 0 to 2**256 - 1."""
    return st.integers(0, SEEDS - 1)


def rules(game: AnyGame | str, *, players: int | None = None) -> st.SearchStrategy[Any]:
    """Valid `Rules` over all the game's options, for `players` if given.

    They shrink towards the defaults.

    >>> from hypothesis import find
    >>> find(rules("planetaire"), lambda each: each.teams).hand_size
    10
    """
    tested = testable(game)
    if players is not None:
        player_counts(tested, players, None)
    return _rules(tested, players)


def records(
    game: AnyGame | str,
    *,
    players: Players = None,
    rules: object = None,
    start: object = None,
    finished: bool = False,
    out_of_turn: bool | None = None,
) -> st.SearchStrategy[Record[Any, Any]]:
    """Legal games, played to their end if `finished`.

    `players` and `rules` are each a value, a strategy, or `None` for any. In their place, `start`
    is a state from which to play, or a strategy for one. With `out_of_turn=True` seats may resign,
    leave and join, and with `False` none does. By default no one resigns, and seats leave and join
    unless `players` or `start` has fixed who is at the table.
    """
    tested = testable(game)
    wanted = tested.is_over if finished else None
    starts = _starts(tested, players, rules, start)
    restless = plays_out_of_turn(out_of_turn, players, start)
    return _part(_played(tested, starts, wanted, finished, restless), 0)


def states(
    game: AnyGame | str,
    *,
    players: Players = None,
    rules: object = None,
    start: object = None,
    phase: object = None,
    where: Callable[[Any], object] | None = None,
    late: bool = False,
    out_of_turn: bool | None = None,
) -> st.SearchStrategy[Any]:
    """Reachable states. A failing test prints the record that leads to its state.

    `phase` is a value of the view's `phase` field, and `where` any test of a state: play goes on
    until both hold. `late` states are among the last of a game that was played to its end. The
    other arguments are as for `records`.

    >>> from hypothesis import find
    >>> import boardrules as br
    >>> state = find(states("rakieta", players=3, phase="write"), lambda state: True)
    >>> br.to_move(state)
    (0, 1, 2)
    """
    tested = testable(game)
    if where is not None and not callable(where):
        raise SetupError(f"where must be a function of a state, not {describe(where)}.")
    wanted_phase = None if phase is None else _phase(tested, phase)

    def is_wanted(state: object) -> bool:
        in_phase = phase is None or tested.observe(state, None).phase == wanted_phase
        return in_phase and (where is None or bool(where(state)))

    starts = _starts(tested, players, rules, start)
    restless = plays_out_of_turn(out_of_turn, players, start)
    return _part(_played(tested, starts, is_wanted, late, restless), 1)


def moves(game: AnyGame | str) -> st.SearchStrategy[Any]:
    """Well-formed moves of every kind, with no regard to any state."""
    return _made_up(testable(game), ())


def legal_moves(
    game: AnyGame | str, state: object, seat: Seat = FIRST_TO_MOVE
) -> st.SearchStrategy[Any]:
    """The moves listed for `seat`. If there are none, Hypothesis discards the example."""
    listed = testable(game).legal_moves(state, seat)
    return st.sampled_from(listed) if listed else st.nothing()


def illegal_moves(
    game: AnyGame | str, state: object, seat: Seat = FIRST_TO_MOVE
) -> st.SearchStrategy[Any]:
    """Well-formed moves that `seat` may not play, many of them one detail away from a legal one.

    A move counts as illegal because it is not listed, so a test can hold `apply` to the list. Only
    for free and out-of-turn moves, which are not listed even when legal, is `apply` asked.
    """
    tested = testable(game)
    listed = tested.legal_moves(state, seat)

    def is_illegal(move: object) -> bool:
        if move in listed:
            return False
        return not may_be_unlisted(tested, move) or bool(tested.why_illegal(state, move, seat))

    return _made_up(tested, listed, is_illegal)


def plays_out_of_turn(asked: bool | None, players: Players, start: object = None) -> bool | None:
    if asked is None and players is None and start is None:
        return None
    return bool(asked)


def _starts(
    game: AnyGame, players: Players, given_rules: object, start: object
) -> st.SearchStrategy[object]:
    def checked(state: object) -> object:
        own = as_state_of(game, state)
        if game_of(state).variant.name not in ("", game.name):
            raise SetupError(f"start is a state of {game_of(state).name}, not of {game.name}.")
        return own

    if start is None:
        return setups(game, players, given_rules).map(lambda setup: setup.start(game))
    if players is not None or given_rules is not None:
        raise SetupError("start has its own players and rules: give either it or them.")
    return start.map(checked) if isinstance(start, st.SearchStrategy) else st.just(checked(start))


def setups(game: AnyGame, players: Players, given_rules: object) -> st.SearchStrategy[Setup]:
    if not isinstance(players, st.SearchStrategy) and not isinstance(
        given_rules, st.SearchStrategy
    ):
        player_counts(game, players, given_rules)  # a bad setup is an error now, not at a draw
    return _setups(game, players, given_rules)


# These are composites because, for a `map`, Hypothesis would print its input in a failure.
@st.composite
def _rules(draw: st.DrawFn, game: AnyGame, players: int | None) -> object:
    return made_up_rules(game, players, draw(st.randoms()))


@st.composite
def _part(draw: st.DrawFn, pairs: st.SearchStrategy[tuple[object, object]], place: int) -> Any:
    return draw(pairs)[place]


@st.composite
def _setups(draw: st.DrawFn, game: AnyGame, players: Players, given_rules: object) -> Setup:
    chosen = draw(given_rules) if isinstance(given_rules, st.SearchStrategy) else given_rules
    if players is None:
        counts = player_counts(game, None, chosen)
        is_large = counts != common_counts(counts) and draw(st.integers(0, 9)) == 9
        players = st.sampled_from(counts if is_large else common_counts(counts))
    count = draw(players) if isinstance(players, st.SearchStrategy) else players
    if chosen is None:
        chosen = draw(rules(game, players=count))
    assume(can_start(game, count, chosen))
    return Setup(count, draw(seeds()), chosen)


@st.composite
def _played(
    draw: st.DrawFn,
    game: AnyGame,
    starts: st.SearchStrategy[object],
    is_wanted: Callable[[object], bool] | None,
    late: bool,
    out_of_turn: bool | None,
) -> tuple[object, object]:
    # One seed stands for all the moves: a long game has more than Hypothesis can draw.
    start: Any = draw(starts)
    rng = Random(draw(_PLAY_SEEDS))
    skill = max(SKILLS) if late else draw(st.sampled_from(sorted(SKILLS)))
    distance = draw(st.integers(0, _LATE_MOVES if late else _LONGEST_PREFIX))
    plays: list[Play] = []
    history = [start]

    def places_ahead() -> Iterator[int]:
        driver = Driver(game, skill, rng, out_of_turn)
        for play, state in islice(driver.play_on(start), _LONGEST_SEARCH):
            plays.append(play)
            history.append(state)
            yield len(plays)

    ahead = places_ahead()
    for _ in ahead if late else islice(ahead, distance):
        pass
    assume(not late or game.is_over(history[-1]))
    # A short game is entered anywhere, and not only at its end.
    aim = len(plays) - distance % (len(plays) // 4 + 1) if late else distance % len(history)
    places = chain(range(aim, len(history)), ahead, range(aim - 1, -1, -1))
    place = next((each for each in places if not is_wanted or is_wanted(history[each])), -1)
    assume(place >= 0)
    note(Transcript(start, plays[:place]))
    return Record(start, tuple(plays[:place])), history[place]


@st.composite
def _made_up(
    draw: st.DrawFn,
    game: AnyGame,
    listed: Sequence[object],
    is_wanted: Callable[[object], bool] | None = None,
) -> object:
    made = made_up_moves(game, listed, Random(draw(_PLAY_SEEDS)), rounds=3)
    wanted = [*filter(is_wanted or (lambda _: True), dict.fromkeys(made))]
    assume(wanted)
    return draw(st.sampled_from(sorted(wanted, key=lambda move: len(str(move)))))


def _phase(game: AnyGame, phase: Any) -> object:
    view_type: type = game.view_type
    hint = field_types(view_type).get("phase")
    if hint is None:
        raise SetupError(f"The views of {game.name} have no phase: choose states with `where`.")
    choices = choices_of(hint)
    if not choices or phase in choices.values():
        return phase
    if phase not in list(choices):
        raise SetupError(f"phase must be {listing(choices, 'or')}, not {describe(phase)}.")
    return choices[phase]


def answers() -> st.SearchStrategy[str]:
    """One line of up to 100 characters. Most come from a short list, so that they often match."""
    one_line = st.characters(exclude_categories=["Cs", "Cc", "Zl", "Zp"])
    anything = st.text(one_line, max_size=_LONGEST_ANSWER)
    pools = [st.sampled_from(("", *WORDS[:5])), st.sampled_from(WORDS), anything]
    return st.sampled_from([pools[0], *pools]).flatmap(lambda pool: pool)


def sheets(
    *, players: int | None = None, words: st.SearchStrategy[str] | None = None
) -> st.SearchStrategy[tuple[tuple[str, str, str, str], ...]]:
    """A round's sheets, one a seat, each with four of `words`: 1, 2, 3 and ROCKET.

    There are 2 to 8 sheets unless `players` says how many.
    """
    word = answers() if words is None else words
    if not isinstance(word, st.SearchStrategy):
        raise SetupError(f"words must be a Hypothesis strategy, not {describe(words)}.")
    fewest, most = (2, 8) if players is None else (_PLAYERS.check(players, "players"),) * 2
    return st.lists(st.tuples(word, word, word, word), min_size=fewest, max_size=most).map(tuple)


# A Hypothesis state machine that plays any game, for users to add their own invariants to.


_LONGEST_RUN = 60


class GameMachine(RuleBasedStateMachine):
    """Plays `game` under the checks of `check_game`, and under yours.

    Subclass it and set `game`. An `@invariant()` reads `self.state` after each of the machine's
    steps, some of which are many moves long; `check_move` is called after every single move.
    """

    game: ClassVar[AnyGame | str]
    """The game or variant to play, by name or as its `Game`."""
    players: ClassVar[Players] = None
    """How many begin each game: a number, a strategy, or `None` for any."""
    game_rules: ClassVar[object] = None
    """The `Rules`, a strategy, or `None` for any. Hypothesis has taken the name `rules`."""
    out_of_turn: ClassVar[bool | None] = None
    """Whether seats may resign, leave and join, as for `records`."""

    def __init__(self) -> None:
        super().__init__()
        if not hasattr(self, "game"):
            raise SetupError(f"Set `game` on {type(self).__name__}, to a Game or its name.")
        self._game = testable(self.game)
        self._referee: Referee | None = None
        self._is_examined = False

    @property
    def state(self) -> Any:
        """The game's state now."""
        return self._playing.state

    @property
    def record(self) -> Record[Any, Any]:
        """The game so far."""
        return Record(self._playing.start, tuple(self._playing.moves))

    def check_move(self, before: Any, seat: int, move: Any, after: Any) -> None:
        """Override it to assert something of every move."""

    @initialize(data=st.data())
    def begin(self, data: st.DataObject) -> None:
        """The machine's first step: it draws the players, rules and seed."""
        cls = type(self)
        setup = data.draw(setups(self._game, cls.players, cls.game_rules))
        self._referee = Referee(self._game, setup.start(self._game), setup.rules)

    @precondition(lambda self: not self._is_over)
    @rule(data=st.data())
    def play_a_move(self, data: st.DataObject) -> None:
        """A step of one listed move, which Hypothesis chooses and can shrink."""
        seat = data.draw(st.sampled_from(self._game.to_move(self.state)))
        if listed := self._game.legal_moves(self.state, seat):  # A variant may list none.
            self._play((seat, data.draw(st.sampled_from(listed))))

    @rule(
        moves=st.integers(1, _LONGEST_RUN),
        skill=st.sampled_from(SKILLS),
        seed=st.integers(0, 2**32 - 1),
    )
    def play_on(self, moves: int, skill: float, seed: int) -> None:
        """A step of many moves, so that play gets far into the game."""
        restless = plays_out_of_turn(self.out_of_turn, type(self).players)
        driver = Driver(self._game, skill, Random(seed), restless)
        for _ in range(moves):
            if not self._is_over:
                self._play(driver.choose(self.state))

    @precondition(lambda self: not self._is_examined)
    @rule()
    def examine(self) -> None:
        """A step that makes the slow checks of the latest move and state."""
        self._playing.examine()
        self._is_examined = True

    def teardown(self) -> None:
        """Add the record to the report of a failure."""
        if self._referee:
            note(Transcript(self._referee.start, self._referee.moves))

    @property
    def _playing(self) -> Referee:
        assert self._referee, "The game has not begun."
        return self._referee

    @property
    def _is_over(self) -> bool:
        return self._game.is_over(self.state)

    def _play(self, play: Play) -> None:
        before = self.state
        self._playing.play(play)
        self._is_examined = False
        self.check_move(before, *play, self.state)
