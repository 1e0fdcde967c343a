"""How a game ended, and why its winners won."""

from collections.abc import Callable
from typing import Final

from attrs import frozen

from boardrules.core.annotations import Count, pydantic_field
from boardrules.core.phrases import Phrase, phrase, plural


@pydantic_field
@frozen(kw_only=True, repr=False)
class Outcome:
    """Who won, and why the game ended. `say` puts it into words.

    >>> import boardrules as br
    >>> br.say(Outcome(winners=(1,), reason="last_round", capped=False), names=["Ola", "Jan"])
    'That was the last round: Jan wins with the most points.'
    """

    winners: tuple[Count, ...]
    """The seats that won, in ascending order."""
    reason: str
    """A stable name for the ending. Each game's page lists its own."""
    capped: bool
    """Whether a limit on the game's length stopped it before a true finish."""
    tie_break: str | None = None
    """What put the winners ahead of others who were level with them, if any were."""

    def __repr__(self) -> str:
        tie = f", tie_break={self.tie_break!r}" if self.tie_break else ""
        return f"Outcome(winners={self.winners}, reason={self.reason!r}, capped={self.capped}{tie})"

    def _phrase(self) -> Phrase:
        if self.reason not in ENDINGS:
            # An outcome can be loaded before its game is.
            from boardrules.core.registry import SHIPPED, get_game

            for name in SHIPPED:
                get_game(name)
        words = ENDINGS.get(self.reason, worded(phrase("The game is over: {who}.")))
        return phrase("{reason}", reason=words(self))


def worded(ending: Phrase, after_a_tie: Phrase | None = None) -> Callable[[Outcome], Phrase]:
    """An entry for a game's `endings`, from sentences in which `{who}` says who wins."""
    return lambda outcome: ((outcome.tie_break and after_a_tie) or ending).given(
        who=who_won(outcome)
    )


def who_won(outcome: Outcome) -> Phrase:
    """`Ola wins`, `Ola and Jan win` or `no one wins`."""
    if not outcome.winners:
        return phrase("no one wins")
    words = plural("{seats:player} wins", "{seats:player} win")
    return words.given(seats=outcome.winners, count=len(outcome.winners))


ENDINGS: Final[dict[str, Callable[[Outcome], object]]] = {
    "variant": worded(phrase("A house rule ends the game: {who}.")),
    "resigned": worded(phrase("The game ends by resignation: {who}.")),
}
"""The words for each reason. An outcome does not know its game, so `bind` adds each game's."""
