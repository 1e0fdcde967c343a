"""When the game ends, and who wins: the most points, and among those the most hits."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Literal

from attrs import frozen

from boardrules.core.errors import SetupError
from boardrules.core.hooks import Variant
from boardrules.core.outcome import Outcome
from boardrules.core.phrases import describe
from boardrules.rakieta._options import Rules
from boardrules.rakieta._state import RoundResult


@frozen(kw_only=True)
class Standings:
    """How the table stands after some rounds."""

    scores: tuple[int, ...]
    """Each seat's points."""
    hits: tuple[int, ...]
    """Each seat's ROCKET hits."""
    leaders: tuple[int, ...]
    """The seats that would win if the game ended now, in ascending order."""
    tie_break: Literal["hits"] | None
    """`"hits"` if hits put the leaders ahead of someone who has as many points."""


def standings(results: Iterable[RoundResult]) -> Standings:
    """The totals and the leaders after these rounds, for a game played with the box.

    A player who joined late is simply missing from the end of the earlier results.

    >>> from boardrules import rakieta
    >>> first = rakieta.score_round([["cat", "dog", "", ""], ["cat", "", "", "dog"]])
    >>> standings([first])
    Standings(scores=(1, 3), hits=(0, 1), leaders=(1,), tie_break=None)
    """
    rounds = _checked_results(results)
    scores = _totals(result.points for result in rounds)
    hits = _totals(result.hits for result in rounds)
    most_points = _best(range(len(scores)), scores)
    leaders = _best(most_points, hits)
    tie_break: Literal["hits"] | None = None if leaders == most_points else "hits"
    return Standings(scores=scores, hits=hits, leaders=leaders, tie_break=tie_break)


def outcome_after(results: Sequence[RoundResult], rules: Rules, variant: Variant) -> Outcome | None:
    """The outcome, if the game ends with the last of these rounds."""
    if len(results) < rules.rounds:
        return variant.finish(tuple(results)) if "finish" in variant.hooks else None
    table = standings(results)
    return Outcome(
        winners=table.leaders, reason="last_round", capped=False, tie_break=table.tie_break
    )


def _totals(by_round: Iterable[Sequence[int]]) -> tuple[int, ...]:
    return tuple(map(sum, zip_longest(*by_round, fillvalue=0)))


def _best(seats: Sequence[int], totals: Sequence[int]) -> tuple[int, ...]:
    most = max((totals[seat] for seat in seats), default=None)
    return tuple(seat for seat in seats if totals[seat] == most)


def _checked_results(results: Iterable[RoundResult]) -> list[RoundResult]:
    if isinstance(results, str) or not isinstance(results, Iterable):
        raise SetupError(f"Expected a list of rounds' results, not {describe(results)}.")
    rounds = list(results)
    for result in rounds:
        if not isinstance(result, RoundResult):
            raise SetupError(f"Expected a rakieta.RoundResult, not {describe(result)}.")
    return rounds
