"""Who sits where: the learner's seat, and the bots in the others."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from attrs import frozen

from boardrules import bots
from boardrules.adapters._node import Setup, set_up
from boardrules.core.errors import SetupError
from boardrules.core.game import AnyGame
from boardrules.core.numbers import check_seat
from boardrules.core.phrases import describe
from boardrules.core.wording.text import counted

Opponent: TypeAlias = str | bots.Bot
Opponents: TypeAlias = Opponent | Sequence[Opponent]


@frozen
class Lineup:
    setup: Setup
    opponents: tuple[Opponent, ...]
    """One for each other seat, going up from the learner's and wrapping round."""
    seat: int | None
    """The learner's seat, if it is the same in every game."""

    def seat_in(self, seed: int) -> int:
        return seed % self.setup.players if self.seat is None else self.seat


def line_up(
    game: AnyGame | str, players: int | None, rules: Any, opponents: Opponents, seat: int | None
) -> Lineup:
    if isinstance(opponents, Sequence) and not isinstance(opponents, str):
        setup = set_up(game, len(opponents) + 1 if players is None else players, rules)
        others = tuple(map(_checked, opponents))
    else:
        setup = set_up(game, players, rules)
        others = (_checked(opponents),) * (setup.players - 1)
    if len(others) != setup.players - 1:
        raise SetupError(
            f"A game of {counted(setup.players, 'player')} needs "
            f"{counted(setup.players - 1, 'opponent')} for the learner, not {len(others)}."
        )
    return Lineup(setup, others, None if seat is None else check_seat(seat, setup.players))


def _checked(opponent: Opponent) -> Opponent:
    if not (isinstance(opponent, str) or callable(opponent)):
        raise SetupError(
            "An opponent is a bot's name or a function of (view, moves, rng), "
            f"not {describe(opponent)}."
        )
    return opponent
