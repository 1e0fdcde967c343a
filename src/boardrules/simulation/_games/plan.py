"""The games of a run, numbered so that any worker can play any of them."""

from collections.abc import Sequence
from typing import Any

from attrs import frozen

from boardrules.core.game import AnyGame
from boardrules.core.numbers import Between
from boardrules.core.registry import resolve
from boardrules.core.shuffle import check_seed, derived_seed
from boardrules.simulation._games.lineup import Entry, Lineup, count_rotations, lineup_of
from boardrules.simulation._games.play import BotError, Table
from boardrules.simulation._games.rows import Row

# A spreadsheet shows a number of twelve digits rounded, and saves what it shows.
DEAL_SEEDS = 10**11
GAMES = Between(1, 10**10)


@frozen(kw_only=True)
class Plan:
    """Each deal is played in every rotation under the first rules, then under the second."""

    game: AnyGame
    lineup: Lineup
    rule_sets: tuple[Any, ...]
    seed: int
    deals: int
    rotations: int

    @property
    def games(self) -> int:
        return self.deals * len(self.rule_sets) * self.rotations

    def play(self, number: int) -> Row:
        rest, rotation = divmod(number, self.rotations)
        deal, variant = divmod(rest, len(self.rule_sets))
        # Consecutive, so that no deal repeats; from a hashed start, so that runs do not overlap.
        seed = (derived_seed(self.seed, "deals") + deal) % DEAL_SEEDS
        try:
            table = Table(self.game, self.lineup, self.rule_sets[variant], seed, rotation)
            return self._row(table, deal, bool(variant))
        except Exception as error:
            if not isinstance(error, BotError):
                error.add_note(f"This happened in the game with seed {seed}, rotation {rotation}.")
            if len(self.rule_sets) > 1:
                error.add_note(f"The rules were the {'variant' if variant else 'baseline'}.")
            raise

    def _row(self, table: Table, deal: int, variant: bool) -> Row:
        end = table.play()
        outcome, rounds = self.game.outcome(end), self.game.scoresheet(end)
        if outcome is None:
            raise RuntimeError("No one may move, and yet the game has no outcome.")
        return Row(
            deal=deal,
            seed=table.seed,
            rotation=table.rotation,
            variant=variant,
            moves=len(table.moves),
            rounds=len(rounds),
            capped_rounds=sum(getattr(result, "capped", False) for result in rounds),
            capped=outcome.capped,
            reason=outcome.reason,
            bots=tuple(entrant.name for entrant in table.seated),
            scores=self.game.score(end),
            winners=outcome.winners,
        )


def plan_of(
    game: AnyGame | str, bots: Sequence[Entry], rule_sets: Sequence[Any], games: int, seed: int
) -> Plan:
    """Checks all that can be checked before a worker starts or a file is replaced."""
    game = resolve(game)
    lineup = lineup_of(game, bots)
    for rules in rule_sets:
        game.new_game(len(lineup), seed=0, rules=rules)
    rotations = count_rotations(lineup)
    return Plan(
        game=game,
        lineup=lineup,
        rule_sets=tuple(game.rules_type() if rules is None else rules for rules in rule_sets),
        seed=check_seed(seed),
        deals=-(-GAMES.check(games, "games") // rotations),
        rotations=rotations,
    )
