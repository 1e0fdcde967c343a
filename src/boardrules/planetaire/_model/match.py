"""What lasts from round to round."""

from attrs import evolve, frozen

from boardrules.core.hooks import STANDARD, Variant
from boardrules.core.outcome import Outcome
from boardrules.planetaire._cards import Card
from boardrules.planetaire._model.piles import NO_CARDS, Pile
from boardrules.planetaire._model.results import RoundResult
from boardrules.planetaire._options import Rules


@frozen(kw_only=True, cache_hash=True)
class Match:
    variant: Variant
    rules: Rules
    players: int
    seed: int
    removed: Pile
    """Solitaire's nine, out for the whole game."""
    in_play: Pile
    """In solitaire, cards that the score sheet shows are not among the nine."""
    round: int
    scoresheet: tuple[RoundResult, ...]
    scores: tuple[int, ...]
    tours: tuple[tuple[Card, ...], ...]
    outcome: Outcome | None


def new_match(
    rules: Rules, players: int, seed: int, removed: Pile, variant: Variant = STANDARD
) -> Match:
    return Match(
        variant=variant,
        rules=rules,
        players=players,
        seed=seed,
        removed=removed,
        in_play=NO_CARDS,
        round=0,
        scoresheet=(),
        scores=(0,) * players,
        tours=((),) * players,
        outcome=None,
    )


def next_round(match: Match) -> Match:
    return evolve(match, round=len(match.scoresheet))
