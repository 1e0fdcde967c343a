"""A Hypothesis state machine that plays any game, for users to add their own invariants to."""

from random import Random
from typing import Any, ClassVar

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.record import Record
from boardrules.testing._examples import SKILLS, Driver, Play, testable
from boardrules.testing._faults import Transcript
from boardrules.testing._referee import Referee
from boardrules.testing._strategies import Players, plays_out_of_turn, setups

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
        self._play((seat, data.draw(st.sampled_from(self._game.legal_moves(self.state, seat)))))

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
