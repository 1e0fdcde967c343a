"""The games of a run, numbered so that any worker can play any of them."""

from collections.abc import Generator, Sequence

from attrs import frozen

from boardrules.core.numbers import Between
from boardrules.core.shuffle import check_seed, derived_seed
from boardrules.simulation._games.arms import Arm
from boardrules.simulation._games.lineup import count_rotations, rotated
from boardrules.simulation._games.play import BotError, Ending, Table
from boardrules.simulation._games.rows import Row

# A spreadsheet shows a number of twelve digits rounded, and saves what it shows.
DEAL_SEEDS = 10**11
GAMES = Between(1, 10**10)


@frozen(kw_only=True)
class Plan:
    """Each deal is played in every rotation of the first arm, then of the second, and so on."""

    arms: tuple[Arm, ...]
    seed: int
    deals: int
    rotations: int

    @property
    def games(self) -> int:
        return self.deals * len(self.arms) * self.rotations

    @property
    def players(self) -> int:
        return len(self.arms[0].lineup)

    def play(self, numbers: range) -> Generator[Row, None, None]:
        """The rows of these games, in order."""
        # Consecutive, so that no deal repeats; from a hashed start, so that runs do not overlap.
        first_seed = derived_seed(self.seed, "deals") % DEAL_SEEDS
        for number in numbers:
            rest, rotation = divmod(number, self.rotations)
            deal, place = divmod(rest, len(self.arms))
            arm, seed = self.arms[place], (first_seed + deal) % DEAL_SEEDS
            yield Row(
                deal=deal,
                seed=seed,
                rotation=rotation,
                variant=arm.is_variant,
                bots=tuple([entrant.name for entrant in rotated(arm.lineup, rotation)]),
                game=arm.game.name,
                options=dict(arm.options),
                **_played(arm, seed, rotation),
            )


def plan_of(arms: Sequence[Arm], games: int, seed: int, games_a_deal: int | None = None) -> Plan:
    """At least `games` games. A deal counts for `games_a_deal`, by default one a rotation."""
    rotations = count_rotations(arms[0].lineup)
    deals = -(-GAMES.check(games, "games") // (games_a_deal or rotations))
    return Plan(arms=tuple(arms), seed=check_seed(seed), deals=deals, rotations=rotations)


def _played(arm: Arm, seed: int, rotation: int) -> Ending:
    try:
        return Table(arm.game, arm.lineup, arm.rules, seed, rotation).play()
    except Exception as error:
        if not isinstance(error, BotError):
            error.add_note(f"This happened in the game with seed {seed}, rotation {rotation}.")
        if arm.note:
            error.add_note(arm.note)
        raise
