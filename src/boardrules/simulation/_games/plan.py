"""The games of a run, numbered so that any worker can play any of them."""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

from attrs import frozen

from boardrules.core.numbers import Between
from boardrules.core.shuffle import check_seed, derived_seed
from boardrules.simulation._arms import Arm
from boardrules.simulation._games.lineup import count_rotations, rotated
from boardrules.simulation._games.play import BotError, Ending, Table
from boardrules.simulation._games.rows import Row
from boardrules.simulation._games.swift import runs_on_kernel, swift_endings

# A spreadsheet shows a number of twelve digits rounded, and saves what it shows.
DEAL_SEEDS = 10**11
GAMES = Between(1, 10**10)
_GAMES_AT_ONCE = 256


class _Game(NamedTuple):
    deal: int
    arm: int
    seed: int
    rotation: int


@frozen(kw_only=True)
class Plan:
    """Each deal is played in every rotation of the first arm, then of the second, and so on."""

    arms: tuple[Arm, ...]
    seed: int
    deals: int
    rotations: int
    first_seed: int
    """Deals have consecutive seeds, so that none repeats. A hashed start keeps runs apart."""

    @property
    def games(self) -> int:
        return self.deals * len(self.arms) * self.rotations

    @property
    def players(self) -> int:
        return len(self.arms[0].lineup)

    def play(self, numbers: range) -> Generator[Row, None, None]:
        """The rows of these games, in order."""
        for start in range(0, len(numbers), _GAMES_AT_ONCE):
            games = [*map(self._game, numbers[start : start + _GAMES_AT_ONCE])]
            in_arms = defaultdict[int, list[_Game]](list)
            for game in games:
                in_arms[game.arm].append(game)
            endings = {arm: _endings(self.arms[arm], own) for arm, own in in_arms.items()}
            for game in games:
                arm = self.arms[game.arm]
                yield Row(
                    deal=game.deal,
                    seed=game.seed,
                    rotation=game.rotation,
                    variant=arm.is_variant,
                    bots=tuple([entrant.name for entrant in rotated(arm.lineup, game.rotation)]),
                    game=arm.game.name,
                    options=dict(arm.options),
                    **next(endings[game.arm]),
                )

    def _game(self, number: int) -> _Game:
        rest, rotation = divmod(number, self.rotations)
        deal, arm = divmod(rest, len(self.arms))
        return _Game(deal, arm, (self.first_seed + deal) % DEAL_SEEDS, rotation)


def plan_of(arms: Sequence[Arm], games: int, seed: int, games_a_deal: int | None = None) -> Plan:
    """At least `games` games. A deal counts for `games_a_deal`, by default one a rotation."""
    rotations = count_rotations(arms[0].lineup)
    deals = -(-GAMES.check(games, "games") // (games_a_deal or rotations))
    seed = check_seed(seed)
    first = derived_seed(seed, "deals") % DEAL_SEEDS
    return Plan(arms=tuple(arms), seed=seed, deals=deals, rotations=rotations, first_seed=first)


def _endings(arm: Arm, games: Sequence[_Game]) -> Iterator[Ending]:
    """No game is played until it is asked for, except that the kernel plays all at the first."""
    if runs_on_kernel(arm):
        return swift_endings(arm, [game.seed for game in games])
    return (_played(arm, game.seed, game.rotation) for game in games)


def _played(arm: Arm, seed: int, rotation: int) -> Ending:
    try:
        return Table(arm.game, arm.lineup, arm.rules, seed, rotation).play()
    except Exception as error:
        if not isinstance(error, BotError):
            error.add_note(f"This happened in the game with seed {seed}, rotation {rotation}.")
        if arm.note:
            error.add_note(arm.note)
        raise
