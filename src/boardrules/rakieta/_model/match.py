"""What lasts from round to round, and who wins."""

from operator import add

from attrs import evolve, frozen

from boardrules.core.hooks import STANDARD, Variant
from boardrules.core.outcome import Outcome
from boardrules.rakieta._model.options import Rules
from boardrules.rakieta._model.results import RoundResult


@frozen(kw_only=True, cache_hash=True)
class Match:
    variant: Variant
    rules: Rules
    players: int
    scoresheet: tuple[RoundResult, ...]
    scores: tuple[int, ...]
    hits: tuple[int, ...]

    @property
    def round(self) -> int:
        """The round being played or, at the end, the last."""
        return min(len(self.scoresheet), self.rules.rounds - 1)

    @property
    def leader(self) -> int:
        return self.round % self.players

    @property
    def outcome(self) -> Outcome | None:
        if len(self.scoresheet) < self.rules.rounds:
            return None
        standings = list(zip(self.scores, self.hits, strict=True))
        best = max(standings)
        winners = tuple(seat for seat, standing in enumerate(standings) if standing == best)
        return Outcome(winners=winners, reason="last_round", capped=False)


def new_match(rules: Rules, players: int, variant: Variant = STANDARD) -> Match:
    zeros = (0,) * players
    return Match(
        variant=variant, rules=rules, players=players, scoresheet=(), scores=zeros, hits=zeros
    )


def after_round(match: Match, result: RoundResult) -> Match:
    return evolve(
        match,
        scoresheet=(*match.scoresheet, result),
        scores=tuple(map(add, match.scores, result.points)),
        hits=tuple(map(add, match.hits, result.hits)),
    )
