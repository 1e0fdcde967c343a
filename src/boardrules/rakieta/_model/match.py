"""What lasts from round to round: the table, its score sheet and, in the end, its outcome."""

from attrs import frozen

from boardrules.core.hooks import Variant
from boardrules.core.outcome import Outcome
from boardrules.rakieta._options import Rules
from boardrules.rakieta._state import RoundResult


@frozen(kw_only=True, cache_hash=True)
class Match:
    variant: Variant
    rules: Rules
    leader: int
    absent: tuple[int, ...]
    scoresheet: tuple[RoundResult, ...]
    scores: tuple[int, ...]
    hits: tuple[int, ...]
    outcome: Outcome | None

    @property
    def players(self) -> int:
        return len(self.scores)

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(sorted(set(range(self.players)).difference(self.absent)))

    @property
    def round(self) -> int:
        """The round being played or, at the end, the last."""
        return len(self.scoresheet) - (self.outcome is not None)

    def present_after(self, seat: int) -> int:
        """The next present seat upwards, wrapping round. It is `seat` if no one else is there."""
        present = self.present
        return next((other for other in present if other > seat), present[0])
